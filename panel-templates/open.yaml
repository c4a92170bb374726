# With bare hands.
format: 1
like: unlock
fits: {words: [open], when: []}
defers:
  - {when: [lost], to: unlock}
  - {when: [held], to: unlock}
holds: []
shots: [{idiom: medium}, {idiom: full}, {idiom: over-the-shoulder}]
marks: [{glow: lock}, {sound: {at: lock, word: CREAK}}]
captions: ["{actor} opens {lock}."]
noise: door
