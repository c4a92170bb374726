format: 1

props:
  # Prizes. Each can be `tampered` with, or `ruined`.
  trophy:
    grip: [0, 0, 0.04]
    colors: &prize {main: "#FFC928", daub: "#FF4FA3", spoon: "#C98F4E"}
    parts:
      - {box: [0.2, 0.2, 0.08], at: [0, 0, 0.04], color: "#5A3820"}
      - unless: ruined
        parts:
          - {lathe: [[0.08, 0.075], [0.11, 0.022], [0.17, 0.022], [0.21, 0.085], [0.28, 0.12], [0.38, 0.13]]}
          - {lathe: [[0.38, 0.112], [0.383, 0.112]], color: main*0.55}
          - &handle {tube: [[0.12, 0, 0.35, 0.014], [0.2, 0, 0.36, 0.014], [0.195, 0, 0.28, 0.014], [0.09, 0, 0.22, 0.014]], sides: 6, mirror: true}
          - when: tampered
            color: daub
            parts:
              - {lathe: [[0.33, 0.132], [0.39, 0.138]]}
              - {tube: [[0, 0.125, 0.35, 0.02], [0, 0.113, 0.26, 0.022]], sides: 5, repeat: {count: 7, turn: [51, 0, 0]}}
              - &spoon
                at: [0.02, 0, 0.36]
                turn: [0, 0, 18]
                color: spoon
                parts:
                  - {tube: [[0, 0, 0, 0.014], [0, 0, 0.18, 0.014]], sides: 6}
                  - {ball: [0.052, 0.018, 0.072], at: [0, 0, 0.23], sides: 10}
      - when: ruined
        color: main*0.7
        parts:
          - {tube: [[0, 0, 0.08, 0.06], [0, 0, 0.11, 0.022], [0.01, 0, 0.16, 0.022], [0.06, 0, 0.19, 0.022]], blunt: true, sides: 6}
          - at: [0.05, 0, 0.19]
            turn: [0, 20, 62]
            parts:
              - {lathe: [[0, 0.022], [0.04, 0.085], [0.11, 0.12]], sides: 7}
              - {lathe: [[0.11, 0.105], [0.113, 0.105]], color: ink, sides: 7}
              - {prism: [[-0.05, 0.1], [0.05, 0.1], [0.02, 0.18]], at: [0, 0.105, 0], repeat: {count: 6, turn: [60, 0, 0], step: [0, 0, -0.003]}}
              - {<<: *handle, mirror: false, at: [0, 0, -0.17], turn: [180, 0, 0]}
          - {prism: [[-0.03, 0.082], [0, 0.04], [-0.02, 0], [0.03, 0.04], [0.02, 0.082]], depth: 0.205, color: ink}

  prize-medal:
    grip: [0, 0, 0]
    colors: *prize
    parts:
      - unless: ruined
        parts:
          - &ribbon {prism: [[-0.035, 0.2], [0.035, 0.2], [0.14, 0.42], [0.06, 0.42]], depth: 0.014, color: blue, mirror: true}
          - {lathe: [[-0.014, 0.11], [0.014, 0.11]], at: [0, 0, 0.12], turn: [0, 90, 0], color: main*0.85}
          - {ring: [0.105, 0.016], at: [0, 0, 0.12], turn: [0, 90, 0]}
          - {text: "1", fit: [0.1, 0.12], at: [0, 0.016, 0.12], color: "#7A3B2A", unless: tampered, repeat: {count: 2, turn: [180, 0, 0]}}
          - when: tampered
            parts:
              - &cross {box: [0.3, 0.044, 0.045], at: [0, 0, 0.12], turn: [0, 0, 42], round: 0.015, color: daub, mirror: true}
              - {<<: *spoon, at: [0, 0, 0.22], turn: [0, 0, 0]}
      - when: ruined
        color: main*0.7
        parts:
          - {prism: [[0, 0], [0.08, 0.03], [0.11, 0.11], [0.08, 0.19], [0, 0.22], [0.03, 0.15], [-0.02, 0.11], [0.03, 0.06]], depth: 0.028, at: [0.02, 0, 0.01], turn: [0, 0, 20], mirror: true}
          - {prism: [[0.08, 0.19], [0.13, 0.17], [0.21, 0.33], [0.17, 0.3], [0.16, 0.37]], depth: 0.014, color: blue*0.7, mirror: true}

  diploma:
    aliases: [certificate]
    grip: [0, 0, -0.01]
    colors: {<<: *prize, main: "#FFF3C4"}
    parts:
      - unless: ruined
        parts:
          - {box: [0.42, 0.024, 0.32], at: [0, 0, 0.16], color: gold}
          - {box: [0.36, 0.028, 0.26], at: [0, 0, 0.16]}
          - repeat: {count: 2, turn: [180, 0, 0]}
            parts:
              - {text: diploma, fit: [0.3, 0.06], at: [0, 0.016, 0.235], color: ink, unless: tampered}
              - {text: dunce, fit: [0.33, 0.08], at: [0, 0.016, 0.235], turn: [0, 0, 6], color: daub*0.85, when: tampered}
          - {box: [0.26, 0.031, 0.01], at: [0, 0, 0.13], color: ink*2.2, pattern: true, repeat: {count: 2, step: [0, 0, 0.035]}}
          - {ball: [0.036, 0.022, 0.036], at: [-0.11, 0, 0.075], color: red, sides: 8}
          - {<<: *cross, at: [0, 0, 0.1], turn: [0, 0, 22], when: tampered}
          - {<<: *spoon, at: [0.14, 0, 0.28], when: tampered}
      - when: ruined
        parts:
          - {prism: [[-0.18, 0], [0.18, 0], [0.18, 0.29], [0.06, 0.29], [0.02, 0.22], [-0.04, 0.23], [-0.06, 0.14], [-0.13, 0.16], [-0.18, 0.08]], depth: 0.02, color: black}
          - {prism: [[-0.17, 0], [0.18, 0], [0.18, 0.28], [0.09, 0.27], [0.04, 0.18], [-0.01, 0.19], [-0.03, 0.1], [-0.11, 0.11]], depth: 0.026, color: main*0.85, pattern: true}
          - {text: dip, fit: [0.13, 0.05], at: [0.1, 0.015, 0.15], color: ink}
          - {ball: [0.03, 0.022, 0.03], at: [0.02, 0, 0.065], color: red*0.7, sides: 8}
          - {prism: [[-0.2, 0], [0.21, 0], [0.21, 0.32], [0.07, 0.37], [0.09, 0.33], [0.18, 0.3], [0.18, 0.03], [-0.18, 0.03], [-0.22, 0.13]], depth: 0.034, color: gold*0.7}

  antlers:
    grip: [0, 0, 0.02]
    colors: {<<: *prize, main: "#F0E0BC"}
    parts:
      - {prism: [[-0.12, 0.26], [0, 0.29], [0.12, 0.26], [0.12, 0.08], [0.04, 0], [-0.04, 0], [-0.12, 0.08]], depth: 0.035, color: "#8A4B26"}
      - {ball: [0.05, 0.04, 0.075], at: [0, 0.025, 0.16], sides: 8}
      - unless: ruined
        mirror: true
        parts:
          - &antler
            parts:
              - {tube: [[0.02, 0.04, 0.2, 0.02], [0.14, 0.08, 0.28, 0.018], [0.21, 0.08, 0.39, 0.015], [0.19, 0.08, 0.52, 0.004]], sides: 6}
              - {tube: [[0.1, 0.07, 0.25, 0.015], [0.07, 0.1, 0.38, 0.004]], sides: 5, repeat: {count: 2, step: [0.08, 0, 0.08]}}
              - {tube: [[0.2, 0.08, 0.37, 0.014], [0.29, 0.08, 0.45, 0.004]], sides: 5}
          - {ball: [0.04, 0.04, 0.04], at: [0.19, 0.08, 0.52], color: daub, sides: 7, when: tampered, repeat: {count: 2, step: [0.1, 0, -0.07]}}
          - {prism: [[0, 0], [0.15, 0.07], [0.15, -0.07]], depth: 0.04, at: [0, 0.05, 0.08], color: daub, when: tampered}
      - {ball: [0.036, 0.036, 0.036], at: [0, 0.08, 0.15], color: red, sides: 8, when: tampered}
      - when: ruined
        color: main*0.75
        parts:
          - {tube: [[-0.02, 0.04, 0.2, 0.02], [-0.1, 0.07, 0.27, 0.02]], blunt: true, sides: 5}
          - {<<: *antler, at: [-0.115, 0, 0.14], turn: [0, 0, 58], scale: 0.9}
          - {prism: [[-0.03, 0.28], [-0.08, 0.18], [-0.04, 0.1], [-0.04, 0], [-0.01, 0.11], [-0.04, 0.18], [0.03, 0.28]], depth: 0.04, color: ink}

  # Gifts
  vase:
    grip: [0, 0, 0.04]
    colors: {main: "#2C6FD6"}
    parts:
      - {lathe: [[0, 0.075], [0.03, 0.06], [0.14, 0.125], [0.24, 0.135], [0.32, 0.055], [0.39, 0.048], [0.44, 0.085]], color: white}
      - {lathe: [[0.14, 0.128], [0.24, 0.138]], pattern: true}
      - {ball: [0.028, 0.008, 0.034], at: [0, 0.132, 0.19], color: white, pattern: true, sides: 6, repeat: {count: 6, turn: [60, 0, 0]}}
      - {lathe: [[0.33, 0.058], [0.38, 0.053]], pattern: true}
      - {ring: [0.08, 0.01], at: [0, 0, 0.44], color: gold, sides: 12}

  cigars:
    grip: [0, 0, -0.01]
    colors: {main: "#C9803C"}
    parts:
      - {box: [0.34, 0.22, 0.08], at: [0, 0, 0.04]}
      - repeat: {count: 5, step: [0.06, 0, 0]}
        parts:
          - {tube: [[-0.12, -0.07, 0.085, 0.026], [-0.12, 0.08, 0.085, 0.026]], color: "#6B3A20", sides: 6}
          - {tube: [[-0.12, 0.01, 0.085, 0.029], [-0.12, 0.04, 0.085, 0.029]], blunt: true, color: gold, sides: 6}
      - at: [0, -0.11, 0.08]
        turn: [0, -12, 0]
        parts:
          - {box: [0.34, 0.016, 0.2], at: [0, 0, 0.1]}
          - {ball: [0.14, 0.01, 0.07], at: [0, 0.006, 0.11], color: red}
          - {text: cigars, fit: [0.21, 0.06], at: [0, 0.018, 0.11], color: white}

  present:
    aliases: [gift]
    grip: [0, 0, -0.01]
    colors: {main: "#2EB5A5"}
    parts:
      - {box: [0.28, 0.28, 0.2], at: [0, 0, 0.1]}
      - {box: [0.3, 0.3, 0.06], at: [0, 0, 0.21], color: main*1.1}
      - {box: [0.055, 0.31, 0.246], at: [0, 0, 0.123], color: red, repeat: {count: 2, turn: [90, 0, 0]}}
      - {tube: [[0, 0, 0.25, 0.014], [0.06, 0, 0.33, 0.02], [0.12, 0, 0.32, 0.02], [0.1, 0, 0.265, 0.02], [0, 0, 0.25, 0.014]], color: red, mirror: true, sides: 6}

  carriage-clock:
    grip: [0, 0, 0]
    colors: {main: "#F2B632"}
    parts:
      - {box: [0.26, 0.18, 0.04], at: [0, 0, 0.02], color: main*0.85, repeat: {count: 2, step: [0, 0, 0.27]}}
      - {box: [0.22, 0.14, 0.24], at: [0, 0, 0.155]}
      - {lathe: [[-0.076, 0.092], [0.076, 0.092]], at: [0, 0, 0.16], turn: [0, 90, 0], color: white}
      - {prism: [[-0.008, 0.075], [-0.008, -0.008], [0.055, -0.008], [0.055, 0.008], [0.008, 0.008], [0.008, 0.075]], depth: 0.158, at: [0, 0, 0.16], color: ink, pattern: true}
      - {tube: [[0.07, 0, 0.31, 0.011], [0.075, 0, 0.37, 0.011], [0, 0, 0.39, 0.014]], mirror: true, sides: 6}

  old-boot:
    aliases: [boot]
    grip: [-0.08, 0, 0.2]
    colors: {main: "#7A5236"}
    parts:
      - {loft: [[0.03, 0.085, 0.07, 0], [0.16, 0.075, 0.062, 0], [0.2, 0.085, 0.07, 0.008], [0.24, 0.075, 0.062, 0], [0.32, 0.092, 0.075, 0]], at: [-0.08, 0, 0], sides: 10}
      - {loft: [[0.32, 0.075, 0.058, 0], [0.323, 0.075, 0.058, 0]], at: [-0.08, 0, 0], color: ink, sides: 10}
      - {ball: [0.15, 0.072, 0.058], at: [0.06, 0, 0.095], turn: [0, 0, -10], sides: 10}
      - {loft: [[0, 0.195, 0.078, 0], [0.032, 0.195, 0.078, 0]], at: [0.02, 0, 0], squareness: 3, color: black}
      - {ball: [0.06, 0.055, 0.025], at: [0.15, 0, 0.05], color: red*0.7, sides: 6}
      - {box: [0.06, 0.142, 0.06], at: [-0.09, 0, 0.13], turn: [0, 0, 15], color: "#B9A56C"}
      - {tube: [[0, 0, 0.27, 0.007], [0.07, 0.04, 0.25, 0.007], [0.06, 0.08, 0.15, 0.007], [0.1, 0.09, 0.1, 0.007]], color: white, sides: 4}

  posy:
    aliases: [nosegay]
    grip: [0, 0, 0.06]
    colors: {main: "#F0648C"}
    parts:
      - {lathe: [[0, 0.03], [0.1, 0.022], [0.28, 0.14]], color: white, sides: 8}
      - {ring: [0.03, 0.014], at: [0, 0, 0.11], sides: 8}
      - {ball: [0.03, 0.07, 0.012], at: [0, 0.14, 0.3], turn: [0, -25, 0], color: green, sides: 6, repeat: {count: 5, turn: [72, 0, 0]}}
      - {ball: [0.058, 0.058, 0.052], at: [0, -0.085, 0.325], sides: 7, repeat: {count: 5, turn: [72, 0, 0]}}
      - {ball: [0.058, 0.058, 0.052], at: [0, 0, 0.375], color: yellow, sides: 7}

  # For hiding, wrecking and tampering
  hamper:
    aliases: [basket]
    mount: floor
    hides: true
    top: [0, 0, 0.48]
    touch: [0, 0.28, 0.58]
    colors: {main: "#DDB064"}
    parts:
      - {loft: [[0, 0.37, 0.24, 0], [0.54, 0.42, 0.28, 0]], squareness: 6, sides: 20}
      - {loft: [[0.06, 0.385, 0.254, 0], [0.1, 0.389, 0.257, 0]], squareness: 6, sides: 20, color: main*0.78}
      - {loft: [[0.2, 0.402, 0.268, 0], [0.24, 0.405, 0.27, 0]], squareness: 6, sides: 20, color: main*0.78}
      - {loft: [[0.35, 0.415, 0.278, 0], [0.39, 0.418, 0.28, 0]], squareness: 6, sides: 20, color: main*0.78}
      - {box: [0.02, 0.02, 0.52], at: [-0.26, 0.256, 0.27], turn: [0, 4, 0], color: main*0.78, repeat: {count: 5, step: [0.13, 0, 0]}}
      - {box: [0.7, 0.44, 0.01], at: [0, 0, 0.54], color: dark}
      - {ring: [0.07, 0.015], at: [0.425, 0, 0.42], turn: [0, 0, 90], color: "#7A3B2A", sides: 8, mirror: true}
      - at: [0, -0.28, 0.545]
        opens: {turn: [0, -105, 0]}
        parts:
          - {box: [0.88, 0.6, 0.08], at: [0, 0.28, 0.04], round: 0.035, color: main*1.06}
          - {box: [0.06, 0.62, 0.1], at: [0.2, 0.28, 0.04], color: "#7A3B2A", mirror: true}

  cupboard:
    mount: floor
    hides: true
    top: [0, 0.06, 0.8]
    touch: [0.06, 0.3, 1.05]
    colors: {main: "#A8683A"}
    parts:
      - {box: [0.96, 0.5, 0.8], at: [0, 0, 0.4]}
      - {box: [0.8, 0.02, 0.26], at: [0, 0.25, 0.24], color: main*0.85, repeat: {count: 2, step: [0, 0, 0.33]}}
      - {ball: [0.025, 0.025, 0.025], at: [0, 0.275, 0.24], color: gold, sides: 6, repeat: {count: 2, step: [0, 0, 0.33]}}
      - {box: [0.05, 0.5, 0.76], at: [0.455, 0, 1.18], mirror: true}
      - {box: [0.86, 0.03, 0.76], at: [0, -0.235, 1.18]}
      - {box: [0.86, 0.01, 0.76], at: [0, -0.215, 1.18], color: main*0.5}
      - {box: [1.06, 0.6, 0.08], at: [0, 0.01, 1.6], color: main*1.1}
      - mirror: true
        parts:
          - at: [-0.48, 0.265, 1.18]
            opens: {turn: [125, 0, 0]}
            parts:
              - {box: [0.475, 0.03, 0.75], at: [0.24, 0, 0], color: main*1.1}
              - {box: [0.3, 0.036, 0.56], at: [0.23, 0, 0], color: main*0.9}
              - {ball: [0.025, 0.025, 0.025], at: [0.43, 0.035, -0.12], color: gold, sides: 6}

  fireplace:
    aliases: [hearth]
    mount: floor
    top: [0, 0.14, 0.3]
    touch: [0, 0.3, 0.55]
    sound: WHOOSH
    parts:
      - {box: [1.6, 0.75, 0.06], at: [0, 0.1, 0.03], color: stone*0.85}
      - {box: [1.4, 0.16, 1.1], at: [0, -0.19, 0.55], color: trim*0.9}
      - {box: [0.96, 0.02, 0.86], at: [0, -0.1, 0.47], color: dark}
      - {box: [0.24, 0.36, 0.9], at: [0.6, 0.05, 0.45], color: trim, mirror: true}
      - {box: [1.44, 0.36, 0.24], at: [0, 0.05, 1.02], color: trim}
      - {box: [1.64, 0.58, 0.07], at: [0, 0.02, 1.175], color: wood}
      - {tube: [[-0.32, 0.2, 0.11, 0.055], [0.28, 0.06, 0.17, 0.055]], blunt: true, color: "#5A3820", sides: 6, mirror: true}
      - {prism: &flames [[-0.26, 0], [0.26, 0], [0.33, 0.16], [0.26, 0.4], [0.17, 0.26], [0.1, 0.44], [0, 0.64], [-0.06, 0.42], [-0.12, 0.3], [-0.23, 0.48], [-0.33, 0.18]], depth: 0.08, at: [0, 0, 0.15], color: "#FF7A26", glows: true}
      - {prism: *flames, depth: 0.1, at: [0, 0.06, 0.15], turn: [180, 0, 0], scale: 0.58, color: "#FFD84F", glows: true, pattern: true}
      - {use: candlestick, at: [0.62, 0, 1.21], mirror: true}

  wooden-mallet:
    grip: [0, 0, 0.08]
    sound: WHACK!
    colors: {main: "#D99A4E"}
    parts:
      - {tube: [[0, 0, 0.02, 0.026], [0, 0, 0.44, 0.022]], color: main*0.75}
      - {lathe: [[-0.16, 0.085], [0, 0.098], [0.16, 0.085]], at: [0, 0, 0.48], turn: [0, 90, 0], sides: 12}
      - {ring: [0.088, 0.012], at: [0, -0.11, 0.48], turn: [0, 90, 0], color: iron, sides: 12, repeat: {count: 2, step: [0, 0.22, 0]}}

  paint-pot:
    aliases: [paint]
    grip: [0, 0, -0.01]
    sound: SPLAT
    colors: {main: "#FF4FA3"}
    parts:
      - {lathe: [[0, 0.11], [0.2, 0.12]], color: silver}
      - {lathe: [[0.175, 0.124], [0.208, 0.126]]}
      - {tube: [[0, 0.115, 0.19, 0.018], [0, 0.112, 0.11, 0.02]], sides: 5, repeat: {count: 5, turn: [77, 0, 0], step: [0, 0, -0.004]}}
      - at: [0.03, 0, 0.19]
        turn: [0, 0, 20]
        parts:
          - {tube: [[0, 0, 0, 0.014], [0, 0, 0.15, 0.02]], color: "#C98F4E", sides: 6}
          - {box: [0.09, 0.03, 0.04], at: [0, 0, 0.17], color: steel}
          - {prism: [[-0.045, 0.19], [0.045, 0.19], [0.055, 0.27], [-0.055, 0.28]], depth: 0.03}

  quill:
    aliases: [pen]
    grip: [0, 0, 0.04]
    colors: {main: "#F7F4EE"}
    parts:
      - {lathe: [[0, 0.06], [0.06, 0.065], [0.08, 0.03], [0.1, 0.035]], color: "#2A3170", sides: 8}
      - {tube: [[0, 0, 0.08, 0.007], [0.04, 0, 0.26, 0.009], [0.12, 0, 0.44, 0.004]], color: gold, sides: 5}
      - {prism: [[0.02, 0.17], [0.085, 0.22], [0.115, 0.29], [0.09, 0.29], [0.135, 0.34], [0.16, 0.51], [0.05, 0.43], [-0.005, 0.32], [-0.01, 0.23]], depth: 0.008}

  # Things that a plot turns on
  bond:
    aliases: [deed]
    grip: [0, 0, 0]
    colors: {main: "#F6E3AE"}
    parts:
      - unless: void
        parts:
          - {box: [0.26, 0.008, 0.36], at: [0, 0, 0.2]}
          - {tube: [[-0.145, 0, 0.026, 0.026], [0.145, 0, 0.026, 0.026]], blunt: true, color: main*0.88, repeat: {count: 2, step: [0, 0, 0.36]}}
          - {text: bond, fit: [0.19, 0.05], at: [0, 0.006, 0.315], color: ink, repeat: {count: 2, turn: [180, 0, 0]}}
          - {box: [0.19, 0.012, 0.01], at: [0, 0, 0.18], color: ink*2.2, pattern: true, repeat: {count: 3, step: [0, 0, 0.036]}}
          - {prism: [[0, 0.11], [0.065, -0.01], [0.02, -0.02]], depth: 0.06, color: red*0.7, mirror: true, when: sealed}
          - {ball: [0.052, 0.04, 0.052], at: [0, 0, 0.11], color: red, sides: 9, when: sealed}
      - when: void
        at: [0.025, 0, 0.03]
        turn: [0, 0, 14]
        repeat: {count: 2, turn: [180, 0, 0]}
        parts:
          - {prism: &torn [[0, 0], [0.13, 0], [0.13, 0.34], [0, 0.34], [0.03, 0.27], [-0.015, 0.21], [0.03, 0.14], [-0.015, 0.07]], depth: 0.008}
          - {box: [0.07, 0.012, 0.01], at: [0.075, 0, 0.14], color: ink*2.2, pattern: true, repeat: {count: 4, step: [0, 0, 0.04]}}
          - {tube: [[0, 0, 0.35, 0.026], [0.145, 0, 0.35, 0.026]], blunt: true, color: main*0.88}

  scales:
    aliases: [balance]
    grip: [0, 0, 0.12]
    colors: {main: "#F2B632"}
    parts:
      - {lathe: [[0, 0.1], [0.025, 0.09], [0.05, 0.018], [0.45, 0.014], [0.47, 0.028], [0.51, 0.004]], sides: 10}
      - {box: [0.42, 0.02, 0.024], at: [0, 0, 0.43]}
      - at: [0.2, 0, 0]
        mirror: true
        parts:
          - {lathe: [[0.14, 0.03], [0.155, 0.075], [0.185, 0.1]], sides: 12}
          - {tube: [[0.09, 0, 0.185, 0.005], [0, 0, 0.43, 0.005]], color: main*0.6, sides: 4, repeat: {count: 3, turn: [120, 0, 0]}}

  coin-purse:
    aliases: [moneybag]
    grip: [0, 0, 0.02]
    sound: CLINK
    colors: {main: "#A8402E"}
    parts:
      - {lathe: [[0, 0.07], [0.04, 0.125], [0.12, 0.13], [0.2, 0.05], [0.22, 0.045], [0.28, 0.085]], sides: 10}
      - {ring: [0.05, 0.012], at: [0, 0, 0.21], color: gold, sides: 10}
      - {lathe: [[-0.134, 0.042], [0.134, 0.042]], at: [0, 0, 0.09], turn: [0, 90, 0], color: gold, sides: 10}
      - {lathe: [[-0.007, 0.04], [0.007, 0.04]], at: [0.028, 0, 0.29], turn: [20, 70, 0], color: yellow, sides: 10, mirror: true}

  riding-crop:
    aliases: [whip]
    grip: [0, 0, 0.08]
    colors: {main: "#7A3B2A"}
    parts:
      - {tube: [[0, 0, 0.02, 0.022], [0, 0, 0.18, 0.02]], color: black}
      - {ball: [0.03, 0.03, 0.026], at: [0, 0, 0.026], color: gold, sides: 8, repeat: {count: 2, step: [0, 0, 0.16]}}
      - {tube: [[0, 0, 0.18, 0.014], [0.01, 0, 0.42, 0.011], [0.04, 0, 0.6, 0.008]], sides: 6}
      - {prism: [[0.03, 0.58], [0.05, 0.58], [0.1, 0.67], [0.04, 0.69]], depth: 0.012}

  schoolbag:
    aliases: [satchel, backpack]
    grip: [0, 0, 0.4]
    colors: {main: "#E8622C"}
    parts:
      - {box: [0.34, 0.16, 0.34], at: [0, 0, 0.17], round: 0.05}
      - {box: [0.35, 0.18, 0.16], at: [0, 0.004, 0.27], round: 0.04, color: main*0.8}
      - {box: [0.036, 0.02, 0.17], at: [0.09, 0.09, 0.2], color: "#5A3820", mirror: true}
      - {box: [0.055, 0.026, 0.04], at: [0.09, 0.092, 0.17], color: gold, mirror: true}
      - &carrying-handle {tube: [[0.07, 0, 0.34, 0.012], [0.055, 0, 0.4, 0.012], [0, 0, 0.41, 0.012]], color: black, mirror: true, sides: 5}
      - {tube: [[0.08, -0.07, 0.3, 0.015], [0.1, -0.15, 0.2, 0.015], [0.1, -0.07, 0.05, 0.015]], color: "#5A3820", mirror: true, sides: 5}

  lunchbox:
    aliases: [lunch]
    grip: [0, 0, 0.28]
    colors: {main: "#2EA5E0"}
    parts:
      - {box: [0.32, 0.14, 0.22], at: [0, 0, 0.11], round: 0.025}
      - {box: [0.33, 0.15, 0.016], at: [0, 0, 0.175], color: white}
      - {lathe: [[-0.074, 0.052], [0.074, 0.052]], at: [0, 0, 0.08], turn: [0, 90, 0], color: red, sides: 10}
      - {box: [0.04, 0.146, 0.018], at: [0.018, 0, 0.14], turn: [0, 0, -30], color: green, pattern: true}
      - {<<: *carrying-handle, at: [0, 0, -0.125]}

  drawing:
    aliases: [sketch]
    grip: [0, 0, -0.01]
    colors: {main: "#FFFDF4"}
    parts:
      - unless: torn
        parts:
          - {box: [0.4, 0.006, 0.3], at: [0, 0, 0.15]}
          - &crayon-house
            parts:
              - {box: [0.11, 0.01, 0.1], at: [0.105, 0, 0.095], color: blue, pattern: true}
              - {prism: [[0.03, 0.145], [0.18, 0.145], [0.11, 0.23]], color: red, pattern: true}
              - {box: [0.15, 0.012, 0.025], at: [0.11, 0, 0.035], color: green, pattern: true}
          - &crayon-sun
            parts:
              - {ball: [0.042, 0.008, 0.042], at: [-0.13, 0, 0.235], color: gold, pattern: true, sides: 8}
              - {prism: [[-0.12, 0.05], [-0.04, 0.05], [-0.08, 0.135]], color: purple, pattern: true}
              - {ball: [0.022, 0.008, 0.022], at: [-0.08, 0, 0.15], color: orange, pattern: true, sides: 6}
              - {box: [0.15, 0.012, 0.025], at: [-0.11, 0, 0.035], color: green, pattern: true}
      - when: torn
        parts:
          - at: [0.025, 0, 0.05]
            turn: [0, 0, 15]
            parts: [&half-sheet {prism: [[0, 0], [0.2, 0], [0.2, 0.3], [0, 0.3], [0.03, 0.24], [-0.015, 0.18], [0.03, 0.12], [-0.015, 0.06]], depth: 0.006}, *crayon-house]
          - {at: [-0.025, 0, 0.05], turn: [0, 0, -15], parts: [{<<: *half-sheet, turn: [180, 0, 0]}, *crayon-sun]}

  training-dummy:
    aliases: [quintain, dummy]
    mount: floor
    touch: [0, 0.18, 1.2]
    sound: THWACK!
    colors: {main: "#D9BC78"}
    parts:
      - {box: [0.7, 0.1, 0.08], at: [0, 0, 0.04], color: wood, repeat: {count: 2, turn: [90, 0, 0]}}
      - {box: [0.08, 0.08, 1.5], at: [0, 0, 0.75], color: wood}
      - {box: [1.1, 0.06, 0.06], at: [0, 0, 1.33], color: wood}
      - {loft: [[0.72, 0.22, 0.16, 0], [0.86, 0.16, 0.12, 0], [1.1, 0.23, 0.17, 0], [1.36, 0.25, 0.16, 0], [1.45, 0.07, 0.07, 0]], sides: 10}
      - {ball: [0.13, 0.13, 0.15], at: [0, 0, 1.57], sides: 10}
      - {lathe: [[1.6, 0.2], [1.63, 0.135], [1.72, 0.1], [1.77, 0.01]], color: steel, sides: 10}
      - {ring: [0.1, 0.02], at: [0, 0.165, 1.18], turn: [0, 90, 0], color: red, sides: 12}
      - {ball: [0.04, 0.02, 0.04], at: [0, 0.17, 1.18], color: red, sides: 8}
      - {lathe: [[0, 0.22], [0.04, 0.2], [0.07, 0.03]], at: [0.5, 0.03, 1.25], turn: [0, 90, 0], color: carpet, sides: 12}

  # Houses. From here on, most colours come from the room's theme.
  candlestick:
    grip: [0, 0, 0.08]
    parts:
      - {lathe: [[0, 0.06], [0.03, 0.016], [0.14, 0.016], [0.16, 0.04]], color: &brass "#B59A62", sides: 6}
      - {lathe: [[0.16, 0.018], [0.3, 0.018]], color: white, sides: 6}
      - {ball: [0.02, 0.02, 0.04], at: [0, 0, 0.34], color: "#F9C56E", glows: true, sides: 6}

  piano:
    mount: floor
    touch: [0, 0.35, 0.78]
    parts:
      - {box: [1.45, 0.36, 1.25], at: [0, -0.1, 0.625], color: wood*0.62}
      - {box: [1.52, 0.42, 0.04], at: [0, -0.1, 1.27], color: wood*0.75}
      - {box: [1.45, 0.3, 0.1], at: [0, 0.22, 0.67], color: wood*0.62}
      - {box: [1.3, 0.22, 0.05], at: [0, 0.25, 0.735], turn: [0, 10, 0], color: white}
      - {box: [0.035, 0.13, 0.03], at: [-0.58, 0.21, 0.775], turn: [0, 10, 0], color: ink, repeat: {count: 14, step: [0.089, 0, 0]}}
      - {lathe: [[0, 0.03], [0.5, 0.055], [0.62, 0.035]], at: [0.66, 0.3, 0], color: wood*0.62, mirror: true, sides: 6}
      - {box: [0.2, 0.01, 0.27], at: [0.103, 0.11, 1], turn: [0, -10, 0], color: trim, mirror: true}
      - {use: candlestick, at: [0.55, -0.1, 1.29], mirror: true}

  writing-desk:
    mount: floor
    touch: [0, 0.2, 0.85]
    parts:
      - {box: [1.5, 0.7, 0.06], at: [0, 0, 0.77], color: wood}
      - {box: [0.42, 0.62, 0.74], at: [0.5, 0, 0.37], color: wood*0.85, mirror: true}
      - {box: [0.34, 0.02, 0.17], at: [0.5, 0.31, 0.16], color: wood, mirror: true, repeat: {count: 3, step: [0, 0, 0.22]}}
      - {box: [0.7, 0.45, 0.01], at: [0, 0.05, 0.8], color: leaves}
      - {box: [0.24, 0.3, 0.01], at: [0, 0.06, 0.81], turn: [12, 0, 0], color: white}
      - {use: quill, at: [0.3, -0.18, 0.8], scale: 0.7}
      - {box: [0.28, 0.36, 0.07], at: [-0.52, -0.05, 0.835], color: carpet, repeat: {count: 3, step: [0.015, 0, 0.072], turn: [4, 0, 0]}}
      - {use: candlestick, at: [0.6, -0.1, 0.8]}

  globe:
    mount: floor
    parts:
      - {lathe: [[0, 0.24], [0.06, 0.2], [0.12, 0.04], [0.66, 0.05]], color: wood, sides: 8}
      - {ball: [0.27, 0.27, 0.27], at: [0, 0, 0.96], color: "#8FB0B8"}
      - {ball: [0.19, 0.17, 0.2], at: [0, 0.115, 0.92], color: "#CDB97F", pattern: true, sides: 8, repeat: {count: 3, turn: [115, 0, 0], step: [0, 0, 0.05]}}
      - {ring: [0.31, 0.015], at: [0, 0, 0.96], turn: [0, 90, 0], color: *brass}

  wall-map:
    mount: wall
    height: 1.8
    parts:
      - {box: [1.2, 0.02, 0.8], at: [0, 0.01, 0], color: "#A9C3C9"}
      - {box: [1.3, 0.04, 0.04], at: [0, 0.02, -0.4], color: wood, repeat: {count: 2, step: [0, 0, 0.8]}}
      - {prism: [[0.54, 0.27], [0.36, 0.32], [0.2, 0.26], [0.27, 0.14], [0.34, 0.06], [0.27, 0], [0.17, -0.08], [0.24, -0.2], [0.3, -0.33], [0.33, -0.16], [0.38, -0.06], [0.36, 0.02], [0.46, 0.12], [0.45, 0.21]], at: [0, 0.02, 0], color: "#A9B484", pattern: true}
      - {prism: [[0.04, 0.18], [-0.06, 0.28], [-0.3, 0.32], [-0.54, 0.27], [-0.44, 0.16], [-0.42, 0.02], [-0.34, 0.07], [-0.28, -0.02], [-0.22, 0.08], [-0.15, 0.03], [-0.19, -0.04], [-0.1, -0.25], [-0.04, -0.22], [-0.02, -0.05], [0.07, 0], [0.04, 0.09], [-0.1, 0.11], [-0.04, 0.16]], at: [0, 0.02, 0], color: "#D6C38A", pattern: true}

  cradle:
    aliases: [cot, crib]
    mount: floor
    top: [0, 0, 0.55]
    touch: [0, 0.25, 0.65]
    parts:
      - {prism: [[-0.42, 0.14], [-0.2, 0.02], [0, 0], [0.2, 0.02], [0.42, 0.14], [0.2, 0.12], [0.27, 0.72], [0, 0.82], [-0.27, 0.72], [-0.2, 0.12]], depth: 0.04, at: [0.5, 0, 0], turn: [90, 0, 0], color: wood*1.25, mirror: true}
      - {box: [0.96, 0.44, 0.2], at: [0, 0, 0.42], round: 0.05, color: upholstery}
      - {box: [0.24, 0.34, 0.1], at: [0.32, 0, 0.55], round: 0.04, color: white}
      - repeat: {count: 2, turn: [180, 0, 0]}
        parts:
          - {box: [1, 0.04, 0.04], at: [0, 0.24, 0.3], color: wood*1.25, repeat: {count: 2, step: [0, 0, 0.38]}}
          - {box: [0.03, 0.025, 0.36], at: [-0.36, 0.24, 0.49], color: trim, repeat: {count: 6, step: [0.144, 0, 0]}}
      - {loft: [[0.7, 0.14, 0.3, 0], [1.1, 0.13, 0.22, 0], [1.32, 0.02, 0.02, 0]], at: [0.46, 0, 0], color: white, sides: 8}

  rocking-horse:
    mount: floor
    parts:
      - {prism: [[-0.58, 0.18], [-0.3, 0.04], [0, 0], [0.3, 0.04], [0.58, 0.18], [0.28, 0.1], [-0.28, 0.1]], depth: 0.04, at: [0, -0.14, 0], color: carpet, repeat: {count: 2, step: [0, 0.28, 0]}}
      - {tube: [[0.32, 0.14, 0.1, 0.025], [0.18, 0.05, 0.52, 0.05]], color: trim, sides: 6, mirror: true, repeat: {count: 2, turn: [180, 0, 0]}}
      - {ball: [0.33, 0.13, 0.14], at: [0, 0, 0.56], color: trim, sides: 10}
      - {prism: [[0.12, 0.6], [0.3, 0.55], [0.35, 0.78], [0.48, 0.72], [0.53, 0.8], [0.36, 0.95], [0.33, 1.03], [0.26, 0.92]], depth: 0.11, color: trim}
      - {tube: [[0.28, 0, 0.95, 0.035], [0.19, 0, 0.84, 0.05], [0.12, 0, 0.68, 0.03]], color: wood, sides: 5}
      - {tube: [[-0.3, 0, 0.6, 0.02], [-0.42, 0, 0.58, 0.05], [-0.47, 0, 0.36, 0.01]], color: wood, sides: 5}
      - {ball: [0.12, 0.14, 0.1], at: [-0.03, 0, 0.63], color: carpet, sides: 8}
      - {ball: [0.016, 0.062, 0.016], at: [0.38, 0, 0.87], color: ink, sides: 6}

  toy-blocks:
    mount: floor
    parts:
      - {box: [0.26, 0.26, 0.26], at: [0.15, 0, 0.13], color: "#CF8F88"}
      - {box: [0.26, 0.26, 0.26], at: [-0.15, 0, 0.13], color: "#8FB0C9"}
      - {box: [0.26, 0.26, 0.26], at: [0, 0, 0.39], color: "#DCC47F"}
      - {text: a, fit: [0.18, 0.16], at: [0, 0.133, 0.39], color: white}
      - {text: b, fit: [0.18, 0.16], at: [0.15, 0.133, 0.13], color: white}
      - {text: c, fit: [0.18, 0.16], at: [-0.15, 0.133, 0.13], color: white}

  bunting:
    mount: wall
    height: 2.45
    parts:
      - {tube: [[0.8, 0.02, 0.12, 0.008], [0.4, 0.02, 0.02, 0.008], [0, 0.02, 0, 0.008]], color: wood, sides: 4, mirror: true}
      - {prism: &pennant [[-0.12, 0], [0.12, 0], [0, -0.28]], at: [0, 0.02, 0], color: "#DCC47F"}
      - {prism: *pennant, at: [0.3, 0.02, 0.015], turn: [0, 0, -5], color: "#CF8F88", mirror: true}
      - {prism: *pennant, at: [0.6, 0.02, 0.07], turn: [0, 0, -14], color: "#8FB0C9", mirror: true}

  # Churches and courts
  church-altar:
    mount: floor
    top: [0, 0.15, 1]
    touch: [0, 0.3, 1.05]
    parts:
      - {box: [2, 1, 0.12], at: [0, 0, 0.06], color: stone}
      - {box: [1.6, 0.66, 0.8], at: [0, 0, 0.52], color: stone*1.1}
      - {box: [1.72, 0.76, 0.22], at: [0, 0, 0.89], color: white}
      - {prism: [[-0.26, 1.005], [0.26, 1.005], [0.26, 0.42], [0, 0.28], [-0.26, 0.42]], depth: 0.78, color: carpet}
      - {prism: [[0, 0.86], [0.12, 0.66], [0, 0.46], [-0.12, 0.66]], depth: 0.79, color: gold, pattern: true}
      - {box: [0.07, 0.05, 0.85], at: [0, -0.22, 1.42], color: gold}
      - {box: [0.44, 0.052, 0.07], at: [0, -0.22, 1.62], color: gold, pattern: true}
      - {use: candlestick, at: [0.6, -0.15, 1], scale: 1.4, mirror: true}

  pew:
    mount: floor
    parts:
      - {box: [1.8, 0.42, 0.06], at: [0, 0.02, 0.44], color: wood*1.1}
      - {box: [1.8, 0.05, 0.55], at: [0, -0.21, 0.68], color: wood}
      - {prism: [[-0.27, 0], [0.27, 0], [0.27, 0.6], [0.05, 0.68], [-0.02, 0.98], [-0.15, 1.1], [-0.27, 0.98]], depth: 0.07, at: [0.92, 0, 0], turn: [90, 0, 0], color: wood*0.85, mirror: true}

  stained-glass:
    mount: wall
    height: 1.15
    parts:
      - {prism: &lancet [[-0.45, 0], [0.45, 0], [0.45, 1.05], [0.3, 1.4], [0, 1.65], [-0.3, 1.4], [-0.45, 1.05]], depth: 0.06, at: [0, 0.03, 0], color: trim}
      - {prism: *lancet, at: [0, 0.06, 0.1], scale: 0.84, color: "#6F8FCF", glows: true}
      - {prism: [[0, 0], [0.17, 0.2], [0, 0.4], [-0.17, 0.2]], at: [0.19, 0.066, 0.12], color: "#D9787C", glows: true, mirror: true, repeat: {count: 2, step: [0, 0, 0.4]}}
      - {prism: [[0, 0], [0.15, 0.18], [0, 0.36], [-0.15, 0.18]], at: [0, 0.068, 0.34], color: "#8FC49A", glows: true}
      - {ball: [0.18, 0.012, 0.18], at: [0, 0.066, 1.1], color: "#F6D878", glows: true, sides: 8}

  candle-stand:
    mount: floor
    parts:
      - {lathe: [[0, 0.2], [0.08, 0.03], [1.2, 0.02]], color: iron, sides: 6}
      - {box: [0.56, 0.05, 0.03], at: [0, 0, 1.2], color: iron}
      - {use: candlestick, at: [-0.24, 0, 1.21], repeat: {count: 3, step: [0.24, 0, 0]}}

  judges-bench:
    mount: floor
    top: [0, 0.35, 1.25]
    touch: [0, 0.55, 1.25]
    parts:
      - {box: [2.5, 1.2, 0.16], at: [0, 0, 0.08], color: wood*0.75}
      - {box: [2.2, 0.45, 1.05], at: [0, 0.3, 0.68], color: wood}
      - {box: [2.36, 0.58, 0.06], at: [0, 0.3, 1.22], color: wood*1.15}
      - {box: [0.5, 0.02, 0.72], at: [0.74, 0.53, 0.68], color: wood*0.85, mirror: true}
      - {box: [0.76, 0.6, 0.86], at: [0, 0.3, 0.825], color: carpet}
      - {use: scales, at: [0, 0.6, 0.55], scale: 1.1}
      - {prism: [[-0.4, 0.2], [0.4, 0.2], [0.4, 2], [0, 2.3], [-0.4, 2]], depth: 0.1, at: [0, -0.5, 0], color: wood*0.75}
      - {box: [0.58, 0.06, 0.95], at: [0, -0.44, 1.48], round: 0.025, color: carpet}
      - {use: candlestick, at: [0.95, 0.25, 1.25], mirror: true}

  balustrade:
    mount: floor
    parts:
      - {box: [2, 0.16, 0.08], at: [0, 0, 0.04], color: wood, repeat: {count: 2, step: [0, 0, 0.82]}}
      - {lathe: [[0.08, 0.03], [0.26, 0.065], [0.6, 0.028], [0.82, 0.04]], at: [-0.875, 0, 0], color: wood*1.12, sides: 6, repeat: {count: 8, step: [0.25, 0, 0]}}

  justice-banner:
    mount: wall
    height: 1.95
    parts:
      - {prism: [[-0.45, 0.65], [0.45, 0.65], [0.45, -0.45], [0, -0.7], [-0.45, -0.45]], depth: 0.02, at: [0, 0.02, 0], color: carpet}
      - {box: [1.05, 0.05, 0.05], at: [0, 0.03, 0.66], color: *brass}
      - {prism: [[0, 0.42], [0.02, 0.32], [0.27, 0.32], [0.27, 0.28], [0.02, 0.28], [0.02, -0.24], [0.15, -0.3], [0, -0.3]], at: [0, 0.032, 0], color: "#DCC47F", pattern: true, mirror: true}
      - {prism: [[0.24, 0.28], [0.255, 0.28], [0.255, 0], [0.37, 0], [0.31, -0.08], [0.19, -0.08], [0.13, 0], [0.24, 0]], at: [0, 0.032, 0], color: "#DCC47F", pattern: true, mirror: true}

  counting-table:
    mount: floor
    parts:
      - {use: table}
      - {box: [1.1, 0.82, 0.2], at: [0, 0, 0.68], color: leaves}
      - {use: scales, at: [0.32, -0.1, 0.78]}
      - {lathe: [[0.78, 0.045], [0.86, 0.045]], at: [-0.12, 0.2, 0], color: gold, sides: 8, repeat: {count: 3, step: [0.11, 0.03, -0.02]}}
      - {use: coin-purse, at: [-0.4, -0.1, 0.78]}

  strongboxes:
    mount: floor
    parts:
      - &strongbox
        parts:
          - {box: [0.95, 0.55, 0.55], at: [0, 0, 0.275], round: 0.04, color: wood*0.85}
          - {box: [0.08, 0.57, 0.56], at: [0.3, 0, 0.28], color: iron, mirror: true}
          - {box: [0.12, 0.03, 0.15], at: [0, 0.28, 0.36], color: *brass}
      - {<<: *strongbox, at: [0.12, 0, 0.56], turn: [8, 0, 0], scale: 0.65}
      - {use: coin-purse, at: [-0.33, 0.05, 0.55]}

  # Castles and Venice
  battlement:
    mount: floor
    parts:
      - {box: [2, 0.4, 0.85], at: [0, 0, 0.425], color: stone}
      - {box: [0.56, 0.44, 0.48], at: [0.5, 0, 1.09], color: stone*1.08, mirror: true}
      - {box: [0.42, 0.41, 0.18], at: [-0.6, 0, 0.2], color: stone*0.9, pattern: true, repeat: {count: 3, step: [0.6, 0, 0.2]}}

  tower:
    aliases: [turret]
    mount: floor
    parts:
      - {lathe: [[0, 1.7], [1, 1.5], [4.8, 1.45], [5.2, 1.8], [5.7, 1.8]], color: stone, sides: 12}
      - {box: [0.6, 0.3, 0.5], at: [0, 1.6, 5.95], color: stone*1.08, repeat: {count: 8, turn: [45, 0, 0]}}
      - {lathe: [[5.7, 1.4], [8, 0.02]], color: carpet, sides: 12}
      - {box: [0.2, 0.1, 0.8], at: [0, 1.46, 2.3], color: dark, repeat: {count: 2, step: [0, -0.02, 1.6]}}
      - {tube: [[0, 0, 7.9, 0.03], [0, 0, 9, 0.03]], color: iron, sides: 4}
      - {prism: [[0, 8.5], [1.1, 8.75], [0, 9]], color: gold}

  curtain-wall:
    mount: floor
    parts:
      - {box: [6, 0.6, 3], at: [0, 0, 1.5], color: stone*0.95}
      - {use: battlement, at: [-2, 0.2, 2.9], repeat: {count: 3, step: [2, 0, 0]}}
      - {use: banner, at: [1.5, 0.3, 2], scale: 1.3, mirror: true}

  palazzo:
    mount: floor
    parts:
      - {box: [5, 3, 6.6], at: [0, 0, 3.3], color: facade}
      - &palazzo-front
        parts:
          - {box: [5.1, 3.1, 0.16], at: [0, 0, 2.7], color: trim, repeat: {count: 2, step: [0, 0, 3.85]}}
          - {loft: [[6.6, 2.8, 1.8, 0], [7.4, 1.6, 0.3, 0]], squareness: 12, color: "#A8705E"}
          - {lathe: [[6.8, 0.18], [7.7, 0.18], [8.2, 0.42]], at: [1.7, 0.9, 0], color: facade, sides: 8}
          - repeat: {count: 3, step: [1.55, 0, 0]}
            parts:
              - {prism: *lancet, depth: 0.06, at: [-1.55, 1.5, 0], scale: 1.45, color: trim}
              - {prism: *lancet, depth: 0.1, at: [-1.55, 1.5, 0], scale: 1.25, color: dark*1.9}
          - repeat: {count: 4, step: [1.1, 0, 0]}
            parts:
              - {prism: *lancet, depth: 0.08, at: [-1.65, 1.5, 3.3], scale: 1.15, color: trim}
              - {prism: *lancet, depth: 0.16, at: [-1.65, 1.5, 3.4], scale: 0.9, color: glass*0.6}
              - {ring: [0.2, 0.06], at: [-1.65, 1.52, 5.75], turn: [0, 90, 0], color: trim, sides: 8}
          - {box: [2.4, 0.5, 0.08], at: [0, 1.75, 3.1], color: trim, repeat: {count: 2, step: [0, 0, 0.7]}}
          - {box: [0.08, 0.08, 0.7], at: [-1.12, 1.94, 3.45], color: trim, repeat: {count: 8, step: [0.32, 0, 0]}}

  ochre-palazzo:
    mount: floor
    parts:
      - {scale: 0.88, parts: [{box: [5, 3, 6.6], at: [0, 0, 3.3], color: "#D9BC84"}, *palazzo-front]}

  gondola:
    mount: floor
    parts:
      - {loft: [[0, 1.6, 0.28, 0], [0.36, 2.15, 0.5, 0]], squareness: 1.5, color: black}
      - {loft: [[0.36, 1.7, 0.38, 0], [0.37, 1.7, 0.38, 0]], squareness: 1.5, color: carpet}
      - {tube: [[1.5, 0, 0.18, 0.18], [2.05, 0, 0.4, 0.12], [2.35, 0, 0.78, 0.06], [2.42, 0, 1.15, 0.03]], color: black, sides: 6, mirror: true}
      - {prism: [[2.38, 1.05], [2.5, 1.1], [2.72, 1.2], [2.62, 1.42], [2.36, 1.46]], depth: 0.03, color: silver}
      - {box: [0.24, 0.03, 0.04], at: [2.48, 0, 0.74], color: silver, repeat: {count: 4, step: [0.02, 0, 0.085]}}
      - {box: [0.14, 0.6, 0.5], at: [-0.4, 0, 0.6], turn: [0, 0, -12], round: 0.05, color: carpet}
      - {tube: [[-1.2, 0.2, 1.5, 0.02], [-1.9, 0.6, 0, 0.035]], color: wood*1.3, sides: 5}

  mooring-pole:
    mount: floor
    parts:
      - {lathe: [[0, 0.07], [2.2, 0.07]], color: trim, sides: 8}
      - {lathe: [[0.2, 0.074], [0.42, 0.074]], color: carpet, pattern: true, sides: 8, repeat: {count: 5, step: [0, 0, 0.44]}}
      - {ball: [0.1, 0.1, 0.12], at: [0, 0, 2.27], color: *brass, sides: 8}

  canal-side:
    mount: floor
    parts:
      - {use: palazzo, at: [0, -3.2, 0]}
      - {use: gondola, at: [0, -0.4, -0.1], scale: 0.9}
      - {use: mooring-pole, at: [1.7, -1.2, -0.1], mirror: true}

  quay:
    mount: floor
    parts:
      - {box: [2, 0.34, 0.16], at: [0, 0, 0.06], color: stone*1.1}
      - {lathe: [[0.14, 0.11], [0.45, 0.09], [0.52, 0.13], [0.6, 0.04]], color: stone*1.1, sides: 8}

  well-head:
    mount: floor
    top: [0, 0.45, 0.95]
    touch: [0, 0.5, 0.95]
    parts:
      - {lathe: [[0, 0.85], [0.12, 0.85]], color: stone*0.92, sides: 8}
      - {lathe: [[0.12, 0.45], [0.5, 0.48], [0.8, 0.58], [0.82, 0.64], [0.94, 0.64]], color: stone*1.1, sides: 8}
      - {lathe: [[0.94, 0.44], [0.945, 0.44]], color: dark, sides: 8}
      - {tube: [[0.54, 0, 0.94, 0.022], [0.54, 0, 1.6, 0.022], [0.34, 0, 1.92, 0.022], [0, 0, 2.05, 0.022]], color: iron, sides: 5, mirror: true}
      - {tube: [[0, 0, 2.05, 0.01], [0, 0, 1.5, 0.01]], color: iron, sides: 4}
      - {lathe: [[1.28, 0.09], [1.5, 0.13]], color: wood, sides: 8}

  # Schools
  school-desk:
    mount: floor
    top: [0, 0.2, 0.66]
    touch: [0, 0.2, 0.7]
    parts:
      - {box: [0.72, 0.46, 0.04], at: [0, 0.2, 0.64], color: wood*1.35}
      - {box: [0.64, 0.38, 0.1], at: [0, 0.2, 0.57], color: wood}
      - {box: [0.035, 0.035, 0.54], at: [0.3, 0.03, 0.27], color: iron, mirror: true, repeat: {count: 2, step: [0, 0.34, 0]}}
      - {box: [0.26, 0.2, 0.02], at: [0.06, 0.2, 0.67], turn: [10, 0, 0], color: white}
      - {use: chair, at: [0, -0.24, 0], scale: 0.78}

  school-desks:
    mount: floor
    parts: [{use: school-desk, at: [0.48, 0, 0], mirror: true}]

  blackboard:
    aliases: [chalkboard]
    mount: wall
    height: 1.55
    touch: [0, 0.06, -0.2]
    parts:
      - {box: [2, 0.04, 1.1], at: [0, 0.02, 0], color: wood*1.2}
      - {box: [1.88, 0.01, 0.98], at: [0, 0.04, 0], color: "#3F5A4E"}
      - {box: [2, 0.12, 0.03], at: [0, 0.06, -0.55], color: wood*1.2}
      - {text: a b c, fit: [0.9, 0.2], at: [0.35, 0.048, 0.24], color: white}
      - {text: 2 + 3 = 5, fit: [1.2, 0.17], at: [-0.1, 0.048, -0.16], color: white}

  school-lockers:
    mount: floor
    parts:
      - {box: [1.64, 0.4, 1.7], at: [0, 0, 0.85], color: upholstery*0.75}
      - repeat: {count: 4, step: [0.4, 0, 0]}
        parts:
          - {box: [0.35, 0.02, 1.52], at: [-0.6, 0.2, 0.88], color: upholstery}
          - {box: [0.2, 0.01, 0.02], at: [-0.6, 0.212, 1.38], color: iron, pattern: true, repeat: {count: 3, step: [0, 0, 0.06]}}
          - {box: [0.035, 0.03, 0.12], at: [-0.71, 0.22, 0.9], color: silver}

  art-display:
    mount: wall
    height: 1.65
    parts:
      - {box: [1.4, 0.03, 0.85], at: [0, 0.015, 0], color: "#C2A987"}
      - {use: drawing, at: [0.44, 0.036, 0.03], turn: [0, 0, 4], mirror: true}
      - {use: drawing, at: [0, 0.036, -0.34], turn: [0, 0, -5]}

  goalposts:
    mount: floor
    parts:
      - {box: [0.08, 0.08, 1.7], at: [1.3, 0.35, 0.85], color: white, mirror: true}
      - {box: [2.68, 0.08, 0.08], at: [0, 0.35, 1.74], color: white}
      - {tube: [[-1.3, 0.35, 1.72, 0.008], [-1.3, -0.45, 0, 0.008]], color: trim, sides: 3, repeat: {count: 9, step: [0.325, 0, 0]}}
      - {box: [2.6, 0.014, 0.014], at: [0, -0.44, 0.02], color: trim, repeat: {count: 5, step: [0, 0.158, 0.34]}}
      - {ball: [0.13, 0.13, 0.13], at: [0.5, 0.2, 0.13], color: "#D98A5E", sides: 10}

  swing:
    mount: floor
    touch: [0.5, 0, 0.6]
    parts:
      - {tube: [[1.15, 0.55, 0, 0.04], [1.05, 0, 2.1, 0.04]], color: carpet, sides: 6, mirror: true, repeat: {count: 2, turn: [180, 0, 0]}}
      - {tube: [[-1.1, 0, 2.1, 0.045], [1.1, 0, 2.1, 0.045]], color: carpet, sides: 6}
      - mirror: true
        parts:
          - {tube: [[0.28, 0, 2.1, 0.01], [0.28, 0, 0.48, 0.01]], color: iron, sides: 4, repeat: {count: 2, step: [0.42, 0, 0]}}
          - {box: [0.5, 0.2, 0.05], at: [0.49, 0, 0.46], color: "#DCC47F"}

  slide:
    mount: floor
    parts:
      - {prism: [[-0.6, 1.4], [-1, 1.4], [-1, 1.3], [-0.62, 1.3], [0.8, 0.1], [1.2, 0.05], [1.2, 0.15], [0.85, 0.2]], depth: 0.5, color: "#DCC47F"}
      - {tube: [[-1.3, -0.26, 0, 0.03], [-1, -0.26, 1.75, 0.03], [-0.65, -0.26, 1.7, 0.03], [-0.65, -0.26, 0, 0.03]], color: upholstery, sides: 5, repeat: {count: 2, step: [0, 0.52, 0]}}
      - {box: [0.08, 0.5, 0.03], at: [-1.25, 0, 0.28], color: upholstery, repeat: {count: 4, step: [0.048, 0, 0.28]}}

  hopscotch:
    mount: floor
    parts:
      - {box: [0.42, 0.42, 0.01], at: [0, -0.9, 0.012], color: "#DCC47F", repeat: {count: 3, step: [0, 0.9, 0]}}
      - {box: [0.42, 0.42, 0.01], at: [0.225, -0.45, 0.012], color: "#CF9F9C", mirror: true, repeat: {count: 2, step: [0, 0.9, 0]}}

  railings:
    mount: floor
    parts:
      - {box: [2, 0.2, 0.3], at: [0, 0, 0.15], color: facade}
      - {box: [2, 0.04, 0.04], at: [0, 0, 1.1], color: leaves*0.7}
      - {box: [0.03, 0.03, 0.95], at: [-0.875, 0, 0.77], color: leaves*0.7, repeat: {count: 8, step: [0.25, 0, 0]}}

  schoolhouse:
    mount: floor
    parts:
      - {box: [7, 3.4, 3.4], at: [0, 0, 1.7], color: facade}
      - {prism: [[-2, 3.4], [2, 3.4], [0, 4.8]], depth: 7.3, turn: [90, 0, 0], color: iron*1.3}
      - {prism: [[-1.2, 0], [1.2, 0], [1.2, 3.8], [0, 5], [-1.2, 3.8]], depth: 0.8, at: [0, 1.7, 0], color: facade*1.08}
      - {box: [1.2, 0.06, 2.1], at: [0, 2.1, 1.05], color: upholstery}
      - {box: [2, 0.06, 0.5], at: [0, 2.1, 2.6], color: trim}
      - {text: school, fit: [1.8, 0.34], at: [0, 2.14, 2.6], color: ink}
      - {use: wall-clock, at: [0, 2.1, 3.7], scale: 2}
      - {use: window, at: [2.35, 1.7, 1.9], scale: 1.3, mirror: true}
