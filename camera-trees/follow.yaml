# Goes along with the actor.
format: 1
root:
  selector:
    - sequence: [{assert: moving}, {cut: {idiom: [follow, alongside, lead], on: actor}}]
    - tree: anything
