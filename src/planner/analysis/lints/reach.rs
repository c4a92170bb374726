//! Lints about what can never be reached or done, and the doors that need not be passed.

use super::{Lint, LintKind};
use crate::base::name::{EntityId, Sort};
use crate::level::rules::{Door, Place, Rule, Step};
use crate::planner::analysis::portfolio::optional;
use crate::planner::analysis::problem::fastest_route;
use crate::planner::analysis::setup::EFFORT_TO_PRUNE_AN_OPERATOR;
use crate::planner::analysis::{Plan, Problem};
use crate::planner::search::{Budget, Halt};
use crate::planner::task::{Combine, Formula, Meaning, RelaxedExploration, Task, Test};
use std::collections::BTreeSet;

const EFFORT: u64 = 1 << 26;

struct Linter<'l> {
    problem: &'l Problem<'l>,
    budget: &'l Budget<'l>,
}

/// `taken` are steps known to be possible, which saves searching for them.
pub(crate) fn reach_lints(problem: &Problem, taken: &[Step], budget: &Budget) -> Result<Vec<Lint>, Halt> {
    let (linter, rules) = (Linter { problem, budget }, problem.rules);
    let declared = rules.start()?.acted;
    let entered = taken.iter().filter_map(|step| if let Step::Walk { to, .. } = step { Some(*to) } else { None });
    let entered: BTreeSet<EntityId> =
        entered.chain(rules.heroes.iter().filter_map(|&hero| declared.room_of(hero))).collect();
    let (whole, relaxation) = (&problem.whole, RelaxedExploration::from_start(&problem.whole));
    // The relaxation spares a search for each of the many rooms that one locked door can cut off.
    let is_never = |aim: Formula| -> Result<bool, Halt> {
        budget.spend(whole.operators.len())?;
        Ok(!relaxation.reaches(&aim) || matches!(linter.way_to(whole, aim)?, Some(None)))
    };
    let (mut rooms, mut actions) = (Vec::new(), Vec::new());
    // The rooms of PDDL are only guesses.
    for (room, entity) in (0..)
        .map(EntityId)
        .zip(&rules.entities)
        .filter(|(id, entity)| entity.sort == Sort::Room && !entered.contains(id) && rules.semantics.walkable_doors)
    {
        // A hero may walk in, and be sent on at once.
        let walks_in = linter.can_take(|step| matches!(*step, Step::Walk { to, .. } if to == room));
        if is_never(Formula::any([linter.is_in(&rules.heroes, room), walks_in]))? {
            rooms.push((entity.name.clone(), Some(&entity.span)));
        }
    }
    for (index, action) in rules
        .actions
        .iter()
        .enumerate()
        .filter(|(index, _)| taken.iter().all(|step| step.rule() != Rule::Action(*index)))
    {
        let actors = action.parameters.first().map_or(&[][..], |actor| &actor.domain.members);
        let is_for_others = !actors.is_empty() && actors.iter().all(|&actor| !rules.acts_for_player(actor));
        let can_be_taken = linter.can_take(|step| step.rule() == Rule::Action(index));
        // A library has verbs for every level, and none uses them all.
        let is_own = action.span.inclusion().is_none();
        if is_own && !is_for_others && is_never(can_be_taken)? {
            actions.push((action.name.clone(), Some(&action.span)));
        }
    }
    let lints = [
        Lint::listing(LintKind::UnreachedRoom, "No hero can ever reach", rooms),
        Lint::listing(
            LintKind::ImpossibleAction,
            if actions.len() > 1 { "No hero can ever take the actions" } else { "No hero can ever take the action" },
            actions,
        ),
    ];
    Ok(lints.into_iter().flatten().chain(linter.bypassed_doors()?).collect())
}

