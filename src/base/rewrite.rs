//! Changes a designer's own file. It is replaced whole or not at all, and never over a change made meanwhile.

use std::io::Write;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use crate::base::diagnostic::{Diagnostic, Error, Report};
use crate::base::output;
use crate::base::text_file;

/// `change` gets the file's clean text, which is empty if there is no file.
pub(crate) fn rewrite(path: &Path, change: impl FnOnce(&str) -> Result<String, Error>) -> Result<(), Error> {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    // A link stays a link.
    let (name, path) = (path.display().to_string(), &path.canonicalize().unwrap_or_else(|_| path.to_owned()));
    let read = || path.exists().then(|| text_file::read_file(path)).transpose();
    let (original, mut report) = (read()?, Report::default());
    let bytes = original.as_deref().unwrap_or_default();
    let old = text_file::decode(&name, bytes, &mut report);
    report.finish()?;
    let new = change(&old.text)?;
    if new == old.text {
        return Ok(());
    }
    let permissions = path.metadata().ok().map(|file| file.permissions());
    require_writable(Path::new(&name))?;
    output::replace(path, |file| {
        file.write_all(&text_file::encoded_like(bytes, &new))
            .and_then(|()| permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions)))
            .and_then(|()| file.sync_all())
            .map_err(|cause| Error::io("write", path, &cause))?;
        // This check comes as late as it can: only the renaming follows.
        if read()? == original { Ok(()) } else { Err(changed_meanwhile(&name).into()) }
    })
}

/// Version control may keep a file read-only until it is checked out. A missing file passes.
pub(crate) fn require_writable(path: &Path) -> Result<(), Diagnostic> {
    match path.metadata().is_ok_and(|file| file.permissions().readonly()) {
        true => {
            Err(Diagnostic::io(format!("{} is read-only", path.display())).hint("check it out, or make it writable"))
        }
        false => Ok(()),
    }
}

pub(crate) fn changed_meanwhile(name: &str) -> Diagnostic {
    Diagnostic::conflict(format!("{name} has changed meanwhile, so it was left as it is"))
}

#[cfg(test)]
mod tests {
    use super::rewrite;

    #[test]
    fn a_save_from_an_editor_in_the_meantime_wins() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.yaml");
        std::fs::write(&path, "title: Old\r\n").unwrap();
        let raced = rewrite(&path, |text| {
            std::fs::write(&path, "title: Theirs\r\n").unwrap();
            Ok(format!("{text}hero: ann\n"))
        });
        assert!(raced.unwrap_err().to_string().contains("changed meanwhile"));
        rewrite(&path, |text| Ok(format!("{text}hero: ann\n"))).unwrap();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "title: Theirs\r\nhero: ann\r\n");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
