format: 1
fits:
  words: [shoot, fire, snipe, stun, zap]
roles:
  victim: [downed, character, thing]
  weapon: [held]
blocking: {approach: victim, distance: 2.7}
effect: 0.42
moment: 0.52
acting:
  actor:
    - {at: 0.28, pose: aim}
    - {at: 0.8, pose: aim}
  victim:
    - {at: 0.4, pose: stand, face: shock}
    - {at: 0.5, pose: stagger}
    - {at: 0.62, pose: stagger}
holds: [{what: weapon, or: gun}]
onlookers: startled
subjects: [victim, weapon]
shots: [{idiom: over-the-shoulder}, {idiom: two-shot}, {idiom: full}]
priority: 8
marks: [{trajectory: [weapon, victim]}, {impact: victim}, {sound: {at: weapon, word: BANG!}}, {motion: {at: victim, way: [0, 0.45, -0.6]}}]
captions: ["{actor} shoots {victim}."]
mood: angry
noise: shot
