# Made by `levelboard import`. Edit it freely: importing again keeps your changes.
# Guessed: a switch works at once, and what it does lasts

format: 1
title: keep
x-imported-from: keep.tmx
hero: player

kinds:
  exit: fixture
  key: item
  lock: door
  switch: fixture

rooms:
  room-1: {theme: dungeon, shape: [[0, 0], [0, -3], [3.5, -3], [3.5, 0]]}
  room-2: {theme: dungeon, shape: [[3.5, 0], [3.5, -3], [7.5, -3], [7.5, 0]]}
  room-3: {theme: dungeon, shape: [[7.5, 0], [7.5, -3], [11, -3], [11, 0]]}

doors:
  - {name: oak-door, kind: lock, between: [room-1, room-2], needs: [oak-door is open], look: wooden, at: [3.5, -1.5]}
  - {name: gate, between: [room-2, room-3], needs: [gate is open], look: gate, at: [7.5, -1.5]}

cast:
  player: {in: room-1, at: [0.75, 2.25], look: adventurer}

things:
  brass-key: {kind: key, in: room-1, at: [1.5, 0.75]}
  lever: {kind: switch, in: room-2, at: [2, 2.25]}
  exit-1: {kind: exit, in: room-3, at: [2, 1.5], look: post, label: the exit}

facts:
  - brass-key fits oak-door
  - lever opens gate

goal: [player is out]

actions:
  unlock:
    with: {who: hero, what: lock, tool: key}
    needs: [who near what, what is not open, who has tool, tool fits what]
    effects: [what is open]
    panel: unlock
    says: "{who} unlocks {what} with {tool}."
  take:
    with: {who: hero, what: item}
    needs: [who near what]
    effects: [who has what]
    panel: take
    says: "{who} takes {what}."
  press:
    with: {who: hero, what: switch}
    needs: [who near what]
    effects: [what is pulled, {each: {target: door}, if: [what opens target], then: [target is open]}]
    panel: operate
    says: "{who} works {what}."
  reach:
    with: {who: hero, what: exit}
    needs: [who near what]
    effects: [who is out]
    panel: rejoice
    says: "{who} reaches {what}."
