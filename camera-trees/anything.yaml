# The last resorts, which fit almost anywhere.
format: 1
root:
  selector:
    - cut: {idiom: [full, high-angle, medium], on: actor, move: pan}
    - cut: {idiom: [follow, lead], on: actor}
    - cut: {idiom: overhead, move: track}
