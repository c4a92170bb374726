format: 1

# A beast is one model, with no joints. It lies over when it is `down`.
characters:
  wolf:
    aliases: [dog, hound, jackal]
    pronoun: it
    uniform: true
    colors: {main: "#7C849B"}
    body:
      - unless: down
        parts: &wolf
          - {tube: [[0, -0.42, 0.6, 0.17], [0, -0.05, 0.6, 0.16], [0, 0.28, 0.62, 0.22], [0, 0.46, 0.8, 0.15]], sides: 10}
          - {ball: [0.13, 0.1, 0.17], at: [0, 0.42, 0.6], color: white}
          - {ball: [0.16, 0.17, 0.145], at: [0, 0.56, 0.9]}
          - {tube: [[0, 0.64, 0.87, 0.085], [0, 0.86, 0.84, 0.05]], color: main*1.3}
          - {ball: [0.035, 0.03, 0.03], at: [0, 0.9, 0.865], color: ink, sides: 8}
          - {tube: [[0, -0.54, 0.66, 0.04], [0, -0.74, 0.58, 0.085], [0, -0.92, 0.42, 0.02]], color: main*0.85}
          - mirror: true
            parts:
              - {lathe: [[0, 0.06], [0.17, 0.004]], at: [0.09, 0.5, 1], turn: [0, 0, 14], sides: 5, color: main*0.8}
              - {ball: [0.03, 0.022, 0.026], at: [0.085, 0.69, 0.95], color: yellow, sides: 8}
              - {ball: [0.013, 0.012, 0.018], at: [0.09, 0.708, 0.95], color: ink, sides: 6}
              - {tube: [[0.11, 0.3, 0.52, 0.07], [0.11, 0.3, 0.06, 0.042], [0.11, 0.37, 0.045, 0.045]]}
              - {tube: [[0.11, -0.38, 0.55, 0.1], [0.12, -0.5, 0.26, 0.045], [0.12, -0.46, 0.05, 0.042], [0.12, -0.39, 0.045, 0.045]]}
      - {when: down, at: [-0.55, 0, 0.2], turn: [0, 0, 88], parts: *wolf}

  goat:
    aliases: [sheep, ram, deer, cow, pig]
    pronoun: it
    uniform: true
    colors: {main: "#F3EBDA"}
    body:
      - unless: down
        parts: &goat
          - {tube: [[0, -0.28, 0.6, 0.2], [0, 0.2, 0.6, 0.21]], sides: 10}
          - {tube: [[0, 0.26, 0.66, 0.13], [0, 0.42, 0.95, 0.085]]}
          - {tube: [[0, 0.44, 1, 0.11], [0, 0.64, 0.92, 0.06]], sides: 10}
          - {ball: [0.028, 0.02, 0.02], at: [0, 0.695, 0.93], color: pink, sides: 6}
          - {tube: [[0, 0.6, 0.87, 0.03], [0, 0.58, 0.72, 0.005]], color: main*0.8, sides: 5}
          - {tube: [[0, -0.44, 0.72, 0.04], [0, -0.54, 0.84, 0.012]], sides: 5}
          - {ring: [0.105, 0.018], at: [0, 0.36, 0.83], turn: [0, 28, 0], color: red}
          - {ball: [0.04, 0.04, 0.045], at: [0, 0.48, 0.73], color: gold, sides: 8}
          - mirror: true
            parts:
              - {tube: [[0.05, 0.44, 1.08, 0.028], [0.07, 0.38, 1.22, 0.022], [0.09, 0.26, 1.26, 0.005]], color: "#9A7B55", sides: 6}
              - {ball: [0.075, 0.02, 0.034], at: [0.16, 0.4, 1.02], turn: [0, 0, 20], sides: 8}
              - {ball: [0.018, 0.02, 0.022], at: [0.085, 0.52, 1.02], color: ink, sides: 6}
              - repeat: {count: 2, step: [0, -0.54, 0]}
                parts:
                  - {tube: [[0.11, 0.23, 0.52, 0.065], [0.11, 0.23, 0.08, 0.032]]}
                  - {lathe: [[0, 0.045], [0.08, 0.036]], at: [0.11, 0.23, 0], color: black, sides: 8}
      - {when: down, at: [-0.55, 0, 0.22], turn: [0, 0, 88], parts: *goat}

  bird:
    aliases: [eagle, hawk, owl, crow, raven, vulture]
    pronoun: it
    uniform: true
    colors: {main: "#6B4A32"}
    body:
      - unless: down
        parts: &bird
          - {tube: [[0, -0.16, 0.42, 0.13], [0, 0, 0.6, 0.2], [0, 0.08, 0.8, 0.13]], sides: 10}
          - {tube: [[0, 0.08, 0.82, 0.115], [0, 0.13, 0.98, 0.1]], color: white, sides: 10}
          - {tube: [[0, 0.21, 0.99, 0.045], [0, 0.3, 0.97, 0.03], [0, 0.32, 0.91, 0.004]], color: gold, sides: 6}
          - {ball: [0.12, 0.2, 0.025], at: [0, -0.34, 0.3], turn: [0, 30, 0], color: white, sides: 8}
          - mirror: true
            parts:
              - {ball: [0.016, 0.018, 0.018], at: [0.075, 0.19, 1.02], color: ink, sides: 6}
              - {tube: [[0.15, 0.03, 0.76, 0.06], [0.2, -0.1, 0.58, 0.09], [0.14, -0.36, 0.36, 0.015]], color: main*0.75, sides: 6}
              - {tube: [[0.08, -0.04, 0.44, 0.07], [0.08, -0.02, 0.2, 0.035]], sides: 6}
              - {tube: [[0.08, -0.02, 0.2, 0.02], [0.08, 0, 0.02, 0.02], [0.09, 0.13, 0.015, 0.012]], color: gold, sides: 5}
      - {when: down, at: [-0.55, 0, 0.22], turn: [0, 0, 88], parts: *bird}

  serpent:
    aliases: [snake, eel, worm, hydra]
    pronoun: it
    uniform: true
    colors: {main: "#6B55C9"}
    body:
      - {tube: [[0.2, -1.05, 0.06, 0.03], [0.7, -0.7, 0.13, 0.12], [0.72, -0.1, 0.18, 0.17], [0.2, 0.3, 0.21, 0.2], [-0.5, 0.1, 0.22, 0.21], [-0.55, -0.5, 0.24, 0.22], [0, -0.6, 0.3, 0.22]], sides: 10}
      - unless: down
        parts:
          - {tube: [[0, -0.6, 0.3, 0.22], [0, -0.25, 0.7, 0.22], [0, -0.3, 1.25, 0.2], [0, -0.2, 1.7, 0.18], [0, 0.1, 1.9, 0.17]], sides: 10}
          - {tube: [[0, -0.16, 0.7, 0.16], [0, -0.21, 1.25, 0.145], [0, -0.12, 1.62, 0.13]], color: "#F0DFA8"}
          - at: [0, 0.25, 1.9]
            turn: [0, 14, 0]
            parts: &serpent-head
              - {tube: [[0, 0, 0.03, 0.22], [0, 0.42, 0.04, 0.11]], sides: 10}
              - {tube: [[0, 0, -0.1, 0.14], [0, 0.36, -0.26, 0.06]], color: "#C23B4E"}
              - {prism: [[-0.3, 0.1], [-0.34, 0.42], [-0.14, 0.3], [-0.06, 0.46], [0.06, 0.28], [0.16, 0.15]], depth: 0.03, turn: [90, 0, 0], color: orange}
              - mirror: true
                parts:
                  - {ball: [0.05, 0.06, 0.05], at: [0.16, 0.16, 0.12], color: yellow, sides: 8, unless: down}
                  - {ball: [0.016, 0.02, 0.04], at: [0.19, 0.195, 0.125], color: ink, sides: 6}
                  - {lathe: [[-0.15, 0.003], [0, 0.028]], at: [0.07, 0.42, -0.03], color: white, sides: 5}
      - when: down
        parts:
          - {tube: [[0, -0.6, 0.3, 0.22], [0.1, -0.1, 0.48, 0.21], [0, 0.5, 0.3, 0.19], [0, 0.8, 0.2, 0.17]], sides: 10}
          - {at: [0, 0.9, 0.22], turn: [0, 0, 70], parts: *serpent-head}

  dragon:
    aliases: [wyvern, drake, beast]
    pronoun: it
    uniform: true
    colors: {main: "#C9403A"}
    body:
      - unless: down
        parts: &dragon
          - {tube: [[0, -1.5, 0.3, 0.03], [0, -1, 0.4, 0.16], [0, -0.4, 0.75, 0.42], [0, 0.2, 0.9, 0.44], [0, 0.55, 1.4, 0.22], [0, 0.6, 1.85, 0.17]], sides: 10}
          - {ball: [0.3, 0.24, 0.42], at: [0, 0.44, 0.9], color: "#F0DFA8"}
          - {at: [0, 0.72, 1.95], turn: [0, 10, 0], parts: *serpent-head}
          - mirror: true
            parts:
              - {prism: [[0, 0], [0.5, 0.9], [1.25, 0.6], [0.95, 0.35], [0.9, 0], [0.55, 0.05], [0.35, -0.2]], depth: 0.03, at: [0.3, -0.05, 1.2], turn: [-30, 0, 0], color: main*0.75}
              - {tube: [[0.32, 0.25, 0.75, 0.18], [0.38, 0.3, 0.12, 0.11], [0.38, 0.48, 0.09, 0.09]], repeat: {count: 2, step: [0, -0.75, 0]}}
      - {when: down, at: [-0.9, 0, 0.42], turn: [0, 0, 86], parts: *dragon}
