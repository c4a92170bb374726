# Past the actor's head to whom or what they face.
format: 1
label: Over the shoulder
lenses: [30, 36, 24]
pitches: [8, 16]
bearings: [148, 138, 156, 128]
fill: 0.88
actor: head
others: whole
needs-other: true
