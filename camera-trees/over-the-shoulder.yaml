# One half of a shot and its reverse. Whoever uses it sets `near` and `far`.
format: 1
root:
  sequence:
    - selector:
        - cut: {idiom: [dialogue, over-the-shoulder], on: [$near, $far]}
        - cut: {idiom: [close-up, medium], on: $far}
    - focus: $far
    - wait: 1.3
