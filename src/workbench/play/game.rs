//! One game. The run decides what happens, the interpreter replays each event as a check, and the stage sets the pace.

use glam::Vec2;

use super::Input;
use super::legs::Errand;
use super::record::Record;
use crate::base::diagnostic::Error;
use crate::base::name::EntityId;
use crate::film::camera::{CameraMode, Exposure, Idioms, LiveCamera};
use crate::film::stage::{Live, Spot, Stage};
use crate::planner::simulation::{Planner, Replay, Run, UnderWay};
use crate::project::SimulateOptions;
use crate::workbench::frames::developed;
use crate::workbench::routes::Reply;
use crate::workbench::{ASPECT, Bench, refusal};

/// A slow frame slows the game, so that nobody steps through a wall.
const LONGEST_FRAME: f32 = 0.1;

pub(super) struct Game<'g, 'w> {
    pub bench: &'g Bench,
    idioms: &'g Idioms,
    pub options: &'g SimulateOptions,
    pub run: Run<'w>,
    planner: Planner<'w>,
    pub replay: Replay,
    pub live: Live<'g, 'g>,
    /// `None` for a ghost.
    pub player: Option<EntityId>,
    /// The steps that the stage has been told of.
    begun: Vec<UnderWay>,
    pub errand: Option<Errand>,
    pub camera: LiveCamera,
    /// Whom the camera is with, and where they were last.
    pub followed: (EntityId, Spot),
    /// What "ahead" means to the keys.
    pub ahead: Vec2,
    /// The last frame, which a click is on.
    pub seen: Option<Exposure>,
    /// For the next frame to tell: why something cannot be done, and what has been clicked.
    pub hint: Option<String>,
    pub picked: Option<EntityId>,
    pub record: Record,
}

impl<'g, 'w> Game<'g, 'w> {
    pub fn new(
        (bench, idioms, stage): (&'g Bench, &'g Idioms, &'g Stage<'g>),
        mut run: Run<'w>,
        options: &'g SimulateOptions,
        player: Option<EntityId>,
        mode: CameraMode,
    ) -> Result<Self, Error> {
        let (rules, mut planner) = (stage.rules, Planner::new(run.world));
        player.into_iter().for_each(|player| run.hand_over(player));
        run.keep_up(0, &mut planner)?;
        let replay = run.world.lore.replay(&run.chronicle.entries, 0).map_err(|misfit| misfit.as_fault())?;
        let live = Live::new(stage, replay.story.end(), player);
        let mut cast = player.into_iter().chain(rules.heroes.iter().copied()).chain(rules.characters());
        let followed = cast.find_map(|who| Some((who, live.resting_spot(who)?)));
        let followed = followed.ok_or_else(|| refusal("nobody is in a room, so there is nothing to play"))?;
        let (camera, record) = (LiveCamera::new(stage, mode, followed.1.facing), Record::new(mode));
        let (begun, errand, seen, hint, picked) = Default::default();
        let ahead = followed.1.facing;
        Ok(Self {
            bench,
            idioms,
            options,
            run,
            planner,
            replay,
            live,
            player,
            begun,
            errand,
            camera,
            followed,
            ahead,
            seen,
            hint,
            picked,
            record,
        })
    }

    pub fn frame(&mut self, input: Input) -> Result<Reply, Error> {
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
        let reply = Reply::Frame(self.report(&exposure, events), developed(self.bench, &exposure, input.width)?);
        self.seen = Some(exposure);
        Ok(reply)
    }

    pub fn has_begun(&self, who: EntityId) -> bool {
        self.begun.iter().any(|step| step.who == who)
    }

    pub fn bring_off(&mut self, who: EntityId) -> Result<(), Error> {
        self.begun.retain(|step| step.who != who);
        self.run.bring_off(who, &mut self.planner)?;
        self.catch_up(Some(who))
    }

    /// Tells the stage what has happened, been begun and been dropped. `actor` is whoever has just finished a step.
    pub fn catch_up(&mut self, actor: Option<EntityId>) -> Result<(), Error> {
        let (world, known) = (self.run.world, self.replay.story.events.len());
        let caught_up = world.lore.catch_up(&mut self.replay, &self.run.chronicle.entries, self.run.seconds());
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
