format: 1

# Casts for stories. Those who share a stage differ in both colour and outline.
characters:
  # A wedding
  young-bride:
    pronoun: she
    uniform: true
    build: 0.84
    height: 0.95
    hair: long
    skirt: 1.9
    colors: {top: "#FBF1DA", trousers: "#FBF1DA", shoes: "#F7F4EE", hair: "#8A4226"}
    # The wreath and veil are not a hat, so that they stay on.
    face:
      - &lashes {decal: [[0.062, 0.014], [0.086, 0.022], [0.07, 0]], color: ink, pattern: true, layer: 2, mirror: true}
      - &blush {decal: [[0.045, -0.045], [0.06, -0.035], [0.078, -0.045], [0.06, -0.058]], color: "#EE8A86", pattern: true, mirror: true}
      - {loft: [[-0.55, 0.27, 0.04, -0.23], [-0.2, 0.215, 0.07, -0.13], [0.04, 0.155, 0.095, -0.075], [0.14, 0.11, 0.08, -0.06], [0.18, 0.03, 0.03, -0.05]], color: white}
      - at: [0, -0.008, 0.118]
        turn: [0, -12, 0]
        parts:
          - {ring: [0.108, 0.014], color: green, sides: 10}
          - {ball: [0.028, 0.024, 0.028], at: [0, 0.118, 0.004], color: pink, sides: 6, repeat: {count: 5, turn: [72, 0, 0]}}
          - {ball: [0.026, 0.022, 0.026], at: [0, -0.118, 0.004], color: white, sides: 6, repeat: {count: 5, turn: [72, 0, 0]}}
    chest:
      - &neckline {decal: [[-0.12, 0.52], [-0.1, 0.43], [0, 0.39], [0.1, 0.43], [0.12, 0.52], [0, 0.545]], color: skin, layer: 2}
      - {ring: [0.078, 0.011], at: [0, 0.018, 0.52], turn: [0, 32, 0], color: white, sides: 12}
      - &puffs {ball: [0.09, 0.09, 0.095], at: [0.19, 0, 0.45], mirror: true, sides: 10}
      - {band: [0.1, 0.16], color: pink}
      - &sash-bow {prism: [[0, 0], [0.15, 0.08], [0.15, -0.08]], depth: 0.05, at: [0, -0.13, 0.13], color: pink, mirror: true}
    hips:
      - &gown {loft: [[-0.76, 0.43, 0.41, 0], [-0.4, 0.35, 0.33, 0], [-0.1, 0.245, 0.21, 0], [0.1, 0.135, 0.09, 0]], sides: 20}
      - &hem {loft: [[-0.82, 0.455, 0.435, 0], [-0.72, 0.428, 0.408, 0]], color: white, sides: 20}
      - &flounce {loft: [[-0.46, 0.385, 0.365, 0], [-0.38, 0.348, 0.328, 0]], color: white, sides: 20}

  bridegroom:
    aliases: [dandy, suitor]
    pronoun: he
    uniform: true
    build: 0.92
    height: 1.02
    hair: quiff
    colors: {top: "#56679E", trousers: "#C9C6CE", shoes: "#1D1A2B", hair: "#E0B04A"}
    chest:
      - &waistcoat {decal: [[-0.07, 0.53], [-0.085, 0.02], [0, -0.04], [0.085, 0.02], [0.07, 0.53]], color: "#F6DE7A"}
      - &shirt {decal: [[-0.065, 0.53], [0, 0.32], [0.065, 0.53]], color: white, layer: 2}
      - &lapels {decal: [[0.065, 0.53], [0.075, 0.2], [0.15, 0.44], [0.11, 0.51]], color: top*0.72, layer: 3, mirror: true}
      - &collar {lathe: [[0.53, 0.066], [0.595, 0.062]], color: white}
      - &cravat {ball: [0.042, 0.03, 0.07], at: [0, 0.105, 0.47], turn: [0, -22, 0], color: "#D6367F", sides: 8}
      - {ball: [0.04, 0.028, 0.04], at: [-0.125, 0.115, 0.43], color: white, sides: 7}
      - {ball: [0.016, 0.012, 0.016], at: [-0.127, 0.14, 0.43], color: pink, sides: 6}
      - &buttons {ball: [0.011, 0.01, 0.011], at: [0, 0.116, 0.08], color: ink, sides: 6, repeat: {count: 3, step: [0, 0.007, 0.085]}}
    hips:
      - {loft: [[-0.52, 0.13, 0.03, -0.17], [-0.3, 0.205, 0.075, -0.11], [-0.1, 0.2, 0.11, -0.04]]}

  patriarch:
    pronoun: he
    uniform: true
    build: 1.42
    height: 0.96
    hair: bald
    skirt: 0.6
    colors: {top: "#4A3630", trousers: "#77716E", hair: "#D5D2D8"}
    face:
      - &whiskers {tube: [[0.104, 0.02, 0.01, 0.014], [0.108, 0.035, -0.06, 0.034], [0.1, 0.055, -0.115, 0.034], [0.105, 0.06, -0.16, 0.006]], mirror: true, sides: 6}
      - {tube: [[0.003, 0.12, -0.064, 0.013], [0.04, 0.114, -0.073, 0.017], [0.08, 0.085, -0.095, 0.012]], mirror: true, sides: 6}
    chest:
      - {decal: [[-0.08, 0.53], [-0.17, 0.2], [-0.16, 0], [0, -0.06], [0.16, 0], [0.17, 0.2], [0.08, 0.53]], color: "#B8343E", layer: 4}
      - {<<: *shirt, layer: 7}
      - {<<: *lapels, decal: [[0.07, 0.53], [0.165, 0.2], [0.21, 0.43], [0.13, 0.51]], layer: 8}
      - *collar
      - &bow-tie {prism: [[0, 0.008], [0.06, 0.032], [0.06, -0.032], [0, -0.008]], depth: 0.025, at: [0, 0.092, 0.52], turn: [0, -20, 0], color: ink, mirror: true}
      - {tube: [[0, 0.228, 0.17, 0.009], [0.04, 0.228, 0.1, 0.009], [0.1, 0.22, 0.095, 0.009], [0.145, 0.21, 0.15, 0.009]], color: gold, sides: 5, mirror: true}
      - {ball: [0.03, 0.012, 0.03], at: [0.145, 0.213, 0.155], color: gold, sides: 8}

  dowager:
    aliases: [matriarch]
    pronoun: she
    uniform: true
    build: 1.22
    height: 0.93
    hair: bun
    skirt: 1.9
    colors: {top: "#7E4A9E", trousers: "#4B2C60", hair: "#B8B4C0"}
    face:
      - *lashes
      - {ball: [0.014, 0.014, 0.022], at: [0.114, 0.002, -0.06], color: white, mirror: true, sides: 6}
      - {tube: [[0.07, 0, 0.13, 0.008], [0.11, -0.01, 0.23, 0.032], [0.15, -0.06, 0.3, 0.03], [0.2, -0.12, 0.27, 0.005]], color: "#2E9E8B", sides: 6}
      - {ball: [0.026, 0.026, 0.026], at: [0.078, 0.02, 0.135], color: gold, sides: 6}
    chest:
      - {lathe: [[0.52, 0.085], [0.6, 0.072]], color: black}
      - {decal: [[-0.17, 0.51], [-0.12, 0.33], [0, 0.22], [0.12, 0.33], [0.17, 0.51], [0, 0.545]], color: black}
      - {tube: [[0.075, 0.05, 0.54, 0.012], [0.1, 0.14, 0.45, 0.012], [0.06, 0.174, 0.35, 0.012], [0, 0.18, 0.32, 0.012]], color: white, mirror: true, sides: 5}
      - {ball: [0.026, 0.014, 0.032], at: [0, 0.11, 0.5], color: gold, sides: 8}
      - {<<: *puffs, ball: [0.11, 0.11, 0.11], at: [0.26, 0, 0.45]}
      - {band: [0.09, 0.15], color: black}
    hips:
      - {<<: *gown, loft: [[-0.76, 0.43, 0.41, 0], [-0.4, 0.38, 0.35, 0], [-0.1, 0.32, 0.29, -0.02], [0.1, 0.2, 0.15, 0]]}
      - {<<: *hem, color: black}

  # Normandy, 1850
  bourgeoise:
    pronoun: she
    uniform: true
    build: 0.82
    height: 0.95
    hair: bun
    skirt: 1.9
    colors: {top: "#3F74D6", trousers: "#27488C", hair: "#221E28", skin: "#F8D2B6"}
    face:
      - *lashes
      - *blush
      - {ball: [0.034, 0.062, 0.07], at: [0.106, -0.005, -0.005], mirror: true, sides: 8}
      - {ball: [0.03, 0.03, 0.03], at: [0.115, 0.03, 0.08], color: pink, sides: 6}
    chest:
      - {<<: *neckline, decal: [[-0.15, 0.505], [-0.1, 0.44], [0, 0.41], [0.1, 0.44], [0.15, 0.505], [0, 0.545]]}
      - {decal: [[0, 0.41], [0, 0.33], [0.11, 0.37], [0.165, 0.45], [0.15, 0.505], [0.1, 0.44]], color: white, layer: 3, mirror: true}
      - {ball: [0.02, 0.012, 0.026], at: [0, 0.122, 0.38], color: gold, sides: 8}
      - {lathe: [[0.56, 0.052], [0.578, 0.052]], color: ink, sides: 10}
      - {band: [0.1, 0.15], color: top*0.6}
    hips:
      - *gown
      - {<<: *hem, color: top*0.7}
      - {<<: *flounce, color: top*0.7}
      - {loft: [[-0.64, 0.422, 0.402, 0], [-0.56, 0.388, 0.368, 0]], color: top*0.7, sides: 20}

  country-doctor:
    pronoun: he
    uniform: true
    build: 1.14
    height: 0.97
    skirt: 1
    colors: {top: "#8A7B66", trousers: "#55504E", hair: "#6B4A30"}
    face:
      - {<<: *whiskers, tube: [[0.104, 0.025, 0.02, 0.012], [0.1, 0.035, -0.05, 0.02], [0.085, 0.05, -0.1, 0.014]]}
    hat:
      - at: [0, -0.004, 0.08]
        turn: [0, -10, 0]
        color: trousers*0.85
        parts:
          - {loft: [[0, 0.175, 0.19, 0], [0.014, 0.18, 0.195, 0]], sides: 20}
          - {loft: [[0, 0.12, 0.132, 0], [0.13, 0.11, 0.12, 0], [0.14, 0.09, 0.1, 0]]}
    chest:
      - {<<: *waistcoat, color: trousers}
      - *shirt
      - *lapels
      - *collar
      - *bow-tie
      - {<<: *buttons, at: [0, 0.15, 0.08], color: silver}

  country-squire:
    pronoun: he
    uniform: true
    build: 1.06
    height: 1.04
    hair: quiff
    skirt: 0.55
    colors: {top: "#1F7A4A", trousers: "#EDE0C2", shoes: "#2B2226", cuff: "#F2D04F", hair: "#33241F"}
    face:
      - &moustache {tube: [[0.003, 0.12, -0.066, 0.011], [0.035, 0.114, -0.074, 0.014], [0.068, 0.1, -0.064, 0.008], [0.084, 0.094, -0.038, 0.003]], mirror: true, sides: 6}
    chest:
      - *shirt
      - {<<: *lapels, decal: [[0.065, 0.53], [0, 0.31], [0.17, 0.42], [0.12, 0.45], [0.14, 0.5]], color: top*0.6}
      - {loft: [[0.51, 0.1, 0.08, -0.02], [0.61, 0.105, 0.075, -0.04]], color: top*0.6}
      - *collar
      - {<<: *cravat, color: white}
      - {ball: [0.015, 0.01, 0.015], at: [0.06, 0.129, 0.08], color: gold, sides: 6, mirror: true, repeat: {count: 3, step: [0.008, 0.007, 0.09]}}

  infant:
    aliases: [toddler]
    uniform: true
    build: 1.25
    height: 0.52
    bare-legs: true
    skirt: 1
    colors: {top: "#F4A9B8", shoes: "#8E1F33", hair: "#E8BC5A"}
    # Curls and a large bow make the head big, as a small child's is.
    face:
      - *lashes
      - *blush
      - {ball: [0.055, 0.07, 0.055], at: [0.115, -0.025, 0.07], mirror: true, sides: 8, repeat: {count: 3, step: [0.014, -0.005, -0.07]}}
      - {<<: *sash-bow, at: [0, -0.01, 0.18], color: white}
    chest:
      - {band: [0.06, 0.36], color: white}
      - {decal: [[0.07, 0.35], [0.14, 0.35], [0.17, 0.505], [0.1, 0.525]], color: white, layer: 3, mirror: true}
      - {<<: *puffs, ball: [0.11, 0.11, 0.11], at: [0.26, 0, 0.45]}
    hips:
      - {loft: [[-0.5, 0.34, 0.35, 0], [-0.1, 0.265, 0.245, 0], [0.1, 0.2, 0.16, 0]]}
      - {loft: [[-0.36, 0.325, 0.325, 0], [-0.1, 0.275, 0.255, 0], [0.12, 0.205, 0.17, 0]], color: white}

  # Venice, 1590
  venetian:
    pronoun: he
    uniform: true
    build: 1.12
    skirt: 1.5
    colors: {top: "#8E1F33", trousers: "#2B2838", cuff: "#4A3026", hair: "#4A3026"}
    face:
      - &beard {loft: [[-0.2, 0.02, 0.015, 0.085], [-0.16, 0.062, 0.048, 0.062], [-0.112, 0.088, 0.074, 0.032]], sides: 12}
      - &full-moustache {tube: [[0.003, 0.12, -0.064, 0.01], [0.036, 0.114, -0.073, 0.012], [0.06, 0.095, -0.115, 0.008]], mirror: true, sides: 6}
    chest:
      - &facings {decal: [[0.06, 0.54], [0.02, 0.3], [0.02, -0.12], [0.09, -0.12], [0.1, 0.3], [0.17, 0.505]], color: cuff, layer: 3, mirror: true}
      - {ring: [0.072, 0.02], at: [0, 0, 0.565], color: white, sides: 12}
      - {<<: *puffs, ball: [0.11, 0.11, 0.115], at: [0.245, 0, 0.44], color: top*1.2}
      - {tube: [[0.14, 0, 0.535, 0.014], [0.15, 0.11, 0.49, 0.014], [0.11, 0.155, 0.38, 0.014], [0, 0.168, 0.32, 0.014]], color: gold, mirror: true, sides: 5}
      - {ball: [0.04, 0.014, 0.044], at: [0, 0.168, 0.275], color: gold, sides: 10}

  gallant:
    pronoun: he
    uniform: true
    build: 0.96
    hair: quiff
    colors: {top: "#2E9CC4", trousers: "#F0E2BC", shoes: "#6E4526", hair: "#9A5A2A"}
    hat:
      - &cap-band {loft: [[0.07, 0.122, 0.135, -0.004], [0.105, 0.122, 0.135, -0.004]], color: gold}
      - {ball: [0.165, 0.165, 0.055], at: [0.025, -0.01, 0.135], turn: [0, -6, 14], color: top*0.6}
      - {tube: [[-0.1, 0.08, 0.11, 0.008], [-0.15, 0.02, 0.24, 0.036], [-0.17, -0.1, 0.29, 0.036], [-0.18, -0.22, 0.21, 0.005]], color: white, sides: 6}
    chest:
      - {ring: [0.085, 0.028], at: [0, 0, 0.565], turn: [0, 10, 0], color: white, sides: 12}
      - {decal: [[0.04, 0.18], [0.08, 0.32], [0.07, 0.46], [0.045, 0.32]], color: gold, pattern: true, mirror: true}
      - {decal: [[0.1, 0.18], [0.145, 0.32], [0.14, 0.44], [0.11, 0.32]], color: gold, pattern: true, mirror: true}
      - {<<: *puffs, at: [0.215, 0, 0.45], color: gold}
      - {band: [0.05, 0.1], color: shoes}
      - {loft: [[-0.02, 0.29, 0.06, -0.17], [0.42, 0.235, 0.075, -0.085], [0.53, 0.16, 0.06, -0.055]], color: top*0.6, squareness: 2.6}
    hips:
      - {ball: [0.145, 0.175, 0.17], at: [0.1, 0, -0.14], color: top*0.6, mirror: true}

  moneylender:
    pronoun: he
    uniform: true
    height: 1.01
    skirt: 1.9
    colors: {top: "#4C6652", trousers: "#2B2838", cuff: "#C9B38A", hair: "#C9C6CE"}
    face:
      - {<<: *beard, loft: [[-0.235, 0.035, 0.02, 0.095], [-0.18, 0.07, 0.05, 0.068], [-0.11, 0.092, 0.076, 0.032]]}
      - *full-moustache
    chest:
      - {decal: [[-0.065, 0.535], [-0.03, -0.12], [0.03, -0.12], [0.065, 0.535]], color: top*0.55}
      - *facings
      - *collar
      - {band: [0.08, 0.14], color: "#6E4526", layer: 6}
      - &mantle {loft: [[-0.7, 0.31, 0.07, -0.22], [0, 0.28, 0.08, -0.14], [0.42, 0.25, 0.085, -0.08], [0.54, 0.17, 0.06, -0.05]], color: top*0.75, squareness: 2.6}

  advocate:
    aliases: [barrister]
    pronoun: she
    uniform: true
    build: 0.88
    height: 0.95
    skirt: 1.9
    colors: {top: "#2E2B40", trousers: "#242233", shoes: "#1D1A2B", hair: "#E8BC5A"}
    face:
      - *lashes
      - {ball: [0.07, 0.05, 0.05], at: [0, -0.125, -0.05], sides: 8}
    hat:
      - {<<: *cap-band, color: top}
      - {loft: [[0.1, 0.118, 0.13, -0.004], [0.185, 0.15, 0.15, -0.004], [0.2, 0.13, 0.13, -0.004]], squareness: 4}
      - {ball: [0.026, 0.026, 0.022], at: [0, 0, 0.215], color: red, sides: 6}
    chest:
      - {<<: *facings, color: top*1.7}
      - *collar
      - {prism: [[0.004, 0], [0.03, 0], [0.056, -0.17], [0.008, -0.17]], depth: 0.012, at: [0, 0.085, 0.55], turn: [0, -22, 0], color: white, mirror: true}
      - {<<: *puffs, ball: [0.085, 0.09, 0.13], at: [0.2, 0, 0.41]}
      - {<<: *mantle, color: top, scale: 0.94}

  doge:
    pronoun: he
    uniform: true
    build: 1.18
    skirt: 1.9
    colors: {top: "#E8AE2E", trousers: "#B01F3A", shoes: "#B01F3A", hair: "#ECEAF0"}
    face: [*beard, *full-moustache]
    # The corno rises to a horn at the back.
    hat:
      - {loft: [[0.08, 0.12, 0.133, -0.004], [0.15, 0.11, 0.125, -0.012], [0.195, 0.07, 0.08, -0.055], [0.26, 0.045, 0.045, -0.085], [0.3, 0.015, 0.015, -0.075]], color: trousers}
      - {<<: *cap-band, loft: [[0.066, 0.125, 0.138, -0.004], [0.115, 0.124, 0.137, -0.006]]}
      - {ball: [0.018, 0.01, 0.02], at: [0, 0.136, 0.09], color: white, sides: 6}
    chest:
      - {loft: [[0.29, 0.355, 0.195, 0], [0.46, 0.345, 0.17, -0.005], [0.53, 0.29, 0.13, -0.005], [0.585, 0.1, 0.09, -0.005]], color: white}
      - {ball: [0.02, 0.018, 0.02], at: [0, 0.195, 0.3], color: gold, sides: 6, repeat: {count: 3, step: [0, -0.012, 0.065]}}
      - {ball: [0.01, 0.008, 0.022], at: [0.11, 0.175, 0.35], color: ink, sides: 6, pattern: true, mirror: true, repeat: {count: 2, step: [0.1, -0.044, 0.05]}}
      - {band: [0.06, 0.13], color: trousers}
      - {<<: *mantle, color: trousers, at: [0, -0.02, -0.1], scale: 1.12}

  # A school
  pupil:
    pronoun: he
    uniform: true
    height: 0.66
    bare-legs: true
    colors: {top: "#2FA37C", trousers: "#4A4F66", hair: "#8A4B26"}
    face:
      - &glasses {ring: [0.042, 0.004], at: [0.048, 0.116, 0], turn: [-16, 90, 0], color: "#8A5A2E", mirror: true, sides: 12}
      - {tube: [[0, -0.05, 0.14, 0.024], [0.01, -0.07, 0.2, 0.014], [0.04, -0.06, 0.23, 0.003]], sides: 5}
    chest:
      - *shirt
      - &tie {decal: [[0, 0.52], [-0.018, 0.49], [-0.026, 0.38], [0, 0.33], [0.026, 0.38], [0.018, 0.49]], color: red, layer: 4, pattern: true}
      - *collar
      - &waist {band: [-0.125, 0.02], color: trousers}
    hips:
      - &shorts {loft: [[-0.3, 0.112, 0.122, 0.01], [-0.1, 0.112, 0.145, 0]], at: [0.095, 0, 0], color: trousers, mirror: true, sides: 12}

  bully:
    pronoun: he
    uniform: true
    build: 1.36
    height: 0.8
    hair: quiff
    bare-arms: true
    colors: {top: "#D9342F", trousers: "#34466E", shoes: "#F0EAE0", hair: "#D9752A"}
    face:
      - {box: [0.05, 0.006, 0.018], at: [0.064, 0.088, -0.048], turn: [-38, 0, 20], color: white}
    hat:
      - {loft: [[0.07, 0.124, 0.136, -0.004], [0.13, 0.112, 0.122, -0.006], [0.175, 0.07, 0.078, -0.008], [0.19, 0.015, 0.015, -0.008]], color: black}
      - {ball: [0.11, 0.14, 0.014], at: [0, 0.125, 0.115], turn: [0, -24, 0], color: top}
    chest:
      - &stripe {band: [0.14, 0.21], color: black, pattern: true}
      - {<<: *stripe, band: [0.3, 0.37]}
      - {<<: *puffs, ball: [0.105, 0.11, 0.125], at: [0.275, 0, 0.445]}
      - *waist

  sidekick:
    pronoun: he
    uniform: true
    build: 0.86
    height: 0.74
    hair: quiff
    colors: {top: "#F2B02A", trousers: "#6B5238", shoes: "#F0EAE0", cuff: "#7A52C7", hair: "#221E28"}
    hat:
      - {loft: [[0.09, 0.12, 0.132, -0.008], [0.16, 0.105, 0.115, -0.015], [0.22, 0.04, 0.045, -0.03]], color: cuff}
      - {<<: *cap-band, loft: [[0.075, 0.128, 0.138, -0.008], [0.12, 0.126, 0.136, -0.01]], color: cuff*0.75}
      - {ball: [0.042, 0.042, 0.042], at: [0, -0.035, 0.245], color: white, sides: 7}
    chest:
      - {ring: [0.085, 0.036], at: [0, -0.015, 0.54], turn: [0, 18, 0], color: top*0.85, sides: 12}
      - {decal: [[-0.1, 0], [0.1, 0], [0.1, 0.06], [0.06, 0.15], [-0.06, 0.15], [-0.1, 0.06]], color: top*0.8}
      - {band: [0.29, 0.36], color: cuff, pattern: true}
      - {<<: *waist, band: [-0.125, -0.02]}

  classmate:
    pronoun: she
    uniform: true
    build: 0.9
    height: 0.69
    hair: bun
    bare-legs: true
    skirt: 0.7
    colors: {top: "#4A7FE0", shoes: "#2B2838", hair: "#2B2026", skin: "#B97D52"}
    face:
      - *lashes
      - {tube: [[0.095, -0.03, 0.02, 0.035], [0.14, -0.01, -0.08, 0.036], [0.14, 0.06, -0.2, 0.027], [0.135, 0.12, -0.32, 0.018]], mirror: true, sides: 6}
      - {ball: [0.042, 0.03, 0.026], at: [0.136, 0.11, -0.29], color: yellow, mirror: true, sides: 6}
    chest:
      - {decal: [[0, 0.53], [0.02, 0.44], [0.08, 0.42], [0.13, 0.47], [0.09, 0.535]], color: white, layer: 3, mirror: true}
      - {band: [0.1, 0.15], color: yellow}
    hips:
      - {loft: [[-0.33, 0.3, 0.27, 0], [-0.1, 0.23, 0.19, 0], [0.1, 0.145, 0.1, 0]], color: top*0.6, sides: 10}

  teacher:
    aliases: [schoolmistress]
    pronoun: she
    uniform: true
    build: 0.9
    hair: bun
    bare-legs: true
    skirt: 1.25
    colors: {top: "#A2568C", hair: "#5A3A2A"}
    face:
      - *lashes
      - {<<: *glasses, ring: [0.036, 0.004], color: "#B81F3A"}
      - {tube: [[-0.11, -0.07, 0.15, 0.007], [0.11, -0.07, 0.23, 0.007]], color: yellow, sides: 4}
    chest:
      - {<<: *waistcoat, color: white}
      - {decal: [[0.065, 0.53], [0.08, -0.02], [0.105, -0.02], [0.095, 0.525]], color: top*0.72, layer: 2, mirror: true}
      - *collar
      - {<<: *bow-tie, color: "#2E8C8B"}
      - {band: [0.04, 0.09], color: black, layer: 2}

  # Two knights, in open helmets
  chevalier:
    pronoun: he
    uniform: true
    build: 1.12
    skirt: 0.9
    colors: {top: "#2C58D6", trousers: "#AEB6C4", shoes: "#8D97A3", cuff: "#AEB6C4", hair: "#D9B25A"}
    hat:
      - &helmet
        color: silver
        parts:
          - {loft: [[0.075, 0.128, 0.142, -0.003], [0.125, 0.116, 0.128, -0.005], [0.18, 0.07, 0.08, -0.006], [0.205, 0.012, 0.012, -0.006]]}
          - {loft: [[-0.14, 0.14, 0.085, -0.07], [-0.05, 0.132, 0.095, -0.05], [0.08, 0.126, 0.11, -0.03]], color: steel}
          - {loft: [[0.07, 0.133, 0.147, -0.003], [0.098, 0.13, 0.144, -0.003]], color: gold}
      - {tube: [[0, 0, 0.19, 0.015], [0, -0.03, 0.27, 0.045], [0, -0.12, 0.29, 0.052], [0, -0.21, 0.21, 0.04], [0, -0.24, 0.09, 0.008]], color: white}
    chest:
      - &armour
        parts:
          - {lathe: [[0.5, 0.125], [0.59, 0.075]], color: steel}
          - {ball: [0.115, 0.11, 0.085], at: [0.24, 0, 0.475], turn: [0, 0, 22], color: silver, mirror: true}
          - {band: [0.05, 0.11], color: "#5A3820", layer: 3}
          - {decal: [[-0.035, 0.045], [0.035, 0.045], [0.035, 0.115], [-0.035, 0.115]], color: gold, layer: 7}
      - {decal: [[0, 0.46], [0.03, 0.36], [0.12, 0.32], [0.03, 0.28], [0, 0.15], [-0.03, 0.28], [-0.12, 0.32], [-0.03, 0.36]], color: white, pattern: true}
      - {<<: *mantle, color: white, at: [0, -0.02, 0]}

  lancer:
    pronoun: he
    uniform: true
    build: 1.2
    skirt: 0.9
    colors: {top: "#C9282F", trousers: "#6F7484", shoes: "#565A6B", cuff: "#F2B632", hair: "#2B2026"}
    face: [*moustache, *beard]
    hat:
      - {loft: [[0.06, 0.205, 0.22, -0.004], [0.1, 0.128, 0.14, -0.004], [0.16, 0.105, 0.115, -0.004], [0.205, 0.03, 0.03, -0.004]], turn: [0, -9, 0], color: steel*0.8}
      - {ball: [0.018, 0.13, 0.09], at: [0, -0.035, 0.19], turn: [0, -9, 0], color: gold}
    chest:
      - *armour
      - {decal: [[0, 0.3], [0, 0.5], [0.19, 0.48], [0.2, 0.3]], color: gold, pattern: true}
      - {decal: [[0, 0.3], [-0.2, 0.3], [-0.18, 0.11], [0, 0.11]], color: gold, pattern: true}
      - {decal: [[0, 0.3], [0, 0.5], [0.19, 0.48], [0.2, 0.3]], color: gold, pattern: true, back: true}
