//! `board`.

use serde_json::json;

use crate::support::{CELLAR, Desk, items, panels, picture, shipped, texts};

#[test]
fn every_step_has_a_panel_and_its_mask_shows_every_subject() {
    let desk = Desk::with(CELLAR);
    desk.run("board level.yaml --masks").ends(0).says("storyboard.pdf");
    let (board, answer) = (desk.json("out/level/storyboard.json"), desk.run("solve level.yaml --json").json());
    for (index, solution) in items(&answer["solutions"]).iter().enumerate() {
        assert_eq!(
            texts(panels(&board, index).iter().flat_map(|panel| items(&panel["steps"]))),
            texts(items(&solution["plan"]))
        );
        for panel in &panels(&board, index)[1..] {
            let (size, mask) = picture(&desk.path("out/level").join(panel["mask"].as_str().unwrap()));
            assert_eq!(size, [1248, 702]);
            assert!(!items(&panel["subjects"]).is_empty());
            for subject in items(&panel["subjects"]) {
                let color: [u8; 3] = serde_json::from_value(subject["color"].clone()).unwrap();
                assert!(mask.iter().filter(|pixel| **pixel == color).count() * 1000 >= mask.len(), "{panel}");
                assert!(subject["visible"].as_f64().unwrap() >= 0.6, "{panel}");
            }
        }
    }
    let templates = |solution| texts(panels(&board, solution).iter().map(|panel| &panel["template"]));
    assert_eq!(templates(0), ["establish", "take", "unlock", "walk"]);
    assert_eq!(templates(1), ["establish", "explode", "collapse", "walk"]);
    assert_eq!(panels(&board, 0)[1]["caption"], "The thief takes the key.");
    assert_eq!(panels(&board, 0)[2]["caption"], "The thief unlocks the gate.");
    assert_eq!(panels(&board, 0)[1]["changes"], json!(["+ thief has key"]));
}

#[test]
fn the_bytes_are_the_same_on_any_number_of_threads() {
    let desk = Desk::with(CELLAR);
    desk.run("board level.yaml --top 1 -o one --jobs 1").ends(0);
    desk.run("board level.yaml --top 1 -o three --jobs 3").ends(0);
    for name in ["storyboard.pdf", "storyboard.json", "index.html", "solution-01/page-01.png"] {
        assert!(desk.read(&format!("one/{name}")) == desk.read(&format!("three/{name}")), "{name}");
    }
}

#[test]
fn only_its_own_files_are_replaced_or_removed() {
    let desk = Desk::with(CELLAR);
    desk.write("out/index.html", "mine");
    desk.run("board level.yaml -o out").ends(2).says("index.html is in the way");
    assert_eq!(desk.text("out/index.html"), "mine");
    std::fs::remove_file(desk.path("out/index.html")).unwrap();
    desk.run("board level.yaml -o out --solution 2").ends(0);
    desk.write("out/solution-02/notes.txt", "mine");
    desk.run("board level.yaml -o out --solution 1").ends(0);
    assert_eq!(std::fs::read_dir(desk.path("out/solution-02")).unwrap().count(), 1);
    assert_eq!(desk.text("out/solution-02/notes.txt"), "mine");
}

/// Needs `pdftotext` and `pdfinfo`, from Poppler.
#[test]
fn a_long_caption_stays_whole_as_real_text_and_markup_stays_text() {
    let caption = format!("<script>Ζεύς</script> {}The end.", "Word after word. ".repeat(150));
    let desk = Desk::with(CELLAR.replace("{who} takes {what}.", &caption));
    desk.run("board level.yaml --top 1 --paper letter -o out").ends(0);
    let poppler = |tool: &str, rest: &[&str]| {
        let done = std::process::Command::new(tool).arg(desk.path("out/storyboard.pdf")).args(rest).output();
        String::from_utf8(done.expect("install poppler-utils, or run .ci/run").stdout).unwrap()
    };
    let text = poppler("pdftotext", &["-"]);
    assert!(text.contains("Overview") && text.contains("<script>Ζεύς</script>") && text.contains("end."), "{text}");
    // Under its panel, and in the chart of causal links.
    assert_eq!(text.matches("Word").count(), 2 * 150);
    assert!(poppler("pdfinfo", &[]).contains("792 x 612"));
    assert!(!desk.text("out/index.html").contains("<script>"));
}

#[test]
fn unknown_looks_and_letters_get_stand_ins_and_warnings() {
    let level = CELLAR.replace("look: burglar", "look: buglar").replace("theme: mansion", "theme: moon");
    let level = level.replace("    cost: 5", "    cost: 5\n    panel: juggle\n    says: \"\u{10FFFD}\"");
    let run = Desk::with(level).run("board level.yaml --solution 2").ends(0);
    run.says("unknown look `buglar`").says("unknown theme `moon`").says("unknown panel `juggle`").says("U+10FFFD");
}

#[test]
fn the_shipped_levels_name_only_what_is_built_in() {
    let folders = ["any", "scenes/any"]
        .map(|name| std::fs::read_dir(std::path::Path::new(&shipped(name)).parent().unwrap()).unwrap());
    for path in folders.into_iter().flatten().map(|entry| entry.unwrap().path()).filter(|path| path.is_file()) {
        let project = levelboard::Project::load(path).unwrap();
        let (desk, mut options) = (Desk::with(""), levelboard::BoardOptions::default());
        options.limits.time = Some(std::time::Duration::ZERO);
        let warnings = if project.has_goal() {
            project.board(desk.path("out"), &options, &mut ()).unwrap().warnings
        } else {
            let mut options = levelboard::NarrateOptions::default();
            project.simulate(&Default::default()).unwrap().save(options.story.insert(desk.path("story.json"))).unwrap();
            project.narrate(&options, &mut ()).unwrap().warnings
        };
        assert!(warnings.is_empty() && project.warnings().is_empty(), "{warnings:?} {:?}", project.warnings());
    }
}

