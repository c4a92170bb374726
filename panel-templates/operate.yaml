format: 1
fits:
  words: [operate, use, pull, press, ring, trigger, switch, turn, activate, fill, toggle, launch, link]
  when: [[changed], [thing]]
roles:
  device: [thing, body, door, changed]
  tool: [held]
blocking: {approach: device, distance: 0.6}
effect: 0.45
acting:
  actor:
    - {at: 0.35, pose: reach, low: kneel, right: device, look: device}
    - {at: 0.72, pose: reach, low: kneel, right: device, look: device}
holds: [{what: tool, hand: left}]
subjects: [device]
shots: [{idiom: insert}, {idiom: medium}, {idiom: over-the-shoulder}]
marks: [{ringing: device}, {sound: {at: device}}, {motion: {at: device, way: [0, 0, -0.3]}}]
captions: ["{actor} works {device}.", "{actor} uses {tool}."]
noise: click
