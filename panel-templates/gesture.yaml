# The stand-in for a step that nothing else fits.
format: 1
roles:
  target: [changed, character, thing, door]
  tool: [held]
blocking: {approach: target, distance: 0.7}
acting:
  actor:
    - {at: 0.35, pose: talk, face: set, look: target}
    - {at: 0.75, pose: talk, face: set, look: target}
holds: [{what: tool}]
subjects: [target]
shots: [{idiom: medium}, {idiom: full}]
