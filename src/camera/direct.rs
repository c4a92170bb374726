//! Stages a whole story, and chooses the blocking and the shot of each beat.

use super::search::{Candidate, Search};
use super::{Idioms, Take, establish};
use crate::stage::{Beat, Cue, Stage, Tableau};
use crate::story::Story;
use crate::template::Moment;

/// What each step down a template's list of shots costs.
const WISH_STEP: f32 = 0.45;
/// Tried after the template's own, in this order.
const RESORTS: [&str; 5] = ["full", "medium", "high-angle", "insert", "overhead"];
const BLOCKINGS: usize = 4;
/// A shot that scores less makes it worth trying another blocking.
const GOOD_ENOUGH: f32 = -1.3;

/// A story as it is played and shot. Storyboards and videos both show this.
pub(crate) struct Performance<'s, 'a> {
    pub stage: &'s Stage<'a>,
    /// The first is the establishing shot.
    pub takes: Vec<Take<'a>>,
    /// When each take starts, and the last one ends.
    starts: Vec<f32>,
}

impl<'s, 'a> Performance<'s, 'a> {
    pub fn direct(stage: &'s Stage<'a>, idioms: &Idioms, story: &Story) -> Self {
        let cues = stage.script(story);
        let opening = stage.block(&cues[0], &stage.first_tableau(&story.start), 0);
        let (mut takes, mut previous): (Vec<Take>, _) = (Vec::new(), None);
        for cue in &cues[1..] {
            let before = &takes.last().map_or(&opening, |take| &take.beat).after;
            let (beat, chosen) = choose(stage, idioms, cue, before, previous.as_ref());
            let shot = chosen
                .as_ref()
                .map_or_else(|| establish::shot(stage, idioms, &beat, &[]), |chosen| chosen.shot.clone());
            takes.push(Take { beat, shot });
            previous = chosen;
        }
        let shot = establish::shot(stage, idioms, &opening, &takes);
        takes.insert(0, Take { beat: opening, shot });
        let ends = takes.iter().scan(0.0, |clock, take| {
            *clock += take.beat.seconds;
            Some(*clock)
        });
        Self { starts: [0.0].into_iter().chain(ends).collect(), stage, takes }
    }

    pub fn seconds(&self) -> f32 {
        self.starts[self.takes.len()]
    }

    pub fn start_of(&self, take: usize) -> f32 {
        self.starts[take]
    }

    /// The take that is playing at `time`, and how far into it that is.
    pub fn locate(&self, time: f32) -> (usize, f32) {
        let take = self.starts[..self.takes.len()].partition_point(|&start| start <= time).saturating_sub(1);
        (take, time - self.starts[take])
    }
}

/// There is no shot only if nobody and nothing of the cue is on stage.
fn choose<'a>(
    stage: &Stage<'a>,
    idioms: &Idioms,
    cue: &Cue<'a>,
    before: &Tableau,
    previous: Option<&Candidate>,
) -> (Beat<'a>, Option<Candidate>) {
    let mut beat = stage.block(cue, before, 0);
    let mut best = best_shot(&Search { stage, beat: &beat, previous }, idioms, 0.0, f32::MIN);
    for take in (1..BLOCKINGS).filter(|_| cue.route.is_empty()) {
        let to_beat = best.as_ref().map_or(f32::MIN, |best| best.score);
        if to_beat > GOOD_ENOUGH {
            break;
        }
        let other = stage.block(cue, before, take);
        if let Some(better) = best_shot(&Search { stage, beat: &other, previous }, idioms, -0.3 * take as f32, to_beat)
        {
            (beat, best) = (other, Some(better));
        }
    }
    (beat, best)
}

fn best_shot(search: &Search, idioms: &Idioms, bonus: f32, mut to_beat: f32) -> Option<Candidate> {
    let wishes = search.beat.cue.template.shots.iter().map(|wish| (wish.idiom.value.as_str(), wish.when));
    let mut best = None;
    let mut rank = 0.0;
    for (name, moment) in wishes.chain(RESORTS.map(|name| (name, Moment::Acting))) {
        let bonus = bonus - WISH_STEP * rank;
        let Some(time) = search.beat.time_of(moment).filter(|_| bonus > to_beat) else { continue };
        if let Some(better) = search.best(idioms.named(name), time, bonus, to_beat) {
            to_beat = better.score;
            best = Some(better);
        }
        rank += f32::from(best.is_some() || to_beat > f32::MIN);
    }
    best
}
