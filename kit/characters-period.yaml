format: 1

# People of other centuries.
characters:
  gentleman:
    aliases: [lord, sir, baron, mayor, aristocrat, nobleman, colonel]
    pronoun: he
    skirt: 0.8
    colors: {top: "#3E5A6B", trousers: "#9A948C", hair: "#8C8790"}
    face:
      - &moustache {tube: [[0.003, 0.12, -0.066, 0.011], [0.035, 0.114, -0.074, 0.014], [0.068, 0.1, -0.064, 0.008], [0.08, 0.094, -0.042, 0.003]], mirror: true, sides: 6}
      - {ring: [0.032, 0.005], at: [0.047, 0.118, 0], turn: [-16, 90, 0], color: gold, sides: 12}
    hat:
      - at: [0, -0.004, 0.078]
        turn: [0, -6, 4]
        color: black
        parts:
          - {loft: [[0, 0.17, 0.19, 0], [0.014, 0.175, 0.195, 0]], sides: 20}
          - {loft: [[0, 0.118, 0.13, 0], [0.12, 0.112, 0.122, 0], [0.24, 0.128, 0.138, 0]]}
          - {loft: [[0.014, 0.121, 0.133, 0], [0.06, 0.119, 0.13, 0]], color: top*1.3}
    chest:
      - {decal: [[-0.07, 0.53], [-0.08, 0.05], [0, 0], [0.08, 0.05], [0.07, 0.53]], color: "#D9A83E"}
      - {decal: [[0.065, 0.53], [0.07, 0.2], [0.15, 0.44], [0.11, 0.51]], color: top*0.72, layer: 3, mirror: true}
      - &collar {lathe: [[0.53, 0.066], [0.595, 0.062]], color: white}
      - &cravat {ball: [0.045, 0.03, 0.075], at: [0, 0.105, 0.47], turn: [0, -22, 0], color: white, sides: 8}
      - {ball: [0.011, 0.01, 0.011], at: [0, 0.123, 0.12], color: ink, sides: 6, repeat: {count: 3, step: [0, 0.009, 0.09]}}

  lady:
    aliases: [madam, madame, baroness, noblewoman, governess, heiress, dame]
    pronoun: she
    build: 0.84
    height: 0.96
    hair: bun
    skirt: 1.9
    colors: {top: "#5FA8B8", hair: "#6B3F26"}
    face:
      - {decal: [[0.062, 0.014], [0.086, 0.022], [0.07, 0]], color: ink, pattern: true, layer: 2, mirror: true}
      - {ball: [0.065, 0.06, 0.06], at: [0, -0.135, -0.03], sides: 10}
      - {ball: [0.013, 0.013, 0.018], at: [0.112, 0.002, -0.058], color: white, mirror: true, sides: 6}
    hat:
      - at: [0, -0.005, 0.088]
        turn: [0, -10, -9]
        parts:
          - {lathe: [[-0.012, 0.27], [0.012, 0.125]], sides: 20}
          - {loft: [[-0.01, 0.122, 0.134, 0], [0.075, 0.11, 0.12, 0], [0.09, 0.06, 0.07, 0]]}
          - {loft: [[0.008, 0.124, 0.136, 0], [0.04, 0.12, 0.131, 0]], color: white}
          - {tube: [[0.1, 0.06, 0.03, 0.01], [0.13, 0, 0.14, 0.04], [0.11, -0.1, 0.19, 0.042], [0.08, -0.21, 0.13, 0.008]], color: white}
          - {ball: [0.04, 0.04, 0.035], at: [0.075, 0.11, 0.04], color: pink, sides: 8}
    chest:
      - *collar
      - {decal: [[-0.11, 0.52], [0, 0.27], [0.11, 0.52], [0, 0.545]], color: white}
      - {ball: [0.02, 0.012, 0.026], at: [0, 0.1, 0.495], color: gold, sides: 8}
      - {ball: [0.088, 0.088, 0.1], at: [0.19, 0, 0.45], mirror: true, sides: 10}
      - {band: [0.1, 0.16], color: top*0.6}
    hips:
      - {loft: [[-0.36, 0.27, 0.27, -0.04], [-0.1, 0.225, 0.22, -0.05], [0.1, 0.135, 0.09, 0]], color: top*0.85}
      - {prism: [[0, 0], [0.15, 0.08], [0.15, -0.08]], depth: 0.06, at: [0, -0.16, 0.08], color: top*0.6, mirror: true}

  merchant:
    aliases: [trader, shopkeeper, vendor, pedlar, peddler, innkeeper, dealer]
    build: 1.35
    height: 0.95
    skirt: 1
    colors: {top: "#D98A2B", trousers: "#6B2F4A", cuff: "#F2B632"}
    face:
      - *moustache
      - {lathe: [[-0.21, 0.004], [-0.125, 0.032]], at: [0, 0.085, 0], sides: 8}
    hat:
      - {loft: [[0.07, 0.122, 0.135, -0.004], [0.105, 0.122, 0.135, -0.004]], color: gold}
      - {ball: [0.185, 0.18, 0.065], at: [0.025, -0.01, 0.145], turn: [0, -6, 12], color: trousers*1.2}
      - {tube: [[-0.1, 0.07, 0.12, 0.006], [-0.15, 0.02, 0.23, 0.026], [-0.15, -0.08, 0.3, 0.004]], color: white, sides: 6}
    chest:
      - {decal: [[0.06, 0.54], [0.07, -0.12], [0.24, -0.12], [0.19, 0.13], [0.22, 0.47], [0.16, 0.515]], color: trousers*1.2, mirror: true, layer: 1}
      - {band: [0.03, 0.11], color: "#2E8C6B", layer: 4}
      - {ring: [0.1, 0.012], at: [0, 0.06, 0.48], turn: [0, 46, 0], color: gold, sides: 12}
    hips:
      - {lathe: [[-0.17, 0.03], [-0.14, 0.07], [-0.07, 0.07], [-0.01, 0.02], [0.03, 0.04]], at: [0.12, 0.25, 0.02], color: "#E8D28A", sides: 10}

  pirate:
    aliases: [buccaneer, corsair, captain, smuggler]
    build: 1.08
    hair: long
    skirt: 0.9
    colors: {top: "#B82A34", trousers: "#3A3442", cuff: "#F2B632", hair: "#221E28"}
    face:
      - {ball: [0.033, 0.012, 0.03], at: [-0.047, 0.11, 0], turn: [20, 0, 0], color: ink, sides: 10}
      - {decal: [[-0.104, -0.03], [-0.104, -0.018], [0.06, 0.09], [0.07, 0.082]], color: ink, layer: 3, pattern: true}
      - {loft: [[-0.2, 0.015, 0.012, 0.085], [-0.16, 0.06, 0.045, 0.062], [-0.112, 0.085, 0.072, 0.032]], sides: 12}
    hat:
      - {loft: [[0.06, 0.124, 0.137, -0.004], [0.1, 0.12, 0.132, -0.004]]}
      - {ball: [0.125, 0.125, 0.095], at: [0, -0.01, 0.11], color: black}
      - {prism: &brim [[-0.26, 0], [0.26, 0], [0.22, 0.07], [0.13, 0.1], [0.08, 0.17], [0, 0.19], [-0.08, 0.17], [-0.13, 0.1], [-0.22, 0.07]], depth: 0.03, at: [0, 0.122, 0.085], turn: [0, -12, 0], color: black}
      - {prism: *brim, depth: 0.03, at: [0, -0.13, 0.085], turn: [0, 14, 0], color: black}
      - {ball: [0.032, 0.01, 0.032], at: [0, 0.115, 0.2], color: white, sides: 8, pattern: true}
      - {box: [0.12, 0.008, 0.014], at: [0, 0.13, 0.145], turn: [0, -12, 22], color: white, pattern: true, mirror: true}
    chest:
      - {decal: [[-0.07, 0.535], [-0.06, 0.1], [0.06, 0.1], [0.07, 0.535]], color: white}
      - {decal: [[0.06, 0.1], [0.085, 0.1], [0.1, 0.52], [0.07, 0.535]], color: gold, layer: 2, mirror: true}
      - {band: [0.03, 0.12], color: black, layer: 3}
      - {decal: [[-0.045, 0.03], [0.045, 0.03], [0.045, 0.12], [-0.045, 0.12]], color: gold, layer: 7}
      - *cravat

  cowboy:
    aliases: [sheriff, gunslinger, outlaw, marshal, deputy]
    colors: {top: "#E2C48E", trousers: "#46618F", shoes: "#6E4526", leather: "#7A4A28"}
    hat:
      - at: [0, -0.005, 0.08]
        turn: [0, -8, 0]
        color: leather*1.25
        parts:
          - {loft: [[-0.005, 0.17, 0.24, 0], [0.014, 0.125, 0.138, 0]]}
          - {ball: [0.085, 0.19, 0.012], at: [0.185, 0, 0.03], turn: [0, 0, -32], mirror: true}
          - {loft: [[0, 0.122, 0.136, 0], [0.14, 0.095, 0.115, 0], [0.16, 0.065, 0.09, 0], [0.135, 0.02, 0.05, 0]]}
          - {loft: [[0.01, 0.125, 0.139, 0], [0.04, 0.119, 0.134, 0]], color: black}
    chest:
      - {band: [0.1, 0.45], color: leather}
      - {decal: [[0.06, 0.44], [0.17, 0.44], [0.14, 0.515], [0.075, 0.535]], color: leather, mirror: true, pattern: true}
      - {decal: [[-0.06, 0.46], [-0.045, 0.09], [0.045, 0.09], [0.06, 0.46]], layer: 4}
      - {ring: [0.07, 0.024], at: [0, 0, 0.55], turn: [0, 14, 0], color: red, sides: 12}
      - {prism: [[-0.075, 0], [0.075, 0], [0, -0.13]], depth: 0.02, at: [0, 0.095, 0.52], turn: [0, -24, 0], color: red}
      - {prism: [[0, 0.04], [0.011, 0.013], [0.038, 0.012], [0.017, -0.006], [0.024, -0.033], [0, -0.018], [-0.024, -0.033], [-0.017, -0.006], [-0.038, 0.012], [-0.011, 0.013]], at: [-0.115, 0.135, 0.36], turn: [16, 0, 0], color: gold}
      - {band: [-0.125, 0.02], color: trousers}
      - {band: [0, 0.06], color: black, layer: 2}
      - {decal: [[-0.04, 0], [0.04, 0], [0.04, 0.062], [-0.04, 0.062]], color: gold, layer: 6}

  ninja:
    aliases: [shinobi, samurai]
    build: 0.92
    hair: hidden
    colors: {top: "#2C3050", trousers: "#22253E", cuff: "#22253E", shoes: "#1D1A2B"}
    hat:
      - {loft: [[0.05, 0.118, 0.129, -0.002], [0.1, 0.107, 0.117, -0.006], [0.14, 0.072, 0.082, -0.008], [0.16, 0.02, 0.025, -0.008]]}
      - {loft: [[-0.165, 0.05, 0.05, 0.05], [-0.1, 0.096, 0.1, 0.022], [-0.05, 0.112, 0.132, 0.014], [-0.028, 0.116, 0.13, 0.01]]}
      - {loft: [[-0.06, 0.125, 0.09, -0.035], [0.06, 0.122, 0.095, -0.04]]}
      - {loft: [[0.055, 0.123, 0.134, -0.002], [0.088, 0.117, 0.127, -0.004]], color: red}
      - {tube: [[0, -0.13, 0.07, 0.018], [0.05, -0.22, 0.04, 0.02], [0.09, -0.3, -0.05, 0.005]], color: red, mirror: true, sides: 5}
    chest:
      - {lathe: [[0.52, 0.08], [0.63, 0.062]]}
      - {decal: [[0.07, 0.53], [0.11, 0.51], [-0.06, 0.13], [-0.1, 0.13]], color: top*1.6}
      - {band: [0.06, 0.14], color: red, layer: 1}
      - at: [0, -0.14, 0.3]
        turn: [0, 0, 32]
        parts:
          - {tube: [[0, 0, -0.42, 0.02], [0, 0, 0.3, 0.02]], color: ink, sides: 6}
          - {lathe: [[0.3, 0.05], [0.315, 0.05]], color: gold, sides: 8}
          - {tube: [[0, 0, 0.31, 0.018], [0, 0, 0.5, 0.018]], color: white, sides: 6}
