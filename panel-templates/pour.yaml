format: 1
fits:
  words: [poison, pour, spike, drug, lace]
roles:
  vessel: [thing, changed]
  dose: [lost, held]
blocking: {approach: vessel, distance: 0.5}
seconds: 2.4
effect: 0.7
moment: 0.55
acting:
  actor:
    - {at: 0.35, pose: pour, look: vessel}
    - {at: 0.75, pose: pour, look: vessel}
holds: [{what: dose, or: bottle, to: 0.85, tilt: 105}]
subjects: [vessel, dose]
shots: [{idiom: medium}, {idiom: insert}]
marks: [{trajectory: [dose, vessel]}, {sound: {at: vessel, word: GLUG}}]
captions: ["{actor} pours {dose} into {vessel}."]
noise: splash
