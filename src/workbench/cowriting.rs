//! A plot, written stage by stage. The page keeps the commands, so it survives a reload and is tried anew on each edition.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Bench;
use super::news::problem;
use crate::diagnostic::Error;
use crate::project::{Plot, PlotStage, SimulateOptions};

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
enum Command {
    Accept,
    Another,
    Back,
    Order { numbers: Vec<usize> },
    Force { step: String },
    Reach { condition: String },
}

#[derive(Deserialize)]
pub(super) struct Request {
    commands: Vec<Command>,
    /// The event after which the state is wanted.
    state_after: Option<usize>,
    #[serde(default)]
    save: bool,
}

fn obey(plot: &mut Plot, accepted: &mut Vec<PlotStage>, command: &Command) -> Result<(), Error> {
    match command {
        Command::Accept => {
            let stage = plot.stage()?;
            plot.accept().map(|()| accepted.extend(stage))
        }
        Command::Another => plot.another(),
        Command::Back => plot.back().map(|()| drop(accepted.pop())),
        Command::Order { numbers } => plot.order(numbers),
        Command::Force { step } => plot.force_event(step),
        Command::Reach { condition } => plot.force_situation(condition),
    }
}

pub(super) fn plot(bench: &Bench, request: &Request) -> Result<Value, Error> {
    let edition = bench.shelf.edition()?;
    let (mut plot, mut accepted) = (edition.project.plot(&SimulateOptions::default())?, Vec::new());
    let mut commands = request.commands.iter().enumerate();
    let refused = commands.find_map(|(index, command)| Some((index, obey(&mut plot, &mut accepted, command).err()?)));
    let (stage, story) = (plot.stage()?, plot.story()?);
    let save = || bench.new_story("plot").and_then(|(name, path)| story.save(path).map(|()| name));
    Ok(json!({
        "obeyed": refused.as_ref().map_or(request.commands.len(), |refused| refused.0),
        "refusal": refused.as_ref().and_then(|refused| refused.1.diagnostics().first().map(problem)),
        "accepted": accepted,
        "ending": stage.is_none().then_some(&story.ending.says),
        "stage": stage,
        "state": request.state_after.and_then(|event| plot.state(event, None).ok()),
        "saved": request.save.then(save).transpose()?,
    }))
}
