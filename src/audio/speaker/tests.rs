//! These tests run the real `espeak-ng`. Piper is a toy model, and its hub a server on this machine.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread::{self, JoinHandle};

use super::*;
use crate::audio::piper::toy_model;
use crate::audio::{Register, Viseme};

/// With the toy model, "a" and "m" last 0.2 and 0.1 seconds.
const TOY_SETTINGS: &str = r#"{
    "audio": {"sample_rate": 16000}, "espeak": {"voice": "es"},
    "inference": {"noise_scale": 0.6, "length_scale": 1, "noise_w": 0.8},
    "phoneme_id_map": {"^": [0], "$": [0], "_": [0], "a": [3200], "m": [1600]}
}"#;

fn open(voice: Option<&str>, accent: Option<&str>, cache: Option<&Path>, hub: &str) -> Result<Speaker, String> {
    let settings = VoiceSettings { voice: voice.map(Into::into), accent: accent.map(Into::into) };
    let speaker = Speaker::with(&settings, Path::new("espeak-ng"), Cache { folder: cache.map(Into::into) }, hub);
    speaker.map(|speaker| speaker.expect("these tests need espeak-ng")).map_err(|error| error.to_string())
}

fn speaker(voice: Option<&str>, accent: Option<&str>) -> Speaker {
    open(voice, accent, None, "").unwrap()
}

fn narrate(speaker: &Speaker, text: &str) -> Speech {
    speaker.say(text, Role::Narrator, Mood::Natural).unwrap()
}

fn shapes(speech: &Speech) -> Vec<Viseme> {
    speech.visemes.iter().map(|&(_, viseme)| viseme).filter(|&viseme| viseme != Viseme::Rest).collect()
}

#[track_caller]
fn assert_refused(result: Result<Speaker, String>, expected: &str) {
    let error = result.err().expect("it should be refused");
    assert!(error.contains(expected), "{error}");
}

