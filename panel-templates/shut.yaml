format: 1
like: open
fits: {words: [shut, close, slam], when: []}
defers: []
marks: [{glow: lock}, {sound: {at: lock, word: THUD}}]
captions: ["{actor} shuts {lock}."]
