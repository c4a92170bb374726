format: 1

# How a level's own relations show. Any relation can also switch a prop's parts, by `when` and `unless`.
relations:
  down: {pose: lie, aliases: [dead, killed, slain, defeated]}
  asleep: {pose: lie, snores: true, aliases: [sleeping, unconscious, knocked-out, stunned, drugged]}
  sitting: {pose: sit, aliases: [seated, tied, bound, tied-up]}
  hidden: {pose: crouch, aliases: [hiding, crouching, sneaking]}
  open: {opens: true, aliases: [opened, blown, cut, forced, pulled, on, raised]}
  fallen: {falls: true, aliases: [dropped, crashed]}
  wears: {wears: true, aliases: [wearing, disguised-as, dressed-as]}
  joy: {face: happy}
  gratitude: {face: happy}
  hope: {face: happy}
  pride: {face: sly}
  gloating: {face: sly}
  distress: {face: sad}
  shame: {face: sad}
  pity: {face: worry}
  fear: {face: worry}
  anger: {face: angry}
