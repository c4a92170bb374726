# What game and story domains in PDDL often name.
format: 1
props:
  ingot:
    aliases: [gold, silver]
    grip: [0, 0, 0.04]
    colors: {main: "#F2B632"}
    parts:
      - {prism: [[-0.15, 0], [0.15, 0], [0.115, 0.085], [-0.115, 0.085]], depth: 0.11}
      - {box: [0.1, 0.05, 0.004], at: [0, 0, 0.086], color: main*0.75, pattern: true}

  block:
    aliases: [cube, brick]
    grip: [0, 0, 0.12]
    top: [0, 0, 0.24]
    colors: {main: "#E8823C"}
    parts:
      - {box: [0.24, 0.24, 0.24], at: [0, 0, 0.12], round: 0.02}
      - {text: "{label}", fit: [0.18, 0.16], at: [0, 0.122, 0.12], color: ink}

  gears:
    aliases: [cog, machine, machinery, engine, generator]
    mount: floor
    top: [0, 0, 1.3]
    touch: [0, 0.25, 1]
    colors: {main: "#E8823C"}
    parts:
      - {box: [1.1, 0.3, 0.3], at: [0, 0, 0.15], color: iron}
      - unless: broken
        parts:
          - {box: [0.9, 0.16, 1], at: [0, -0.06, 0.8], color: iron*0.8}
          - &cog
            at: [-0.2, 0.08, 0.9]
            turn: [0, 90, 0]
            parts:
              - {lathe: [[-0.04, 0.28], [0.04, 0.28]], sides: 14}
              - {box: [0.72, 0.11, 0.07], repeat: {count: 4, turn: [45, 0, 0]}}
              - {lathe: [[-0.06, 0.07], [0.06, 0.07]], color: dark, sides: 8}
          - {<<: *cog, at: [0.3, 0.08, 0.66], scale: 0.66}
      - when: broken
        parts:
          - {<<: *cog, at: [-0.2, 0.1, 0.4], turn: [20, 25, 0]}
          - {<<: *cog, at: [0.5, 0.4, 0.05], turn: [0, 0, 0], scale: 0.66}

  trap:
    aliases: [snare, mantrap]
    mount: floor
    grip: [0, 0, 0.03]
    colors: {main: "#8C93A8"}
    parts:
      - {ring: [0.24, 0.02], at: [0, 0, 0.025]}
      - {box: [0.66, 0.05, 0.02], at: [0, 0, 0.01], color: iron}
      - {lathe: [[0, 0.09], [0.035, 0.09]], color: red, sides: 10}
      - {tube: [[0.24, 0, 0.03, 0.028], [0.21, 0, 0.13, 0.003]], color: white, sides: 4, repeat: {count: 12, turn: [30, 0, 0]}}

  cat:
    aliases: [kitten, pet]
    mount: floor
    grip: [0, 0, 0.16]
    colors: {main: "#E8823C"}
    parts:
      - {ball: [0.1, 0.13, 0.14], at: [0, -0.02, 0.14]}
      - {ball: [0.085, 0.075, 0.07], at: [0, 0.06, 0.32]}
      - {ball: [0.055, 0.03, 0.08], at: [0, 0.085, 0.17], color: white}
      - {tube: [[0, -0.13, 0.04, 0.02], [0.1, -0.2, 0.1, 0.02], [0.12, -0.2, 0.26, 0.014]]}
      - mirror: true
        parts:
          - {tube: [[0.048, 0.05, 0.36, 0.03], [0.064, 0.05, 0.44, 0.003]], sides: 4}
          - {tube: [[0.045, 0.08, 0.16, 0.024], [0.045, 0.1, 0.01, 0.022]]}
          - {ball: [0.012, 0.008, 0.016], at: [0.034, 0.127, 0.335], color: ink, sides: 6}

characters:
  alien:
    like: goblin
    aliases: [martian, extraterrestrial]
    pronoun: it
    height: 1.12
    build: 0.8
    skirt: 0
    colors: {top: "#2B3A45", skin: "#5E8F86", shoes: "#2B3A45"}
