format: 1
fits: {words: [incinerate]}
roles:
  what: [lost, held]
  fire: [destination, thing]
blocking: {approach: fire, distance: 1.1}
seconds: 2.4
effect: 0.62
moment: 0.54
acting:
  actor:
    - {at: 0.3, pose: toss-back, look: fire}
    - {at: 0.54, pose: toss, look: fire}
    - {at: 0.78, pose: toss, look: fire}
holds: [{what: what, or: letter, to: 0.55}]
subjects: [what, fire]
shots: [{idiom: full}, {idiom: medium}]
priority: 7
marks: [{motion: {at: what, way: [0, 0.55, -0.25]}}, {glow: what}, {sound: {at: fire, word: FWOOSH}}]
captions: ["{actor} throws {what} into {fire}.", "{actor} burns {what}."]
mood: surprised
noise: whoosh
