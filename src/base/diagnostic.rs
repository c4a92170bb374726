//! Errors and warnings that point at a place in a file. Knows nothing of levels.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// The decoded text of one file.
#[derive(Debug)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
    pub inclusion: Option<Inclusion>,
}

/// How a file came to be a part of another.
#[derive(Debug)]
pub(crate) struct Inclusion {
    /// The including file names it here.
    pub named_at: Span,
    /// This is its folder, relative to that of the outermost file.
    pub folder: PathBuf,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Arc<Self> {
        Arc::new(Self { name: name.to_owned(), text: text.to_owned(), inclusion: None })
    }
}

/// A stretch of a file, in bytes.
#[derive(Clone)]
pub(crate) struct Span {
    source: Arc<Source>,
    range: Range<usize>,
}

impl Span {
    pub fn new(source: &Arc<Source>, range: Range<usize>) -> Self {
        let start = source.text.floor_char_boundary(range.start);
        let end = source.text.ceil_char_boundary(range.end).max(start);
        Self { source: source.clone(), range: start..end }
    }

    /// Lets an error point into words that come from no file, such as those of an option.
    pub fn of_words(name: &str, text: &str) -> Self {
        Self::new(&Source::new(name, text), 0..text.len())
    }

    pub fn text(&self) -> &str {
        &self.source.text[self.range.clone()]
    }

    /// Returns the text that follows the span on the line where it ends.
    pub fn rest_of_line(&self) -> &str {
        self.source.text[self.range.end..].lines().next().unwrap_or_default()
    }

    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    pub fn source(&self) -> &Arc<Source> {
        &self.source
    }

    pub fn is_in_file_of(&self, other: &Span) -> bool {
        Arc::ptr_eq(&self.source, &other.source)
    }

    pub fn covers(&self, inner: &Span) -> bool {
        self.is_in_file_of(inner) && self.range.start <= inner.range.start && inner.range.end <= self.range.end
    }

    /// Returns whether both spans start on one line.
    pub fn shares_line(&self, other: &Span) -> bool {
        let (one, another) = (self.range.start, other.range.start);
        self.is_in_file_of(other) && !self.source.text[one.min(another)..one.max(another)].contains('\n')
    }

    /// Returns whether `next` starts right where this span ends.
    pub fn touches(&self, next: &Span) -> bool {
        self.range.end == next.range.start
    }

    pub fn line(&self) -> usize {
        1 + self.source.text.as_bytes()[..self.range.start].iter().filter(|&&byte| byte == b'\n').count()
    }

    pub fn inclusion(&self) -> Option<&Inclusion> {
        self.source.inclusion.as_ref()
    }

    /// Returns the name of the span's file, if another includes that.
    pub fn included_file(&self) -> Option<String> {
        self.inclusion().map(|_| self.source.name.clone())
    }

    /// Returns the line of the outermost file that holds the span, or that includes the file that does.
    pub fn outer_line(&self) -> usize {
        self.inclusion().map_or_else(|| self.line(), |inclusion| inclusion.named_at.outer_line())
    }

    /// Returns words such as "line 3", with the span's file if that is not the file of `reader`.
    pub fn seen_from(&self, reader: &Span) -> String {
        let is_same = self.is_in_file_of(reader);
        format!("line {}{}", self.line(), if is_same { String::new() } else { format!(" of {}", self.source.name) })
    }

    /// Narrows to `part` where it stands as a whole word, or else stays as it is.
    pub fn narrow(&self, part: &str) -> Self {
        let text = self.text();
        let in_word = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
        let whole =
            |&(at, _): &(usize, &str)| !text[..at].ends_with(in_word) && !text[at + part.len()..].starts_with(in_word);
        match text.match_indices(part).find(whole) {
            Some((at, _)) => Self::new(&self.source, self.range.start + at..self.range.start + at + part.len()),
            None => self.clone(),
        }
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.source.name, self.line())
    }
}

/// A value and where it was written.
#[derive(Clone, Debug)]
pub(crate) struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

/// The sort of thing that went wrong, by which a caller can act on an [`Error`] without reading its words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Something is wrong in a level, plan, story, map, table or other file, or it names a file that cannot be used.
    BadInput,
    /// An option or an argument of the call is wrong, or does not fit this level.
    BadOption,
    /// The input is sound, but is larger than levelboard or an output format can handle.
    TooLarge,
    /// The system failed to read or write a file, to use the network or to start a thread.
    Io,
    /// Going on would have replaced someone's file, or would have clashed with another change or run.
    Conflict,
    /// OpenGL or a speech synthesiser is needed, and is missing or does not work.
    MissingTool,
    /// A time limit or an interruption came before there was anything to return.
    Stopped,
    /// The fault is in levelboard itself.
    Internal,
}

/// The weight of a [`Diagnostic`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// Something looks like a slip, but the work went on.
    Warning,
    /// The work could not go on.
    Error,
}

