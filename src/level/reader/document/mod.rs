//! Reads a level's file together with the libraries that it uses and the files that it includes.

mod layers;
mod pitfalls;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{FORMAT, KEYS};
use crate::base::catalog::{ACTION_LIBRARIES, built_in};
use crate::base::diagnostic::{Diagnostic, Inclusion, Report, Source, Span};
use crate::base::text_file;
use crate::base::yaml::{self, Fields, Node, keyword};
use layers::Layer;
use pitfalls::warn_of_pitfalls;

const MAX_FILES: usize = 256;
const MAX_NESTED: usize = 16;
const MAX_MIB: usize = 32;

#[derive(Clone)]
pub(crate) struct Document {
    /// There is no root if the files leave no tree to read.
    pub(super) root: Option<Node>,
    pub(super) report: Report,
    /// This name stands for the level's own file in messages.
    pub name: String,
    pub(super) fingerprint: String,
    /// The level names these files, whether or not they can be read.
    pub included: Vec<PathBuf>,
    sources: Vec<Arc<Source>>,
}

struct IncludeResolver<'g> {
    /// This is the folder of the level's own file.
    folder: Option<&'g Path>,
    /// These texts are read in place of the files that have these names.
    texts: BTreeMap<&'g str, &'g str>,
    report: Report,
    /// Each layer comes after those that it builds on.
    layers: Vec<Layer>,
    /// These two identify each file in `layers`, and each file that is still being read.
    done: Vec<PathBuf>,
    open: Vec<PathBuf>,
    included: Vec<PathBuf>,
    bytes: usize,
    sources: Vec<Arc<Source>>,
    is_whole: bool,
}

impl Document {
    /// Reads a level's file and all that it includes. With no `folder`, it can include no file.
    pub fn read(name: &str, bytes: &[u8], folder: Option<&Path>) -> Self {
        Self::gather(name, bytes, folder, BTreeMap::new())
    }

    /// Reads the document again with other `texts` for the files so named. The rest are as they were when it was read.
    pub fn revised(&self, texts: &BTreeMap<String, String>, folder: Option<&Path>) -> Self {
        let all =
            self.sources.iter().map(|old| (old.name.as_str(), texts.get(&old.name).unwrap_or(&old.text).as_str()));
        let all = BTreeMap::from_iter(all);
        Self::gather(&self.name, all[self.name.as_str()].as_bytes(), folder, all)
    }

    /// Returns the size of all of the document's files.
    pub fn bytes(&self) -> usize {
        self.sources.iter().map(|source| source.text.len()).sum()
    }

    fn gather(name: &str, bytes: &[u8], folder: Option<&Path>, texts: BTreeMap<&str, &str>) -> Self {
        let (report, layers, done, open, included, sources) = Default::default();
        let mut all =
            IncludeResolver { folder, texts, report, layers, done, open, included, bytes: 0, sources, is_whole: true };
        let source = text_file::decode(name, bytes, &mut all.report);
        all.add(&source, folder.and_then(|_| Path::new(name).canonicalize().ok()).unwrap_or_default());
        let IncludeResolver { mut report, layers, included, sources, is_whole, .. } = all;
        // With a part missing, every name from it would be one more error.
        let root = is_whole.then(|| layers::flatten(&layers, &mut report)).flatten();
        let fingerprint = fingerprint(&String::from_iter(sources.iter().map(|source| source.text.as_str())));
        Self { root, report, name: name.to_owned(), fingerprint, included, sources }
    }
}

pub(super) fn is_in_built_in_library(span: &Span) -> bool {
    span.inclusion().is_some() && built_in(ACTION_LIBRARIES).any(|library| library.path() == span.source().name)
}

/// Returns seven hexadecimal digits of FNV-1a, which are the same whatever the line endings.
pub(super) fn fingerprint(text: &str) -> String {
    let bytes = text.lines().flat_map(|line| line.trim_end().bytes().chain(*b"\n"));
    format!("{:07x}", bytes.fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)) >> 4)
}

