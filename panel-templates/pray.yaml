format: 1
fits: {words: [pray, worship]}
roles:
  shrine: [thing]
blocking: {approach: shrine, distance: 0.8}
seconds: 3.2
acting:
  actor:
    - {at: 0.3, pose: pray}
    - {at: 0.76, pose: pray}
subjects: [shrine]
shots: [{idiom: full}, {idiom: high-angle}]
priority: 4
captions: ["{actor} prays before {shrine}.", "{actor} prays."]
