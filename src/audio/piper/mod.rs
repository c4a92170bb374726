//! Speaks with a Piper voice: a neural model that turns espeak-ng's phonemes into sound, and knows how long each is.

mod download;
mod onnx;
mod source;
mod timing;

use std::collections::HashMap;

use rten::{Model, ModelOptions, Value, op_registry};
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use super::Viseme;
use super::cache::digest;
use super::clauses::{CLAUSE_ENDS, closing_mark, pieces};
use super::delivery::Delivery;
use super::espeak::Espeak;
use super::signal::resample;
use super::speech::{SPEECH_RATE, Take};
use crate::base::diagnostic::{Diagnostic, Error};

#[cfg(test)]
pub(super) use onnx::toy_model;
pub(super) use source::Source;

/// The model has these letters for the start and end of a sentence, and for the gap after every other letter.
const START: char = '^';
const END: char = '$';
const GAP: char = '_';

/// The `.onnx.json` file.
#[derive(Deserialize)]
struct Settings {
    audio: Audio,
    espeak: Phonemes,
    inference: Inference,
    phoneme_type: Option<String>,
    #[serde(default)]
    phoneme_map: HashMap<String, Vec<String>>,
    phoneme_id_map: HashMap<String, Vec<i32>>,
    #[serde(default)]
    num_speakers: usize,
}

#[derive(Deserialize)]
struct Audio {
    sample_rate: u32,
}

#[derive(Deserialize)]
struct Phonemes {
    voice: String,
}

#[derive(Deserialize)]
struct Inference {
    noise_scale: f32,
    length_scale: f32,
    noise_w: f32,
}

pub(super) struct Piper {
    name: String,
    pub digest: u128,
    model: Model,
    settings: Settings,
}

impl Piper {
    fn load(name: &str, model: &[u8], settings: &[u8]) -> Result<Self, Error> {
        let bad = |cause: String| Diagnostic::error(format!("cannot use {name} as a Piper voice: {cause}"));
        let digest = digest(&[model, settings]);
        let settings: Settings =
            serde_json::from_slice(settings).map_err(|cause| bad(format!("its .onnx.json file is wrong: {cause}")))?;
        let has_marks = [START, END, GAP].iter().all(|mark| settings.phoneme_id_map.contains_key(&mark.to_string()));
        let checks = [
            (
                settings.phoneme_type.as_deref().is_none_or(|kind| kind.to_lowercase().ends_with("espeak")),
                "its `phoneme_type` is not `espeak`",
            ),
            ((8000..=96_000).contains(&settings.audio.sample_rate), "its `sample_rate` is not from 8000 to 96000"),
            ((0.1..=10.0).contains(&settings.inference.length_scale), "its `length_scale` is not from 0.1 to 10"),
            (has_marks, "its `phoneme_id_map` lacks `^`, `$` or `_`"),
        ];
        if let Some((_, cause)) = checks.iter().find(|(holds, _)| !holds) {
            return Err(bad(cause.to_string()).into());
        }
        let model =
            onnx::prepare(model).ok_or_else(|| bad("its .onnx file is damaged, or is another kind of model".into()))?;
        // Other operators are left out of the program.
        #[rustfmt::skip]
        let operators = op_registry!(
            Add, And, Cast, Ceil, Clip, Concat, ConstantOfShape, Conv, ConvTranspose, CumSum, Div, Equal, Erf, Exp,
            Expand, Flatten, Gather, GatherElements, GatherND, Gelu, Greater, GreaterOrEqual, Identity,
            LayerNormalization, LeakyRelu, Less, LessOrEqual, Log, MatMul, Mul, Neg, NonZero, Not, Pad, Pow,
            RandomNormalLike, Range, ReduceMax, ReduceMean, ReduceSum, Relu, Reshape, ScatterND, Shape, Sigmoid, Slice,
            Softmax, Softplus, Split, Sqrt, Squeeze, Sub, Tanh, Transpose, Unsqueeze, Where
        );
        let model = ModelOptions::with_ops(operators).load(model).map_err(|cause| bad(cause.to_string()))?;
        Ok(Self { name: name.to_owned(), digest, model, settings })
    }

    /// Returns the language of espeak-ng that the model learnt from.
    pub fn accent(&self) -> &str {
        &self.settings.espeak.voice
    }