impl Linter<'_> {
    fn can_take(&self, is_wanted: impl Fn(&Step) -> bool) -> Formula {
        let Task { operators, goal, fail, .. } = &self.problem.whole;
        let needs = Formula::any(operators.iter().filter(|one| is_wanted(&one.step)).map(|one| one.needs.clone()));
        Formula::all([needs, goal.negated(), fail.negated()])
    }

    /// Returns the condition that one of `heroes` is in `room`, or is there at the start.
    fn is_in(&self, heroes: &[EntityId], room: EntityId) -> Formula {
        let start = &self.problem.start;
        let tests =
            self.problem.whole.variables.iter().enumerate().filter_map(|(var, variable)| match &variable.meaning {
                Meaning::Place(who, places) if heroes.contains(who) => Some(Formula::Test(Test::equals(
                    var,
                    places.iter().position(|place| *place == Place::Room(room))? as i32,
                ))),
                _ => None,
            });
        Formula::any(tests.chain([Formula::constant(heroes.iter().any(|&hero| start.room_of(hero) == Some(room)))]))
    }

    /// Returns the cheapest way to make `aim` true before play stops. The outer `None` is for not knowing.
    fn way_to(&self, task: &Task, aim: Formula) -> Result<Option<Option<Plan>>, Halt> {
        self.budget.spend(EFFORT_TO_PRUNE_AN_OPERATOR * task.operators.len())?;
        let fail = Formula::all([Formula::any([task.fail.clone(), task.goal.clone()]), aim.negated()]);
        let task = Task { goal: aim, fail, ..task.clone() }.pruned();
        optional(self.budget, EFFORT, || {
            let route = fastest_route(&task, self.problem.method(), self.budget)?;
            Ok(route.map(|route| self.problem.replayed(&task, &route, None)).transpose()?)
        })
    }

    fn bypassed_doors(&self) -> Result<Vec<Lint>, Halt> {
        let (rules, whole) = (self.problem.rules, &self.problem.whole);
        let (mut relaxation, mut lints) = (RelaxedExploration::new(whole), Vec::new());
        for (index, door) in
            rules.doors.iter().enumerate().filter(|(_, door)| !door.needs.tests().is_empty() && door.from != door.to)
        {
            // Two one-way doors that run against each other are one door.
            let is_twin =
                |other: &Door| !door.two_way && !other.two_way && (other.from, other.to) == (door.to, door.from);
            let is_shut = |step: &Step| matches!(*step, Step::Walk { door: other, .. } if other == index || is_twin(&rules.doors[other]));
            self.budget.spend(relaxation.size())?;
            relaxation.explore(
                &|var| whole.start[var],
                &|operator| (!is_shut(&whole.operators[operator].step)).then_some(0),
                Combine::Max,
                true,
            );
            let sides_of = |hero: EntityId| [door.from, door.to].map(|room| self.is_in(&[hero], room));
            let may_reach = |side: &Formula| relaxation.reaches(side);
            let heroes = Vec::from_iter(
                rules.heroes.iter().map(|&hero| sides_of(hero)).filter(|sides| sides.iter().all(may_reach)),
            );
            if heroes.is_empty()
                || rules.doors[..index].iter().any(|other| is_twin(other) && !other.needs.tests().is_empty())
            {
                continue;
            }
            let mut without = whole.clone();
            without.operators.retain(|operator| !is_shut(&operator.step));
            // A door that leads only back to where play has been before guards nothing.
            let leads_back = door.two_way || rules.doors.iter().any(is_twin);
            let mut ways_round = None;
            for sides in heroes {
                if ways_round.is_none() {
                    let [from, to] =
                        sides.map(|side| self.way_to(&without, Formula::all([side, whole.fail.negated()])));
                    ways_round =
                        from?.flatten().zip(to?.flatten()).filter(|(from, to)| leads_back || from.cost <= to.cost);
                }
            }
            if let Some((near, far)) = ways_round {
                let (room, plan) = if near.cost > far.cost { (door.from, near) } else { (door.to, far) };
                let by = plan.steps.last().map(|step| format!(", by `{}`", step.text(rules))).unwrap_or_default();
                let title = rules.title_of(Rule::Door(index));
                let text =
                    format!("There is a way round {title}: `{}` is reached without it{by}.", rules.entity(room).name);
                lints.push(Lint {
                    kind: LintKind::BypassedDoor,
                    text,
                    line: Some(door.span.line()),
                    file: door.span.included_file(),
                    names: vec![title.replace('`', "")],
                });
            }
        }
        Ok(lints)
    }
}
