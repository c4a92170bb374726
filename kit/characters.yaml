format: 1

characters:
  # The stand-in for any character.
  casual:
    aliases: [person, tourist, guest, civilian]
    colors: {top: "#E88FA6", trousers: "#4C5F86", shoes: "#F0EAE0", cuff: "#D47A92"}
    chest:
      - {loft: [[0.525, 0.085, 0.078, -0.008], [0.565, 0.068, 0.064, -0.01]], color: top*0.85}
      - {band: [-0.12, -0.07], color: top*0.85}
      - {band: [0.27, 0.33], color: white, pattern: true}

  # What is left on someone whose clothes were taken.
  underwear:
    uniform: true
    bare-arms: true
    bare-legs: true
    skirt: 0
    colors: {top: "#F4F1EA", shoes: "#2F3560"}
    chest:
      - {decal: [[-0.085, 0.53], [-0.07, 0.42], [0, 0.37], [0.07, 0.42], [0.085, 0.53]], color: skin}
      - {band: [-0.125, 0.07], color: "#EE6A72"}

  suit:
    aliases: [agent, spy, businessman, director, bodyguard]
    colors: {top: "#4A4F66", trousers: "#33364A", tie: "#FF5A26"}
    chest:
      - &shirt {decal: [[-0.07, 0.53], [-0.07, 0.5], [0, 0.2], [0.07, 0.5], [0.07, 0.53]], color: white}
      - {decal: [[0, 0.52], [-0.016, 0.49], [-0.026, 0.3], [0, 0.24], [0.026, 0.3], [0.016, 0.49]], color: tie, layer: 1, pattern: true}
      - &lapels {decal: [[0.07, 0.5], [0, 0.19], [0.122, 0.425], [0.098, 0.45], [0.115, 0.478], [0.055, 0.54]], color: top*0.72, layer: 2, mirror: true}
      - &collar {loft: [[0.525, 0.082, 0.072, -0.016], [0.572, 0.068, 0.06, -0.018]]}
      - &shirt-collar {lathe: [[0.53, 0.062], [0.588, 0.059]], color: white}
      - {decal: [[-0.011, 0.14], [0.011, 0.14], [0.011, 0.162], [-0.011, 0.162]], color: top*0.45, pattern: true, repeat: {count: 2, step: [0, 0.004, -0.08]}}
      - {decal: [[0.07, 0.02], [0.145, 0.02], [0.145, 0.04], [0.07, 0.04]], color: top*0.72, pattern: true, mirror: true}

  security:
    aliases: [guard, sentry, police, officer, watchman]
    uniform: true
    build: 1.13
    colors: {top: "#2C50D6", trousers: "#1F2C72", cuff: "#F2B632"}
    face:
      - {tube: [[0.003, 0.119, -0.066, 0.011], [0.028, 0.114, -0.07, 0.013], [0.052, 0.096, -0.086, 0.005]], mirror: true, sides: 6}
    hat:
      - at: [0, 0, 0.072]
        turn: [0, -9, 3]
        parts:
          - {loft: [[0, 0.124, 0.137, 0], [0.045, 0.125, 0.138, 0]], color: ink}
          - {loft: [[0.045, 0.125, 0.138, 0], [0.085, 0.152, 0.168, 0.012], [0.1, 0.15, 0.166, 0.012], [0.122, 0.08, 0.1, 0]]}
          - {ball: [0.108, 0.11, 0.011], at: [0, 0.1, -0.004], turn: [0, 17, 0], color: ink}
          - {ball: [0.024, 0.012, 0.028], at: [0, 0.162, 0.062], color: gold, sides: 8}
    chest:
      - {decal: [[-0.07, 0.53], [-0.07, 0.5], [0, 0.32], [0.07, 0.5], [0.07, 0.53]], color: white}
      - {decal: [[0, 0.52], [-0.016, 0.49], [-0.022, 0.39], [0, 0.34], [0.022, 0.39], [0.016, 0.49]], color: ink, layer: 1, pattern: true}
      - *collar
      - *shirt-collar
      - {band: [0.03, 0.09], color: ink}
      - {decal: [[-0.035, 0.028], [0.035, 0.028], [0.035, 0.092], [-0.035, 0.092]], color: gold, layer: 4}
      - {decal: [[0.06, 0.3], [0.06, 0.26], [0.11, 0.245], [0.16, 0.26], [0.16, 0.3]], color: top*0.72, mirror: true}
      - {decal: [[-0.15, 0.41], [-0.15, 0.36], [-0.12, 0.335], [-0.09, 0.36], [-0.09, 0.41]], color: gold}
      - {decal: [[-0.012, 0.13], [0.012, 0.13], [0.012, 0.154], [-0.012, 0.154]], color: gold, pattern: true, repeat: {count: 3, step: [0, 0.003, 0.065]}}
      - {box: [0.13, 0.06, 0.02], at: [0.17, 0, 0.522], turn: [0, 0, 16], round: 0.008, color: gold, mirror: true}
