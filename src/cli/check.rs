//! `check`: gives the verdict on one level or many.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use levelboard::{CheckOptions, Error, Observer, Verdict};
use rayon::prelude::*;
use serde_json::json;

use super::Status;
use super::input::{PddlArgs, is_pddl};
use super::options::SearchArgs;
use super::terminal::{Progress, counted, note, say, say_json};

#[derive(clap::Args)]
pub struct Args {
    /// Level files, or folders to look through. A PDDL domain is followed by its problems
    #[arg(required = true)]
    levels: Vec<PathBuf>,
    /// Print JSON, for scripts: an object for one file, and otherwise a list
    #[arg(long)]
    json: bool,
    /// Also write the verdicts as JUnit XML
    #[arg(long, value_name = "FILE", value_parser = xml_file)]
    junit: Option<PathBuf>,
    #[command(flatten)]
    pddl: PddlArgs,
    #[command(flatten)]
    search: SearchArgs,
}

/// `--junit levels/*.yaml` would otherwise write over the first level.
fn xml_file(text: &str) -> Result<PathBuf, &'static str> {
    text.to_lowercase().ends_with(".xml").then(|| text.into()).ok_or("give a name that ends in .xml")
}

struct Spinner<'a>(&'a Mutex<Progress>, &'a str);

impl Observer for Spinner<'_> {
    fn winnable(&mut self, cost: u64) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).announce_win(self.1, cost);
    }

    fn searching(&mut self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).show(|| format!("checking {}", self.1));
    }
}

pub fn run(args: &Args) -> Result<Status, Error> {
    let domain = args.levels.first().filter(|first| is_pddl(first) && args.levels.len() > 1);
    let given = &args.levels[usize::from(domain.is_some())..];
    let files = levelboard::find_levels(given);
    if files.is_empty() {
        note(format_args!("error: there is no .yaml file with a level to check in {}", args.levels[0].display()));
        return Ok(Status::BadInput);
    }
    let mut options = CheckOptions::default();
    (options.question, options.limits) = args.search.interruptible();
    let (names, progress) =
        (Vec::from_iter(files.iter().map(|file| file.display().to_string())), Mutex::new(Progress::new()));
    let check = |(file, name): (&PathBuf, &String)| {
        let project = args.pddl.load(domain.unwrap_or(file), domain.map(|_| file.as_path()))?;
        project.check(&options, &mut Spinner(&progress, name))
    };
    let results: Vec<Result<Verdict, Error>> = files.par_iter().zip(&names).with_max_len(1).map(check).collect();
    drop(progress);
    let levels = || names.iter().map(String::as_str).zip(&results);
    match &results[..] {
        [only] if files == given => print_one(only, args.json),
        _ => print_many(levels(), args.json),
    }
    args.junit.iter().try_for_each(|path| levelboard::write_junit(path, levels()))?;
    let statuses =
        results.iter().map(|result| result.as_ref().map_or(Status::BadInput, |verdict| Status::of(verdict.passes())));
    Ok(statuses.max().unwrap_or(Status::Done))
}

fn print_one(result: &Result<Verdict, Error>, as_json: bool) {
    match result {
        Ok(verdict) if as_json => say_json(verdict),
        Ok(verdict) => {
            say(verdict.to_string().trim_end());
            if verdict.soft_locks.iter().any(|lock| !lock.accepted) {
                say("\n`levelboard board LEVEL --soft-locks` draws each soft-lock.");
            }
        }
        Err(error) => note(error),
    }
}

fn print_many<'a>(levels: impl Iterator<Item = (&'a str, &'a Result<Verdict, Error>)>, as_json: bool) {
    let (mut objects, mut passed) = (Vec::new(), 0);
    for (name, result) in levels {
        let mut object = json!({"file": name});
        match result {
            Ok(verdict) => {
                passed += usize::from(verdict.passes() == Some(true));
                object
                    .as_object_mut()
                    .zip(json!(verdict).as_object())
                    .into_iter()
                    .for_each(|(all, own)| all.extend(own.clone()));
                (!as_json).then(|| say(format_args!("== {name}\n{verdict}")));
            }
            Err(error) => {
                object["error"] = json!(error.to_string());
                note(format_args!("{error}\n"));
            }
        }
        objects.push(object);
    }
    if as_json {
        say_json(&objects);
    } else {
        say(format_args!("{passed} of {} passed.", counted(objects.len(), "level")));
    }
}
