//! Loads a Piper voice from the user's disk, the cache, or the model hub.

use std::fs;
use std::path::{Path, PathBuf};

use super::Piper;
use super::download::{fetch, proxy_for};
use crate::audio::cache::Cache;
use crate::base::diagnostic::{Diagnostic, Error, closest};

const CATALOGUE: &str = "https://huggingface.co/rhasspy/piper-voices";
/// These names serve only for hints. Any other name is asked of the hub.
const WELL_KNOWN: [&str; 3] = ["en_GB-cori-high", "en_US-john-medium", "en_US-ljspeech-medium"];

pub(in crate::audio) enum Source {
    File(PathBuf),
    /// `path` is within the hub's repository, and has no extension.
    Hub {
        name: String,
        path: String,
    },
}

fn unknown(name: &str, problem: &str) -> Diagnostic {
    let lower = WELL_KNOWN.map(str::to_lowercase);
    let near = closest(name, lower.iter().map(String::as_str));
    let is_near = |known: &&str| {
        near.is_some_and(|near| known.eq_ignore_ascii_case(near)) || known.split('-').any(|part| part == name)
    };
    Diagnostic::error(format!("{problem} `{name}`")).hint(
        match WELL_KNOWN.into_iter().find(is_near).filter(|&known| known != name) {
            Some(known) => format!("did you mean `piper:{known}`?"),
            None => format!("names are like `piper:{}`; {CATALOGUE} lists them", WELL_KNOWN[2]),
        },
    )
}

impl Source {
    /// Returns `None` if `voice` does not look like a Piper voice.
    pub fn parse(voice: &str) -> Result<Option<Self>, Error> {
        let path = Path::new(voice);
        let is_model = |path: &Path| path.extension().is_some_and(|extension| extension == "onnx");
        if let Some(name) = voice.strip_prefix("piper:") {
            let is_word =
                |part: &str| !part.is_empty() && part.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
            let parts = <[&str; 3]>::try_from(Vec::from_iter(name.split('-')))
                .ok()
                .filter(|parts| parts.iter().copied().all(is_word));
            let [locale, speaker, quality] = parts.ok_or_else(|| unknown(name, "no Piper voice can be named"))?;
            let path = format!("{}/{locale}/{speaker}/{quality}/{name}", locale.split('_').next().unwrap_or(locale));
            Ok(Some(Self::Hub { name: name.to_owned(), path }))
        } else if path.is_dir() {
            let entries = fs::read_dir(path).map_err(|cause| Error::io("read the folder", path, &cause))?;
            let mut models = Vec::from_iter(entries.flatten().map(|entry| entry.path()).filter(|path| is_model(path)));
            models.sort();
            match &models[..] {
                [] => Err(Diagnostic::error(format!("the folder {voice} holds no Piper voice"))
                    .hint("a voice is NAME.onnx with NAME.onnx.json")
                    .into()),
                [model] => Ok(Some(Self::File(model.clone()))),
                [first, ..] => Err(Diagnostic::error(format!("the folder {voice} holds {} voices", models.len()))
                    .hint(format!("name one, such as {}", first.display()))
                    .into()),
            }
        } else if is_model(path) || voice.contains(std::path::is_separator) {
            fs::metadata(path).map_err(|cause| Error::io("read the voice", path, &cause))?;
            Ok(Some(Self::File(path.to_owned())))
        } else {
            Ok(None)
        }
    }

    /// Loads the voice. `hub` is the address of the model hub, or of a mirror.
    pub fn load(&self, cache: &Cache, hub: &str) -> Result<Piper, Error> {
        match self {
            Self::File(path) => {
                let read = |doing, path: &Path| fs::read(path).map_err(|cause| Error::io(doing, path, &cause));
                let settings = read("read the voice's settings", &path.with_added_extension("json"))?;
                Piper::load(&path.display().to_string(), &read("read the voice", path)?, &settings)
            }
            Self::Hub { name, path } => {
                let [settings_entry, model_entry] = ["settings", "model"].map(|part| format!("voices/{name}.{part}"));
                if let Some((settings, model)) = cache.get(&settings_entry).zip(cache.get(&model_entry)) {
                    return Piper::load(name, &model, &settings);
                }
                let address =
                    format!("{}/rhasspy/piper-voices/resolve/main/{}.onnx", hub.trim_end_matches('/'), escaped(path));
                let (settings, model) = (download(name, &format!("{address}.json"))?, download(name, &address)?);
                // Only what loads is kept: a network's sign-in page is not a voice.
                Piper::load(name, &model, &settings).inspect(|_| {
                    cache.put(&settings_entry, &settings);
                    cache.put(&model_entry, &model);
                })
            }
        }
    }
}

/// Percent-encodes a path, as some names have letters such as `ã`.
fn escaped(path: &str) -> String {
    path.bytes().map(|byte| if byte.is_ascii() { char::from(byte).into() } else { format!("%{byte:02X}") }).collect()
}

fn download(name: &str, address: &str) -> Result<Vec<u8>, Diagnostic> {
    let proxy = proxy_for(address, |variable| std::env::var_os(variable))?;
    fetch(address, proxy).map_err(|cause| match cause {
        ureq::Error::StatusCode(404) => unknown(name, "the model hub has no Piper voice"),
        cause => Diagnostic::io(format!("cannot download the voice `{name}` from {address}: {cause}"))
            .hint("check HTTPS_PROXY and HF_ENDPOINT, or download its .onnx and .onnx.json files and give their folder as the voice"),
    })
}
