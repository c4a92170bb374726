format: 1
fits:
  words: [trade, buy, sell, swap, barter]
  when: [[gained, character]]
roles:
  other: [character, source]
  ware: [gained]
  price: [lost]
blocking: {approach: other, distance: 1.05, opens-out: 22}
seconds: 2.4
effect: 0.66
moment: 0.52
acting:
  actor:
    - {at: 0.35, pose: offer, face: sly, look: other}
    - {at: 0.75, pose: offer, look: other}
  other:
    - {at: 0.4, pose: show, face: happy, look: actor}
    - {at: 0.66, pose: offer, look: actor}
holds:
  - {what: price, or: coins, to: 0.62}
  - {what: ware, who: other, to: 0.66}
  - {what: ware, from: 0.72}
subjects: [other, ware]
shots: [{idiom: two-shot}, {idiom: over-the-shoulder}]
coverage: [shot-reverse, master]
marks: [{glow: ware}]
captions: ["{actor} gets {ware} from {other}.", "{actor} trades with {other}."]
noise: take
