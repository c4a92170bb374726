format: 1
fits:
  words: [give, hand, pass, serve, offer, deliver]
  when: [[lost, character]]
roles:
  other: [character, destination]
  gift: [lost, held]
  return: [gained]
blocking: {approach: other, distance: 0.95, opens-out: 20}
effect: 0.66
moment: 0.52
acting:
  actor:
    - {at: 0.35, pose: offer, look: other}
    - {at: 0.7, pose: offer, look: other}
  other:
    - {at: 0.48, pose: talk, look: actor}
    - {at: 0.7, pose: offer, look: actor}
holds:
  - {what: gift, to: 0.62}
  - {what: gift, who: other, from: 0.7}
  - {what: return, who: other, hand: left, from: 0.3, to: 0.75}
subjects: [other, gift]
shots: [{idiom: two-shot}, {idiom: over-the-shoulder}]
marks: [{motion: {at: gift, way: [0, 0.45, 0]}}, {glow: gift}]
captions: ["{actor} gives {gift} to {other}."]
noise: take