/// Gives each answer, a status and a body, to one request. Returns its address, and then the paths asked for.
fn hub(answers: Vec<(u32, Vec<u8>)>) -> (String, JoinHandle<Vec<String>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/", listener.local_addr().unwrap());
    let answer = move |(status, body): (u32, Vec<u8>)| {
        let mut stream = listener.accept().unwrap().0;
        let request =
            Vec::from_iter(BufReader::new(&stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty()));
        let head = format!("HTTP/1.1 {status} -\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len());
        stream.write_all(&[head.as_bytes(), &body].concat()).unwrap();
        request[0].split(' ').nth(1).unwrap().to_owned()
    };
    (address, thread::spawn(move || answers.into_iter().map(answer).collect()))
}

#[test]
fn the_mouth_follows_the_words_and_rests_in_silence() {
    use Viseme::*;
    let speech = narrate(&speaker(None, None), "Fish. Who moves?");
    assert_eq!(shapes(&speech), [Ff, Ih, Ch, Ou, Pp, Ou, Ff, Ss]);
    assert!(speech.visemes[0].0 == 0.0 && speech.visemes.is_sorted_by(|a, b| a.0 < b.0));
    assert!(speech.visemes.last().is_some_and(|&(start, viseme)| viseme == Rest && start <= speech.seconds()));
    for pair in speech.visemes.windows(2).filter(|pair| pair[1].0 - pair[0].0 > 0.05) {
        let [from, to] = [pair[0].0 + 0.02, pair[1].0 - 0.02].map(|seconds| (seconds * 22_050.0) as usize);
        assert_eq!(speech.samples[from..to].iter().all(|sample| sample.abs() < 100), pair[0].1 == Rest, "{pair:?}");
    }
}

#[test]
fn text_stays_text() {
    let speaker = speaker(None, None);
    let says = |text| narrate(&speaker, text);
    assert_eq!(says("[[h@l'oU]]"), says("((h@l'oU))"));
    assert_eq!(says("a\u{1}400S b\0c"), says("a 400S b c"));
    assert!(shapes(&says("--version")).starts_with(&[Viseme::Ff, Viseme::Rr]));
    assert!(shapes(&says("<break time='9s'/>")).contains(&Viseme::Pp));
    for nothing in ["", " \n", "..."] {
        assert_eq!((says(nothing).seconds(), says(nothing).visemes), (0.0, vec![(0.0, Viseme::Rest)]));
    }
}

#[test]
fn parts_voices_accents_and_expressions_all_sound_different() {
    let folder = tempfile::tempdir().unwrap();
    let open = |voice, accent| open(voice, accent, Some(folder.path()), "").unwrap();
    let (speaker, text) = (open(Some("M8"), None), "Water.");
    let mut lines =
        Vec::from_iter([open(None, None), open(Some("m8"), Some("en_US"))].map(|other| narrate(&other, text)));
    lines.extend(Mood::ALL.iter().map(|&(_, expression)| speaker.say(text, Role::Narrator, expression).unwrap()));
    for register in [Register::Low, Register::Middle, Register::High, Register::Child] {
        lines.extend([0, 1, 4].map(|nth| speaker.say(text, Role::Character { register, nth }, Mood::Natural).unwrap()));
    }
    assert!((1..lines.len()).all(|index| !lines[..index].contains(&lines[index])));
}

#[test]
fn mistakes_are_refused_with_near_names() {
    let refusals = [
        (Some("anikka"), None, "did you mean `anika`?"),
        (Some("en-us"), None, "the name of an accent"),
        (Some("en_US-amy-low"), None, "did you mean `piper:en_US-amy-low`?"),
        (Some("piper:ljspeech"), None, "did you mean `piper:en_US-ljspeech-medium`?"),
        (Some("piper:a-../b-c"), None, "no Piper voice can be named"),
        (Some("nowhere/amy.onnx"), None, "cannot read the voice nowhere/amy.onnx"),
        (None, Some("en-gb-scotlnd"), "did you mean `en-gb-scotland`?"),
        (None, Some("en-australia"), "en-us"),
    ];
    refusals.into_iter().for_each(|(voice, accent, expected)| assert_refused(open(voice, accent, None, ""), expected));
}

#[test]
fn without_the_program_there_is_a_warning_and_no_download() {
    let folder = tempfile::tempdir().unwrap();
    let settings = VoiceSettings { voice: Some("piper:en_US-amy-low".into()), accent: None };
    let warning =
        Speaker::with(&settings, &folder.path().join("espeak-ng"), Cache { folder: None }, "").unwrap().err().unwrap();
    assert!(warning.to_string().starts_with("warning") && warning.to_string().contains("apt install espeak-ng"));
}

#[test]
fn the_cache_is_used_and_its_faults_only_cost_time() {
    let folder = tempfile::tempdir().unwrap();
    let speaker = open(None, None, Some(folder.path()), "").unwrap();
    let speech = narrate(&speaker, "Hello.");
    let file = fs::read_dir(folder.path().join("speech")).unwrap().next().unwrap().unwrap().path();
    let (whole, other) = (fs::read(&file).unwrap(), narrate(&speaker, "Goodbye."));
    speaker.cache.put(&format!("speech/{}", file.file_name().unwrap().display()), &other.to_bytes());
    assert_eq!(narrate(&speaker, "Hello."), other);
    for damaged in [&[][..], &whole[..whole.len() / 2], &[&whole[..999], &[!whole[999]], &whole[1000..]].concat()] {
        fs::write(&file, damaged).unwrap();
        assert!(narrate(&speaker, "Hello.") == speech && fs::read(&file).unwrap() == whole);
    }
    assert_eq!(narrate(&open(None, None, Some(&file), "").unwrap(), "Hello."), speech);
}

#[test]
fn piper_times_the_mouth_itself_and_its_noise_is_seeded() {
    let folder = tempfile::tempdir().unwrap();
    let load = || open(folder.path().to_str(), None, None, "");
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    assert_refused(load(), "holds no Piper voice");
    write("toy.onnx", &toy_model()[..60]);
    assert_refused(load(), "toy.onnx.json");
    write("toy.onnx.json", TOY_SETTINGS.replace("16000", "0").as_bytes());
    assert_refused(load(), "`sample_rate`");
    write("toy.onnx.json", TOY_SETTINGS.as_bytes());
    assert_refused(load(), "is damaged");
    write("toy.onnx", &toy_model());
    let speech = narrate(&load().unwrap(), "Mama");
    let rounded = Vec::from_iter(speech.visemes.iter().map(|&(start, viseme)| ((start * 10.0).round() as u32, viseme)));
    assert_eq!(rounded, [(0, Viseme::Pp), (1, Viseme::Aa), (3, Viseme::Pp), (4, Viseme::Aa), (6, Viseme::Rest)]);
    assert_eq!(narrate(&load().unwrap(), "Mama"), speech);
    write("other.onnx", b"");
    assert_refused(load(), "holds 2 voices");
}

#[test]
fn a_voice_is_fetched_once_and_only_a_good_one_is_kept() {
    let (folder, settings) = (tempfile::tempdir().unwrap(), (200, TOY_SETTINGS.as_bytes().to_vec()));
    let (address, server) = hub(vec![
        (404, vec![]),
        (503, vec![]),
        settings.clone(),
        (200, b"<html>".to_vec()),
        settings,
        (200, toy_model()),
    ]);
    let fetch = |voice| open(Some(voice), None, Some(folder.path()), &address);
    assert_refused(fetch("piper:en_US-jon-medium"), "did you mean `piper:en_US-john-medium`?");
    assert_refused(fetch("piper:pt_PT-joão-low"), "cannot download");
    assert_refused(fetch("piper:pt_PT-joão-low"), "is damaged");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    let speech = narrate(&fetch("piper:pt_PT-joão-low").unwrap(), "Mama");
    assert_eq!(
        server.join().unwrap()[5],
        "/rhasspy/piper-voices/resolve/main/pt/pt_PT/jo%C3%A3o/low/pt_PT-jo%C3%A3o-low.onnx"
    );
    assert_eq!(narrate(&fetch("piper:pt_PT-joão-low").unwrap(), "Mama"), speech);
}
