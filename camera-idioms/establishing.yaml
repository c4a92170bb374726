# The first panel: the floor where the story starts, from above. Its bearings are from the walls.
format: 1
label: Establishing - high wide
lenses: [50]
pitches: [40]
bearings: [14, 26]
fill: 0.98
actor: whole
others: whole
cutaway: true
