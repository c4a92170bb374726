format: 1

themes:
  snowfield:
    like: meadow
    aliases: [snow, tundra, glacier, arctic]
    # The snow is in blue shade, so that white clothes stand out from it.
    colors: {floor: "#CBD8E6", floor-accent: "#BCCCDF", ground: "#C4D2E2", stone: "#8F97A6", leaves: "#66857E", facade: "#9C9FA8",
      sky: "#8CA3C0", haze: "#D5DCE8"}
    stand: packing-case
    furniture: [snowdrift, snowy-sapling, snowy-rocks, snowdrift, snowy-sapling]
    islands: [snowy-rocks, snowdrift]
    scenery: [snowy-pine, snowy-pine, snowbank, snowy-pine]
    locked-door: gate

  dunes:
    like: meadow
    aliases: [desert, dune, sands, badlands, canyon, wasteland]
    colors: {floor: "#DCC398", floor-accent: "#D0B386", ground: "#D6BA8C", stone: "#BC8F74", leaves: "#7F9A6E", facade: "#D2B28E",
      sky: "#93BBD6", haze: "#F2DFC0"}
    stand: stone-stand
    furniture: [cactus, rocks, agave, prickly-pear, rocks]
    islands: [rocks, agave]
    scenery: [sand-dune, cactus, mesa, cactus]

  military-base:
    like: terrace
    aliases: [base, airfield, outpost, checkpoint, compound]
    colors: {floor: "#A6A7A3", floor-accent: "#9C9E9B", ground: "#999A84", facade: "#A8AAA2", wall: "#A8AAA2"}
    walls: plain
    stand: ammo-crates
    furniture: [sandbags, oil-drums, floodlight, ammo-crates, sandbags]
    hangings: [caged-lamp, pipes]
    islands: [sandbags, oil-drums]
    edge: chain-fence
    scenery: [watchtower, shipping-container, truck, shipping-container]
    locked-door: shutter

  helipad:
    like: military-base
    aliases: [heliport]
    islands: [landing-mark, oil-drums, ammo-crates, sandbags, oil-drums, ammo-crates]

  bunker:
    like: utility
    front: wall
    aliases: [silo, pillbox, arsenal, blockhouse]
    colors: {wall: "#AEB0A8", wainscot: "#78846E", trim: "#92958E", ceiling: "#989B96", floor: "#969792", floor-accent: "#8B8D89",
      upholstery: "#83917A", haze: "#B9BDB2"}
    walls: plain
    door: steel
    stand: ammo-crates
    furniture: [school-lockers, ammo-crates, bunk-bed, oil-drums, control-desk, sandbags]
    hangings: [caged-lamp, wall-map, caged-lamp, pipes]
    islands: [ammo-crates]

  starship:
    like: control-room
    aliases: [spaceship, spacecraft, space-station, mothership, cryo-bay]
    colors: {wall: "#C2C9D6", wainscot: "#747F9C", trim: "#8F9AB2", ceiling: "#8F98AD", floor: "#7C849C", floor-accent: "#717991",
      haze: "#A9B4CE"}
    floor: flagstones
    furniture: [control-desk, hull-rib, control-desk, cryo-pod]
    hangings: [viewport, viewport, monitors]
    islands: [holo-table]
