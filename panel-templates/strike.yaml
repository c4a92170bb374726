format: 1
fits:
  words: [strike, hit, punch, attack, kill, slay, knock, fight, smash]
  when: [[downed, character]]
defers:
  - {when: [firearm], words: [defeat, attack, kill, slay, fight], to: shoot}
roles:
  victim: [downed, character, thing, door]
  weapon: [held]
blocking: {approach: victim, distance: 0.78}
seconds: 1.9
effect: 0.44
moment: 0.52
acting:
  actor:
    - {at: 0.28, pose: wind-up}
    - {at: 0.44, pose: punch}
    - {at: 0.7, pose: punch}
  victim:
    - {at: 0.42, pose: stand, face: shock}
    - {at: 0.52, pose: stagger}
    - {at: 0.64, pose: stagger}
holds: [{what: weapon, tilt: 40}]
onlookers: startled
subjects: [victim]
shots: [{idiom: action}, {idiom: full}, {idiom: two-shot}]
priority: 8
marks: [{impact: victim}, {sound: {at: victim, word: WHACK!}}]
captions: ["{actor} strikes {victim} with {weapon}.", "{actor} strikes {victim}."]
mood: angry
noise: hit
