//! Stages a whole story, and chooses the blocking and the shot of each beat.

use super::establish;
use super::grammar::Fault;
use super::idiom::Idioms;
use super::penalty::Penalty;
use super::search::Search;
use super::sequence::{PathEnd, Sequence, best_total};
use super::take::Take;
use crate::film::stage::{Beat, Cue, Placement, Play, Purpose, Stage};
use crate::level::story::Story;

/// At most so many blockings are tried for an act.
const MAX_BLOCKINGS: usize = 12;
/// A walk through doors gets fewer tries, as its blockings differ only in where it ends.
const MAX_WALK_BLOCKINGS: usize = 3;
/// A beat that scores less than this is worth trying with another blocking.
const GOOD_ENOUGH: f32 = -1.3;
/// Each further try lowers the bar by this much.
const GOOD_ENOUGH_STEP: f32 = 0.5;

/// A story as it is played and shot. Storyboards and videos both show this.
pub(crate) struct Performance<'s, 'a> {
    pub stage: &'s Stage<'a>,
    /// The width of the frame over its height.
    pub aspect: f32,
    /// There is a take for each beat, and the first is an establishing shot.
    pub takes: Vec<Take<'a>>,
}

impl<'s, 'a> Performance<'s, 'a> {
    /// Stages and shoots `story`. As each beat is begun, `on_beat` is told how many there are in all.
    pub fn direct(stage: &'s Stage<'a>, idioms: &Idioms, story: &Story, aspect: f32, on_beat: &dyn Fn(usize)) -> Self {
        let cues = stage.script(story);
        let goes_on = || {
            on_beat(cues.len());
            true
        };
        Self::of_cues(stage, idioms, &cues, aspect, &goes_on).expect("it is wanted to the end")
    }

    /// Works as `direct` does, but gives up as soon as the performance is no longer wanted.
    pub fn direct_while(
        stage: &'s Stage<'a>,
        idioms: &Idioms,
        story: &Story,
        aspect: f32,
        is_wanted: &dyn Fn() -> bool,
    ) -> Option<Self> {
        Self::of_cues(stage, idioms, &stage.script(story), aspect, is_wanted)
    }

    fn of_cues(
        stage: &'s Stage<'a>,
        idioms: &Idioms,
        cues: &[Cue<'a>],
        aspect: f32,
        is_wanted: &dyn Fn() -> bool,
    ) -> Option<Self> {
        let (mut beats, mut sequence): (Vec<Beat>, _) = (Vec::new(), Sequence::default());
        for cue in cues {
            is_wanted().then_some(())?;
            let before = beats
                .last()
                .filter(|_| !cue.is_new_scene)
                .map_or_else(|| Placement::first(stage, &cue.before), |beat| beat.after.clone());
            let (beat, column) = block(stage, idioms, cue, &before, &sequence, aspect);
            beats.push(beat);
            sequence.push(column);
        }
        let chosen = sequence.chosen();
        let filmed = Vec::from_iter(chosen.iter().enumerate().map(|(index, candidate)| {
            let Some(candidate) = candidate else {
                return (establish::shot(stage, idioms, &beats[index..], aspect), Vec::new());
            };
            let previous = index.checked_sub(1).and_then(|index| chosen[index].as_ref());
            let of_cut = previous.into_iter().flat_map(|previous| previous.setup.broken_by(&candidate.setup));
            (candidate.shot.clone(), of_cut.chain(candidate.setup.crops_joint.then_some(Fault::CropsJoint)).collect())
        }));
        let takes =
            Vec::from_iter(beats.into_iter().zip(filmed).map(|(beat, (shot, faults))| Take { beat, shot, faults }));
        Some(Self { stage, aspect, takes })
    }

    /// Adds `words` to the last caption.
    pub fn close_with(&mut self, words: &str) {
        if let Some(last) = self.takes.last_mut().filter(|_| !words.is_empty()) {
            last.beat.cue.caption += &format!(" {}", words.trim());
        }
    }

    pub fn beats(&self) -> Vec<&Beat<'a>> {
        self.takes.iter().map(|take| &take.beat).collect()
    }

    pub fn play(&self) -> Play<'_, 'a> {
        Play::new(self.stage, self.beats(), &[])
    }
}

/// Returns the blocking that gives the best shots after `sequence`. Each beat starts where the last one ends, so a
/// blocking is settled at once, while its shot stays open.
fn block<'a>(
    stage: &Stage<'a>,
    idioms: &Idioms,
    cue: &Cue<'a>,
    before: &Placement,
    sequence: &Sequence,
    aspect: f32,
) -> (Beat<'a>, Vec<PathEnd>) {
    let is_framed_by_pin = cue.pinned.as_ref().is_some_and(|pinned| pinned.camera.is_some() || pinned.idiom.is_some());
    if cue.purpose == Purpose::Establishing && !is_framed_by_pin {
        return (stage.block(cue, before, 0), Vec::new());
    }
    let attempt = |take: usize| {
        let beat = stage.block(cue, before, take);
        let candidates =
            Search { stage, beat: &beat, aspect }.candidates(idioms, -Penalty::LaterBlocking.times(take as f32));
        (beat, sequence.extended(candidates))
    };
    let mut best = attempt(0);
    for take in 1..if cue.route.is_empty() { MAX_BLOCKINGS } else { MAX_WALK_BLOCKINGS } {
        if best_total(&best.1) > GOOD_ENOUGH - GOOD_ENOUGH_STEP * (take - 1) as f32 {
            break;
        }
        let other = attempt(take);
        best = if best_total(&other.1) > best_total(&best.1) { other } else { best };
    }
    best
}
