format: 1
fits:
  words: [craft, make, brew, cook, build, combine, mix, forge]
  when: [[gained, lost]]
roles:
  product: [gained]
  bench: [thing]
  part: [held]
blocking: {approach: bench, distance: 0.36}
seconds: 3
moment: 0.76
acting:
  actor:
    - {at: 0.2, pose: work, look: bench}
    - {at: 0.45, pose: pour, face: set, look: bench}
    - {at: 0.7, pose: show, face: happy}
    - {at: 0.86, pose: show, face: happy}
holds:
  - {what: part, hand: left}
  - {what: product, from: 0.54, watched: true}
subjects: [product, bench]
shots: [{idiom: medium}, {idiom: close-up}]
marks: [{glow: product}]
captions: ["{actor} makes {product}."]
noise: hit