/// One error or warning. Its `Display` shows the line, a caret and a likely fix, or with `{:#}` takes one line.
///
/// ```
/// use levelboard::{ErrorKind, Project, Severity};
/// let text = "hero: ann\nrooms: {vault: {}}\ncast: {ann: {in: vault}}\ngoal: [ann in valut]";
/// let error = Project::parse("heist.yaml", text).err().unwrap();
/// assert_eq!(error.kind(), ErrorKind::BadInput);
/// let first = &error.diagnostics()[0];
/// assert_eq!((first.severity(), first.line()), (Severity::Error, Some(4)));
/// assert_eq!(first.advice(), Some("did you mean `vault`?"));
/// ```
#[derive(Clone, Debug)]
pub struct Diagnostic {
    severity: Severity,
    kind: ErrorKind,
    message: String,
    hint: Option<String>,
    span: Option<Span>,
}

impl Diagnostic {
    fn of_kind(kind: ErrorKind, message: String) -> Self {
        Self { severity: Severity::Error, kind, message, hint: None, span: None }
    }

    /// Makes an error about the contents of a file. Each other [`ErrorKind`] has a constructor of its own name.
    pub(crate) fn error(message: impl Into<String>) -> Self {
        Self::of_kind(ErrorKind::BadInput, message.into())
    }

    pub(crate) fn bad_option(message: impl Into<String>) -> Self {
        Self::of_kind(ErrorKind::BadOption, message.into())
    }

    pub(crate) fn too_large(message: impl Into<String>) -> Self {
        Self::of_kind(ErrorKind::TooLarge, message.into())
    }

    pub(crate) fn io(message: impl Into<String>) -> Self {
        Self::of_kind(ErrorKind::Io, message.into())
    }

    pub(crate) fn conflict(message: impl Into<String>) -> Self {
        Self::of_kind(ErrorKind::Conflict, message.into())
    }

    pub(crate) fn missing_tool(message: impl Into<String>) -> Self {
        Self::of_kind(ErrorKind::MissingTool, message.into())
    }

    pub(crate) fn stopped(message: impl Into<String>) -> Self {
        Self::of_kind(ErrorKind::Stopped, message.into())
    }

    pub(crate) fn internal(message: impl Into<String>) -> Self {
        Self::of_kind(ErrorKind::Internal, message.into())
    }

    pub(crate) fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    /// Turns an error into a warning, which says what happens instead.
    pub(crate) fn demoted(self, instead: &str) -> Self {
        Self { severity: Severity::Warning, message: format!("{}: {instead}", self.message), ..self }
    }

    /// Marks a reader's error as being about an option, as a reader does not know where its text comes from.
    pub(crate) fn in_option(self) -> Self {
        Self { kind: if self.kind == ErrorKind::BadInput { ErrorKind::BadOption } else { self.kind }, ..self }
    }

    /// Names a place that has no line, as in `level 2: layer 3: what is wrong`.
    pub(crate) fn in_part(self, part: &str) -> Self {
        Self { message: format!("{part}: {}", self.message), ..self }
    }

    pub(crate) fn at(self, span: &Span) -> Self {
        Self { span: Some(span.clone()), ..self }
    }

    /// Points at `span` unless a closer place is already known.
    pub(crate) fn within(self, span: &Span) -> Self {
        if self.span.is_some() { self } else { self.at(span) }
    }

    pub(crate) fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Hints at the known word closest to `word`, or else lists some of them.
    pub(crate) fn suggest<'a>(self, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        const LISTED: usize = 60;
        let mut known: Vec<&str> = known.into_iter().collect();
        known.sort_unstable();
        known.dedup();
        match closest(word, known.iter().copied()) {
            Some(near) => self.hint(format!("did you mean `{near}`?")),
            None if known.is_empty() => self,
            None => {
                let more = if known.len() > LISTED { ", …" } else { "" };
                self.hint(format!("use one of: {}{more}", known[..known.len().min(LISTED)].join(", ")))
            }
        }
    }

    /// Returns what is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Returns whether this is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Returns the hint at a likely fix, such as ``did you mean `vault`?``.
    pub fn advice(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    /// Returns the name of the file concerned.
    pub fn file(&self) -> Option<&str> {
        self.span.as_ref().map(|span| span.source.name.as_str())
    }

    /// Returns the line concerned, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.span.as_ref().map(Span::line)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if f.alternate() {
            let place = self.span.as_ref().map(|span| format!("{span:?}: ")).unwrap_or_default();
            let hint = self.hint.as_ref().map(|hint| format!(" ({hint})")).unwrap_or_default();
            return f.write_str(&printable(&format!(
                "{}: {place}{}{hint}",
                if self.is_error() { "error" } else { "warning" },
                self.message
            )));
        }
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let snippet = self.span.iter().map(|Span { source, range }| {
            // A span over a whole block would print all of it.
            let first_line = source.text[range.clone()].lines().next().map_or(0, str::len);
            let caret = AnnotationKind::Primary.span(range.start..range.start + first_line);
            Snippet::source(&source.text).path(&source.name).annotation(caret)
        });
        let hint = self.hint.iter().map(|hint| Level::HELP.message(printable(hint)));
        let group = level.primary_title(printable(&self.message)).elements(snippet).elements(hint);
        f.write_str(&Renderer::plain().render(&[group]))
    }
}

