format: 1
fits:
  words: [read, study, decipher, consult]
roles:
  own: [held, gained]
  text: [thing]
blocking: {approach: text, distance: 0.5}
seconds: 2.6
acting:
  actor:
    - {at: 0.25, pose: read, look: text}
    - {at: 0.8, pose: read, face: worry, look: text}
holds: [{what: own, tilt: -20, watched: true}]
subjects: [own, text]
shots: [{idiom: medium}, {idiom: close-up}]
marks: [{glow: own}, {glow: text}]
captions: ["{actor} reads {own}.", "{actor} reads {text}."]
