# Both sides of a conversation, for a second camera.
format: 1
root:
  sequence:
    - selector: [{cut: [two-shot, full]}, {tree: anything}]
    - selector: [{track: [0, 0.3, 0]}, {tree: hold}]
