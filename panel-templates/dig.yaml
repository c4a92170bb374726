format: 1
like: chop
fits:
  words: [dig, unearth, bury, excavate]
moment: 0.66
effect: 0.8
holds: [{what: tool, or: shovel, tilt: 150}]
marks: [{sound: {at: actor, word: SCRAPE}}]
captions: ["{actor} digs at {target}.", "{actor} digs."]
noise: hit
