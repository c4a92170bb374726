//! `plot`: co-writes a plot, by commands on standard input.

use std::io::{BufRead, IsTerminal, Write};
use std::path::{Path, PathBuf};

use levelboard::{Error, ErrorKind, Plot};

use super::Status;
use super::interrupt::stoppable;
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

/// A plot, and the file that is kept up to date with its accepted stages.
struct Session<'s> {
    plot: Plot<'s>,
    file: Option<&'s Path>,
}

enum Refusal {
    /// The line is no command.
    Misspelt(String),
    Failed(Error),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Refusal::Failed(error)
    }
}

pub fn run(args: &Args) -> Result<Status, Error> {
    let (project, is_typed) = (super::load(&args.level)?, std::io::stdin().is_terminal());
    let plot = stoppable(|| project.plot(&args.story.options()))?;
    let mut session = Session { plot, file: args.story.save.as_deref() };
    if is_typed {
        say(format_args!("{HELP}\n"));
    }
    session.show()?;
    let prompt = || is_typed.then(|| write!(std::io::stderr(), "> "));
    prompt();
    for line in std::io::stdin().lock().split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line);
        let line = line.trim_start_matches('\u{feff}').trim();
        if line.eq_ignore_ascii_case("quit") {
            break;
        }
        if let Err(refusal) = session.obey(line) {
            let (message, status) = match refusal {
                Refusal::Misspelt(message) => (format!("error: {message}"), Status::BadInput),
                Refusal::Failed(error) => (error.to_string(), Status::of_error(&error)),
            };
            note(message);
            // A script that goes on after a refusal would write another plot than its author meant.
            if !is_typed {
                return Ok(status);
            }
        }
        prompt();
    }
    let story = session.plot.story()?;
    say(format_args!("\n{}", story.ending.says));
    if let Some(path) = session.file {
        story.save(path)?;
        note(format_args!("Saved as {}.", path.display()));
    }
    Ok(Status::Done)
}

impl Session<'_> {
    fn show(&self) -> Result<(), Error> {
        say(self.plot.stage()?.map_or_else(|| "The plot is finished.".to_owned(), |stage| stage.to_string()));
        Ok(())
    }

    fn save(&self) -> Result<(), Error> {
        self.file.map_or(Ok(()), |path| self.plot.story()?.save(path))
    }

    /// The stage is saved even if the search for the next one is stopped.
    fn accept(&mut self) -> Result<(), Error> {
        match stoppable(|| self.plot.accept()) {
            Err(error) if error.kind() != ErrorKind::Stopped => Err(error),
            accepted => self.save().and(accepted),
        }
    }

    fn obey(&mut self, line: &str) -> Result<(), Refusal> {
        let (command, rest) =
            line.split_once(char::is_whitespace).map_or((line, ""), |(command, rest)| (command, rest.trim()));
        let number = |word: &str| {
            let misspelt = |_| Refusal::Misspelt(format!("expected the number of an event, found `{word}`"));
            word.parse::<usize>().map_err(misspelt)
        };
        let mut words = rest.split([' ', ',', '\t']).filter(|word| !word.is_empty());
        match command.to_lowercase().as_str() {
            _ if line.is_empty() || line.starts_with('#') => return Ok(()),
            "accept" => self.accept()?,
            "another" => self.plot.another()?,
            "back" => self.plot.back().and_then(|()| self.save())?,
            "order" => self.plot.order(&words.map(number).collect::<Result<Vec<_>, _>>()?)?,
            "force" => stoppable(|| self.plot.force_event(rest))?,
            "reach" => stoppable(|| self.plot.force_situation(rest))?,
            "state" => {
                let facts = self.plot.state(number(words.next().unwrap_or_default())?, words.next())?;
                say(format_args!("  {}", facts.join("\n  ")));
                return Ok(());
            }
            "finish" => {
                while !matches!(self.plot.stage(), Ok(None)) {
                    self.accept()?;
                    self.show()?;
                }
                return Ok(());
            }
            _ => return Err(Refusal::Misspelt(format!("there is no command `{command}`\n{HELP}"))),
        }
        Ok(self.show()?)
    }
}
