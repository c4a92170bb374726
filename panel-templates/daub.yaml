format: 1
fits: {words: [daub, deface, smear, scrawl, vandalise, vandalize]}
roles:
  target: [thing, changed, door]
  tool: [lost, held]
blocking: {approach: target, distance: 0.6}
seconds: 2.8
effect: 0.5
acting:
  actor:
    - {at: 0.2, pose: furtive}
    - {at: 0.38, pose: reach, low: kneel, face: sly, right: target, look: target}
    - {at: 0.48, pose: show, low: kneel-show, look: target}
    - {at: 0.6, pose: furtive, low: kneel, face: sly, right: target}
    - {at: 0.8, pose: furtive, low: kneel, face: sly, right: target}
holds: [{what: tool, or: daubing-brush, to: 0.86, tilt: 40}]
subjects: [target, tool]
shots: [{idiom: medium}, {idiom: full}]
priority: 6
marks: [{sound: {at: target, word: SPLAT}}]
captions: ["{actor} defaces {target} with {tool}.", "{actor} defaces {target}."]
mood: annoyed
noise: splash
