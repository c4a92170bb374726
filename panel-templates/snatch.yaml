format: 1
fits: {words: [snatch, wrest, confiscate]}
roles:
  other: [source, character]
  what: [gained, thing]
blocking: {approach: other, distance: 0.85}
seconds: 2.2
effect: 0.44
moment: 0.62
acting:
  actor:
    - {at: 0.24, pose: stand, face: sly, look: other}
    - {at: 0.42, pose: reach, face: angry, look: other}
    - {at: 0.58, pose: yank, look: other}
    - {at: 0.8, pose: yank, look: other}
  other:
    - {at: 0.2, pose: carry}
    - {at: 0.42, pose: carry, face: shock, look: actor}
    - {at: 0.58, pose: clutch, look: actor}
    - {at: 0.8, pose: clutch, look: actor}
holds:
  - {what: what, who: other, to: 0.4}
  - {what: what, from: 0.48}
subjects: [other, what]
shots: [{idiom: two-shot}, {idiom: full, fallback: true}]
priority: 7
coverage: [cover, master]
marks: [{arrow: [other, what]}, {glow: what}, {startle: other}]
captions: ["{actor} snatches {what} from {other}."]
mood: annoyed
noise: take
