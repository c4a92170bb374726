format: 1
fits:
  words: [hide, duck, lurk, crouch]
roles:
  cover: [thing]
blocking: {approach: cover, distance: 0.55}
acting:
  actor:
    - {at: 0.3, pose: crouch}
    - {at: 0.85, pose: crouch}
subjects: [cover]
shots: [{idiom: full}, {idiom: high-angle}]
marks: [{motion: {at: actor, way: [0, 0, -0.5]}}]
captions: ["{actor} hides by {cover}.", "{actor} hides."]
