format: 1

# Snow, sand, soldiering and space.
props:
  snowdrift:
    mount: floor
    parts:
      - {lathe: &mound [[0, 1], [0.14, 0.74], [0.38, 0.46], [0.49, 0.22], [0.52, 0.01]], color: &snow "#E9EFF7", sides: 12}
      - {lathe: *mound, at: [0.75, 0.25, 0], scale: 0.62, color: *snow, sides: 10}

  snowbank: {mount: floor, parts: [{use: snowdrift, scale: 2.4}]}

  snowy-rocks:
    mount: floor
    parts:
      - {use: rocks}
      - {ball: [0.5, 0.39, 0.24], at: [0, 0, 0.51], turn: [20, 0, 6], color: *snow, sides: 8}
      - {ball: [0.25, 0.24, 0.12], at: [0.59, 0.16, 0.28], color: *snow, sides: 7}

  snowy-pine:
    mount: floor
    parts:
      - {use: pine}
      - {lathe: [[1.4, 1.14], [2.8, 0.34]], color: *snow, sides: 8}
      - {lathe: [[2.58, 0.87], [3.8, 0.24]], color: *snow, sides: 8}
      - {lathe: [[3.72, 0.57], [5.08, 0.01]], color: *snow, sides: 8}

  snowy-sapling: {mount: floor, parts: [{use: snowy-pine, scale: 0.42}]}

  cactus:
    aliases: [cacti, saguaro]
    mount: floor
    parts:
      - {tube: [[0, 0, 0, 0.17], [0, 0, 1.3, 0.2], [0, 0, 2.3, 0.16]], color: leaves, sides: 8}
      - {tube: [[0, 0, 0.9, 0.11], [0.4, 0, 0.94, 0.12], [0.54, 0, 1.12, 0.12], [0.55, 0, 1.65, 0.11]], color: leaves*1.08, sides: 8}
      - {tube: [[0, 0, 1.3, 0.1], [-0.36, 0, 1.33, 0.11], [-0.5, 0, 1.5, 0.11], [-0.5, 0, 1.95, 0.1]], color: leaves*0.92, sides: 8}

  prickly-pear:
    mount: floor
    parts:
      - {ball: [0.2, 0.08, 0.27], at: [0, 0, 0.23], color: leaves, sides: 10}
      - {ball: [0.16, 0.06, 0.22], at: [0.21, 0, 0.58], turn: [15, 0, 30], color: leaves*1.1, sides: 10, mirror: true}
      - {ball: [0.11, 0.05, 0.16], at: [0.24, 0, 0.9], color: leaves, sides: 8}
      - {ball: [0.04, 0.04, 0.05], at: [0.24, 0, 1.08], color: "#CF7F8C", sides: 6, repeat: {count: 2, step: [-0.55, 0, -0.28]}}

  agave:
    mount: floor
    parts:
      - {tube: [[0, 0, 0, 0.04], [0.22, 0, 0.14, 0.06], [0.5, 0, 0.34, 0.004]], color: leaves, sides: 4,
        repeat: {count: 7, turn: [51, 0, 0]}}
      - {tube: [[0, 0, 0, 0.04], [0.1, 0, 0.3, 0.05], [0.22, 0, 0.66, 0.004]], color: leaves*1.1, sides: 4,
        repeat: {count: 5, turn: [72, 0, 0]}}

  sand-dune:
    mount: floor
    parts:
      - {loft: [[-0.1, 3.6, 2.4, 0], [0.5, 2.5, 1.6, 0], [1.3, 1.2, 0.7, -0.2], [1.6, 0.2, 0.05, -0.4]], color: "#DFC08E", sides: 12}
      - {lathe: *mound, at: [2, 1, -0.06], scale: 1.7, color: "#D6B482", sides: 12}

  mesa:
    mount: floor
    parts:
      - {loft: [[-0.1, 2.5, 1.9, 0], [1.2, 1.6, 1.2, 0]], color: stone*1.08, sides: 7}
      - {loft: [[1.2, 1.5, 1.1, 0], [3.3, 1.3, 0.95, 0]], color: stone*0.95, sides: 7}
      - {loft: [[3.3, 1.42, 1.05, 0], [3.9, 1.3, 0.95, 0]], color: stone*1.04, sides: 7}
      - {lathe: [[0.2, 0.5], [2.7, 0.28]], at: [1.85, 0.2, 0], color: stone*0.95, sides: 5}

  sandbags:
    aliases: [sandbag]
    mount: floor
    parts:
      - {box: &bag [0.56, 0.4, 0.22], at: [-0.54, 0, 0.1], round: 0.1, color: "#B8A880", repeat: {count: 3, step: [0.54, 0, 0]}}
      - {box: *bag, at: [-0.5, 0, 0.48], round: 0.1, color: "#B8A880", repeat: {count: 3, step: [0.5, 0, 0]}}
      - {box: [0.7, 0.4, 0.22], at: [0.36, 0, 0.29], round: 0.1, color: "#A89972", mirror: true}
      - {box: *bag, at: [0.27, 0, 0.67], round: 0.1, color: "#A89972", mirror: true}

  chain-fence:
    mount: floor
    parts:
      - {tube: [[1, 0, 0, 0.035], [1, 0, 2, 0.035], [1, -0.2, 2.3, 0.025]], color: iron*1.2, sides: 6, mirror: true}
      - {box: [2, 0.04, 0.04], at: [0, 0, 0.04], color: iron*1.2, repeat: {count: 2, step: [0, 0, 1.96]}}
      - {box: [2, 0.012, 0.012], at: [0, -0.1, 2.15], color: iron, unlined: true, repeat: {count: 2, step: [0, -0.09, 0.13]}}
      - repeat: {count: 4, step: [0, 0, 0.5]}
        parts:
          - {box: [0.7, 0.01, 0.012], at: [-0.75, 0, 0.25], turn: [0, 0, 45], color: iron*1.3, unlined: true, mirror: true,
            repeat: {count: 4, step: [0.5, 0, 0]}}

  floodlight:
    mount: floor
    parts:
      - {tube: [[0, 0, 0.9, 0.025], [0, -0.42, 0, 0.02]], color: iron, sides: 5, repeat: {count: 3, turn: [120, 0, 0]}}
      - {lathe: [[0.8, 0.04], [1.5, 0.04]], color: iron, sides: 6}
      - {tube: [[0, 0, 1.45, 0.025], [0.3, 0, 1.5, 0.025], [0.3, 0, 1.8, 0.025]], color: iron, sides: 5, mirror: true}
      - {lathe: [[-0.26, 0.1], [-0.16, 0.24], [0.2, 0.27], [0.24, 0.3]], at: [0, 0, 1.8], turn: [0, 90, 0], color: steel*0.75, sides: 14}
      - {ball: [0.25, 0.04, 0.25], at: [0, 0.24, 1.8], color: lamp, glows: true, unless: down}

  watchtower:
    aliases: [guard-tower]
    mount: floor
    parts:
      - repeat: {count: 4, turn: [90, 0, 0]}
        parts:
          - {tube: [[1.15, 1.15, 0, 0.08], [0.9, 0.9, 3, 0.07], [0.9, 0.9, 5.1, 0.05]], color: iron*1.2, sides: 5}
          - {tube: [[1.12, 1.12, 0.3, 0.035], [-0.92, 0.92, 2.8, 0.035]], color: iron*1.2, sides: 4, mirror: true}
          - {box: [2.1, 0.06, 0.85], at: [0, 1.02, 3.5], color: &drab "#7C8766"}
      - {box: [2.3, 2.3, 0.14], at: [0, 0, 3.03], color: iron}
      - {lathe: [[5.05, 1.9], [5.65, 0.05]], turn: [45, 0, 0], color: iron*1.3, sides: 4}
      - {use: floodlight, at: [0.3, 0.85, 3.2], scale: 0.65}

  shipping-container:
    aliases: [container]
    mount: floor
    colors: {main: "#A8705E"}
    parts:
      - {box: [4.4, 2, 2.3], at: [0, 0, 1.15], color: main*0.9}
      - {box: [0.16, 2.08, 2.1], at: [-1.8, 0, 1.15], repeat: {count: 10, step: [0.4, 0, 0]}}
      - {box: [4.5, 2.12, 0.14], at: [0, 0, 0.07], color: main*0.78, repeat: {count: 2, step: [0, 0, 2.2]}}
      - {box: [0.06, 0.04, 2.1], at: [2.23, -0.6, 1.15], color: steel, mirror: true, repeat: {count: 4, step: [0, 0.4, 0]}}

  landing-mark:
    mount: floor
    parts:
      - {lathe: [[0, 1.25], [0.012, 1.25]], color: "#D6C06E", sides: 28}
      - {lathe: [[0, 1.1], [0.018, 1.1]], color: iron*1.25, sides: 28, pattern: true}
      - {box: [0.2, 1.2, 0.01], at: [0.38, 0, 0.02], color: trim, pattern: true, mirror: true}
      - {box: [0.6, 0.2, 0.01], at: [0, 0, 0.02], color: trim, pattern: true}

  oil-drum:
    aliases: [jerrycan, fuel-tank, gas-tank, oxygen-tank, water-tank]
    mount: floor
    colors: {main: "#A8655A"}
    parts:
      - {lathe: [[0, 0.28], [0.86, 0.28]], sides: 14}
      - {ring: [0.28, 0.016], at: [0, 0, 0.02], color: main*0.75, sides: 14, repeat: {count: 4, step: [0, 0, 0.28]}}
      - {lathe: [[0.86, 0.04], [0.89, 0.04]], at: [0.13, 0.06, 0], color: steel, sides: 6}

  oil-drums:
    mount: floor
    colors: {main: "#A8655A"}
    parts: [{use: oil-drum, at: [0.31, 0, 0], mirror: true}]

  ammo-crate:
    aliases: [ammo, ammunition, ammo-box]
    colors: {main: "#6F7F52"}
    parts:
      - {box: [0.36, 0.24, 0.17], at: [0, 0, 0.085]}
      - {box: [0.38, 0.26, 0.04], at: [0, 0, 0.19], color: main*0.8}
      - {box: [0.025, 0.27, 0.08], at: [0.15, 0, 0.16], color: iron, mirror: true}
      - {text: ammo, fit: [0.22, 0.07], at: [0, 0.122, 0.085], color: "#E8D88C", repeat: {count: 2, turn: [180, 0, 0]}}

  ammo-crates:
    mount: floor
    colors: {main: "#6F7F52"}
    parts: [{use: ammo-crate, scale: 2}, {use: ammo-crate, at: [0, 0, 0.42], turn: [7, 0, 0], scale: 2}]

  bunk-bed:
    aliases: [bunk]
    mount: floor
    parts:
      - {box: [0.05, 0.05, 1.7], at: [0.97, -0.38, 0.85], color: iron, mirror: true, repeat: {count: 2, step: [0, 0.76, 0]}}
      - repeat: {count: 2, step: [0, 0, 0.95]}
        parts:
          - {box: [1.94, 0.8, 0.06], at: [0, 0, 0.35], color: iron}
          - {box: [1.86, 0.74, 0.14], at: [0, 0, 0.45], round: 0.04, color: upholstery}
          - {box: [0.36, 0.52, 0.11], at: [-0.68, 0, 0.56], round: 0.05, color: white*0.9}

  caged-lamp:
    mount: wall
    height: 2.1
    parts:
      - {box: [0.36, 0.04, 0.22], at: [0, 0.02, 0], round: 0.02, color: iron}
      - {ball: [0.15, 0.09, 0.085], at: [0, 0.04, 0], color: lamp, glows: true}
      - {ring: [0.082, 0.008], at: [0.055, 0.045, 0], turn: [0, 0, 90], color: iron, sides: 10, mirror: true}

  truck:
    aliases: [lorry]
    mount: floor
    rolls: true
    touch: [1, 1, 1.3]
    colors: {main: "#6F7F52"}
    parts:
      - {box: [1.5, 4.6, 0.25], at: [0, 0, 0.65], color: iron}
      - {box: [1.9, 1.2, 1.4], at: [0, 0.85, 1.45], round: 0.1}
      - {box: [1.5, 1, 0.7], at: [0, 1.8, 1.1], round: 0.1}
      - {box: [0.74, 0.02, 0.45], at: [0.41, 1.45, 1.78], color: glass*0.8, mirror: true}
      - {box: [1.92, 0.7, 0.45], at: [0, 0.9, 1.78], color: glass*0.8}
      - {box: [0.06, 0.02, 0.42], at: [-0.26, 2.3, 1.1], color: black, repeat: {count: 5, step: [0.13, 0, 0]}}
      - {ball: [0.11, 0.04, 0.11], at: [0.54, 2.3, 1.15], color: lamp, glows: true, mirror: true}
      - {box: [2, 2.5, 0.55], at: [0, -1.1, 1.2], color: main*0.85}
      - {box: [1.94, 2.44, 1.3], at: [0, -1.1, 1.85], round: 0.22, color: "#A8A27C"}
      - repeat: {count: 2, step: [0, 3, 0]}
        parts:
          - {tube: [[0.7, -1.4, 0.46, 0.46], [1.02, -1.4, 0.46, 0.46]], blunt: true, color: black, sides: 14, mirror: true}
          - {tube: [[-1.04, -1.4, 0.46, 0.22], [1.04, -1.4, 0.46, 0.22]], blunt: true, sides: 10}

  tank:
    aliases: [panzer]
    mount: floor
    rolls: true
    sound: BOOM!
    colors: {main: "#6F7F52"}
    parts:
      - {box: [0.5, 3.6, 0.75], at: [0.95, 0, 0.375], round: 0.24, color: black*1.3, mirror: true}
      - {tube: [[-1.23, -1.3, 0.37, 0.27], [1.23, -1.3, 0.37, 0.27]], blunt: true, sides: 10, repeat: {count: 5, step: [0, 0.65, 0]}}
      - {loft: [[0.72, 1.25, 1.85, 0], [0.85, 1.25, 1.85, 0], [1.2, 1, 1.35, -0.2]], squareness: 12, color: main*0.92}
      - {loft: [[1.2, 0.8, 0.95, -0.2], [1.45, 0.82, 1, -0.2], [1.8, 0.6, 0.7, -0.3]], squareness: 3.5}
      - {lathe: [[1.8, 0.28], [1.92, 0.26], [1.96, 0.1]], at: [0.15, -0.4, 0], color: main*0.8, sides: 10}
      - {tube: [[0, 0.6, 1.5, 0.15], [0, 1.1, 1.53, 0.09], [0, 2.4, 1.6, 0.075], [0, 2.42, 1.6, 0.12], [0, 2.7, 1.62, 0.12]], blunt: true,
        color: main*0.8}

  cardboard-box:
    aliases: [cardboard, carton]
    mount: floor
    colors: {main: "#C99A5E"}
    parts:
      - {box: [1, 0.8, 0.85], at: [0, 0, 0.425]}
      - {box: [0.13, 0.81, 0.16], at: [0, 0, 0.775], color: main*1.2, pattern: true}
      - repeat: {count: 2, turn: [180, 0, 0]}
        parts:
          - {box: [0.22, 0.01, 0.06], at: [0, 0.4, 0.58], color: ink}
          - {prism: [[-0.02, 0], [0.02, 0], [0.02, 0.13], [0.06, 0.13], [0, 0.22], [-0.06, 0.13], [-0.02, 0.13]], depth: 0.01,
            at: [0.24, 0.4, 0.12], color: main*0.45, pattern: true, repeat: {count: 2, step: [0.14, 0, 0]}}

  hand-grenade:
    aliases: [grenade, frag-grenade, stun-grenade, smoke-grenade, chaff-grenade, flashbang]
    grip: [0, 0, 0.07]
    colors: {main: "#5F8A3A"}
    parts:
      - {ball: [0.062, 0.062, 0.085], at: [0, 0, 0.085], sides: 10}
      - {ring: [0.053, 0.005], at: [0, 0, 0.04], color: main*0.5, sides: 10, repeat: {count: 2, step: [0, 0, 0.09]}}
      - {ring: [0.062, 0.005], at: [0, 0, 0.085], color: main*0.5, sides: 10}
      - {lathe: [[0.16, 0.022], [0.205, 0.022]], color: steel, sides: 8}
      - {tube: [[0, 0, 0.205, 0.011], [0.045, 0, 0.19, 0.01], [0.08, 0, 0.12, 0.008], [0.08, 0, 0.06, 0.007]], color: steel, sides: 5}
      - {ring: [0.026, 0.005], at: [-0.046, 0, 0.185], turn: [0, 90, 0], color: gold, sides: 10}

  field-ration:
    aliases: [ration, mre, ration-pack, ration-tin]
    grip: [0, 0, 0.05]
    colors: {main: "#7F9450"}
    parts:
      - {box: [0.26, 0.17, 0.11], at: [0, 0, 0.055], round: 0.025}
      - {box: [0.27, 0.18, 0.02], at: [0, 0, 0.11], round: 0.009, color: silver}
      - {ring: [0.028, 0.006], at: [0.07, 0, 0.124], color: iron, sides: 10}
      - {text: ration, fit: [0.19, 0.055], at: [0, 0.087, 0.055], color: white, repeat: {count: 2, turn: [180, 0, 0]}}

  viewport:
    aliases: [porthole]
    mount: wall
    height: 1.85
    parts:
      - {prism: &pane [[-0.6, -0.45], [0.6, -0.45], [0.8, -0.25], [0.8, 0.25], [0.6, 0.45], [-0.6, 0.45], [-0.8, 0.25], [-0.8, -0.25]],
        depth: 0.06, at: [0, 0.03, 0], scale: 1.14, color: steel*0.75}
      - {prism: *pane, depth: 0.01, at: [0, 0.068, 0], color: "#1F2447", glows: true}
      - {ball: [0.2, 0.004, 0.2], at: [0.36, 0.076, -0.08], color: "#E0A070", glows: true, pattern: true, sides: 28}
      - {ball: [0.36, 0.004, 0.025], at: [0.36, 0.082, -0.08], turn: [0, 0, 18], color: lamp, glows: true, pattern: true}
      - repeat: {count: 3, step: [0.2, 0, -0.23]}
        parts:
          - {ball: [0.014, 0.003, 0.014], at: [-0.64, 0.075, 0.14], color: white, glows: true, unlined: true, sides: 5,
            repeat: {count: 3, step: [0.37, 0, 0.11]}}

  hull-rib:
    mount: floor
    parts:
      - {prism: [[0, 0], [0.45, 0], [0.2, 0.6], [0.2, 2.2], [0.7, 2.88], [0, 2.88]], depth: 0.3, turn: [90, 0, 0], color: trim}
      - {box: [0.08, 0.02, 1.4], at: [0, 0.2, 1.4], color: &glow "#9FE3EA", glows: true}

  cryo-pod:
    aliases: [escape-pod, stasis-pod]
    mount: floor
    parts:
      - {lathe: [[0, 0.48], [0.22, 0.48], [0.35, 0.4]], color: steel*0.8}
      - {lathe: [[0.35, 0.36], [1.95, 0.36]], color: "#8FC4C9", glows: true}
      - {lathe: [[1.95, 0.4], [2.05, 0.46], [2.2, 0.42], [2.32, 0.12], [2.88, 0.1]], color: steel*0.8}
      - {box: [0.07, 0.07, 1.7], at: [0.27, 0.27, 1.15], color: steel, repeat: {count: 4, turn: [90, 0, 0]}}
      - {ball: [0.09, 0.02, 0.11], at: [0, 0.355, 1.66], color: "#5F94A3", glows: true, pattern: true}
      - {loft: [[0.45, 0.07, 0.03, 0.34], [1.4, 0.17, 0.05, 0.33], [1.54, 0.08, 0.03, 0.34]], color: "#5F94A3", glows: true, pattern: true}

  holo-table:
    mount: floor
    parts:
      - {lathe: [[0, 0.5], [0.15, 0.3], [0.6, 0.3], [0.78, 0.68], [0.86, 0.68]], color: steel*0.8, sides: 8}
      - {lathe: [[0.86, 0.54], [0.87, 0.54]], color: *glow, glows: true, sides: 8}
      - {ball: [0.17, 0.17, 0.17], at: [0, 0, 1.12], color: *glow, glows: true}
      - {ring: [0.29, 0.01], at: [0, 0, 1.12], turn: [0, 14, 16], color: *glow, glows: true}
