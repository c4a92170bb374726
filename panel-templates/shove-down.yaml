format: 1
like: shove
fits: {words: [trip, floor]}
blocking: {distance: 0.8}
seconds: 2.4
effect: 0.6
moment: 0.66
acting:
  actor:
    - {at: 0.22, pose: square-up, look: other}
    - {at: 0.38, pose: thrust, left: other, right: other, look: other}
    - {at: 0.56, pose: thrust, look: other}
    - {at: 0.74, pose: thrust, look: other}
  other:
    - {at: 0.33, pose: stand, face: shock}
    - {at: 0.47, pose: reel}
    - {at: 0.66, pose: sprawl}
    - {at: 0.74, pose: sprawl}
priority: 8
marks: [{motion: {at: other, way: [0, 0.45, -0.3]}}, {startle: other}, {sound: {at: other, word: THUD!}}]
captions: ["{actor} shoves {other} to the floor."]
mood: angry
noise: fall
