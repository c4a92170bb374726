//! Big levels whose answers are known by construction.

use serde_json::{Map, Value, json};

/// A level, with its number of solutions and its soft-locks.
pub struct Case {
    pub level: String,
    pub solutions: usize,
    pub soft_locks: Vec<String>,
}

pub fn case(family: &str, size: usize) -> Case {
    let (mut level, solutions, soft_locks) = match family {
        "gates" => (gates(size), 1 << size, vec![]),
        "clutter" => {
            (clutter(size, false), 2, vec!["burn agent note lighter".into(), "cross agent chute cellar".into()])
        }
        "sealed" => (clutter(size, true), 0, vec![]),
        _ => (keys(size), 1, vec![format!("unlock agent door-{}", size - size % 2 - 1)]),
    };
    level["hero"] = json!("agent");
    // JSON is YAML.
    Case { level: format!("{level:#}"), solutions, soft_locks }
}

fn table(entries: impl IntoIterator<Item = (String, Value)>) -> Map<String, Value> {
    entries.into_iter().collect()
}

fn action(mut with: Value, needs: &[&str], effects: Value, cost: u32) -> Value {
    with.as_object_mut().expect("a table").shift_insert(0, "who".to_owned(), json!("hero"));
    json!({"with": with, "needs": needs, "effects": effects, "cost": cost})
}

fn locked(name: &str, one: &str, other: &str) -> Value {
    json!({"name": name, "between": [one, other], "needs": format!("{name} is open")})
}

/// A row of gates, each of which yields to its own key or to a lock pick.
fn gates(count: usize) -> Value {
    let court = |nth: usize| format!("court-{nth}");
    json!({
        "kinds": {"key": "item"},
        "rooms": table((0..=count).map(|nth| (court(nth), json!({})))),
        "doors": Vec::from_iter((1..=count).map(|nth| locked(&format!("gate-{nth}"), &court(nth - 1), &court(nth)))),
        "cast": {"agent": {"in": court(0)}},
        "things": table((1..=count).map(|nth| (format!("key-{nth}"), json!({"kind": "key", "in": court(nth - 1)})))),
        "facts": Vec::from_iter((1..=count).map(|nth| format!("key-{nth} fits gate-{nth}"))),
        "goal": format!("agent in {}", court(count)),
        "actions": {
            "take": action(json!({"what": "item"}), &["who near what"], json!("who has what"), 1),
            "unlock": action(json!({"g": "door", "k": "key"}), &["who near g", "g is not open", "who has k", "k fits g"], json!("g is open"), 1),
            "pick": action(json!({"g": "door"}), &["who near g", "g is not open"], json!("g is open"), 3),
        },
    })
}

/// A corridor with side cells, where any key opens any door and is spent. Only the last cell has no key in it.
fn keys(count: usize) -> Value {
    let (end, room) = (count - count % 2, |nth: usize| format!("room-{nth}"));
    json!({
        "rooms": table((0..=count).map(|nth| (room(nth), json!({})))),
        "doors": Vec::from_iter((1..=count).map(|nth| locked(&format!("door-{nth}"), &room(nth + nth % 2 - 2), &room(nth)))),
        "cast": {"agent": {"in": room(0)}},
        "things": table((0..=count).filter(|&nth| nth != end - 1).map(|nth| (format!("key-{nth}"), json!({"in": room(nth)})))),
        "numbers": {"spares": [0, count]},
        "goal": format!("agent in {}", room(end)),
        "actions": {
            "take": action(json!({"what": "item"}), &["who near what"], json!(["who has what", "who spares += 1"]), 1),
            "unlock": action(json!({"d": "door"}), &["who near d", "d is not open", "who spares >= 1"], json!(["d is open", "who spares -= 1"]), 1),
        },
    })
}

