format: 1
fits: {words: [think, ponder, decide, realise, realize, resolve, reflect]}
seconds: 2.6
moment: 0.45
acting:
  actor:
    - {at: 0.22, pose: ponder, face: worry}
    - {at: 0.55, pose: ponder}
    - {at: 0.8, pose: touched, face: set}
shots: [{idiom: close-up}, {idiom: medium}]
priority: 4
marks: [{sound: {at: actor, word: HMM}}]
captions: ["{actor} thinks it over."]
