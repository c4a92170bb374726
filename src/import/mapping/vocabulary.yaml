# What names in a map usually mean. A mapping file has the same keys, and goes first.
format: 1
cell: 1
widest-gap: 2
theme: dungeon

names:
  start: [player, hero, start, spawn, spawn-point, spawnpoint, player-start, player-spawn, protagonist, avatar,
          entrance, entry, arrival]
  exit: [exit, goal, finish, end, level-end, victory, exit-door, exit-gate, exit-portal, exit-trigger]
  room: [room, region, sector, chamber, corridor, hallway]
  wall: [wall, collision, collider, collide, collidable, solid, obstacle, blocked, blocker, blocking, impassable,
         unwalkable, unreachable, fence]
  floor: [floor, ground, walkable, passable, navmesh]
  open: [water, bridge, empty, air, path, road]
  ladder: [ladder, rope, vine, climbable]
  platform: [platform, one-way-platform, one-way, semisolid, semi-solid, jump-through]
  hazard: [hazard, spike, lava, acid, pit, abyss, deadly, kill-zone, death]
  spring: [spring, trampoline, jump-pad, bouncer]
  door: [door, doorway, gate, portcullis, hatch, barrier, lock, locked-door, key-door, switch-door, button-door,
         force-field, secret-wall, hidden-wall, fake-wall, cracked-wall, breakable-wall]
  key: [key, keycard, key-card, door-key, gate-key, chest-key, exit-key, room-key, key-item, key-pickup]
  item: [item, pickup, pick-up, collectible, collectable, loot, treasure, coin, gem, diamond, gold, potion, health,
         heart, ammo, weapon, sword, powerup, power-up, trophy]
  block: [pushable, push-block, movable, boulder, crate, box]
  switch: [switch, button, lever, crank, valve, wall-switch, wall-button, door-switch, door-button, door-lever,
           gate-switch, gate-lever, light-switch]
  plate: [plate, pressure-plate, floor-switch, floor-button]
  trigger: [trigger, sensor, tripwire, door-trigger]
  relay: [relay, repeater, timer]
  chest: [chest, container, coffer, locker, safe, locked-chest]
  enemy: [enemy, enemies, mob, monster, boss, guard, foe, turret, slime, skeleton, zombie, goblin, orc]
  person: [npc, villager, merchant, shopkeeper, civilian]
  teleporter: [teleporter, teleport, portal, warp]
  stairs: [stairs, staircase, stairway, ramp, lift, elevator]
  ignored: [light, lamp, torch, camera, shadow, decor, decoration, deco, prop, background, foreground, ceiling, roof,
            sound, music, sign, message, text, particle, checkpoint, waypoint, door-frame, wall-top, wall-shadow,
            wall-decor, wall-light, wall-torch]

# These count only in a name that has no other known word: `BossKey` is a key, and `EnemySpawn` an enemy.
vague: [boss, guard, spawn, spawn-point, start, end, entrance, entry, arrival, treasure, gold, diamond, skeleton,
        health, floor, ground, safe, water, air, bridge, ladder, empty, path, road, shadow, lock, prop, box, crate,
        movable, death, lava, acid, spike, pit, spring, plate, rope, vine, text, background, foreground, one-way]

# A door of such a name is seldom free to pass, so it raises a question if nothing opens it.
barriers: [gate, portcullis, barrier, force-field, wall, boss]

fields:
  locked: [locked, lock]
  key: [key, locked-with, locked-by, lock-requirement, requires, require, required, requirement, required-item, needs,
        opens-with, unlocked-by, lock-id, lock-type]
  key-count: [key-count, key-amount, number-of-keys, num-keys, required-count, required-amount, lock-count, count,
              amount]
  uses-up: [uses-up, consume, consumes-key, consumed]
  stays-open: [stays-open, stay-open, latch]
  open: [open, opened, starts-open]
  one-way: [one-way, oneway, one-way-direction]
  direction: [direction, dir, facing]
  contents: [content, contains, loot, item, drop, inventory, bag, reward, give, has-key, drops-key, contains-key]
  targets: [target, unlocks, activates, triggers, controls, door, on-trigger, opened-by, switch]
  shuts: [shut, close, shut-by, closed-by]
  toggles: [toggle, toggled-by]
  effect: [effect, action, mode, operation]
  destination: [destination, dest, link, to, leads-to, goto, target-level, target-room, target-map, next-level, map,
                next-map, to-map, to-level]
  arrival: [arrival, spawn, target-spawn, entrance]
  arrival-x: [to-x, dest-x, destination-x, target-x]
  arrival-y: [to-y, dest-y, destination-y, target-y]
  jump-height: [jump-height]
  jump-length: [jump-length]
  type: [type, kind, class, role, item-type, entity-type]
  name: [name, id, identifier, targetname, label, title]
  channel: [color, colour, channel, group, circuit]
  ignored: [sprite, image, texture, animation, frame, sound, sfx, music, tint, opacity, alpha, scale, rotation,
            angle, orientation, horizontal, vertical, flip, flipped, flip-x, flip-y, width, height, depth, z, z-index,
            layer, speed, text, message, description, comment, note]

side-view: [platformer, sidescroller, side-scroller, side-view, platform, gravity, parallax, ladder, slope, jump]

looks: {secret-wall: rubble, hidden-wall: rubble, fake-wall: rubble, cracked-wall: rubble, breakable-wall: rubble,
        gate: gate, portcullis: gate, lift: lift, elevator: lift}
