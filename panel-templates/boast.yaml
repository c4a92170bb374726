format: 1
fits: {words: [boast, brag, flaunt, gloat]}
roles:
  other: [character]
  prize: [held]
blocking: {approach: other, distance: 0.95, opens-out: 28}
seconds: 2.6
acting:
  actor:
    - {at: 0.3, pose: flaunt}
    - {at: 0.8, pose: flaunt}
  other:
    - {at: 0.4, pose: touched, face: shock, look: actor}
    - {at: 0.82, pose: touched, face: shock, look: actor}
holds: [{what: prize}]
subjects: [other, prize]
shots: [{idiom: two-shot}, {idiom: low-angle}]
priority: 5
coverage: [shot-reverse, master]
marks: [{glow: prize}]
captions: ["{actor} shows off {prize} to {other}.", "{actor} boasts to {other}.", "{actor} boasts."]
mood: annoyed