    pub fn speakers(&self) -> usize {
        self.settings.num_speakers.max(1)
    }

    pub fn speak(
        &self,
        text: &str,
        espeak: &Espeak,
        language: &str,
        speaker: usize,
        delivery: Delivery,
    ) -> Result<Take, Error> {
        let letters = self.letters(text, espeak, language)?;
        if letters.iter().all(|&letter| Viseme::of_ipa(letter).is_none()) {
            return Ok(Take { samples: Vec::new(), shapes: Vec::new() });
        }
        let spaced = [START].iter().chain(&letters).flat_map(|&letter| [letter, GAP]).chain([END]);
        let ids_of =
            |letter: char| self.settings.phoneme_id_map[&letter.to_string()].iter().map(move |&id| (letter, id));
        let (tokens, ids): (Vec<char>, Vec<i32>) = spaced.flat_map(ids_of).unzip();
        // The model has one pitch. So it speaks too slowly and is played faster, which also makes the speaker smaller.
        let speed = libm::exp2f(delivery.semitones / 12.0);
        let (samples, lengths) = self.run(ids, speaker, speed / delivery.pace).map_err(|cause| {
            Diagnostic::missing_tool(format!("the Piper voice {} cannot speak \"{text}\": {cause}", self.name))
        })?;
        let samples =
            resample(&samples, f64::from(speed) * f64::from(self.settings.audio.sample_rate) / f64::from(SPEECH_RATE));
        Ok(Take { shapes: timing::shapes(&tokens, &lengths, samples.len() as f32 / SPEECH_RATE as f32), samples })
    }

    /// Returns the phonemes and marks of `text` that the model knows. It takes its tune from the punctuation, which
    /// espeak-ng drops.
    fn letters(&self, text: &str, espeak: &Espeak, language: &str) -> Result<Vec<char>, Error> {
        let mut clauses = Vec::new();
        for clause in pieces(text, CLAUSE_ENDS, 0) {
            let mark = closing_mark(clause, CLAUSE_ENDS).map_or('.', |mark| match mark {
                '？' => '?',
                '！' => '!',
                '。' | '…' => '.',
                mark if mark.is_ascii() => mark,
                _ => ',',
            });
            let phonemes = espeak.phonemes(clause, language)?.replace('_', "");
            clauses.push(format!("{}{mark}", Vec::from_iter(phonemes.split_whitespace()).join(" ")));
        }
        let Settings { phoneme_map, phoneme_id_map, .. } = &self.settings;
        let mapped =
            |letter: char| phoneme_map.get(&letter.to_string()).map_or(letter.to_string(), |others| others.concat());
        let letters: String = clauses.join(" ").nfd().map(mapped).collect();
        Ok(letters.chars().filter(|letter| phoneme_id_map.contains_key(&letter.to_string())).collect())
    }

    /// Runs the model, and returns the samples and the length of each id in a unit of the model's own.
    fn run(
        &self,
        ids: Vec<i32>,
        speaker: usize,
        slowness: f32,
    ) -> Result<(Vec<f32>, Vec<f32>), Box<dyn std::error::Error>> {
        let (Inference { noise_scale, length_scale, noise_w }, count) = (&self.settings.inference, ids.len());
        let mut inputs = vec![
            (self.model.node_id("input")?, Value::from_shape([1, count], ids)?.into()),
            (self.model.node_id("input_lengths")?, Value::from_shape([1], vec![count as i32])?.into()),
            (
                self.model.node_id("scales")?,
                Value::from_shape([3], vec![*noise_scale, length_scale * slowness, *noise_w])?.into(),
            ),
        ];
        if let Some(id) = self.model.find_node("sid") {
            inputs.push((id, Value::from_shape([1], vec![speaker as i32])?.into()));
        }
        let &[sound, .., lengths] = self.model.output_ids() else { return Err("it has no output".into()) };
        let numbers = |value: Value| {
            value
                .into_tensor::<f32>()
                .map(|tensor| tensor.into_data())
                .filter(|numbers| numbers.iter().all(|number| number.is_finite()))
        };
        match self.model.run_n(inputs, [sound, lengths], None)?.map(numbers) {
            [Some(samples), Some(lengths)] if lengths.len() == count => Ok((samples, lengths)),
            _ => Err("its output is not speech".into()),
        }
    }
}
