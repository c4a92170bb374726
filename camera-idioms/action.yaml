# Two whole figures side on, from low and a little tilted.
format: 1
label: Low full shot
lenses: [30, 25, 20]
pitches: [-2, 4]
bearings: [80, 100, 64, 116]
fill: 0.9
actor: whole
others: whole
roll: 4
needs-other: true
