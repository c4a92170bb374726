# Stays on a shot for as long as the style says, or until its subject is lost.
format: 1
root:
  selector:
    - parallel:
        - assert: in-sight
        - wait: shot
        - selector: [{sequence: [{assert: style is documentary}, {zoom: {by: 1.08, seconds: 1.6}}]}, {wait: 0}]
    - wait: 0
