format: 1

# What the templates put in a hand when the level names nothing.
props:
  paper-half:
    grip: [0, 0, 0.03]
    colors: {main: "#FFF3C4"}
    parts:
      - {prism: [[-0.08, 0], [0.06, 0], [0.1, 0.05], [0.04, 0.1], [0.1, 0.16], [0.04, 0.21], [0.09, 0.26], [0.05, 0.31], [-0.08, 0.31]], depth: 0.008}
      - {box: [0.09, 0.012, 0.012], at: [-0.015, 0, 0.13], color: ink*2.2, pattern: true, repeat: {count: 4, step: [0, 0, 0.04]}}
  signing-quill:
    grip: [0, 0, 0.1]
    parts:
      - {tube: [[0, 0, 0, 0.003], [0, 0, 0.06, 0.008], [0, 0, 0.2, 0.006]], color: ink, sides: 5}
      - {ball: [0.03, 0.03, 0.12], at: [0, 0, 0.27], color: white, sides: 6}
  hone:
    grip: [0, 0, 0]
    parts: [{box: [0.2, 0.1, 0.05], at: [0, 0, 0.05], round: 0.01, color: stone*0.7}]
  daubing-brush:
    grip: [0, 0, 0.06]
    parts:
      - {tube: [[0, 0, 0, 0.012], [0, 0, 0.24, 0.016]], color: wood, sides: 6}
      - {lathe: [[0.23, 0.02], [0.28, 0.034], [0.35, 0.004]], color: red, sides: 8}

