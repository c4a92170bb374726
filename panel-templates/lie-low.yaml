format: 1
seconds: 1.8
acting:
  actor:
    - {at: 0.3, pose: crouch, face: sly}
    - {at: 0.8, pose: crouch, face: sly}
shots: [{idiom: full}, {idiom: medium}]
captions: ["{actor} waits."]
