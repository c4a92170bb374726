format: 1
fits: {words: [wreck, destroy, shatter, demolish]}
roles:
  target: [thing, changed, door]
  tool: [held]
blocking: {approach: target, distance: 0.8}
seconds: 2.2
effect: 0.56
acting:
  actor:
    - {at: 0.26, pose: heave, look: target}
    - {at: 0.4, pose: heave, look: target}
    - {at: 0.55, pose: hew, right: target, look: target}
    - {at: 0.76, pose: hew, right: target, look: target}
holds: [{what: tool, or: hammer, tilt: 20}]
onlookers: startled
subjects: [target, tool]
shots: [{idiom: action}, {idiom: full}]
priority: 8
marks: [{impact: target}, {sound: {at: target, word: SMASH!}}]
captions: ["{actor} smashes {target} with {tool}.", "{actor} smashes {target}."]
mood: angry
noise: break
