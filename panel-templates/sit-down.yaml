format: 1
fits: {words: [sit]}
roles:
  seat: [thing]
blocking: {approach: seat, distance: 0.5}
effect: 0.6
moment: 0.7
acting:
  actor:
    - {at: 0.35, pose: crouch, look: seat}
    - {at: 0.62, pose: sit}
    - {at: 0.9, pose: sit}
subjects: [seat]
shots: [{idiom: full}, {idiom: high-angle}]
marks: [{motion: {at: actor, way: [0, 0, -0.5]}}]
captions: ["{actor} sits down."]
