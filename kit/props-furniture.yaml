format: 1

# Set dressing. It takes its colours from the room's theme, and stays muted.
props:
  side-table:
    mount: floor
    parts:
      - {lathe: [[0, 0.2], [0.04, 0.19], [0.09, 0.05], [0.8, 0.04]], color: wood*0.85}
      - {lathe: [[0.8, 0.29], [0.85, 0.3]], color: wood, sides: 20}

  sofa:
    mount: floor
    parts:
      - {box: [1.7, 0.72, 0.2], at: [0, 0, 0.26], round: 0.04, color: upholstery}
      - {box: [0.72, 0.58, 0.14], at: [0.365, 0.08, 0.42], round: 0.05, color: upholstery*1.06, mirror: true}
      - {box: [0.16, 0.74, 0.46], at: [0.81, 0, 0.42], round: 0.06, color: upholstery, mirror: true}
      - {box: [1.6, 0.18, 0.6], at: [0, -0.28, 0.61], round: 0.07, color: upholstery}
      - {box: [0.06, 0.06, 0.17], at: [0.78, -0.28, 0.085], color: wood, mirror: true, repeat: {count: 2, step: [0, 0.56, 0]}}

  pot-plant:
    mount: floor
    parts:
      - {lathe: [[0, 0.14], [0.42, 0.21], [0.43, 0.235], [0.49, 0.235]], color: "#B0917C"}
      - {tube: [[0, 0, 0.45, 0.018], [0, 0, 1.3, 0.01]], color: leaves*0.8, sides: 4}
      - {prism: [[0, 0], [0.07, 0.16], [0.085, 0.3], [0, 0.5], [-0.085, 0.3], [-0.07, 0.16]], depth: 0.004, at: [0, 0, 0.58], turn: [0, 40, 0], color: leaves, repeat: {count: 13, step: [0, 0, 0.055], turn: [137.5, 0, 0]}}

  sconce:
    mount: wall
    height: 1.92
    parts:
      - {tube: [[0, 0, -0.16, 0.02], [0, 0.13, -0.14, 0.012], [0, 0.13, 0, 0.012]], color: "#B59A62", sides: 5}
      - {lathe: [[0, 0.115], [0.19, 0.07]], at: [0, 0.13, 0], color: lamp, glows: true, sides: 10}
      - {prism: [[-0.06, 0.19], [0.06, 0.19], [0.24, 0.62], [0, 0.68], [-0.24, 0.62]], depth: 0.004, at: [0, 0.012, 0], color: wall*1.08, unlined: true}
      - {prism: [[-0.1, 0], [0.1, 0], [0.22, -0.4], [0, -0.45], [-0.22, -0.4]], depth: 0.004, at: [0, 0.012, 0], color: wall*1.06, unlined: true}

  picture:
    mount: wall
    height: 1.8
    parts:
      - {box: [0.95, 0.04, 0.66], at: [0, 0.02, 0], color: wood}
      - {box: [0.83, 0.01, 0.54], at: [0, 0.04, 0], color: "#DDBFA6"}
      - {prism: [[-0.41, -0.27], [0.41, -0.27], [0.41, -0.08], [0.14, 0.14], [-0.08, -0.1], [-0.22, 0.02], [-0.41, -0.14]], at: [0, 0.043, 0], color: "#97899A", pattern: true}
      - {ball: [0.06, 0.004, 0.06], at: [-0.24, 0.046, 0.15], color: lamp, pattern: true}

  ceiling-lamp:
    mount: ceiling
    parts:
      - {lathe: [[-0.16, 0.08], [-0.12, 0.22], [-0.04, 0.3]], color: lamp, glows: true}
      - {lathe: [[-0.04, 0.33], [0, 0.33]], color: trim}

  parapet:
    mount: floor
    parts:
      - {box: [2, 0.2, 0.75], at: [0, 0, 0.375], color: stone}
      - {box: [2, 0.28, 0.08], at: [0, 0, 0.79], color: stone*1.1}

  tree:
    mount: floor
    parts:
      - {lathe: [[0, 0.22], [0.4, 0.15], [2.2, 0.11]], color: wood, sides: 7}
      - {ball: [1.2, 1.2, 1], at: [0, 0, 3.1], color: leaves, sides: 9}
      - {ball: [0.75, 0.75, 0.62], at: [0.8, 0, 2.6], color: leaves*0.93, sides: 8, repeat: {count: 3, turn: [120, 0, 0], step: [0, 0, 0.14]}}

  lamp-table:
    mount: floor
    parts:
      - {box: [0.5, 0.42, 0.5], at: [0, 0, 0.35], round: 0.015, color: wood}
      - {box: [0.4, 0.02, 0.16], at: [0, 0.21, 0.47], color: wood*0.9, repeat: {count: 2, step: [0, 0, -0.2]}}
      - {box: [0.05, 0.36, 0.1], at: [0.2, 0, 0.05], color: wood*0.8, mirror: true}
      - {lathe: [[0.6, 0.06], [0.72, 0.085], [0.9, 0.02]], color: trim}
      - {lathe: [[0.88, 0.17], [1.1, 0.1]], color: lamp, glows: true, sides: 12}

  armchair:
    mount: floor
    parts:
      - {box: [0.66, 0.66, 0.34], at: [0, 0.04, 0.3], round: 0.07, color: upholstery*1.06}
      - {box: [0.15, 0.72, 0.5], at: [0.38, 0, 0.38], round: 0.06, color: upholstery, mirror: true}
      - {box: [0.78, 0.18, 0.8], at: [0, -0.29, 0.58], round: 0.08, color: upholstery}
      - {box: [0.06, 0.6, 0.14], at: [0.34, 0, 0.07], color: wood, mirror: true}

  chair:
    mount: floor
    parts:
      - {box: [0.44, 0.44, 0.07], at: [0, 0, 0.45], round: 0.02, color: upholstery}
      - {box: [0.42, 0.05, 0.3], at: [0, -0.2, 0.8], round: 0.02, color: wood}
      - {box: [0.04, 0.04, 0.43], at: [0.19, 0.19, 0.215], color: wood, mirror: true}
      - {box: [0.04, 0.04, 0.8], at: [0.19, -0.2, 0.4], color: wood, mirror: true}

  table:
    mount: floor
    parts:
      - {box: [1.5, 0.8, 0.06], at: [0, 0, 0.74], color: wood*1.1}
      - {box: [0.07, 0.07, 0.72], at: [0.66, -0.32, 0.36], color: wood, mirror: true, repeat: {count: 2, step: [0, 0.64, 0]}}

  dining-table:
    mount: floor
    parts:
      - {use: table}
      - {box: [1.54, 0.5, 0.1], at: [0, 0, 0.725], color: trim}
      - repeat: {count: 2, turn: [180, 0, 0]}
        parts:
          - {use: chair, at: [0.36, -0.56, 0], mirror: true}
          - {lathe: [[0.775, 0.08], [0.79, 0.12]], at: [0.36, -0.2, 0], color: white, mirror: true, sides: 10}
      - {lathe: [[0.77, 0.05], [0.8, 0.015], [1, 0.015]], color: "#B59A62", sides: 6}
      - {ball: [0.02, 0.02, 0.04], at: [0, 0, 1.04], color: lamp, glows: true, sides: 6}

  low-table:
    mount: floor
    parts:
      - {box: [1.1, 0.65, 0.05], at: [0, 0, 0.34], round: 0.02, color: wood}
      - {box: [0.06, 0.5, 0.32], at: [0.45, 0, 0.16], color: wood*0.85, mirror: true}
      - {lathe: [[0.365, 0.05], [0.43, 0.09], [0.52, 0.03]], at: [0.2, 0, 0], color: trim, sides: 10}

  sideboard:
    mount: floor
    parts:
      - {box: [1.5, 0.45, 0.7], at: [0, 0, 0.47], color: wood}
      - {box: [1.56, 0.5, 0.04], at: [0, 0, 0.84], color: wood*1.12}
      - {box: [0.42, 0.02, 0.54], at: [-0.48, 0.225, 0.47], color: wood*0.9, repeat: {count: 3, step: [0.48, 0, 0]}}
      - {box: [0.07, 0.4, 0.12], at: [0.68, 0, 0.06], color: wood*0.8, mirror: true}
      - {lathe: [[0.86, 0.06], [0.98, 0.11], [1.12, 0.04], [1.18, 0.07]], at: [0.4, 0, 0], color: upholstery, sides: 10}

  bookcase:
    mount: floor
    parts:
      - {box: [1.3, 0.06, 2.1], at: [0, -0.15, 1.05], color: wood*0.6}
      - {box: [0.05, 0.36, 2.1], at: [0.65, 0, 1.05], color: wood, mirror: true}
      - {box: [1.3, 0.36, 0.05], at: [0, 0, 0.06], color: wood, repeat: {count: 6, step: [0, 0, 0.404]}}
      - repeat: {count: 5, step: [0.012, 0, 0.404]}
        parts:
          - {box: [0.11, 0.22, 0.3], at: [-0.56, 0, 0.235], color: carpet, repeat: {count: 3, step: [0.38, 0, 0]}}
          - {box: [0.09, 0.22, 0.25], at: [-0.45, 0, 0.21], color: upholstery, repeat: {count: 3, step: [0.37, 0, 0]}}
          - {box: [0.1, 0.22, 0.28], at: [-0.34, 0, 0.225], color: "#B9A27A", repeat: {count: 3, step: [0.4, 0, 0]}}

  clock:
    mount: floor
    parts:
      - {box: [0.46, 0.32, 0.4], at: [0, 0, 0.2], color: wood, repeat: {count: 2, step: [0, 0, 1.55]}}
      - {box: [0.34, 0.26, 1.2], at: [0, 0, 1], color: wood*0.9}
      - {ball: [0.16, 0.01, 0.16], at: [0, 0.16, 1.75], color: trim}
      - {prism: [[-0.01, 0.12], [-0.01, -0.01], [0.08, -0.01], [0.08, 0.01], [0.01, 0.01], [0.01, 0.12]], at: [0, 0.172, 1.75], color: ink}
      - {ball: [0.07, 0.01, 0.07], at: [0, 0.135, 0.8], color: "#B59A62"}

  bed:
    mount: floor
    parts:
      - {box: [1.5, 0.08, 1.1], at: [0, -1, 0.55], round: 0.03, color: wood}
      - {box: [1.4, 1.95, 0.4], at: [0, 0, 0.3], round: 0.07, color: trim}
      - {box: [1.46, 1.35, 0.4], at: [0, 0.33, 0.33], round: 0.08, color: upholstery}
      - {box: [0.55, 0.36, 0.14], at: [0.33, -0.72, 0.56], round: 0.06, color: white, mirror: true}

  wardrobe:
    mount: floor
    parts:
      - {box: [1.1, 0.55, 2], at: [0, 0, 1], color: wood}
      - {box: [0.46, 0.02, 1.7], at: [0.26, 0.275, 1.04], color: wood*0.9, mirror: true}
      - {box: [1.18, 0.6, 0.08], at: [0, 0, 2.02], color: wood*1.1}
      - {ball: [0.025, 0.025, 0.025], at: [0.07, 0.3, 1.05], color: "#B59A62", mirror: true, sides: 6}

  reception:
    mount: floor
    parts:
      - {box: [2.2, 0.6, 1], at: [0, 0, 0.5], color: wood}
      - {box: [2.3, 0.7, 0.05], at: [0, 0, 1.025], color: trim}
      - {box: [0.58, 0.02, 0.66], at: [-0.7, 0.3, 0.52], color: wood*0.88, repeat: {count: 3, step: [0.7, 0, 0]}}
      - {lathe: [[1.05, 0.06], [1.08, 0.015], [1.22, 0.015]], at: [0.8, 0, 0], color: "#B59A62", sides: 6}
      - {lathe: [[1.2, 0.13], [1.33, 0.07]], at: [0.8, 0, 0], color: lamp, glows: true, sides: 10}

  screen:
    aliases: [cover]
    mount: floor
    parts:
      - repeat: {count: 3, step: [0.56, 0, 0]}
        parts:
          - {box: [0.54, 0.04, 1.7], at: [-0.56, 0, 0.87], color: wood*0.8}
          - {box: [0.44, 0.05, 0.46], at: [-0.56, 0, 0.38], color: trim, repeat: {count: 3, step: [0, 0, 0.51]}}

  cushion:
    mount: floor
    parts:
      - {box: [0.6, 0.6, 0.12], at: [0, 0, 0.06], round: 0.05, color: carpet}

  window:
    mount: wall
    height: 1.72
    parts:
      - {box: [1.1, 0.05, 1.3], at: [0, 0.025, 0], color: trim}
      - {box: [0.45, 0.01, 0.55], at: [0.25, 0.05, -0.3], color: sky*1.12, glows: true, mirror: true, repeat: {count: 2, step: [0, 0, 0.6]}}
      - {box: [1.24, 0.12, 0.05], at: [0, 0.06, -0.66], color: trim}

  curtains:
    mount: wall
    height: 1.72
    parts:
      - {use: window}
      - {prism: [[0.3, 0.75], [0.74, 0.75], [0.74, -0.85], [0.52, -0.85], [0.58, -0.3]], depth: 0.06, at: [0, 0.1, 0], color: carpet, mirror: true}
      - {box: [1.6, 0.14, 0.14], at: [0, 0.08, 0.78], color: carpet*0.85}

  portrait:
    mount: wall
    height: 1.85
    parts:
      - {box: [0.66, 0.05, 0.86], at: [0, 0.025, 0], color: "#B59A62"}
      - {box: [0.54, 0.01, 0.74], at: [0, 0.05, 0], color: "#5E6660"}
      - {prism: [[-0.22, -0.37], [0.22, -0.37], [0.17, -0.1], [0, -0.02], [-0.17, -0.1]], at: [0, 0.054, 0], color: carpet, pattern: true}
      - {ball: [0.1, 0.008, 0.13], at: [0, 0.058, 0.1], color: "#D8BBA0", pattern: true}

  mirror:
    mount: wall
    height: 1.7
    parts:
      - {box: [0.62, 0.03, 0.8], at: [0, 0.015, 0], round: 0.014, color: steel}
      - {box: [0.54, 0.01, 0.72], at: [0, 0.03, 0], color: glass}
      - {prism: [[-0.2, -0.1], [-0.2, -0.2], [0.15, 0.22], [0.06, 0.22]], at: [0, 0.033, 0], color: white, pattern: true}

  banner:
    mount: wall
    height: 1.9
    parts:
      - {prism: [[-0.32, 0.65], [0.32, 0.65], [0.32, -0.65], [0, -0.42], [-0.32, -0.65]], depth: 0.02, at: [0, 0.03, 0], color: carpet}
      - {prism: [[0, 0.38], [0.17, 0.12], [0, -0.14], [-0.17, 0.12]], at: [0, 0.042, 0], color: "#C4AE7A", pattern: true}
      - {tube: [[-0.4, 0.04, 0.66, 0.02], [0.4, 0.04, 0.66, 0.02]], color: iron, sides: 5}
