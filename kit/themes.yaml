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
    aliases: [lobby, reception, foyer]
    floor: checker
    furniture: [pot-plant, sofa, lamp-table, pot-plant, reception, armchair]
    islands: [low-table]

  hallway:
    like: plain
    aliases: [corridor, hall, passage, landing]
    furniture: [pot-plant, lamp-table, chair]
    hangings: [sconce, portrait, sconce, picture]

  lounge:
    like: plain
    aliases: [suite, parlour, salon, living-room]
    colors: {wall: "#D5D2B8", wainscot: "#97A08E", carpet: "#75898C", upholstery: "#B08C86"}
    furniture: [sofa, lamp-table, armchair, pot-plant, sideboard]
    hangings: [curtains, sconce, picture, sconce]
    islands: [low-table, armchair]

  bedroom:
    like: plain
    aliases: [guest-room, dormitory, chamber]
    colors: {wall: "#DEC8BE", wainscot: "#AB9490", upholstery: "#93A593"}
    furniture: [lamp-table, bed, lamp-table, wardrobe, armchair]
    hangings: [picture, curtains, sconce]

  dining:
    like: plain
    aliases: [restaurant, dining-room, canteen]
    colors: {wall: "#D3BBA8", wainscot: "#8F7468", carpet: "#8A6A66"}
    furniture: [sideboard, chair, clock, pot-plant]
    hangings: [portrait, sconce, curtains, sconce]
    islands: [dining-table]

  mansion:
    like: plain
    aliases: [manor, palace, vestibule, ballroom]
    colors: {wall: "#C3BFB0", wainscot: "#7F6C62", carpet: "#85606A", floor: "#CFC6B6", floor-accent: "#9C948F"}
    floor: checker
    furniture: [clock, armchair, statue, sideboard, pot-plant]
    hangings: [portrait, sconce, curtains, sconce]
    locked-door: double

  library:
    like: plain
    aliases: [study, archive]
    colors: {wall: "#BFC2A8", wainscot: "#85705F", carpet: "#6F8272"}
    furniture: [bookcase, bookcase, armchair, lamp-table]
    hangings: [sconce, portrait]
    islands: [table]

  tea-room:
    like: plain
    aliases: [dojo]
    colors: {wall: "#E6DCC3", wainscot: "#8C7464", trim: "#9A8068", floor: "#CBC59A", floor-accent: "#B9B488"}
    walls: plain
    floor: flagstones
    rug: false
    door: sliding
    furniture: [screen, cushion, low-table, cushion, pot-plant]
    hangings: [banner, picture]
    islands: [low-table]
    locked-door: sliding

  casino:
    like: plain
    aliases: [bar, club]
    colors: {wall: "#B99A9C", wainscot: "#7C5E68", trim: "#D8C49A", carpet: "#86586A", floor: "#9A8580", floor-accent: "#8C7874"}
    furniture: [slot-machine, slot-machine, pot-plant, reception]
    islands: [card-table]

  museum:
    like: plain
    aliases: [gallery, exhibition]
    colors: {wall: "#C4CFCE", wainscot: "#94A0A3", floor: "#D6CFC2", floor-accent: "#BDB5A8"}
    floor: checker
    rug: false
    door: arch
    stand: stone-stand
    furniture: [statue, bench, showcase, column]
    hangings: [portrait, picture, sconce]
    islands: [showcase]
    locked-door: double

  tavern:
    like: plain
    aliases: [inn, pub, cabin, cottage, hut]
    colors: {wall: "#BFA584", floor: "#A8917A", floor-accent: "#98826C", trim: "#8C7464"}
    walls: planks
    rug: false
    stand: barrel
    furniture: [barrel, bench, sideboard, barrel]
    hangings: [window, wall-torch, shield]
    islands: [dining-table]
    ceiling: [beam]

  office:
    like: plain
    aliases: [guard-room, boardroom, cubicles]
    colors: {wall: "#E2D9C2", wainscot: "#96A3A6", floor: "#B4AFA6", floor-accent: "#A8A39C", carpet: "#7C8C98", upholstery: "#7F8FA6", ceiling: "#E8E4D8"}
    floor: checker
    stand: cabinet-stand
    furniture: [desk, filing-cabinet, pot-plant, desk, cooler]
    hangings: [window, noticeboard, wall-clock, picture]
    islands: [desk]
    ceiling: [strip-light]
    locked-door: steel

  shop:
    like: office
    rug: false
    walls: plain
    aliases: [store, kiosk, market]
    colors: {wall: "#E0D3B4", floor: "#CFC6B6", floor-accent: "#B5AC9E"}
    furniture: [shelves, reception, shelves, fridge]
    islands: [packing-case]

  kitchen:
    like: office
    rug: false
    aliases: [galley, pantry]
    colors: {wall: "#E6DFCB", wainscot: "#C2D2CE", floor: "#D5CFC2", floor-accent: "#A9A6A2", upholstery: "#9DB0AC"}
    walls: tiled
    furniture: [counter, range, counter, fridge, shelves]
    hangings: [pans, wall-clock, window]
    islands: [counter]

  bathroom:
    like: kitchen
    aliases: [restroom, washroom, toilet, lavatory]
    colors: {wall: "#DDE3E0", wainscot: "#A9C6CC", floor: "#D3D8D6", floor-accent: "#B4C0C2"}
    furniture: [sink, sink, stall, stall, bin]
    hangings: [mirror, sconce]
    islands: []

  utility:
    like: office
    rug: false
    aliases: [laundry, shed, workshop, basement, cellar, storeroom, storage, platform, elevator]
    colors: {wall: "#C6C0B2", floor: "#A9A69E", floor-accent: "#9C9992", ceiling: "#C9C5BA"}
    walls: brick
    floor: flagstones
    furniture: [shelves, washer, boiler, packing-case, bin]
    hangings: [pipes, noticeboard]
    islands: [packing-case]

  warehouse:
    like: utility
    aliases: [depot, garage, hangar, dock, factory]
    colors: {wall: "#BBA79A"}
    stand: packing-case
    furniture: [packing-cases, shelves, barrel, packing-case]
    hangings: [pipes, window]

  lab:
    like: kitchen
    aliases: [laboratory, clinic, hospital, infirmary]
    colors: {wall: "#DFE6E6", wainscot: "#BCD0D6", floor: "#CDD5D6", floor-accent: "#C0C9CC"}
    door: steel
    furniture: [lab-bench, fridge, control-desk, shelves]
    hangings: [monitors, pipes, wall-clock]
    islands: [lab-bench]

  control-room:
    like: office
    rug: false
    walls: plain
    aliases: [security, bridge, cockpit, shuttle, airlock]
    colors: {wall: "#9CA6B5", wainscot: "#6C7488", floor: "#7F8696", floor-accent: "#777E8E", ceiling: "#A5ACB8"}
    door: steel
    furniture: [control-desk, chair, server, filing-cabinet]
    hangings: [monitors, wall-clock]
    islands: []

  server-room:
    like: control-room
    aliases: [data-centre, reactor]
    furniture: [server, server, server, control-desk]
    hangings: [pipes]

  vault:
    like: control-room
    aliases: [treasury, bank, strongroom]
    colors: {wall: "#B3B2B0", floor: "#A5A29E", floor-accent: "#8F8C8C"}
    walls: stone
    stand: stone-stand
    furniture: [lockers, bullion, lockers, packing-case]
    hangings: [sconce]
    islands: [bullion]
    locked-door: vault

  greenhouse:
    like: plain
    aliases: [glasshouse, conservatory]
    colors: {wall: "#CFE2DC", wainscot: "#B39A88", ceiling: "#DCEBEA", floor: "#B8A490", floor-accent: "#A8947F"}
    walls: tiled
    floor: flagstones
    rug: false
    furniture: [flower-bed, pot-plant, flower-bed, bush]
    hangings: [window]
    islands: [flower-bed]
    ceiling: []

  dungeon:
    like: plain
    front: wall
    aliases: [castle, keep, tower, maze]
    colors: {wall: "#A5A3B0", trim: "#8F8C9C", ceiling: "#77748A", floor: "#A39E9C", floor-accent: "#8E8A8E", stone: "#B5B0B2", carpet: "#86606A", haze: "#8F8AA3"}
    walls: stone
    floor: flagstones
    rug: false
    door: stone-arch
    stand: stone-stand
    furniture: [brazier, barrel, column, urns, packing-case]
    hangings: [wall-torch, banner, wall-torch, chains]
    ceiling: []
    locked-door: barred

  prison:
    like: dungeon
    aliases: [jail, cell]
    door: barred
    furniture: [bench, barrel, hay]
    hangings: [chains, wall-torch]

  crypt:
    like: dungeon
    aliases: [tomb, catacomb, mausoleum]
    colors: {wall: "#97A19E", trim: "#828C8A", ceiling: "#6C7678", floor: "#919694", floor-accent: "#808684", haze: "#7F918F"}
    furniture: [tomb, urns, statue, brazier]
    hangings: [wall-torch]
    islands: [tomb]

  armoury:
    like: dungeon
    aliases: [armory, barracks, forge]
    furniture: [weapon-rack, barrel, weapon-rack, packing-cases]
    hangings: [shield, wall-torch, banner]
    ceiling: [beam]

  temple:
    like: dungeon
    aliases: [shrine, chapel, church, cloister, sanctum]
    colors: {wall: "#D2C2A2", trim: "#BBA988", ceiling: "#B9AB90", floor: "#C4B9A4", floor-accent: "#AFA590", stone: "#C9BDA6", carpet: "#7C9290", haze: "#E3D5B8"}
    furniture: [column, statue, column, brazier, urns]
    hangings: [banner, wall-torch]

  throne-room:
    like: temple
    aliases: [court, great-hall]
    colors: {carpet: "#8F5A64"}
    rug: true
    furniture: [column, brazier, throne, brazier, column, statue]
    hangings: [banner, shield, wall-torch]
    locked-door: gate

  cave:
    like: dungeon
    front: rock
    aliases: [cavern, mine, lair, grotto, sewer, cistern]
    colors: {wall: "#8F9499", trim: "#7F848C", ceiling: "#6F747F", floor: "#8F8F8C", floor-accent: "#7C8484", stone: "#9CA0A3", haze: "#78899A"}
    walls: brick
    floor: patches
    furniture: [stalagmites, rocks]
    hangings: [wall-torch]
    islands: [rocks]
    ceiling: [stalactites]

  terrace:
    like: plain
    aliases: [balcony, patio, deck]
    outdoors: true
    walls: brick
    floor: flagstones
    rug: false
    door: gap
    stand: stone-stand
    furniture: [pot-plant, bench]
    hangings: [sconce]
    ceiling: []
    edge: parapet
    scenery: [tree]
    locked-door: gate

  rooftop:
    like: terrace
    aliases: [roof]
    colors: {floor: "#A3A3A8", floor-accent: "#98989E"}
    stand: packing-case
    furniture: [air-vent, bin]
    hangings: [pipes]
    islands: [air-vent]

  street:
    like: terrace
    aliases: [alley, plaza, square, road, lane, town, city]
    colors: {floor: "#B5B2AE", floor-accent: "#A5A2A0", ground: "#84858C"}
    stand: packing-case
    furniture: [street-lamp, bench, bin, pot-plant]
    hangings: [window, sconce]
    edge: bollards
    scenery: [house, house, tree]

  courtyard:
    like: terrace
    aliases: [forecourt]
    colors: {ground: "#9AA888"}
    furniture: [statue, bush, bench, urns]
    hangings: [wall-torch, window]
    scenery: [tree, pine]

  ruins:
    like: terrace
    aliases: [graveyard]
    colors: {floor: "#C4B9A4", floor-accent: "#A9AC8E", stone: "#C2B8A4", facade: "#C9BA9C", ground: "#A3AC8A"}
    walls: stone
    furniture: [broken-column, bush, rocks, statue]
    hangings: [wall-torch]
    islands: [broken-column]
    edge: ruined-wall

  meadow:
    like: terrace
    aliases: [field, bank, shore, beach, hill, park, outside]
    colors: {floor: "#A9BA8A", floor-accent: "#98AD7E", ground: "#9CB082", leaves: "#7C9A6E"}
    floor: patches
    stand: stump
    furniture: [grass, bush, grass, rocks]
    hangings: [window]
    islands: [grass]
    edge: null
    scenery: [tree, bush, pine]
    locked-door: garden-gate

  forest:
    like: meadow
    aliases: [wood, woods, jungle, swamp, clearing]
    colors: {floor: "#94A37E", floor-accent: "#A09A78", ground: "#869873", haze: "#CFDAC2"}
    furniture: [bush, stump, rocks, grass]
    scenery: [pine, tree, pine]

  garden:
    like: meadow
    aliases: [lawn]
    stand: stone-stand
    furniture: [flower-bed, bench, bush, flower-bed, statue]
    islands: [flower-bed]
    edge: hedge

  orchard:
    like: meadow
    aliases: [grove]
    furniture: [fruit-tree, grass, barrel]
    edge: fence
    scenery: [fruit-tree]

  farmyard:
    like: meadow
    aliases: [farm, yard, barn, stable, village]
    colors: {floor: "#C2B08E", floor-accent: "#B0A582"}
    stand: barrel
    furniture: [hay, barrel, grass, packing-case]
    islands: [hay]
    edge: fence
    scenery: [tree, cottage, tree]
