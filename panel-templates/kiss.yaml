format: 1
fits: {words: [kiss]}
roles:
  other: [character]
blocking: {approach: other, distance: 0.27}
seconds: 2.8
acting:
  actor:
    - {at: 0.36, pose: kiss}
    - {at: 0.76, pose: kiss}
  other:
    - {at: 0.38, pose: kiss}
    - {at: 0.56, pose: kissed}
    - {at: 0.76, pose: kissed}
subjects: [other]
shots: [{idiom: two-shot}, {idiom: full, fallback: true}]
priority: 8
coverage: [cover, master]
marks: [{sound: {at: other, word: MWAH}}]
captions: ["{actor} kisses {other}."]
mood: happy
