//! `narrate`, and `video --narrate`. Needs `espeak-ng`, FFmpeg and Chromium.

use std::process::Command;

use serde_json::Value;

use crate::browser::Browser;
use crate::support::{CELLAR, Desk, Run, items, picture, shipped};
use crate::video::{probe, shape};

const SMALL: &str = "video level.yaml --narrate --size 96x54 --fps 2 -o out";
const RATE: usize = 8000;

/// As FFmpeg decodes it, in mono.
fn heard(desk: &Desk, name: &str) -> Vec<f32> {
    let flags = format!("-vn -ac 1 -ar {RATE} -f f32le -");
    let done = Command::new("ffmpeg").arg("-i").arg(desk.path(name)).args(flags.split(' ')).output().unwrap();
    done.stdout.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()
}

fn loudest(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |most, sample| sample.abs().max(most))
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn a_walkthrough_says_why_with_pronouns_and_joined_sentences() {
    let desk = Desk::with(CELLAR.replace("look: burglar", "look: burglar, pronoun: she"));
    let text = desk.run("narrate level.yaml").ends(0).out;
    assert!(text.contains("takes the key") && text.contains(" she ") && text.contains("is won"), "{text}");
    let text = desk.run_args(&["narrate", &shipped("seventh-floor")]).ends(0).out;
    assert!(text.contains(", so that he can ") && text.contains(", where he "), "{text}");
}

#[test]
fn a_story_is_told_by_its_goals_and_numbers_by_degree() {
    let desk = Desk::with_shipped("madame-bovary");
    desk.run("simulate level.yaml --save story.json").ends(0);
    let text = desk.run("narrate level.yaml --story story.json").ends(0).out;
    assert!(text.contains(" wants to ") && !text.contains(|letter: char| letter.is_ascii_digit()), "{text}");
    assert!(!text.contains(['[', '{']), "{text}");
}

#[test]
fn the_designer_words_it_and_tags_set_the_expression() {
    let own = "    narrates: \"{who} looks round. [frightened] Was that a step? [sic]\"\n    says:";
    let desk = Desk::with(CELLAR.replace("    says:", own));
    desk.write("phrasing/mine.yaml", "format: 1\nsentences: {won: [\"[surprised] Fancy that.\"]}");
    let report = desk.film("godlike --narrate");
    let mood_of =
        |text: &str| items(&report["narration"]).iter().find(|one| one["text"] == text).map(|one| &one["expression"]);
    assert_eq!(mood_of("Was that a step? [sic]").unwrap(), "frightened");
    assert_eq!(mood_of("Fancy that.").unwrap(), "surprised");
    desk.write("phrasing/mine.yaml", "format: 1\nsentences:\n  wish: [\"{who} longs to {gaol}.\"]");
    desk.run("narrate level.yaml").ends(2).says("mine.yaml:3").says("did you mean `goal`?");
}

#[test]
fn events_wait_for_their_sentences_alike_in_all_modes() {
    let wordy = format!("    narrates: \"{}\"\n    says:", "It is a long way down. ".repeat(8));
    let desk = Desk::with(CELLAR.replace("    says:", &wordy));
    let frames = |report: &Value| items(&report["frames"]).len();
    let [silent, godlike, cinematic] =
        ["godlike", "godlike --narrate", "cinematic --narrate"].map(|flags| desk.film(flags));
    assert!(frames(&godlike) > frames(&silent) + 4 * 12 && frames(&godlike) == frames(&cinematic));
    assert_eq!(godlike["narration"], cinematic["narration"]);
    let ends = |remark: &Value| number(&remark["from"]) + number(&remark["seconds"]);
    let remarks = items(&godlike["narration"]);
    assert!(remarks.windows(2).all(|pair| ends(&pair[0]) <= number(&pair[1]["from"])));
    assert!(ends(remarks.last().unwrap()) < frames(&godlike) as f64 / 12.0);
}

#[test]
fn without_a_voice_it_says_what_to_install_and_still_writes_the_subtitled_film() {
    let desk = Desk::with(CELLAR);
    Run::of(desk.command().env("PATH", desk.path("none")).args(SMALL.split(' '))).ends(0).says("apt install espeak-ng");
    assert!(shape(&desk, "out/cinematic.mp4")[2] > 10 && desk.text("out/subtitles.vtt").contains("is won"));
    desk.run(&format!("{SMALL} --accent en-gb-scotlnd")).ends(2).says("did you mean `en-gb-scotland`?");
}

