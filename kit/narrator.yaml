# The talking head. Its face is the sum of an expression and a viseme.
format: 1
characters:
  narrator:
    uniform: true
    build: 0.95
    hair: quiff
    colors: {top: "#2E6F73", hair: "#4A3328"}
    chest:
      - {loft: [[0.52, 0.088, 0.08, -0.008], [0.58, 0.07, 0.066, -0.01]], color: "#F2B632"}
      - {decal: [[0.07, 0.52], [0, 0.25], [0.125, 0.44], [0.1, 0.52]], color: top*0.72, mirror: true}

expressions:
  natural: {smile: 4}
  frightened: {inner-brows: 20, outer-brows: -1, eyes: 7, smile: -9, wide: 3, open: 5, lower-teeth: 1, bowed: -3}
  angry: {inner-brows: -21, outer-brows: 6, eyes: -4, smile: -10, open: 4, upper-teeth: 1, lower-teeth: 1, bowed: 6}
  happy: {inner-brows: 7, outer-brows: 5, eyes: -2, smile: 16, wide: 6, open: 5, upper-teeth: 1, bowed: -2}
  annoyed: {inner-brows: -9, outer-brows: -1, cocked: 7, eyes: -7, smile: -5, wide: -4}
  disappointed: {inner-brows: 9, outer-brows: -14, eyes: -5, smile: -13, wide: -3, bowed: 8}
  surprised: {inner-brows: 21, outer-brows: 16, eyes: 9, wide: -7, open: 10, pursed: 0.4, bowed: -4}

visemes:
  rest: {}
  # The lips shut on any expression.
  pp: {open: -14, wide: -4}
  ff: {open: 6, upper-teeth: 1}
  th: {open: 12, upper-teeth: 0.6, tongue: 1.3}
  dd: {open: 12, upper-teeth: 0.8, lower-teeth: 0.6, tongue: 0.7}
  kk: {open: 16, wide: 1, upper-teeth: 0.7, tongue: 0.3}
  ch: {open: 14, wide: -8, pursed: 0.7, upper-teeth: 0.9, lower-teeth: 1}
  ss: {open: 10, wide: 4, upper-teeth: 0.7, lower-teeth: 1}
  nn: {open: 13, wide: -2, upper-teeth: 0.6, tongue: 0.9}
  rr: {open: 11, wide: -10, pursed: 0.6, upper-teeth: 0.6}
  ww: {open: 7, wide: -21, pursed: 1}
  aa: {open: 32, wide: -1, upper-teeth: 0.8, tongue: 0.4}
  ee: {open: 21, wide: 4, upper-teeth: 1, tongue: 0.4}
  ih: {open: 13, wide: 8, upper-teeth: 1, lower-teeth: 0.6}
  oh: {open: 28, wide: -13, pursed: 0.9, tongue: 0.3}
  ou: {open: 14, wide: -19, pursed: 1}
