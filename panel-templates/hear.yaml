format: 1
fits: {words: [hear, overhear, hark]}
seconds: 2.4
acting:
  actor:
    - {at: 0.2, pose: startled}
    - {at: 0.48, pose: hark}
    - {at: 0.82, pose: hark}
shots: [{idiom: medium}, {idiom: close-up}]
priority: 6
marks: [{startle: actor}]
captions: ["{actor} hears a voice."]
mood: surprised
