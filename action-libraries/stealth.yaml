# Guards, what they see and hear, and how to get past them. Give a guard a `patrol` to have them walk a round.
#
#   facts: [gallery overlooks hall, hall hears pantry, cellar is dark]
#
# A guard who sees a hero in the same room catches them. Being seen from another room or by a camera, and each body
# that is found, raises the hero's `alert`. At 1, noises fool nobody. At 2, nor do hiding places and disguises. 3 is game over.
format: 1
use: basics

kinds:
  guard: character
  camera: fixture
  cover: fixture        # Hides a hero or a body.
  noisemaker: fixture
  decoy: item           # Is thrown into a room that this one `overlooks`.
  disguise: item

numbers:
  alert: [0, 3]
  distraction: [0, 3]   # For how many more steps a guard looks the other way.

optional: [overlooks, hears, dark, down]

x-conditions:
  - &looks [watcher is not down, watcher distraction = 0]
  - &lit place is not dark
  - &overlooks {some: {post: room}, where: [watcher in post, post overlooks place]}
  - &stands-out {any: [who alert >= 2, [who is not hidden, who is not disguised]]}

on-patrol: [who is not down, who distraction = 0]

watched:
  - *lit
  - {some: {watcher: [guard, camera]}, where: [*looks, {any: [watcher in place, *overlooks]}]}

# A step ends its hero's hiding, unless it makes them `still`, as every step that hides them does.
entails: {hidden: still}
# The other heroes have not stirred.
off-turn: {if: who is hidden, then: who is still}

every-step:
  - each: {who: hero}
    then:
      - not who is still
      - not who is seen
      - {if: who is not still, then: not who is hidden}
      # Before the patrols move on, so that nobody slips past a guard in a doorway.
      - each: {watcher: guard, place: room}
        if:
          - [who in place, watcher in place, *lit, *looks]
          - any: [who alert >= 2, [who is not still, who is not disguised], [who is not hidden, who is not disguised]]
        then: [who is caught, watcher catches who]
  - each: {who: guard}
    then: who distraction -= 1

fail:
  - {some: {watcher: guard, intruder: hero}, where: watcher catches intruder}
  - {some: {intruder: hero}, where: intruder is caught}
  - {some: {intruder: hero}, where: intruder alert >= 3}

actions:
  wait:
    with: {who: hero}
    effects: [who is still]
    incidental: true
    panel: wait
    says: "{who} waits."
  hide:
    with: {who: hero, spot: cover}
    needs: [who near spot, who is not hidden]
    effects: [who is hidden]
    panel: hide
    says: "{who} hides by {spot}."
  knock-out:
    with: {who: hero, victim: guard}
    needs: [who near victim, victim is not down]
    effects: [victim is down, victim distraction = 0]
    cost: 2
    tags: [violent]
    panel: strike
    says: "{who} knocks {victim} out."
  search-body:
    with: {who: hero, body: guard, loot: item}
    needs: [who near body, body is down, body has loot]
    effects: [who has loot]
    panel: search
    says: "{who} searches {body} and finds {loot}."
  pickpocket:
    with: {who: hero, victim: guard, loot: item}
    needs: [who near victim, victim is not down, victim has loot]
    effects: [who has loot, who is still]
    cost: 2
    panel: pickpocket
    says: "{who} lifts {loot} from {victim}."
  hide-body:
    with: {who: hero, body: guard, spot: cover}
    needs: [who near body, who near spot, body is down, {none: {loot: item}, where: body has loot}]
    effects: [not body near spot]
    cost: 2
    panel: search
    says: "{who} drags {body} out of sight."
  put-on:
    with: {who: hero, clothes: disguise}
    needs: [who has clothes, who is not disguised]
    effects: [who is disguised, who wears clothes]
    panel: change-clothes
    says: "{who} puts on {clothes}."
  disable:
    with: {who: hero, device: camera}
    needs: [who near device, device is not down]
    effects: [device is down]
    panel: tamper
    says: "{who} disables {device}."
  make-noise:
    with: {who: hero, device: noisemaker}
    needs: [who near device]
    effects: [{each: {place: room}, if: device in place, then: place is noisy}]
    tags: [noisy]
    panel: operate
    says: "{who} makes a noise with {device}."
  throw:
    with: {who: hero, what: decoy, place: room}
    needs: [who has what, {some: {here: room}, where: [who in here, here overlooks place]}]
    effects: [what in place, place is noisy]
    tags: [noisy]
    panel: throw
    says: "{who} throws {what} into {place}."

reactions:
  investigate:
    with: {who: guard, place: room}
    when:
      - [place is noisy, who is not down]
      - {some: {post: room}, where: [who in post, {any: [post is place, post hears place]}]}
      - {none: {intruder: hero}, where: intruder alert >= 1}
    effects: [who in place, who distraction = 3]
    panel: walk
    says: "{who} goes to look into the noise."
  fall-quiet:
    with: {place: room}
    when: place is noisy
    effects: not place is noisy
  catch:
    with: {watcher: guard, who: hero, place: room}
    when: [who in place, watcher in place, *lit, *looks, *stands-out]
    effects: [who is caught, watcher catches who]
    panel: seize
    says: "{watcher} catches {who}."
  glimpse:
    with: {watcher: [guard, camera], who: hero, place: room}
    when: [who in place, who is not seen, who is not caught, *lit, *looks, *stands-out, {any: [watcher in place, *overlooks]}]
    effects: [who is seen, who alert += 1]
    panel: meanwhile
    says: "{watcher} spots {who}."
  find-body:
    with: {watcher: [guard, camera], body: guard, place: room}
    when: [body in place, body is down, body is not found, *lit, *looks, {any: [watcher in place, *overlooks]}]
    effects: [body is found, {each: {who: hero}, then: who alert += 1}]
    panel: meanwhile
    says: "{watcher} finds {body}."

styles:
  bloodless: {without: [violent]}
  ghost: {never: [{some: {who: hero}, where: who alert >= 1}]}
