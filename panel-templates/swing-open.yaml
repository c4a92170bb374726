# A door that a step opens in another room.
format: 1
like: meanwhile
moment: 0.34
marks: [{sound: {at: actor, word: CLUNK}}, {motion: {at: actor, way: [0.6, 0, 0]}}]
noise: door
