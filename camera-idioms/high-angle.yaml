# From under the ceiling, for what lies on the floor.
format: 1
label: High angle
lenses: [28, 22, 18]
pitches: [26, 34, 20]
bearings: [48, 75, 25, 105, 135]
fill: 0.86
actor: whole
others: whole
