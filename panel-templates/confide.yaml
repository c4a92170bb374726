format: 1
fits: {words: [confide, whisper, gossip]}
roles:
  other: [character]
blocking: {approach: other, distance: 0.42}
seconds: 2.8
acting:
  actor:
    - {at: 0.16, pose: peer-left, face: sly}
    - {at: 0.38, pose: whisper, look: other}
    - {at: 0.8, pose: whisper, look: other}
  other:
    - {at: 0.38, pose: lend-ear, face: set}
    - {at: 0.58, pose: lend-ear}
    - {at: 0.8, pose: lend-ear}
subjects: [other]
shots: [{idiom: two-shot}, {idiom: close-up}, {idiom: medium}]
priority: 5
coverage: [cover, master]
marks: [{sound: {at: actor, word: PSST}}]
captions: ["{actor} confides in {other}."]
