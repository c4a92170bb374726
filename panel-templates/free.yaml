format: 1
fits: {words: [free, untie, release, liberate, save]}
roles:
  other: [character]
blocking: {approach: other, distance: 0.88}
seconds: 3.2
effect: 0.6
moment: 0.64
acting:
  actor:
    - {at: 0.24, pose: kneel, face: worry}
    - {at: 0.36, pose: kneel, face: worry}
    - {at: 0.58, pose: haul}
    - {at: 0.7, pose: haul}
  other:
    - {at: 0.38, pose: sit, look: actor}
    - {at: 0.58, pose: rise}
    - {at: 0.7, pose: rise}
subjects: [other]
shots: [{idiom: action}, {idiom: two-shot}, {idiom: full, fallback: true}]
priority: 7
coverage: [cover, master]
marks: [{motion: {at: other, way: [0, 0, 0.45]}}]
captions: ["{actor} frees {other}."]
mood: happy
