# The face of someone who looks on.
format: 1
root:
  sequence:
    - selector: [{cut: [close-up, medium]}, {tree: anything}]
    - focus: actor
    - tree: hold