impl IncludeResolver<'_> {
    /// Adds a file after all that it includes, and returns its index among the layers.
    fn add(&mut self, source: &Arc<Source>, identity: PathBuf) -> Option<usize> {
        self.sources.push(source.clone());
        let root = yaml::parse(source, &mut self.report).filter(|root| self.is_readable(root));
        self.is_whole &= root.is_some();
        let root = root?;
        let top = Fields::read(&root, "a level", KEYS, &mut self.report);
        warn_of_pitfalls(&root, &mut self.report);
        self.open.push(identity);
        let mut below = Vec::new();
        for (key, node) in
            ["use", "include"].into_iter().flat_map(|key| top.items(key).iter().map(move |node| (key, node)))
        {
            let part = if key == "use" { self.library(node) } else { self.file(node) };
            self.is_whole &= part.is_ok();
            below.extend(self.report.take(part).flatten());
        }
        self.done.extend(self.open.pop());
        let builds_on = below.iter().flat_map(|&part| self.layers[part].builds_on.iter().copied().chain([part]));
        let sections = KEYS.iter().filter_map(|&key| Some((key, top.written(key)?.clone())));
        let layer = Layer { sections: sections.collect(), builds_on: builds_on.collect(), span: root.span.clone() };
        self.layers.push(layer);
        Some(self.layers.len() - 1)
    }

    fn is_readable(&mut self, root: &Node) -> bool {
        let Ok(entries) = root.entries() else {
            self.report.add(root.expected("a level").hint("a level has keys such as `hero:` and `goal:`"));
            return false;
        };
        let format = entries
            .iter()
            .find(|(key, value)| !value.is_null() && key.text().is_ok_and(|key| keyword(key) == "format"));
        let Some(Err(error)) = format.map(|(_, node)| node.require_format(FORMAT)) else { return true };
        // The other messages would be about a format that we do not know.
        self.report = Report::default();
        self.report.add(error);
        false
    }

    fn library(&mut self, node: &Node) -> Result<Option<usize>, Diagnostic> {
        let (wanted, all) = (keyword(node.text()?), Vec::from_iter(built_in(ACTION_LIBRARIES)));
        let Some(library) = all.iter().find(|file| file.name == wanted) else {
            let error = Diagnostic::error(format!("there is no library named `{}`", node.text()?)).at(&node.span);
            return Err(match wanted.contains(['.', '/', '\\']) {
                true => error.hint("name a file of your own under `include`"),
                false => error.suggest(&wanted, all.iter().map(|file| file.name)),
            });
        };
        let name = library.path();
        self.part(node, (&name, name.clone().into()), PathBuf::new(), || Ok(library.text.into()))
    }

    fn file(&mut self, node: &Node) -> Result<Option<usize>, Diagnostic> {
        let written = node.text()?.replace('\\', "/");
        let refusal = |cause: &str| Diagnostic::error(format!("cannot include `{written}`: {cause}")).at(&node.span);
        let ending = Path::new(&written).extension().unwrap_or_default().to_ascii_lowercase();
        if !["yaml", "yml", "json"].iter().any(|known| ending == *known) {
            let is_library = built_in(ACTION_LIBRARIES).any(|file| file.name == keyword(&written));
            let hint = if is_library { "name a built-in library under `use`" } else { "give the file's whole name" };
            return Err(refusal("it is not a .yaml file").hint(hint));
        }
        let home = self.folder.ok_or_else(|| refusal("a level that is read from memory has no folder"))?;
        let relative = node.span.inclusion().map_or(Path::new(""), |own| &own.folder).join(&written);
        let path = home.join(&relative);
        self.included.extend((!self.included.contains(&path)).then(|| path.clone()));
        let hint = "give its path from the folder of the file that includes it";
        let identity = path.canonicalize().map_err(|cause| refusal(&cause.to_string()).hint(hint))?;
        if !identity.is_file() {
            return Err(refusal("it is not a file"));
        }
        let read = || text_file::read_file(&path).map_err(|error| error.diagnostics()[0].clone().at(&node.span));
        let folder = relative.parent().unwrap_or(Path::new("")).to_owned();
        self.part(node, (&path.display().to_string(), identity), folder, read)
    }

    /// A file that is named twice is read once.
    fn part(
        &mut self,
        node: &Node,
        (name, identity): (&str, PathBuf),
        folder: PathBuf,
        read: impl FnOnce() -> Result<Vec<u8>, Diagnostic>,
    ) -> Result<Option<usize>, Diagnostic> {
        let refusal = |message: String| Err(Diagnostic::error(message).at(&node.span));
        if let Some(known) = self.done.iter().position(|other| *other == identity) {
            return Ok(Some(known));
        } else if self.open.contains(&identity) {
            return refusal(format!("{name} ends up including itself"));
        } else if self.open.len() > MAX_NESTED {
            return refusal(format!("files include one another over {MAX_NESTED} deep"));
        }
        let given = self.texts.get(name).map(|&text| Ok(text.into()));
        let bytes = if self.is_over_limit() { Vec::new() } else { given.unwrap_or_else(read)? };
        self.bytes += bytes.len();
        if self.is_over_limit() {
            // One message is enough for all that follow.
            let message = format!("a level may include {MAX_FILES} files, and {MAX_MIB} MiB in all");
            self.report.add_once(Diagnostic::too_large(message).at(&node.span));
            self.is_whole = false;
            return Ok(None);
        }
        let inclusion = Inclusion { named_at: node.span.clone(), folder };
        let source = text_file::decode_part(name, &bytes, Some(inclusion), &mut self.report);
        Ok(self.add(&source, identity))
    }

    fn is_over_limit(&self) -> bool {
        self.bytes > MAX_MIB << 20 || self.included.len() > MAX_FILES
    }
}
