# Whole figures, and what they stand among.
format: 1
label: Full shot
lenses: [35, 28, 21]
pitches: [5, 14]
bearings: [50, 72, 30, 95, 120, 150]
fill: 0.88
actor: whole
others: whole
