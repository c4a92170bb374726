format: 1

props:
  pie:
    aliases: [cake, tart, pudding, pastry]
    grip: [0, -0.13, 0.02]
    colors: {main: "#E0A95B"}
    parts:
      - {lathe: [[0, 0.13], [0.06, 0.17]], color: tin, sides: 16}
      - {ring: [0.165, 0.018], at: [0, 0, 0.065], color: main*0.85}
      - {ball: [0.16, 0.16, 0.045], at: [0, 0, 0.06]}
      - {ball: [0.012, 0.04, 0.01], at: [0, 0.075, 0.096], color: "#8A2B3A", sides: 6, repeat: {count: 5, turn: [72, 0, 0]}}

  bread:
    aliases: [loaf, bun, roll, sandwich]
    grip: [-0.1, 0, 0.04]
    colors: {main: "#D39A52"}
    parts:
      - {ball: [0.17, 0.085, 0.07], at: [0, 0, 0.06]}
      - {ball: [0.012, 0.05, 0.012], at: [-0.07, 0, 0.12], color: "#F6E3B8", sides: 6, repeat: {count: 3, step: [0.07, 0, 0]}}

  meat:
    aliases: [ham, lamb, mutton, steak, roast, drumstick, chicken]
    grip: [0, 0, 0.05]
    colors: {main: "#B5562F"}
    parts:
      - {tube: [[0, 0, 0.02, 0.016], [0, 0, 0.14, 0.016]], color: white}
      - {ball: [0.022, 0.022, 0.022], at: [0.016, 0, 0.02], color: white, sides: 8, mirror: true}
      - {lathe: [[0.11, 0.025], [0.17, 0.06], [0.25, 0.09], [0.32, 0.075], [0.36, 0.01]], sides: 12}

  cheese:
    grip: [-0.08, 0, 0.03]
    colors: {main: "#F7CE46"}
    parts:
      - {prism: [[-0.12, 0], [0.12, 0], [0.12, 0.13]], depth: 0.12}
      - {ball: [0.018, 0.062, 0.018], at: [0.07, 0, 0.06], color: main*0.7, sides: 8}
      - {ball: [0.013, 0.062, 0.013], at: [0, 0, 0.028], color: main*0.7, sides: 8}
