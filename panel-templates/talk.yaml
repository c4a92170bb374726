format: 1
fits:
  words: [talk, ask, tell, persuade, bribe, greet, convince]
  when: [[character]]
roles:
  other: [character]
  shown: [held]
  given: [gained]
blocking: {approach: other, distance: 0.95, opens-out: 28}
seconds: 3.4
effect: 0.7
moment: 0.55
acting:
  actor:
    - {at: 0.25, pose: talk, look: other}
    - {at: 0.55, pose: talk, face: sly, look: other}
    - {at: 0.8, pose: talk, look: other}
  other:
    - {at: 0.3, pose: listen, look: actor}
    - {at: 0.8, pose: listen, face: worry, look: actor}
holds:
  - {what: shown}
  - {what: given, who: other, hand: left, from: 0.3, to: 0.75}
subjects: [other]
shots: [{idiom: two-shot}, {idiom: over-the-shoulder}]
coverage: [shot-reverse, master]
marks: [{speech: actor}]
captions: ["{actor} talks to {other}."]
