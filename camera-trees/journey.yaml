# Someone, or a ball, on the way through doors: a camera that they pass, and one that goes along, by turns.
format: 1
root:
  sequence:
    - selector:
        - sequence: [{assert: style is action}, {cut: {idiom: [low-angle, medium], on: actor, move: track}}]
        - cut: {idiom: [full, tracking, high-angle], on: actor, move: pan}
        - tree: follow
    - tree: hold
    - tree: follow
    - tree: hold
