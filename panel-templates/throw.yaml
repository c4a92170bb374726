format: 1
fits:
  words: [throw, toss, hurl, lob, fling]
roles:
  target: [character, thing, door]
  missile: [lost, held]
blocking: {approach: target, distance: 2}
effect: 0.6
moment: 0.46
acting:
  actor:
    - {at: 0.3, pose: take-aim, look: target}
    - {at: 0.48, pose: take-aim, look: target}
    - {at: 0.6, pose: hurl}
    - {at: 0.8, pose: hurl}
holds: [{what: missile, or: gem, to: 0.58}]
subjects: [target, missile]
shots: [{idiom: full}, {idiom: low-angle}]
marks: [{glow: missile}, {arrow: [missile, target]}]
captions: ["{actor} throws {missile} at {target}.", "{actor} throws {missile}."]
noise: whoosh
