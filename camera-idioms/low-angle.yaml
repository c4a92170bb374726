# From near the floor, which lends weight.
format: 1
label: Low angle
lenses: [30, 24, 20]
pitches: [-9, -3, 2]
bearings: [48, 70, 28, 95]
fill: 0.88
actor: upper
others: upper
