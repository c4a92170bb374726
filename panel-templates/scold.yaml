format: 1
fits: {words: [scold, rebuke, reprimand, chide, berate]}
roles:
  other: [character]
blocking: {approach: other, distance: 0.95, opens-out: 22}
seconds: 2.8
moment: 0.52
acting:
  actor:
    - {at: 0.24, pose: wag, look: other}
    - {at: 0.38, pose: wag-down, look: other}
    - {at: 0.52, pose: wag, look: other}
    - {at: 0.66, pose: wag-down, look: other}
    - {at: 0.8, pose: wag, look: other}
  other:
    - {at: 0.36, pose: shrink}
    - {at: 0.84, pose: shrink}
subjects: [other]
shots: [{idiom: two-shot}, {idiom: medium}]
priority: 6
coverage: [shot-reverse, master]
marks: [{speech: actor}]
captions: ["{actor} scolds {other}."]
mood: angry
