//! Play in real time. The page sends what the player has done and how much time has passed, and gets a frame.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};

use super::routes::Reply;
use super::worker::Worker;
use super::{AppState, locked, refusal};
use crate::base::diagnostic::Error;
use crate::project::CameraMode;
use crate::project::interactive::{GameSetup, PlayerInput};

/// One game at a time runs, on a thread of its own.
pub(super) struct RunningGame {
    number: u64,
    worker: Worker<PlayerInput>,
}

#[derive(Deserialize)]
pub(super) struct Start {
    /// With no character, the player is a ghost.
    character: Option<String>,
    mode: CameraMode,
    seed: u64,
}

#[derive(Deserialize)]
pub(super) struct Tick {
    #[serde(default)]
    game: u64,
    #[serde(flatten)]
    input: PlayerInput,
}

pub(super) fn start(app: &Arc<AppState>, Start { character, mode, seed }: Start) -> Result<Value, Error> {
    let (snapshot, own) = (app.store.snapshot()?, app.clone());
    let setup = GameSetup::new(&snapshot.level, character.as_deref(), mode, seed)?;
    let tones = setup.tones();
    let worker = Worker::start(move |inbox| {
        setup.play(&snapshot.level, &|| own.new_story("play"), &mut |game| {
            inbox
                .serve(|input| game.frame(&own.renderer, input).map(|(report, jpeg)| Reply::Frame(json!(report), jpeg)))
        })
    })?;
    let mut running = locked(&app.game);
    let number = running.as_ref().map_or(1, |last| last.number + 1);
    *running = Some(RunningGame { number, worker });
    Ok(json!({"game": number, "tones": tones}))
}

pub(super) fn tick(app: &AppState, Tick { game, input }: Tick) -> Result<Reply, Error> {
    let worker = locked(&app.game).as_ref().filter(|own| own.number == game).map(|own| own.worker.clone());
    worker.ok_or_else(|| refusal("this game has made way for another"))?.ask(input)
}
