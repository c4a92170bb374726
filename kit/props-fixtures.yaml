format: 1

# What a story works with, but does not carry.
props:
  camera:
    aliases: [cctv, searchlight, spotlight]
    mount: wall
    height: 2.05
    touch: [0, 0.12, -0.1]
    colors: {main: "#E9E6DF"}
    parts:
      - {box: [0.14, 0.03, 0.2], at: [0, 0.015, 0], round: 0.01, color: iron}
      - {tube: [[0, 0.02, -0.04, 0.022], [0, 0.2, -0.04, 0.022], [0, 0.22, 0.04, 0.022]], color: iron}
      - at: [0, 0.26, 0.1]
        turn: [0, -18, 0]
        parts:
          - {box: [0.15, 0.34, 0.13], round: 0.02}
          - {tube: [[0, 0.16, 0, 0.05], [0, 0.21, 0, 0.055]], blunt: true, color: ink}
          - {ball: [0.014, 0.014, 0.014], at: [0.05, 0.17, 0.05], color: red, glows: true, unless: down}

  alarm:
    rings: true
    aliases: [siren]
    mount: wall
    height: 1.35
    touch: [0.16, 0.14, -0.08]
    sound: RRIING!
    colors: {main: "#E5262B"}
    parts:
      - {box: [0.3, 0.09, 0.4], at: [0.16, 0.045, 0], round: 0.02}
      - {box: [0.24, 0.01, 0.1], at: [0.16, 0.092, 0.12], color: white}
      - {text: alarm, fit: [0.21, 0.07], at: [0.16, 0.099, 0.12], color: main}
      - {box: [0.2, 0.01, 0.2], at: [0.16, 0.092, -0.06], color: main*0.55}
      - {box: [0.16, 0.05, 0.04], at: [0.16, 0.115, -0.02], round: 0.01, color: white, unless: ringing}
      - {box: [0.16, 0.05, 0.04], at: [0.16, 0.115, -0.12], round: 0.01, color: white, when: ringing}
      - {ball: [0.16, 0.08, 0.16], at: [-0.24, 0.05, 0.14], sides: 18}
      - {ball: [0.025, 0.02, 0.025], at: [-0.24, 0.13, 0.14], color: steel, sides: 8}
      - {tube: [[0.02, 0.03, 0.14, 0.012], [-0.1, 0.03, 0.14, 0.012]], color: steel}

  chest:
    aliases: [coffer, trunk]
    mount: floor
    hides: true
    top: [0, 0, 0.4]
    colors: {main: "#B5652E"}
    parts:
      - {box: [0.86, 0.52, 0.44], at: [0, 0, 0.22]}
      - {box: [0.76, 0.42, 0.01], at: [0, 0, 0.44], color: dark}
      - {box: [0.07, 0.54, 0.43], at: [0.3, 0, 0.215], color: gold, mirror: true}
      - at: [0, -0.26, 0.44]
        opens: {turn: [0, -105, 0]}
        parts:
          - {box: [0.88, 0.54, 0.2], at: [0, 0.26, 0.1], round: 0.07}
          - {box: [0.12, 0.03, 0.14], at: [0, 0.54, 0.02], color: gold}

  bell:
    rings: true
    aliases: [button, buzzer]
    touch: [0, 0, 0.24]
    sound: DING!
    colors: {main: "#FFC928"}
    parts:
      - {lathe: [[0, 0.16], [0.035, 0.15]], color: black, sides: 20}
      - {lathe: [[0.04, 0.14], [0.1, 0.125], [0.15, 0.08], [0.17, 0.015]], sides: 20}
      - {lathe: [[0.17, 0.012], [0.2, 0.012], [0.205, 0.035], [0.22, 0.03]], color: silver}

  phone:
    rings: true
    aliases: [telephone, intercom]
    touch: [0, 0, 0.2]
    colors: {main: "#E5262B"}
    parts:
      - {loft: [[0, 0.16, 0.15, 0], [0.05, 0.16, 0.15, 0], [0.17, 0.1, 0.06, -0.04]], squareness: 5}
      - {lathe: [[0, 0.07], [0.012, 0.07]], at: [0, 0.085, 0.11], turn: [0, 46, 0], color: white}
      - {box: [0.02, 0.06, 0.06], at: [0.06, -0.04, 0.19], color: steel, mirror: true}

  chandelier:
    mount: ceiling
    touch: [0, 0, -0.6]
    colors: {main: "#FFC928"}
    parts:
      - {tube: [[0, 0, 0, 0.016], [0, 0, -0.3, 0.016]], sides: 5}
      - {lathe: [[-0.72, 0.01], [-0.62, 0.09], [-0.52, 0.04], [-0.38, 0.07], [-0.28, 0.02]]}
      - {ring: [0.5, 0.022], at: [0, 0, -0.56], sides: 20}
      - repeat: {count: 8, turn: [45, 0, 0]}
        parts:
          - {tube: [[0.04, 0, -0.52, 0.016], [0.26, 0, -0.66, 0.016], [0.5, 0, -0.56, 0.016]], sides: 5}
          - {lathe: [[-0.55, 0.022], [-0.4, 0.022]], at: [0.5, 0, 0], color: white, sides: 6}
          - {ball: [0.028, 0.028, 0.05], at: [0.5, 0, -0.35], color: lamp, glows: true, sides: 6}
          - {lathe: [[-0.74, 0.002], [-0.69, 0.03], [-0.6, 0.002]], at: [0.46, 0.19, 0], color: glass, sides: 4}

  winch:
    aliases: [windlass, hoist, capstan]
    mount: floor
    touch: [0.36, 0.12, 1.02]
    sound: CREAK
    colors: {main: "#F2B632"}
    parts:
      - {prism: [[-0.24, 0], [0.24, 0], [0.07, 1], [-0.07, 1]], depth: 0.05, at: [0.26, 0, 0], turn: [90, 0, 0], mirror: true}
      - {tube: [[-0.22, 0, 0.88, 0.13], [0.22, 0, 0.88, 0.13]], blunt: true, color: "#B98A55", sides: 12}
      - {ring: [0.13, 0.018], at: [-0.17, 0, 0.88], turn: [0, 0, 90], color: "#D8B27A", repeat: {count: 7, step: [0.056, 0, 0]}}
      - {lathe: [[0, 0.2], [0.04, 0.2]], at: [0.3, 0, 0.88], turn: [0, 0, 90], color: iron, sides: 10}
      - {tube: [[0.34, 0.1, 1.02, 0.022], [0.48, 0.1, 1.02, 0.026]], color: red}
      - {tube: [[0, -0.12, 0.9, 0.016], [0, -0.2, 1.6, 0.016]], color: "#D8B27A", sides: 5}

  lever:
    aliases: [switch]
    mount: floor
    touch: [0, 0.16, 1.12]
    sound: CLUNK
    colors: {main: "#E5262B"}
    parts:
      - {box: [0.44, 0.56, 0.42], at: [0, 0, 0.21], round: 0.04, color: stone}
      - {tube: [[-0.1, 0, 0.42, 0.18], [0.1, 0, 0.42, 0.18]], blunt: true, color: iron, sides: 14}
      - at: [0, 0, 0.42]
        turn: [0, 14, 0]
        opens: {turn: [0, -45, 0]}
        parts:
          - {tube: [[0, 0, 0, 0.03], [0, 0, 0.68, 0.026]], color: gold}
          - {ball: [0.075, 0.075, 0.075], at: [0, 0, 0.72]}

  pedestal:
    aliases: [plinth, altar, socket, shrine]
    mount: floor
    top: [0, 0, 1]
    touch: [0, 0, 1.05]
    colors: {main: "#D9CFBC"}
    parts:
      - {box: [0.7, 0.56, 0.14], at: [0, 0, 0.07]}
      - {box: [0.5, 0.38, 0.76], at: [0, 0, 0.52], color: main*0.92}
      - {box: [0.72, 0.54, 0.1], at: [0, 0, 0.95], round: 0.02}
      - {ring: [0.12, 0.018], at: [0, 0.19, 0.58], turn: [0, 90, 0], color: gold}

  pillar:
    aliases: [peg, pole, spindle]
    mount: floor
    top: [0, 0, 0.7]
    colors: {main: "#C9B9A0"}
    parts:
      - {lathe: [[0, 0.36], [0.1, 0.36], [0.14, 0.25], [0.56, 0.23], [0.62, 0.38], [0.7, 0.38]], sides: 20}
      - {tube: [[0, 0, 0.7, 0.028], [0, 0, 1.25, 0.028]], color: "#7A3B2A"}

  plate:
    aliases: [pad, pressure-plate]
    mount: floor
    colors: {main: "#FFD21F"}
    parts:
      - {box: [1, 1, 0.03], at: [0, 0, 0.015], color: iron}
      - {box: [0.84, 0.84, 0.07], at: [0, 0, 0.035], round: 0.02}
      - {ring: [0.24, 0.02], at: [0, 0, 0.062], color: ink}

  pump:
    aliases: [tap, hydrant, valve]
    mount: floor
    touch: [0, -0.02, 1.25]
    colors: {main: "#2E9E6B"}
    parts:
      - {lathe: [[0, 0.24], [0.1, 0.22], [0.16, 0.09], [0.8, 0.085], [0.84, 0.13], [1.16, 0.13], [1.24, 0.03]]}
      - {tube: [[0, 0.1, 1, 0.05], [0, 0.28, 1.02, 0.045], [0, 0.34, 0.9, 0.045]]}
      - {tube: [[0, 0, 1.25, 0.024], [0.2, 0, 1.3, 0.024], [0.42, 0, 0.95, 0.03]], color: yellow, when: [working]}
      - {lathe: [[0, 0.15], [0.3, 0.19]], at: [0, 0.38, 0], color: steel}

  stove:
    aliases: [hob, oven, cooker, furnace]
    mount: floor
    top: [0, 0, 0.92]
    touch: [0, 0.1, 0.98]
    colors: {main: "#D9482F"}
    parts:
      - {box: [0.8, 0.6, 0.86], at: [0, 0, 0.43], round: 0.03}
      - {box: [0.84, 0.64, 0.04], at: [0, 0, 0.88], color: black}
      - {ring: [0.1, 0.016], at: [0.2, 0.05, 0.905], color: orange, glows: true, mirror: true}
      - {box: [0.54, 0.02, 0.32], at: [0, 0.3, 0.4], color: black}
      - {box: [0.44, 0.02, 0.2], at: [0, 0.305, 0.4], color: orange, glows: true}
      - {ball: [0.03, 0.03, 0.03], at: [-0.24, 0.3, 0.76], color: white, sides: 8, repeat: {count: 4, step: [0.16, 0, 0]}}

  terminal:
    aliases: [console, port, keypad, panel, workstation, controlpanel]
    mount: floor
    touch: [0, 0.2, 1.05]
    colors: {main: "#FFD21F"}
    parts:
      - {box: [0.5, 0.36, 0.94], at: [0, -0.04, 0.47], round: 0.03, color: iron}
      - {box: [0.62, 0.42, 0.07], at: [0, 0.08, 0.98], turn: [0, 12, 0], round: 0.02}
      - {box: [0.48, 0.18, 0.02], at: [0, 0.14, 1.005], turn: [0, 12, 0], color: black}
      - at: [0, -0.14, 1.26]
        turn: [0, -10, 0]
        parts:
          - {box: [0.62, 0.1, 0.48], round: 0.03}
          - {box: [0.52, 0.01, 0.38], at: [0, 0.05, 0], color: "#12343B", glows: true}
          - {box: [0.3, 0.01, 0.025], at: [0.06, 0.054, 0.12], color: "#35E0A8", glows: true, pattern: true, repeat: {count: 4, step: [-0.02, 0, -0.075]}}

  safe:
    aliases: [locker, strongbox, vault]
    mount: floor
    hides: true
    top: [0, 0.14, 0.62]
    touch: [0.1, 0.34, 0.8]
    colors: {main: "#4F8A7A"}
    parts:
      - {box: [0.76, 0.6, 0.6], at: [0, 0, 0.3]}
      - {box: [0.76, 0.6, 0.08], at: [0, 0, 1.14]}
      - {box: [0.06, 0.6, 0.5], at: [0.35, 0, 0.85], mirror: true}
      - {box: [0.66, 0.1, 0.5], at: [0, -0.25, 0.85], color: dark}
      - at: [-0.38, 0.32, 0.85]
        opens: {turn: [115, 0, 0]}
        parts:
          - {box: [0.74, 0.05, 0.54], at: [0.38, 0, 0], color: main*1.12}
          - {ring: [0.08, 0.018], at: [0.45, 0.04, 0], turn: [0, 90, 0], color: gold}

  water:
    aliases: [sluice, pool, fountain, well, basin]
    mount: floor
    colors: {main: "#4FB3E0"}
    parts:
      - {lathe: [[0, 0.86], [0.3, 0.82], [0.32, 0.7], [0.1, 0.68]], color: stone, sides: 12}
      - {ring: [0.77, 0.09], at: [0, 0, 0.3], color: stone*1.08, sides: 12}
      - {lathe: [[0.2, 0.72], [0.33, 0.72]], unless: [drained, empty, dry], sides: 12}
      - {ring: [0.34, 0.012], at: [0, 0, 0.33], color: white, unless: [drained, empty, dry]}

  boat:
    aliases: [raft, canoe, dinghy]
    mount: floor
    colors: {main: "#B5652E"}
    parts:
      - {loft: [[-0.1, 0.5, 1.45, 0], [0.14, 0.66, 1.75, 0]], squareness: 2.3, sides: 20, color: main*0.7}
      - mirror: true
        parts:
          - {tube: [[0, -1.8, 0.3, 0.11], [0.46, -1.25, 0.22, 0.11], [0.66, -0.4, 0.2, 0.11], [0.66, 0.4, 0.2, 0.11], [0.46, 1.25, 0.22, 0.11], [0, 1.8, 0.3, 0.11]]}
          # The oars sweep as it "opens".
          - at: [0.66, -0.15, 0.36]
            opens: {turn: [-48, 0, 0]}
            color: "#E0A94E"
            parts:
              - turn: [24, 0, 0]
                parts:
                  - {tube: [[-0.38, 0, 0.18, 0.022], [0.64, 0, -0.3, 0.022]]}
                  - {box: [0.42, 0.03, 0.17], at: [0.76, 0, -0.35], turn: [0, 0, 24]}

  # Carries what belongs on a wall, where there is none.
  post:
    mount: floor
    parts:
      - {box: [0.09, 0.09, 1.9], at: [0.36, -0.09, 0.95], color: wood, mirror: true}
      - {box: [0.95, 0.045, 0.85], at: [0, -0.023, 1.42], color: wood*1.15}
