format: 1
fits: {words: [stash, stow, store, conceal]}
roles:
  what: [lost, held]
  container: [destination, thing]
blocking: {approach: container, distance: 0.45}
seconds: 2.6
effect: 0.7
moment: 0.52
acting:
  actor:
    - {at: 0.22, pose: furtive}
    - {at: 0.52, pose: reach, low: kneel-show, face: sly, look: container}
    - {at: 0.72, pose: reach, low: kneel, face: sly, right: what, look: container}
holds: [{what: what, to: 0.68}]
subjects: [what, container]
shots: [{idiom: medium}, {idiom: full}, {idiom: high-angle}]
priority: 5
marks: [{motion: {at: what, way: [0, 0.25, -0.4]}}, {glow: what}]
captions: ["{actor} hides {what} in {container}.", "{actor} hides {what}."]
noise: drop
