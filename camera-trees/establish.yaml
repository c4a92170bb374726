# The floor from above, closing in on the hero.
format: 1
root:
  sequence:
    - selector: [{cut: storyboard}, {tree: anything}]
    - wait: 0.5
    - selector:
        - parallel: [{pan: {by: subject, seconds: 2.6}}, {tilt: {by: subject, seconds: 2.6}}, {zoom: {by: 1.9, seconds: 2.6}}]
        - wait: 0
    - wait: until not engaged
