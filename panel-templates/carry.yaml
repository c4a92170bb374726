# From one holder to another.
format: 1
fits:
  words: [carry, shift, transfer]
  when: [[moved, destination]]
defers:
  - {when: [travels], to: escort}
roles:
  what: [moved, thing, held]
  from: [source]
  to: [destination]
blocking: {approach: what, then: to, distance: 0.3}
seconds: 3
moment: 0.5
acting:
  actor:
    - {at: 0.18, pose: reach, low: kneel, right: what, look: what}
    - {at: 0.36, pose: carry}
    - {at: 0.64, pose: carry}
    - {at: 0.82, pose: reach, low: kneel, right: what, look: what}
holds: [{what: what, from: 0.22, to: 0.8}]
subjects: [what]
shots: [{idiom: full}, {idiom: medium}, {idiom: high-angle}]
marks: [{arrow: [from, to]}]
captions: ["{actor} moves {what} from {from} to {to}.", "{actor} carries {what}."]
