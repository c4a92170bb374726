//! Reads a map's files, and takes values out of their JSON with errors that say where.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use glam::DVec2;
use serde_json::Value as Json;

use crate::base::diagnostic::{Diagnostic, Error, Report, Source, Span};
pub(crate) use crate::base::gltf_file::beside;
use crate::base::text_file;
use crate::import::map::Value;

const MAX_MIB: u64 = 512;
/// A parsed text takes many times its size in memory.
const MAX_TEXT_MIB: usize = 64;
/// Names are copied to whatever bears them, so the rest of a longer one is dropped.
const MAX_TEXT_CHARS: usize = 200;
/// One tile or entity may have this many fields.
pub(crate) const MAX_FIELDS: usize = 256;

/// A map and all that it refers to share one allowance, however often a file is named.
#[derive(Default)]
pub(crate) struct Files {
    bytes_read: u64,
}

impl Files {
    pub fn bytes(&mut self, path: &Path) -> Result<Vec<u8>, Error> {
        let failed = |cause| Error::io("read", path, &cause);
        let refused = |cause: &str| Diagnostic::error(format!("cannot read {}: {cause}", path.display()));
        let (about, mut bytes) = (path.metadata().map_err(failed)?, Vec::new());
        if !about.is_file() {
            return Err(refused("it is not a file").into());
        }
        self.bytes_read = self.bytes_read.saturating_add(about.len());
        if self.bytes_read > MAX_MIB << 20 {
            return Err(Diagnostic::too_large(format!(
                "cannot read {}: the map's files come to over {MAX_MIB} MiB",
                path.display()
            ))
            .into());
        }
        File::open(path).and_then(|file| file.take(about.len()).read_to_end(&mut bytes)).map_err(failed)?;
        if bytes.starts_with(b"version https://git-lfs") {
            return Err(refused("it is a Git LFS pointer").hint("run `git lfs pull`").into());
        }
        Ok(bytes)
    }

    pub fn document(&mut self, path: &Path) -> Result<Json, Error> {
        document(path, &self.bytes(path)?)
    }
}

/// Parses JSON, or reads Tiled's XML as the JSON that Tiled would write for it.
pub(crate) fn document(path: &Path, bytes: &[u8]) -> Result<Json, Error> {
    let (name, mut report) = (path.display().to_string(), Report::default());
    if bytes.len() > MAX_TEXT_MIB << 20 {
        let error = Diagnostic::too_large(format!("{name} is larger than {MAX_TEXT_MIB} MiB"));
        return Err(error.hint("save its levels as separate files, or a model as .glb").into());
    }
    let source = text_file::decode(&name, bytes, &mut report);
    report.finish()?;
    match source.text.trim_start().chars().next() {
        Some('<') => Ok(super::tiled::from_xml(&source)?),
        Some('{' | '[') => Ok(serde_json::from_str(&source.text).map_err(|cause| {
            Diagnostic::error(format!("not valid JSON: {cause}")).at(&place(&source, cause.line(), cause.column()))
        })?),
        _ => Err(no_map(path).into()),
    }
}

pub(crate) fn no_map(path: &Path) -> Diagnostic {
    Diagnostic::error(format!("{} is not an LDtk project, a Tiled map or a glTF scene", path.display()))
        .hint("give a .ldtk, .tmx, .tmj, .world, .gltf or .glb file")
}

/// `line` and `column` are counted from 1.
pub(crate) fn place(source: &Arc<Source>, line: usize, column: usize) -> Span {
    let start: usize = source.text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    let at = (start + column).min(source.text.len()).saturating_sub(1);
    Span::new(source, at..at + 1)
}

/// Lists the files in the folder of `file` in order, without the `._` twins that macOS leaves on foreign disks.
pub(crate) fn names_beside(file: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(file.with_file_name(".")).into_iter().flatten().flatten();
    let mut names = Vec::from_iter(entries.filter_map(|entry| entry.file_name().into_string().ok()));
    names.retain(|name| !name.starts_with("._"));
    names.sort_unstable();
    names
}

