format: 1

themes:
  # The stand-in for any room.
  plain:
    outdoors: false
    colors: {}
    walls: panelled
    floor: planks
    rug: true
    door: wooden
    locked-door: wooden
    stand: side-table
    furniture: [pot-plant, sofa]
    hangings: [sconce, picture]
    islands: []
    ceiling: [ceiling-lamp]
    edge: null
    scenery: []

  hotel:
    like: plain
    aliases: [lobby]
    floor: checker

  terrace:
    like: plain
    aliases: [balcony]
    outdoors: true
    walls: brick
    floor: flagstones
    rug: false
    furniture: [pot-plant]
    hangings: [sconce]
    ceiling: []
    edge: parapet
    scenery: [tree]
