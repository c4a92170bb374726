format: 1
fits: {words: [balk, hesitate, falter]}
roles:
  target: [thing, character, door]
blocking: {approach: target, distance: 0.85}
seconds: 2.4
acting:
  actor:
    - {at: 0.28, pose: reach, look: target}
    - {at: 0.48, pose: recoil, look: target}
    - {at: 0.66, pose: recoil, look: target}
    - {at: 0.85, pose: slump}
subjects: [target]
shots: [{idiom: two-shot}, {idiom: action}, {idiom: medium, fallback: true}]
priority: 5
marks: [{startle: actor}]
captions: ["{actor} stops short of {target}.", "{actor} stops short."]
mood: annoyed
