# The English words by which the names in a PDDL task give away what they mean, and how that is shown.
# A file of looks corrects any guess that is made from them.

# A type, or a lasting fact about one object, counts if its last word is one of these or the plural of one.
types:
  places: [location, place, room, loc, area, waypoint, cell, junction, site, zone, tile]
  doors: [door, gate, hatch, portal]
  heroes: [player, hero, protagonist, avatar]
  people: [character, person, people, agent, actor, human, npc, robot, man, woman, passenger, driver, creature, monster,
           enemy, guard]
  # These say nothing of how someone looks.
  anyone: [character, person, people, agent, actor, human]
  # A character with such a name is "the king", and not "King".
  titles: [owner, boss, king, queen, prince, princess, thief, clerk, villain, knight, wizard, witch, dragon, merchant,
           sheriff, victim]
  # No look is guessed from these.
  lookless: [object, player, character]

# These are looks of the kit.
looks:
  # Something that goes about on its own, but is nobody, such as a truck.
  mover: robot
  # A hero who has a name and no telling type. One who is named Wolf is no wolf.
  named-hero: casual

predicates:
  # These say where their first argument is, even as part of a longer name. With one argument, they say where the hero is.
  at: [at]
  # These say where their first argument is, if they are the whole name.
  placing: [at, in, "on", inside, aboard, located, location, pos, position]
  # A caption puts a thing "on" the last argument of these.
  on-top: ["on"]
  # These say what their first argument holds, if they are the whole name or stand with one of `held`.
  holding: [has, have, holding, holds, carry, carries, carrying, lifting, owns, inventory]
  held: [item, object]
  # Each is shown as a relation of the kit, or as its opposite, as under `predicates` in a file of looks.
  shown-as:
    alive: not-down
    conscious: not-asleep
    awake: not-asleep
    closed: not-open
    destroyed: broken
    captured: tied
    apprehended: tied

actions:
  # In the name of an action, these only say what sort of thing it is done to.
  fillers: [thing, object, item, person, character, location, to, from, with, the, a]
  particles: [up, down, out, "off", "on", at, in, over]
  # These may be run together with their verb, as in `pickup`.
  joined-particles: [up, down, "off"]
  # These verbs need a word before their object.
  prepositions: {sit: in, stand: up from, talk: to, speak: to, look: at, listen: to, wait: for}
  # This is the panel template for an action that only takes its actor to another room.
  walk-panel: travel
  # These verbs get a panel template other than their own, unless the name has one of the words under `unless`.
  panels:
    pick: {panel: take, unless: [lock]}
