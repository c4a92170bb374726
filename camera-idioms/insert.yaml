# A hand and the thing that it works.
format: 1
label: Insert - close-up
lenses: [42, 55, 32]
pitches: [14, 28, 4]
bearings: [115, 95, 135, 70, 45]
fill: 0.84
actor: hand
others: hand
roll: 5
needs-other: true
