format: 1
fits: {words: [comfort, console, reassure, soothe]}
roles:
  other: [character]
blocking: {approach: other, distance: 0.36}
seconds: 3
acting:
  actor:
    - {at: 0.32, pose: console, right: other, look: other}
    - {at: 0.8, pose: console, right: other, face: happy, look: other}
  other:
    - {at: 0.16, pose: downcast}
    - {at: 0.62, pose: downcast}
    - {at: 0.84, pose: stand, face: happy, look: actor}
subjects: [other]
shots: [{idiom: two-shot}, {idiom: medium, fallback: true}]
priority: 6
coverage: [shot-reverse, master]
captions: ["{actor} comforts {other}."]
mood: happy
