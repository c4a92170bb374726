# Three balls roll away at once, and a camera goes after each.
format: 1
title: The Ball Run
hero: keeper
rooms:
  loft: {theme: warehouse, size: [9, 8]}
  gallery: {theme: museum, size: [10, 8]}
  store: {theme: warehouse, size: [10, 8]}
  cellar: {theme: dungeon}
  yard: {theme: garden}
doors:
  - {between: [loft, gallery], look: arch}
  - {between: [loft, store], look: arch}
  - {between: [gallery, yard], look: arch}
  - {between: [store, cellar], look: arch}
cast:
  keeper: {in: loft, look: worker}
things:
  lever: {in: loft}
  red-ball: {in: loft, look: ball}
  blue-ball: {in: store, look: ball}
  gold-ball: {in: gallery, look: ball}
goal: [red-ball in gallery]
actions:
  pull:
    with: {who: hero, what: lever}
    needs: [who near what]
    effects: [what is pulled]
    says: "{who} pulls {what}."
reactions:
  gold-rolls:
    with: {what: gold-ball}
    when: [lever is pulled, what in gallery]
    effects: [what in yard]
    says: "{what} rolls out into the yard."
  blue-rolls:
    with: {what: blue-ball}
    when: [lever is pulled, what in store]
    effects: [what in cellar]
    says: "{what} rolls into the cellar."
  red-rolls:
    with: {what: red-ball}
    when: [lever is pulled, what in loft]
    effects: [what in gallery]
    says: "{what} rolls into the gallery."
