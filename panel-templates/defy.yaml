format: 1
fits: {words: [defy, confront, challenge, resist]}
roles:
  other: [character]
blocking: {approach: other, distance: 0.95, opens-out: 20}
seconds: 2.6
acting:
  actor:
    - {at: 0.28, pose: akimbo, look: other}
    - {at: 0.82, pose: akimbo, look: other}
  other:
    - {at: 0.25, pose: stand, face: angry, look: actor}
    - {at: 0.52, pose: recoil, look: actor}
    - {at: 0.82, pose: recoil, look: actor}
subjects: [other]
shots: [{idiom: two-shot}, {idiom: low-angle}]
priority: 7
coverage: [shot-reverse, master]
marks: [{startle: other}]
captions: ["{actor} stands up to {other}."]
mood: angry
