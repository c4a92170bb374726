format: 1
fits: {words: [wave, hail, beckon]}
roles:
  other: [character]
blocking: {approach: other, distance: 2.75, opens-out: 20}
seconds: 2.4
moment: 0.56
acting:
  actor:
    - {at: 0.28, pose: wave}
    - {at: 0.42, pose: wave-in}
    - {at: 0.56, pose: wave}
    - {at: 0.68, pose: wave-in}
    - {at: 0.8, pose: wave}
  other:
    - {at: 0.35, pose: stand, face: happy, look: actor}
    - {at: 0.8, pose: stand, face: happy, look: actor}
subjects: [other]
shots: [{idiom: two-shot}, {idiom: full, fallback: true}]
priority: 4
coverage: [cover, master]
captions: ["{actor} waves to {other}.", "{actor} waves."]
