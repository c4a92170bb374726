format: 1

# Set dressing for places of work and trade.
props:
  cabinet-stand:
    mount: floor
    parts:
      - {box: [0.5, 0.46, 0.82], at: [0, 0, 0.41], color: steel*0.85}
      - {box: [0.56, 0.52, 0.04], at: [0, 0, 0.84], color: steel}
      - {box: [0.4, 0.02, 0.3], at: [0, 0.23, 0.22], color: steel*0.78, repeat: {count: 2, step: [0, 0, 0.36]}}

  desk:
    mount: floor
    parts:
      - {box: [1.5, 0.7, 0.05], at: [0, 0, 0.74], color: wood*1.2}
      - {box: [0.4, 0.62, 0.72], at: [0.52, 0, 0.36], color: steel*0.85}
      - {box: [0.04, 0.62, 0.72], at: [-0.7, 0, 0.36], color: steel*0.85}
      - {box: [0.52, 0.04, 0.32], at: [-0.1, -0.15, 1.02], color: iron}
      - {box: [0.46, 0.01, 0.26], at: [-0.1, -0.128, 1.02], color: glass, glows: true}
      - {box: [0.1, 0.08, 0.14], at: [-0.1, -0.19, 0.82], color: iron}
      - {box: [0.22, 0.3, 0.04], at: [0.48, 0.05, 0.785], turn: [12, 0, 0], color: white}
      - {use: chair, at: [-0.15, 0.42, 0], turn: [170, 0, 0]}

  filing-cabinet:
    mount: floor
    parts:
      - repeat: {count: 2, step: [0.48, 0, 0]}
        parts:
          - {box: [0.46, 0.55, 1.3], at: [-0.24, 0, 0.65], color: steel*0.85}
          - repeat: {count: 3, step: [0, 0, 0.41]}
            parts:
              - {box: [0.39, 0.02, 0.35], at: [-0.24, 0.275, 0.24], color: steel*0.92}
              - {box: [0.14, 0.03, 0.025], at: [-0.24, 0.29, 0.3], color: iron}

  cooler:
    mount: floor
    parts:
      - {box: [0.34, 0.34, 0.95], at: [0, 0, 0.475], round: 0.02, color: trim}
      - {box: [0.22, 0.02, 0.2], at: [0, 0.17, 0.72], color: iron}
      - {lathe: [[0.95, 0.05], [1.02, 0.14], [1.3, 0.14], [1.33, 0.1]], color: glass, sides: 10}

  noticeboard:
    mount: wall
    height: 1.7
    parts:
      - {box: [1.2, 0.03, 0.8], at: [0, 0.015, 0], color: steel}
      - {box: [1.12, 0.01, 0.72], at: [0, 0.03, 0], color: "#C2A987"}
      - {box: [0.22, 0.01, 0.3], at: [-0.35, 0.034, 0.1], turn: [0, 0, 4], color: white, repeat: {count: 3, step: [0.34, 0, -0.09]}}

  wall-clock:
    mount: wall
    height: 2.15
    parts:
      - {lathe: [[0, 0.2], [0.04, 0.2]], turn: [0, 90, 0], color: iron}
      - {ball: [0.17, 0.005, 0.17], at: [0, 0.042, 0], color: white}
      - {prism: [[-0.01, 0.13], [-0.01, -0.01], [0.09, -0.01], [0.09, 0.01], [0.01, 0.01], [0.01, 0.13]], at: [0, 0.048, 0], color: ink}

  strip-light:
    mount: ceiling
    parts:
      - {box: [1.3, 0.3, 0.05], at: [0, 0, -0.025], color: steel}
      - {box: [1.2, 0.2, 0.04], at: [0, 0, -0.06], color: lamp, glows: true}

  counter:
    mount: floor
    parts:
      - {box: [1.6, 0.6, 0.86], at: [0, 0, 0.43], color: upholstery}
      - {box: [1.66, 0.64, 0.05], at: [0, 0, 0.885], color: steel*1.1}
      - {box: [0.46, 0.02, 0.66], at: [-0.52, 0.3, 0.46], color: upholstery*0.92, repeat: {count: 3, step: [0.52, 0, 0]}}
      - {lathe: [[0.91, 0.14], [1.08, 0.15], [1.11, 0.02]], at: [0.4, 0, 0], color: "#B08468", sides: 10}
      - {lathe: [[0.91, 0.1], [0.93, 0.13]], at: [-0.4, 0, 0], color: white, sides: 10, repeat: {count: 3, step: [0, 0, 0.025]}}

  range:
    mount: floor
    parts:
      - {box: [1, 0.64, 0.88], at: [0, 0, 0.44], color: steel}
      - {box: [0.76, 0.02, 0.4], at: [0, 0.32, 0.42], color: iron}
      - {lathe: [[0.88, 0.15], [1.1, 0.15]], at: [0.22, 0, 0], color: steel*0.85, sides: 10}
      - {ring: [0.11, 0.02], at: [-0.24, 0, 0.88], color: iron, sides: 10}
      - {loft: [[1.85, 0.52, 0.32, 0], [1.95, 0.52, 0.32, 0], [2.2, 0.2, 0.16, -0.15], [2.88, 0.2, 0.16, -0.15]], squareness: 12, color: steel}

  fridge:
    mount: floor
    parts:
      - {box: [0.75, 0.65, 1.85], at: [0, 0, 0.925], round: 0.04, color: trim}
      - {box: [0.75, 0.01, 0.015], at: [0, 0.325, 1.25], color: iron}
      - {box: [0.03, 0.04, 0.3], at: [0.28, 0.34, 1], color: steel, repeat: {count: 2, step: [0, 0, 0.48]}}

  pans:
    mount: wall
    height: 1.85
    parts:
      - {box: [1.1, 0.03, 0.04], at: [0, 0.015, 0.2], color: iron}
      - repeat: {count: 3, step: [0.36, 0, 0]}
        parts:
          - {box: [0.03, 0.02, 0.22], at: [-0.36, 0.04, 0.1], color: iron}
          - {lathe: [[0, 0.13], [0.05, 0.11]], at: [-0.36, 0.02, -0.12], turn: [0, 90, 0], color: "#B08468", sides: 12}

  sink:
    mount: floor
    parts:
      - {lathe: [[0, 0.14], [0.1, 0.09], [0.7, 0.09]], at: [0, -0.08, 0], color: white, sides: 10}
      - {loft: [[0.68, 0.14, 0.12, -0.05], [0.82, 0.31, 0.24, 0], [0.87, 0.31, 0.24, 0]], squareness: 3.5, color: white}
      - {ball: [0.22, 0.15, 0.004], at: [0, 0.03, 0.872], color: glass}
      - {tube: [[0, -0.19, 0.87, 0.016], [0, -0.18, 1, 0.016], [0, -0.06, 0.99, 0.014]], color: steel, sides: 5}

  stall:
    mount: floor
    parts:
      - {box: [0.05, 0.95, 1.85], at: [0.5, 0, 1.05], color: upholstery*0.9, mirror: true}
      - {box: [0.92, 0.04, 1.6], at: [0, 0.46, 1.1], color: upholstery}
      - {box: [0.08, 0.03, 0.04], at: [0.34, 0.49, 1.1], color: steel}
      - {box: [0.05, 0.05, 0.14], at: [0.5, 0.44, 0.07], color: steel, mirror: true}

  washer:
    mount: floor
    parts:
      - {box: [0.7, 0.65, 0.95], at: [0, 0, 0.475], round: 0.03, color: trim}
      - {ring: [0.2, 0.03], at: [0, 0.325, 0.44], turn: [0, 90, 0], color: steel}
      - {ball: [0.19, 0.03, 0.19], at: [0, 0.32, 0.44], color: iron}
      - {box: [0.56, 0.01, 0.08], at: [0, 0.326, 0.83], color: steel}

  shelves:
    mount: floor
    parts:
      - {box: [0.04, 0.04, 1.95], at: [0.7, -0.22, 0.975], color: iron*1.2, mirror: true, repeat: {count: 2, step: [0, 0.44, 0]}}
      - {box: [1.42, 0.48, 0.035], at: [0, 0, 0.15], color: steel*0.85, repeat: {count: 4, step: [0, 0, 0.56]}}
      - {box: [0.42, 0.36, 0.32], at: [-0.4, 0, 0.33], color: "#BBA383", repeat: {count: 3, step: [0.36, 0, 0.56]}}
      - {lathe: [[0, 0.11], [0.27, 0.11]], at: [0.2, 0, 0.17], color: upholstery, sides: 8, repeat: {count: 2, step: [0.28, 0, 0]}}
      - {lathe: [[0, 0.1], [0.24, 0.1]], at: [-0.5, 0, 1.29], color: carpet, sides: 8, repeat: {count: 2, step: [0.25, 0, 0]}}

  boiler:
    mount: floor
    parts:
      - {lathe: [[0, 0.34], [0.1, 0.4], [1.5, 0.4], [1.7, 0.1], [2.88, 0.09]], color: steel*0.85}
      - {ring: [0.4, 0.02], at: [0, 0, 0.4], color: iron, repeat: {count: 2, step: [0, 0, 0.9]}}
      - {ball: [0.09, 0.03, 0.09], at: [0, 0.4, 1.05], color: white}

  pipes:
    mount: wall
    height: 2.3
    parts:
      - {tube: [[-0.8, 0, 0, 0.05], [-0.75, 0.1, 0, 0.05], [0.75, 0.1, 0, 0.05], [0.8, 0, 0, 0.05]], color: steel*0.8, repeat: {count: 2, step: [0, 0, 0.18]}}
      - {ring: [0.09, 0.016], at: [0.3, 0.19, 0], turn: [0, 90, 0], color: "#A8706A"}

  packing-case:
    mount: floor
    parts:
      - {box: [0.7, 0.7, 0.8], at: [0, 0, 0.4], color: wood*1.25}
      - {box: [0.74, 0.74, 0.09], at: [0, 0, 0.045], color: wood*1.08, repeat: {count: 2, step: [0, 0, 0.72]}}
      - {box: [0.09, 0.09, 0.78], at: [0.33, 0.33, 0.4], color: wood*1.08, repeat: {count: 4, turn: [90, 0, 0]}}

  packing-cases:
    mount: floor
    parts:
      - {use: packing-case, at: [0.4, 0, 0], mirror: true}
      - {use: packing-case, at: [0.2, 0, 0.81], turn: [14, 0, 0], scale: 0.8}

  server:
    mount: floor
    parts:
      - {box: [0.8, 0.7, 2.1], at: [0, 0, 1.05], color: iron}
      - repeat: {count: 7, step: [0, 0, 0.27]}
        parts:
          - {box: [0.68, 0.02, 0.21], at: [0, 0.35, 0.24], color: iron*0.75}
          - {box: [0.04, 0.01, 0.03], at: [0.18, 0.362, 0.24], color: "#8FE0C0", glows: true, pattern: true, repeat: {count: 2, step: [0.08, 0, 0]}}

  control-desk:
    mount: floor
    parts:
      - {box: [1.7, 0.65, 0.78], at: [0, 0, 0.39], color: iron*1.2}
      - {box: [1.76, 0.7, 0.06], at: [0, 0.03, 0.82], turn: [0, 10, 0], color: steel*0.85}
      - repeat: {count: 3, step: [0.56, 0, 0]}
        parts:
          - {box: [0.52, 0.12, 0.4], at: [-0.56, -0.22, 1.1], color: iron}
          - {box: [0.44, 0.01, 0.32], at: [-0.56, -0.158, 1.1], color: "#8FC4C9", glows: true}

  monitors:
    mount: wall
    height: 1.95
    parts:
      - {box: [1.4, 0.08, 0.9], at: [0, 0.04, 0], color: iron}
      - {box: [0.62, 0.01, 0.38], at: [0.33, 0.08, -0.21], color: "#8FB4C4", glows: true, mirror: true, repeat: {count: 2, step: [0, 0, 0.42]}}

  lab-bench:
    mount: floor
    parts:
      - {box: [1.6, 0.6, 0.86], at: [0, 0, 0.43], color: trim}
      - {box: [1.66, 0.64, 0.05], at: [0, 0, 0.885], color: iron*1.2}
      - {lathe: [[0.91, 0.1], [1.06, 0.025], [1.16, 0.025]], at: [-0.5, 0, 0], color: "#9CC7B5", sides: 8, repeat: {count: 3, step: [0.36, 0.04, 0]}}

  lockers:
    mount: floor
    parts:
      - {box: [1.5, 0.4, 2], at: [0, 0, 1], color: steel*0.7}
      - repeat: {count: 5, step: [0, 0, 0.38]}
        parts:
          - {box: [0.44, 0.02, 0.33], at: [-0.48, 0.2, 0.24], color: steel*0.92, repeat: {count: 3, step: [0.48, 0, 0]}}
          - {box: [0.05, 0.02, 0.05], at: [-0.48, 0.215, 0.24], color: "#B59A62", repeat: {count: 3, step: [0.48, 0, 0]}}

  bullion:
    mount: floor
    parts:
      - {box: [1, 0.7, 0.14], at: [0, 0, 0.07], color: wood}
      - {box: [0.2, 0.55, 0.11], at: [-0.33, 0, 0.2], color: "#C9B06A", repeat: {count: 4, step: [0.22, 0, 0]}}
      - {box: [0.2, 0.55, 0.11], at: [-0.22, 0, 0.31], color: "#C9B06A", repeat: {count: 3, step: [0.22, 0, 0]}}

  slot-machine:
    mount: floor
    parts:
      - repeat: {count: 2, step: [0.75, 0, 0]}
        parts:
          - {box: [0.6, 0.5, 0.8], at: [-0.375, 0, 0.4], color: wood*0.8}
          - {box: [0.62, 0.46, 0.85], at: [-0.375, -0.02, 1.22], round: 0.06, color: carpet*1.15}
          - {box: [0.13, 0.01, 0.2], at: [-0.525, 0.21, 1.15], color: white, repeat: {count: 3, step: [0.15, 0, 0]}}
          - {box: [0.48, 0.02, 0.16], at: [-0.375, 0.21, 1.47], color: lamp, glows: true}
          - {text: "777", fit: [0.3, 0.1], at: [-0.375, 0.223, 1.47], color: carpet}

  card-table:
    mount: floor
    parts:
      - {lathe: [[0, 0.35], [0.1, 0.14], [0.72, 0.14]], color: wood*0.8, sides: 8}
      - {loft: [[0.72, 0.95, 0.62, 0], [0.82, 1, 0.66, 0]], squareness: 2.6, sides: 20, color: wood}
      - {loft: [[0.8, 0.88, 0.54, 0], [0.825, 0.88, 0.54, 0]], squareness: 2.6, sides: 20, color: "#668F78"}
      - {lathe: [[0.82, 0.04], [0.89, 0.04]], at: [0.36, 0.1, 0], color: trim, sides: 8, repeat: {count: 5, turn: [72, 0, 0]}}

  showcase:
    mount: floor
    parts:
      - {box: [0.7, 0.7, 0.72], at: [0, 0, 0.36], color: trim}
      - {box: [0.76, 0.76, 0.05], at: [0, 0, 0.74], color: wood}
      - {lathe: [[0.76, 0.07], [0.88, 0.16], [1.02, 0.06], [1.08, 0.1]], color: "#B08468", sides: 12}

  bench:
    mount: floor
    parts:
      - {box: [1.6, 0.44, 0.06], at: [0, 0, 0.44], color: wood*1.1}
      - {box: [1.6, 0.04, 0.13], at: [0, -0.22, 0.62], color: wood*1.1, repeat: {count: 2, step: [0, -0.02, 0.18]}}
      - {box: [0.06, 0.42, 0.42], at: [0.68, 0, 0.21], color: iron, mirror: true}
      - {box: [0.06, 0.04, 0.86], at: [0.68, -0.26, 0.43], color: iron, mirror: true}
