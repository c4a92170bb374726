# The other never notices.
format: 1
fits:
  words: [pickpocket, filch]
roles:
  other: [source, character]
  what: [gained]
blocking: {approach: other, distance: 0.55, meets: false}
seconds: 2.6
effect: 0.5
moment: 0.66
acting:
  actor:
    - {at: 0.2, pose: furtive, face: sly}
    - {at: 0.42, pose: reach, face: sly, right: other, look: other}
    - {at: 0.66, pose: yank, face: sly}
holds: [{what: what, from: 0.46}]
subjects: [other, what]
shots: [{idiom: two-shot}, {idiom: full}]
priority: 6
marks: [{glow: what}]
captions: ["{actor} lifts {what} from {other}."]
noise: take
