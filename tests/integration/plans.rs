//! `--plan`, and the folders that keep one kind of drawing from replacing another.

use levelboard::{BoardOptions, Observer, Phase, Project, VideoOptions};
use serde_json::json;

use crate::support::{CELLAR, Desk, items, texts};

const WINNING: [&str; 3] = ["take thief key", "unlock thief gate", "go thief hall cellar"];

/// Blowing the gate loses the game, and throwing the key away is a soft-lock.
fn desk() -> Desk {
    let toss =
        "\nfail: butler is down\nactions:\n  toss: {with: {who: hero}, needs: who has key, effects: not who has key}\n";
    let desk = Desk::with(CELLAR.replace("\nactions:\n", toss));
    desk.write("won.plan", WINNING.join("\n"));
    desk.write("short.plan", "\u{feff}; a start\r\n0.001: (TAKE thief key) [1]\r\n");
    desk.write("lost.plan", "(blow thief gate)\n");
    desk
}

#[test]
fn a_plan_is_drawn_with_no_search_and_is_never_called_a_solution() {
    let desk = desk();
    let ends = [("won", "reaches the goal"), ("short", "stops short of the goal"), ("lost", "ends in game over")];
    for (name, end) in ends {
        let run = desk.run(&format!("board level.yaml --plan {name}.plan --time-limit 0 --grid 6x5 -o out"));
        let said = run.ends(0).says(end).out + &desk.text(&format!("out/plan-{name}/index.html"));
        assert!(!said.to_lowercase().contains("solution") && !said.contains("cheapest"), "{said}");
        let board = desk.json(&format!("out/plan-{name}/storyboard.json"));
        assert_eq!((&board["solutions"], &board["plans"][0]["wins"]), (&json!([]), &json!(name == "won")));
        let panels = items(&board["plans"][0]["panels"]);
        assert_eq!(panels[panels.len() - 1]["caption"].as_str().unwrap().contains(end), name != "won");
        if name == "won" {
            assert_eq!(texts(panels.iter().flat_map(|panel| items(&panel["steps"]))), WINNING);
        }
    }
}

#[test]
fn a_plan_is_told_filmed_exported_and_studied_and_only_a_win_is_told_as_one() {
    let desk = desk();
    desk.run("narrate level.yaml --plan won.plan").ends(0).says("the level is won");
    let told = desk.run("narrate level.yaml --plan lost.plan").ends(0).says("The plan ends in game over.");
    assert!(!told.out.contains("won"));
    for flags in ["", " --narrate --no-speech"] {
        desk.run(&format!("video level.yaml --plan short.plan --format json --fps 1 -o out{flags}")).ends(0);
        assert_eq!(desk.text("out/plan-short/subtitles.vtt").matches("stops short of the goal").count(), 1);
    }
    desk.run("export shots level.yaml --plan won.plan -o out").ends(0).says("exported the plan");
    assert!(desk.text("out/plan-won/cinematic.shots.csv").contains("unlocks the gate"));
    desk.run("study build level.yaml --plan short.plan --size 64x36 --fps 1 --time-limit 0")
        .ends(0)
        .says("has 1 step, costs 1, and stops short of the goal");
}

#[test]
fn a_step_that_is_not_possible_is_an_error_at_its_line() {
    let desk = desk();
    desk.write("bad.plan", "; no key yet\n\nunlock thief gate\n");
    desk.write("long.plan", format!("{}\ntoss thief", WINNING.join("\n")));
    desk.write("slip.plan", "take thief key\ntake thief kye");
    desk.run("board level.yaml --plan bad.plan").ends(2).says("bad.plan:3").says("it needs `thief has key`");
    desk.run("video level.yaml --plan long.plan").ends(2).says("long.plan:4").says("won already");
    desk.run("narrate level.yaml --plan slip.plan").ends(2).says("slip.plan:2").says("did you mean `key`");
    desk.run("board level.yaml --plan won.plan --without toss").ends(2).says("only --after");
    assert!(!desk.path("out").exists());
    desk.run_args(&["narrate", "level.yaml", "--plan", "bad.plan", "--after", WINNING[0]]).ends(0).says("unlocks");
}

