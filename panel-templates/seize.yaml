format: 1
fits: {words: [seize, abduct, kidnap, capture]}
roles:
  other: [character]
blocking: {approach: other, distance: 0.36}
seconds: 2.4
effect: 0.56
acting:
  actor:
    - {at: 0.22, pose: square-up, look: other}
    - {at: 0.42, pose: grab, left: other, right: other, look: other}
    - {at: 0.8, pose: grab, left: other, right: other, look: other}
  other:
    - {at: 0.26, pose: startled, look: actor}
    - {at: 0.44, pose: caught}
    - {at: 0.6, pose: struggle}
    - {at: 0.82, pose: caught}
onlookers: startled
subjects: [other]
shots: [{idiom: action}, {idiom: two-shot}, {idiom: full, fallback: true}]
priority: 8
coverage: [cover, master]
marks: [{startle: other}, {sound: {at: other, word: HELP!}}]
captions: ["{actor} seizes {other}."]
mood: frightened
