format: 1
fits: {words: [rejoice, celebrate, cheer, exult]}
moment: 0.48
acting:
  actor:
    - {at: 0.22, pose: gather}
    - {at: 0.48, pose: exult}
    - {at: 0.68, pose: cheer}
    - {at: 0.84, pose: cheer}
shots: [{idiom: low-angle}, {idiom: feature}, {idiom: full, fallback: true}]
priority: 6
marks: [{sound: {at: actor, word: HOORAY!}}]
captions: ["{actor} rejoices."]
mood: happy
