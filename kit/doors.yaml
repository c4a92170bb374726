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
    rides: true
    opening: [1.2, 2.13]
    touch: [-0.88, 0.04, 1.3]
    colors: {beyond: "#F0DDA8"}
    frame:
      - {box: [0.14, 0.13, 2.13], at: [0.66, -0.02, 1.065], color: steel*0.85, mirror: true}
      - {box: [1.46, 0.13, 0.2], at: [0, -0.02, 2.22], color: steel*0.85}
      - {box: [0.74, 0.02, 0.15], at: [0, 0.05, 2.22], color: dark}
      - {ball: [0.035, 0.01, 0.035], at: [-0.26, 0.06, 2.22], color: "#FFB347", glows: true, sides: 8, repeat: {count: 5, step: [0.13, 0, 0]}}
      - {box: [0.2, 0.03, 0.46], at: [-0.88, 0.015, 1.3], color: iron}
      - {prism: [[-0.07, 0.03], [0.07, 0.03], [0, 0.17]], at: [-0.88, 0.032, 1.3], color: "#FFB347", glows: true, pattern: true}
      - {prism: [[-0.07, -0.03], [0.07, -0.03], [0, -0.17]], at: [-0.88, 0.032, 1.3], color: lamp, glows: true, pattern: true}
    leaf:
      - {box: [0.6, 0.04, 2.13], at: [0.302, 0, 1.065], color: steel, mirror: true, opens: {slide: [0.38, 0, 0]}}
    beyond:
      - {box: [1.7, 1.6, 0.1], at: [0, -0.88, -0.05], color: carpet}
      - {box: [1.7, 1.6, 0.1], at: [0, -0.88, 2.4], color: lamp, glows: true}
      - {box: [0.1, 1.6, 2.45], at: [0.85, -0.88, 1.2], color: "#F0DDA8", glows: true, mirror: true}
      - {box: [1.8, 0.1, 2.45], at: [0, -1.7, 1.2], color: "#F7E8BC", glows: true}
      - {box: [1.2, 0.02, 1.1], at: [0, -1.64, 1.6], color: glass}
      - {tube: [[-0.8, -1.58, 0.95, 0.02], [0.8, -1.58, 0.95, 0.02]], color: "#C9A95E"}

  ladder:
    verb: climbs the ladder
    foot: 0.74
    touch: [0, 0.16, 0.9]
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

  double:
    like: wooden
    opening: [1.7, 2.13]
    touch: [-0.08, 0.02, 1.02]
    frame:
      - {box: [0.13, 0.13, 2.13], at: [0.91, -0.02, 1.065], color: trim, mirror: true}
      - {box: [2, 0.15, 0.15], at: [0, -0.02, 2.2], color: trim}
    leaf:
      - at: [0.85, 0, 0]
        mirror: true
        opens: {turn: [100, 0, 0]}
        color: wood
        parts:
          - {box: [0.84, 0.05, 2.12], at: [-0.425, 0, 1.06]}
          - {box: [0.58, 0.064, 0.65], at: [-0.425, 0, 0.525], color: wood*0.9}
          - {box: [0.58, 0.064, 0.87], at: [-0.425, 0, 1.515], color: wood*0.9}
          - {tube: [[-0.77, -0.06, 1, 0.026], [-0.77, 0.06, 1, 0.026]], color: "#C9A95E"}
    beyond: &wide-landing
      - {box: [2.3, 1.6, 0.1], at: [0, -0.88, -0.05], color: floor*0.7}
      - {box: [2.3, 1.6, 0.1], at: [0, -0.88, 2.5], color: dark}
      - {box: [0.1, 1.6, 2.55], at: [1.15, -0.88, 1.25], color: wall*0.6, mirror: true}
      - {box: [2.4, 0.1, 2.55], at: [0, -1.7, 1.25], color: dark}

  steel:
    like: wooden
    aliases: [metal, security, airlock]
    frame:
      - {box: [0.1, 0.12, 2.13], at: [0.55, -0.02, 1.065], color: iron, mirror: true}
      - {box: [1.2, 0.12, 0.12], at: [0, -0.02, 2.19], color: iron}
      - {box: [0.12, 0.04, 0.2], at: [-0.74, 0.02, 1.2], color: iron}
      - {box: [0.07, 0.01, 0.04], at: [-0.74, 0.042, 1.25], color: red, glows: true, unless: open}
      - {box: [0.07, 0.01, 0.04], at: [-0.74, 0.042, 1.25], color: "#35E0A8", glows: true, when: open}
    leaf:
      - at: [0.49, 0, 0]
        opens: {turn: [100, 0, 0]}
        parts:
          - {box: [0.98, 0.06, 2.12], at: [-0.49, 0, 1.06], color: steel*0.9}
          - {box: [0.3, 0.07, 0.45], at: [-0.49, 0, 1.6], color: glass*0.7}
          - {box: [0.9, 0.07, 0.22], at: [-0.49, 0, 0.16], color: steel*0.75}
          - {box: [0.16, 0.14, 0.035], at: [-0.84, 0, 1], color: iron}

  sliding:
    like: wooden
    aliases: [shoji]
    leaf:
      - opens: {slide: [0.9, 0, 0]}
        parts:
          - {box: [1, 0.035, 2.12], at: [0, 0, 1.06], color: wood*0.8}
          - repeat: {count: 5, step: [0, 0, 0.4]}
            parts: [{box: [0.28, 0.045, 0.36], at: [-0.31, 0, 0.27], color: white, repeat: {count: 3, step: [0.31, 0, 0]}}]

  stone-arch:
    aliases: [archway, tunnel]
    opening: [1.3, 2.2]
    frame: &stone-frame
      - {box: [0.24, 0.2, 0.42], at: [0.76, 0, 0.22], color: stone, mirror: true, repeat: {count: 5, step: [0, 0, 0.44]}}
      - {prism: [[0.65, 1.8], [0.65, 2.2], [0.25, 2.2], [0.52, 2.05]], depth: 0.18, at: [0, -0.01, 0], color: stone, mirror: true}
      - {box: [1.8, 0.13, 0.22], at: [0, -0.02, 2.31], color: stone*1.08}
    beyond: *wide-landing

  barred:
    like: stone-arch
    aliases: [lock, locked, cell, bars, grate]
    touch: [-0.3, 0.04, 1.08]
    leaf:
      - at: [0.64, 0, 0]
        opens: {turn: [100, 0, 0]}
        color: iron
        parts:
          - {tube: [[-0.03, 0, 0.03, 0.024], [-0.03, 0, 2.15, 0.024]], sides: 6, repeat: {count: 8, step: [-0.174, 0, 0]}}
          - {box: [1.27, 0.04, 0.08], at: [-0.64, 0, 0.25], repeat: {count: 3, step: [0, 0, 0.83]}}
          - {box: [0.28, 0.12, 0.32], at: [-0.94, 0, 1.08], round: 0.03, color: gold}
          - {prism: [[-0.035, -0.08], [0.035, -0.08], [0.015, 0], [0.04, 0.04], [0, 0.08], [-0.04, 0.04], [-0.015, 0]], depth: 0.13, at: [-0.94, 0, 1.08], color: ink}

  gate:
    aliases: [portcullis]
    opening: [1.7, 2.2]
    touch: [0, 0.04, 1.1]
    frame:
      - {box: [0.28, 0.24, 2.3], at: [0.99, -0.02, 1.15], color: stone, mirror: true}
      - {box: [2.36, 0.16, 0.2], at: [0, -0.04, 2.3], color: stone*1.08}
    leaf:
      - at: [0.84, 0, 0]
        mirror: true
        opens: {turn: [100, 0, 0]}
        color: iron
        parts:
          - {tube: [[-0.03, 0, 0.05, 0.02], [-0.03, 0, 2, 0.02], [-0.03, 0, 2.04, 0.035], [-0.03, 0, 2.16, 0.004]], sides: 5, repeat: {count: 6, step: [-0.156, 0, 0]}}
          - {box: [0.83, 0.035, 0.06], at: [-0.42, 0, 0.25], repeat: {count: 3, step: [0, 0, 0.82]}}
          - {box: [0.13, 0.09, 0.26], at: [-0.77, 0, 1.08], color: gold}
    beyond: *wide-landing

  garden-gate:
    aliases: [wicket]
    opening: [1.2, 2.13]
    touch: [-0.45, 0.02, 0.9]
    frame:
      - {box: [0.14, 0.14, 1.25], at: [0.66, -0.08, 0.625], color: wood, mirror: true}
    leaf:
      - at: [0.58, 0, 0]
        opens: {turn: [100, 0, 0]}
        color: trim
        parts:
          - {prism: [[-0.055, 0.08], [0.055, 0.08], [0.055, 1], [0, 1.1], [-0.055, 1]], depth: 0.025, at: [-0.08, 0, 0], repeat: {count: 7, step: [-0.167, 0, 0]}}
          - {box: [1.14, 0.05, 0.08], at: [-0.58, 0, 0.3], repeat: {count: 2, step: [0, 0, 0.5]}}

  # A break in a fence or hedge.
  gap:
    aliases: [path, open, road]
    opening: [1.8, 2.3]
    beyond: *wide-landing

  shutter:
    aliases: [roller, garage]
    opening: [1.9, 2.2]
    touch: [0, 0.04, 0.35]
    frame:
      - {box: [0.1, 0.14, 2.2], at: [1, -0.02, 1.1], color: "#C9B06A", mirror: true}
      - {box: [2.14, 0.14, 0.2], at: [0, -0.02, 2.3], color: iron}
    leaf:
      - {box: [1.9, 0.05, 0.26], at: [0, 0, 2.07], color: steel*0.9}
      - {box: [1.9, 0.05, 0.235], at: [0, 0, 0.13], color: steel*0.9, unless: open, repeat: {count: 8, step: [0, 0, 0.243]}}
      - {box: [0.3, 0.12, 0.05], at: [0, 0, 0.3], color: iron, unless: open}
    beyond: *wide-landing

  turnstile:
    aliases: [barrier]
    opening: [1.3, 2.13]
    touch: [0.5, 0.2, 1]
    frame:
      - {box: [0.1, 0.12, 2.13], at: [0.7, -0.02, 1.065], color: steel, mirror: true}
      - {box: [1.5, 0.12, 0.12], at: [0, -0.02, 2.19], color: steel}
    leaf:
      - {box: [0.2, 0.8, 1], at: [0.54, 0, 0.5], round: 0.04, color: steel, mirror: true}
      - {box: [0.12, 0.6, 0.01], at: [0.54, 0, 1.002], color: red, glows: true, unless: open}
      - {box: [0.12, 0.6, 0.01], at: [0.54, 0, 1.002], color: "#35E0A8", glows: true, when: open}
      - {at: [0.44, 0, 0.85], opens: {turn: [0, 0, -85]}, parts: [{tube: [[0, 0, 0, 0.025], [-0.8, 0, 0, 0.025]], color: iron}]}
    beyond: *wide-landing

  vault:
    opening: [1.5, 2.13]
    touch: [0, 0.16, 1.1]
    frame:
      - {box: [0.24, 0.22, 2.13], at: [0.86, 0, 1.065], color: iron, mirror: true}
      - {box: [1.96, 0.14, 0.2], at: [0, -0.02, 2.23], color: iron}
    leaf:
      - at: [0.74, 0, 0]
        opens: {turn: [100, 0, 0]}
        parts:
          - {box: [1.48, 0.2, 2.12], at: [-0.74, 0, 1.06], round: 0.04, color: steel}
          - at: [-0.74, 0, 1.1]
            turn: [0, 90, 0]
            parts:
              - {lathe: [[-0.12, 0.6], [0.12, 0.6]], color: steel*0.85, sides: 24}
              - {ring: [0.28, 0.03], at: [0, 0, -0.2], color: gold, repeat: {count: 2, step: [0, 0, 0.4]}}
              - {box: [0.66, 0.04, 0.42], color: gold, repeat: {count: 3, turn: [60, 0, 0]}}
    beyond: *wide-landing

  rubble:
    aliases: [breach, crack, bombable, cracked-wall, weak-wall]
    opening: [1.4, 2.1]
    frame:
      - when: open
        parts:
          - {prism: [[0.7, 0], [0.7, 2.1], [0, 2.1], [0.3, 1.95], [0.42, 1.7], [0.62, 1.5], [0.52, 1], [0.64, 0.6], [0.5, 0.2]], depth: 0.09, at: [0, -0.04, 0], color: wall*0.85, mirror: true}
          - {ball: [0.24, 0.2, 0.16], at: [0.8, 0.3, 0.08], color: wall*0.8, sides: 5, mirror: true}
    leaf:
      - unless: open
        parts:
          - {box: [1.4, 0.16, 2.1], at: [0, 0, 1.05], color: wall*0.93}
          - {prism: [[0, 0.2], [0.12, 0.7], [-0.06, 1.1], [0.22, 1.5], [0.05, 1.95], [0.14, 1.5], [-0.16, 1.1], [0.04, 0.7]], depth: 0.17, color: dark}
    beyond: *wide-landing

  window:
    between-floors: skylight
    verb: climbs through the window
    opening: [1.2, 1.65]
    sill: 0.6
    pose: crouch
    touch: [0, 0.02, 1.3]
    frame:
      - {box: [0.1, 0.13, 1.65], at: [0.64, -0.02, 1.425], color: trim, mirror: true}
      - {box: [1.46, 0.2, 0.08], at: [0, 0, 0.57], color: trim}
      - {box: [1.4, 0.13, 0.1], at: [0, -0.02, 2.29], color: trim}
    leaf:
      - at: [0.6, 0, 1.425]
        mirror: true
        opens: {turn: [105, 0, 0]}
        parts:
          - {box: [0.6, 0.035, 1.65], at: [-0.3, 0, 0], color: trim}
          - {box: [0.48, 0.045, 0.47], at: [-0.3, 0, -0.52], color: glass, repeat: {count: 3, step: [0, 0, 0.52]}}
    beyond:
      - {box: [1.8, 0.1, 2.6], at: [0, -1.4, 1.3], color: sky, glows: true}
      - {box: [0.1, 1.3, 2.6], at: [0.9, -0.75, 1.3], color: sky, glows: true, mirror: true}
      - {box: [1.8, 1.3, 0.1], at: [0, -0.75, 0.55], color: stone, repeat: {count: 2, step: [0, 0, 2]}}
      - {box: [0.06, 1.42, 2.66], at: [0.97, -0.8, 1.33], color: facade, mirror: true}
      - {box: [2, 0.06, 2.66], at: [0, -1.48, 1.33], color: facade}

  skylight:
    verb: climbs through the skylight
    foot: 0.9
    climb: 0.8
    pose: climb
    touch: [0, 1.3, 0.3]
    frame:
      - unless: up
        at: [0, 0.9, 0]
        parts:
          - {box: [1.5, 0.1, 0.26], at: [0, 0.7, 0.13], color: trim, repeat: {count: 4, turn: [90, 0, 0]}}
          - {box: [1.32, 1.32, 0.02], at: [0, 0, 0.01], color: dark}
          - at: [0, -0.7, 0.27]
            opens: {turn: [0, -92, 0]}
            parts:
              - {box: [1.44, 1.42, 0.03], at: [0, 0.7, 0], color: iron}
              - {box: [0.62, 0.61, 0.04], at: [0.34, 0.365, 0], color: "#9FD4EE", mirror: true, repeat: {count: 2, step: [0, 0.67, 0]}}
          - {tube: [[0.1, -0.75, 0.3, 0.02], [0.1, -0.45, 0.3, 0.02], [0.1, -0.4, 0, 0.02]], color: "#C9A95E", when: open}
      - when: up
        parts:
          - {box: [1.5, 1.5, 0.08], at: [0, 0.9, 2.86], color: trim}
          - {box: [1.3, 1.3, 0.09], at: [0, 0.9, 2.86], color: "#9FD4EE", glows: true}
          - {tube: [[0.27, 0.27, 0.15, 0.02], [0.27, 0.27, 2.85, 0.02]], color: "#C9A95E", sides: 6, mirror: true}
          - {box: [0.6, 0.04, 0.04], at: [0, 0.27, 0.3], color: wood, repeat: {count: 8, step: [0, 0, 0.33]}}

  vent:
    aliases: [duct, crawlspace]
    verb: crawls through the vent
    opening: [1, 1.35]
    sill: 0.1
    pose: crouch
    frame:
      - {box: [0.07, 0.12, 1.45], at: [0.53, -0.02, 0.775], color: steel, mirror: true}
      - {box: [1.12, 0.12, 0.07], at: [0, -0.02, 0.07], color: steel, repeat: {count: 2, step: [0, 0, 1.41]}}
    leaf:
      - at: [0.5, 0.04, 0]
        opens: {turn: [-120, 0, 0]}
        color: steel*0.9
        parts:
          - {box: [1, 0.03, 0.09], at: [-0.5, 0, 0.17], repeat: {count: 9, step: [0, 0, 0.152]}}
          - {box: [0.05, 0.04, 1.33], at: [-0.025, 0, 0.775], repeat: {count: 2, step: [-0.95, 0, 0]}}
    beyond: &shaft
      - {box: [1.2, 1.6, 0.1], at: [0, -0.88, 0.05], color: steel*0.6}
      - {box: [1.2, 1.6, 0.1], at: [0, -0.88, 2], color: steel*0.5}
      - {box: [0.1, 1.6, 2], at: [0.6, -0.88, 1], color: steel*0.55, mirror: true}
      - {box: [1.3, 0.1, 2], at: [0, -1.7, 1], color: dark}

  hatch:
    aliases: [chute, trapdoor, trap]
    verb: goes through the hatch
    opening: [1, 1.4]
    sill: 0.45
    pose: crouch
    frame:
      - {box: [0.09, 0.13, 1.5], at: [0.54, -0.02, 1.15], color: iron, mirror: true}
      - {box: [1.17, 0.13, 0.09], at: [0, -0.02, 0.41], color: iron, repeat: {count: 2, step: [0, 0, 1.48]}}
    leaf:
      - at: [0, 0, 0.45]
        opens: {turn: [0, -88, 0]}
        parts:
          - {box: [0.98, 0.04, 1.39], at: [0, 0, 0.7], color: steel}
          - {prism: [[-0.2, 0.9], [0, 0.6], [0.2, 0.9]], depth: 0.05, color: "#C9B06A"}
          - {box: [0.4, 0.12, 0.04], at: [0, 0, 1.2], color: iron}
    beyond: *shaft

  dumbwaiter:
    like: hatch
    verb: rides the dumbwaiter
    leaf:
      - {box: [0.98, 0.04, 0.69], at: [0, 0, 1.5], color: wood, opens: {slide: [0, 0, 0.62]}}
      - {box: [0.98, 0.04, 0.69], at: [0, 0, 0.8], color: wood, opens: {slide: [0, 0, -0.45]}}

  hole:
    aliases: [pit, well, drop, shaft]
    verb: drops through the hole
    foot: 0.85
    climb: 0.55
    pose: leap
    frame:
      - unless: up
        parts:
          - {ring: [0.72, 0.1], at: [0, 0.85, 0.04], color: stone, sides: 10}
          - {lathe: [[0, 0.7], [0.02, 0.7]], at: [0, 0.85, 0], color: dark, sides: 10}
      - when: up
        parts:
          - {lathe: [[2.86, 0.7], [2.89, 0.7]], at: [0, 0.85, 0], color: lamp, glows: true, sides: 10}
          - {lathe: [[0, 0.7], [0.02, 0.7]], at: [0, 0.85, 0], color: floor*1.25, pattern: true, sides: 10}

  ledge:
    aliases: [cliff, step]
    verb: climbs over the ledge
    opening: [1.4, 1.85]
    sill: 0.55
    pose: crouch
    frame:
      - {box: [1.7, 0.3, 0.14], at: [0, 0.05, 0.49], color: stone*1.08}
      - {box: [0.2, 0.16, 1.85], at: [0.79, -0.02, 1.475], color: stone, mirror: true}
    beyond: *wide-landing

  wall:
    aliases: [fence]
    verb: climbs the wall
    opening: [1.9, 1.6]
    sill: 1.2
    pose: crouch
    colors: {main: "#B58E7A"}
    leaf:
      - {box: [2, 0.34, 1.15], at: [0, 0, 0.575]}
      - {box: [2.06, 0.42, 0.09], at: [0, 0, 1.19], color: stone*1.1}
      - repeat: {count: 3, step: [0.09, 0, 0.34]}
        parts: [{box: [0.34, 0.35, 0.13], at: [-0.72, 0, 0.2], color: main*0.88, pattern: true, repeat: {count: 3, step: [0.6, 0, 0.04]}}]

  chasm:
    like: stone-arch
    aliases: [ravine, abyss, gorge, jump]
    verb: leaps the chasm
    pose: leap
    climb: 0.25
    leaf:
      - {prism: &pit [[-0.95, -0.3], [-0.5, -0.52], [0.1, -0.42], [0.6, -0.55], [0.95, -0.25], [0.95, 0.3], [0.45, 0.55], [-0.1, 0.44], [-0.6, 0.54], [-0.95, 0.28]], depth: 0.05, turn: [0, 90, 0], color: ink}

  water:
    like: stone-arch
    aliases: [canal, flood, swim, river]
    verb: swims
    pose: swim
    leaf:
      - {prism: *pit, depth: 0.02, scale: 2.5, turn: [0, 90, 0], color: stone*0.9}
      - {prism: *pit, depth: 0.035, scale: 2.3, turn: [0, 90, 0], color: "#5FAED6"}
      - {ring: [0.45, 0.012], at: [0, 0, 0.04], color: white}
      - {ring: [0.8, 0.01], at: [0, 0, 0.04], color: white}

  bridge:
    like: gap
    verb: crosses the bridge
    leaf:
      - {box: [1.6, 0.2, 0.05], at: [0, -0.88, 0.03], color: wood*1.15, repeat: {count: 9, step: [0, 0.22, 0]}}
      - {box: [0.08, 0.08, 0.9], at: [0.8, -0.9, 0.45], color: wood, mirror: true, repeat: {count: 3, step: [0, 0.9, 0]}}
      - {box: [0.06, 1.9, 0.06], at: [0.8, 0, 0.88], color: wood, mirror: true}

  portal:
    aliases: [teleporter, warp]
    verb: steps through the portal
    foot: 0.3
    frame:
      - {ring: [0.95, 0.1], at: [0, 0.14, 1.05], turn: [0, 90, 0], color: stone, sides: 20}
      - {ball: [0.9, 0.03, 0.9], at: [0, 0.1, 1.05], color: "#B48CF0", glows: true, sides: 20}
      - {ring: [0.5, 0.025], at: [0, 0.13, 1.05], turn: [0, 90, 0], color: white, glows: true}
