# Behind a walker, with where they are going ahead of them.
format: 1
label: Tracking - from behind
lenses: [26, 22, 18]
pitches: [5, 13]
bearings: [156, 144, 168, 130]
fill: 0.86
actor: whole
others: whole
