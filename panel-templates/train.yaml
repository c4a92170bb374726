format: 1
fits: {words: [train, practise, practice, drill, spar]}
roles:
  dummy: [thing]
  weapon: [held]
blocking: {approach: dummy, distance: 1.15}
seconds: 3
moment: 0.7
acting:
  actor:
    - {at: 0.16, pose: on-guard}
    - {at: 0.32, pose: lunge, right: dummy}
    - {at: 0.5, pose: on-guard}
    - {at: 0.66, pose: lunge, right: dummy}
    - {at: 0.76, pose: lunge, right: dummy}
holds: [{what: weapon, tilt: 75}]
subjects: [dummy, weapon]
shots: [{idiom: action}, {idiom: full}]
priority: 4
marks: [{impact: dummy}, {sound: {at: actor, word: HYAH!}}]
captions: ["{actor} practises on {dummy}.", "{actor} practises with {weapon}.", "{actor} practises."]
noise: hit