/// A theft in six rooms, among side rooms, trinkets and lamps that change nothing.
/// If the crowbar snaps, it cannot open both the hatch and the case.
fn clutter(count: usize, crowbar_snaps: bool) -> Value {
    let side = |nth: usize| format!("room-{nth}");
    let rooms = Vec::from_iter(
        ["yard", "hall", "office", "cellar", "gallery", "vault"]
            .map(String::from)
            .into_iter()
            .chain((0..count).map(side)),
    );
    let items = [
        ("key", "yard"),
        ("whistle", "yard"),
        ("crowbar", "hall"),
        ("lighter", "hall"),
        ("fuse", "office"),
        ("meat", "cellar"),
    ];
    let fixtures = [("note", "office"), ("panel", "cellar"), ("keypad", "gallery"), ("case", "vault")];
    let mut things = table(items.map(|(name, room)| (name.to_owned(), json!({"in": room}))));
    things.extend(fixtures.map(|(name, room)| (name.to_owned(), json!({"kind": "fixture", "in": room}))));
    things.insert("idol".to_owned(), json!({"held-by": "case"}));
    things.extend((0..count).map(|nth| (format!("trinket-{nth}"), json!({"in": rooms[(7 * nth + 1) % rooms.len()]}))));
    things.extend((0..count).map(|nth| (format!("lamp-{nth}"), json!({"kind": "lamp", "in": side(nth)}))));
    let mut doors = vec![
        json!({"between": ["yard", "hall"]}),
        json!({"between": ["hall", "gallery"]}),
        locked("office-door", "hall", "office"),
        locked("hatch", "hall", "cellar"),
        locked("vault-door", "gallery", "vault"),
        json!({"name": "chute", "from": "office", "to": "cellar", "notable": true}),
    ];
    doors.extend((0..count).map(
        |nth| json!({"between": [nth.checked_sub(1).map_or("hall".to_owned(), |last| side(last / 2)), side(nth)]}),
    ));
    let flip = json!([{"if": "l is lit", "then": "l is not lit"}, {"if": "l is not lit", "then": "l is lit"}]);
    let pried = if crowbar_snaps { json!(["what is open", "not who has tool"]) } else { json!("what is open") };
    json!({
        "kinds": {"lamp": "fixture"},
        "rooms": table(rooms.iter().map(|room| (room.clone(), if room == "vault" { json!({"needs": "dog is not alert"}) } else { json!({}) }))),
        "doors": doors,
        "cast": {"agent": {"in": "yard"}, "dog": {"in": "gallery"}},
        "things": things,
        "facts": "dog is alert",
        "goal": ["agent has idol", "agent in yard"],
        "actions": {
            "take": action(json!({"what": "item"}), &["who near what"], json!("who has what"), 1),
            "flip": action(json!({"l": "lamp"}), &["who near l"], flip, 1),
            "unlock": action(json!({"d": "office-door", "k": "key"}), &["who near d", "who has k"], json!("d is open"), 1),
            "read": action(json!({"what": "note"}), &["who near what"], json!("who knows keypad"), 1),
            "burn": action(json!({"what": "note", "tool": "lighter"}), &["who near what", "who has tool"], json!("not what in office"), 1),
            "pry": action(json!({"what": ["hatch", "case"], "tool": "crowbar"}), &["who near what", "what is not open", "who has tool"], pried, 2),
            "fit": action(json!({"what": "fuse", "box": "panel"}), &["who near box", "who has what"], json!("box has what"), 1),
            "type-code": action(json!({"pad": "keypad"}), &["who near pad", "who knows pad", "panel has fuse"], json!("vault-door is open"), 1),
            "feed": action(json!({"pet": "dog", "food": "meat"}), &["who near pet", "who has food"], json!("pet has food"), 1),
            "calm": action(json!({"pet": "dog", "tool": "whistle"}), &["who near pet", "who has tool"], json!("pet is not alert"), 3),
            "steal": action(json!({"what": "idol"}), &["who near case", "case is open", "case has what"], json!("who has what"), 1),
        },
        "reactions": {"doze": {"when": "dog has meat", "effects": "dog is not alert"}},
    })
}
