# A face, and what it is held up to.
format: 1
label: Close-up
lenses: [55, 42, 32]
pitches: [2, 10]
bearings: [30, 50, 12, 72]
fill: 0.8
actor: head
others: head
