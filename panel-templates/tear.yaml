format: 1
fits: {words: [tear, rip, shred]}
roles:
  other: [character]
  paper: [lost, held, thing]
blocking: {approach: other, distance: 0.95, opens-out: 25}
seconds: 2.6
effect: 0.46
moment: 0.62
acting:
  actor:
    - {at: 0.22, pose: grip-paper, look: other}
    - {at: 0.42, pose: grip-paper, look: other}
    - {at: 0.54, pose: rip, look: other}
    - {at: 0.8, pose: rip, look: other}
  other:
    - {at: 0.42, pose: stand, face: worry, look: actor}
    - {at: 0.56, pose: recoil, look: actor}
    - {at: 0.82, pose: recoil, look: actor}
holds:
  - {what: paper, or: letter, to: 0.44}
  - {or: paper-half, from: 0.52}
  - {or: paper-half, hand: left, from: 0.52}
subjects: [other]
shots: [{idiom: two-shot}, {idiom: medium}]
priority: 7
coverage: [cover, master]
marks: [{sound: {at: actor, word: RRRIP!}}, {startle: other}]
captions: ["{actor} tears up {paper} in front of {other}.", "{actor} tears up {paper}."]
mood: angry
noise: break
