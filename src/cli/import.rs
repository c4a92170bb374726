//! `import`: makes a level of a map.

use std::path::{Path, PathBuf};

use levelboard::{Error, ImportOptions, import_map};

use super::Status;
use super::terminal::{counted, note, say};

#[derive(clap::Args)]
pub struct Args {
    /// An LDtk project, a Tiled map or world, or a glTF scene
    map: PathBuf,
    /// The level to write or bring up to date [default: <map>.yaml, in this folder]
    #[arg(long, short, value_name = "LEVEL")]
    out: Option<PathBuf>,
    /// A file that says what the game's own names mean, for all of its maps
    #[arg(long, value_name = "FILE")]
    mapping: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Status, Error> {
    let usual = || Path::new(args.map.file_name().unwrap_or_default()).with_extension("yaml");
    let (level, mut options) = (args.out.clone().unwrap_or_else(usual), ImportOptions::default());
    options.mapping.clone_from(&args.mapping);
    let imported = import_map(&args.map, &level, &options)?;
    imported.warnings.iter().for_each(note);
    let counts = [counted(imported.rooms, "room"), counted(imported.doors, "door"), counted(imported.locks, "lock")];
    let done = if imported.is_update { "Updated" } else { "Wrote" };
    say(format_args!("{done} {}: {}.", level.display(), counts.join(", ")));
    let lists = [("Read as", imported.guessed), ("Left out", imported.left_out), ("Conflicts", imported.conflicts)];
    for (heading, lines) in lists.iter().filter(|(_, lines)| !lines.is_empty()) {
        say(format_args!("\n{heading}:\n  {}", lines.join("\n  ")));
    }
    if !imported.questions.is_empty() {
        say("\nOpen questions, each with lines that would settle it:");
    }
    for (number, one) in (1..).zip(&imported.questions) {
        say(format_args!("  {number}. {}\n       {}  # {}", one.question, one.acceptance, one.guess));
        one.answers.iter().for_each(|answer| _ = say(format_args!("       {answer}")));
    }
    say(format_args!("\n{} shows the map as it was read.", imported.picture.display()));
    if !imported.questions.is_empty() {
        let (count, file) = (counted(imported.questions.len(), "open question"), imported.mapping.display());
        say(format_args!("With {count}, `check` is undecided. Answer in {file}, and import again."));
    }
    Ok(Status::Done)
}
