# For the first solution of levels/seventh-floor.yaml.
format: 1
style: documentary
events:
  knock-out: {priority: 10, idiom: low-angle, lens: 24}
  poison: {shot-seconds: 6, depth-of-field: 1}
cuts:
  - at: 0
    seconds: 4
    room: lobby
    path:
      - {from: [1, 1, 2.2], to: [5, 5, 1], lens: 20}
      - {from: [5, 1, 1.4], to: [5, 6, 1.2], lens: 35}
  - {at: drink, after: 0.5, seconds: 2, idiom: close-up}
  - {at: 16, seconds: 2, camera: 3}
