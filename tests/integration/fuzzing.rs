//! Every reader, on good files that have been damaged at random. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` try others.

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::support::{CELLAR, Desk};

const ODD_WORDS: &[&str] = &[
    "0",
    "-1",
    "1e9",
    "2147483647",
    "-2147483648",
    "4294967296",
    "0.00001",
    "nan",
    "[]",
    "{}",
    "null",
    "\"\"",
    "not",
    "is",
    "off",
    "é́",
    "🎬",
    "../..",
    "*a",
    "&a x",
    "[[1, 2], [3]]",
    "{a: {b: c}}",
    "\n",
    ",",
    ":",
    "\"",
    "\u{202e}",
];

type Edit = (prop::sample::Index, prop::sample::Index, u8);

/// Mostly swaps whole words, which gets past the syntax to what reads the values.
fn damaged(text: &str, edits: &[Edit]) -> String {
    let is_in_word = |letter: char| letter.is_alphanumeric() || "-_.".contains(letter);
    let letters = Vec::from_iter(text.chars());
    let mut pieces = Vec::from_iter(letters.chunk_by(|a, b| is_in_word(*a) == is_in_word(*b)).map(String::from_iter));
    let words = Vec::from_iter((0..pieces.len()).filter(|&index| pieces[index].starts_with(is_in_word)));
    let is_key = |index: usize| pieces.get(index + 1).is_some_and(|next| next.trim_start_matches('"').starts_with(':'));
    let values = Vec::from_iter(words.iter().copied().filter(|&index| !is_key(index)));
    for (place, source, way) in edits {
        match way % 8 {
            0..4 => pieces[*place.get(&values)] = source.get(ODD_WORDS).to_string(),
            4 | 5 => pieces[*place.get(&values)] = pieces[*source.get(&values)].clone(),
            6 => pieces[*place.get(&words)] = pieces[*source.get(&words)].clone(),
            _ => place.get_mut(&mut pieces).clear(),
        }
    }
    pieces.concat()
}

/// Each of `commands` must do its work on `file`, or refuse it.
fn fuzz(desk: &Desk, file: &str, commands: &[&str]) {
    let (good, usual) = (desk.text(file), ProptestConfig::default());
    commands.iter().for_each(|command| assert!(desk.run(command).status < 2, "{}", desk.run(command).err));
    let config = ProptestConfig {
        cases: usual.cases / 8,
        max_shrink_iters: 16,
        failure_persistence: None,
        rng_seed: if usual.rng_seed == RngSeed::Random { RngSeed::Fixed(1) } else { usual.rng_seed },
        ..usual
    };
    let result = TestRunner::new(config).run(&prop::collection::vec(any::<Edit>(), 1..3), |edits| {
        let text = damaged(&good, &edits);
        desk.write(file, &text);
        for command in commands {
            let done = desk.command().args(command.split(' ')).output().unwrap();
            let (status, message) = (done.status.code(), String::from_utf8_lossy(&done.stderr));
            let changed = Vec::from_iter(text.lines().filter(|line| !good.contains(line)));
            prop_assert!(matches!(status, Some(0..=3)), "`{command}` with {changed:?}: {message}");
            if status == Some(2) {
                prop_assert!(message.contains("error"), "`{command}` with {changed:?}: {message}");
                break;
            }
        }
        Ok(())
    });
    desk.write(file, good);
    assert_eq!(result.map_err(|error| error.to_string()), Ok(()));
}

