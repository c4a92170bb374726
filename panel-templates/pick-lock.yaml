format: 1
fits:
  words: [pick, jimmy, crack]
defers:
  - {when: [gained], to: take}
roles:
  lock: [opened, door, thing]
  tool: [lost, held]
blocking: {approach: lock, distance: 0.6}
seconds: 2.8
effect: 0.75
acting:
  actor:
    - {at: 0.25, pose: hush, face: sly, right: lock, look: lock}
    - {at: 0.75, pose: hush, face: sly, right: lock, look: lock}
holds: [{what: tool, or: tool, to: 0.8, tilt: 80}]
subjects: [lock, tool]
shots: [{idiom: medium}, {idiom: full}]
marks: [{sound: {at: lock, word: TIK TIK}}, {glow: lock}]
captions: ["{actor} picks {lock}."]
noise: click