poses:
  slump:
    like: stand
    pelvis: [0, -0.03, 0.895]
    hips: [0, -2, 0]
    chest: [0, 15, 0]
    head: [0, 34, 4]
    face: worry
    left: {ankle: [-0.11, 0.02, 0.08], foot: [-4, 0, 0], wrist: [-0.22, 0.15, 0.77]}
    right: {ankle: [0.11, -0.02, 0.08], foot: [4, 0, 0], wrist: [0.22, 0.15, 0.77]}
  downcast:
    like: slump
    pelvis: [0.28, -0.06, 0.87]
    chest: [0, 8, 0]
    head: [8, 20, -6]
    left: {ankle: [0.15, -0.02, 0.08], wrist: [0.21, 0.13, 0.85]}
    right: {ankle: [0.38, -0.08, 0.08], wrist: [0.35, 0.13, 0.85]}
  ponder:
    like: listen
    chest: [-4, 2, 0]
    head: [8, -8, 9]
    right: {wrist: [0.05, 0.22, 1.36], hand: card}
  touched:
    like: stand
    chest: [0, -4, 0]
    head: [0, 4, 8]
    face: happy
    right: {wrist: [0.1, 0.2, 1.22], elbow: [1, 0.2, -0.8], hand: open, fingers: [-1, -0.15, 0.5], back: [0, 1, 0]}
  weep:
    like: slump
    chest: [0, 10, 0]
    head: [0, 14, 6]
    face: asleep
    left: {wrist: [-0.08, 0.24, 1.16], elbow: [-0.6, 0, -1], hand: fist, fingers: [0.7, 0, 0.7], back: [0, 1, 0]}
    right: {wrist: [0.15, 0.28, 1.46], elbow: [1, 0.3, -0.8], hand: fist, fingers: [-0.5, -0.1, 1], back: [0.5, 1, 0]}
  sob:
    like: weep
    chest: [0, 5, 0]
    head: [0, 6, 9]
    right: {wrist: [0.16, 0.23, 1.49]}
  gather:
    like: stand
    pelvis: [0, -0.06, 0.78]
    hips: [0, 10, 0]
    chest: [0, 16, 0]
    face: happy
    left: {wrist: [-0.2, 0.32, 1.1], elbow: [-0.5, -0.4, -1], hand: fist}
    right: {wrist: [0.2, 0.32, 1.1], elbow: [0.5, -0.4, -1], hand: fist}
  exult:
    like: stand
    pelvis: [0, 0.02, 1.04]
    chest: [0, -8, 0]
    head: [0, -12, 0]
    face: happy
    left: {ankle: [-0.14, -0.3, 0.52], foot: [10, 70, 0], wrist: [-0.5, 0.06, 1.92], elbow: [-1, 0, -0.5], hand: open, back: [0, -1, 0]}
    right: {ankle: [0.12, 0, 0.22], foot: [-10, 35, 0], wrist: [0.5, 0.06, 1.92], elbow: [1, 0, -0.5], hand: open, back: [0, -1, 0]}
  peer-left:
    like: stand
    chest: [24, 10, 0]
    head: [58, 12, 0]
    face: worry
  peer-right:
    like: peer-left
    chest: [-24, 10, 0]
    head: [-58, 12, 0]
  baffled:
    like: stand
    chest: [0, -3, -3]
    head: [0, 6, 12]
    face: worry
    left: {wrist: [-0.46, 0.24, 1.16], elbow: [-0.2, -0.4, -1], hand: open, fingers: [-0.8, 0.6, 0.15], back: [0, 0, -1]}
    right: {wrist: [0.27, 0, 1.68], elbow: [1, 0.3, -0.2], hand: hook, fingers: [-0.8, 0, 0.7], back: [0.7, 0, 0.8]}
  recoil:
    like: stand
    pelvis: [0, -0.14, 0.87]
    chest: [6, -13, 0]
    head: [0, 6, 0]
    face: shock
    left: {ankle: [-0.15, -0.32, 0.08], wrist: [-0.3, 0.1, 1.24], elbow: [-0.6, -0.5, -1], hand: open, fingers: [-0.2, 0.3, 1], back: [0, -1, 0]}
    right: {ankle: [0.13, 0.18, 0.11], foot: [-8, -24, 0], wrist: [0.24, 0.24, 1.26], elbow: [0.5, 0, -1], hand: open, fingers: [0.1, 0.3, 1], back: [0, -1, 0]}
  hark:
    like: startled
    chest: [0, -4, 7]
    head: [-14, -14, 10]
    left: {wrist: [-0.42, 0.16, 1.08], elbow: [-0.5, -0.5, -1], fingers: [-0.6, 0.6, 0.5], back: [0, -0.5, 1]}
    right: {wrist: [0.3, -0.12, 1.48], elbow: [1, 0.3, -0.8], hand: relax, fingers: [-0.1, 0, 1], back: [0.4, -1, 0]}
  pray:
    like: stand
    pelvis: [0, -0.02, 0.52]
    hips: [0, 0, 0]
    chest: [0, 6, 0]
    head: [0, 14, 0]
    face: asleep
    left: {ankle: [-0.11, -0.37, 0.15], foot: [0, 115, 0], knee: [0, 1, -0.6], wrist: [-0.035, 0.3, 0.88], elbow: [-0.7, 0, -1], hand: open, fingers: [0.08, 0.4, 1], back: [-1, 0, 0]}
    right: {ankle: [0.11, -0.37, 0.15], foot: [0, 115, 0], knee: [0, 1, -0.6], wrist: [0.035, 0.3, 0.88], elbow: [0.7, 0, -1], hand: open, fingers: [-0.08, 0.4, 1], back: [1, 0, 0]}
  on-guard:
    like: wind-up
    hips: [14, 0, 0]
    chest: [14, 4, 0]
    face: set
    left: {ankle: [-0.16, -0.32, 0.08], foot: [50, 0, 0], knee: [-0.7, 1, 0], wrist: [-0.2, 0.2, 1.25]}
    right: {ankle: [0.14, 0.22, 0.08], foot: [0, 0, 0], wrist: [0.24, 0.3, 1.15], elbow: [0.5, -0.5, -1]}
  lunge:
    like: on-guard
    pelvis: [0, 0.14, 0.74]
    hips: [24, 6, 0]
    chest: [34, 14, 0]
    face: angry
    left: {ankle: [-0.16, -0.42, 0.08], wrist: [-0.42, -0.2, 1.3], elbow: [-0.6, -0.4, -1]}
    right: {ankle: [0.12, 0.5, 0.08], wrist: [0.08, 0.86, 1.2], elbow: [0.5, 0, -1]}

  furtive:
    like: work
    head: [50, 0, 0]
    face: sly
    left: {wrist: [-0.32, 0.02, 0.9], elbow: [-0.5, -1, 0], hand: open}
  toss-back:
    like: stand
    pelvis: [0, -0.04, 0.88]
    chest: [-18, 4, 0]
    face: angry
    left: {ankle: [-0.15, 0.2, 0.08]}
    right: {ankle: [0.15, -0.24, 0.08], wrist: [0.36, 0.06, 1.3], elbow: [0.6, -1, -0.6], hand: card}
  toss:
    like: toss-back
    pelvis: [0, 0.03, 0.86]
    chest: [16, 16, 0]
    head: [0, 12, 0]
    left: {wrist: [-0.34, -0.12, 0.92]}
    right: {wrist: [0.14, 0.64, 1.08], elbow: [0.6, 0, -1], hand: open}
  switch:
    like: reach
    chest: [16, 6, 0]
    face: sly
    left: {wrist: [-0.42, 0.16, 1.2], elbow: [-0.5, -0.5, -1], hand: card, fingers: [0.05, 0.55, 1], back: [-0.8, 0.6, 0]}
    right: {wrist: [0.1, 0.54, 1.06]}
  switch-low:
    like: kneel
    face: sly
    left: {wrist: [-0.36, 0.42, 0.86], elbow: [-0.5, 0, -1], hand: card, fingers: [0.05, 0.55, 1], back: [-0.8, 0.6, 0]}
  write:
    like: stand
    chest: [0, 8, 0]
    head: [0, 18, 0]
    left: {wrist: [-0.06, 0.44, 1.08], elbow: [-1, -0.4, -0.6], hand: card, fingers: [0.6, 0.8, 0], back: [0, 0, -1]}
    right: {wrist: [0.14, 0.37, 1.3], elbow: [1, -0.2, -0.5], hand: card, fingers: [-0.8, 0.6, 0], back: [0.6, 0.3, 0.6]}
  write-on:
    like: write
    right: {wrist: [0.16, 0.37, 1.26]}
  whet:
    like: stand
    chest: [0, 6, 0]
    head: [0, 6, 5]
    face: sly
    left: {wrist: [-0.1, 0.42, 1.14], elbow: [-1, -0.2, -0.8], hand: card, fingers: [0.7, 0.7, 0.1], back: [0, 0, -1]}
    right: {wrist: [0.14, 0.42, 1.05], elbow: [1, -0.6, -0.6], hand: fist, fingers: [-0.4, 1, 0]}
  whet-on:
    like: whet
    left: {wrist: [-0.1, 0.42, 1.3]}
  grip-paper:
    like: stand
    face: angry
    left: {wrist: [-0.14, 0.3, 1.22], elbow: [-1, 0, -0.6], hand: fist, fingers: [0.5, 1, 0.3]}
    right: {wrist: [0.1, 0.3, 1.22], elbow: [1, 0, -0.6], hand: fist, fingers: [-0.5, 1, 0.3]}
  rip:
    like: grip-paper
    chest: [-12, -5, 0]
    left: {wrist: [-0.24, 0.48, 1.24], fingers: [0, 1, 0.3]}
    right: {wrist: [0.38, 0.2, 1.1], fingers: [0, 1, 0.3]}

  remark:
    like: stand
    chest: [4, 2, 1]
    right: {wrist: [0.27, 0.28, 1.07], elbow: [0.4, -0.6, -1], hand: relax, fingers: [0.3, 1, 0.25], back: [0.6, 0, -1]}
  akimbo:
    like: stand
    pelvis: [0, 0.03, 0.9]
    hips: [0, 0, 0]
    chest: [0, -7, 0]
    head: [0, -6, 0]
    face: angry
    left: {ankle: [-0.25, 0.1, 0.08], foot: [22, 0, 0], wrist: [-0.27, 0.02, 1.04], elbow: [-1, -0.6, 0], hand: fist, fingers: [0.7, 0.4, -0.6], back: [-0.6, 0, 1]}
    right: {ankle: [0.25, -0.08, 0.08], foot: [-22, 0, 0], wrist: [0.27, 0.02, 1.04], elbow: [1, -0.6, 0], hand: fist, fingers: [-0.7, 0.4, -0.6], back: [0.6, 0, 1]}
  flaunt:
    like: akimbo
    chest: [6, -11, 0]
    head: [0, -12, 0]
    face: happy
    right: {wrist: [0.34, 0.32, 1.56], elbow: [0.8, 0, -1], hand: card, fingers: [0, 0.3, 1], back: [0.8, 0.6, 0]}
  wag:
    like: akimbo
    hips: [0, 6, 0]
    chest: [10, 15, 0]
    head: [0, 2, 0]
    right: {wrist: [0.18, 0.62, 1.3], elbow: [0.4, 0, -1], hand: point, fingers: [0, 0.55, 1], back: [0.8, -0.6, 0]}
  wag-down:
    like: wag
    right: {wrist: [0.17, 0.66, 1.26], fingers: [0, 1, 0.7]}
  shrink:
    like: stand
    pelvis: [0, -0.1, 0.82]
    chest: [0, -5, 0]
    head: [0, 16, 6]
    face: worry
    left: {ankle: [-0.11, 0.02, 0.08], wrist: [-0.1, 0.1, 1.12], elbow: [-0.4, 0, -1], hand: fist, fingers: [0.4, 0.2, 1], back: [-0.4, 1, 0]}
    right: {ankle: [0.11, -0.18, 0.08], wrist: [0.1, 0.1, 1.12], elbow: [0.4, 0, -1], hand: fist, fingers: [-0.4, 0.2, 1], back: [0.4, 1, 0]}
  banish:
    like: akimbo
    chest: [14, -2, 0]
    right: {wrist: [0.32, 0.62, 1.56], elbow: [0.3, 0, -1], hand: point, fingers: [0, 0, 0], back: [0.6, 0, 1]}
  shake:
    like: stand
    hips: [6, 0, 0]
    chest: [14, 2, 0]
    face: happy
    right: {wrist: [0.05, 0.41, 1.1], elbow: [0.3, 0, -1], hand: card, back: [1, 0, 0]}
  shake-down:
    like: shake
    chest: [14, 7, 0]
  # A hand that reaches for someone goes to chest height above their spot. `shaken`, `vow-over`, `downcast` and
  # `caught` step aside to put a hand or a shoulder there, so that figures of any two heights meet.
  shaken:
    like: shake
    pelvis: [0, -0.44, 0.915]
    left: {ankle: [-0.14, -0.5, 0.08], wrist: [-0.27, -0.42, 0.83]}
    right: {ankle: [0.12, -0.36, 0.08], wrist: [0.04, -0.08, 1.29], fingers: [-0.2, 1, 0.3], hand: relax}
  wave:
    like: stand
    chest: [4, -2, -4]
    head: [0, -3, -5]
    face: happy
    right: {wrist: [0.48, 0.34, 1.66], elbow: [1, 0.2, -0.8], hand: open, fingers: [0.4, 0.25, 1], back: [0.9, -1, 0]}
  wave-in:
    like: wave
    right: {wrist: [0.3, 0.3, 1.72], fingers: [-0.3, 0.1, 1]}
  whisper:
    like: stand
    pelvis: [0, 0.02, 0.9]
    hips: [0, 6, 0]
    chest: [6, 17, 0]
    head: [0, 2, 6]
    face: sly
    left: {wrist: [-0.24, -0.06, 0.92]}
    right: {wrist: [0.12, 0.35, 1.39], elbow: [0.6, 0.2, -1], hand: open, fingers: [-0.1, 0.15, 1], back: [1, -0.2, 0]}
  lend-ear:
    like: touched
    chest: [14, 9, 0]
    head: [48, 4, 8]
    face: shock
  propose:
    like: kneel
    hips: [0, 0, 0]
    chest: [8, 0, 0]
    head: [0, -14, 0]
    face: happy
    left: {ankle: [-0.16, 0.3, 0.08], wrist: [-0.1, 0.1, 0.78], elbow: [-1, 0.2, -0.8], hand: open, fingers: [1, -0.1, 0.5], back: [0, 1, 0]}
    right: {wrist: [0.2, 0.44, 0.98], elbow: [0.4, 0, -1], hand: open, fingers: [0, 1, 0.35], back: [0.2, 0, -1]}
  kiss:
    like: stand
    pelvis: [0, -0.01, 0.91]
    hips: [0, 2, 0]
    chest: [0, 12, 0]
    head: [0, 1, 12]
    face: asleep
    left: {ankle: [-0.12, -0.02, 0.08], wrist: [-0.25, 0.38, 1.02], elbow: [-1, -0.2, -0.6], hand: relax, fingers: [0.1, 1, 0], back: [-1, 0, 0]}
    right: {ankle: [0.12, -0.08, 0.08], wrist: [0.33, 0.36, 1.24], elbow: [1, -0.2, -0.8], hand: relax, fingers: [0, 1, 0.4], back: [1, 0, 0]}
  kissed:
    like: kiss
    head: [0, -18, 12]
    right: {ankle: [0.12, -0.36, 0.42], foot: [0, 110, 0]}
  arms-wide:
    like: stand
    face: happy
    left: {wrist: [-0.56, 0.24, 1.16], elbow: [-0.5, -0.5, -1], hand: open, back: [-0.6, -1, 0]}
    right: {wrist: [0.56, 0.24, 1.3], elbow: [0.5, -0.5, -1], hand: open, back: [0.6, -1, 0]}
  # The one who is hugged nestles lower and to one side, so that the heads pass.
  hug:
    like: kiss
    pelvis: [0, 0.07, 0.91]
    chest: [0, 5, 3]
    head: [0, 6, -6]
    face: happy
    left: {wrist: [-0.36, 0.52, 1.2], elbow: [-1, -0.2, -0.5], fingers: [0.6, 0.8, 0], back: [-1, 0.6, 0]}
    right: {wrist: [0.25, 0.52, 1.1], elbow: [1, 0, -0.4], fingers: [-0.45, 0.9, 0], back: [1, 0.6, 0]}
  hugged:
    like: hug
    pelvis: [0.04, 0.06, 0.88]
    chest: [0, 10, 7]
    head: [-10, -14, 16]
    face: asleep
    left: {wrist: [-0.29, 0.46, 1.02], fingers: [0.3, 1, 0]}
    right: {wrist: [0.27, 0.48, 1.04], fingers: [-0.5, 1, 0]}
  vow:
    like: stand
    hips: [0, 0, 0]
    chest: [0, 3, 0]
    face: happy
    left: {wrist: [-0.13, 0.35, 1.07], elbow: [-0.5, -0.5, -1], fingers: [0.1, 1, 0.1], back: [-0.3, 0, 1]}
    right: {wrist: [0.13, 0.35, 1.07], elbow: [0.5, -0.5, -1], fingers: [-0.1, 1, 0.1], back: [0.3, 0, 1]}
  vow-over:
    like: vow
    pelvis: [0, -0.4, 0.915]
    left: {ankle: [-0.13, -0.36, 0.08], wrist: [-0.1, -0.08, 1.22], fingers: [0.1, 1, 0.3], back: [0, 0, -1]}
    right: {ankle: [0.12, -0.44, 0.08], wrist: [0.1, -0.08, 1.22], fingers: [-0.1, 1, 0.3], back: [0, 0, -1]}
  beg:
    like: stand
    pelvis: [0, -0.06, 0.78]
    hips: [0, 10, 0]
    chest: [0, 18, 0]
    head: [0, -12, 5]
    face: worry
    left: {wrist: [-0.04, 0.44, 1.16], elbow: [-0.5, 0, -1], hand: hook, fingers: [0.1, 0.5, 1], back: [-1, 0, 0]}
    right: {ankle: [0.12, -0.26, 0.11], foot: [-10, 16, 0], wrist: [0.04, 0.44, 1.16], elbow: [0.5, 0, -1], hand: hook, fingers: [-0.1, 0.5, 1], back: [1, 0, 0]}
  beg-harder:
    like: beg
    chest: [0, 22, 0]
    left: {wrist: [-0.04, 0.51, 1.19]}
    right: {wrist: [0.04, 0.51, 1.19]}
  arms-folded:
    like: stand
    chest: [0, -5, 0]
    head: [0, -4, 0]
    left: {wrist: [0.09, 0.19, 1.15], elbow: [-1, 0.7, -0.7], hand: fist, fingers: [1, -0.3, 0.1], back: [0, 1, 0]}
    right: {wrist: [-0.07, 0.2, 1.22], elbow: [1, 0.7, -0.7], hand: fist, fingers: [-1, -0.3, 0], back: [0, 1, 0]}
  pronounce:
    like: stand
    chest: [6, -5, 0]
    head: [0, -4, 0]
    left: {wrist: [-0.12, 0.19, 1.2], elbow: [-1, 0, -0.6], hand: fist, fingers: [0.8, 0, 0.5], back: [0, 1, 0]}
    right: {wrist: [0.32, 0.26, 1.78], elbow: [0.8, 0.5, -0.6], hand: point, fingers: [0, 0.15, 1], back: [0.8, -0.6, 0]}
  jeer:
    like: stand
    pelvis: [0, 0, 0.89]
    chest: [16, -12, 0]
    head: [0, -16, 6]
    face: happy
    left: {wrist: [-0.12, 0.16, 1.02], elbow: [-1, 0, -0.3], hand: open, fingers: [1, 0.1, 0], back: [0, 1, 0]}
    right: {wrist: [0.12, 0.5, 1.34], elbow: [0.5, 0, -1], hand: point, fingers: [-0.05, 1, 0.05], back: [0.6, 0, 1]}
  guffaw:
    like: jeer
    chest: [14, 6, 0]
    head: [0, -4, 6]
    right: {wrist: [0.12, 0.54, 1.3]}
  square-up:
    like: stand
    pelvis: [0, -0.04, 0.87]
    face: angry
    left: {ankle: [-0.15, 0.16, 0.08], wrist: [-0.2, 0.22, 1.22], elbow: [-0.5, -0.6, -1], hand: open, fingers: [0, 0.3, 1], back: [0, -1, 0.3]}
    right: {ankle: [0.15, -0.3, 0.08], wrist: [0.2, 0.22, 1.22], elbow: [0.5, -0.6, -1], hand: open, fingers: [0, 0.3, 1], back: [0, -1, 0.3]}
  thrust:
    like: square-up
    pelvis: [0, 0.08, 0.84]
    hips: [0, 10, 0]
    chest: [0, 14, 0]
    left: {ankle: [-0.15, 0.26, 0.08], wrist: [-0.16, 0.74, 1.22]}
    right: {ankle: [0.15, -0.4, 0.15], foot: [-8, 34, 0], wrist: [0.16, 0.74, 1.22]}
  reel:
    like: stand
    pelvis: [0.1, -0.16, 0.84]
    hips: [0, -8, 0]
    chest: [12, -16, 4]
    head: [0, 0, -8]
    face: shock
    left: {ankle: [-0.04, -0.42, 0.08], wrist: [-0.42, -0.46, 1.5], elbow: [-0.6, 0, -1], hand: open, back: [0, -1, 0]}
    right: {ankle: [0.25, 0.16, 0.16], foot: [-10, -30, 0], wrist: [0.62, 0.04, 1.14], elbow: [0.6, -0.4, -1], hand: open, back: [0, 0, 1]}
  sprawl:
    like: sit
    pelvis: [0, -0.28, 0.2]
    hips: [0, -40, 0]
    chest: [0, -28, 0]
    head: [0, -12, 0]
    face: shock
    left: {ankle: [-0.24, 0.3, 0.1], wrist: [-0.36, -0.66, 0.1], hand: open}
    right: {ankle: [0.24, 0.36, 0.4], wrist: [0.42, -0.2, 0.86], elbow: [1, 0, -1], hand: open}
  yank:
    like: stand
    pelvis: [0, -0.08, 0.86]
    chest: [-16, -10, 0]
    face: sly
    left: {ankle: [-0.15, 0.2, 0.08], wrist: [-0.3, 0.2, 1.02]}
    right: {ankle: [0.18, -0.3, 0.08], foot: [-30, 0, 0], wrist: [0.36, 0.2, 1.36], elbow: [1, -0.6, -0.6], hand: fist}
  clutch:
    like: stand
    pelvis: [0, 0.03, 0.88]
    hips: [0, 8, 0]
    chest: [6, 14, 0]
    face: shock
    left: {wrist: [-0.2, 0.46, 1.1], elbow: [-0.6, 0, -1], hand: open, back: [-0.5, 0, 1]}
    right: {ankle: [0.13, -0.26, 0.13], foot: [-10, 26, 0], wrist: [0.1, 0.62, 1.3], elbow: [0.6, 0, -1], hand: open, back: [0.5, 0, 1]}
  console:
    like: stand
    chest: [10, 6, 0]
    head: [0, 6, 9]
    face: worry
    right: {wrist: [0.2, 0.52, 1.43], elbow: [0.6, 0, -1], hand: relax, fingers: [0, 1, 0], back: [0.2, 0, 1]}
  half-turned:
    like: stand
    hips: [75, 0, 0]
    chest: [80, -3, 0]
    head: [95, -6, 0]
    face: angry
    left: {ankle: [-0.06, -0.13, 0.08], foot: [90, 0, 0], knee: [-1, 0, 0], wrist: [-0.22, -0.12, 1.05], elbow: [0.3, -1, -0.5], back: [-0.5, -1, 0]}
    right: {ankle: [0.06, 0.11, 0.08], foot: [60, 0, 0], knee: [-1, 0.4, 0], wrist: [-0.16, 0.2, 1.08], elbow: [0.6, 1, -0.5], back: [-0.5, 1, 0]}
  back-turned:
    like: half-turned
    pelvis: [0, -0.04, 0.915]
    hips: [165, 0, 0]
    chest: [170, -6, 0]
    head: [175, -16, 0]
    left: {ankle: [0.12, -0.13, 0.08], foot: [178, 0, 0], knee: [0, -1, 0], wrist: [-0.12, -0.2, 1.15], elbow: [0.9, -0.85, -0.7], hand: fist, fingers: [-1, 0.45, 0.1], back: [0, -1, 0]}
    right: {ankle: [-0.11, 0, 0.08], foot: [150, 0, 0], knee: [-0.4, -1, 0], wrist: [0.04, -0.24, 1.22], elbow: [-1, -0.5, -0.7], hand: fist, fingers: [1, 0.15, 0], back: [0, -1, 0]}
  haul:
    like: stand
    pelvis: [0, -0.04, 0.82]
    hips: [8, 14, 0]
    chest: [16, 22, 0]
    face: happy
    left: {ankle: [-0.16, -0.28, 0.08], wrist: [-0.34, -0.06, 0.92]}
    right: {ankle: [0.14, 0.16, 0.08], wrist: [0.05, 0.54, 0.92], elbow: [0.6, -0.3, -1], hand: hook, fingers: [-0.15, 1, -0.2], back: [1, 0, 0]}
  rise:
    like: sit
    pelvis: [0, -0.16, 0.36]
    hips: [0, 4, 0]
    chest: [14, 18, 0]
    head: [0, -16, 0]
    face: happy
    left: {ankle: [-0.18, 0.1, 0.08], wrist: [-0.36, -0.16, 0.3], hand: open}
    right: {ankle: [0.18, 0.22, 0.08], foot: [-14, 0, 0], wrist: [0.05, 0.52, 0.86], elbow: [0.6, 0, -1], hand: hook, fingers: [-0.15, 1, 0.2], back: [1, 0, 0]}
  grab:
    like: thrust
    left: {hand: hook, back: [-1, 0, 0.3]}
    right: {hand: hook, back: [1, 0, 0.3]}
  caught:
    like: panic
    pelvis: [0.04, -0.4, 0.89]
    hips: [-35, 0, 0]
    chest: [-45, 0, 7]
    head: [-10, -4, 0]
    left: {ankle: [-0.06, -0.18, 0.08], foot: [-10, 0, 0], wrist: [0, 0.03, 1.31], elbow: [-0.3, 0, -1], fingers: [0, 0.6, 0.8], back: [-1, 0, 0]}
    right: {ankle: [0.16, -0.58, 0.08], foot: [-60, 0, 0], knee: [1, 0.6, 0], wrist: [0.4, -0.78, 1.7], elbow: [0.5, -1, -0.6]}
  struggle:
    like: caught
    pelvis: [0.04, -0.43, 0.87]
    chest: [-55, 0, 10]
    right: {wrist: [0.4, -0.98, 1.52]}
