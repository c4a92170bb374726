format: 1

# Everyday and evening clothes.
characters:
  # The stand-in for any character.
  casual:
    aliases: [person, guest, civilian, man, student, witness, bystander]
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
    aliases: [agent, spy, businessman, director, bodyguard, manager, banker, lawyer, clerk, boss]
    colors: {top: "#4A4F66", trousers: "#33364A", tie: "#FF5A26"}
    chest:
      - &shirt {decal: [[-0.07, 0.53], [-0.07, 0.5], [0, 0.2], [0.07, 0.5], [0.07, 0.53]], color: white}
      - {decal: [[0, 0.52], [-0.016, 0.49], [-0.026, 0.3], [0, 0.24], [0.026, 0.3], [0.016, 0.49]], color: tie, layer: 2, pattern: true}
      - &lapels {decal: [[0.07, 0.5], [0, 0.19], [0.122, 0.425], [0.098, 0.45], [0.115, 0.478], [0.055, 0.54]], color: top*0.72, layer: 3, mirror: true}
      - &collar {loft: [[0.525, 0.082, 0.072, -0.016], [0.572, 0.068, 0.06, -0.018]]}
      - &shirt-collar {lathe: [[0.53, 0.062], [0.588, 0.059]], color: white}
      - {decal: [[-0.011, 0.14], [0.011, 0.14], [0.011, 0.162], [-0.011, 0.162]], color: top*0.45, pattern: true, repeat: {count: 2, step: [0, 0.004, -0.08]}}
      - {decal: [[0.07, 0.02], [0.145, 0.02], [0.145, 0.04], [0.07, 0.04]], color: top*0.72, pattern: true, mirror: true}

  security:
    aliases: [guard, sentry, police, policeman, cop, officer, watchman, warden, jailer, doorman]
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
      - {decal: [[0, 0.52], [-0.016, 0.49], [-0.022, 0.39], [0, 0.34], [0.022, 0.39], [0.016, 0.49]], color: ink, layer: 2, pattern: true}
      - *collar
      - *shirt-collar
      - {band: [0.03, 0.09], color: ink}
      - {decal: [[-0.035, 0.028], [0.035, 0.028], [0.035, 0.092], [-0.035, 0.092]], color: gold, layer: 4}
      - {decal: [[0.06, 0.3], [0.06, 0.26], [0.11, 0.245], [0.16, 0.26], [0.16, 0.3]], color: top*0.72, mirror: true}
      - {decal: [[-0.15, 0.41], [-0.15, 0.36], [-0.12, 0.335], [-0.09, 0.36], [-0.09, 0.41]], color: gold}
      - {decal: [[-0.012, 0.13], [0.012, 0.13], [0.012, 0.154], [-0.012, 0.154]], color: gold, pattern: true, layer: 2, repeat: {count: 3, step: [0, 0.005, 0.065]}}
      - {box: [0.13, 0.06, 0.02], at: [0.17, 0, 0.522], turn: [0, 0, 16], round: 0.008, color: gold, mirror: true}

  tuxedo:
    aliases: [dinner-jacket, gambler, host, groom, millionaire]
    colors: {top: "#2E2B40", trousers: "#242233", shoes: "#1D1A2B"}
    chest:
      - {decal: [[-0.075, 0.53], [-0.09, 0.42], [-0.04, 0.12], [0.04, 0.12], [0.09, 0.42], [0.075, 0.53]], color: white}
      - {decal: [[0.07, 0.54], [0.085, 0.42], [0.035, 0.12], [0.1, 0.26], [0.135, 0.42], [0.11, 0.51]], color: top*1.5, layer: 3, mirror: true}
      - {band: [0.06, 0.14], color: "#B81F3A", layer: 4}
      - *collar
      - *shirt-collar
      - &bow-tie {prism: [[0, 0.008], [0.06, 0.032], [0.06, -0.032], [0, -0.008]], depth: 0.025, at: [0, 0.088, 0.525], turn: [0, -20, 0], color: "#B81F3A", mirror: true}
      - {ball: [0.01, 0.008, 0.01], at: [0, 0.131, 0.22], color: ink, sides: 6, repeat: {count: 3, step: [0, 0.004, 0.07]}}
      - {ball: [0.028, 0.02, 0.028], at: [-0.135, 0.115, 0.43], color: red, sides: 8}
    hips:
      - {prism: [[0.01, 0], [0.17, 0], [0.16, -0.2], [0.07, -0.42]], depth: 0.03, at: [0, -0.125, -0.02], turn: [0, -10, 0], mirror: true}

  coat:
    aliases: [trench-coat, trenchcoat, raincoat, detective, inspector, investigator, reporter, journalist, informant]
    skirt: 1.1
    colors: {top: "#C9A26B", trousers: "#4A4038", cuff: "#4A4038"}
    hat:
      - at: [0, -0.008, 0.082]
        turn: [0, -9, 5]
        color: trousers*1.15
        parts:
          - {loft: [[-0.006, 0.2, 0.22, 0.01], [0.012, 0.125, 0.138, 0]], sides: 20}
          - {loft: [[0, 0.122, 0.136, 0], [0.11, 0.1, 0.12, 0], [0.135, 0.07, 0.1, 0], [0.115, 0.02, 0.06, 0]]}
          - {loft: [[0.008, 0.125, 0.139, 0], [0.048, 0.118, 0.134, 0]], color: top}
    chest:
      - {decal: [[-0.06, 0.53], [0, 0.34], [0.06, 0.53]], color: white}
      - {decal: [[0, 0.52], [-0.02, 0.42], [0, 0.35], [0.02, 0.42]], color: ink, layer: 2, pattern: true}
      - {decal: [[0.06, 0.53], [0, 0.33], [0.03, 0.28], [0.165, 0.43], [0.115, 0.45], [0.15, 0.49]], color: top*0.8, layer: 3, mirror: true}
      - {loft: [[0.51, 0.1, 0.08, -0.02], [0.63, 0.125, 0.085, -0.05]], color: top*0.8}
      - {band: [0.08, 0.14], color: top*0.65}
      - &buckle {decal: [[-0.035, 0.075], [0.035, 0.075], [0.035, 0.145], [-0.035, 0.145]], color: gold, layer: 4}
      - {ball: [0.014, 0.01, 0.014], at: [0.06, 0.121, 0.185], color: ink, sides: 6, mirror: true, repeat: {count: 2, step: [0, 0.011, 0.07]}}

  burglar:
    aliases: [thief, robber, crook, bandit, safecracker, intruder]
    build: 0.94
    colors: {top: "#3A3850", trousers: "#2B2838", cuff: "#2B2838", shoes: "#1D1A2B"}
    hair: quiff
    hat:
      - {loft: [[0.075, 0.12, 0.132, -0.008], [0.14, 0.11, 0.12, -0.015], [0.19, 0.07, 0.08, -0.025], [0.205, 0.02, 0.02, -0.03]], color: trousers}
      - {loft: [[0.07, 0.128, 0.136, -0.012], [0.115, 0.126, 0.134, -0.014]], turn: [0, -7, 0], color: trousers*1.3}
      # The mask goes round each eye, so that the eyes still act.
      - {decal: [[0, 0.03], [0.05, 0.045], [0.104, 0.035], [0.104, 0], [0.07, 0], [0.062, 0.016], [0.046, 0.021], [0.03, 0.016], [0.022, 0], [0, 0]], color: ink, pattern: true, mirror: true, layer: 1}
      - {decal: [[0, -0.018], [0.05, -0.042], [0.102, -0.028], [0.104, 0], [0.07, 0], [0.062, -0.015], [0.046, -0.019], [0.03, -0.015], [0.022, 0], [0, 0]], color: ink, pattern: true, mirror: true, layer: 1}
    chest:
      - {lathe: [[0.52, 0.078], [0.59, 0.066]], at: [0, -0.004, 0]}
      - color: white
        parts:
          - {band: [-0.03, 0.025], pattern: true}
          - {band: [0.08, 0.135], pattern: true}
          - {band: [0.19, 0.245], pattern: true}
          - {band: [0.3, 0.355], pattern: true}
          - {band: [0.41, 0.465], pattern: true}
      - {lathe: [[0, 0.06], [0.05, 0.14], [0.16, 0.165], [0.28, 0.11], [0.35, 0.035], [0.42, 0.07]], at: [0.05, -0.23, 0.17], turn: [0, 8, -26], color: "#C2A06A", sides: 10}

  dress:
    aliases: [woman, wife, mother, aunt, singer, actress, secretary, receptionist]
    pronoun: she
    build: 0.86
    height: 0.96
    hair: long
    bare-arms: true
    bare-legs: true
    skirt: 1
    colors: {top: "#D93A4E", shoes: "#8E1F33", hair: "#6B3F26"}
    face:
      - &lashes {decal: [[0.062, 0.014], [0.086, 0.022], [0.07, 0]], color: ink, pattern: true, layer: 2, mirror: true}
      - &blush {decal: [[0.045, -0.045], [0.06, -0.035], [0.078, -0.045], [0.06, -0.058]], color: "#EE8A86", pattern: true, mirror: true}
    chest:
      - {decal: [[-0.11, 0.52], [-0.09, 0.43], [0, 0.38], [0.09, 0.43], [0.11, 0.52], [0, 0.545]], color: skin}
      - {ring: [0.078, 0.011], at: [0, 0.018, 0.52], turn: [0, 32, 0], color: white, sides: 12}
      - {band: [0.1, 0.16], color: white}
      - {ball: [0.075, 0.078, 0.075], at: [0.18, 0, 0.46], mirror: true, sides: 10}

  tourist:
    aliases: [holidaymaker, photographer, visitor]
    build: 1.16
    bare-arms: true
    bare-legs: true
    colors: {top: "#FF8A3C", trousers: "#4F8FC4", shoes: "#F0EAE0"}
    hat:
      - {loft: [[0.055, 0.175, 0.185, -0.005], [0.09, 0.125, 0.138, -0.005], [0.18, 0.1, 0.11, -0.005]], turn: [0, -8, 0], color: white}
    chest:
      - {decal: [[-0.06, 0.54], [0, 0.43], [0.06, 0.54]], color: skin}
      - {ball: [0.085, 0.085, 0.085], at: [0.235, 0, 0.45], mirror: true, sides: 10}
      - color: yellow
        parts:
          - {decal: [[0.1, 0.36], [0.15, 0.34], [0.18, 0.39], [0.15, 0.44], [0.1, 0.42]], pattern: true, mirror: true}
          - {decal: [[0.07, 0.06], [0.12, 0.04], [0.15, 0.09], [0.12, 0.14], [0.07, 0.12]], pattern: true, mirror: true}
          - {decal: [[0.05, 0.26], [0.1, 0.24], [0.13, 0.29], [0.1, 0.34], [0.05, 0.32]], pattern: true, mirror: true, back: true}
      - {tube: [[0.07, 0.04, 0.54, 0.008], [0.075, 0.135, 0.45, 0.008], [0.07, 0.175, 0.3, 0.008]], color: ink, mirror: true, sides: 4}
      - {box: [0.18, 0.06, 0.11], at: [0, 0.185, 0.26], color: black}
      - {lathe: [[0, 0.042], [0.05, 0.042]], at: [0, 0.21, 0.26], turn: [0, 90, 0], color: steel, sides: 10}
    hips:
      - {loft: [[-0.27, 0.125, 0.135, 0.01], [-0.1, 0.125, 0.165, 0]], at: [0.105, 0, 0], color: trousers, mirror: true, sides: 12}

  hoodie:
    aliases: [hacker, teenager, teen, punk, runner, courier]
    build: 0.95
    hair: quiff
    colors: {top: "#7A52C7", trousers: "#2F3447", shoes: "#F0EAE0", cuff: "#2F3447"}
    face:
      - {tube: [[0.125, -0.005, 0, 0.012], [0.122, -0.01, 0.11, 0.012], [0.07, -0.02, 0.175, 0.012], [0, -0.02, 0.19, 0.012]], color: black, mirror: true, sides: 6}
      - {ball: [0.032, 0.052, 0.058], at: [0.122, -0.005, -0.012], color: yellow, mirror: true, sides: 10}
    chest:
      - {ring: [0.1, 0.042], at: [0, -0.015, 0.54], turn: [0, 18, 0], color: top*0.85, sides: 12}
      - {ball: [0.125, 0.07, 0.12], at: [0, -0.135, 0.48], color: top*0.85}
      - {decal: [[-0.12, -0.02], [0.12, -0.02], [0.12, 0.04], [0.075, 0.14], [-0.075, 0.14], [-0.12, 0.04]], color: top*0.8}
      - {tube: [[0.04, 0.115, 0.48, 0.007], [0.045, 0.145, 0.33, 0.007]], color: white, mirror: true, sides: 5}
      - {band: [-0.12, -0.07], color: top*0.8}

  elder:
    aliases: [grandmother, granny, grandma, widow, landlady]
    build: 1.08
    height: 0.88
    hair: bun
    skirt: 1.5
    colors: {top: "#7F8FC0", trousers: "#B79A8C", hair: "#DAD7DE"}
    face:
      - {ring: [0.034, 0.005], at: [0.046, 0.122, 0], turn: [-12, 90, 0], color: ink, mirror: true, sides: 12}
      - *blush
    chest:
      - {loft: [[0.33, 0.3, 0.16, 0], [0.48, 0.275, 0.135, 0], [0.565, 0.08, 0.075, -0.005]], color: "#EBD9E4"}
      - {prism: [[-0.13, 0], [0.13, 0], [0, -0.17]], depth: 0.02, at: [0, 0.148, 0.35], color: "#EBD9E4"}
      - {ball: [0.026, 0.015, 0.03], at: [0, 0.145, 0.45], color: gold, sides: 8}

  child:
    aliases: [boy, kid, son, nephew, schoolboy]
    build: 1.05
    height: 0.66
    bare-legs: true
    colors: {top: "#F2C230", trousers: "#3E6FC4", shoes: "#E5262B", hair: "#8A4B26"}
    face: [*blush]
    hat:
      - {loft: [[0.07, 0.124, 0.136, -0.004], [0.13, 0.112, 0.122, -0.006], [0.175, 0.07, 0.078, -0.008], [0.19, 0.015, 0.015, -0.008]], color: red}
      - {ball: [0.1, 0.12, 0.012], at: [0.03, 0.135, 0.092], turn: [-15, -14, 0], color: white}
    chest:
      - {ring: [0.066, 0.016], at: [0, -0.004, 0.545], color: white, sides: 12}
      - {band: [-0.125, 0.04], color: trousers}
      - {decal: [[0, 0.42], [0.025, 0.35], [0.095, 0.35], [0.04, 0.3], [0.06, 0.23], [0, 0.27], [-0.06, 0.23], [-0.04, 0.3], [-0.095, 0.35], [-0.025, 0.35]], color: white, pattern: true}
      - {box: [0.32, 0.17, 0.36], at: [0, -0.2, 0.3], round: 0.06, color: green}
    hips:
      - {loft: [[-0.27, 0.115, 0.125, 0.01], [-0.1, 0.115, 0.145, 0]], at: [0.095, 0, 0], color: trousers, mirror: true, sides: 12}

  girl:
    aliases: [daughter, niece, schoolgirl, sister]
    pronoun: she
    build: 0.92
    height: 0.66
    bare-legs: true
    skirt: 0.8
    colors: {top: "#F07CA8", shoes: "#B8284A", hair: "#E0A53A"}
    face:
      - *lashes
      - *blush
      - {tube: [[0.1, -0.03, 0.09, 0.025], [0.18, -0.04, 0.08, 0.052], [0.22, -0.04, -0.02, 0.048], [0.2, -0.03, -0.14, 0.01]], mirror: true}
      - {ball: [0.025, 0.05, 0.05], at: [0.125, -0.03, 0.095], color: red, mirror: true, sides: 8}
    chest:
      - {decal: [[0, 0.53], [0.02, 0.44], [0.08, 0.42], [0.13, 0.47], [0.09, 0.535]], color: white, mirror: true}
      - {band: [0.13, 0.19], color: white}
      - {prism: [[0, 0], [0.14, 0.08], [0.14, -0.08]], depth: 0.04, at: [0, -0.125, 0.16], color: white, mirror: true}
    hips:
      - {loft: [[-0.3, 0.29, 0.26, 0], [-0.1, 0.23, 0.19, 0], [0.1, 0.145, 0.1, 0]]}
      - {loft: [[-0.34, 0.295, 0.265, 0], [-0.3, 0.285, 0.255, 0]], color: white}