pub(crate) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Says in what part of a map an error lies.
pub(crate) fn inside(part: impl std::fmt::Display) -> impl Fn(Diagnostic) -> Diagnostic {
    move |error| error.in_part(&part.to_string())
}

/// A missing key and `null` are alike. XML has only text, so a number may be written as text.
pub(crate) trait JsonFields {
    fn text(&self, key: &str) -> String;
    fn number_or(&self, key: &str, default: f64) -> Result<f64, Diagnostic>;
    fn list(&self, key: &str) -> Result<&[Json], Diagnostic>;

    fn number(&self, key: &str) -> Result<f64, Diagnostic> {
        let number = Some(self.number_or(key, f64::NAN)?).filter(|number| !number.is_nan());
        number.ok_or_else(|| Diagnostic::error(format!("`{key}` is missing")))
    }

    fn positive(&self, key: &str) -> Result<f64, Diagnostic> {
        let number = Some(self.number(key)?).filter(|&number| number > 0.0);
        number.ok_or_else(|| Diagnostic::error(format!("`{key}` must be above 0")))
    }

    fn pair(&self, x: &str, y: &str) -> Result<DVec2, Diagnostic> {
        Ok(DVec2::new(self.number_or(x, 0.0)?, self.number_or(y, 0.0)?))
    }

    /// Reads a list of exactly `N` numbers.
    fn numbers<const N: usize>(&self, key: &str) -> Result<Option<[f64; N]>, Diagnostic> {
        let numbers = Option::<Vec<f64>>::from_iter(self.list(key)?.iter().map(as_number));
        let wrong = || Diagnostic::error(format!("`{key}` is not {N} numbers"));
        match numbers.ok_or_else(wrong)? {
            numbers if numbers.is_empty() => Ok(None),
            numbers => numbers.try_into().map(Some).map_err(|_| wrong()),
        }
    }
}

impl JsonFields for Json {
    fn text(&self, key: &str) -> String {
        as_text(&self[key])
    }

    fn number_or(&self, key: &str, default: f64) -> Result<f64, Diagnostic> {
        let number = if self[key].is_null() { Some(default) } else { as_number(&self[key]) };
        number.ok_or_else(|| Diagnostic::error(format!("`{key}` is not a usable number: `{}`", self.text(key))))
    }

    fn list(&self, key: &str) -> Result<&[Json], Diagnostic> {
        match &self[key] {
            Json::Array(items) => Ok(items),
            Json::Null => Ok(&[]),
            _ => Err(Diagnostic::error(format!("`{key}` is not a list"))),
        }
    }
}

pub(crate) fn as_number(value: &Json) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).filter(|number| number.abs() < 1e12)
}

/// `3.0` is as good as `3`.
pub(crate) fn as_whole(value: &Json) -> Option<usize> {
    as_number(value).filter(|number| *number >= 0.0 && number.fract() == 0.0).map(|number| number as usize)
}

pub(crate) fn as_text(value: &Json) -> String {
    match value {
        Json::String(text) => text.trim().chars().take(MAX_TEXT_CHARS).collect(),
        Json::Number(_) | Json::Bool(_) => value.to_string(),
        _ => String::new(),
    }
}

/// Adds a value of any shape. The members of an object become fields of their own.
pub(crate) fn add_field(fields: &mut Vec<(String, Value)>, name: &str, value: &Json) {
    let name = || name.chars().take(MAX_TEXT_CHARS).collect::<String>();
    match (value, as_text(value)) {
        _ if fields.len() >= MAX_FIELDS => {}
        (Json::Array(items), _) => items.iter().for_each(|item| add_field(fields, &name(), item)),
        (Json::Object(members), _) => members.iter().for_each(|(name, value)| add_field(fields, name, value)),
        (Json::Null, _) => {}
        (_, text) => fields.push((name(), text.to_lowercase().parse().map_or(Value::Text(text), Value::Flag))),
    }
}
