format: 1
fits:
  words: [take, get, grab, collect, steal, fetch, loot, unload, unstack, lift]
  when: [[gained]]
defers:
  - {when: [body], to: search}
roles:
  what: [gained, thing]
  from: [source]
blocking: {approach: what, distance: 0.4}
effect: 0.36
moment: 0.7
acting:
  actor:
    - {at: 0.32, pose: reach, low: kneel, right: what, look: what}
    - {at: 0.62, pose: show, low: kneel-show}
    - {at: 0.82, pose: show, low: kneel-show}
holds: [{what: what, from: 0.38, to: 0.9, watched: true}]
subjects: [what, from]
shots: [{idiom: medium}, {idiom: close-up}, {idiom: low-angle}]
marks: [{lift: what}, {glow: what}]
captions: ["{actor} takes {what} from {from}.", "{actor} takes {what}."]
noise: take
