//! Input past the limits, and a machine that gets in the way.
#![cfg(target_os = "linux")]

use std::collections::BTreeMap;
use std::process::{Child, Command, Stdio};

use crate::served::eventually;
use crate::support::{CELLAR, Desk, Run};

/// After the shell has run `before`.
fn run_in_shell(desk: &Desk, before: &str, line: &str) -> Run {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{before}; exec \"$0\" {line}"), env!("CARGO_BIN_EXE_levelboard")]);
    Run::of(shell.current_dir(desk.path("")))
}

#[track_caller]
fn is_refused_in_little_memory(desk: &Desk, command: &str, words: &str) {
    run_in_shell(desk, "ulimit -d 700000", &format!("{command} level.yaml --jobs 2")).ends(2).says(words);
}

#[test]
fn files_past_the_limits_are_refused() {
    let refuses = |text: String, words: &str| is_refused_in_little_memory(&Desk::with(text), "solve", words);
    refuses("#".repeat(33 << 20), "larger than 32 MiB");
    refuses(format!("x-a:\n{}", "- ".repeat(100_000)), "nested over 100 deep");
    refuses(format!("x-a: {}", "[".repeat(1_000_000)), "level.yaml:1");
    refuses(format!("x-a:\n{}", "- a\n".repeat(2_100_000)), "over 2000000 values");
    let doubled = (1..40).map(|nth| format!("x-{nth}: &a{nth} [*a{0}, *a{0}]\n", nth - 1));
    refuses(format!("x-0: &a0 x\n{}", String::from_iter(doubled)), "over 2000000 values");
    refuses(format!("x-0: &a {}\nfacts: [{}]", "x".repeat(1 << 20), "*a, ".repeat(1000)), "over 2000000 values");
}

#[test]
fn includes_past_the_limits_are_refused() {
    let desk = Desk::with("include: 0.yaml");
    (0..20).for_each(|nth| desk.write(&format!("{nth}.yaml"), format!("include: {}.yaml", nth + 1)));
    is_refused_in_little_memory(&desk, "solve", "over 16 deep");
    (0..300).for_each(|nth| desk.write(&format!("{nth}.yaml"), "format: 1"));
    desk.write("level.yaml", format!("include: [{}]", String::from_iter((0..300).map(|nth| format!("{nth}.yaml, ")))));
    is_refused_in_little_memory(&desk, "solve", "may include 256 files");
}

#[test]
fn rules_that_blow_up_are_named() {
    let things = String::from_iter((0..60).map(|nth| format!("  thing-{nth}: {{in: hall}}\n")));
    let big = CELLAR.replace("things:\n", &format!("things:\n{things}"));
    let juggle = "actions:\n  juggle: {with: {who: hero, a: item, b: item, c: item, d: item, e: item}, effects: a beside b c d e}\n";
    is_refused_in_little_memory(
        &Desk::with(big.replace("actions:\n", juggle)),
        "check",
        "the action `juggle` can be bound in too many ways",
    );
    let count = "numbers: {n: [0, 2000000000]}\nreactions:\n  count: {effects: thief n += 1}\n";
    is_refused_in_little_memory(&Desk::with(CELLAR.replace("reactions:\n", count)), "check", "`count`");
    is_refused_in_little_memory(&Desk::with(CELLAR.replace("reactions:\n", count)), "solve", "`count`");
}

#[test]
fn pictures_and_films_past_the_limits_are_refused() {
    let level = "hero: ann\nrooms: {a: }\ncast: {ann: {in: a}}\nnumbers: {n: [0, 30000]}\ngoal: ann n >= 30000\n\
        actions: {wait: {with: {who: hero}, effects: who n += 1}}";
    is_refused_in_little_memory(&Desk::with(level), "board", "may have 20000");
    is_refused_in_little_memory(&Desk::with(level), "video", "a film may have");
}

