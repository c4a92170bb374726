format: 1
fits:
  words: [unlock, unseal]
  when: [[opened]]
roles:
  lock: [opened, door, thing]
  key: [lost, held]
blocking: {approach: lock, distance: 0.62}
effect: 0.62
moment: 0.55
acting:
  actor:
    - {at: 0.35, pose: reach, low: kneel, right: lock, look: lock}
    - {at: 0.62, pose: reach, low: kneel, right: lock, look: lock}
holds: [{what: key, or: key, to: 0.7, tilt: 70}]
subjects: [lock, key]
shots: [{idiom: medium}, {idiom: insert}, {idiom: full}, {idiom: over-the-shoulder}]
marks: [{glow: lock}, {sound: {at: lock, word: CLICK}}]
captions: ["{actor} unlocks {lock} with {key}.", "{actor} unlocks {lock}."]
noise: click
