use std::path::Path;

use super::Folder;
use crate::base::diagnostic::{Diagnostic, Error};

/// Returns the name and the text of each file.
fn contents(folder: &Path) -> Vec<String> {
    let mut files = Vec::from_iter(folder.read_dir().unwrap().flatten().filter_map(|file| {
        Some(format!("{}: {}", file.file_name().display(), std::fs::read_to_string(file.path()).ok()?))
    }));
    files.sort();
    files
}

#[test]
fn no_name_leads_out_of_the_folder() {
    let home = tempfile::tempdir().unwrap();
    let folder = Folder::open(&home.path().join("out"), "board").unwrap();
    for name in ["../x", "a/../../x", "/x", "..\\x", "c:x", "a\nb"] {
        assert!(folder.write(name, b"").unwrap_err().to_string().contains("no name for a file"), "{name}");
    }
    assert_eq!(home.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_page_that_was_drawn_on_is_kept_whether_it_is_replaced_or_stale() {
    let home = tempfile::tempdir().unwrap();
    let run = |names: &[&str], text: &str| {
        let folder = Folder::open(home.path(), "board").unwrap();
        names.iter().for_each(|name| drop(folder.write(name, text.as_bytes()).unwrap()));
        folder.clear_old().unwrap();
    };
    run(&["a.png", "b.png", "c.png", "d.png"], "first");
    ["a.png", "b.png"].iter().for_each(|name| std::fs::write(home.path().join(name), "mine").unwrap());
    run(&["a.png", "c.png"], "second");
    std::fs::write(home.path().join("a.png"), "mine again").unwrap();
    run(&["a.png", "c.png"], "third");
    assert_eq!(
        contents(home.path()),
        ["a.edited-2.png: mine again", "a.edited.png: mine", "a.png: third", "b.edited.png: mine", "c.png: third"]
    );
}

#[test]
fn a_job_has_its_folder_to_itself_but_for_other_jobs_and_parts_of_a_film() {
    let home = tempfile::tempdir().unwrap();
    let (board, video) =
        (Folder::open(home.path(), "board").unwrap(), Folder::open_shared(home.path(), "video").unwrap());
    assert!(Folder::open(home.path(), "board").is_err() && Folder::open(home.path(), "video").is_err());
    Folder::open_shared(home.path(), "video").unwrap().write("film", b"1").unwrap();
    board.clear_old().unwrap();
    drop(video);
    Folder::open(home.path(), "video").unwrap().write("film", b"2").unwrap();
}

#[test]
fn a_set_replaces_the_earlier_one_whole_or_not_at_all() {
    let home = tempfile::tempdir().unwrap();
    let run = |names: &[&str], text: &str, last: &dyn Fn() -> Result<(), Error>| {
        let folder = Folder::open(home.path(), "study").unwrap();
        folder.together(|| {
            names.iter().try_for_each(|name| folder.write(name, text.as_bytes()).map(drop))?;
            folder.write_keeping_earlier("key.yaml", text.as_bytes())?;
            folder.clear_old_in("");
            last()
        })
    };
    run(&["a.mp4", "b.mp4", "c.mp4"], "first", &|| Ok(())).unwrap();
    std::fs::write(home.path().join("b.mp4"), "mine").unwrap();
    let (earlier, names) = (contents(home.path()), ["a.mp4", "b.mp4", "d.mp4"]);
    assert!(run(&names, "second", &|| Err(Diagnostic::error("it failed").into())).is_err());
    assert_eq!(contents(home.path()), earlier);

    // This fails when half of the files have been renamed.
    let obstacle = home.path().join("d.mp4");
    let error = run(&names, "second", &|| std::fs::create_dir(&obstacle).map_err(|_| unreachable!())).unwrap_err();
    assert!(error.to_string().contains("d.mp4"), "{error}");
    assert_eq!(contents(home.path()), earlier);

    std::fs::remove_dir(obstacle).unwrap();
    run(&names, "second", &|| Ok(())).unwrap();
    assert_eq!(
        contents(home.path()),
        [
            "a.mp4: second",
            "b.edited.mp4: mine",
            "b.mp4: second",
            "d.mp4: second",
            "key.old-1.yaml: first",
            "key.yaml: second"
        ]
    );
    assert_eq!(home.path().join(".levelboard").read_dir().unwrap().count(), 2);
}
