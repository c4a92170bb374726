format: 1

# People of dungeons and fairy tales.
characters:
  adventurer:
    aliases: [explorer, hero, traveller, traveler, archaeologist, scout, wanderer]
    hair: quiff
    colors: {top: "#3F9A5C", trousers: "#6B5238", shoes: "#5A3820", cuff: "#8A5A2E", leather: "#8A5A2E", hair: "#B5652E"}
    chest:
      - {ring: [0.075, 0.03], at: [0, 0, 0.55], turn: [0, 14, 0], color: "#F2C230", sides: 12}
      - {prism: [[-0.075, 0], [0.075, 0], [0, -0.13]], depth: 0.02, at: [0, 0.095, 0.52], turn: [0, -24, 0], color: "#F2C230"}
      - {decal: [[0.11, 0.52], [0.16, 0.49], [-0.1, 0.09], [-0.15, 0.11]], color: leather, layer: 1}
      - &belt {band: [0.04, 0.105], color: leather, layer: 1}
      - &buckle {decal: [[-0.035, 0.035], [0.035, 0.035], [0.035, 0.11], [-0.035, 0.11]], color: gold, layer: 5}
      - {box: [0.32, 0.19, 0.36], at: [0, -0.205, 0.29], round: 0.055, color: leather}
      - {box: [0.2, 0.06, 0.14], at: [0, -0.31, 0.23], round: 0.02, color: leather*0.8}
      - {tube: [[-0.23, -0.21, 0.53, 0.068], [0.23, -0.21, 0.53, 0.068]], blunt: true, color: "#E3D3A8", sides: 10}
    hips:
      - {box: [0.11, 0.07, 0.12], at: [-0.12, 0.135, -0.02], turn: [20, 0, 0], round: 0.02, color: leather*0.85}

  knight:
    aliases: [paladin, crusader, champion, squire, warrior, man-at-arms, armour, armor]
    build: 1.15
    colors: {top: "#2C50D6", trousers: "#8D97A3", shoes: "#AEB6C4", cuff: "#AEB6C4"}
    hat:
      - color: steel
        parts:
          - {loft: [[0.06, 0.128, 0.142, -0.003], [0.12, 0.118, 0.13, -0.005], [0.18, 0.07, 0.08, -0.006], [0.21, 0.012, 0.012, -0.006]]}
          - {loft: [[-0.14, 0.145, 0.1, -0.06], [-0.05, 0.136, 0.11, -0.04], [0.07, 0.128, 0.12, -0.025]]}
          - {loft: [[0.055, 0.133, 0.147, -0.003], [0.085, 0.131, 0.145, -0.003]], color: gold}
          - {box: [0.022, 0.012, 0.1], at: [0, 0.143, 0.015]}
      - {tube: [[0, 0, 0.2, 0.015], [0, -0.03, 0.28, 0.045], [0, -0.12, 0.3, 0.052], [0, -0.21, 0.22, 0.04], [0, -0.24, 0.1, 0.008]], color: hair*1.2}
    chest:
      - {band: [0.14, 0.54], color: steel}
      - {lathe: [[0.52, 0.1], [0.59, 0.075]], color: iron}
      - {ball: [0.115, 0.11, 0.085], at: [0.24, 0, 0.475], turn: [0, 0, 22], color: silver, mirror: true}
      - {decal: [[-0.1, 0.44], [-0.1, 0.3], [0, 0.19], [0.1, 0.3], [0.1, 0.44]], layer: 4}
      - {decal: [[0, 0.42], [-0.05, 0.33], [0, 0.24], [0.05, 0.33]], color: gold, layer: 7, pattern: true}
      - {band: [0.05, 0.11], color: "#5A3820"}
    skirt: 0.6

  robe:
    aliases: [monk, friar, priest, abbot, cleric, hermit, acolyte, pilgrim]
    build: 1.08
    hair: bald
    skirt: 1.9
    colors: {top: "#96602F", trousers: "#5E3B1E", shoes: "#C79A6A", cuff: "#5E3B1E", cord: "#EEDDA8"}
    face:
      - {ring: [0.105, 0.024], at: [0, -0.002, 0.075], turn: [0, -10, 0]}
    chest:
      - {loft: [[0.37, 0.29, 0.165, 0], [0.49, 0.27, 0.135, 0], [0.57, 0.1, 0.09, -0.005]], color: top*0.84}
      - {ring: [0.095, 0.035], at: [0, -0.015, 0.56], turn: [0, 16, 0], color: top*0.84, sides: 12}
      - {ball: [0.13, 0.085, 0.14], at: [0, -0.15, 0.49], color: top*0.75}
      - {band: [0.08, 0.115], color: cord, layer: 3}
      - {tube: [[0.05, 0.145, 0.1, 0.02], [0.07, 0.18, -0.1, 0.012], [0.075, 0.19, -0.3, 0.012], [0.075, 0.19, -0.33, 0.022]], color: cord, sides: 6}
      - {ball: [0.032, 0.012, 0.032], at: [0, 0.155, 0.31], color: gold, sides: 8}

  cultist:
    aliases: [hood, hooded, assassin, necromancer, stranger, rogue]
    build: 0.95
    skirt: 1.9
    colors: {top: "#6B1F38", trousers: "#2B2838", cuff: "#2B2838"}
    hat:
      - {loft: [[-0.17, 0.13, 0.1, -0.05], [-0.06, 0.15, 0.125, -0.05], [0.06, 0.145, 0.14, -0.035], [0.11, 0.128, 0.155, -0.015], [0.18, 0.075, 0.11, -0.04], [0.25, 0.008, 0.01, -0.13]]}
      - {tube: [[0, 0.085, -0.18, 0.02], [0.1, 0.07, -0.11, 0.024], [0.125, 0.08, 0, 0.024], [0.085, 0.11, 0.08, 0.024], [0, 0.15, 0.105, 0.022]], color: top*0.7, mirror: true, sides: 6}
    chest:
      - {loft: [[0.35, 0.275, 0.15, 0], [0.49, 0.25, 0.125, 0], [0.58, 0.1, 0.09, -0.005]], color: top*0.8}
      - {band: [0.08, 0.14], color: black}
      - {prism: [[0, 0.05], [0.045, 0], [0, -0.06], [-0.045, 0]], depth: 0.02, at: [0, 0.14, 0.29], color: gold}

  wizard:
    aliases: [mage, sorcerer, magician, warlock, druid, sage, alchemist]
    pronoun: he
    hair: long
    skirt: 1.9
    colors: {top: "#3D4FC4", trousers: "#262F7A", cuff: "#F2B632", hair: "#ECEAF0"}
    face:
      - {loft: [[-0.38, 0.006, 0.006, 0.15], [-0.25, 0.06, 0.035, 0.125], [-0.15, 0.088, 0.06, 0.075], [-0.108, 0.092, 0.07, 0.045]], sides: 12}
      - &moustache {tube: [[0.003, 0.12, -0.064, 0.012], [0.04, 0.114, -0.075, 0.016], [0.07, 0.1, -0.125, 0.007]], mirror: true, sides: 6}
    hat:
      - at: [0, -0.005, 0.078]
        turn: [0, -9, 0]
        parts:
          - {lathe: [[-0.005, 0.225], [0.015, 0.125]], sides: 20}
          - {tube: [[0, 0, 0, 0.132], [0, 0, 0.16, 0.08], [0.01, -0.02, 0.29, 0.042], [0.07, -0.06, 0.38, 0.005]], blunt: true, sides: 14}
          - {lathe: [[0.01, 0.134], [0.05, 0.122]], color: gold}
          - {prism: &star [[0, 0.04], [0.011, 0.013], [0.038, 0.012], [0.017, -0.006], [0.024, -0.033], [0, -0.018], [-0.024, -0.033], [-0.017, -0.006], [-0.038, 0.012], [-0.011, 0.013]], at: [0, 0.1, 0.115], turn: [0, -18, 0], color: yellow, pattern: true}
    chest:
      - {band: [0.07, 0.12], color: gold}
      - {prism: *star, at: [0.12, 0.126, 0.36], turn: [-18, 0, 0], color: yellow, pattern: true, mirror: true}
      - &cape {loft: [[-0.5, 0.33, 0.06, -0.27], [0, 0.28, 0.07, -0.165], [0.42, 0.245, 0.08, -0.09], [0.53, 0.17, 0.06, -0.055]], color: top*0.75, squareness: 2.6}

  witch:
    aliases: [hag, crone, sorceress, enchantress]
    pronoun: she
    uniform: true
    build: 0.86
    height: 0.95
    hair: long
    skirt: 1.7
    colors: {top: "#40305C", trousers: "#8E5BC4", cuff: "#8E5BC4", skin: "#A9CF7E", hair: "#E0702A"}
    face:
      - {tube: [[0, 0.115, -0.015, 0.016], [0, 0.165, -0.035, 0.016], [0, 0.19, -0.07, 0.005]], color: skin, sides: 6}
    hat:
      - at: [0, -0.005, 0.08]
        turn: [0, -10, -5]
        color: black
        parts:
          - {lathe: [[-0.005, 0.28], [0.015, 0.125]], sides: 20}
          - {tube: [[0, 0, 0, 0.13], [0, 0, 0.14, 0.075], [0, -0.01, 0.27, 0.04], [-0.11, -0.05, 0.31, 0.005]], blunt: true, sides: 12}
          - {lathe: [[0.01, 0.133], [0.06, 0.113]], color: purple}
          - {box: [0.06, 0.012, 0.055], at: [0, 0.125, 0.036], turn: [0, -20, 0], color: gold}
    chest:
      - {band: [0.09, 0.16], color: purple}
      - {<<: *cape, color: black, scale: 0.95}
      - {ball: [0.028, 0.016, 0.034], at: [0, 0.12, 0.44], color: "#7CE06A", sides: 8}

  king:
    aliases: [emperor, monarch, prince, duke, ruler, tsar]
    pronoun: he
    build: 1.25
    skirt: 1.2
    colors: {top: "#7A3FB0", trousers: "#EDE4D3", hair: "#B9793A"}
    face:
      - &beard {loft: [[-0.22, 0.02, 0.015, 0.09], [-0.17, 0.07, 0.05, 0.065], [-0.108, 0.095, 0.078, 0.032]], sides: 12}
      - *moustache
    hat:
      - {ball: [0.105, 0.115, 0.1], at: [0, -0.005, 0.11], color: "#C4213A"}
      - {lathe: [[0.07, 0.13], [0.125, 0.136]], at: [0, -0.004, 0], color: gold}
      - {prism: [[-0.052, 0], [0.052, 0], [0, 0.11]], depth: 0.014, at: [0, 0.124, 0.12], turn: [0, 12, 0], color: gold, repeat: {count: 8, turn: [45, 0, 0]}}
      - {ball: [0.02, 0.012, 0.022], at: [0, 0.133, 0.1], color: red, sides: 6, repeat: {count: 4, turn: [90, 0, 0]}}
    chest:
      - {loft: [[-0.6, 0.4, 0.07, -0.33], [0, 0.35, 0.08, -0.22], [0.45, 0.3, 0.09, -0.11]], color: "#C4213A", squareness: 2.6}
      - {loft: [[0.39, 0.335, 0.19, -0.01], [0.5, 0.31, 0.16, -0.01], [0.575, 0.1, 0.09, -0.005]], color: white}
      - {ball: [0.011, 0.008, 0.022], at: [0.11, 0.158, 0.44], color: ink, sides: 6, pattern: true, mirror: true, repeat: {count: 2, step: [0.11, -0.04, 0]}}
      - {band: [0.05, 0.12], color: gold}
      - {ball: [0.045, 0.015, 0.045], at: [0, 0.178, 0.3], color: gold, sides: 10}

  queen:
    aliases: [empress, duchess, countess]
    pronoun: she
    build: 0.88
    hair: bun
    skirt: 1.9
    colors: {top: "#B01F4A", hair: "#8A3A22"}
    face:
      - &lashes {decal: [[0.062, 0.014], [0.086, 0.022], [0.07, 0]], color: ink, pattern: true, layer: 2, mirror: true}
    hat:
      - &crown-of-hair {loft: [[0.08, 0.114, 0.125, -0.005], [0.125, 0.097, 0.108, -0.008], [0.155, 0.058, 0.065, -0.008], [0.166, 0.02, 0.02, -0.008]], color: hair}
      - {lathe: [[0.13, 0.085], [0.17, 0.09]], color: gold}
      - {prism: [[-0.045, 0], [0.045, 0], [0, 0.1]], depth: 0.012, at: [0, 0.078, 0.165], turn: [0, 16, 0], color: gold, repeat: {count: 6, turn: [60, 0, 0]}}
    chest:
      - &neckline {decal: [[-0.12, 0.52], [-0.1, 0.42], [0, 0.38], [0.1, 0.42], [0.12, 0.52], [0, 0.545]], color: skin}
      - {prism: [[-0.09, 0], [0.09, 0], [0.23, 0.18], [0.19, 0.27], [0.12, 0.24], [-0.12, 0.24], [-0.19, 0.27], [-0.23, 0.18]], depth: 0.015, at: [0, -0.08, 0.5], turn: [0, -20, 0], color: white}
      - {decal: [[-0.08, 0.39], [0, 0.06], [0.08, 0.39], [0, 0.37]], color: gold, layer: 1}
      - &puffs {ball: [0.092, 0.092, 0.09], at: [0.195, 0, 0.46], color: top*1.15, mirror: true, sides: 10}
      - {ring: [0.078, 0.011], at: [0, 0.018, 0.52], turn: [0, 32, 0], color: white, sides: 12}
    hips:
      - &gown {loft: [[-0.52, 0.37, 0.35, 0], [-0.25, 0.32, 0.29, 0], [-0.05, 0.235, 0.195, 0], [0.1, 0.14, 0.095, 0]], sides: 20}
      - {loft: [[-0.57, 0.378, 0.358, 0], [-0.52, 0.372, 0.352, 0]], color: gold, sides: 20}

  princess:
    aliases: [damsel, bride, fairy]
    pronoun: she
    build: 0.84
    height: 0.94
    hair: long
    skirt: 1.9
    bare-arms: true
    colors: {top: "#F58FC0", hair: "#F0CC5A", shoes: "#F7F4EE"}
    face: [*lashes]
    hat:
      - *crown-of-hair
      - {prism: [[-0.085, 0], [0.085, 0], [0.085, 0.055], [0.045, 0.035], [0, 0.105], [-0.045, 0.035], [-0.085, 0.055]], depth: 0.02, at: [0, 0.075, 0.12], color: silver}
      - {ball: [0.016, 0.012, 0.02], at: [0, 0.09, 0.165], color: blue, sides: 6}
    chest:
      - *neckline
      - {<<: *puffs, color: white}
      - {band: [0.1, 0.15], color: white}
    hips:
      - *gown
      - {loft: [[-0.57, 0.378, 0.358, 0], [-0.52, 0.372, 0.352, 0]], color: white, sides: 20}

  archer:
    aliases: [ranger, hunter, elf, poacher, forester]
    build: 0.9
    hair: long
    skirt: 0.45
    colors: {top: "#5E9A32", trousers: "#8A6A3E", cuff: "#6E4526", leather: "#6E4526", hair: "#E6CB72"}
    hat:
      - {loft: [[0.07, 0.135, 0.19, 0.02], [0.12, 0.115, 0.14, 0], [0.2, 0.03, 0.07, -0.05], [0.22, 0.005, 0.01, -0.1]], turn: [0, -5, 0], color: top*0.8}
      - {tube: [[0.12, 0.03, 0.1, 0.006], [0.135, -0.06, 0.2, 0.024], [0.13, -0.17, 0.27, 0.004]], color: red, sides: 6}
    chest:
      - *belt
      - {decal: [[-0.11, 0.52], [-0.15, 0.49], [0.1, 0.09], [0.14, 0.11]], color: leather, layer: 1}
      - at: [0, -0.17, 0.32]
        turn: [0, 0, 28]
        parts:
          - {lathe: [[-0.25, 0.05], [0.22, 0.065]], color: leather, sides: 10}
          - {tube: [[-0.035, 0, 0.2, 0.006], [-0.04, 0, 0.33, 0.006], [-0.04, 0, 0.35, 0.02], [-0.04, 0, 0.43, 0.012]], color: white, sides: 4, repeat: {count: 3, step: [0.04, 0, 0.008]}}

  viking:
    aliases: [barbarian, raider, berserker, dwarf, blacksmith, smith]
    build: 1.3
    hair: long
    bare-arms: true
    skirt: 0.5
    colors: {top: "#8A4A34", trousers: "#4C5560", leather: "#3A2A2A", hair: "#E08A2A"}
    face: [*beard, *moustache]
    hat:
      - {loft: [[0.06, 0.128, 0.142, -0.003], [0.12, 0.118, 0.13, -0.005], [0.175, 0.07, 0.08, -0.006], [0.19, 0.012, 0.012, -0.006]], color: steel}
      - {loft: [[0.058, 0.133, 0.147, -0.003], [0.09, 0.131, 0.145, -0.003]], color: bronze}
      - {tube: [[0.1, 0, 0.12, 0.036], [0.19, 0, 0.15, 0.032], [0.23, 0, 0.22, 0.02], [0.21, 0, 0.3, 0.003]], color: white, mirror: true}
    chest:
      - {ball: [0.16, 0.14, 0.09], at: [0.18, -0.01, 0.49], turn: [0, 0, 15], color: "#C9BCA6", mirror: true, sides: 8}
      - *belt
      - *buckle

  goblin:
    aliases: [imp, gremlin, kobold, gnome]
    uniform: true
    height: 0.68
    build: 1.05
    hair: hidden
    bare-arms: true
    bare-legs: true
    skirt: 0.45
    colors: {top: "#8A5F36", skin: "#7FBF45", shoes: "#6FAA3A", leather: "#3A2A2A", hair: "#2F3A22"}
    face:
      - {prism: [[0, 0.04], [0.1, 0.07], [0.22, 0.1], [0.12, -0.02], [0, -0.06]], depth: 0.025, at: [0.095, -0.005, 0], turn: [-12, 0, 0], color: skin, mirror: true}
      - {tube: [[0, 0.11, -0.02, 0.022], [0, 0.165, -0.04, 0.022], [0, 0.22, -0.06, 0.005]], color: skin, sides: 6}
      - &tusks {lathe: [[0, 0.011], [0.042, 0.002]], at: [0.034, 0.106, -0.106], turn: [0, 14, 10], color: white, mirror: true, sides: 5}
      - {lathe: [[0, 0.03], [0.1, 0.003]], at: [0, 0.03, 0.13], turn: [0, 15, 0], sides: 5, repeat: {count: 3, turn: [0, -25, 0]}}
    chest:
      - {decal: [[-0.19, 0.49], [-0.19, 0.3], [0.08, 0.53], [-0.06, 0.545]], color: skin}
      - *belt
      - *buckle

  ogre:
    aliases: [orc, troll, giant, brute, monster]
    uniform: true
    height: 1.2
    build: 1.5
    hair: hidden
    bare-arms: true
    colors: {top: "#7E9C6A", skin: "#7E9C6A", trousers: "#5E4028", leather: "#4A3020", hair: "#221E28"}
    face:
      - {ball: [0.11, 0.085, 0.05], at: [0, 0.045, -0.135], color: skin}
      - {<<: *tusks, at: [0.055, 0.112, -0.12], scale: 1.9}
      - {ball: [0.036, 0.03, 0.028], at: [0, 0.125, -0.04], color: skin*0.9, sides: 8}
      - {tube: [[0, -0.02, 0.14, 0.025], [0, -0.03, 0.2, 0.04], [0, -0.11, 0.21, 0.008]]}
    chest:
      - {band: [-0.125, 0.06], color: trousers}
      - *belt
      - *buckle
      - {decal: [[-0.17, 0.52], [-0.24, 0.48], [0.14, 0.09], [0.21, 0.11]], color: leather, layer: 2}
      - {ball: [0.15, 0.14, 0.1], at: [-0.29, 0, 0.49], turn: [0, 0, -20], color: iron}
      - {lathe: [[0, 0.035], [0.13, 0.003]], at: [-0.26, 0, 0.57], turn: [0, 0, -15], color: white, sides: 6, repeat: {count: 2, step: [-0.09, 0, -0.04]}}

  zombie:
    aliases: [ghoul, undead, corpse, revenant, infected]
    uniform: true
    build: 0.9
    colors: {top: "#6D6A86", trousers: "#4A4238", skin: "#9DBF8A", hair: "#33392F", cuff: "#9DBF8A", shoes: "#86A874", blood: "#8E2230"}
    face:
      - {decal: [[0.018, -0.005], [0.03, -0.036], [0.06, -0.04], [0.078, -0.005], [0.062, -0.016], [0.046, -0.019], [0.03, -0.016]], color: "#55466B", pattern: true, mirror: true}
      - {ball: [0.032, 0.02, 0.032], at: [0.047, 0.105, 0.002], color: "#F4F0B8", glows: true, sides: 10, unless: down}
      - {ball: [0.007, 0.005, 0.007], at: [0.052, 0.125, 0.004], color: ink, sides: 6, unless: down}
      - {decal: [[-0.04, -0.078], [0.035, -0.085], [0.025, -0.122], [-0.025, -0.128]], color: "#3A1820", layer: 2, pattern: true}
      - {box: [0.012, 0.008, 0.016], at: [-0.02, 0.114, -0.089], color: white, pattern: true, repeat: {count: 2, step: [0.03, 0, -0.002]}}
      - {ball: [0.06, 0.07, 0.04], at: [0.05, 0.025, 0.135], turn: [0, 10, 28], color: "#E58FA0", sides: 8}
      - {lathe: [[0, 0.026], [0.09, 0.003]], at: [-0.04, 0, 0.14], turn: [0, 10, -20], sides: 5, repeat: {count: 3, turn: [0, -18, -12]}}
    chest:
      - {decal: [[-0.08, 0.53], [-0.05, 0.42], [-0.02, 0.46], [0.02, 0.36], [0.04, 0.45], [0.08, 0.53]], color: skin}
      - {decal: [[0.02, 0.28], [0.08, 0.32], [0.15, 0.28], [0.13, 0.14], [0.08, 0.1], [0.05, 0.17]], color: blood}
      - {decal: [[0.045, 0.25], [0.135, 0.235], [0.135, 0.255], [0.045, 0.27]], color: white, layer: 3, pattern: true, repeat: {count: 3, step: [0, -0.003, -0.04]}}
      - {decal: [[-0.13, 0.33], [-0.07, 0.3], [-0.09, 0.2], [-0.11, 0.26]], color: blood, pattern: true}
      - {decal: [[-0.1, 0.4], [0.02, 0.34], [0.1, 0.38], [0.04, 0.18], [-0.02, 0.26], [-0.07, 0.2]], color: skin, back: true}
    hips:
      - {prism: [[-0.05, 0], [0.05, 0], [0.01, -0.14]], at: [0.06, 0.12, -0.11], turn: [-15, -8, 0], mirror: true, repeat: {count: 3, turn: [-60, 0, 0], step: [0.012, 0, 0]}}

  skeleton:
    aliases: [lich, bones]
    pronoun: it
    uniform: true
    build: 0.7
    hair: hidden
    bare-arms: true
    bare-legs: true
    colors: {top: "#2B2838", skin: "#F0EAD6", shoes: "#F0EAD6", hair: "#F0EAD6"}
    face:
      - {ball: [0.122, 0.135, 0.115], at: [0, 0.012, 0.04], color: skin, sides: 16}
      - {ball: [0.036, 0.02, 0.038], at: [0.048, 0.122, 0.005], turn: [-22, 0, 0], color: ink, mirror: true, sides: 10}
      - {ball: [0.009, 0.006, 0.009], at: [0.052, 0.142, 0.005], color: "#FF5A26", glows: true, mirror: true, sides: 6, unless: down}
      - {prism: [[-0.02, -0.062], [0.02, -0.062], [0, -0.022]], at: [0, 0.141, 0], color: ink, pattern: true}
      - {decal: [[-0.06, -0.074], [0.06, -0.074], [0.048, -0.122], [-0.048, -0.122]], color: ink, layer: 1, pattern: true}
      - {box: [0.016, 0.016, 0.032], at: [-0.033, 0.107, -0.096], turn: [0, 20, 0], color: skin, repeat: {count: 4, step: [0.022, 0, 0]}}
    chest:
      - color: skin
        parts:
          - {band: [0.47, 0.55]}
          - {band: [0.395, 0.435]}
          - {band: [0.32, 0.36]}
          - {band: [0.245, 0.285]}
          - {band: [-0.07, 0.03]}
          - {decal: &spine [[-0.018, 0], [0.018, 0], [0.018, 0.5], [-0.018, 0.5]], layer: 3}
          - {decal: *spine, layer: 3, back: true}

  vampire:
    aliases: [count, dracula, villain]
    uniform: true
    build: 0.92
    height: 1.04
    colors: {top: "#2B2838", trousers: "#1F1D2C", skin: "#DCD8EC", hair: "#1D1A2B", lining: "#C4213A"}
    face:
      - {decal: [[-0.05, 0.095], [0, 0.05], [0.05, 0.095]], layer: 3}
      - {prism: [[-0.008, 0], [0.008, 0], [0, -0.028]], at: [0.018, 0.112, -0.092], color: white, mirror: true}
    chest:
      - *cape
      - {loft: [[-0.49, 0.32, 0.05, -0.25], [0, 0.27, 0.06, -0.145], [0.4, 0.22, 0.06, -0.08]], color: lining, squareness: 2.6}
      - {prism: [[-0.09, 0], [0.09, 0], [0.22, 0.27], [0, 0.19], [-0.22, 0.27]], depth: 0.015, at: [0, -0.08, 0.5], turn: [0, -16, 0], color: lining}
      - {decal: [[-0.07, 0.535], [0, 0.25], [0.07, 0.535]], color: white}
      - {decal: [[0.07, 0.5], [0, 0.25], [0, 0.08], [0.09, 0.04], [0.11, 0.4]], color: lining, mirror: true, layer: 1}
      - {ball: [0.026, 0.014, 0.03], at: [0, 0.118, 0.46], color: gold, sides: 8}
