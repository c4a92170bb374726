//! Runs the `espeak-ng` program. None of it is linked, as it is under the GPL.

mod align;
mod phones;
mod spectrum;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::delivery::Delivery;
use super::signal::resample;
use super::speech::{SPEECH_RATE, Take};
use crate::base::diagnostic::{Diagnostic, Error};

/// This is a little slower than espeak-ng's own 175, and easier to follow.
const WORDS_PER_MINUTE: f32 = 168.0;
/// espeak-ng's pitch runs from 0 to 99. This is its default, and a semitone is about so many steps.
const DEFAULT_PITCH: f32 = 50.0;
const PITCH_STEPS_PER_SEMITONE: f32 = 6.0;

pub(super) struct Espeak {
    program: PathBuf,
    /// The version also names the folder of the program's data.
    pub version: String,
    /// Each language has its name in lower case, and its file. Of several with one name, the first is the best.
    languages: Vec<(String, String)>,
    variants: Vec<String>,
}

/// Runs the program. Text goes in by a pipe, so that it cannot be taken for an option.
fn run(program: &Path, arguments: &[&str], text: &str) -> io::Result<Vec<u8>> {
    let mut command = Command::new(program);
    let mut child =
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    // A clause fits in the pipe. If the program has died, its status says more than this would.
    // Versions 1.51 and 1.52 drop the last byte that they read, so that byte is a line end.
    let _ = child.stdin.take().map(|mut input| input.write_all(format!("{text}\n").as_bytes()));
    let output = child.wait_with_output()?;
    let complaint =
        || io::Error::other(format!("{} {}", output.status, String::from_utf8_lossy(&output.stderr).trim()));
    if output.status.success() { Ok(output.stdout) } else { Err(complaint()) }
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Diagnostic::missing_tool(format!("espeak-ng cannot speak: {cause}")).into()
}

/// Reads the languages from rows such as `2  en-gb  --/M  English_(Great_Britain)  gmw/en  (en 2)`, where a lower
/// number is preferred.
fn languages(table: &str) -> Vec<(String, String)> {
    let mut ranked = Vec::new();
    for row in table.lines().skip(1) {
        let cells = Vec::from_iter(row.split_whitespace());
        let [rank, name, _, _, file, others @ ..] = &cells[..] else { continue };
        let others = others.join(" ");
        let others =
            others.split(['(', ')']).filter_map(|other| other.split_once(' ')).filter(|(name, _)| !name.is_empty());
        for (name, rank) in [(*name, *rank)].into_iter().chain(others) {
            ranked.push((rank.parse().unwrap_or(u8::MAX), name.to_lowercase(), file.to_string()));
        }
    }
    ranked.sort();
    ranked.into_iter().map(|(_, name, file)| (name, file)).collect()
}

/// Reads the names of the variants. Their files are in `!v`, and one has a space in its name.
fn variants(table: &str) -> Vec<String> {
    let name = |row: &str| Some(row.split_once("!v")?.1.get(1..)?.split('(').next()?.trim().to_owned());
    table.lines().filter_map(name).collect()
}

/// Returns the samples of a mono WAV stream, whose header cannot know its length.
fn samples(wav: &[u8]) -> Option<Vec<f32>> {
    let (head, data) = wav.split_at_checked(44).filter(|(head, _)| head.starts_with(b"RIFF"))?;
    let rate = u32::from_le_bytes(*head[24..].first_chunk()?);
    let samples = data.as_chunks().0.iter().map(|&bytes| f32::from(i16::from_le_bytes(bytes)) / 32_768.0);
    (rate >= 8000).then(|| resample(&Vec::from_iter(samples), f64::from(rate) / f64::from(SPEECH_RATE)))
}

impl Espeak {
    /// Asks the program for its voices, or fails with a warning that says what to install.
    pub fn find(program: &Path) -> Result<Self, Diagnostic> {
        let ask = |option| {
            run(program, &[option], "").map(|answer| String::from_utf8_lossy(&answer).into_owned()).map_err(|cause| {
                let state = if cause.kind() == io::ErrorKind::NotFound { "is not installed".to_owned() } else { format!("does not run ({cause})") };
                Diagnostic::warning(format!("there is no speech, as the `espeak-ng` program {state}")).hint(
                    "install it with `apt install espeak-ng`, `brew install espeak-ng` or `winget install eSpeak-NG.eSpeak-NG`; Piper voices need it too",
                )
            })
        };
        let (languages, variants) = (languages(&ask("--voices")?), variants(&ask("--voices=variant")?));
        Ok(Self { program: program.to_owned(), version: ask("--version")?, languages, variants })
    }

    /// Returns a language's file. After a language's own name, such as `en-gb`, espeak-ng would silently ignore a
    /// variant.
    pub fn language(&self, name: &str) -> Result<&str, Diagnostic> {
        let wanted = name.trim().to_lowercase().replace('_', "-");
        let found = self.languages.iter().find(|(known, _)| *known == wanted);
        found.map(|(_, file)| file.as_str()).ok_or_else(|| {
            let names = self.languages.iter().map(|(name, _)| name.as_str());
            let stem = format!("{}-", wanted.split('-').next().unwrap_or_default());
            let kin = Vec::from_iter(names.clone().filter(|name| format!("{name}-").starts_with(&stem)));
            let error = Diagnostic::error(format!("there is no accent `{name}` in `espeak-ng --voices`"));
            error.suggest(&wanted, if kin.is_empty() { names.collect() } else { kin })
        })
    }

    /// Returns a variant's name as espeak-ng spells it.
    pub fn variant(&self, name: &str) -> Option<&str> {
        self.variants().find(|known| known.eq_ignore_ascii_case(name.trim()))
    }

    pub fn variants(&self) -> impl Iterator<Item = &str> {
        self.variants.iter().map(String::as_str)
    }

    /// Returns the IPA of `text`: a line for each clause, with spaces between words and `_` between phonemes.
    pub fn phonemes(&self, text: &str, language: &str) -> Result<String, Error> {
        let ipa =
            run(&self.program, &["--stdin", "-b1", "-v", language, "-q", "--ipa", "--sep=_"], text).map_err(failed)?;
        // Marks of language, such as `(en)` around a foreign word, are dropped.
        Ok(String::from_utf8_lossy(&ipa).split(['(', ')']).step_by(2).collect())
    }

    pub fn speak(&self, text: &str, language: &str, variant: Option<&str>, delivery: Delivery) -> Result<Take, Error> {
        let voice = variant.map_or(language.to_owned(), |variant| format!("{language}+{variant}"));
        let speed = (WORDS_PER_MINUTE * delivery.pace).round() as u32;
        // At full amplitude, some variants clip.
        let pitch = (DEFAULT_PITCH + PITCH_STEPS_PER_SEMITONE * delivery.semitones).round().clamp(0.0, 99.0);
        let options =
            ["--stdin", "-b1", "-v", &voice, "-a70", &format!("-s{speed}"), &format!("-p{pitch}"), "--stdout"];
        let wav = run(&self.program, &options, text).map_err(failed)?;
        let samples = samples(&wav).ok_or_else(|| failed(format!("it gave no sound for \"{text}\"")))?;
        Ok(Take { shapes: align::align(&self.phonemes(text, language)?, &samples, speed), samples })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_program_that_drops_the_last_byte_still_gets_all_of_the_text() {
        let heard = super::run("head".as_ref(), &["-c", "-1"], "café").unwrap();
        assert_eq!(heard, "café".as_bytes());
    }
}
