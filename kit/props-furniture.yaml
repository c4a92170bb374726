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
