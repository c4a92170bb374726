//! The camera modes that stay with one character. Each is planned over the whole film, so it knows what is coming.

pub(super) mod boom;
pub(super) mod first_person;
pub(super) mod fixed;
pub(super) mod godlike;
pub(super) mod trajectory;

use super::mode::CameraMode;
use super::previs::{Planning, Previs};
use super::reel::Reel;
use super::ticks::Interval;
use crate::base::name::EntityId;
use crate::film::stage::{Participant, Play};
use boom::Boom;
use trajectory::Trajectory;

/// A jump that comes within so many seconds of another cut makes no cut of its own.
const SAME_CUT_SECONDS: f32 = 0.01;

/// Returns whom the camera is with from each time on: `follow`, or else whichever hero acted last.
fn turns(play: &Play, follow: Option<EntityId>) -> Vec<(f32, EntityId)> {
    let is_on_stage =
        |who: &EntityId| play.beats.iter().any(|beat| beat.after.spot(*who).or(beat.before.spot(*who)).is_some());
    let heroes = Vec::from_iter(
        play.stage.rules.heroes.iter().copied().filter(|&hero| play.stage.is_character(hero)).filter(is_on_stage),
    );
    let actors = play.beats.iter().zip(&play.starts).filter(|(beat, _)| !beat.cue.steps.is_empty());
    let actors =
        actors.filter_map(|(beat, &start)| Some((start, beat.cue.actor?.entity().filter(|id| heroes.contains(id))?)));
    let mut turns = Vec::from_iter(actors.filter(|_| follow.is_none()));
    let first = follow.or(turns.first().map(|turn| turn.1)).or(heroes.first().copied());
    turns.splice(..0, first.map(|who| (0.0, who)));
    turns.dedup_by_key(|turn| turn.1);
    turns
}

impl Reel {
    /// Plans a reel for any mode but the cinematic one, or returns `None` if there is nobody to follow.
    pub fn rigged(play: &Play, mode: CameraMode, follow: Option<EntityId>, aspect: f32) -> Option<Self> {
        Self::rigged_by(Planning::WHOLE, play, mode, follow, aspect)
    }

    pub fn rigged_by(
        planning: Planning,
        play: &Play,
        mode: CameraMode,
        follow: Option<EntityId>,
        aspect: f32,
    ) -> Option<Self> {
        let (previs, turns, mut clips) = (Previs::planning(play, aspect, planning), turns(play, follow), Vec::new());
        for (index, &(from, who)) in turns.iter().enumerate() {
            let to = turns.get(index + 1).map_or(play.seconds, |turn| turn.0);
            let mut last = play.beats.iter().find_map(|beat| beat.before.spot(who).or(beat.after.spot(who)))?;
            let jumps = play
                .jumps(who)
                .into_iter()
                .filter(|&jump| from + SAME_CUT_SECONDS < jump && jump < to - SAME_CUT_SECONDS);
            let mut times = Vec::from_iter([from].into_iter().chain(jumps).chain([to]));
            times.dedup_by(|later, earlier| *later - *earlier < SAME_CUT_SECONDS);
            for &[from, to] in times.array_windows().take_while(|[from, _]| *from <= planning.until) {
                let (trajectory, first) = (Trajectory::new(&previs, who, Interval { from, to }, last), clips.len());
                last = trajectory.samples[trajectory.samples.len() - 1].spot;
                match mode {
                    CameraMode::FirstPerson => clips.push(first_person::clip(&previs, &trajectory)),
                    CameraMode::Godlike => clips.push(godlike::clip(&previs, &trajectory)),
                    CameraMode::Fixed => clips.extend(fixed::clips(&previs, &trajectory)),
                    _ => clips.extend(Boom::third_person(play).clips(&previs, &trajectory)),
                }
                for clip in &mut clips[first..] {
                    (clip.subjects, clip.framing.goes_with, clip.beat) =
                        (vec![Participant::Entity(who)], Some(who), play.latest(clip.from));
                    mode.name().clone_into(&mut clip.idiom);
                }
            }
        }
        (!clips.is_empty()).then_some(Self { clips })
    }
}
