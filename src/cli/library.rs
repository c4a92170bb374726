//! `library`: lists and prints the built-in files.

use clap::builder::PossibleValuesParser;
use levelboard::{BuiltInFile, built_in_files};

use super::Status;
use super::terminal::say;

const ACTIONS: &str = "action-libraries";

#[derive(clap::Args)]
pub struct Args {
    /// One to print, such as stealth or panel-templates/throw, or a folder to list [default: list the libraries of actions]
    #[arg(ignore_case = true, hide_possible_values = true, value_parser = PossibleValuesParser::new(choices()))]
    name: Option<String>,
}

/// A library of actions goes by its name alone, as under `use`.
fn title(file: &BuiltInFile) -> String {
    if file.folder == ACTIONS { file.name.to_owned() } else { format!("{}/{}", file.folder, file.name) }
}

fn other_folders() -> Vec<&'static str> {
    let mut folders = Vec::from_iter(built_in_files().iter().map(|file| file.folder).filter(|&one| one != ACTIONS));
    folders.dedup();
    folders
}

fn choices() -> Vec<&'static str> {
    let titles = built_in_files().into_iter().map(|file| &*title(&file).leak());
    titles.chain(other_folders()).collect()
}

pub fn run(args: &Args) -> Status {
    let wanted = args.name.as_deref().unwrap_or(ACTIONS);
    for file in built_in_files() {
        if wanted.eq_ignore_ascii_case(&title(&file)) {
            say(file.text.trim_end());
        } else if wanted.eq_ignore_ascii_case(file.folder) {
            let summary = file.text.strip_prefix("# ").and_then(|comment| comment.split(['.', '\n']).next());
            say(format!("{:16} {}", title(&file), summary.unwrap_or_default()).trim_end());
        }
    }
    if args.name.is_none() {
        say(format_args!("\nOther built-in files are in these folders: {}.", other_folders().join(", ")));
    }
    Status::Done
}
