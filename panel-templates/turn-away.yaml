format: 1
fits: {words: [snub, shun, spurn, reject, ignore]}
roles:
  other: [character]
blocking: {approach: other, distance: 0.95, opens-out: 20}
seconds: 3
moment: 0.55
acting:
  actor:
    - {at: 0.18, pose: half-turned}
    - {at: 0.36, pose: back-turned}
    - {at: 0.72, pose: back-turned}
    - {at: 0.86, pose: half-turned}
  other:
    - {at: 0.35, pose: offer, face: worry, look: actor}
    - {at: 0.6, pose: offer, face: worry, look: actor}
    - {at: 0.84, pose: slump}
subjects: [other]
shots: [{idiom: two-shot}, {idiom: full, fallback: true}]
priority: 6
coverage: [cover, master]
marks: [{sound: {at: actor, word: HMPH}}]
captions: ["{actor} turns away from {other}."]
mood: annoyed
