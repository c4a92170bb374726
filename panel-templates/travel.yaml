# From room to room by an action, with no door.
format: 1
fits:
  words: [travel, row, sail, ride, teleport]
  when: [[travels]]
defers:
  - {when: [companion], to: escort}
roles:
  place: [room]
rides:
  - {words: [row, sail, ferry, paddle, boat], prop: boat, over: "#7FA9BD"}
shots: [{idiom: full}, {idiom: high-angle}, {idiom: full, when: arriving}]
captions: ["{actor} travels to {place}."]