fn own_file(path: &str) -> String {
    std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

const FILM: &str = "video level.yaml --format png --size 64x36 --fps 2 --frames 3..5 -o out";

#[test]
fn levels_and_what_they_include() {
    let desk = Desk::with(own_file("starters/stealth.yaml"));
    let commands = ["check level.yaml --time-limit 2", "narrate level.yaml --time-limit 2"];
    fuzz(&desk, "level.yaml", &commands);
    desk.write("verbs.yaml", own_file("action-libraries/keys-and-locks.yaml"));
    desk.write(
        "level.yaml",
        own_file("starters/dungeon.yaml").replace("use: [keys-and-locks, ", "include: verbs.yaml\nuse: ["),
    );
    fuzz(&desk, "verbs.yaml", &commands);
    let looks = "film: {pace: {speed: 1.5}, third-person: {back: 3}, fixed: {cameras: {hall: {from: [1, 1, 2], to: [3, 3, 1]}}}}\n\
        pins: {take: {nth: 1, idiom: close-up, pose: hush}}\nexpect: {solutions: 2, cost: {at-least: 3}}\n";
    let placed = CELLAR
        .replace("mansion", "mansion, at: [0, 0], size: [8, 6]")
        .replace("key: {in: hall", "key: {in: hall, at: [2, 2]");
    fuzz(&Desk::with(placed + looks), "level.yaml", &[&format!("{FILM} --camera all --time-limit 2")]);
}

#[test]
fn stories_and_interventions() {
    let desk = Desk::with(own_file("starters/story.yaml"));
    fuzz(&desk, "level.yaml", &["simulate level.yaml"]);
    desk.run("simulate level.yaml --save story.json").ends(0);
    fuzz(&desk, "story.json", &["narrate level.yaml --story story.json"]);
    desk.write("meddle.yaml", "format: 1\ninterventions:\n  - {at: 2, move: teapot, to: garden}\n  - {at: 3, say: Well, to: ben, tone: harsh, from: ada}\n  - {at: 9, remove: teapot}\n");
    fuzz(&desk, "meddle.yaml", &["simulate level.yaml --interventions meddle.yaml"]);
    fuzz(&Desk::with_shipped("school"), "level.yaml", &["simulate level.yaml"]);
}

#[test]
fn plans_and_tables() {
    let desk = Desk::with(CELLAR);
    desk.run("solve level.yaml --optimal --plan-file plan").ends(0);
    fuzz(&desk, "plan", &["validate level.yaml plan"]);
    let rows = (0..12).map(|row| {
        format!("{row},{},{}.5,{}\n", ["godlike", "fixed", "first-person"][row % 3], row * row % 7, row % 5)
    });
    desk.write("answers.csv", format!("participant,camera,score,liked\n{}", String::from_iter(rows)));
    fuzz(&desk, "answers.csv", &["study analyze answers.csv -o report"]);
}

#[test]
fn files_that_direct_a_film() {
    let desk = Desk::with(CELLAR);
    desk.write("cave.yaml", own_file("docs/examples/cave.yaml"));
    fuzz(&desk, "cave.yaml", &[&format!("{FILM} --screens cave.yaml")]);
    for file in ["panel-templates/take.yaml", "camera-idioms/medium.yaml", "camera-trees/cover.yaml"] {
        desk.write(file, own_file(file));
        fuzz(&desk, file, &[FILM]);
    }
    let prop = "format: 1\nprops:\n  key:\n    grip: [0, 0, 0.1]\n    parts:\n      - {ball: [0.1, 0.1, 0.14], at: [0, 0, 0.14], sides: 8}\n      \
        - {lathe: [[0, 0.1], [0.2, 0.05]], repeat: {count: 3, step: [0.1, 0, 0]}, scale: 2}\n      - {tube: [[0, 0, 0, 0.01], [0, 0, 1, 0.02]]}\n      \
        - {prism: [[0, 0], [1, 0], [0, 1]], depth: 0.1}\n      - {box: [0.1, 0.2, 0.3], round: 0.02, color: wood}\n";
    desk.write("kit/own.yaml", prop);
    fuzz(&desk, "kit/own.yaml", &[FILM]);
    let notes = "format: 1\nstyle: action\nevents:\n  take: {priority: 9, idiom: close-up, lens: 50, shot-seconds: 2}\ncuts:\n  \
        - {at: 0.5, seconds: 1, camera: 2}\n  - {at: unlock, after: 0.2, room: hall, path: [{from: [1, 1, 2], to: [3, 3, 1]}, {from: [2, 1, 2], to: [3, 3, 1]}]}\n";
    desk.write("notes.yaml", notes);
    fuzz(&desk, "notes.yaml", &[&format!("{FILM} --director notes.yaml")]);
}

#[test]
fn phrasing() {
    let desk = Desk::with(CELLAR);
    desk.write("phrasing/own.yaml", own_file("levels/phrasing/stories.yaml"));
    fuzz(&desk, "phrasing/own.yaml", &["narrate level.yaml"]);
}

#[test]
fn models() {
    let desk = crate::models::desk_with("butler: {", &crate::models::pyramid().0);
    fuzz(&desk, "art/shape.gltf", &[FILM]);
}

#[test]
fn the_looks_of_pddl() {
    let desk = Desk::with("");
    for name in ["domain.pddl", "gaol.pddl", "looks.yaml"] {
        desk.write(name, own_file(&format!("levels/pddl/{name}")));
    }
    fuzz(&desk, "looks.yaml", &["narrate domain.pddl gaol.pddl"]);
}

#[test]
fn the_files_of_a_study() {
    let desk = crate::scoring::desk();
    for file in ["study/questionnaire.yaml", "study/key.yaml", "paper.csv"] {
        fuzz(&desk, file, &["study score study paper.csv", "study print study"]);
    }
}
