format: 1
fits:
  words: [threaten, intimidate, rob, interrogate]
roles:
  other: [character]
  weapon: [held]
blocking: {approach: other, distance: 1.5, opens-out: 15}
seconds: 2.4
acting:
  actor:
    - {at: 0.3, pose: aim}
    - {at: 0.8, pose: aim}
  other:
    - {at: 0.4, pose: hands-up, look: actor}
    - {at: 0.85, pose: hands-up, look: actor}
holds: [{what: weapon}]
onlookers: startled
subjects: [other, weapon]
shots: [{idiom: over-the-shoulder}, {idiom: two-shot}]
coverage: [shot-reverse, master]
marks: [{speech: actor}, {startle: other}]
captions: ["{actor} threatens {other}."]
mood: frightened
