format: 1
fits: {words: [shake, handshake, agree, befriend]}
roles:
  other: [character]
blocking: {approach: other, distance: 0.28}
seconds: 2.4
moment: 0.54
acting:
  actor:
    - {at: 0.3, pose: shake, right: other, look: other}
    - {at: 0.42, pose: shake-down, right: other, look: other}
    - {at: 0.54, pose: shake, right: other, look: other}
    - {at: 0.66, pose: shake-down, right: other, look: other}
    - {at: 0.78, pose: shake, right: other, look: other}
  other:
    - {at: 0.26, pose: shaken, look: actor}
    - {at: 0.78, pose: shaken, look: actor}
subjects: [other]
shots: [{idiom: two-shot}, {idiom: full, fallback: true}]
priority: 5
coverage: [cover, master]
captions: ["{actor} shakes hands with {other}."]
mood: happy
