format: 1

doors:
  # The stand-in for any door.
  wooden:
    aliases: [door]
    opening: [1, 2.13]
    touch: [-0.38, 0.02, 1.02]
    frame:
      - &jambs {box: [0.13, 0.13, 2.13], at: [0.56, -0.02, 1.065], color: trim, mirror: true}
      - &lintel {box: [1.3, 0.15, 0.15], at: [0, -0.02, 2.2], color: trim}
    leaf:
      - at: [0.49, 0, 0]
        opens: {turn: [100, 0, 0]}
        color: wood
        parts:
          - {box: [0.98, 0.05, 2.12], at: [-0.49, 0, 1.06]}
          - {box: [0.7, 0.064, 0.65], at: [-0.49, 0, 0.525], color: wood*0.9}
          - {box: [0.7, 0.064, 0.87], at: [-0.49, 0, 1.515], color: wood*0.9}
          - {tube: [[-0.89, -0.06, 1, 0.026], [-0.89, 0.06, 1, 0.026]], color: "#C9A95E"}
    beyond: &landing
      - {box: [1.5, 1.6, 0.1], at: [0, -0.88, -0.05], color: floor*0.7}
      - {box: [1.5, 1.6, 0.1], at: [0, -0.88, 2.45], color: dark}
      - {box: [0.1, 1.6, 2.5], at: [0.75, -0.88, 1.25], color: wall*0.6, mirror: true}
      - {box: [1.6, 0.1, 2.5], at: [0, -1.7, 1.25], color: dark}

  # An open way, and the ends of corridors.
  arch:
    aliases: [opening, passage, doorway]
    opening: [1, 2.13]
    frame: [*jambs, *lintel]
    beyond: *landing

  # The stand-in for a door between floors.
  stairs:
    aliases: [staircase, stairway, steps]
    verb: takes the stairs
    opening: [1, 2.13]
    climb: 0.6
    frame: [*jambs, *lintel]
    beyond:
      - {box: [1.4, 0.3, 0.18], at: [0, -0.3, 0.09], color: stone, when: up, repeat: {count: 6, step: [0, -0.26, 0.18]}}
      - {box: [1.4, 0.3, 0.18], at: [0, -0.23, -0.09], color: stone, unless: up, repeat: {count: 6, step: [0, -0.26, -0.18]}}
      - {box: [0.1, 1.7, 4], at: [0.75, -0.93, 0.9], color: wall*0.7, mirror: true}
      - {box: [1.6, 0.1, 4], at: [0, -1.8, 0.9], color: dark}
      - {box: [1.6, 1.7, 0.1], at: [0, -0.93, 2.85], color: dark}

  lift:
    aliases: [elevator]
    verb: takes the lift
    opening: [1.2, 2.13]
    touch: [-0.85, 0.04, 1.2]
    frame:
      - {box: [0.14, 0.13, 2.13], at: [0.66, -0.02, 1.065], color: steel*0.85, mirror: true}
      - {box: [1.46, 0.13, 0.2], at: [0, -0.02, 2.22], color: steel*0.85}
      - {box: [0.12, 0.03, 0.3], at: [-0.86, 0.015, 1.2], color: iron}
      - {prism: [[-0.04, 0.02], [0.04, 0.02], [0, 0.1]], at: [-0.86, 0.032, 1.2], color: lamp, glows: true, pattern: true}
      - {prism: [[-0.04, -0.02], [0.04, -0.02], [0, -0.1]], at: [-0.86, 0.032, 1.2], color: lamp, glows: true, pattern: true}
    leaf:
      - {box: [0.6, 0.04, 2.13], at: [0.302, 0, 1.065], color: steel, mirror: true, opens: {slide: [0.55, 0, 0]}}
    beyond:
      - {box: [1.7, 1.6, 0.1], at: [0, -0.88, -0.05], color: carpet}
      - {box: [1.7, 1.6, 0.1], at: [0, -0.88, 2.4], color: lamp, glows: true}
      - {box: [0.1, 1.6, 2.45], at: [0.85, -0.88, 1.2], color: wood*1.15, mirror: true}
      - {box: [1.8, 0.1, 2.45], at: [0, -1.7, 1.2], color: wood*1.15}
      - {box: [1.2, 0.02, 1.1], at: [0, -1.64, 1.6], color: glass}
      - {tube: [[-0.8, -1.58, 0.95, 0.02], [0.8, -1.58, 0.95, 0.02]], color: "#C9A95E"}

  ladder:
    verb: climbs the ladder
    foot: 0.55
    climb: 0.9
    pose: climb
    frame:
      - when: up
        color: iron
        parts:
          - {tube: [[0.28, 0.12, 0, 0.025], [0.28, 0.12, 2.9, 0.025]], mirror: true, sides: 6}
          - {tube: [[-0.28, 0.12, 0.3, 0.018], [0.28, 0.12, 0.3, 0.018]], sides: 6, repeat: {count: 9, step: [0, 0, 0.3]}}
      - unless: up
        color: iron
        parts:
          - {box: [1, 0.95, 0.04], at: [0, 0.5, 0.02]}
          - {box: [0.86, 0.8, 0.05], at: [0, 0.5, 0.02], color: dark}
          - {tube: [[0.28, 0.12, 0, 0.025], [0.28, 0.12, 1, 0.025]], mirror: true, sides: 6}
          - {tube: [[-0.28, 0.12, 0.3, 0.018], [0.28, 0.12, 0.3, 0.018]], sides: 6, repeat: {count: 3, step: [0, 0, 0.3]}}
