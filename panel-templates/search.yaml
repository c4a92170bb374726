format: 1
fits:
  words: [search, frisk, rummage, find, inspect, examine]
  when: [[gained, body]]
roles:
  place: [body, source, thing, character]
  loot: [gained]
blocking: {approach: place, distance: 0.42}
seconds: 2.8
moment: 0.74
acting:
  actor:
    - {at: 0.22, pose: work, low: kneel, right: place, look: place}
    - {at: 0.46, pose: work, low: kneel, left: place, right: place, look: place}
    - {at: 0.68, pose: show, low: kneel-show}
    - {at: 0.84, pose: show, low: kneel-show}
holds: [{what: loot, from: 0.52, to: 0.9, watched: true}]
subjects: [place, loot]
shots: [{idiom: low-angle}, {idiom: medium}, {idiom: high-angle}]
marks: [{lift: loot}, {glow: loot}]
captions: ["{actor} searches {place} and finds {loot}.", "{actor} searches {place}."]
noise: take
