format: 1
fits: {words: [embrace, hug, reconcile]}
roles:
  other: [character]
blocking: {approach: other, distance: 0.26}
seconds: 2.8
acting:
  actor:
    - {at: 0.2, pose: arms-wide, look: other}
    - {at: 0.42, pose: hug}
    - {at: 0.78, pose: hug}
  other:
    - {at: 0.24, pose: arms-wide, look: actor}
    - {at: 0.44, pose: hugged}
    - {at: 0.78, pose: hugged}
subjects: [other]
shots: [{idiom: two-shot}, {idiom: medium}, {idiom: full, fallback: true}]
priority: 7
coverage: [cover, master]
captions: ["{actor} embraces {other}."]
mood: happy
