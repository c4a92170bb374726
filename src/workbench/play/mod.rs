//! Play in real time. The page sends what the player has done and how much time has passed, and gets a frame.

mod commands;
mod game;
mod legs;
mod record;
mod report;

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};

use super::actor::Actor;
use super::routes::Reply;
use super::{Bench, locked, refusal};
use crate::base::diagnostic::Error;
use crate::film::camera::{CameraMode, Handling};
use crate::planner::simulation::{Meddling, Run};
use crate::project::{SimulateOptions, with_world};
use commands::Command;
use game::Game;

/// There is one game at a time.
pub(super) struct Table {
    number: u64,
    actor: Actor<Input>,
}

#[derive(Deserialize)]
pub(super) struct Start {
    /// With none, the player is a ghost.
    character: Option<String>,
    mode: CameraMode,
    seed: u64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Input {
    game: u64,
    /// Since the last frame.
    seconds: f32,
    /// To the right and ahead, as the camera has them.
    walk: [f32; 2],
    run: bool,
    camera: Handling,
    commands: Vec<Command>,
    /// Of the frame.
    width: u16,
}

pub(super) fn start(bench: &Arc<Bench>, Start { character, mode, seed }: Start) -> Result<Value, Error> {
    let (edition, own) = (bench.shelf.edition()?, bench.clone());
    let (player, level) = (edition.project.followed(character.as_deref())?, edition.project.story_level(&[])?);
    let tones = Vec::from_iter(level.story_spec.tones.iter().filter_map(|tone| tone.names.first().cloned()));
    let actor = Actor::start(move |inbox| {
        let options = SimulateOptions { seed, ..SimulateOptions::default() };
        let meddling = if player.is_some() { Meddling::Speech } else { Meddling::Any };
        with_world(&level, &options, Some(meddling), &|| false, |world, direction| {
            let stage = crate::project::stage_of(&level, world.lore.rules, &edition.assets, &mut Vec::new())?;
            let mut game =
                Game::new((&own, &edition.assets.idioms, &stage), Run::new(world, direction), &options, player, mode)?;
            inbox.serve(|input| game.frame(input));
            Ok(())
        })
    })?;
    let mut table = locked(&bench.game);
    let number = table.as_ref().map_or(1, |last| last.number + 1);
    *table = Some(Table { number, actor });
    Ok(json!({"game": number, "tones": tones}))
}

pub(super) fn tick(bench: &Bench, input: Input) -> Result<Reply, Error> {
    let actor =
        locked(&bench.game).as_ref().filter(|table| table.number == input.game).map(|table| table.actor.clone());
    actor.ok_or_else(|| refusal("this game has made way for another"))?.ask(input)
}
