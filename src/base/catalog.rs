//! Reads named entries from YAML files: the built-in ones, extended or overridden by a designer's own folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use serde::de::DeserializeOwned;

use crate::base::diagnostic::{Diagnostic, Error, Report};
use crate::base::text_file;
use crate::base::yaml::{self, Node, Value, keyword};

const FORMAT: i32 = 1;

/// A library, or the folder of a level, may hold these folders.
pub(crate) const LIBRARY_FOLDERS: [&str; 5] = ["kit", "panel-templates", "camera-idioms", "camera-trees", "phrasing"];
pub(crate) const ACTION_LIBRARIES: &str = "action-libraries";

static BUILT_IN: [(&str, Dir); 6] = [
    (ACTION_LIBRARIES, include_dir!("$CARGO_MANIFEST_DIR/action-libraries")),
    ("camera-idioms", include_dir!("$CARGO_MANIFEST_DIR/camera-idioms")),
    ("camera-trees", include_dir!("$CARGO_MANIFEST_DIR/camera-trees")),
    ("kit", include_dir!("$CARGO_MANIFEST_DIR/kit")),
    ("panel-templates", include_dir!("$CARGO_MANIFEST_DIR/panel-templates")),
    ("phrasing", include_dir!("$CARGO_MANIFEST_DIR/phrasing")),
];

/// A YAML file that comes with levelboard.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BuiltInFile {
    /// The folder is one such as `action-libraries`, `kit` or `panel-templates`.
    pub folder: &'static str,
    /// The file has this name, without its ending.
    pub name: &'static str,
    /// This is the whole text of the file.
    pub text: &'static str,
}

/// Lists the libraries of actions, the kit, the templates and so on, to read or to start one's own from. They are
/// sorted.
pub fn built_in_files() -> Vec<BuiltInFile> {
    let files = BUILT_IN.iter().flat_map(|(folder, files)| files.files().map(move |file| (*folder, file)));
    let mut files = Vec::from_iter(files.filter_map(|(folder, file)| {
        Some(BuiltInFile { folder, name: file.path().file_stem()?.to_str()?, text: file.contents_utf8()? })
    }));
    files.sort_by_cached_key(BuiltInFile::path);
    files
}

pub(crate) fn built_in(folder: &str) -> impl Iterator<Item = BuiltInFile> {
    built_in_files().into_iter().filter(move |file| file.folder == folder)
}

/// Reads YAML that is compiled into the program, in which a mistake is a bug of ours.
pub(crate) fn embedded<T: DeserializeOwned>(text: &str) -> T {
    let mut report = Report::default();
    let root = yaml::parse(&text_file::decode("built-in data", text.as_bytes(), &mut report), &mut report);
    root.expect("built-in data is YAML").read().expect("built-in data fits its type")
}

impl BuiltInFile {
    pub(crate) fn path(&self) -> String {
        format!("{}/{}.yaml", self.folder, self.name)
    }
}

/// Returns each file's name without its ending, and its contents without `format`. The built-in files come first, and
/// each folder's files are sorted by name.
pub(crate) fn read_files(
    folder_name: &str,
    own_folders: &[PathBuf],
    report: &mut Report,
) -> Result<Vec<(String, Node)>, Error> {
    let mut files: Vec<(PathBuf, Vec<u8>)> =
        built_in(folder_name).map(|file| (file.path().into(), file.text.into())).collect();
    for folder in own_folders {
        let listing = std::fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = listing.map_err(|cause| Error::io("read", folder, &cause))?;
        paths.sort();
        for path in paths.into_iter().filter(|path| is_yaml(path)) {
            files.push((path.clone(), text_file::read_file(&path)?));
        }
    }
    let mut read = |(path, bytes): (PathBuf, Vec<u8>)| {
        let root = yaml::parse(&text_file::decode(&path.display().to_string(), &bytes, report), report)?;
        let (format, rest) = report.take(split_key(&root, "format"))?;
        report.take(format.map_or(Ok(()), |format| format.require_format(FORMAT)))?;
        Some((keyword(&path.file_stem()?.to_string_lossy()), rest))
    };
    Ok(files.into_iter().filter_map(&mut read).collect())
}

