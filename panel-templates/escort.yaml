# Takes someone or something along to another room.
format: 1
fits:
  words: [escort, ferry, lead, drag]
  when: [[travels, companion]]
roles:
  load: [companion]
  place: [room]
blocking: {approach: load}
holds: [{what: load, from: 0, to: 1}]
subjects: [load]
shots: [{idiom: full}, {idiom: high-angle}]
captions: ["{actor} takes {load} to {place}."]
