format: 1
fits: {words: [substitute, replace, exchange]}
roles:
  old: [lost, held]
  new: [gained, thing]
blocking: {approach: new, distance: 0.42}
seconds: 2.8
effect: 0.68
acting:
  actor:
    - {at: 0.26, pose: work, low: kneel, face: sly, left: new, look: new}
    - {at: 0.56, pose: switch, low: switch-low, look: new}
    - {at: 0.76, pose: switch, low: switch-low}
holds:
  - {what: old, to: 0.68}
  - {what: new, hand: left, from: 0.32}
subjects: [old, new]
shots: [{idiom: medium}, {idiom: full}]
priority: 5
marks: [{motion: {at: old, way: [0, 0.1, -0.35]}}, {motion: {at: new, way: [0, -0.1, 0.35]}}, {glow: new}]
captions: ["{actor} swaps {old} for {new}."]
noise: take
