format: 1
fits:
  words: [collapse, faint, die, fall]
  when: [[collapses]]
defers:
  - {when: [fallen], to: crush}
roles:
  cause: [thing, held]
blocking: {approach: cause, distance: 0.6}
seconds: 2.6
effect: 0.6
moment: 0.58
acting:
  actor:
    - {at: 0.25, pose: show, face: happy}
    - {at: 0.5, pose: choke}
    - {at: 0.68, pose: choke}
holds: [{or: glass, to: 0.7}]
onlookers: startled
subjects: [cause]
shots: [{idiom: medium}, {idiom: full}]
priority: 8
marks: [{startle: actor}, {motion: {at: actor, way: [0, -0.5, -0.5]}}]
captions: ["{actor} collapses."]
mood: frightened
noise: fall
