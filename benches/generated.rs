//! Random levels for measuring the look: a tree of themed rooms of all sizes, with something in the way of each.

use serde_json::{Map, Value, json};

const THEMES: &str =
    "hotel hallway lounge bedroom dining kitchen office library casino dungeon crypt cave temple garden street forest";
const HEROES: &str = "suit burglar knight explorer casual coat";
const PEOPLE: &str = "security waiter wizard child tuxedo zombie farmer wolf dragon goat";
const ITEMS: &str = "key card gem book bottle coins letter lantern medallion wrench sword flower";
const DEVICES: &str = "lever alarm terminal winch bell pump";
const DOORS: &str = "wooden steel double barred gate sliding vault stone-arch window vent";
const STAIRS: &str = "stairs lift ladder";

struct Dice(u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % count
    }

    fn pick(&mut self, words: &'static str) -> &'static str {
        let words = Vec::from_iter(words.split(' '));
        words[self.below(words.len())]
    }
}

/// The same for the same `seed`. Each room but the first is opened by one deed, in a room before it.
pub fn level(seed: u64) -> String {
    let mut dice = Dice(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15));
    let (count, room) = (5 + dice.below(4), |nth: usize| format!("room-{nth}"));
    let [mut rooms, mut cast, mut things, mut actions] = [(); 4].map(|()| Map::new());
    let (mut doors, mut floors) = (Vec::new(), vec![0]);
    cast.insert("rover".to_owned(), json!({"in": room(0), "look": dice.pick(HEROES)}));
    for nth in 0..count {
        let (theme, size) = (dice.pick(THEMES), [4 + dice.below(9), 4 + dice.below(7)]);
        if nth > 0 {
            let (from, scene) = (nth - 1 - dice.below(nth.min(2)), room(dice.below(nth)));
            let climbs = dice.below(5) == 0;
            floors.push(floors[from] + usize::from(climbs));
            let [door, item, device, person] = ["door", "item", "device", "person"].map(|sort| format!("{sort}-{nth}"));
            let mut act = |verb: &str, other: &str, tool: Option<&str>, needs: &[String], effects: &[String]| {
                let (mut with, mut needs) =
                    (json!({"who": "hero", "it": other}), [&["who near it".to_owned()], needs].concat());
                if let Some(tool) = tool {
                    with["tool"] = json!(tool);
                    needs.push("who has tool".to_owned());
                }
                actions.insert(format!("{verb}-{nth}"), json!({"with": with, "needs": needs, "effects": effects}));
            };
            let (fetched, opened) = ([format!("who has {item}")], format!("{door} is open"));
            let (mut lying, mut standing) =
                (json!({"in": scene, "look": dice.pick(ITEMS)}), json!({"in": scene, "look": dice.pick(PEOPLE)}));
            match dice.below(5) {
                0 => {
                    things.insert(item.clone(), lying.take());
                    act("take", &item, None, &[], &fetched);
                    act("unlock", &door, Some(&item), &[], &[opened]);
                }
                1 => {
                    things.insert(device.clone(), json!({"kind": "fixture", "in": scene, "look": dice.pick(DEVICES)}));
                    act(dice.pick("pull hack tamper"), &device, None, &[], &[opened]);
                }
                2 => {
                    cast.insert(person.clone(), standing.take());
                    things.insert(item.clone(), json!({"held-by": person, "look": lying["look"]}));
                    act(dice.pick("strike shoot"), &person, None, &[], &["it is down".to_owned()]);
                    act("search", &person, None, &["it is down".to_owned()], &fetched);
                    act("unlock", &door, Some(&item), &[], &[opened]);
                }
                3 => {
                    cast.insert(person.clone(), standing.take());
                    things.insert(item.clone(), lying.take());
                    act("take", &item, None, &[], &fetched);
                    act("give", &person, Some(&item), &[], &["it has tool".to_owned(), opened]);
                }
                _ => {
                    cast.insert(person.clone(), standing.take());
                    act("talk", &person, None, &[], &[opened]);
                }
            }
            let look = dice.pick(if climbs { STAIRS } else { DOORS });
            doors.push(json!({"name": door, "between": [room(from), room(nth)], "look": look, "needs": format!("{door} is open")}));
        }
        rooms.insert(
            room(nth),
            json!({"theme": theme, "size": size, "floor": floors[nth], "label": format!("the {theme}")}),
        );
    }
    let opened = (1..count).map(|nth| format!("door-{nth} is open"));
    let goal = Value::from_iter(opened.chain([format!("rover in {}", room(count - 1))]));
    let level = json!({"hero": "rover", "rooms": rooms, "doors": doors, "cast": cast, "things": things, "actions": actions, "goal": goal});
    format!("{level:#}")
}
