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
    aliases: [pistol, revolver, stunner, blaster, weapon]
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
