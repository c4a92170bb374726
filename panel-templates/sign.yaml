format: 1
fits: {words: [sign, seal, endorse]}
roles:
  other: [character]
  paper: [held, gained, thing]
blocking: {approach: other, distance: 0.95, opens-out: 28}
seconds: 3
effect: 0.8
acting:
  actor:
    - {at: 0.24, pose: write}
    - {at: 0.36, pose: write-on}
    - {at: 0.48, pose: write}
    - {at: 0.6, pose: write-on}
    - {at: 0.8, pose: write}
  other:
    - {at: 0.3, pose: arms-folded, look: actor}
    - {at: 0.8, pose: arms-folded, face: sly, look: actor}
holds:
  - {what: paper, or: letter, hand: left}
  - {or: signing-quill, from: 0.2, to: 0.82, tilt: -30}
subjects: [other, paper]
shots: [{idiom: medium}, {idiom: two-shot}]
priority: 6
coverage: [cover, master]
marks: [{sound: {at: paper, word: SCRITCH}}]
captions: ["{actor} signs {paper} before {other}.", "{actor} signs {paper}.", "{actor} signs."]
noise: click
