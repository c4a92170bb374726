//! What `video` writes. Needs `ffprobe`, from FFmpeg, as a player that owes nothing to our encoder.

use std::process::{Command, Stdio};

use serde_json::Value;

use crate::support::{CELLAR, Desk, items, picture};

const SMALL: &str = "video level.yaml --size 128x72 --fps 3";

/// It decodes every frame, and must have no complaint.
pub fn probe(desk: &Desk, name: &str) -> Value {
    let flags = "-v error -count_frames -show_streams -show_chapters -of json";
    let done = Command::new("ffprobe")
        .args(flags.split(' '))
        .arg(desk.path(name))
        .output()
        .expect("install ffmpeg, or run .ci/run");
    assert_eq!(String::from_utf8_lossy(&done.stderr), "");
    serde_json::from_slice(&done.stdout).unwrap()
}

/// The width, the height and the number of frames.
pub fn shape(desk: &Desk, name: &str) -> [u64; 3] {
    let stream = &probe(desk, name)["streams"][0];
    [
        stream["width"].as_u64().unwrap(),
        stream["height"].as_u64().unwrap(),
        stream["nb_read_frames"].as_str().unwrap().parse().unwrap(),
    ]
}

#[test]
fn every_mode_plays_for_the_same_length_with_a_chapter_and_a_subtitle_for_each_step() {
    let desk = Desk::with(CELLAR.replace("takes {what}", "takes <{what}> & schlüpft"));
    let run = desk.run(&format!("{SMALL} --camera all -o out")).ends(0);
    // Only progress is reported, and each line of that ends with its seconds.
    assert!(run.err.lines().all(|line| line.ends_with(" s)")), "{}", run.err);
    let modes = ["cinematic", "first-person", "third-person", "godlike", "fixed"].map(|mode| format!("out/{mode}.mp4"));
    let shapes = modes.each_ref().map(|name| shape(&desk, name));
    assert!(shapes[0][2] > 20 && shapes.iter().all(|one| *one == [128, 72, shapes[0][2]]), "{shapes:?}");
    assert!(modes.array_windows().all(|[one, other]| desk.read(one) != desk.read(other)));
    let (chapters, subtitles) = (&probe(&desk, &modes[0])["chapters"], desk.text("out/subtitles.vtt"));
    assert_eq!((items(chapters).len(), subtitles.matches(" --> ").count()), (4, 4));
    assert_eq!(
        [&chapters[1]["start_time"], &chapters[1]["tags"]["title"]],
        ["3.400000", "The thief takes <the key> & schlüpft."]
    );
    assert!(
        subtitles.contains("00:00:03.400 --> ")
            && subtitles.contains("\nThe thief takes &lt;the key&gt; &amp; schlüpft.\n")
    );
    let bytes = desk.read(&modes[0]);
    let place = |name: &[u8]| bytes.windows(4).position(|window| window == name).unwrap();
    assert!(place(b"moov") < place(b"mdat"), "a browser needs the index first");
}

#[test]
fn the_parts_of_a_film_are_the_whole_on_any_number_of_threads() {
    let desk = Desk::with(CELLAR);
    for flags in [
        "--jobs 1 -o one",
        "--jobs 3 -o three",
        "--format png -o whole",
        "--format png --frames 7..11 -o part",
        "--frames 7.. -o part",
    ] {
        desk.run(&format!("{SMALL} --renderer software {flags}")).ends(0);
    }
    assert!(desk.read("one/cinematic.mp4") == desk.read("three/cinematic.mp4"));
    let name = |folder: &str, frame: usize| format!("{folder}/cinematic/{frame:06}.png");
    assert!((7..11).all(|frame| desk.read(&name("whole", frame)) == desk.read(&name("part", frame))));
    assert!(!desk.path(&name("part", 6)).exists() && !desk.path(&name("part", 11)).exists());
    let frames = shape(&desk, "one/cinematic.mp4")[2];
    assert_eq!(shape(&desk, &format!("part/cinematic.000007-{frames:06}.mp4"))[2], frames - 7);
    desk.run("video level.yaml --size 128x72 --fps 1 --format png -o whole").ends(0);
    assert!(!desk.path(&name("whole", frames as usize - 1)).exists(), "frames of the longer film are left");
}

