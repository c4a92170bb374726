//! `video`. Needs `ffprobe`, from FFmpeg, as a player that owes nothing to our encoder.

use std::process::Command;

use crate::support::{CELLAR, Desk};

#[test]
fn every_mode_plays_and_has_the_same_length() {
    let desk = Desk::with(CELLAR);
    let run = desk.run("video level.yaml --camera all --size 128x72 --fps 3 -o out").ends(0);
    assert!(run.err.lines().all(|line| line.starts_with("drawing: ")), "{}", run.err);
    let modes = ["cinematic", "first-person", "third-person", "godlike", "fixed"].map(|mode| format!("out/{mode}.mp4"));
    let streams = modes.each_ref().map(|name| {
        let flags = "-v error -count_frames -show_entries stream=codec_name,width,height,nb_read_frames -of csv";
        let done = Command::new("ffprobe")
            .args(flags.split(' '))
            .arg(desk.path(name))
            .output()
            .expect("install ffmpeg, or run .ci/run");
        assert_eq!(String::from_utf8_lossy(&done.stderr), "");
        String::from_utf8(done.stdout).unwrap()
    });
    let frames: usize = streams[0].strip_prefix("stream,h264,128,72,").unwrap().trim().parse().unwrap();
    assert!(frames > 20 && streams.iter().all(|stream| *stream == streams[0]), "{streams:?}");
    assert!(modes.array_windows().all(|[one, other]| desk.read(one) != desk.read(other)));
    assert!(desk.text("out/subtitles.vtt").contains("00:00:03.250 --> "));
    assert!(desk.text("out/subtitles.vtt").contains("\nThe thief takes the key.\n"));
}

#[test]
fn sizes_and_rates_that_cannot_be_encoded_are_refused() {
    let desk = Desk::with(CELLAR);
    desk.run("video level.yaml --size 641x360").ends(2).says("try 640x360");
    desk.run("video level.yaml --size 9000x9000").ends(2).says("3840x2160");
    desk.run("video level.yaml --fps 0").ends(2).says("1 to 60");
    assert!(!desk.path("out").exists());
}
