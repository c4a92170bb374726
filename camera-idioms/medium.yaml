# From the hips up: who does what to what.
format: 1
label: Medium shot
lenses: [38, 30, 24]
pitches: [6, 16]
bearings: [46, 62, 28, 85, 110]
fill: 0.84
actor: upper
others: upper
