format: 1
fits:
  words: [heal, cure, bandage, revive, tend, rescue]
roles:
  patient: [body, character]
  remedy: [lost, held]
blocking: {approach: patient, distance: 0.68, opens-out: 25}
seconds: 2.6
effect: 0.8
acting:
  actor:
    - {at: 0.3, pose: reach, low: kneel, face: worry, right: patient, look: patient}
    - {at: 0.75, pose: reach, low: kneel, face: happy, right: patient, look: patient}
holds: [{what: remedy, or: medkit, hand: left, to: 0.8}]
subjects: [patient, remedy]
shots: [{idiom: medium}, {idiom: full}]
marks: [{glow: remedy}]
captions: ["{actor} tends {patient}."]
mood: happy
noise: chime