#[test]
fn modes_go_side_by_side_and_a_gif_is_short() {
    let desk = Desk::with_shipped("scenes/conversation");
    desk.run("video level.yaml --size 256x144 --fps 1 --camera fixed,godlike --side-by-side --no-subtitles -o out")
        .ends(0);
    let [width, height, seconds] = shape(&desk, "out/side-by-side.mp4");
    assert_eq!([width, height], [256, 72]);
    desk.run("video level.yaml --size 97x55 --fps 2 --format gif -o out").ends(0);
    let [width, height, frames] = shape(&desk, "out/cinematic.gif");
    assert!([width, height] == [97, 55] && (8..=20).contains(&frames) && frames < 2 * seconds, "{frames}");
}

#[test]
fn each_eye_and_each_screen_gets_its_own_picture() {
    let desk = Desk::with(CELLAR);
    desk.run(&format!("{SMALL} --camera third-person --stereo --format png --frames 12..13 -o out")).ends(0);
    assert!(desk.read("out/third-person.left/000012.png") != desk.read("out/third-person.right/000012.png"));
    let cave = include_str!("../../docs/examples/cave.yaml");
    desk.write("cave.yaml", cave);
    desk.run(&format!("{SMALL} --camera first-person --screens cave.yaml --format png --frames 12..13 -o out")).ends(0);
    let [(size, left), (_, front)] =
        ["left", "front"].map(|wall| picture(&desk.path(&format!("out/first-person.{wall}.right/000012.png"))));
    let is_alike = |row: &usize| left[row * 72 + 71].iter().zip(front[row * 72]).all(|(a, b)| a.abs_diff(b) < 25);
    assert!(size == [72, 72] && (0..72).filter(is_alike).count() > 55, "the walls do not meet");
    desk.write("cave.yaml", cave.replace("top-left: [-1.5, 1.5, 3]", "top-left: [0, 1.5, 3]"));
    desk.run("video level.yaml --screens cave.yaml")
        .ends(2)
        .says("cave.yaml:7")
        .says("not three corners of a rectangle");
    desk.write("cave.yaml", cave.replace("eye: [0, 0, 1.6]", "eye: [0, 2, 1.6]"));
    desk.run("video level.yaml --screens cave.yaml").ends(2).says("does not face the eye");
    desk.write("cave.yaml", cave.replace("  floor:", "  ../floor:"));
    desk.run("video level.yaml --screens cave.yaml").ends(2).says("letters, digits");
}

#[test]
fn a_run_that_is_killed_leaves_the_last_film_as_it_was() {
    let desk = Desk::with(CELLAR);
    desk.run(&format!("{SMALL} -o out")).ends(0);
    let before = desk.read("out/cinematic.mp4");
    let mut command = Command::new(env!("CARGO_BIN_EXE_levelboard"));
    let mut child = command
        .args("video level.yaml --fps 60 -o out".split(' '))
        .current_dir(desk.path(""))
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while desk.unfinished("out").is_empty() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success() && desk.read("out/cinematic.mp4") == before);
}

#[test]
fn sizes_and_rates_that_cannot_be_encoded_are_refused() {
    let desk = Desk::with(CELLAR);
    desk.run("video level.yaml --size 641x360").ends(2).says("try 640x360");
    desk.run("video level.yaml --size 9000x9000").ends(2).says("3840x2160");
    desk.run("video level.yaml --fps 0").ends(2).says("1 to 60");
    desk.run("video level.yaml --format gif --fps 60").ends(2).says("1 to 50");
    desk.run("video level.yaml --frames 9..4").ends(2).says("no frames from 9 up to 4");
    desk.run("video level.yaml --frames 9000..").ends(2).says("there is no frame 9000");
    desk.run("video level.yaml --follow butlr").ends(2).says("butler");
    assert!(!desk.path("out").exists());
}
