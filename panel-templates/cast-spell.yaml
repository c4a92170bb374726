format: 1
fits:
  words: [cast, enchant, charm, curse, conjure, bewitch]
roles:
  target: [downed, character, thing, door]
  focus: [held]
blocking: {approach: target, distance: 1.9}
effect: 0.45
moment: 0.55
acting:
  actor:
    - {at: 0.3, pose: conjure}
    - {at: 0.8, pose: conjure}
  target:
    - {at: 0.5, pose: cower}
    - {at: 0.7, pose: cower}
holds: [{what: focus, or: wand, tilt: 55}]
onlookers: startled
subjects: [target, focus]
shots: [{idiom: action}, {idiom: full}]
marks: [{trajectory: [focus, target]}, {impact: target}, {sound: {at: target, word: ZAP!}}]
captions: ["{actor} casts a spell on {target}.", "{actor} casts a spell."]
mood: surprised
noise: chime
