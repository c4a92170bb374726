//! Finds which changes to a number a test of it needs. What came first is spent first, as keys are from a ring.

use std::collections::VecDeque;

use super::history::{History, Source, StateVariable};
use crate::level::rules::{Atom, Sense};
use crate::level::story::Change;

impl<'s> History<'s, '_> {
    /// Returns the changes before the event at `index` that are needed to keep `atom` at a value that `is_enough`. The
    /// present value must be enough, and `is_enough` is asked of values that lie ever further from it, on either side.
    pub fn amounts_behind(&self, atom: &Atom, index: usize, is_enough: impl Fn(i32) -> bool) -> Vec<Source<'s>> {
        let (relation, now) = (self.rules.relation(atom.relation), self.story.before(index).value(self.rules, atom));
        let changes = self.around(&StateVariable::Value(atom.clone()), index).0;
        if relation.sense == Sense::Emotion {
            return Vec::from_iter(greatest_rise(changes));
        }
        // Nothing can be told apart beyond the values that the number has had.
        let values = || changes.iter().map(|(_, change)| bounds(change)[0]).chain([now]);
        let ends = [(1, values().min().unwrap_or(now)), (-1, values().max().unwrap_or(now))];
        let on_one_side = |(sign, end): (i64, i32)| {
            let (mut enough, mut short) = (i64::from(now), i64::from(end) - sign);
            while enough.abs_diff(short) > 1 {
                let middle = enough.midpoint(short);
                *(if is_enough(middle as i32) { &mut enough } else { &mut short }) = middle;
            }
            let first = changes.first().map_or(now, |(_, change)| bounds(change)[0]);
            let [at_start, needed] = [i64::from(first), enough].map(|value| sign * (value - i64::from(end)));
            self.first_lots(atom, changes, sign, at_start, needed)
        };
        ends.into_iter().flat_map(on_one_side).collect()
    }

    /// Returns the changes that brought the oldest `needed` units that are left. With a `sign` of -1, falls in the
    /// number bring them.
    fn first_lots(
        &self,
        atom: &Atom,
        changes: &[Source<'s>],
        sign: i64,
        at_start: i64,
        mut needed: i64,
    ) -> Vec<Source<'s>> {
        let (mut lots, mut sources) = (VecDeque::from([(None, at_start)]), Vec::new());
        for &source in changes.iter().take(if needed > 0 { usize::MAX } else { 0 }) {
            let [from, to] = bounds(source.1).map(i64::from);
            let mut spent = sign * (from - to);
            lots.extend((spent < 0).then_some((Some(source), -spent)));
            while let Some((_, units)) = lots.front_mut().filter(|_| spent > 0) {
                let taken = spent.min(*units);
                (*units, spent) = (*units - taken, spent - taken);
                lots.pop_front_if(|(_, units)| *units == 0);
            }
        }
        for (source, units) in lots {
            if let Some(source) = source.filter(|_| needed > 0) {
                sources.retain(|_| !self.sets(source.0, atom));
                sources.push(source);
            }
            needed -= units;
        }
        sources
    }
}

fn bounds(change: &Change) -> [i32; 2] {
    if let Change::Number { from, to, .. } = *change { [from, to] } else { [0; 2] }
}

/// Many small things add to an emotion, so it is put down to the greatest since it arose.
fn greatest_rise<'s>(changes: &[Source<'s>]) -> Option<Source<'s>> {
    let rise = |(_, change): &Source| bounds(change)[1] - bounds(change)[0];
    let mut rises = Vec::from_iter(changes.iter().copied().filter(|source| rise(source) > 0));
    let arisen = rises.iter().rposition(|(_, change)| bounds(change)[0] == 0).unwrap_or(0);
    rises.split_off(arisen).into_iter().max_by_key(rise)
}
