format: 1

themes:
  drawing-room:
    like: plain
    colors: {wall: "#E0C9BC", wainscot: "#A8888A", carpet: "#8F6670", upholstery: "#93A896"}
    furniture: [piano, sofa, lamp-table, clock, armchair, pot-plant]
    hangings: [curtains, portrait, sconce, picture]
    islands: [low-table]

  private-study:
    like: plain
    colors: {wall: "#A9B59C", wainscot: "#7A6252", carpet: "#85605A", upholstery: "#96705E"}
    furniture: [bookcase, writing-desk, globe, bookcase, armchair, lamp-table]
    hangings: [wall-map, sconce, portrait, curtains]
    islands: [writing-desk]

  nursery:
    like: plain
    aliases: [playroom]
    colors: {wall: "#EADFBE", wainscot: "#B4CBD2", carpet: "#C9A0A6", upholstery: "#A9C0D6"}
    furniture: [cradle, rocking-horse, toy-blocks, lamp-table]
    hangings: [bunting, curtains, bunting, picture]
    islands: [rocking-horse]

  parish-church:
    like: temple
    aliases: [nave]
    colors: {wall: "#D2CBBC", trim: "#B5AC9A", stone: "#C4BDB0", carpet: "#94606A"}
    rug: true
    furniture: [pew, candle-stand, pew, column]
    hangings: [stained-glass]
    islands: [pew]
    locked-door: double

  castle-yard:
    like: terrace
    aliases: [bailey, tiltyard]
    colors: {floor: "#BDB29C", floor-accent: "#ABA28E", stone: "#B0ADB0", facade: "#B0ADB0", wall: "#B0ADB0", ground: "#9AA888", carpet: "#96606A"}
    walls: stone
    door: stone-arch
    stand: barrel
    furniture: [weapon-rack, barrel, training-dummy, hay]
    hangings: [banner, wall-torch, shield]
    edge: battlement
    scenery: [tower, curtain-wall]

  rialto:
    like: terrace
    aliases: [piazza, campo]
    # The ground round the square is the canal.
    colors: {floor: "#CFC2AC", floor-accent: "#BDAF9A", stone: "#CFC6B6", facade: "#CF9C88", ground: "#74A8AC", carpet: "#A85E62"}
    furniture: [mooring-pole, barrel, urns, mooring-pole, packing-case]
    hangings: [window, wall-torch]
    islands: [well-head]
    edge: quay
    scenery: [canal-side, ochre-palazzo]

  counting-house:
    like: plain
    colors: {wall: "#C9B48E", wainscot: "#7A6252", trim: "#A8927A", floor: "#B09482", floor-accent: "#9C8272", carpet: "#7C5A58"}
    walls: brick
    floor: checker
    rug: false
    furniture: [counting-table, strongboxes, writing-desk, strongboxes, counting-table, bookcase]
    hangings: [wall-map, window, wall-torch]
    islands: [counting-table]
    ceiling: [beam]

  courtroom:
    like: plain
    aliases: [tribunal]
    colors: {wall: "#D2C2A2", wainscot: "#7F6658", floor: "#CFC6B6", floor-accent: "#A3968C", carpet: "#8F545C"}
    floor: checker
    stand: stone-stand
    furniture: [judges-bench, column, balustrade, pew, column, balustrade, pew, column, balustrade, pew]
    hangings: [justice-banner, window]
    islands: [balustrade]
    ceiling: [beam]
    locked-door: double

  classroom:
    like: plain
    aliases: [schoolroom]
    colors: {wall: "#E8DFB8", wainscot: "#9DB8A4", upholstery: "#C98F78"}
    rug: false
    stand: cabinet-stand
    furniture: [school-desks, school-desk, school-desks, school-desk, school-desks, globe]
    hangings: [blackboard, window, art-display, blackboard, wall-map, window]
    islands: [school-desks]
    ceiling: [strip-light]

  school-hall:
    like: classroom
    aliases: [school]
    colors: {wall: "#E4DFCB", wainscot: "#C9AE84", floor: "#CFCBBE", floor-accent: "#A9B5AC", upholstery: "#7C9CBD"}
    walls: tiled
    floor: checker
    furniture: [school-lockers, bench, school-lockers, bin]
    hangings: [art-display, wall-clock, noticeboard]
    islands: []

  playground:
    like: terrace
    aliases: [schoolyard]
    colors: {floor: "#ABABAE", floor-accent: "#A0A0A6", ground: "#9CB082", facade: "#BF917C", carpet: "#B86F68", upholstery: "#7C9CBD", leaves: "#7C9A6E"}
    floor: patches
    furniture: [swing, slide, goalposts, bench]
    hangings: [window]
    islands: [hopscotch]
    edge: railings
    scenery: [schoolhouse, swing, tree, goalposts]
    locked-door: garden-gate
