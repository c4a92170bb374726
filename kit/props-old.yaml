format: 1

# Set dressing for dungeons, temples and caves.
props:
  stone-stand:
    mount: floor
    parts:
      - {lathe: [[0, 0.3], [0.1, 0.3], [0.15, 0.18], [0.7, 0.16], [0.76, 0.28], [0.84, 0.28]], color: stone, sides: 8}

  barrel:
    mount: floor
    parts:
      - {lathe: [[0, 0.26], [0.22, 0.31], [0.42, 0.325], [0.62, 0.31], [0.84, 0.26]], color: wood, sides: 12}
      - {lathe: [[0.18, 0.312], [0.23, 0.32]], color: iron, sides: 12}
      - {lathe: [[0.61, 0.32], [0.66, 0.312]], color: iron, sides: 12}

  column:
    mount: floor
    parts:
      - {box: [0.62, 0.62, 0.18], at: [0, 0, 0.09], color: stone, repeat: {count: 2, step: [0, 0, 2.71]}}
      - {lathe: [[0.18, 0.29], [0.28, 0.23], [2.6, 0.2], [2.72, 0.29]], color: stone*1.08, sides: 10}

  broken-column:
    mount: floor
    parts:
      - {box: [0.66, 0.66, 0.18], at: [0, 0, 0.09], color: stone}
      - {lathe: [[0.18, 0.3], [0.28, 0.24], [0.95, 0.23]], color: stone*1.08, sides: 10}
      - {ball: [0.2, 0.17, 0.14], at: [0.03, 0, 0.95], turn: [0, 0, 25], color: stone*1.08, sides: 5}
      - {ball: [0.2, 0.16, 0.12], at: [0.48, 0.14, 0.08], color: stone, sides: 5}

  statue:
    mount: floor
    parts:
      - {box: [0.62, 0.55, 0.55], at: [0, 0, 0.275], color: stone}
      - {loft: [[0.55, 0.25, 0.2, 0], [1.3, 0.17, 0.13, 0], [1.6, 0.25, 0.14, 0], [1.7, 0.07, 0.07, 0]], color: stone*1.15, sides: 10}
      - {ball: [0.12, 0.13, 0.15], at: [0, 0.01, 1.83], color: stone*1.15, sides: 8}
      - {tube: [[0.23, 0, 1.57, 0.06], [0.25, 0.08, 1.28, 0.055], [0.03, 0.19, 1.38, 0.045]], color: stone*1.15, mirror: true, sides: 6}

  brazier:
    mount: floor
    parts:
      - {tube: [[0.26, 0, 0, 0.02], [0.1, 0, 0.7, 0.02]], color: iron, sides: 4, repeat: {count: 3, turn: [120, 0, 0]}}
      - {lathe: [[0.68, 0.1], [0.86, 0.3], [0.9, 0.3]], color: iron, sides: 10}
      - {lathe: [[0.9, 0.2], [1, 0.18], [1.26, 0.005]], color: "#F5B25E", glows: true, sides: 6}

  urns:
    mount: floor
    parts:
      - {lathe: &urn [[0, 0.13], [0.35, 0.27], [0.62, 0.2], [0.72, 0.1], [0.8, 0.15]], color: "#AD8A72", sides: 10}
      - {lathe: *urn, at: [0.44, 0.08, 0], scale: 0.62, color: "#9C8070", sides: 10}

  tomb:
    mount: floor
    parts:
      - {box: [1.9, 0.75, 0.62], at: [0, 0, 0.31], color: stone*0.92}
      - {box: [2, 0.85, 0.14], at: [0, 0, 0.69], round: 0.03, color: stone*1.08}
      - {box: [1.2, 0.1, 0.03], at: [0, 0, 0.77], color: stone*0.85}
      - {box: [0.1, 0.5, 0.03], at: [0.28, 0, 0.771], color: stone*0.85}

  weapon-rack:
    mount: floor
    parts:
      - {box: [0.08, 0.3, 1.3], at: [0.62, 0, 0.65], color: wood, mirror: true}
      - {box: [1.3, 0.08, 0.08], at: [0, -0.06, 0.25], color: wood, repeat: {count: 2, step: [0, 0, 0.9]}}
      - repeat: {count: 4, step: [0.28, 0, 0]}
        parts:
          - {tube: [[-0.42, 0.08, 0, 0.018], [-0.42, 0, 1.75, 0.018]], color: wood*1.2, sides: 5}
          - {prism: [[0, 0.3], [0.05, 0.08], [0, 0], [-0.05, 0.08]], depth: 0.02, at: [-0.42, 0, 1.72], color: steel}

  throne:
    mount: floor
    parts:
      - {box: [1.5, 1.1, 0.16], at: [0, 0, 0.08], color: stone}
      - {box: [0.8, 0.65, 0.48], at: [0, -0.05, 0.4], color: "#B59A62"}
      - {prism: [[-0.4, 0.5], [0.4, 0.5], [0.4, 1.7], [0, 2.05], [-0.4, 1.7]], depth: 0.12, at: [0, -0.36, 0], color: "#B59A62"}
      - {box: [0.56, 0.06, 0.95], at: [0, -0.28, 1.18], round: 0.025, color: carpet}
      - {box: [0.6, 0.55, 0.08], at: [0, 0, 0.67], round: 0.03, color: carpet}

  wall-torch:
    mount: wall
    height: 1.85
    parts:
      - {tube: [[0, 0.02, -0.3, 0.022], [0, 0.17, 0.02, 0.04]], color: iron, sides: 6}
      - {lathe: [[0.03, 0.05], [0.11, 0.08], [0.32, 0.004]], at: [0, 0.18, 0], color: "#F9C56E", glows: true, sides: 6}

  shield:
    mount: wall
    height: 1.85
    parts:
      - {box: [0.05, 0.02, 1.05], at: [0, 0.02, 0], turn: [0, 0, 42], color: steel, mirror: true}
      - {prism: [[-0.26, 0.28], [0.26, 0.28], [0.24, -0.1], [0, -0.36], [-0.24, -0.1]], depth: 0.04, at: [0, 0.05, 0], color: carpet}
      - {box: [0.08, 0.01, 0.54], at: [0, 0.07, 0], color: trim, pattern: true}

  chains:
    mount: wall
    height: 2.1
    parts:
      - {ring: [0.04, 0.012], at: [0.25, 0.03, 0], turn: [0, 90, 0], color: iron, sides: 6, mirror: true, repeat: {count: 7, step: [0, 0, -0.085]}}
      - {ring: [0.075, 0.018], at: [0.25, 0.03, -0.64], turn: [0, 90, 0], color: iron, sides: 8, mirror: true}

  ball:
    aliases: [marble]
    mount: floor
    rolls: true
    colors: {main: "#E5483B"}
    parts:
      - {ball: [0.35, 0.35, 0.35], at: [0, 0, 0.35], color: main, sides: 24}
      - {lathe: [[0.27, 0.344], [0.35, 0.354], [0.43, 0.344]], color: white, sides: 24}

  boulder:
    mount: floor
    rolls: true
    parts:
      - {ball: [0.42, 0.42, 0.42], at: [0, 0, 0.42], color: stone, sides: 9}
      - {ball: [0.16, 0.12, 0.14], at: [0.1, 0.28, 0.52], color: stone*0.85, sides: 5}
      - {ball: [0.14, 0.15, 0.12], at: [-0.2, -0.2, 0.26], color: stone*0.85, sides: 5}

  rocks:
    mount: floor
    parts:
      - {ball: [0.55, 0.42, 0.45], at: [0, 0, 0.25], turn: [20, 0, 10], color: stone*0.92, sides: 6}
      - {ball: [0.3, 0.28, 0.24], at: [0.58, 0.16, 0.12], color: stone, sides: 5}

  stalagmites:
    mount: floor
    parts:
      - {lathe: &spike [[0, 0.36], [0.5, 0.2], [1.3, 0.12], [1.9, 0.01]], color: stone*0.92, sides: 6}
      - {lathe: *spike, at: [0.44, 0.12, 0], scale: 0.58, color: stone, sides: 6}
      - {lathe: *spike, at: [-0.36, 0.18, 0], scale: 0.36, color: stone, sides: 5}

  stalactites:
    mount: ceiling
    parts:
      - {lathe: &drip [[-0.6, 0.005], [-0.2, 0.1], [0, 0.24]], color: ceiling, sides: 6}
      - {lathe: *drip, at: [0.42, 0.2, 0], scale: 0.6, color: ceiling, sides: 5}

  beam:
    mount: ceiling
    parts:
      - {box: [3, 0.2, 0.18], at: [0, 0, -0.09], color: wood*0.85}
