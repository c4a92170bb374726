format: 1
use: [adventure]   # The verbs. `levelboard library adventure` shows them.
hero: Nell
rooms: {square: {theme: courtyard}, inn: {theme: tavern}, orchard: {theme: orchard}, tower: {theme: library}}
doors:
  - between: [square, inn]
  - between: [square, orchard]
  - {name: tower-door, between: [square, tower], needs: [tower-door is open]}
cast:
  Nell: {in: square, look: adventurer, pronoun: she}
  innkeeper: {kind: local, in: inn, look: chef}
things:
  stump: {kind: cache, in: orchard}
  coins: {held-by: stump}
  tower-key: {held-by: innkeeper}
  rope: {in: inn}
  hook: {in: orchard}
  grapple: {look: hook}   # With no `in`, it is off stage until it is made.
facts:
  - [stump is secret, innkeeper knows stump, innkeeper accepts coins]
  - [grapple combines rope hook, tower-key works-on tower-door, grapple works-on tower-door]
goal: [nell in tower]
