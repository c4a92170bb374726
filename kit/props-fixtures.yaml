format: 1

# What a story works with, but does not carry.
props:
  alarm:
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
