//! Holds the source to the tables of docs/architecture.md.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

fn sources(path: PathBuf) -> Vec<PathBuf> {
    match std::fs::read_dir(&path) {
        Ok(_) if path.ends_with("tests") => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

fn quoted(cell: &str) -> Vec<&str> {
    cell.split('`').skip(1).step_by(2).collect()
}

#[test]
fn parts_and_modules_use_only_what_the_architecture_allows() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = std::fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let rows =
        page.lines().filter(|line| line.starts_with("| `")).map(|line| Vec::from_iter(line.split('|').map(quoted)));
    let (modules, parts): (Vec<_>, Vec<_>) = rows.partition(|cells| cells[1][0].contains('/'));
    let order = Vec::from_iter(modules.iter().flat_map(|cells| cells[1].clone()));
    let rank = |part: &str, module: &str| order.iter().position(|name| *name == format!("{part}/{module}"));
    let mut faults = BTreeSet::new();
    for file in sources(root.join("src")).iter().filter(|file| file.extension().unwrap() == "rs") {
        let path = file.strip_prefix(root.join("src")).unwrap().with_extension("");
        let [part, module, ..] = Vec::from_iter(path.iter().map(|name| name.to_str().unwrap()))[..] else {
            assert!(path.ends_with("lib") || path.ends_with("main"), "{} is in no part", file.display());
            continue;
        };
        let allowed = &parts.iter().find(|cells| cells[1] == [part]).unwrap_or_else(|| panic!("no row for {part}"))[3];
        let is_layered = order.iter().any(|name| name.starts_with(&format!("{part}/")));
        assert!(!is_layered || module == "mod" || rank(part, module).is_some(), "no row for {part}/{module}");
        for rest in std::fs::read_to_string(file).unwrap().split("crate::").skip(1) {
            let mut words =
                rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty());
            let [used, inner] = [(); 2].map(|()| words.next().unwrap_or_default());
            let is_allowed =
                if used == part { rank(used, inner) <= rank(part, module) } else { allowed.contains(&used) };
            if !is_allowed {
                faults.insert(format!("{} uses {used}::{inner}", path.display()));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
