//! One game. The run decides what happens, the interpreter replays each event as a check, and the stage sets the pace.

mod commands;
mod log;
mod report;
mod steering;

use glam::Vec2;
use serde::Deserialize;

use super::{ASPECT, JpegRenderer, OpenLevel, refusal};
use crate::base::diagnostic::Error;
use crate::base::name::EntityId;
use crate::film::camera::{CameraInput, CameraMode, Exposure, Idioms, LiveCamera};
use crate::film::stage::{Live, Spot, Stage};
use crate::level::reader::Level;
use crate::planner::simulation::{Interventions, Planner, Replay, Run, UnderWay};
use crate::project::SimulateOptions;
use crate::project::drawing::assets::stage_of;
use crate::project::stories::simulate::with_world;
use commands::Command;
use log::{GameLog, NewStoryFile};
use report::Report;
use steering::Intention;

/// A slow frame slows the game, so that nobody steps through a wall.
const LONGEST_FRAME: f32 = 0.1;

/// What the player has done since the last frame.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct PlayerInput {
    seconds: f32,
    /// The keys ask to walk this much to the right and ahead, as the camera sees it.
    walk: [f32; 2],
    run: bool,
    camera: CameraInput,
    commands: Vec<Command>,
    /// The next frame is to be this many pixels wide.
    width: u16,
}

/// A game that has been asked for, and not yet begun.
pub(crate) struct GameSetup {
    story_level: Level,
    options: SimulateOptions,
    player: Option<EntityId>,
    mode: CameraMode,
}

impl GameSetup {
    /// With no `character`, the player is a ghost.
    pub fn new(level: &OpenLevel, character: Option<&str>, mode: CameraMode, seed: u64) -> Result<Self, Error> {
        let (player, story_level) = (level.project.followed(character)?, level.project.story_level(&[])?);
        Ok(Self { story_level, options: SimulateOptions { seed, ..SimulateOptions::default() }, player, mode })
    }

    /// Returns the names of the tones in which the player can speak.
    pub fn tones(&self) -> Vec<String> {
        self.story_level.story_spec.tones.iter().filter_map(|tone| tone.names.first().cloned()).collect()
    }

    /// Begins the game in the `level` that it was set up for, and lends it to `work`.
    pub fn play(
        &self,
        level: &OpenLevel,
        new_file: NewStoryFile,
        work: &mut dyn FnMut(&mut Game),
    ) -> Result<(), Error> {
        let allowed = if self.player.is_some() { Interventions::Speech } else { Interventions::Any };
        with_world(&self.story_level, &self.options, Some(allowed), &|| false, |world, settings| {
            let stage = stage_of(&self.story_level, world.level.rules, &level.assets, &mut Vec::new())?;
            work(&mut Game::new(self, &stage, &level.assets.idioms, Run::new(world, settings), new_file)?);
            Ok(())
        })
    }
}

pub(crate) struct Game<'g, 'w> {
    new_file: NewStoryFile<'g>,
    idioms: &'g Idioms,
    options: &'g SimulateOptions,
    run: Run<'w>,
    planner: Planner<'w>,
    replay: Replay,
    live: Live<'g, 'g>,
    /// A ghost has no character.
    player: Option<EntityId>,
    /// The stage has been told that these steps are under way.
    begun: Vec<UnderWay>,
    intention: Option<Intention>,
    camera: LiveCamera,
    /// The camera is with this character, who was last at this spot.
    followed: (EntityId, Spot),
    /// The key for "ahead" walks in this direction.
    ahead: Vec2,
    /// A click is on this frame, the last one drawn.
    seen: Option<Exposure>,
    /// The next report tells why something cannot be done, and what has been clicked.
    hint: Option<String>,
    picked: Option<EntityId>,
    log: GameLog,
}

