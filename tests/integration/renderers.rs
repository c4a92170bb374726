//! The OpenGL renderer against the software one. Needs Mesa, which `.ci/run` installs.
#![cfg(target_os = "linux")]

use crate::support::{CELLAR, Desk, picture};

#[track_caller]
fn assert_alike(desk: &Desk, name: &str) {
    let [(size, ours), (their_size, theirs)] =
        ["software", "gl"].map(|folder| picture(&desk.path(&format!("{folder}/{name}"))));
    let differences =
        Vec::from_iter(ours.as_flattened().iter().zip(theirs.as_flattened()).map(|(a, b)| usize::from(a.abs_diff(*b))));
    let (mean, far) = (
        differences.iter().sum::<usize>() as f64 / differences.len() as f64,
        differences.iter().filter(|&&by| by > 40).count(),
    );
    assert!(
        size == their_size && ours != theirs && mean < 1.5 && far * 200 < differences.len(),
        "{name}: {mean:.2} on average, {far} far apart"
    );
}

#[test]
fn frames_look_the_same_under_every_kind_of_lens() {
    let desk = Desk::with(format!("{CELLAR}film: {{godlike: {{projection: orthographic}}}}"));
    desk.write("camera-trees/cover.yaml", "root: {sequence: [{cut: medium}, {focus: actor}, {wait: 9}]}");
    desk.write("notes.yaml", "depth-of-field: 1");
    for renderer in ["software", "gl"] {
        let flags = "--camera cinematic,godlike,first-person --director notes.yaml --stereo --format png --size 480x270 --fps 1 --frames 5..6";
        desk.run(&format!("video level.yaml {flags} --renderer {renderer} -o {renderer}")).ends(0);
        desk.run(&format!("video level.yaml --camera godlike --format png --size 480x270 --fps 1 --frames 5..6 --renderer {renderer} -o {renderer}")).ends(0);
    }
    for film in ["cinematic.left", "first-person.right", "godlike.left", "godlike"] {
        assert_alike(&desk, &format!("{film}/000005.png"));
    }
}

#[test]
fn panels_look_the_same_in_colour_and_in_pencil() {
    let desk = Desk::with(CELLAR);
    for medium in ["", " --pencil"] {
        for renderer in ["software", "gl"] {
            desk.run(&format!("board level.yaml --top 1 --grid 6x5{medium} --renderer {renderer} -o {renderer}"))
                .ends(0);
        }
        (1..=4).for_each(|panel| assert_alike(&desk, &format!("solution-01/panel-0{panel}.png")));
    }
}

#[test]
fn with_no_driver_auto_falls_back_quietly_and_gl_says_what_is_missing() {
    let desk = Desk::with(CELLAR);
    let run = |renderer: &str| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_levelboard"));
        command
            .args("video level.yaml --size 64x36 --frames 0..1 --renderer".split(' '))
            .arg(renderer)
            .current_dir(desk.path(""));
        let done = command.env("__EGL_VENDOR_LIBRARY_FILENAMES", desk.path("none.json")).output().unwrap();
        (done.status.code(), String::from_utf8(done.stderr).unwrap())
    };
    let ((status, error), (auto_status, progress)) = (run("gl"), run("auto"));
    assert!(status == Some(2) && error.contains("cannot draw with OpenGL") && error.contains("libegl1"), "{error}");
    assert!(auto_status == Some(0) && progress.lines().all(|line| line.starts_with("drawing: ")), "{progress}");
}
