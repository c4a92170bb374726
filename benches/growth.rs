//! How the time and memory of whole commands grow with ten times the work.

mod support;

use std::error::Error;

use serde_json::json;
use support::{PROGRAM, run};

/// The rooms in a row of a world.
const ROW: usize = 30;

/// A row of rooms, each with a lever that opens the next.
fn level(rooms: usize) -> String {
    let lines = |line: &dyn Fn(usize) -> String| String::from_iter((1..=rooms).map(line));
    format!(
        "use: keys-and-locks\nhero: ann\ncast: {{ann: {{in: room-0}}}}\ngoal: ann in room-{rooms}\nrooms:\n  room-0:\n{}doors:\n{}things:\n{}facts:\n{}",
        lines(&|nth| format!("  room-{nth}: {{theme: dungeon}}\n")),
        lines(&|nth| format!("  - {{name: gate-{nth}, kind: locked-door, between: [room-{}, room-{nth}]}}\n", nth - 1)),
        lines(&|nth| format!("  lever-{nth}: {{kind: switch, in: room-{}}}\n", nth - 1)),
        lines(&|nth| format!("  - lever-{nth} opens gate-{nth}\n")),
    )
}

/// Rooms in rows, with no places given. Each has a door to the next in its row, one to the next row, and a locked one to a
/// room far away. It is drawn along [`first_row`], so that only the size of the world changes.
fn world(rooms: usize) -> String {
    let door = |from: usize, to: usize, needs: &str| format!("  - {{between: [room-{from}, room-{to}]{needs}}}\n");
    let along = (1..rooms).filter(|nth| !nth.is_multiple_of(ROW)).map(|nth| door(nth - 1, nth, ""));
    let across = (ROW..rooms).map(|nth| door(nth - ROW, nth, ""));
    let far = (0..rooms / 2).map(|nth| door(nth, nth + rooms / 2, ", needs: ann has key"));
    format!(
        "hero: ann\ncast: {{ann: {{in: room-0}}}}\nthings: {{key: {{in: room-0}}}}\ngoal: ann in room-{}\n\
         actions: {{take: {{needs: ann near key, effects: ann has key}}}}\nrooms:\n{}doors:\n{}",
        ROW - 1,
        String::from_iter((0..rooms).map(|nth| format!("  room-{nth}: {{theme: dungeon}}\n"))),
        String::from_iter(along.chain(across).chain(far)),
    )
}

fn first_row() -> String {
    "take\n".to_owned() + &String::from_iter((1..ROW).map(|nth| format!("go ann room-{} room-{nth}\n", nth - 1)))
}

/// A clock to be wound `turns` times before its door opens: a state for each, all of one size.
fn clockwork(turns: usize) -> String {
    format!(
        "hero: ann\ncast: {{ann: {{in: hall}}}}\nrooms: {{hall: , tower: }}\ngoal: ann in tower\n\
         things: {{clock: {{in: hall}}}}\nnumbers: {{turns: [0, {turns}]}}\n\
         doors: [{{between: [hall, tower], needs: clock turns >= {turns}}}]\n\
         actions: {{wind: {{needs: [ann in hall, clock turns < {turns}], effects: clock turns += 1}}}}\n"
    )
}

/// Things that play no part, to be read and left aside.
fn cluttered(things: usize) -> String {
    let clutter = String::from_iter(
        (0..things).map(|nth| format!("  vase-{nth}: {{kind: fixture, in: room-1, label: a vase}}\n")),
    );
    level(2).replace("things:\n", &format!("things:\n{clutter}"))
}

/// A Tiled map with a row of rooms, each 16 cells square.
fn map(rooms: usize) -> String {
    let (width, height) = (rooms * 16 + 1, 17);
    let is_wall =
        |x: usize, y: usize| y.is_multiple_of(16) || x.is_multiple_of(16) && (y != 8 || x == 0 || x == width - 1);
    let cells = Vec::from_iter((0..width * height).map(|cell| u8::from(is_wall(cell % width, cell / width))));
    let layer = json!({"type": "tilelayer", "name": "Walls", "width": width, "height": height, "data": cells});
    json!({"type": "map", "orientation": "orthogonal", "width": width, "height": height, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 1, "name": "stone", "tilecount": 1}], "layers": [layer]})
    .to_string()
}

type Job = (&'static str, &'static str, fn(usize) -> String, usize, &'static str);

const JOBS: [Job; 7] = [
    ("solve", "level.yaml", cluttered, 20_000, "things"),
    ("check", "level.yaml", clockwork, 20_000, "states"),
    ("check", "level.yaml", level, 100, "rooms"),
    ("board -o out", "level.yaml", level, 10, "rooms"),
    ("board --plan row.plan -o out", "level.yaml", world, 90, "rooms, for one plan"),
    ("video --size 640x360 --fps 6 -o out", "level.yaml", level, 10, "rooms"),
    ("import -o level.yaml", "map.tmj", map, 200, "rooms"),
];

fn main() -> Result<(), Box<dyn Error>> {
    println!(
        "| command | usual size | CPU | ten times | ratio | memory | ten times | ratio |\n|---|---|--:|--:|--:|--:|--:|--:|"
    );
    for (command, file, input, usual, unit) in JOBS {
        let [small, big] = [usual, 10 * usual].map(|size| {
            let folder = tempfile::tempdir()?;
            std::env::set_current_dir(folder.path())?;
            std::fs::write(file, input(size))?;
            std::fs::write("row.plan", first_row())?;
            run(PROGRAM, &format!("{command} {file}"), &[])
        });
        let (small, big, name) = (small?, big?, command.split(' ').next().unwrap_or_default());
        print!("| `{name}` | {usual} {unit} | {:.2} s | {:.2} s | {:.1} |", small.cpu, big.cpu, big.cpu / small.cpu);
        println!(" {:.0} MiB | {:.0} MiB | {:.1} |", small.memory, big.memory, big.memory / small.memory);
    }
    Ok(())
}