#[test]
fn head_music_and_effects_can_each_be_turned_off() {
    let desk = Desk::with(CELLAR);
    let sound = |flags: &str| {
        desk.run(&format!("{SMALL} {flags}")).ends(0);
        heard(&desk, "out/cinematic.mp4")
    };
    let [music, effects] = ["--no-speech --no-effects", "--no-speech --no-music"].map(sound);
    let silent_share =
        |samples: &[f32]| samples.chunks(800).filter(|part| loudest(part) < 1e-3).count() * 80_000 / samples.len();
    assert!(silent_share(&music) < 15 && silent_share(&effects) > 30 && loudest(&effects) > 0.02);
    sound("--no-speech --no-music --no-effects");
    assert_eq!(items(&probe(&desk, "out/cinematic.mp4")["streams"]).len(), 1);
    let [with, without] = ["", " --no-head"].map(|flag| {
        desk.run(&format!("{SMALL} --format png --frames 4..5{flag}")).ends(0);
        picture(&desk.path("out/cinematic/000004.png")).1
    });
    let changed = Vec::from_iter((0..with.len()).filter(|&pixel| with[pixel] != without[pixel]));
    assert!(changed.len() > 100 && changed.iter().all(|pixel| pixel % 96 > 72 && pixel / 96 < 20));
}

#[test]
fn sound_and_lips_start_within_a_frame_of_each_other_after_ten_minutes() {
    const FPS: f64 = 24.0;
    let speech = "All of this goes on and on, and it is said only so that the time may pass. ".repeat(150);
    let level = CELLAR.replace("    says:", &format!("    narrates: \"{speech}\"\n    says:"));
    let desk = Desk::with(level);
    desk.write("phrasing/mine.yaml", "format: 1\nsentences: {won: [\"All over.\"]}");
    let film = "video level.yaml --narrate --camera fixed --no-music --no-effects --no-subtitles --size 32x32 -o out";
    desk.run(&format!("{film} --fps 1 --no-head")).ends(0);
    desk.run(&format!("{film} --format json --frames 0..1")).ends(0);
    let from = number(&items(&desk.json("out/fixed.000000-000001.json")["narration"]).last().unwrap()["from"]) - 0.15;
    assert!(from > 600.0, "{from}");
    let first = (from * FPS).ceil() as usize;
    desk.run(&format!("{film} --format json --frames {first}..{}", first + 20)).ends(0);
    let report = desk.json(&format!("out/fixed.{first:06}-{:06}.json", first + 20));
    let opens = first + items(&report["frames"]).iter().position(|frame| frame["viseme"] != "rest").unwrap();
    let (sound, start) = (heard(&desk, "out/fixed.mp4"), (from * RATE as f64) as usize);
    let sounds = start + sound[start..].iter().position(|sample| sample.abs() > 0.02).unwrap();
    let apart = sounds as f64 / RATE as f64 * FPS - opens as f64;
    assert!(apart.abs() < 1.0, "{apart} frames");
}

#[test]
fn swords_and_dragons_plays_with_sound_in_chromium() {
    let desk = Desk::with_shipped("swords-and-dragons");
    desk.run("simulate level.yaml --save story.json").ends(0);
    desk.run(&format!("{SMALL} --story story.json")).ends(0);
    desk.write("page.html", "<video src=out/cinematic.mp4></video><button onclick='film.play()'>Play</button><script>film = document.querySelector('video')</script>");
    let browser = Browser::new();
    browser.open(&format!("file://{}", desk.path("page.html").display()));
    browser.click("button");
    browser.wait_for("film.error || film.currentTime > 2");
    assert_eq!(browser.run("return film.error?.message"), Value::Null);
    assert_eq!(browser.run("return film.webkitAudioDecodedByteCount > 0 && film.webkitDecodedFrameCount > 0"), true);
    assert!(loudest(&heard(&desk, "out/cinematic.mp4")) > 0.2);
}
