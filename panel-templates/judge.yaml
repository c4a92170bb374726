format: 1
fits: {words: [judge, sentence, decree, pronounce, condemn]}
roles:
  other: [character]
blocking: {approach: other, distance: 1.3, opens-out: 25}
seconds: 3
acting:
  actor:
    - {at: 0.32, pose: pronounce, look: other}
    - {at: 0.8, pose: pronounce, look: other}
  other:
    - {at: 0.4, pose: touched, face: worry, look: actor}
    - {at: 0.82, pose: touched, face: worry, look: actor}
subjects: [other]
shots: [{idiom: low-angle}, {idiom: two-shot}]
priority: 8
coverage: [shot-reverse, master]
marks: [{speech: actor}]
captions: ["{actor} passes judgement on {other}.", "{actor} gives judgement."]
noise: hit
