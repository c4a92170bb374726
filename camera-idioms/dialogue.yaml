# Close past the actor's ear, to the face of whom they talk with.
format: 1
like: over-the-shoulder
lenses: [55, 42, 32]
pitches: [3, 9]
bearings: [144, 132, 156, 118, 170, 104]
fill: 0.84
others: head
