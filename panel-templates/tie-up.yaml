format: 1
like: heal
fits:
  words: [tie, bind, restrain, handcuff, arrest]
acting:
  actor:
    - {at: 0.3, pose: reach, low: kneel, face: angry, right: patient, look: patient}
    - {at: 0.75, pose: reach, low: kneel, face: sly, right: patient, look: patient}
  patient:
    - {at: 0.3, pose: hands-up}
    - {at: 0.75, pose: hands-up}
holds: [{what: remedy, or: rope, to: 0.8}]
captions: ["{actor} ties up {patient}."]
mood: frightened
