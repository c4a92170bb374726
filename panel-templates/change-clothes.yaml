format: 1
fits:
  words: [disguise, wear, dress, don]
  when: [[worn, body], [worn]]
roles:
  source: [worn]
blocking: {approach: source, distance: 0.6}
seconds: 3
effect: 0.42
moment: 0.74
acting:
  actor:
    - {at: 0.2, pose: work, low: kneel, right: source, look: source}
    - {at: 0.42, pose: work, low: kneel, left: source, right: source, look: source}
    - {at: 0.66, pose: adjust}
    - {at: 0.86, pose: adjust}
subjects: [source]
shots: [{idiom: full}, {idiom: low-angle}, {idiom: high-angle}]
marks: [{arrow: [source, actor]}]
captions: ["{actor} dresses as {source}.", "{actor} changes clothes."]
noise: whoosh