/// Each file in `folder` and below it, but for the records.
fn results(desk: &Desk, folder: &str) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in desk.path(folder).read_dir().unwrap().flatten().filter(|entry| entry.file_name() != ".levelboard") {
        let name = format!("{folder}/{}", entry.file_name().display());
        files.extend(if entry.path().is_dir() {
            results(desk, &name)
        } else {
            [(name.clone(), desk.read(&name))].into()
        });
    }
    files
}

#[test]
fn a_rebuild_that_fails_or_is_interrupted_leaves_the_old_study_whole() {
    let (desk, build) = (Desk::with(CELLAR), "study build level.yaml --size 96x54 -o study");
    desk.run(&format!("{build} --fps 2")).ends(0);
    let old = results(&desk, "study");
    run_in_shell(&desk, "trap '' XFSZ; ulimit -f 9", &format!("{build} --fps 1 --solution 2"))
        .ends(2)
        .says("File too large");
    assert!(results(&desk, "study") == old && desk.unfinished("study").is_empty());

    let mut child = desk.command().args(build.split(' ')).args(["--fps", "60"]).stderr(Stdio::null()).spawn().unwrap();
    eventually("the second video", || (desk.unfinished("study").len() > 1).then_some(()));
    assert!(Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap().success());
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(results(&desk, "study") == old && desk.unfinished("study").is_empty());
}

#[test]
fn a_write_that_fails_leaves_the_old_results_whole() {
    let desk = Desk::with(CELLAR);
    desk.sketch();
    let old = results(&desk, "out");
    // The panels fit within the limit, and the PDF does not.
    let limit = format!("trap '' XFSZ; ulimit -f {}", desk.read("out/storyboard.pdf").len() / 512 / 2);
    run_in_shell(&desk, &limit, "board level.yaml --top 1 --grid 6x5 --camera godlike -o out")
        .ends(2)
        .says("cannot write");
    assert!(results(&desk, "out") == old && desk.unfinished("out").is_empty());
    run_in_shell(&desk, ":", "solve level.yaml > /dev/full").ends(2).says("No space left");
    desk.run("board level.yaml -o level.yaml/out").ends(2).says("cannot create the folder");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let desk = Desk::with(CELLAR);
    for line in ["solve level.yaml", "check level.yaml --json", "narrate level.yaml", "schema", "completions bash"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(Run::of(desk.command().args(line.split(' ')).stdout(writer)).ends(0).err, "");
    }
}

fn filming(desk: &Desk) -> Child {
    let mut command = desk.command();
    let child =
        command.args("video level.yaml --fps 60 -j 1 -o out".split(' ')).stderr(Stdio::piped()).spawn().unwrap();
    eventually("a film being written", || (!desk.unfinished("out").is_empty()).then_some(()));
    child
}

#[test]
fn a_second_run_is_turned_away_and_ctrl_c_leaves_nothing_half_written() {
    let desk = Desk::with(CELLAR);
    let first = filming(&desk);
    let signal =
        |name: &str| assert!(Command::new("kill").args([name, &first.id().to_string()]).status().unwrap().success());
    signal("-STOP");
    desk.run("video level.yaml --format json --fps 1 -o out")
        .ends(2)
        .says("another `levelboard video` is writing in out");
    desk.sketch();
    signal("-INT");
    signal("-CONT");
    let ended = first.wait_with_output().unwrap();
    assert!(ended.status.code() == Some(130) && String::from_utf8_lossy(&ended.stderr).contains("Interrupted"));
    assert!(desk.unfinished("out").is_empty() && !desk.path("out/cinematic.mp4").exists());

    let mut killed = filming(&desk);
    killed.kill().and_then(|()| killed.wait()).unwrap();
    desk.film("fixed");
    assert!(desk.unfinished("out").is_empty());
}

#[test]
fn a_level_s_name_cannot_lead_out_of_the_output_folder() {
    let desk = Desk::with("");
    desk.write("...yaml", CELLAR.replace("The Cellar", "../../x"));
    desk.run("export pddl ...yaml").ends(0);
    assert!(desk.path("out/level/domain.pddl").exists());
}
