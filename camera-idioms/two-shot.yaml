# Two people side on, as equals.
format: 1
label: Two-shot
lenses: [38, 30, 24]
pitches: [3, 12]
bearings: [82, 100, 66, 116]
fill: 0.84
actor: upper
others: upper
needs-other: true
