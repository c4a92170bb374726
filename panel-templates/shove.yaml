format: 1
fits: {words: [jostle, barge]}
roles:
  other: [character]
blocking: {approach: other, distance: 0.6}
moment: 0.54
acting:
  actor:
    - {at: 0.26, pose: square-up, look: other}
    - {at: 0.44, pose: thrust, left: other, right: other, look: other}
    - {at: 0.7, pose: thrust, left: other, right: other, look: other}
  other:
    - {at: 0.38, pose: stand, face: shock}
    - {at: 0.54, pose: reel}
    - {at: 0.72, pose: reel}
onlookers: startled
subjects: [other]
shots: [{idiom: action}, {idiom: two-shot}, {idiom: full, fallback: true}]
priority: 7
coverage: [cover, master]
marks: [{impact: other}, {motion: {at: other, way: [0, 0.55, 0]}}, {sound: {at: other, word: OOF!}}]
captions: ["{actor} shoves {other}."]
mood: angry
noise: hit
