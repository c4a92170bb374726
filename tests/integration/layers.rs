//! A module uses only those above it in the table of docs/architecture.md.

use std::path::{Path, PathBuf};

fn sources(path: PathBuf) -> Vec<PathBuf> {
    match std::fs::read_dir(&path) {
        Ok(_) if path.ends_with("tests") => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

#[test]
fn modules_use_only_those_above_them() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let table = std::fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let first_cells = table.lines().filter(|line| line.starts_with("| `")).map(|line| line.split('|').nth(1).unwrap());
    let order: Vec<&str> = first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    for file in sources(root.join("src")).iter().filter(|file| file.extension().unwrap() == "rs") {
        let module =
            Path::new(file.strip_prefix(root.join("src")).unwrap().iter().next().unwrap()).file_stem().unwrap();
        if module == "lib" || module == "main" {
            continue;
        }
        let rank =
            order.iter().position(|name| module == *name).unwrap_or_else(|| panic!("{module:?} is not in the table"));
        for rest in std::fs::read_to_string(file).unwrap().split("crate::").skip(1) {
            let used = rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap();
            assert!(order[..=rank].contains(&used), "{} uses `{used}`", file.display());
        }
    }
}