impl<'g, 'w> Game<'g, 'w> {
    fn new(
        setup: &'g GameSetup,
        stage: &'g Stage<'g>,
        idioms: &'g Idioms,
        mut run: Run<'w>,
        new_file: NewStoryFile<'g>,
    ) -> Result<Self, Error> {
        let &GameSetup { ref options, player, mode, .. } = setup;
        let (rules, mut planner) = (stage.rules, Planner::new(run.world));
        player.into_iter().for_each(|player| run.hand_over(player));
        run.keep_up(0, &mut planner)?;
        let replay = run.world.level.replay(&run.chronicle.entries, 0).map_err(|misfit| misfit.as_fault())?;
        let live = Live::new(stage, replay.story.end(), player);
        let mut cast = player.into_iter().chain(rules.heroes.iter().copied()).chain(rules.characters());
        let followed = cast.find_map(|who| Some((who, live.resting_spot(who)?)));
        let followed = followed.ok_or_else(|| refusal("nobody is in a room, so there is nothing to play"))?;
        let (camera, log) = (LiveCamera::new(stage, mode, followed.1.facing), GameLog::new(mode));
        let (begun, intention, seen, hint, picked) = Default::default();
        let ahead = followed.1.facing;
        Ok(Self {
            new_file,
            idioms,
            options,
            run,
            planner,
            replay,
            live,
            player,
            begun,
            intention,
            camera,
            followed,
            ahead,
            seen,
            hint,
            picked,
            log,
        })
    }

    /// Moves the game on, and returns how it stands and its picture as JPEG.
    pub fn frame(&mut self, renderer: &JpegRenderer, input: PlayerInput) -> Result<(Report, Vec<u8>), Error> {
        let seconds = input.seconds.clamp(0.0, LONGEST_FRAME);
        self.live.now += seconds;
        self.camera.handle(input.camera);
        input.commands.into_iter().try_for_each(|command| self.obey(command))?;
        self.run.keep_up(self.live.now as u32, &mut self.planner)?;
        self.catch_up(None)?;
        for who in Vec::from_iter(self.begun.iter().map(|step| step.who)) {
            if self.has_begun(who) && self.live.is_ripe(who) {
                self.bring_off(who)?;
            }
        }
        let is_steered = self.steer(Vec2::from(input.walk).clamp_length_max(1.0), input.run, seconds)?;
        self.catch_up(None)?;
        self.live.keep_up();
        // This frame's events go into the log before it is saved.
        let events = self.new_events();
        if let Err(error) = self.keep_saved() {
            self.hint = Some(error.diagnostics()[0].message().to_owned());
        }
        let exposure = self.expose(seconds, is_steered);
        let reply = (self.report(&exposure, events), renderer.frame(&exposure, input.width)?);
        self.seen = Some(exposure);
        Ok(reply)
    }

    fn has_begun(&self, who: EntityId) -> bool {
        self.begun.iter().any(|step| step.who == who)
    }

    fn bring_off(&mut self, who: EntityId) -> Result<(), Error> {
        self.begun.retain(|step| step.who != who);
        self.run.finish_step(who, &mut self.planner)?;
        self.catch_up(Some(who))
    }

    /// Tells the stage what has happened, been begun and been dropped. `actor` is whoever has just finished a step.
    fn catch_up(&mut self, actor: Option<EntityId>) -> Result<(), Error> {
        let (world, known) = (self.run.world, self.replay.story.events.len());
        let caught_up = world.level.catch_up(&mut self.replay, &self.run.chronicle.entries, self.run.seconds());
        caught_up.map_err(|misfit| misfit.as_fault())?;
        if actor.is_some() || known < self.replay.story.events.len() {
            self.live.follow(&self.replay.story.since(known), actor);
        }
        let under_way = Vec::from_iter(self.run.under_way().filter(|_| !self.run.is_over));
        self.begun.iter().filter(|step| !under_way.contains(step)).for_each(|step| self.live.call_off(step.who));
        for step in under_way.iter().filter(|step| !self.begun.contains(step)) {
            let due = if Some(step.who) == self.player { 0.0 } else { step.due as f32 };
            self.live.begin(step.who, world.step(step.operator), due)?;
        }
        self.begun = under_way;
        Ok(())
    }

    fn expose(&mut self, seconds: f32, is_steered: bool) -> Exposure {
        let (live, rules) = (&self.live, self.live.stage.rules);
        live.with_play(|play| {
            let mut cast = self.player.into_iter().chain([self.followed.0]).chain(rules.characters());
            self.followed = cast.find_map(|who| Some((who, play.spot(who, live.now)?))).unwrap_or(self.followed);
            self.camera.expose((play, self.idioms, ASPECT), [live.now, seconds], self.followed, is_steered)
        })
    }
}
