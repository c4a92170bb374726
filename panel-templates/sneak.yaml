# A walk on tiptoe. Give it to a door as its `panel`, or name an action for it.
format: 1
like: walk
fits:
  words: [sneak, creep, tiptoe, slink, stalk]
gait: [sneak, sneak-pass]
pace: 1.1
captions: ["{actor} sneaks into {place}.", "{actor} sneaks off."]