/// Leaves out editors' hidden copies.
fn is_yaml(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    (name.ends_with(".yaml") || name.ends_with(".yml")) && !name.starts_with('.')
}

/// Returns the value under `key`, and the mapping without it.
fn split_key(node: &Node, key: &str) -> Result<(Option<Node>, Node), Diagnostic> {
    let (taken, rest): (Vec<_>, Vec<_>) = node.entries()?.iter().cloned().partition(|(other, _)| key_of(other) == key);
    Ok((
        taken.into_iter().next().map(|(_, value)| value),
        Node { value: Value::Map(rest.into()), span: node.span.clone() },
    ))
}

fn key_of(node: &Node) -> String {
    keyword(node.text().unwrap_or_default())
}

/// Reads entries by name. A later one replaces an earlier one, and `like: other` starts from a copy of another,
/// or of the one being replaced.
pub(crate) fn read_entries<T: DeserializeOwned>(
    entries: &[(String, Node)],
    report: &mut Report,
) -> BTreeMap<String, T> {
    let last: BTreeMap<&String, usize> = entries.iter().enumerate().map(|(index, (name, _))| (name, index)).collect();
    let mut read = |(name, index): (&String, usize)| {
        Some((name.clone(), report.take(inherit(entries, index, 0).and_then(|node| node.read()))?))
    };
    last.into_iter().filter_map(&mut read).collect()
}

fn inherit(entries: &[(String, Node)], index: usize, depth: usize) -> Result<Node, Diagnostic> {
    let (name, node) = &entries[index];
    let (like, own) = split_key(node, "like")?;
    let Some(like) = like else { return Ok(own) };
    if depth > 16 {
        return Err(Diagnostic::error("`like` goes round in a circle").at(&like.span).hint("remove one of them"));
    }
    let wanted = keyword(like.text()?);
    let candidates = if wanted == *name { &entries[..index] } else { entries };
    let parent = candidates.iter().rposition(|(other, _)| *other == wanted).ok_or_else(|| {
        let error = Diagnostic::error(format!("nothing named `{wanted}` to be like")).at(&like.span);
        error.suggest(&wanted, candidates.iter().map(|(other, _)| other.as_str()))
    })?;
    // A parent's other names, and the steps that it fits, stay its own unless it is being replaced.
    let mut parent = inherit(entries, parent, depth + 1)?;
    for key in ["aliases", "fits"].into_iter().filter(|_| wanted != *name) {
        parent = split_key(&parent, key)?.1;
    }
    Ok(overlay(&parent, &own))
}

/// Mappings are merged key by key, and anything else is replaced.
pub(crate) fn overlay(base: &Node, top: &Node) -> Node {
    let (Value::Map(base_entries), Value::Map(top_entries)) = (&base.value, &top.value) else { return top.clone() };
    let mut entries = base_entries.to_vec();
    for (key, value) in top_entries.iter() {
        match entries.iter_mut().find(|(other, _)| key_of(other) == key_of(key)) {
            Some(entry) => *entry = (key.clone(), overlay(&entry.1, value)),
            None => entries.push((key.clone(), value.clone())),
        }
    }
    Node { value: Value::Map(entries.into()), span: top.span.clone() }
}

/// Reports an error unless `name` is one of `known`. `what` names the sort of entry, such as "pose".
pub(crate) fn require<T>(
    what: &str,
    name: &crate::base::diagnostic::Spanned<String>,
    known: &BTreeMap<String, T>,
    report: &mut Report,
) {
    if !known.contains_key(&keyword(&name.value)) {
        let error = Diagnostic::error(format!("no {what} named `{}`", name.value)).at(&name.span);
        report.add(error.suggest(&name.value, known.keys().map(String::as_str)));
    }
}
