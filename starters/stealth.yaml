format: 1
use: [stealth, keys-and-locks]   # The verbs. `levelboard library stealth` shows them.
hero: thief
rooms:
  garden: {theme: garden}
  hall: {theme: mansion}
  pantry: {theme: kitchen}
  study: {theme: library}
doors:
  - between: [garden, hall]
  - between: [hall, pantry]
  - {name: study-door, kind: locked-door, between: [hall, study]}
cast:
  thief: {in: garden, look: burglar, pronoun: she}
  watchman: {kind: guard, look: security, patrol: [pantry, pantry, pantry, hall, hall, pantry]}   # A room for each step.
things:
  brass-key: {kind: key, held-by: watchman}
  screen: {kind: cover, in: hall}
  ruby: {in: study, look: gem}
facts: [brass-key opens study-door]
goal: [thief has ruby, thief in garden]
expect: {soft-locks: [go hall pantry]}   # A dead end on the round. It is meant, so `check` accepts it.
