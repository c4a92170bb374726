format: 1
fits:
  words: [call, phone, page, radio, summon]
  when: [[absent]]
roles:
  callee: [absent]
  phone: [thing]
  own-phone: [held]
blocking: {approach: phone, distance: 0.35}
seconds: 2.6
acting:
  actor:
    - {at: 0.2, pose: reach, right: phone, look: phone}
    - {at: 0.4, pose: phone}
    - {at: 0.82, pose: phone}
holds: [{what: own-phone, or: receiver, from: 0.24, to: 0.88}]
subjects: [phone]
shots: [{idiom: medium}, {idiom: close-up}]
marks: [{speech: actor}]
captions: ["{actor} calls {callee}.", "{actor} makes a call."]
noise: chime
