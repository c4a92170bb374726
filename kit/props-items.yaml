format: 1

# Things that are carried are two to three times life size, so that they read in a panel.
props:
  # The stand-in for any thing.
  crate:
    aliases: [box, parcel]
    colors: {main: "#E0A94E"}
    parts:
      - {box: [0.36, 0.3, 0.26], at: [0, 0, 0.13]}
      - {box: [0.38, 0.32, 0.04], at: [0, 0, 0.02], color: main*0.75, repeat: {count: 2, step: [0, 0, 0.225]}}
      - {text: "{label}", fit: [0.32, 0.1], at: [0, 0.152, 0.13], color: ink, repeat: {count: 2, turn: [180, 0, 0]}}

  gun:
    aliases: [pistol, revolver, stunner, blaster, weapon, rifle]
    aims: true
    grip: [0, 0, 0.06]
    sound: BANG!
    colors: {main: "#4B5068"}
    parts:
      - {box: [0.045, 0.065, 0.15], at: [0, 0, 0.07], turn: [0, 12, 0], round: 0.012, color: black}
      - {box: [0.055, 0.27, 0.07], at: [0, 0.09, 0.16], round: 0.014}
      - {box: [0.04, 0.17, 0.03], at: [0, 0.07, 0.203], round: 0.012, color: yellow}
      - {tube: [[0, 0.22, 0.165, 0.022], [0, 0.34, 0.165, 0.022]], blunt: true, color: steel}

  card:
    aliases: [keycard, pass, badge, ticket, chip]
    grip: [0, 0, -0.03]
    sound: BEEP
    colors: {main: "#FFD21F"}
    parts:
      - {box: [0.25, 0.02, 0.165], at: [0, 0, 0.083], round: 0.009}
      - {box: [0.25, 0.024, 0.03], at: [0, 0, 0.125], color: ink, pattern: true}
      - {box: [0.05, 0.024, 0.04], at: [0.07, 0, 0.06], color: main*0.7, pattern: true}

  key:
    grip: [0, 0, 0.02]
    sound: CLICK
    colors: {main: "#FFC928"}
    parts:
      - {ring: [0.058, 0.023], at: [0, 0, 0.08], turn: [0, 90, 0]}
      - {tube: [[0, 0, 0.14, 0.021], [0, 0, 0.36, 0.021]]}
      - {box: [0.075, 0.03, 0.036], at: [0.045, 0, 0.28], repeat: {count: 2, step: [0, 0, 0.058]}}

  bottle:
    aliases: [flask, potion]
    grip: [0, 0, 0.12]
    colors: {main: "#2E9E6B"}
    parts:
      - {lathe: [[0, 0.066], [0.22, 0.068], [0.27, 0.05], [0.31, 0.026], [0.4, 0.022]]}
      - {lathe: [[0.07, 0.07], [0.18, 0.07]], color: white}
      - {lathe: [[0.33, 0.027], [0.42, 0.027]], color: gold}

  book:
    aliases: [ledger, diary, tome, journal, notebook, manual, dossier]
    grip: [0, 0, 0.03]
    colors: {main: "#C23B4E"}
    parts:
      - {box: [0.25, 0.012, 0.33], at: [0, -0.034, 0.165], repeat: {count: 2, step: [0, 0.068, 0]}}
      - {box: [0.02, 0.08, 0.33], at: [0.125, 0, 0.165], round: 0.009}
      - {box: [0.235, 0.056, 0.31], at: [0.002, 0, 0.165], color: white}
      - {box: [0.13, 0.084, 0.06], at: [0, 0, 0.22], color: gold, pattern: true}

  letter:
    aliases: [note, paper, document, map, scroll, envelope, photo, plans, contract, file]
    grip: [0, 0, -0.02]
    colors: {main: "#FFF3C4"}
    parts:
      - {box: [0.24, 0.008, 0.31], at: [0, 0, 0.155]}
      - {box: [0.17, 0.012, 0.012], at: [0, 0, 0.13], color: ink*2.2, pattern: true, repeat: {count: 4, step: [0, 0, 0.04]}}
      - {ball: [0.03, 0.01, 0.03], at: [-0.06, 0, 0.06], color: red}

  club:
    aliases: [cosh, bat, baton, truncheon, stick, cudgel]
    grip: [0, 0, 0.07]
    colors: {main: "#B5652E"}
    parts:
      - {tube: [[0, 0, 0.03, 0.03], [0, 0, 0.2, 0.026], [0, 0, 0.5, 0.056]], sides: 10}
      - {lathe: [[0.03, 0.034], [0.17, 0.032]], color: black, sides: 10}

  sword:
    aliases: [blade, sabre, katana]
    grip: [0, 0, 0.09]
    colors: {main: "#DDE4EE"}
    parts:
      - {prism: [[-0.04, 0.2], [0.04, 0.2], [0.036, 0.7], [0, 0.8], [-0.036, 0.7]], depth: 0.016}
      - {box: [0.22, 0.04, 0.035], at: [0, 0, 0.19], round: 0.015, color: gold}
      - {tube: [[0, 0, 0.03, 0.022], [0, 0, 0.18, 0.022]], color: "#7A3B2A"}
      - {ball: [0.034, 0.034, 0.034], at: [0, 0, 0.03], color: gold}

  knife:
    aliases: [dagger]
    grip: [0, 0, 0.05]
    parts: [{use: sword, scale: 0.52}]

  cup:
    aliases: [tea, mug, coffee]
    grip: [0.12, 0, 0.05]
    colors: {main: "#FFD21F"}
    parts:
      - {lathe: [[0, 0.07], [0.015, 0.135], [0.025, 0.14]], color: white}
      - {lathe: [[0.02, 0.05], [0.06, 0.088], [0.16, 0.1]]}
      - {lathe: [[0.15, 0.088], [0.163, 0.088]], color: "#8A5A2B"}
      - {ring: [0.036, 0.012], at: [0.11, 0, 0.1], turn: [0, 90, 0]}
      - {tube: [[0.02, 0, 0.2, 0.005], [0.04, 0, 0.24, 0.011], [0.01, 0, 0.28, 0.011], [0.03, 0, 0.32, 0.004]], color: white, sides: 5, repeat: {count: 2, step: [-0.06, 0, 0]}}

  glass:
    aliases: [goblet, wine, drink, chalice]
    grip: [0, 0, 0.06]
    colors: {main: "#F6DE7A"}
    parts:
      - {lathe: [[0, 0.045], [0.012, 0.01], [0.11, 0.008]], color: glass}
      - {lathe: [[0.11, 0.012], [0.14, 0.046], [0.21, 0.052]]}
      - {lathe: [[0.21, 0.052], [0.25, 0.048]], color: glass}

  disc:
    aliases: [disk]
    graded: true
    grip: [0, -0.1, 0.02]
    colors: {main: "#FFD21F"}
    parts:
      - {lathe: [[0, 0.15], [0.025, 0.175], [0.075, 0.175], [0.1, 0.15]], sides: 24}

  drive:
    aliases: [core, battery, cell, cartridge, data, fuse]
    grip: [0, 0, 0.02]
    colors: {main: "#35E0E8"}
    parts:
      - {lathe: [[0.04, 0.07], [0.26, 0.07]], glows: true}
      - {lathe: [[0, 0.095], [0.055, 0.095]], color: yellow, sides: 8, repeat: {count: 2, step: [0, 0, 0.25]}}
      - {box: [0.02, 0.02, 0.22], at: [0.075, 0, 0.15], color: iron, repeat: {count: 4, turn: [90, 0, 0]}}

  explosive:
    aliases: [bomb, dynamite, charge, c4, tnt, semtex]
    grip: [0, 0, 0.06]
    colors: {main: "#E5262B"}
    parts:
      - {lathe: [[0, 0.036], [0.3, 0.036]], at: [-0.07, 0, 0], sides: 10, repeat: {count: 3, step: [0.07, 0, 0]}}
      - {box: [0.22, 0.08, 0.03], at: [0, 0, 0.06], color: black, repeat: {count: 2, step: [0, 0, 0.18]}}
      - {tube: [[0, 0, 0.3, 0.008], [0.02, 0, 0.36, 0.008], [0.06, 0, 0.39, 0.008]], color: white, sides: 5}
      - {ball: [0.022, 0.022, 0.022], at: [0.07, 0, 0.395], color: yellow, glows: true, sides: 6}

  flower:
    aliases: [rose, tulip, orchid, lily, bouquet]
    grip: [0, 0, 0.06]
    colors: {main: "#E5264B"}
    parts:
      - {tube: [[0, 0, 0, 0.012], [0.012, 0, 0.16, 0.012], [0, 0, 0.32, 0.012]], color: green, sides: 5}
      - {ball: [0.06, 0.012, 0.028], at: [0.06, 0, 0.14], turn: [0, 0, -30], color: green, sides: 8, repeat: {count: 2, turn: [180, 0, 0], step: [0, 0, 0.06]}}
      - {ball: [0.055, 0.055, 0.065], at: [0, 0, 0.39], color: main*0.85, sides: 8}
      - {ball: [0.055, 0.026, 0.068], at: [0, 0.058, 0.37], turn: [0, 24, 0], sides: 8, repeat: {count: 5, turn: [72, 0, 0]}}

  plant:
    aliases: [herb, mint, seedling, sapling]
    grip: [0, 0, 0]
    colors: {main: "#4CC261"}
    parts:
      - {lathe: [[0, 0.06], [0.11, 0.085], [0.13, 0.085]], color: copper}
      - {tube: [[0, 0, 0.1, 0.008], [0, 0, 0.34, 0.006]], sides: 4}
      - {ball: [0.038, 0.075, 0.012], at: [0, 0.075, 0.18], turn: [0, -35, 0], sides: 8, repeat: {count: 10, turn: [137.5, 0, 0], step: [0, 0, 0.021]}}

  vegetable:
    aliases: [cabbage, lettuce, food, fruit, apple]
    grip: [0, -0.05, 0.03]
    colors: {main: "#A5DB5E"}
    parts:
      - {ball: [0.18, 0.18, 0.17], at: [0, 0, 0.2], color: main*1.08}
      - {ball: [0.15, 0.06, 0.17], at: [0, 0.16, 0.16], turn: [0, 22, 0], color: main*0.8, sides: 10, repeat: {count: 5, turn: [72, 0, 0]}}

  gem:
    aliases: [diamond, jewel, pearl, crystal, ruby, emerald, treasure, orb]
    grip: [0, 0, -0.01]
    colors: {main: "#FF7A45"}
    parts:
      - {lathe: [[0, 0.004], [0.15, 0.14], [0.17, 0.14], [0.23, 0.08]], sides: 8}
      - {lathe: [[0.23, 0.078], [0.232, 0.078]], sides: 8, color: white, glows: true}

  coins:
    aliases: [coin, money, cash, credits, purse, ducats]
    grip: [0, 0, 0]
    colors: {main: "#FFC928"}
    parts:
      - {lathe: [[0, 0.07], [0.022, 0.07]], at: [0.008, 0, 0], sides: 12, repeat: {count: 5, step: [0, 0, 0.024], turn: [110, 0, 0]}}
      - {lathe: [[0, 0.07], [0.02, 0.07]], at: [0.1, 0.02, 0.07], turn: [0, 75, 0], sides: 12}

  medallion:
    aliases: [crest, emblem, amulet, seal, medal, ring, token]
    grip: [0, 0, -0.02]
    colors: {main: "#FFC928"}
    parts:
      - {lathe: [[-0.014, 0.125], [0.014, 0.125]], at: [0, 0, 0.135], turn: [0, 90, 0], color: main*0.82, sides: 20}
      - {ring: [0.12, 0.018], at: [0, 0, 0.135], turn: [0, 90, 0], sides: 20}
      - {prism: [[0, 0.09], [0.024, 0.024], [0.09, 0], [0.024, -0.024], [0, -0.09], [-0.024, -0.024], [-0.09, 0], [-0.024, 0.024]], depth: 0.04, at: [0, 0, 0.135], color: white}

  hook:
    aliases: [grapple, hookshot, anchor]
    grip: [0, 0, 0.08]
    colors: {main: "#FFC928"}
    parts:
      - {ring: [0.035, 0.013], at: [0, 0, 0.045], turn: [0, 90, 0]}
      - {tube: [[0, 0, 0.08, 0.02], [0, 0, 0.42, 0.02]]}
      - {tube: [[0, 0, 0.4, 0.02], [0.08, 0, 0.43, 0.019], [0.14, 0, 0.37, 0.016], [0.15, 0, 0.27, 0.004]], repeat: {count: 3, turn: [120, 0, 0]}}

  rope:
    aliases: [cable, cord, chain, hose, wire]
    grip: [0, 0, 0.02]
    colors: {main: "#E8BE5A"}
    parts:
      - {ring: [0.14, 0.022], at: [0, -0.04, 0.16], turn: [0, 90, 0], repeat: {count: 3, step: [0.006, 0.04, 0.004]}}
      - {box: [0.07, 0.14, 0.06], at: [0, 0, 0.3], round: 0.02, color: main*0.75}

  kettle:
    aliases: [teapot, pot, jug, bucket]
    grip: [0, 0, 0.33]
    colors: {main: "#E8823C"}
    parts:
      - {lathe: [[0, 0.13], [0.05, 0.15], [0.15, 0.125], [0.2, 0.07], [0.215, 0.02], [0.24, 0.02]]}
      - {tube: [[0, 0.12, 0.07, 0.034], [0, 0.19, 0.13, 0.024], [0, 0.24, 0.21, 0.018]]}
      - {tube: [[0, -0.1, 0.17, 0.012], [0, -0.09, 0.29, 0.014], [0, 0, 0.33, 0.018], [0, 0.09, 0.29, 0.014], [0, 0.1, 0.17, 0.012]], color: black}

  lantern:
    aliases: [lamp, light, flashlight]
    grip: [0, 0, 0.38]
    colors: {main: "#C9703C"}
    parts:
      - {lathe: [[0, 0.1], [0.045, 0.09]], sides: 6}
      - {lathe: [[0.045, 0.07], [0.24, 0.085]], color: "#FFE27A", glows: true, sides: 6}
      - {lathe: [[0.24, 0.11], [0.31, 0.025]], sides: 6}
      - {tube: [[0.075, 0, 0.04, 0.008], [0.09, 0, 0.24, 0.008]], sides: 4, repeat: {count: 6, turn: [60, 0, 0]}}
      - {ring: [0.04, 0.008], at: [0, 0, 0.345], turn: [0, 90, 0]}

  laptop:
    aliases: [deck, computer, tablet, device]
    grip: [0, 0, -0.02]
    colors: {main: "#FFD21F"}
    parts:
      - {box: [0.34, 0.23, 0.025], at: [0, 0, 0.012], round: 0.008}
      - {box: [0.29, 0.12, 0.004], at: [0, 0, 0.026], color: black, pattern: true}
      - at: [0, -0.11, 0.02]
        turn: [0, -14, 0]
        parts:
          - {box: [0.34, 0.016, 0.23], at: [0, 0, 0.115], round: 0.007}
          - {box: [0.3, 0.004, 0.19], at: [0, 0.009, 0.115], color: "#35E0A8", glows: true}

  tool:
    aliases: [screwdriver, cutter, lockpick, pick, chisel, pliers]
    grip: [0, 0, 0.07]
    colors: {main: "#FFD21F"}
    parts:
      - {tube: [[0, 0, 0.035, 0.038], [0, 0, 0.13, 0.032], [0, 0, 0.17, 0.038]]}
      - {tube: [[0, 0, 0.17, 0.014], [0, 0, 0.37, 0.014]], color: steel}
      - {prism: [[-0.014, 0.35], [0.014, 0.35], [0.026, 0.39], [0.018, 0.43], [-0.018, 0.43], [-0.026, 0.39]], depth: 0.012, color: steel}

  wrench:
    aliases: [spanner, crowbar]
    grip: [0, 0, 0.08]
    colors: {main: "#FFD21F"}
    parts:
      - {box: [0.06, 0.034, 0.32], at: [0, 0, 0.16], round: 0.014}
      - {prism: [[-0.03, 0.3], [0.03, 0.3], [0.085, 0.37], [0.075, 0.46], [0.035, 0.48], [0.032, 0.39], [-0.032, 0.39], [-0.035, 0.48], [-0.075, 0.46], [-0.085, 0.37]], depth: 0.036, color: silver}

  hammer:
    aliases: [mallet]
    grip: [0, 0, 0.08]
    colors: {main: "#E0A94E"}
    parts:
      - {tube: [[0, 0, 0.02, 0.024], [0, 0, 0.42, 0.02]]}
      - {box: [0.08, 0.24, 0.09], at: [0, 0, 0.42], round: 0.014, color: steel}

  crank:
    aliases: [handle]
    grip: [0, 0, 0.07]
    colors: {main: "#FFD21F"}
    parts:
      - {tube: [[0, 0, 0.03, 0.034], [0, 0, 0.16, 0.034]], color: "#B5652E"}
      - {tube: [[0, 0, 0.16, 0.022], [0, 0, 0.24, 0.022], [0.17, 0, 0.26, 0.022], [0.17, 0, 0.42, 0.022]]}
      - {box: [0.07, 0.07, 0.06], at: [0.17, 0, 0.43]}

  ladder:
    aliases: [stepladder]
    mount: floor
    grip: [0.22, 0, 0.8]
    colors: {main: "#F0B63C"}
    parts:
      - {box: [0.06, 0.06, 2], at: [0.24, 0, 1], mirror: true}
      - {box: [0.46, 0.045, 0.05], at: [0, 0, 0.25], repeat: {count: 6, step: [0, 0, 0.3]}}

  receiver:
    aliases: [handset, mobile, radio, remote, detonator]
    grip: [0, 0, 0.06]
    colors: {main: "#E5262B"}
    parts:
      - {tube: [[0, 0, 0.03, 0.036], [0, -0.03, 0.07, 0.02], [0, -0.03, 0.17, 0.02], [0, 0, 0.21, 0.04]]}

  clothes:
    aliases: [jacket, uniform, disguise, coat, cloak, outfit, suit, spacesuit]
    colors: {main: "#2C50D6"}
    parts:
      - {ball: [0.22, 0.28, 0.055], at: [0, 0, 0.05]}
      - {tube: [[0.14, 0.18, 0.06, 0.055], [0.33, 0.06, 0.045, 0.045], [0.3, -0.2, 0.04, 0.04]]}
      - {tube: [[-0.14, 0.18, 0.07, 0.055], [-0.2, 0, 0.1, 0.045], [0.02, -0.1, 0.12, 0.04]]}
      - {ring: [0.075, 0.022], at: [0, 0.22, 0.08], color: white}

  shovel:
    aliases: [spade]
    grip: [0, 0, 0.12]
    colors: {main: "#B5834A"}
    parts:
      - {tube: [[0, 0, 0, 0.022], [0, 0, 0.58, 0.022]]}
      - {prism: [[-0.1, 0.54], [0.1, 0.54], [0.1, 0.72], [0, 0.8], [-0.1, 0.72]], depth: 0.015, color: steel}

  axe:
    aliases: [hatchet]
    grip: [0, 0, 0.1]
    colors: {main: "#B5834A"}
    parts:
      - {tube: [[0, 0, 0, 0.024], [0, 0, 0.62, 0.022]]}
      - {prism: [[-0.05, 0.48], [0.06, 0.48], [0.2, 0.4], [0.22, 0.52], [0.2, 0.66], [0.06, 0.59], [-0.05, 0.59]], depth: 0.03, turn: [90, 0, 0], color: steel}

  wand:
    aliases: [staff, sceptre, rod]
    grip: [0, 0, 0.07]
    colors: {main: "#8E5BC4"}
    parts:
      - {tube: [[0, 0, 0, 0.022], [0, 0, 0.44, 0.013]]}
      - {ball: [0.055, 0.055, 0.055], at: [0, 0, 0.47], color: yellow, glows: true, sides: 6}

  torch:
    aliases: [match, lighter, candle, flame]
    grip: [0, 0, 0.08]
    colors: {main: "#8C6242"}
    parts:
      - {tube: [[0, 0, 0, 0.022], [0, 0, 0.3, 0.036]]}
      - {lathe: [[0.3, 0.04], [0.37, 0.075], [0.56, 0.004]], color: "#FF9A2E", glows: true, sides: 8}

  medkit:
    aliases: [bandage, medicine, first-aid]
    grip: [0, 0, 0.03]
    colors: {main: "#F7F4EE"}
    parts:
      - {box: [0.32, 0.1, 0.23], at: [0, 0, 0.115], round: 0.02}
      - {box: [0.16, 0.106, 0.05], at: [0, 0, 0.115], color: red, pattern: true}
      - {box: [0.05, 0.106, 0.16], at: [0, 0, 0.115], color: red, pattern: true}
