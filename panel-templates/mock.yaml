format: 1
fits: {words: [mock, taunt, tease, jeer, ridicule, insult]}
roles:
  other: [character]
blocking: {approach: other, distance: 1.1, opens-out: 28}
seconds: 2.8
moment: 0.54
acting:
  actor:
    - {at: 0.24, pose: jeer}
    - {at: 0.39, pose: guffaw}
    - {at: 0.54, pose: jeer}
    - {at: 0.68, pose: guffaw}
    - {at: 0.82, pose: jeer}
  other:
    - {at: 0.2, pose: stand, face: worry, look: actor}
    - {at: 0.46, pose: slump}
    - {at: 0.86, pose: slump}
subjects: [other]
shots: [{idiom: two-shot}, {idiom: full, fallback: true}]
priority: 6
coverage: [shot-reverse, master]
marks: [{sound: {at: actor, word: HA HA!}}]
captions: ["{actor} mocks {other}."]
mood: annoyed
