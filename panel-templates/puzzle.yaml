format: 1
fits: {words: [puzzle, wonder, miss]}
roles:
  place: [thing]
blocking: {approach: place, distance: 0.6}
seconds: 3
moment: 0.72
acting:
  actor:
    - {at: 0.18, pose: peer-left}
    - {at: 0.42, pose: peer-right}
    - {at: 0.66, pose: baffled}
    - {at: 0.85, pose: baffled}
subjects: [place]
shots: [{idiom: medium}, {idiom: full}]
priority: 5
marks: [{sound: {at: actor, word: "???"}}]
captions: ["{actor} finds that something is gone."]
mood: surprised
