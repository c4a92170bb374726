format: 1
fits: {words: [plead, beg, implore, apologise, apologize]}
roles:
  other: [character]
blocking: {approach: other, distance: 0.95, opens-out: 25}
seconds: 2.8
acting:
  actor:
    - {at: 0.28, pose: beg, look: other}
    - {at: 0.55, pose: beg-harder, look: other}
    - {at: 0.8, pose: beg, look: other}
  other:
    - {at: 0.35, pose: arms-folded, look: actor}
    - {at: 0.82, pose: arms-folded, look: actor}
subjects: [other]
shots: [{idiom: two-shot}, {idiom: full, fallback: true}]
priority: 6
coverage: [shot-reverse, master]
marks: [{speech: actor}]
captions: ["{actor} pleads with {other}.", "{actor} pleads."]
mood: disappointed
