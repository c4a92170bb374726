//! A plot, written stage by stage. The page keeps the stages, so it survives a reload and is tried anew on each snapshot.

use serde::Deserialize;
use serde_json::{Value, json};

use super::AppState;
use super::status::problem;
use crate::base::diagnostic::Error;
use crate::project::{Plot, PlotStage, SimulateOptions};

/// A change to the stage on offer.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
enum Command {
    Another,
    Order { numbers: Vec<usize> },
    Force { step: String },
    Reach { condition: String },
    Follow { steps: Vec<String> },
}

/// A stage that has been accepted, with the commands that led to it.
#[derive(Deserialize)]
struct Accepted {
    commands: Vec<Command>,
    steps: Vec<String>,
}

#[derive(Deserialize)]
pub(super) struct Request {
    accepted: Vec<Accepted>,
    commands: Vec<Command>,
    /// The page wants the state after this event.
    state_after: Option<usize>,
    #[serde(default)]
    save: bool,
}

fn obey(plot: &mut Plot, command: &Command) -> Result<(), Error> {
    match command {
        Command::Another => plot.another(),
        Command::Order { numbers } => plot.order(numbers),
        Command::Force { step } => plot.force_event(step),
        Command::Reach { condition } => plot.force_situation(condition),
        Command::Follow { steps } => plot.follow(steps),
    }
}

/// The steps decide what the stage is. Its commands may lead elsewhere in an edited level, or be refused.
fn restore(plot: &mut Plot, Accepted { commands, steps }: &Accepted) -> Result<Option<PlotStage>, Error> {
    commands.iter().for_each(|command| drop(obey(plot, command)));
    plot.follow(steps)?;
    let stage = plot.stage()?;
    plot.accept().map(|()| stage)
}

/// Goes as far as the level allows. The reply says why it stops: at a `misfit` among the stages, or a `refusal` among
/// the commands.
pub(super) fn plot(app: &AppState, request: &Request) -> Result<Value, Error> {
    let snapshot = app.store.snapshot()?;
    let (mut plot, mut accepted, mut obeyed) =
        (snapshot.level.project.plot(&SimulateOptions::default())?, Vec::new(), 0);
    let misfit =
        request.accepted.iter().try_for_each(|one| restore(&mut plot, one).map(|stage| accepted.extend(stage)));
    let commands = if misfit.is_ok() { &request.commands[..] } else { &[] };
    let refusal = commands.iter().try_for_each(|command| obey(&mut plot, command).map(|()| obeyed += 1));
    let (stage, story) = (plot.stage()?, plot.story()?);
    let save = || app.new_story("plot").and_then(|(name, path)| story.save(path).map(|()| name));
    let reason = |outcome: Result<(), Error>| outcome.err()?.diagnostics().first().map(problem);
    Ok(json!({
        "accepted": accepted,
        "misfit": reason(misfit),
        "obeyed": obeyed,
        "refusal": reason(refusal),
        "ending": stage.is_none().then_some(&story.ending.says),
        "stage": stage,
        "state": request.state_after.and_then(|event| plot.state(event, None).ok()),
        "saved": request.save.then(save).transpose()?,
    }))
}
