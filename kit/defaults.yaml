format: 1

# What the stage uses where neither the level nor a template names anything.
# Your own `defaults` change only the keys that they give.
defaults:
  looks:
    # These stand in where no look fits a name.
    theme: plain
    character: casual
    thing: crate
    between-floors: stairs
    narrator: narrator
    # Someone whose clothes are taken has this look, and the taker's own clothes lie beside them as this prop.
    stripped: underwear
    cast-offs: clothes
    # This holds up what belongs on a wall, where there is none.
    post: post
  poses:
    standing: stand
    # Whoever rests in this pose is down: they do not act, walk or speak.
    lying: lie
    # The `crouches` selector looks for this one.
    crouching: crouch
    # Each gait is a stride and a passing pose.
    walking: [walk, walk-pass]
    running: [run, run-pass]
    carrying: carry
    # The actor and a passenger take these in a boat.
    rowing: row
    riding: sit
  panels:
    # This acts a step that no template fits.
    fallback: gesture
    establishing: establish
    # These show what happens in another room.
    meanwhile: meanwhile
    leaving: walk
    collapsing: keel-over
    opening: swing-open
    # This acts a reply, and whoever is spoken to gets this role.
    speaking: say
    listener: other
  # A step through a door gets the template that `fits` one of these words. A door with a `pose` is climbed.
  verbs: {walking: walk, climbing: cross}
  colors:
    # A thing with one of these words in its name or label takes it as its `main` colour.
    named: [red, orange, yellow, green, blue, purple, pink, gold, silver, copper, bronze, tin]
    # These tell apart other things that share a look.
    spare: [orange, blue, pink, purple]
  # These words are looked for in the names of a model's own animations, the first word first.
  animations:
    falling: [die, death, dead, dying]
    walking: [walk, run, move]
    acting: [interact, use]
