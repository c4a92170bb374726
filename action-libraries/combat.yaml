# Enemies, and the weapons that beat them. To have one bar a door, give the door `needs: [ogre is down]`.
#
#   facts: [bow defeats bat]
format: 1
use: basics

kinds:
  enemy: character    # Any weapon beats one, unless something `defeats` it: then only that does.
  weapon: item

optional: [defeats, down]

on-patrol: who is not down

actions:
  defeat:
    with: {who: hero, foe: enemy, arms: item}
    needs:
      - who near foe
      - who has arms
      - foe is not down
      - any:
          - arms defeats foe
          - [arms is weapon, {none: {bane: item}, where: bane defeats foe}]
    effects:
      - foe is down
      - {each: {loot: thing}, if: foe has loot, then: loot near foe}
    cost: 2
    tags: [violent]
    panel: strike
    says: "{who} defeats {foe} with {arms}."

styles:
  bloodless: {without: [violent]}
