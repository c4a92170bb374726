//! Runs the program in a folder of its own.

use std::path::{Path, PathBuf};
use std::process::Command;

use image::ImageEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use serde_json::Value;
use tempfile::TempDir;

/// With the packages that `.ci/run` installs.
pub const PYTHON: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/python/bin/python");

/// Two ways in, and a reaction.
pub const CELLAR: &str = "\
format: 1
title: The Cellar
hero: thief
rooms:
  hall: {theme: mansion}
  cellar: {theme: dungeon}
doors:
  - {name: gate, between: [hall, cellar], needs: [gate is open], look: barred}
cast:
  thief: {in: hall, look: burglar}
  butler: {in: hall}
things:
  key: {in: hall}
goal: [thief in cellar]
actions:
  take:
    with: {who: hero, what: item}
    needs: [who near what]
    effects: [who has what]
    says: \"{who} takes {what}.\"
  unlock:
    with: {who: hero, lock: gate}
    needs: [who near lock, who has key]
    effects: [lock is open]
  blow:
    with: {who: hero, lock: gate}
    needs: [who near lock]
    effects: [lock is open, lock is blown]
    cost: 5
    tags: [loud]
reactions:
  faint:
    with: {who: butler}
    when: [gate is blown]
    effects: [who is down]
styles:
  quiet: {without: [loud]}
";

pub struct Desk(TempDir);

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn shipped(name: &str) -> String {
    format!("{}/levels/{name}.yaml", env!("CARGO_MANIFEST_DIR"))
}

impl Desk {
    pub fn with_shipped(name: &str) -> Self {
        Self::with(std::fs::read(shipped(name)).unwrap())
    }

    /// With `level` as `level.yaml`.
    pub fn with(level: impl AsRef<[u8]>) -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.write("level.yaml", level);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }

    /// The files that are being written in `folder`.
    pub fn unfinished(&self, folder: &str) -> Vec<PathBuf> {
        let files = self.path(folder).join(".levelboard").read_dir().into_iter().flatten().flatten();
        files
            .map(|file| file.path())
            .filter(|path| path.extension().is_some_and(|ending| ending == "partial"))
            .collect()
    }

    /// The panels of the first solution of `level.yaml`, drawn small into `out`.
    pub fn sketch(&self) -> Vec<Value> {
        self.run("board level.yaml --top 1 --grid 6x5 -o out").ends(0);
        panels(&self.json("out/storyboard.json"), 0).to_vec()
    }

    /// The report on one camera mode of `level.yaml`. `flags` start with the mode.
    pub fn film(&self, flags: &str) -> Value {
        self.run(&format!("video level.yaml --format json --fps 12 -o out --camera {flags}")).ends(0);
        self.json(&format!("out/{}.json", flags.split(' ').next().unwrap()))
    }

    /// `line` is split at its spaces.
    pub fn run(&self, line: &str) -> Run {
        self.run_args(&Vec::from_iter(line.split(' ')))
    }

    pub fn run_args(&self, args: &[&str]) -> Run {
        Run::of(self.command().args(args))
    }

    /// With `input` on its standard input.
    pub fn feed(&self, line: &str, input: &str) -> Run {
        self.write("input", input);
        Run::of(self.command().args(line.split(' ')).stdin(std::fs::File::open(self.path("input")).unwrap()))
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_levelboard"));
        command.current_dir(self.0.path()).env("LEVELBOARD_CACHE", self.path("cache"));
        command
    }

    /// A story of `level.yaml`.
    pub fn story(&self, flags: &str) -> Value {
        self.run(format!("simulate level.yaml --json {flags}").trim()).ends(0).json()
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let done = command.output().unwrap();
        let [out, err] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: done.status.code().unwrap(), out, err }
    }

    #[track_caller]
    pub fn ends(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}\n{}", self.out, self.err);
        self
    }

    /// On either stream.
    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.out.contains(words) || self.err.contains(words), "no `{words}` in:\n{}\n{}", self.out, self.err);
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

pub fn panels(board: &Value, solution: usize) -> &[Value] {
    items(&board["solutions"][solution]["panels"])
}

pub fn texts<'v>(values: impl IntoIterator<Item = &'v Value>) -> Vec<&'v str> {
    values.into_iter().map(|value| value.as_str().unwrap()).collect()
}

/// The size and the pixels of an RGB PNG.
pub fn picture(path: &Path) -> ([usize; 2], Vec<[u8; 3]>) {
    let picture = image::load_from_memory(&std::fs::read(path).unwrap()).unwrap();
    assert_eq!(picture.color(), image::ColorType::Rgb8);
    ([picture.width() as usize, picture.height() as usize], picture.as_bytes().as_chunks().0.to_vec())
}

/// Encodes RGB pixels as a PNG.
pub fn png([width, height]: [usize; 2], rgb: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut file, CompressionType::Default, FilterType::Adaptive);
    encoder.write_image(rgb, width as u32, height as u32, image::ExtendedColorType::Rgb8).unwrap();
    file
}

pub fn point(value: &Value) -> [f64; 3] {
    [0, 1, 2].map(|axis| value[axis].as_f64().unwrap())
}

pub fn distance(a: &Value, b: &Value) -> f64 {
    point(a).iter().zip(point(b)).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt()
}

/// The steps of a story's events of one kind, but for walks.
pub fn deeds<'v>(story: &'v Value, kind: &str) -> Vec<&'v str> {
    let steps = texts(items(&story["events"]).iter().filter(|event| event["kind"] == kind).map(|event| &event["step"]));
    steps.into_iter().filter(|step| !step.starts_with("go ")).collect()
}
