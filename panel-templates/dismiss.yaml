format: 1
fits: {words: [dismiss, banish, expel, evict]}
roles:
  other: [character]
blocking: {approach: other, distance: 0.95, meets: false}
seconds: 2.6
effect: 0.85
acting:
  actor:
    - {at: 0.22, pose: akimbo, look: other}
    - {at: 0.45, pose: banish, look: other}
    - {at: 0.8, pose: banish, look: other}
  other:
    - {at: 0.3, pose: shrink}
    - {at: 0.58, pose: slump}
    - {at: 0.84, pose: slump}
subjects: [other]
shots: [{idiom: two-shot}, {idiom: full, fallback: true}]
priority: 6
coverage: [shot-reverse, master]
marks: [{motion: {at: other, way: [0, 0.6, 0]}}]
captions: ["{actor} sends {other} away."]
mood: angry
