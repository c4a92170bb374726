# A thing or a door from the front, with some of its room.
format: 1
label: Feature
lenses: [32, 25]
pitches: [10, 2, 20]
bearings: [28, 48, 10, 70]
fill: 0.66
actor: whole
others: whole