#[test]
fn no_kind_of_storyboard_or_film_replaces_another() {
    let desk = desk();
    desk.story("--save tale.json");
    let boards = [
        ("--soft-locks", "soft-locks/"),
        ("--top 1", ""),
        ("--against level.yaml", "review/"),
        ("--story tale.json", "story-tale/"),
        ("--plan short.plan", "plan-short/"),
        ("--plan lost.plan", "plan-lost/"),
    ];
    let films = [
        ("--camera godlike", "godlike.json"),
        ("--camera first-person", "first-person.json"),
        ("--camera godlike --story tale.json", "story-tale/godlike.json"),
        ("--camera godlike --plan short.plan", "plan-short/godlike.json"),
    ];
    let boards = boards.map(|(flags, folder)| (format!("board --grid 6x5 {flags}"), format!("{folder}storyboard.pdf")));
    let films = films.map(|(flags, file)| (format!("video --format json --fps 1 {flags}"), file.to_owned()));
    let made = Vec::from_iter(boards.iter().chain(&films).map(|(command, file)| {
        desk.run(&format!("{command} level.yaml -o out")).ends(0).says(file.rsplit('/').next().unwrap());
        (file, desk.read(&format!("out/{file}")))
    }));
    assert!(made.iter().all(|(file, bytes)| desk.read(&format!("out/{file}")) == *bytes));
    assert!(desk.path("out/solution-01/page-01.png").exists());
    assert!(desk.path("out/soft-locks/soft-lock-01/page-01.png").exists());
}

/// Each phase that is heard of, once, with `None` for the pictures.
#[derive(Default)]
struct Phases(Vec<Option<Phase>>);

impl Observer for Phases {
    fn preparing(&mut self, phase: Phase, done: usize, total: usize) {
        assert!(done <= total, "{phase}: {done} of {total}");
        self.0.push(Some(phase));
        self.0.dedup();
    }

    fn drawing(&mut self, _: usize, _: usize) {
        self.0.push(None);
        self.0.dedup();
    }
}

/// Needs `pdftotext`, from Poppler.
#[test]
fn a_world_is_drawn_with_progress_and_a_floor_plan_that_can_be_read() {
    const SIDE: usize = 20;
    let rooms = String::from_iter((0..SIDE * SIDE).map(|nth| format!("  cell-{nth}:\n")));
    let along = (1..SIDE * SIDE).filter(|nth| !nth.is_multiple_of(SIDE)).map(|nth| (nth - 1, nth));
    let pairs = along.chain((SIDE..SIDE * SIDE).map(|nth| (nth - SIDE, nth)));
    let doors =
        String::from_iter(pairs.map(|(a, b)| format!("  - {{between: [cell-{a}, cell-{b}], needs: ann has key}}\n")));
    let desk = Desk::with(format!(
        "hero: ann\ncast: {{ann: {{in: cell-0}}}}\nthings: {{key: {{in: cell-0}}}}\ngoal: ann in cell-2\n\
         actions: {{take: {{needs: ann near key, effects: ann has key}}}}\nrooms:\n{rooms}doors:\n{doors}"
    ));
    desk.write("a.plan", "take\ngo ann cell-0 cell-1\ngo ann cell-1 cell-2\n");
    let (project, mut options, mut heard) =
        (Project::load(desk.path("level.yaml")).unwrap(), BoardOptions::default(), Phases::default());
    (options.plan, options.grid) = (Some(desk.path("a.plan")), Some([6, 5]));
    let made = project.board(desk.path("out"), &options, &mut heard).unwrap();
    assert_eq!(heard.0, [Some(Phase::Plan), Some(Phase::Staging), Some(Phase::Shots), None, Some(Phase::Pdf)]);
    // The opening, the key and the walk. No door far away swings open for the key.
    assert_eq!(made.panels, 3);
    let text = std::process::Command::new("pdftotext").arg(&made.files[0]).arg("-").output().unwrap().stdout;
    let text = String::from_utf8(text).unwrap();
    let pages = Vec::from_iter(text.split('\u{c}'));
    let first = pages.iter().position(|page| page.contains("starts in")).unwrap();
    assert!(pages[0].contains(&format!("page {}", first + 1)) && pages[2].contains("Part 1 of"), "{}", pages[0]);

    let (mut options, mut heard) = (VideoOptions::default(), Phases::default());
    (options.plan, options.size, options.frames) = (Some(desk.path("a.plan")), [64, 36], Some(0..2));
    project.video(desk.path("out"), &options, &mut heard).unwrap();
    assert_eq!(heard.0, [Some(Phase::Plan), Some(Phase::Staging), Some(Phase::Shots), Some(Phase::Cameras), None]);
}
