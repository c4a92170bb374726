# Something comes down on the actor.
format: 1
fits:
  when: [[collapses, fallen]]
roles:
  weight: [fallen]
blocking: {approach: weight, distance: 0.5}
effect: 0.7
moment: 0.54
acting:
  actor:
    - {at: 0.3, pose: cower}
    - {at: 0.66, pose: cower}
onlookers: startled
subjects: [weight]
shots: [{idiom: full}, {idiom: low-angle}]
priority: 8
marks: [{motion: {at: weight, way: [0, 0, -0.8]}}, {sound: {at: weight, word: CRASH!}}]
captions: ["{weight} falls on {actor}."]
mood: frightened
noise: break
