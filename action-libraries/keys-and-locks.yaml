# Keys, lock picks, switches and chests.
#
#   facts: [brass-key opens gate, lever opens hatch, gate is pickable, coffer is locked]
format: 1
use: basics

kinds:
  key: item           # Opens what it `opens`, and is kept.
  lockpick: item      # Opens what `is pickable`.
  small-key: item     # Opens any one `small-lock`, and is used up.
  switch: fixture     # Opens what it `opens`, and shuts what it `shuts`.
  chest: fixture      # Gives up what is `held-by` it.
  locked-door: door
  small-lock: locked-door

door-needs:
  locked-door: this is open

numbers:
  keys: [0, 99]

# Small keys are counted, so that it does not matter which goes in which lock.
counted:
  small-key: keys

optional: [opens, shuts, pickable, locked]

actions:
  unlock:
    with: {who: hero, lock: [locked-door, chest], with-key: key}
    needs: [who near lock, who has with-key, with-key opens lock, &shut {any: [[lock is locked-door, lock is not open], lock is locked]}]
    effects: &opened
      - {if: lock is locked-door, then: lock is open}
      - not lock is locked
    panel: unlock
    says: "{who} unlocks {lock} with {with-key}."
  pick-lock:
    with: {who: hero, lock: [locked-door, chest], tool: lockpick}
    needs: [who near lock, who has tool, lock is pickable, *shut]
    effects: *opened
    cost: 3
    panel: pick-lock
    says: "{who} picks the lock of {lock}."
  spend-key:
    with: {who: hero, lock: small-lock}
    needs: [who near lock, lock is not open, who keys >= 1]
    effects: [lock is open, who keys -= 1]
    panel: unlock
    says: "{who} opens {lock} with a small key."
  pull:
    with: {who: hero, device: switch}
    needs:
      - who near device
      - any:
          - some: {lock: locked-door}
            where: [{any: [[device opens lock, lock is not open], [device shuts lock, lock is open]]}]
          - {some: {box: chest}, where: [device opens box, box is locked]}
    effects:
      - device is pulled
      - {each: {lock: locked-door}, if: device shuts lock, then: not lock is open}
      - {each: {lock: locked-door}, if: device opens lock, then: lock is open}
      - {each: {box: chest}, if: device opens box, then: not box is locked}
    panel: operate
    says: "{who} works {device}."
  open-chest:
    with: {who: hero, box: chest}
    needs: [who near box, box is not open, box is not locked]
    effects:
      - box is open
      - {each: {loot: item}, if: box has loot, then: who has loot}
    panel: search
    says: "{who} opens {box}."
