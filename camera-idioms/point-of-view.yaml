# Through the actor's eyes. The longest lens that holds the others is used.
format: 1
label: Point of view
lenses: [35, 28, 24, 20]
pitches: [0]
bearings: [180]
fill: 0.86
actor: hand
others: upper
needs-other: true
through-eyes: true
