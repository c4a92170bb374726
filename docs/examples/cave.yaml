# Three walls and a floor, 3 m wide, in stereo. Points are metres right, ahead and up.
format: 1
eye: [0, 0, 1.6]
eyes-apart: 0.064
screens:
  left: {bottom-left: [-1.5, -1.5, 0], bottom-right: [-1.5, 1.5, 0], top-left: [-1.5, -1.5, 3]}
  front: {bottom-left: [-1.5, 1.5, 0], bottom-right: [1.5, 1.5, 0], top-left: [-1.5, 1.5, 3]}
  right: {bottom-left: [1.5, 1.5, 0], bottom-right: [1.5, -1.5, 0], top-left: [1.5, 1.5, 3]}
  floor: {bottom-left: [-1.5, -1.5, 0], bottom-right: [1.5, -1.5, 0], top-left: [-1.5, 1.5, 0]}