/// Makes text from a file safe for a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect()
}

/// Returns the known word that `word` is most likely a slip for.
pub(crate) fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let length = word.chars().count();
    let allowed = (length / 3).clamp(1, 4);
    known
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= allowed)
        .map(|candidate| (strsim::osa_distance(&word, candidate), candidate))
        .filter(|&(distance, _)| distance <= allowed && distance < length)
        .min()
        .map(|(_, candidate)| candidate)
}

/// The reason why a request failed: one or more errors, in the order of their lines.
#[derive(Clone, Debug)]
pub struct Error {
    diagnostics: Vec<Diagnostic>,
}

impl Error {
    /// Returns what sort of thing went wrong. Where there are several errors, it is the kind of the first.
    ///
    /// ```
    /// let error = levelboard::Project::load("levels/no-such-level.yaml").err().unwrap();
    /// assert_eq!(error.kind(), levelboard::ErrorKind::Io);
    /// ```
    pub fn kind(&self) -> ErrorKind {
        self.diagnostics[0].kind
    }

    /// Returns every error that was found.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    pub(crate) fn in_part(self, part: &str) -> Self {
        self.map(|one| one.in_part(part))
    }

    pub(crate) fn map(self, change: impl Fn(Diagnostic) -> Diagnostic) -> Self {
        Self { diagnostics: self.diagnostics.into_iter().map(change).collect() }
    }

    pub(crate) fn io(doing: &str, path: &Path, cause: &std::io::Error) -> Self {
        use std::io::ErrorKind::{PermissionDenied, QuotaExceeded, ReadOnlyFilesystem, StorageFull};
        let error = Diagnostic::io(format!("cannot {doing} {}: {cause}", path.display()));
        match cause.kind() {
            StorageFull | QuotaExceeded => error.hint("make room on that disk, or write to another"),
            // Windows says this of a file that is open in a viewer.
            PermissionDenied | ReadOnlyFilesystem if !doing.starts_with("read") => {
                error.hint("close any program that has it open, or write to a folder that is not read-only")
            }
            _ => error,
        }
        .into()
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostics: vec![diagnostic] }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const SHOWN: usize = 25;
        let shown: Vec<String> = self.diagnostics.iter().take(SHOWN).map(Diagnostic::to_string).collect();
        f.write_str(&shown.join("\n\n"))?;
        if self.diagnostics.len() > SHOWN {
            write!(f, "\n\n… and {} more errors", self.diagnostics.len() - SHOWN)?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}

/// Collects diagnostics, so that one run shows several.
#[derive(Clone, Default)]
pub(crate) struct Report {
    diagnostics: Vec<Diagnostic>,
}

impl Report {
    pub fn add(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// Adds a diagnostic, unless one with the same words is there already.
    pub fn add_once(&mut self, diagnostic: Diagnostic) {
        if self.diagnostics.iter().all(|other| other.message != diagnostic.message) {
            self.add(diagnostic);
        }
    }

    /// Returns the value, or `None` with the error noted.
    pub fn take<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.add(error)).ok()
    }

    /// Returns whether the report has more than anyone will read, so that no time need be spent on hints.
    pub fn is_long(&self) -> bool {
        self.diagnostics.len() > 100
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Returns the warnings, or the errors if there are any.
    pub fn finish(mut self) -> Result<Vec<Diagnostic>, Error> {
        fn order(d: &Diagnostic) -> (Option<(&str, usize)>, &str) {
            (d.span.as_ref().map(|span| (span.source.name.as_str(), span.range.start)), &d.message)
        }
        // Diagnostics with no place keep the order in which they were found.
        self.diagnostics.sort_by(|a, b| a.span.as_ref().map(|_| order(a)).cmp(&b.span.as_ref().map(|_| order(b))));
        // An alias repeats its anchor's faults.
        self.diagnostics.dedup_by(|a, b| order(a) == order(b));
        let (errors, warnings): (Vec<_>, Vec<_>) = self.diagnostics.into_iter().partition(Diagnostic::is_error);
        if errors.is_empty() { Ok(warnings) } else { Err(Error { diagnostics: errors }) }
    }
}

/// Turns a panic into an error, for work on a thread that has to live on.
pub(crate) fn guarded<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).unwrap_or_else(|_| {
        Err(Diagnostic::internal("this has stopped, by a fault in levelboard: please report it").into())
    })
}
