format: 1

# Set dressing for the open air. An edge is 2 m long, and is repeated along X.
props:
  stump:
    mount: floor
    parts:
      - {lathe: [[0, 0.38], [0.15, 0.28], [0.78, 0.26]], color: wood, sides: 9}
      - {lathe: [[0.78, 0.23], [0.79, 0.23]], color: wood*1.45, sides: 9}

  fence:
    mount: floor
    parts:
      - {box: [0.1, 0.1, 1], at: [-0.95, 0, 0.5], color: wood*1.1, repeat: {count: 3, step: [0.95, 0, 0]}}
      - {box: [2, 0.04, 0.11], at: [0, 0, 0.4], color: wood*1.25, repeat: {count: 2, step: [0, 0, 0.38]}}

  hedge:
    mount: floor
    parts:
      - {box: [2.06, 0.55, 1.05], at: [0, 0, 0.5], round: 0.16, color: leaves}

  bollards:
    mount: floor
    parts:
      - {box: [2, 0.3, 0.1], at: [0, 0, 0.05], color: stone*1.1}
      - {lathe: [[0.1, 0.07], [0.7, 0.055], [0.76, 0.08], [0.84, 0.02]], color: iron, sides: 8}

  ruined-wall:
    mount: floor
    parts:
      - {box: [2, 0.4, 0.4], at: [0, 0, 0.2], color: stone}
      - {box: [1.1, 0.38, 0.36], at: [-0.35, 0, 0.58], color: stone*1.08}
      - {box: [0.55, 0.36, 0.32], at: [-0.5, 0, 0.92], color: stone*0.95}

  bush:
    mount: floor
    parts:
      - {ball: [0.55, 0.45, 0.48], at: [0, 0, 0.36], color: leaves, sides: 8}
      - {ball: [0.36, 0.34, 0.33], at: [0.48, 0.1, 0.22], color: leaves*1.1, sides: 7, mirror: true}

  grass:
    mount: floor
    parts:
      - {prism: [[-0.03, 0], [0.03, 0], [0.1, 0.42]], depth: 0.01, at: [0.06, 0, 0], color: leaves*1.1, repeat: {count: 7, turn: [51, 0, 0]}}
      - {ball: [0.04, 0.04, 0.03], at: [0.25, 0.1, 0.2], color: trim, sides: 6, repeat: {count: 3, turn: [130, 0, 0]}}

  flower-bed:
    mount: floor
    parts:
      - {box: [1.6, 0.6, 0.26], at: [0, 0, 0.13], color: "#A88C78"}
      - repeat: {count: 4, step: [0.37, 0, 0]}
        parts:
          - {ball: [0.21, 0.21, 0.2], at: [-0.555, 0, 0.36], color: leaves, sides: 7}
          - {ball: [0.055, 0.055, 0.045], at: [-0.6, 0.08, 0.55], color: "#D9A5AE", sides: 6}
          - {ball: [0.05, 0.05, 0.04], at: [-0.46, 0.14, 0.47], color: lamp, sides: 6}

  fruit-tree:
    mount: floor
    parts:
      - {use: tree, scale: 0.8}
      - {ball: [0.08, 0.08, 0.08], at: [0.95, 0.3, 1.85], color: "#C4705E", sides: 6, repeat: {count: 9, turn: [137, 0, 0], step: [0, 0, 0.1]}}

  pine:
    mount: floor
    parts:
      - {lathe: [[0, 0.18], [1.2, 0.13]], color: wood, sides: 6}
      - {lathe: [[1, 1.3], [2.8, 0.3]], color: leaves*0.82, sides: 8}
      - {lathe: [[2.2, 1], [3.8, 0.2]], color: leaves*0.88, sides: 8}
      - {lathe: [[3.3, 0.68], [5, 0.01]], color: leaves*0.94, sides: 8}

  hay:
    mount: floor
    parts:
      - {box: [1, 0.55, 0.45], at: [0.52, 0, 0.225], round: 0.06, color: "#CDB97F", mirror: true}
      - {box: [1, 0.55, 0.45], at: [0.1, 0, 0.67], turn: [8, 0, 0], round: 0.06, color: "#D6C38A"}

  street-lamp:
    mount: floor
    parts:
      - {lathe: [[0, 0.13], [0.6, 0.08], [0.7, 0.045], [3, 0.035]], color: iron, sides: 8}
      - {lathe: [[3, 0.09], [3.35, 0.17]], color: lamp, glows: true, sides: 6}
      - {lathe: [[3.35, 0.22], [3.52, 0.02]], color: iron, sides: 6}

  bin:
    mount: floor
    parts:
      - {lathe: [[0, 0.22], [0.75, 0.27]], color: upholstery*0.85, sides: 10}
      - {lathe: [[0.75, 0.29], [0.82, 0.28]], color: upholstery, sides: 10}

  air-vent:
    mount: floor
    parts:
      - {box: [1.1, 0.8, 0.85], at: [0, 0, 0.425], color: steel*0.9}
      - {box: [0.9, 0.02, 0.05], at: [0, 0.4, 0.22], color: iron, repeat: {count: 5, step: [0, 0, 0.11]}}
      - {lathe: [[0.85, 0.3], [0.93, 0.3]], color: iron, sides: 12}

  house:
    mount: floor
    parts:
      - {box: [5, 4, 6.4], at: [0, 0, 3.2], color: facade}
      - {box: [5.3, 4.3, 0.25], at: [0, 0, 6.5], color: trim*0.9}
      - {box: [1, 0.08, 2.1], at: [0, 2, 1.05], color: wood}
      - {box: [0.9, 0.06, 1.2], at: [1.55, 2, 1.6], color: glass*0.75, mirror: true}
      - {box: [0.9, 0.06, 1.2], at: [-1.55, 2, 4.4], color: glass*0.75, repeat: {count: 3, step: [1.55, 0, 0]}}

  cottage:
    mount: floor
    parts:
      - {box: [4.6, 3.4, 2.6], at: [0, 0, 1.3], color: facade*1.12}
      - {prism: [[-2.1, 2.5], [2.1, 2.5], [0, 4.3]], depth: 5, turn: [90, 0, 0], color: "#9C7468"}
      - {box: [0.95, 0.08, 2], at: [0, 1.7, 1], color: wood}
      - {box: [0.8, 0.06, 0.8], at: [1.45, 1.7, 1.5], color: glass*0.75, mirror: true}
