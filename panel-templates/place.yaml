format: 1
fits:
  words: [place, put, drop, set, plant, leave, load, stack]
  when: [[lost]]
roles:
  what: [lost, held]
  on: [destination, thing]
blocking: {approach: on, distance: 0.4}
effect: 0.66
moment: 0.6
acting:
  actor:
    - {at: 0.25, pose: carry}
    - {at: 0.58, pose: reach, low: kneel, right: what, look: what}
    - {at: 0.72, pose: reach, low: kneel, right: what, look: what}
holds: [{what: what, to: 0.68}]
subjects: [what, on]
shots: [{idiom: medium}, {idiom: full}]
marks: [{motion: {at: what, way: [0, 0.1, -0.4]}}, {glow: what}]
captions: ["{actor} puts {what} on {on}.", "{actor} puts {what} down."]
noise: drop
