# The walk up to an act, which establishes where it is. It fails once the act begins.
format: 1
root:
  parallel:
    - assert: phase is approach
    - loop:
        - selector:
            - cut: {idiom: [full, tracking], on: actor, move: pan}
            - tree: anything
        - tree: hold
