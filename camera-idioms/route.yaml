# A walk through several rooms, from above.
format: 1
label: Route - high wide
lenses: [50]
pitches: [48, 58]
bearings: [15, 40, 70, 110, 140, 165]
fill: 0.8
actor: whole
others: whole
cutaway: true
route: true
