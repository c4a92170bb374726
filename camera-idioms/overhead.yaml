# From above the walls. It fits where no camera in the room does.
format: 1
label: High angle - cutaway
lenses: [45, 35]
pitches: [36, 52]
bearings: [45, 80, 15, 115, 150]
fill: 0.8
actor: whole
others: whole
cutaway: true
