//! Explains where a chain ends: in what nothing gives, and in what is lost.

use super::{Explainer, MAX_WAYS};
use crate::level::rules::{Door, Rule};
use crate::level::wording::listed_up_to;
use crate::planner::task::{Formula, Test};

impl Explainer<'_> {
    /// Names what uses up or undoes a test.
    pub(super) fn losses(&mut self, test: Test, depth: usize) {
        if self.wording.position(test).is_some() {
            return;
        }
        let mut ways = self.ways_to_lose(test);
        ways.retain(|way| {
            if way.step.is_some() { self.known.ever(&way.needs) } else { self.known.at_any_moment(&way.needs) }
        });
        let Some(first) = ways.first() else { return };
        let mut titles = Vec::from_iter(ways.iter().map(|way| self.title(way)));
        titles.dedup();
        let names = listed_up_to(MAX_WAYS, titles.into_iter());
        let text = match test {
            Test::Range { var, high: i32::MAX, inside: true, .. } => {
                format!("`{}` runs short: it is spent by {names}.", self.wording.variable(var))
            }
            _ => format!("`{}` is lost by {names}.", self.wording.test(test)),
        };
        self.say(depth, text, first.rule.map(|rule| self.wording.rules.span_of(rule)), &[], false);
    }

    /// Explains a test that nothing makes true. Grounding drops a door that can never open, so that is looked for in
    /// the rules.
    pub(super) fn dead_end(&mut self, test: Test, region: &[Test], depth: usize) {
        let (rules, about) = (self.wording.rules, [Formula::Test(test)]);
        let Some((hero, room)) = self.wording.position(test) else {
            let text = format!("Nothing that can still be done gives `{}`.", self.wording.test(test));
            return self.say(depth, text, None, &about, true);
        };
        let inside = Vec::from_iter(region.iter().filter_map(|&test| Some(self.wording.position(test)?.1)));
        let way_in = |(index, door): (usize, &Door)| {
            let (_, entered) = door.directions().find(|(from, to)| !inside.contains(from) && inside.contains(to))?;
            Some((Rule::Door(index), entered))
        };
        let way_out = rules.doors.iter().position(|door| inside.contains(&door.from) && !inside.contains(&door.to));
        let name = |id| &rules.entity(id).name;
        let cut_off = format!("No door leads toward `{}` from anywhere that `{}` can get to", name(room), name(hero));
        let (text, span) = match (rules.doors.iter().enumerate().find_map(way_in), way_out) {
            (Some((door, entered)), _) => {
                let of_room = rules.room_needs[entered.index()].span();
                let (way, title) = (format!("The way to `{}` is by", name(room)), rules.title_of(door));
                let text = match of_room {
                    None => format!("{way} {title}, whose needs can never hold."),
                    Some(_) => {
                        format!("{way} {title}, and the needs for entering `{}` by it can never hold.", name(entered))
                    }
                };
                (text, rules.needs_of(door).span().or(of_room).or(Some(rules.span_of(door))))
            }
            (None, Some(door)) => {
                let Door { from, span, .. } = &rules.doors[door];
                let left =
                    if *from == room { "it".to_owned() } else { format!("`{}`, which is on the way", name(*from)) };
                (format!("{cut_off}: {} only leads away from {left}.", rules.title_of(Rule::Door(door))), Some(span))
            }
            (None, None) => (cut_off + ".", None),
        };
        self.say(depth, text, span, &about, true);
    }
}
