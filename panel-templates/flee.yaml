format: 1
fits:
  words: [flee, run, escape, evacuate, hurry, panic]
roles:
  place: [room]
gait: [run, run-pass]
pace: 3.4
acting:
  actor:
    - {at: 0.1, pose: panic}
    - {at: 0.9, pose: panic}
shots: [{idiom: full}, {idiom: tracking, when: leaving}, {idiom: full, when: arriving}]
marks: [{startle: actor}]
captions: ["{actor} flees to {place}.", "{actor} flees."]
mood: frightened
