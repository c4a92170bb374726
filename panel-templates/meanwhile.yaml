# What a step does to a thing or door in another room.
format: 1
seconds: 1.8
effect: 0.2
moment: 0.8
shots: [{idiom: feature}, {idiom: full}, {idiom: low-angle}]
marks: [{glow: actor}, {sound: {at: actor}}]
