# A conversation: past the listener to whoever speaks, and then the other way.
format: 1
root:
  selector:
    - tree: approach
    - sequence:
        - assert: has-other
        - set: {near: other, far: actor}
        - tree: over-the-shoulder
        - set: {near: actor, far: other}
        - tree: over-the-shoulder
    - tree: cover
