format: 1
fits:
  words: [hack, type, program, decrypt, download]
roles:
  terminal: [thing, door]
  tool: [held]
blocking: {approach: terminal, distance: 0.4}
seconds: 2.6
acting:
  actor:
    - {at: 0.25, pose: work, low: kneel, right: terminal, look: terminal}
    - {at: 0.8, pose: work, low: kneel, face: sly, right: terminal, look: terminal}
holds: [{what: tool, hand: left}]
subjects: [terminal]
shots: [{idiom: over-the-shoulder}, {idiom: medium}]
marks: [{sound: {at: terminal, word: BLEEP}}]
captions: ["{actor} hacks {terminal}."]
noise: click
