format: 1

# People known by their trade.
characters:
  waiter:
    aliases: [bartender, barman, steward, butler, servant, valet]
    uniform: true
    build: 0.94
    colors: {top: "#F7F4EE", trousers: "#2B2838", shoes: "#1D1A2B", waistcoat: "#B81F3A", main: "#B81F3A"}
    chest:
      - {band: [0.06, 0.45], color: waistcoat}
      - {decal: [[0.06, 0.44], [0.165, 0.44], [0.14, 0.515], [0.075, 0.535]], color: waistcoat, mirror: true, pattern: true}
      - {decal: [[-0.16, 0.44], [0.16, 0.44], [0.13, 0.52], [-0.13, 0.52]], color: waistcoat, back: true, pattern: true}
      - {decal: [[-0.066, 0.46], [0, 0.26], [0.066, 0.46]], color: white, layer: 4, pattern: true}
      - {band: [-0.125, 0.06], color: trousers}
      - &collar {lathe: [[0.53, 0.064], [0.588, 0.06]], color: white}
      - {prism: [[0, 0.008], [0.06, 0.032], [0.06, -0.032], [0, -0.008]], depth: 0.025, at: [0, 0.088, 0.525], turn: [0, -20, 0], color: ink, mirror: true}
      - {ball: [0.012, 0.01, 0.012], at: [0, 0.112, 0.11], color: gold, sides: 6, repeat: {count: 3, step: [0, 0.007, 0.055]}}
    hips:
      - {loft: [[-0.32, 0.2, 0.06, 0.19], [-0.12, 0.19, 0.075, 0.115], [0.05, 0.13, 0.05, 0.07]], squareness: 3}

  chef:
    aliases: [cook, baker, butcher]
    uniform: true
    build: 1.25
    colors: {top: "#F7F4EE", trousers: "#59607A"}
    face:
      - {tube: [[0.003, 0.12, -0.066, 0.012], [0.035, 0.114, -0.074, 0.015], [0.07, 0.1, -0.064, 0.009], [0.082, 0.094, -0.04, 0.004]], mirror: true, sides: 6}
    hat:
      - {loft: [[0.07, 0.12, 0.133, -0.004], [0.2, 0.122, 0.13, -0.01]]}
      - {ball: [0.095, 0.095, 0.085], at: [0, 0.085, 0.25], sides: 10, repeat: {count: 5, turn: [72, 0, 0]}}
    chest:
      - &neckerchief {ring: [0.072, 0.022], at: [0, 0, 0.55], turn: [0, 12, 0], color: red, sides: 12}
      - {prism: [[0, 0], [0.06, -0.09], [0.01, -0.11]], depth: 0.02, at: [0, 0.09, 0.535], turn: [0, -38, 0], color: red, mirror: true}
      - {ball: [0.014, 0.012, 0.014], at: [0.06, 0.178, 0.2], color: ink, sides: 6, mirror: true, repeat: {count: 3, step: [0, -0.009, 0.085]}}
      - {band: [0.07, 0.11], color: top*0.8}
    hips:
      - {loft: [[-0.4, 0.21, 0.05, 0.17], [-0.12, 0.22, 0.08, 0.145], [0.07, 0.17, 0.06, 0.12]], squareness: 3}

  maid:
    aliases: [housekeeper, chambermaid, waitress, cleaner]
    pronoun: she
    uniform: true
    build: 0.86
    height: 0.95
    hair: bun
    skirt: 1.1
    colors: {top: "#34324A", trousers: "#E9E4DE", shoes: "#1D1A2B"}
    face:
      - &lashes {decal: [[0.062, 0.014], [0.086, 0.022], [0.07, 0]], color: ink, pattern: true, layer: 2, mirror: true}
    hat:
      - {loft: [[0.08, 0.114, 0.125, -0.005], [0.125, 0.097, 0.108, -0.008], [0.155, 0.058, 0.065, -0.008], [0.166, 0.02, 0.02, -0.008]], color: hair}
      - {ball: [0.062, 0.062, 0.062], at: [0, -0.1, 0.14], color: hair, sides: 10}
      - at: [0, 0.04, 0.03]
        turn: [0, 0, -50]
        parts:
          - {ball: [0.032, 0.018, 0.045], at: [0, 0, 0.14], color: white, sides: 8, repeat: {count: 6, turn: [0, 0, 20]}}
    chest:
      - *collar
      - {decal: [[-0.07, 0.14], [0.07, 0.14], [0.15, 0.5], [0.1, 0.52], [0.075, 0.39], [-0.075, 0.39], [-0.1, 0.52], [-0.15, 0.5]], color: white}
      - {band: [0.1, 0.15], color: white, layer: 1}
      - {prism: [[0, 0], [0.13, 0.07], [0.13, -0.07]], depth: 0.04, at: [0, -0.11, 0.125], color: white, mirror: true}
    hips:
      - {loft: [[-0.36, 0.1, 0.03, 0.175], [-0.28, 0.165, 0.05, 0.15], [-0.1, 0.145, 0.05, 0.105], [0.1, 0.09, 0.03, 0.065]], color: white}

  doctor:
    aliases: [physician, surgeon, medic, vet]
    uniform: true
    skirt: 0.9
    colors: {top: "#F4F6F6", trousers: "#3FA79B", shoes: "#E9E4DE"}
    face:
      - {loft: [[0.07, 0.122, 0.134, -0.004], [0.095, 0.116, 0.128, -0.005]], color: black}
      - {lathe: [[0, 0.05], [0.012, 0.05], [0.006, 0.012]], at: [0.03, 0.128, 0.105], turn: [-10, 80, 0], color: silver, sides: 12}
    chest:
      - &open-coat {decal: [[-0.07, 0.535], [-0.035, -0.12], [0.035, -0.12], [0.07, 0.535]], color: trousers}
      - &lapels {decal: [[0.07, 0.53], [0.05, 0.26], [0.14, 0.44], [0.11, 0.51]], color: top*0.88, layer: 2, mirror: true}
      - {tube: [[0, -0.075, 0.56, 0.011], [0.075, -0.02, 0.56, 0.011], [0.08, 0.11, 0.49, 0.011], [0.06, 0.15, 0.35, 0.011], [0, 0.152, 0.29, 0.011], [0, 0.14, 0.21, 0.011]], color: black, mirror: true, sides: 5}
      - {ball: [0.032, 0.014, 0.032], at: [0, 0.14, 0.19], color: steel, sides: 10}
      - {decal: [[-0.145, 0.27], [-0.12, 0.27], [-0.12, 0.36], [-0.145, 0.36]], color: red, pattern: true, layer: 3}
      - {decal: [[-0.172, 0.302], [-0.092, 0.302], [-0.092, 0.328], [-0.172, 0.328]], color: red, pattern: true, layer: 3}

  nurse:
    aliases: [matron, orderly]
    uniform: true
    build: 0.88
    height: 0.95
    hair: bun
    bare-arms: true
    skirt: 1
    colors: {top: "#8FCBEA", trousers: "#F4F1EA", shoes: "#F4F1EA"}
    face: [*lashes]
    hat:
      - {loft: [[0.08, 0.114, 0.125, -0.005], [0.125, 0.097, 0.108, -0.008], [0.16, 0.04, 0.04, -0.008]], color: hair}
      - {ball: [0.06, 0.06, 0.06], at: [0, -0.13, 0.06], color: hair, sides: 10}
      - {prism: [[-0.09, 0], [0.09, 0], [0.12, 0.09], [0, 0.115], [-0.12, 0.09]], depth: 0.11, at: [0, 0.045, 0.11], color: white}
      - {box: [0.07, 0.004, 0.024], at: [0, 0.102, 0.168], color: red, pattern: true}
      - {box: [0.024, 0.004, 0.07], at: [0, 0.102, 0.168], color: red, pattern: true}
    chest:
      - *collar
      - {decal: [[-0.09, -0.12], [0.09, -0.12], [0.07, 0.13], [0.1, 0.42], [-0.1, 0.42], [-0.07, 0.13]], color: white}
      - {band: [0.1, 0.15], color: blue, layer: 2}
      - {ball: [0.075, 0.078, 0.075], at: [0.185, 0, 0.455], mirror: true, sides: 10}

  scientist:
    aliases: [professor, chemist, researcher, inventor, technician]
    uniform: true
    build: 0.9
    hair: bald
    skirt: 1.1
    colors: {top: "#EEF0E6", trousers: "#7A5AA6", hair: "#E4E2E8"}
    face:
      - at: [0.08, -0.035, 0.03]
        mirror: true
        parts:
          - {lathe: [[0, 0.05], [0.07, 0.04], [0.15, 0.003]], turn: [0, -15, 30], sides: 6, repeat: {count: 4, turn: [0, 0, 27]}}
      - {loft: [[0.075, 0.11, 0.121, -0.004], [0.1, 0.101, 0.111, -0.006]], color: black}
      - at: [0.045, 0.09, 0.095]
        turn: [-14, 68, 0]
        mirror: true
        parts:
          - {lathe: [[0, 0.042], [0.04, 0.042]], color: bronze, sides: 10}
          - {lathe: [[0, 0.03], [0.043, 0.03]], color: "#8CF0C0", sides: 10}
    chest:
      - *open-coat
      - *lapels
      - *collar
      - {prism: [[0, 0.008], [0.055, 0.03], [0.055, -0.03], [0, -0.008]], depth: 0.025, at: [0, 0.088, 0.525], turn: [0, -20, 0], color: green, mirror: true}
      - {box: [0.014, 0.014, 0.07], at: [-0.1, 0.12, 0.3], color: red, repeat: {count: 2, step: [-0.025, -0.008, 0]}}

  soldier:
    aliases: [trooper, commando, marine, sergeant, mercenary, army]
    uniform: true
    build: 1.12
    colors: {top: "#6B7F3E", trousers: "#55652F", cuff: "#55652F", shoes: "#2B2838"}
    hat:
      - {loft: [[0.045, 0.148, 0.162, -0.01], [0.065, 0.136, 0.15, -0.008], [0.13, 0.122, 0.134, -0.008], [0.18, 0.08, 0.09, -0.008], [0.198, 0.02, 0.02, -0.008]], turn: [0, -9, 0], color: top*0.85}
      - &chin-strap {tube: [[0.113, 0.02, 0.06, 0.007], [0.103, 0.03, -0.06, 0.007], [0.06, 0.06, -0.135, 0.007], [0, 0.07, -0.156, 0.007]], color: black, mirror: true, sides: 4}
    chest:
      - {loft: [[0.525, 0.088, 0.078, -0.008], [0.575, 0.072, 0.068, -0.01]], color: top*0.8}
      - {band: [0.04, 0.1], color: "#B9A56E"}
      - {decal: [[0.07, 0.1], [0.11, 0.1], [0.145, 0.51], [0.1, 0.53]], color: "#B9A56E", mirror: true}
      - {box: [0.085, 0.06, 0.11], at: [0.1, 0.145, 0.07], round: 0.015, color: "#9C8A55", mirror: true}
      - {box: [0.085, 0.05, 0.1], at: [0.11, 0.15, 0.31], color: top*0.75, mirror: true}
      - {box: [0.32, 0.17, 0.34], at: [0, -0.21, 0.3], round: 0.04, color: top*0.75}
      - {tube: [[-0.2, -0.2, 0.53, 0.06], [0.2, -0.2, 0.53, 0.06]], blunt: true, color: "#B9A56E"}

  worker:
    aliases: [builder, engineer, mechanic, miner, electrician, plumber, janitor, foreman]
    uniform: true
    build: 1.12
    colors: {top: "#47618F", trousers: "#35496E", cuff: "#35496E", shoes: "#8A5A2E"}
    hat:
      - color: yellow
        turn: [0, -5, 0]
        parts:
          - {loft: [[0.065, 0.145, 0.18, 0.02], [0.08, 0.128, 0.14, 0], [0.14, 0.115, 0.125, 0], [0.185, 0.075, 0.085, 0], [0.2, 0.02, 0.02, 0]]}
          - {ball: [0.025, 0.135, 0.11], at: [0, 0, 0.105]}
    chest:
      - {band: [0, 0.46], color: "#FF7A1C"}
      - {decal: [[0.06, 0.45], [0.18, 0.45], [0.15, 0.515], [0.075, 0.535]], color: "#FF7A1C", mirror: true, pattern: true}
      - {band: [0.17, 0.22], color: "#F2F5C8", layer: 2, pattern: true}
      - {decal: [[0.09, 0.22], [0.13, 0.22], [0.13, 0.51], [0.09, 0.525]], color: "#F2F5C8", layer: 3, pattern: true, mirror: true}
      - {band: [-0.06, 0], color: "#6E4526", layer: 1}
    hips:
      - {box: [0.1, 0.07, 0.15], at: [0.12, 0.17, -0.1], color: "#8A5A2E"}

  farmer:
    aliases: [gardener, peasant, shepherd, rancher, villager, farmhand]
    build: 1.06
    colors: {top: "#D8503F", trousers: "#3F6CA8", shoes: "#4C6B3A", straw: "#EBC868"}
    hat:
      - at: [0, -0.012, 0.082]
        turn: [0, -14, -3]
        color: straw
        parts:
          - {loft: [[-0.012, 0.26, 0.27, 0], [0.016, 0.125, 0.138, 0]], sides: 20}
          - {loft: [[0, 0.122, 0.136, 0], [0.09, 0.105, 0.115, 0], [0.125, 0.05, 0.06, 0]]}
          - {loft: [[0.012, 0.125, 0.139, 0], [0.045, 0.119, 0.132, 0]], color: top}
      - {tube: [[0.015, 0.1, -0.092, 0.004], [0.1, 0.17, -0.075, 0.004], [0.12, 0.185, -0.07, 0.011], [0.17, 0.21, -0.075, 0.003]], color: straw, sides: 4}
    chest:
      - {<<: *neckerchief, color: white}
      - {band: [-0.125, 0.16], color: trousers}
      - {decal: [[-0.115, 0.15], [0.115, 0.15], [0.105, 0.38], [-0.105, 0.38]], color: trousers, layer: 1}
      - {decal: [[0.065, 0.37], [0.105, 0.37], [0.14, 0.52], [0.095, 0.535]], color: trousers, layer: 1, mirror: true}
      - {decal: [[-0.03, 0.15], [0.02, 0.15], [0.14, 0.52], [0.09, 0.535]], color: trousers, back: true, mirror: true}
      - {decal: [[-0.05, 0.3], [-0.05, 0.23], [0, 0.21], [0.05, 0.23], [0.05, 0.3]], color: trousers*0.75, layer: 3}
      - {ball: [0.016, 0.01, 0.016], at: [0.085, 0.142, 0.365], color: gold, sides: 6, mirror: true}

  sailor:
    aliases: [seaman, deckhand, ferryman, boatman, fisherman]
    uniform: true
    colors: {top: "#F4F1EA", trousers: "#23336E", cuff: "#23336E"}
    hat:
      - at: [0, -0.005, 0.075]
        turn: [0, -8, 6]
        parts:
          - {loft: [[0, 0.122, 0.135, 0], [0.035, 0.122, 0.135, 0]], color: trousers}
          - {loft: [[0.035, 0.122, 0.135, 0], [0.07, 0.16, 0.17, 0], [0.1, 0.1, 0.11, 0]]}
          - {ball: [0.035, 0.035, 0.03], at: [0, 0, 0.12], color: red, sides: 8}
    chest:
      - {decal: [[0.06, 0.54], [0, 0.38], [0, 0.3], [0.17, 0.5]], color: trousers, mirror: true}
      - {decal: [[-0.15, 0.51], [-0.15, 0.34], [0.15, 0.34], [0.15, 0.51], [0, 0.545]], color: trousers, back: true}
      - {prism: [[0, 0.02], [0.06, -0.1], [0.015, -0.12]], depth: 0.02, at: [0, 0.148, 0.32], color: red, mirror: true}
      - {band: [-0.125, 0.03], color: trousers}

  prisoner:
    aliases: [convict, inmate, captive, hostage]
    build: 0.95
    uniform: true
    colors: {top: "#F5821F", trousers: "#F5821F", shoes: "#F0EAE0", cuff: "#8D97A3"}
    face:
      - {decal: [[-0.09, -0.06], [-0.04, -0.115], [0.04, -0.115], [0.09, -0.06], [0.075, -0.11], [0.03, -0.142], [-0.03, -0.142], [-0.075, -0.11]], color: skin*0.72, pattern: true}
    chest:
      - {decal: [[-0.07, 0.535], [0, 0.41], [0.07, 0.535]], color: white}
      - {box: [0.2, 0.02, 0.09], at: [0, 0.135, 0.31], color: white}
      - {text: "417", fit: [0.17, 0.065], at: [0, 0.147, 0.31], color: ink}
      - {band: [0.08, 0.11], color: top*0.75}

  astronaut:
    aliases: [spaceman, cosmonaut, spacesuit, pilot]
    uniform: true
    build: 1.25
    colors: {top: "#ECEEF2", trousers: "#DDE0E8", shoes: "#7C8496", cuff: "#F2801E"}
    hat:
      - {ball: [0.185, 0.17, 0.195], at: [0, -0.075, 0.005], sides: 16}
      - {ball: [0.135, 0.135, 0.09], at: [0, -0.005, 0.1]}
      - {ring: [0.128, 0.024], at: [0, 0.075, -0.025], turn: [0, 94, 0], color: orange}
      - {tube: [[0.17, -0.06, 0.02, 0.014], [0.2, -0.06, 0.26, 0.006]], color: iron, sides: 5}
    chest:
      - {ring: [0.115, 0.03], at: [0, -0.01, 0.545], color: steel}
      - {box: [0.22, 0.07, 0.15], at: [0, 0.18, 0.32], round: 0.015, color: iron}
      - {ball: [0.024, 0.012, 0.024], at: [0.06, 0.216, 0.32], color: red, sides: 8}
      - {box: [0.09, 0.01, 0.06], at: [-0.035, 0.216, 0.32], color: "#7FE3F0", glows: true}
      - {band: [0.04, 0.1], color: orange}
      - {box: [0.42, 0.22, 0.5], at: [0, -0.26, 0.3], round: 0.05, color: steel}

  robot:
    aliases: [android, droid, automaton, cyborg, bot, golem]
    pronoun: it
    uniform: true
    build: 1.15
    hair: hidden
    colors: {top: "#9FB0C6", trousers: "#6A7790", skin: "#C4CFDD", shoes: "#3E4558", cuff: "#F2801E", light: "#5FF0E6"}
    face:
      - {box: [0.28, 0.3, 0.3], at: [0, 0.005, 0.005], round: 0.04, color: top}
      - {box: [0.22, 0.02, 0.09], at: [0, 0.152, 0.035], color: ink}
      - {ball: [0.03, 0.01, 0.03], at: [0.055, 0.163, 0.035], color: light, glows: true, mirror: true, sides: 8, unless: down}
      - {box: [0.018, 0.01, 0.05], at: [-0.06, 0.156, -0.075], color: ink, pattern: true, repeat: {count: 5, step: [0.03, 0, 0]}}
      - {tube: [[-0.17, 0, 0.01, 0.05], [0.17, 0, 0.01, 0.05]], blunt: true, color: orange}
      - {tube: [[0, 0, 0.15, 0.01], [0, 0, 0.26, 0.008]], color: iron, sides: 5}
      - {ball: [0.028, 0.028, 0.028], at: [0, 0, 0.27], color: red, glows: true, sides: 8}
    chest:
      - {box: [0.44, 0.33, 0.35], at: [0, 0.005, 0.36], round: 0.04}
      - {ball: [0.095, 0.095, 0.095], at: [0.25, 0, 0.46], color: trousers, mirror: true, sides: 10}
      - {box: [0.26, 0.01, 0.18], at: [0, 0.172, 0.36], color: black}
      - {ball: [0.052, 0.014, 0.052], at: [0.055, 0.178, 0.36], color: light, glows: true, sides: 10}
      - {box: [0.07, 0.01, 0.026], at: [-0.065, 0.178, 0.315], color: orange, repeat: {count: 3, step: [0, 0, 0.045]}}
      - {band: [0.03, 0.075], color: black}
      - {band: [0.11, 0.155], color: black}
