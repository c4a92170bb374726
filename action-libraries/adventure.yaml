# Talking, trading, combining things and using them.
#
#   facts: [hermit knows hollow, hollow is secret, baker accepts coin, grapple combines rope hook, grapple works-on well]
format: 1
use: basics

kinds:
  local: character    # Tells of what they `knows`. Gives all that they hold for what they `accepts`.
  cache: fixture      # Can be searched, once it is not `secret`.

optional: [knows, secret, accepts, combines, works-on]

door-needs:
  door:
    - this is not secret
    - any: [this is open, {none: {tool: item}, where: tool works-on this}]

actions:
  ask:
    with: {who: hero, other: local, topic: [cache, door]}
    needs: [who near other, other knows topic, topic is secret]
    effects: [topic is not secret]
    panel: talk
    says: "{other} tells {who} about {topic}."
  search:
    with: {who: hero, place: cache, loot: item}
    needs: [who near place, place is not secret, place has loot]
    effects: [who has loot]
    panel: search
    says: "{who} searches {place} and finds {loot}."
  give:
    with: {who: hero, other: local, gift: item}
    needs: [who near other, who has gift, other accepts gift]
    effects:
      - other has gift
      - other is pleased
      - {each: {reward: item}, if: [other has reward, not other accepts reward], then: who has reward}
    panel: give
    says: "{who} gives {gift} to {other}."
  combine:
    with: {who: hero, one: item, other: item, product: item}
    needs: [who has one, who has other, product combines one other]
    effects: [not who has one, not who has other, who has product]
    panel: craft
    says: "{who} makes {product} of {one} and {other}."
  use:
    with: {who: hero, target: [fixture, door], tool: item}
    needs: [who near target, who has tool, tool works-on target, target is not open]
    effects:
      - target is open
      - {each: {loot: item, box: fixture}, if: [box is target, box has loot], then: who has loot}
    panel: tamper
    says: "{who} uses {tool} on {target}."
