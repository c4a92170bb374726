format: 1
title: Out of Gaol
rooms:
  corridor: {theme: dungeon}
  guard-room: {theme: dungeon}
cast:
  hero: {look: prisoner, pronoun: he}
  jailer: {label: the jailer}
things:
  wine: {look: bottle}
actions:
  walk: {incidental: true}
  unlock: {says: "{who} unlocks the way to {to} with {key}."}
