//! What a behaviour tree or the director asks of one shot.

use super::events::Event;
use super::node::Mount;
use crate::base::name::EntityId;
use crate::film::camera::grammar::Setup;
use crate::film::camera::previs::Previs;
use crate::film::camera::take::Take;
use crate::film::camera::ticks::{Interval, TICK_RATE};
use crate::film::stage::{Participant, Spot};

/// A shot is planned this long past the time that it is wanted for, in case it has to be held.
const SPARE_SECONDS: f32 = 2.6;
/// An act that starts within so many seconds counts as begun, so the walk up to it gets no shot of its own.
pub(super) const IMMINENT_SECONDS: f32 = 0.5;

pub(super) struct ShotRequest<'b, 's, 'a> {
    pub previs: &'b Previs<'s, 'a>,
    pub takes: &'b [Take<'a>],
    pub event: &'b Event,
    /// The main subject comes first.
    pub subjects: Vec<Participant>,
    /// The shot is wanted for this interval.
    pub span: Interval,
    /// The shot cannot last past this time, when the main subject jumps or the film ends.
    pub limit: f32,
    pub mount: Mount,
    pub lens: Option<f32>,
    /// The cut to the new shot will come from this one.
    pub on_air: Option<&'b Setup>,
    /// The best shot that there is must be taken, however poor.
    pub is_forced: bool,
}

impl ShotRequest<'_, '_, '_> {
    /// Returns the main subject, unless it is a door or there is none.
    pub fn main_entity(&self) -> Option<EntityId> {
        self.subjects.first()?.entity()
    }

    /// Returns where the main subject is at `time`.
    pub fn spot_at(&self, time: f32) -> Option<Spot> {
        self.previs.play.spot(self.main_entity()?, time)
    }

    pub fn room_at(&self, time: f32) -> usize {
        let (play, beat) = (self.previs.play, self.event.beat);
        let own = self.spot_at(time).map(|spot| spot.room);
        own.unwrap_or_else(|| play.stage.focus_room(play.beats[beat], time - play.starts[beat]))
    }

    pub fn whole_span(&self) -> Interval {
        Interval { to: (self.span.to + SPARE_SECONDS).min(self.limit), ..self.span }
    }

    pub fn climax(&self) -> Option<f32> {
        self.event.climax.filter(|climax| (self.span.from..=self.span.to).contains(climax))
    }

    /// Returns the time of the tick that the shot is composed for.
    pub fn composition_time(&self) -> f32 {
        self.span
            .clamp((self.climax().unwrap_or(self.span.from.midpoint(self.span.to)) * TICK_RATE).round() / TICK_RATE)
    }
}
