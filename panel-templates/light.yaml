format: 1
fits:
  words: [light, ignite, kindle, burn]
roles:
  target: [thing, changed, door]
  flame: [held]
blocking: {approach: target, distance: 0.6}
acting:
  actor:
    - {at: 0.35, pose: reach, low: kneel, right: target, look: target}
    - {at: 0.75, pose: reach, low: kneel, face: happy, right: target, look: target}
holds: [{what: flame, or: torch, tilt: 45}]
subjects: [target, flame]
shots: [{idiom: medium}, {idiom: insert}]
marks: [{glow: target}, {sound: {at: target, word: FWOOSH}}]
captions: ["{actor} sets light to {target}."]
noise: whoosh
