format: 1
fits: {words: [whet, sharpen, hone]}
roles:
  other: [character]
  blade: [held]
blocking: {approach: other, distance: 1.3, opens-out: 28}
seconds: 3
moment: 0.52
acting:
  actor:
    - {at: 0.22, pose: whet}
    - {at: 0.36, pose: whet-on}
    - {at: 0.52, pose: whet, look: other}
    - {at: 0.66, pose: whet-on, look: other}
    - {at: 0.82, pose: whet, look: other}
  other:
    - {at: 0.35, pose: shrink, look: actor}
    - {at: 0.82, pose: shrink, look: actor}
holds:
  - {what: blade, or: knife}
  - {or: hone, hand: left, tilt: 1}
subjects: [other, blade]
shots: [{idiom: two-shot}, {idiom: medium}]
priority: 7
coverage: [cover, master]
marks: [{glow: blade}, {sound: {at: blade, word: SHHINK}}]
captions: ["{actor} whets {blade} while {other} looks on.", "{actor} whets {blade}.", "{actor} whets a knife."]
mood: frightened
noise: whoosh
