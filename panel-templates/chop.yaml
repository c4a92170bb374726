format: 1
fits:
  words: [chop, fell, hew, split, break]
roles:
  target: [thing, door, changed]
  tool: [held]
blocking: {approach: target, distance: 0.85}
effect: 0.66
moment: 0.42
acting:
  actor:
    - {at: 0.3, pose: heave, look: target}
    - {at: 0.45, pose: heave, look: target}
    - {at: 0.62, pose: hew}
    - {at: 0.8, pose: hew}
holds: [{what: tool, or: axe, tilt: -25}]
subjects: [target, tool]
shots: [{idiom: full}, {idiom: low-angle}]
marks: [{impact: target}, {sound: {at: target, word: CRACK!}}]
captions: ["{actor} breaks {target}."]
mood: angry
noise: hit
