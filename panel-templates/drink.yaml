format: 1
fits:
  words: [drink, eat, quaff, taste, swallow, consume]
defers:
  - {when: [collapses], to: collapse}
roles:
  what: [lost, held, thing]
blocking: {approach: what}
seconds: 2.4
effect: 0.85
acting:
  actor:
    - {at: 0.25, pose: show}
    - {at: 0.5, pose: drink}
    - {at: 0.75, pose: drink}
holds: [{what: what, or: cup, to: 0.82, tilt: -82}]
subjects: [what]
shots: [{idiom: close-up}, {idiom: medium}]
marks: [{sound: {at: actor, word: GULP}}]
captions: ["{actor} has {what}.", "{actor} drinks."]