#[test]
fn a_level_with_no_rooms_is_drawn() {
    let desk = Desk::with("hero: ann\ncast: {ann: }\ngoal: ann is glad\nactions: {smile: {effects: ann is glad}}");
    desk.run("board level.yaml -o out --camera godlike").ends(0);
    assert_eq!(panels(&desk.json("out/storyboard.json"), 0)[1]["idiom"], "godlike");
}

#[test]
fn nothing_is_drawn_of_a_solution_that_is_not_there() {
    let desk = Desk::with(CELLAR);
    desk.run("board level.yaml --solution 3").ends(2).says("the last is number 2");
    desk.run_args(&["board", &shipped("walled-garden")]).ends(1).says("cannot be won");
    assert!(!desk.path("out").exists());
}

#[test]
fn soft_locks_are_drawn_up_to_their_fatal_step_in_place_of_the_solutions() {
    let melt = "  melt: {with: {who: hero}, needs: [who has key], effects: [gate is fused]}\n  blow:\n";
    let desk =
        Desk::with(CELLAR.replace("  blow:\n", melt).replace("[who near lock", "[lock is not fused, who near lock"));
    desk.run("board level.yaml --soft-locks --grid 6x5 -o out").ends(0).says("drew 1 soft-lock, in 3 panels");
    let board = desk.json("out/soft-locks/storyboard.json");
    assert_eq!((items(&board["solutions"]).len(), items(&board["soft_locks"]).len()), (0, 1));
    let drawn = items(&board["soft_locks"][0]["panels"]);
    assert_eq!(texts(drawn.iter().flat_map(|panel| items(&panel["steps"]))), ["take thief key", "melt thief"]);
    assert!(drawn[2]["caption"].as_str().unwrap().contains("The level can no longer be won."));
    assert!(desk.path("out/soft-locks").join(drawn[2]["image"].as_str().unwrap()).is_file());
    assert!(!desk.path("out/storyboard.pdf").exists());
    desk.run("board level.yaml --soft-locks --solution 1").ends(2).says("cannot be used with");
}

#[test]
fn all_draws_more_solutions_than_the_default_twelve() {
    let actions =
        String::from_iter((1..=13).map(|nth| format!("cheer-{nth}: {{effects: ann is glad, cost: {nth}}}, ")));
    let desk = Desk::with(format!("hero: ann\ncast: {{ann: }}\ngoal: ann is glad\nactions: {{{actions}}}"));
    let run = desk.run("board level.yaml --all --grid 6x5 --camera godlike -o out").ends(0).says("drew 13 solutions");
    assert!(!run.out.contains("For others"));
    let board = desk.json("out/storyboard.json");
    let steps = Vec::from_iter((0..13).map(|index| panels(&board, index)[1]["steps"][0].clone()));
    assert_eq!(steps, Vec::from_iter((1..=13).map(|nth| json!(format!("cheer-{nth}")))));
}

#[test]
fn a_library_overrides_what_is_built_in_and_the_level_s_own_folder_overrides_that() {
    let (desk, template) =
        (Desk::with(CELLAR), |idiom: &str| format!("format: 1\nlike: take\nshots: [{{idiom: {idiom}}}]"));
    let idiom_of_taking = || {
        desk.run("board level.yaml --top 1 --grid 6x5 --library shared -o out").ends(0);
        panels(&desk.json("out/storyboard.json"), 0)[1]["idiom"].clone()
    };
    desk.run("board level.yaml --library shared").ends(2).says("cannot read the library shared");
    desk.write("shared/panel-templates/take.yaml", template("overhead"));
    assert_eq!(idiom_of_taking(), "overhead");
    desk.write("panel-templates/take.yaml", template("high-angle"));
    assert_eq!(idiom_of_taking(), "high-angle");
}

#[test]
fn a_looks_file_that_is_named_takes_the_place_of_the_one_beside_the_domain() {
    let desk = Desk::with("");
    desk.write(
        "domain.pddl",
        "(define (domain lamps) (:predicates (lit ?l)) (:action light :parameters (?l) :effect (lit ?l)))",
    );
    desk.write("problem.pddl", "(define (problem one) (:domain lamps) (:objects lamp) (:init) (:goal (lit lamp)))");
    let looks = |title: &str, says: &str| format!("format: 1\ntitle: {title}\nactions: {{light: {{says: {says}}}}}");
    desk.write("looks.yaml", looks("Dusk", "A flame rises."));
    desk.write("art/night.yaml", looks("Night", "A bulb glows."));
    desk.run("board domain.pddl problem.pddl --looks art/night.yaml --grid 6x5 -o out").ends(0).says("Night: drew");
    assert_eq!(panels(&desk.json("out/storyboard.json"), 0)[1]["caption"], "A bulb glows.");
    desk.run("solve domain.pddl problem.pddl").ends(0).says("Dusk");
    desk.run("board domain.pddl problem.pddl --looks art/absent.yaml").ends(2).says("cannot read art/absent.yaml");
}
