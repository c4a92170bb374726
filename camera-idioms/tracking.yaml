# Behind a walker, with where they are going ahead of them.
format: 1
label: Tracking - from behind
lenses: [26, 22, 18]
pitches: [10, 17]
bearings: [142, 130, 154, 118]
fill: 0.86
actor: whole
others: whole
