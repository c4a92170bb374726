format: 1
fits: {words: [marry, wed]}
roles:
  other: [character]
blocking: {approach: other, distance: 0.26}
seconds: 3.2
acting:
  actor:
    - {at: 0.28, pose: vow, left: other, right: other, look: other}
    - {at: 0.82, pose: vow, left: other, right: other, look: other}
  other:
    - {at: 0.24, pose: vow-over, look: actor}
    - {at: 0.82, pose: vow-over, look: actor}
subjects: [other]
shots: [{idiom: two-shot}, {idiom: full, fallback: true}]
priority: 9
coverage: [cover, master]
marks: [{sound: {at: actor, word: DING DONG}}]
captions: ["{actor} marries {other}."]
mood: happy
noise: chime
