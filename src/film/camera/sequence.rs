//! Chooses one candidate for each beat, so that the shots and the cuts between them score best together.

use super::candidate::Candidate;
use super::penalty::Penalty;
use crate::base::geometry::best;

/// An actor has turned round if the product of how far they face right, before and after a cut, is below this.
const TURNED_ROUND: f32 = -0.05;

/// A candidate, as the end of the best sequence that ends with it.
pub(super) struct PathEnd {
    candidate: Candidate,
    total: f32,
    previous: usize,
}

/// The table of a dynamic programme, with a column for each beat. An empty column starts the sequence afresh.
#[derive(Default)]
pub(super) struct Sequence {
    columns: Vec<Vec<PathEnd>>,
}

fn cut_score(from: &Candidate, to: &Candidate) -> f32 {
    let turns = from
        .setup
        .actor
        .zip(to.setup.actor)
        .is_some_and(|(was, now)| was.who == now.who && was.across * now.across < TURNED_ROUND);
    -Penalty::BrokenCuttingRule.times(from.setup.broken_by(&to.setup).count() as f32)
        - Penalty::RepeatedIdiom.when(from.shot.idiom == to.shot.idiom)
        - Penalty::ActorTurnsRound.when(turns)
}

pub(super) fn best_total(column: &[PathEnd]) -> f32 {
    column.iter().map(|end| end.total).fold(f32::MIN, f32::max)
}

impl Sequence {
    /// Returns the column that `candidates` would make next. Its totals count from the best so far.
    pub fn extended(&self, candidates: Vec<Candidate>) -> Vec<PathEnd> {
        let last = self.columns.last().map_or(&[][..], Vec::as_slice);
        let so_far = best_total(last);
        let end = |candidate: Candidate| {
            let ways = last.iter().map(|one| one.total - so_far + cut_score(&one.candidate, &candidate)).enumerate();
            let (previous, total) = best(ways, |(_, total)| *total).unwrap_or_default();
            PathEnd { total: total + candidate.score, candidate, previous }
        };
        candidates.into_iter().map(end).collect()
    }

    pub fn push(&mut self, column: Vec<PathEnd>) {
        self.columns.push(column);
    }

    /// Returns the candidate of each beat in the best sequence.
    pub fn chosen(self) -> Vec<Option<Candidate>> {
        let mut wanted = None;
        let backward = self.columns.into_iter().rev().map(|mut column| {
            let index =
                wanted.filter(|_| !column.is_empty()).or_else(|| best(0..column.len(), |&index| column[index].total));
            let end = index.map(|index| column.swap_remove(index));
            wanted = end.as_ref().map(|end| end.previous);
            end.map(|end| end.candidate)
        });
        Vec::from_iter(backward).into_iter().rev().collect()
    }
}
