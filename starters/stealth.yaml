format: 1
use: [stealth, keys-and-locks]   # The verbs. `levelboard library stealth` shows them.
hero: thief
rooms:
  garden: {theme: garden}
  hall: {theme: mansion}
  pantry: {theme: kitchen}
  gallery: {theme: museum}
  study: {theme: library}
doors:
  - between: [garden, hall]
  - between: [hall, pantry]
  - between: [hall, gallery]
  - {name: study-door, kind: locked-door, between: [gallery, study]}
cast:
  thief: {in: garden, look: burglar}
  watchman: {kind: guard, look: security, patrol: [hall, gallery, gallery, gallery]}   # A room for each step.
things:
  brass-key: {kind: key, in: pantry}
  bell: {kind: noisemaker, in: pantry}
  ruby: {in: study, look: gem}
facts: [brass-key opens study-door, hall hears pantry]
goal: [thief has ruby, thief in garden]
