# Through doors. Also for a character whom the rules send to another room.
format: 1
fits:
  words: [walk, go, enter, leave, patrol, move]
defers:
  - {when: [companion], to: escort}
roles:
  place: [room]
  key: [held]
holds: [{what: key, from: 0, to: 1}]
subjects: [key]
shots:
  - {idiom: route, when: leaving}
  - {idiom: tracking, when: leaving}
  - {idiom: full, when: arriving}
  - {idiom: high-angle, when: arriving}
priority: 3
captions: ["{actor} goes to {place}.", "{actor} leaves."]
