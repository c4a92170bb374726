//! `plot`: co-writes a plot, by commands on standard input.

use std::io::{BufRead, IsTerminal, Write};
use std::path::PathBuf;

use levelboard::{Error, Plot};

use super::Status;
use super::simulate::StoryArgs;
use super::terminal::{note, say};

const HELP: &str = "\
accept            take this stage
another           see another alternative
order 3 2         put these events first, in this order
state 3 [NAME]    say what holds after an event
force STEP        have this stage take a step
reach CONDITION   have this stage pass through a situation
back              undo the last accept
finish            accept all that follows
quit              stop here";

#[derive(clap::Args)]
#[command(after_help = format!("Commands, one to a line:\n{HELP}"))]
pub struct Args {
    /// The level's YAML file
    level: PathBuf,
    #[command(flatten)]
    story: StoryArgs,
}

pub fn run(args: &Args) -> Result<Status, Error> {
    let project = super::load(&args.level)?;
    let (mut plot, is_typed, mut status) =
        (project.plot(&args.story.options())?, std::io::stdin().is_terminal(), Status::Done);
    if is_typed {
        say(format_args!("{HELP}\n"));
    }
    show(&plot)?;
    let prompt = || is_typed.then(|| write!(std::io::stderr(), "> "));
    prompt();
    for line in std::io::stdin().lock().split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line);
        let line = line.trim_start_matches('\u{feff}').trim();
        if line.eq_ignore_ascii_case("quit") {
            break;
        }
        if let Err(refusal) = obey(&mut plot, line) {
            note(refusal);
            // A script that goes on after a refusal would write another plot than its author meant.
            if !is_typed {
                status = Status::BadInput;
                break;
            }
        }
        prompt();
    }
    if status == Status::Done {
        let story = plot.story()?;
        say(format_args!("\n{}", story.ending.says));
        args.story.save(&story)?;
    }
    Ok(status)
}

fn show(plot: &Plot) -> Result<(), Error> {
    say(plot.stage()?.map_or_else(|| "The plot is finished.".to_owned(), |stage| stage.to_string()));
    Ok(())
}

fn obey(plot: &mut Plot, line: &str) -> Result<(), Box<dyn std::error::Error>> {
    let (command, rest) =
        line.split_once(char::is_whitespace).map_or((line, ""), |(command, rest)| (command, rest.trim()));
    let number = |word: &str| {
        word.parse::<usize>().map_err(|_| format!("error: expected the number of an event, found `{word}`"))
    };
    let mut words = rest.split([' ', ',', '\t']).filter(|word| !word.is_empty());
    match command.to_lowercase().as_str() {
        _ if line.is_empty() || line.starts_with('#') => return Ok(()),
        "accept" => plot.accept()?,
        "another" => plot.another()?,
        "back" => plot.back()?,
        "order" => plot.order(&words.map(number).collect::<Result<Vec<_>, _>>()?)?,
        "force" => plot.force_event(rest)?,
        "reach" => plot.force_situation(rest)?,
        "state" => {
            let facts = plot.state(number(words.next().unwrap_or_default())?, words.next())?;
            say(format_args!("  {}", facts.join("\n  ")));
            return Ok(());
        }
        "finish" => {
            while plot.stage()?.is_some() {
                plot.accept()?;
                show(plot)?;
            }
            return Ok(());
        }
        _ => return Err(format!("error: there is no command `{command}`\n{HELP}").into()),
    }
    Ok(show(plot)?)
}
