format: 1
fits:
  words: [tamper, sabotage, loosen, cut, mend, fix, repair, pry, rig, disable, disarm]
  when: [[changed, held]]
defers:
  - {words: [poison, pour, spike, drug, lace], to: pour}
roles:
  target: [thing, door, changed]
  tool: [lost, held]
blocking: {approach: target, distance: 0.55}
seconds: 2.6
effect: 0.7
moment: 0.55
acting:
  actor:
    - {at: 0.25, pose: work, low: kneel, face: sly, right: target, look: target}
    - {at: 0.4, pose: reach, low: kneel, face: sly, right: target, look: target}
    - {at: 0.55, pose: work, low: kneel, face: sly, right: target, look: target}
    - {at: 0.78, pose: work, low: kneel, face: sly, right: target, look: target}
holds: [{what: tool, or: tool, to: 0.85, tilt: 40}]
subjects: [target, tool]
shots: [{idiom: medium}, {idiom: insert}, {idiom: high-angle}]
marks: [{impact: target}]
captions: ["{actor} tampers with {target}, using {tool}.", "{actor} tampers with {target}."]
noise: click
