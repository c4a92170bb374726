format: 1
fits:
  words: [wait, listen, rest, watch]
defers:
  - {when: [crouches], to: lie-low}
seconds: 1.8
acting:
  actor:
    - {at: 0.3, pose: hush}
    - {at: 0.8, pose: hush}
shots: [{idiom: medium}, {idiom: close-up}, {idiom: full}]
captions: ["{actor} waits."]
