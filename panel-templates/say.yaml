format: 1
fits: {words: [say, speak, reply, answer, remark]}
roles:
  other: [character]
blocking: {approach: other, distance: 0.95, opens-out: 28}
seconds: 2.6
moment: 0.55
acting:
  actor:
    - {at: 0.25, pose: remark, look: other}
    - {at: 0.8, pose: remark, look: other}
  other:
    - {at: 0.25, pose: stand, look: actor}
    - {at: 0.8, pose: stand, look: actor}
subjects: [other]
shots: [{idiom: medium}, {idiom: two-shot}]
priority: 4
coverage: [shot-reverse, master]
marks: [{speech: actor}]
captions: ["{actor} speaks to {other}.", "{actor} speaks."]
