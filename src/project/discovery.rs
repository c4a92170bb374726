//! Looks through folders for levels to check.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::Project;
use crate::base::catalog::LIBRARY_FOLDERS;

/// A path that is no folder stands for itself, and so gets its error when it is read.
fn level_files(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = path.read_dir() else { return vec![path.to_owned()] };
    let is_wanted = |entry: &std::fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
        !name.starts_with('.')
            && if is_folder {
                !LIBRARY_FOLDERS.contains(&name.as_str())
            } else {
                (name.ends_with(".yaml") || name.ends_with(".yml"))
                    && name != "looks.yaml"
                    && ![".looks.yaml", ".director.yaml", ".mapping.yaml"].iter().any(|ending| name.ends_with(ending))
            }
    };
    let mut paths = Vec::from_iter(entries.flatten().filter(is_wanted).map(|entry| entry.path()));
    paths.sort();
    paths.iter().flat_map(|path| level_files(path)).collect()
}

/// Returns the files that are `given`, and the levels in the folders that are. From folders, it leaves out the levels
/// that only tell stories, and the files that are only parts of other levels.
pub fn find_levels(given: &[PathBuf]) -> Vec<PathBuf> {
    let (mut found, mut parts) = (Vec::new(), HashSet::new());
    for path in given.iter().flat_map(|path| level_files(path)) {
        let project = (!given.contains(&path)).then(|| Project::load(&path));
        let included = project.iter().flatten().flat_map(Project::included_files);
        parts.extend(included.filter_map(|part| part.canonicalize().ok()));
        match project {
            Some(Ok(project)) if !project.has_goal() => {}
            project => found.push((path, matches!(project, Some(Err(_))))),
        }
    }
    found.retain(|(path, is_unreadable)| {
        !(*is_unreadable && path.canonicalize().is_ok_and(|path| parts.contains(&path)))
    });
    found.into_iter().map(|(path, _)| path).collect()
}
