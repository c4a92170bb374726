# Many on the move: all of them from above, and then some from among them.
format: 1
root:
  sequence:
    - selector: [{cut: [high-angle, full, overhead]}, {tree: anything}]
    - selector: [{track: [0.6, 0, 0]}, {tree: hold}]
    - selector: [{cut: {idiom: [full, tracking], on: other, move: pan}}, {cut: [high-angle, overhead]}, {tree: anything}]
    - tree: hold
