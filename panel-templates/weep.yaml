format: 1
fits: {words: [weep, cry, sob, mourn, grieve, despair]}
seconds: 2.8
moment: 0.55
acting:
  actor:
    - {at: 0.25, pose: weep}
    - {at: 0.4, pose: sob}
    - {at: 0.55, pose: weep}
    - {at: 0.68, pose: sob}
    - {at: 0.82, pose: weep}
shots: [{idiom: close-up}, {idiom: medium}]
priority: 6
marks: [{sound: {at: actor, word: SOB}}]
captions: ["{actor} weeps."]
mood: disappointed
