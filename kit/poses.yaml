format: 1

# Metres and degrees, in the figure's frame: X to its right, Y ahead, Z up. Turns are [yaw, pitch, roll].
poses:
  stand:
    pelvis: [0.015, 0, 0.915]
    hips: [4, 0, -2]
    chest: [-4, 1, 1]
    head: [0, 2, 0]
    face: set
    left: {ankle: [-0.15, 0.07, 0.08], foot: [16, 0, 0], knee: [-0.2, 1, 0.1], wrist: [-0.27, 0.07, 0.83], elbow: [-0.3, -1, 0], hand: relax, fingers: [0, 0, 0], back: [-1, 0.3, 0]}
    right: {ankle: [0.11, -0.03, 0.08], foot: [-10, 0, 0], knee: [0.1, 1, 0.1], wrist: [0.3, 0.02, 0.83], elbow: [0.3, -1, 0], hand: relax, fingers: [0, 0, 0], back: [1, 0.3, 0]}

  # A gait is a stride, a passing pose, and their mirror images.
  walk:
    like: stand
    pelvis: [0, 0, 0.875]
    hips: [10, 3, 0]
    chest: [-13, 8, 0]
    left: {ankle: [-0.11, -0.42, 0.19], foot: [8, 42, 0], wrist: [-0.25, 0.4, 1.02], elbow: [-0.4, -1, -0.3]}
    right: {ankle: [0.1, 0.33, 0.1], foot: [-6, -16, 0], wrist: [0.33, -0.26, 0.92], elbow: [0.4, -1, 0]}
  walk-pass:
    like: stand
    pelvis: [0.015, 0, 0.915]
    hips: [0, 2, 0]
    chest: [0, 5, 0]
    left: {ankle: [-0.1, -0.08, 0.21], foot: [4, 22, 0]}
    right: {ankle: [0.09, -0.02, 0.08], foot: [-6, 0, 0]}
  run:
    like: walk
    pelvis: [0, 0, 0.87]
    chest: [-12, 13, 0]
    left: {ankle: [-0.11, -0.5, 0.36], foot: [8, 80, 0], wrist: [-0.2, 0.42, 1.2], hand: fist}
    right: {ankle: [0.1, 0.36, 0.12], wrist: [0.32, -0.2, 1.0], hand: fist}
  run-pass:
    like: walk-pass
    pelvis: [0, 0, 0.86]
    chest: [0, 13, 0]
    left: {ankle: [-0.1, -0.12, 0.38], foot: [4, 50, 0], wrist: [-0.28, 0.2, 1.02], hand: fist}
    right: {wrist: [0.28, 0.2, 1.02], hand: fist}
  sneak:
    like: walk
    pelvis: [0, -0.04, 0.74]
    hips: [8, 14, 0]
    chest: [-10, 27, 0]
    head: [8, -4, 0]
    face: sly
    left: {wrist: [-0.24, 0.5, 1.08], elbow: [-0.8, -0.4, -1], hand: open, fingers: [0, 1, -0.5], back: [0, 0.3, 1]}
    right: {wrist: [0.34, 0.22, 0.98], elbow: [0.8, -1, -0.3], hand: open, fingers: [0, 1, -0.6], back: [0, 0.3, 1]}
  sneak-pass:
    like: sneak
    pelvis: [0, -0.04, 0.8]
    hips: [0, 12, 0]
    chest: [0, 24, 0]
    head: [0, -4, 0]
    left: {ankle: [-0.1, 0, 0.32], wrist: [-0.28, 0.36, 1.1]}
    right: {wrist: [0.28, 0.36, 1.1]}

  reach:
    like: stand
    pelvis: [0, 0.02, 0.89]
    hips: [8, 4, 0]
    chest: [14, 12, 0]
    head: [0, 10, 0]
    left: {ankle: [-0.15, 0.16, 0.08], wrist: [-0.31, -0.06, 0.88]}
    right: {ankle: [0.14, -0.28, 0.11], foot: [-18, 14, 0], wrist: [0.14, 0.55, 1.15], elbow: [0.7, -0.2, -1], hand: hook, back: [0.6, 0, 1]}
  work:
    like: reach
    chest: [4, 17, 0]
    left: {wrist: [-0.14, 0.45, 1.05], elbow: [-1, -0.2, -0.6], hand: hook, back: [-0.6, 0, 1]}
  show:
    like: stand
    hips: [-4, 0, 2]
    chest: [6, -2, -2]
    face: sly
    left: {wrist: [-0.24, 0.02, 0.97], elbow: [-1, -0.3, 0], hand: fist}
    right: {wrist: [0.3, 0.42, 1.27], elbow: [0.4, 0, -1], hand: card, fingers: [-0.05, 0.55, 1], back: [0.8, 0.6, 0]}
  offer:
    like: reach
    chest: [14, 6, 0]
    face: happy
    right: {wrist: [0.1, 0.52, 1.15], hand: relax, fingers: [0, 1, 0.1], back: [0.4, 0, -1]}
  pour:
    like: work
    face: sly
    right: {wrist: [0.12, 0.5, 1.42], elbow: [1, -0.2, -0.2], hand: gun}
  carry:
    like: stand
    chest: [0, -3, 0]
    left: {wrist: [-0.17, 0.3, 1.05], elbow: [-0.6, -1, -0.5], hand: relax, fingers: [0.4, 1, 0], back: [-1, 0, -0.6]}
    right: {wrist: [0.14, 0.33, 1.07], elbow: [0.6, -1, -0.5], hand: hook, fingers: [-0.4, 1, 0], back: [1, 0, -0.6]}
  talk:
    like: stand
    chest: [8, 3, 2]
    face: happy
    left: {wrist: [-0.24, 0.02, 0.97], elbow: [-1, -0.3, 0], hand: fist}
    right: {wrist: [0.3, 0.36, 1.17], elbow: [0.4, -0.5, -1], hand: open, fingers: [0.3, 1, 0.3], back: [0.5, 0, -1]}
  listen:
    like: stand
    head: [0, 4, 8]
    left: {wrist: [0.08, 0.24, 1.12], elbow: [-1, 0.3, -0.6], hand: fist}
    right: {wrist: [0.06, 0.24, 1.38], elbow: [0.3, 0.5, -1], hand: card, fingers: [-0.2, 0, 1], back: [0.3, 1, 0]}
  phone:
    like: stand
    head: [0, 3, 8]
    face: sly
    left: {wrist: [-0.24, 0.02, 0.97], elbow: [-1, -0.3, 0], hand: fist}
    right: {wrist: [0.2, 0.14, 1.48], elbow: [0.5, 0.6, -1], hand: card, fingers: [-0.1, -0.4, 1], back: [1, 0.2, 0]}
  adjust:
    like: stand
    chest: [-6, -4, 0]
    head: [10, 2, 5]
    face: sly
    left: {ankle: [-0.2, 0.07, 0.08], wrist: [-0.17, 0.2, 1.22], elbow: [-1, 0, -0.4], hand: fist, back: [-0.3, 1, 0]}
    right: {wrist: [0.27, 0.1, 1.62], elbow: [1, 0.2, -0.3], hand: card, fingers: [-0.8, 0.1, 0.8], back: [0.6, 0, 1]}
  cheer:
    like: stand
    chest: [6, -6, 0]
    head: [0, -8, 0]
    face: happy
    left: {wrist: [-0.24, 0.02, 0.97], elbow: [-1, -0.3, 0], hand: fist}
    right: {wrist: [0.36, 0.14, 1.82], elbow: [1, 0, -0.5], hand: fist}

  aim:
    like: stand
    pelvis: [0, 0, 0.89]
    hips: [12, 0, 0]
    chest: [20, 6, 0]
    head: [-4, 4, 3]
    face: angry
    left: {ankle: [-0.2, -0.25, 0.08], foot: [35, 0, 0], wrist: [-0.27, 0.1, 0.85], hand: fist}
    right: {ankle: [0.15, 0.27, 0.08], foot: [0, 0, 0], wrist: [0.14, 0.66, 1.38], elbow: [0.5, 0, -1], hand: gun, fingers: [0.05, 1, -0.02], back: [1, 0, 0]}
  wind-up:
    like: stand
    pelvis: [0, -0.08, 0.86]
    hips: [-20, 0, 0]
    chest: [-38, -4, 0]
    face: angry
    left: {ankle: [-0.15, 0.3, 0.08], wrist: [-0.1, 0.4, 1.25], elbow: [-0.6, 0, -1], hand: fist}
    right: {ankle: [0.2, -0.34, 0.08], foot: [-40, 0, 0], wrist: [0.38, -0.22, 1.5], elbow: [1, -0.5, -0.4], hand: fist}
  take-aim:
    like: wind-up
    left: {wrist: [-0.08, 0.5, 1.4], hand: point}
    right: {wrist: [0.3, -0.62, 1.66], elbow: [1, -0.2, -0.8]}
  punch:
    like: wind-up
    pelvis: [0, 0.12, 0.82]
    hips: [14, 8, 0]
    chest: [30, 18, 0]
    head: [0, 2, 0]
    left: {ankle: [-0.15, 0.38, 0.08], wrist: [-0.32, 0.08, 1.03], elbow: [-0.4, -1, 0]}
    right: {ankle: [0.18, -0.46, 0.17], foot: [-14, 40, 0], wrist: [0.04, 0.92, 1.42], elbow: [1, 0, -0.4], back: [0.4, 0, 1]}
  stagger:
    like: stand
    pelvis: [0, -0.08, 0.85]
    hips: [0, -8, -3]
    chest: [8, -20, -12]
    head: [-4, -14, -20]
    face: shock
    left: {ankle: [-0.2, -0.2, 0.08], foot: [25, 0, 0], wrist: [-0.82, -0.2, 1.34], elbow: [-0.2, 0, -1], hand: open, fingers: [-0.9, 0, 0.6], back: [0, -1, 0]}
    right: {ankle: [0.26, 0.44, 0.4], foot: [-24, -40, 0], knee: [0.3, 0.6, 1], wrist: [0.4, 0.16, 1.2], elbow: [1, -0.5, -0.3], hand: open, fingers: [0.4, 0.7, 0.4], back: [0.3, -0.5, 1]}
  choke:
    like: stagger
    left: {wrist: [-0.17, 0.0, 1.3], elbow: [-1, 0.5, -0.4], hand: hook, fingers: [0.6, -0.2, 0.8], back: [0, 1, 0]}
    right: {ankle: [0.2, 0.26, 0.1], foot: [-20, -14, 0], knee: [0.2, 1, 0.1], wrist: [0.52, 0.2, 1.42], hand: card}
  cower:
    like: stand
    pelvis: [0, -0.1, 0.72]
    hips: [0, 10, 0]
    chest: [-12, 8, 6]
    head: [0, -24, 0]
    face: shock
    left: {ankle: [-0.22, 0.16, 0.08], wrist: [-0.26, 0.22, 1.58], elbow: [-1, 0.5, -0.4], hand: open, fingers: [0.5, 0, 1], back: [0, -1, -0.3]}
    right: {ankle: [0.2, -0.2, 0.08], wrist: [0.34, 0.2, 1.52], elbow: [1, 0.5, -0.4], hand: open, fingers: [-0.3, 0, 1], back: [0, -1, -0.3]}
  panic:
    like: stand
    face: shock
    left: {wrist: [-0.36, 0.24, 1.66], elbow: [-1, 0.2, -0.6], hand: open, back: [0, -1, 0]}
    right: {wrist: [0.4, 0.2, 1.72], elbow: [1, 0.2, -0.6], hand: open, back: [0, -1, 0]}

  startled:
    like: stand
    pelvis: [0, -0.06, 0.88]
    chest: [-10, -9, 3]
    face: shock
    left: {wrist: [-0.2, 0.2, 1.38], elbow: [-0.6, 0, -1], hand: open, fingers: [0.2, 0, 1], back: [0, 1, 0]}
    right: {ankle: [0.14, -0.24, 0.08], wrist: [0.42, 0.22, 1.22], elbow: [0.6, -0.4, -1], hand: open, fingers: [0.4, 0.2, 1], back: [0, -1, 0]}
  hands-up:
    like: panic
    chest: [0, -6, 0]
    face: worry
    left: {wrist: [-0.42, 0.08, 1.62], fingers: [0, 0, 1]}
    right: {wrist: [0.44, 0.1, 1.56], fingers: [0, 0, 1]}
  read:
    like: stand
    chest: [4, 6, 0]
    left: {wrist: [0.05, 0.2, 1.38], elbow: [-0.6, 0.4, -1], hand: card, fingers: [0.1, 0, 1], back: [-0.3, 1, 0]}
    right: {wrist: [0.2, 0.42, 1.14], elbow: [0.5, -0.4, -1], hand: card, fingers: [-0.1, 0.6, 1], back: [0.6, 0.6, -0.4]}
  drink:
    like: show
    chest: [4, -9, 0]
    head: [-8, -18, 0]
    face: happy
    right: {wrist: [0.1, 0.36, 1.5], elbow: [1, 0.2, -0.8], fingers: [-0.6, 0, 1]}
  push:
    like: work
    pelvis: [0, -0.06, 0.8]
    hips: [0, 22, 0]
    chest: [0, 34, 0]
    face: angry
    left: {ankle: [-0.14, 0.14, 0.08], hand: open}
    right: {ankle: [0.15, -0.62, 0.17], foot: [-6, 45, 0], hand: open}
  hurl:
    like: punch
    right: {wrist: [0.1, 0.8, 1.56], hand: open}
  conjure:
    like: aim
    chest: [16, -4, 0]
    left: {wrist: [-0.5, 0.1, 1.66], elbow: [-1, 0, -0.8], hand: open, fingers: [-0.2, 0.2, 1], back: [0, -1, 0]}
    right: {wrist: [0.16, 0.6, 1.46], hand: fist}
  heave:
    like: wind-up
    chest: [-18, -10, 0]
    left: {wrist: [0.08, 0.12, 1.66], elbow: [-1, 1, 0]}
    right: {wrist: [0.24, 0.06, 1.78], elbow: [1, 0.4, 0]}
  hew:
    like: wind-up
    pelvis: [0, -0.04, 0.8]
    hips: [6, 14, 0]
    chest: [12, 32, 0]
    left: {wrist: [0, 0.44, 0.92]}
    right: {wrist: [0.08, 0.58, 0.88], elbow: [1, -0.4, 0]}
  swim:
    like: stand
    cycle: 0.6
    pelvis: [0, -0.2, 0.17]
    hips: [0, 84, 0]
    chest: [0, 70, 0]
    head: [0, 8, 0]
    left: {ankle: [-0.13, -1, 0.36], foot: [0, 150, 0], knee: [-1, 0, 0], wrist: [-0.24, 0.8, 0.22], elbow: [-1, 0, 0.3], hand: open, back: [0, 0, 1]}
    right: {ankle: [0.14, -1, 0.24], foot: [0, 160, 0], knee: [1, 0, 0], wrist: [0.36, 0.1, 0.62], elbow: [0.3, 0.4, 1], hand: open, back: [0, 0, 1]}

  kneel:
    like: stand
    pelvis: [0, -0.1, 0.47]
    hips: [0, 14, 0]
    chest: [10, 33, 0]
    head: [0, 14, 0]
    left: {ankle: [-0.17, 0.16, 0.08], foot: [12, 0, 0], knee: [-0.2, 1, 1], wrist: [-0.16, 0.3, 0.58], elbow: [-1, -0.4, 0], back: [-0.3, 0, 1]}
    right: {ankle: [0.15, -0.46, 0.19], foot: [0, 80, 0], knee: [0.1, 1, -0.6], wrist: [0.1, 0.52, 0.42], elbow: [1, -0.4, 0.2], hand: open, fingers: [0, 1, -0.45], back: [0.5, 0, 1]}
  kneel-show:
    like: kneel
    chest: [8, 16, 0]
    head: [0, 0, 0]
    face: sly
    right: {wrist: [0.3, 0.52, 0.86], elbow: [0.3, 0, -1], hand: card, fingers: [-0.05, 0.45, 1], back: [0.8, 0.6, 0]}
  crouch:
    like: stand
    cycle: 0.4
    pelvis: [0, -0.14, 0.58]
    hips: [0, 22, 0]
    chest: [-8, 34, 0]
    head: [0, -4, 0]
    face: worry
    left: {ankle: [-0.17, 0.2, 0.08], wrist: [-0.24, 0.44, 0.74], elbow: [-0.6, -1, -0.5]}
    right: {ankle: [0.16, -0.26, 0.14], foot: [-12, 28, 0], wrist: [0.28, 0.34, 0.68], elbow: [0.6, -1, -0.5]}
  hush:
    like: crouch
    pelvis: [0, -0.08, 0.78]
    hips: [0, 10, 0]
    chest: [-6, 16, 0]
    head: [14, 0, 8]
    left: {wrist: [-0.36, 0.16, 0.84], hand: open}
    right: {wrist: [0.24, 0.16, 1.36], elbow: [1, 0.4, -0.6], hand: relax, fingers: [-0.1, 0, 1], back: [0.2, -1, 0]}
  climb:
    like: stand
    cycle: 0.3
    pelvis: [0, 0.1, 0.84]
    hips: [0, 0, 0]
    chest: [8, 9, 0]
    head: [0, -8, 0]
    left: {ankle: [-0.13, 0.34, 0.1], foot: [8, 0, 0], knee: [-0.6, 1, 0], wrist: [-0.28, 0.43, 1.22], elbow: [-1, 0, -0.6], hand: hook, back: [-0.3, -0.5, 1]}
    right: {ankle: [0.14, 0.34, 0.42], foot: [-6, 0, 0], knee: [1, 0.6, 0.5], wrist: [0.26, 0.43, 1.66], elbow: [1, 0, -0.6], hand: hook, back: [0.3, -1, 0.5]}
  leap:
    like: run
    pelvis: [0, 0, 1.0]
    face: worry
    left: {ankle: [-0.12, -0.56, 0.56], wrist: [-0.36, 0.44, 1.7], elbow: [-1, 0, -0.6], hand: open}
    right: {ankle: [0.12, 0.42, 0.56], knee: [0.1, 1, 0.8], wrist: [0.56, -0.14, 1.4], elbow: [0.4, -1, -0.4], hand: open}
  sit:
    like: stand
    pelvis: [0, -0.2, 0.16]
    hips: [0, -20, 0]
    chest: [0, 4, -4]
    head: [-10, 12, -8]
    face: worry
    left: {ankle: [-0.22, 0.44, 0.08], knee: [-0.4, 0.3, 1], wrist: [-0.34, -0.3, 0.1]}
    right: {ankle: [0.24, 0.56, 0.09], foot: [-25, -45, 0], knee: [0.4, 0.3, 1], wrist: [0.34, -0.3, 0.1]}
  row:
    like: sit
    cycle: 1.5
    chest: [0, -8, 0]
    head: [0, 0, 0]
    face: set
    left: {wrist: [-0.3, 0.2, 0.42], elbow: [-1, -0.6, -0.3], hand: fist}
    right: {wrist: [0.3, 0.2, 0.42], elbow: [1, -0.6, -0.3], hand: fist}
  row-pass:
    like: row
    chest: [0, 24, 0]
    left: {wrist: [-0.3, 0.52, 0.44]}
    right: {wrist: [0.3, 0.52, 0.44]}
  lie:
    like: stand
    pelvis: [0, 0, 0.15]
    hips: [0, -90, 0]
    chest: [0, -87, 0]
    head: [-14, -74, 0]
    face: asleep
    left: {ankle: [-0.12, 0.55, 0.08], foot: [0, 0, 0], knee: [-0.2, 0, 1], wrist: [-0.3, 0.06, 0.07], elbow: [-1, 0, 0.2], back: [0, 0, 1]}
    right: {ankle: [0.2, 0.8, 0.09], foot: [-20, -65, 0], knee: [0, 0, 1], wrist: [0.36, -0.92, 0.07], elbow: [1, 0.6, 0.1], back: [0, 0, -1]}
