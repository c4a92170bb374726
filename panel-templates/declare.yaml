format: 1
fits: {words: [declare, propose, woo, court]}
roles:
  other: [character]
  token: [held]
blocking: {approach: other, distance: 0.95, opens-out: 20}
seconds: 3.2
acting:
  actor:
    - {at: 0.3, pose: propose, look: other}
    - {at: 0.78, pose: propose, look: other}
  other:
    - {at: 0.32, pose: touched, face: shock, look: actor}
    - {at: 0.58, pose: touched}
    - {at: 0.82, pose: touched}
holds: [{what: token}]
subjects: [other, token]
shots: [{idiom: two-shot}, {idiom: full, fallback: true}]
priority: 7
coverage: [shot-reverse, master]
marks: [{glow: token}]
captions: ["{actor} makes a declaration to {other}."]
mood: happy
