# An act: wide for the walk up to it, and then closer, as on its panel.
format: 1
root:
  selector:
    - tree: approach
    - sequence:
        - selector:
            - sequence: [{assert: not closer}, {cut: storyboard}]
            - cut: $shots
            - cut: [medium, full, high-angle]
            - tree: anything
        - set: {closer: yes}
        - tree: hold
