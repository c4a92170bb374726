format: 1
fits:
  words: [push, shove, topple, force]
roles:
  target: [thing, door, character]
blocking: {approach: target, distance: 0.7}
effect: 0.7
moment: 0.55
acting:
  actor:
    - {at: 0.3, pose: push, left: target, right: target}
    - {at: 0.75, pose: push, left: target, right: target}
  target:
    - {at: 0.5, pose: stagger}
    - {at: 0.7, pose: stagger}
subjects: [target]
shots: [{idiom: action}, {idiom: full}]
marks: [{motion: {at: target, way: [0, 0.7, 0]}}]
captions: ["{actor} pushes {target}."]
noise: drop
