format: 1
fits:
  words: [explode, blow, detonate, bomb, blast]
roles:
  target: [door, thing, character]
  charge: [lost, held]
blocking: {approach: target, distance: 2}
seconds: 2.4
effect: 0.42
moment: 0.56
acting:
  actor:
    - {at: 0.25, pose: wind-up}
    - {at: 0.46, pose: cower}
    - {at: 0.8, pose: cower}
holds: [{what: charge, to: 0.32}]
onlookers: startled
subjects: [target]
shots: [{idiom: full}, {idiom: low-angle}]
priority: 8
marks: [{blast: target}, {sound: {at: target, word: BOOM!}}]
captions: ["{actor} blows up {target}."]
mood: surprised
noise: blast
