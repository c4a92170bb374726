# A walk through several rooms, from above. Its bearings are from the south.
format: 1
label: Route - high wide
lenses: [50]
pitches: [38, 52]
bearings: [18, 40, 65]
fill: 0.8
actor: whole
others: whole
cutaway: true
route: true
