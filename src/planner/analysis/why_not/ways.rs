//! Finds the steps and reactions that could make a test true.

use super::Explainer;
use crate::level::rules::{Rule, Step};
use crate::planner::task::{Effect, Formula, Test, Update};

/// Something that could make a test true.
pub(super) struct Way<'t> {
    pub step: Option<&'t Step>,
    /// This is `None` for `every-step`, and for what a fact is derived from.
    pub rule: Option<Rule>,
    pub needs: Formula,
    /// The way sets the value that is wanted, and does not work one out.
    pub is_direct: bool,
}

impl<'e> Explainer<'e> {
    pub(super) fn title(&self, way: &Way) -> String {
        let other = self.wording.rules.notation.implicit_cause();
        let of_rule = || way.rule.map_or(other.to_owned(), |rule| self.wording.rules.title_of(rule));
        way.step.map_or_else(of_rule, |step| format!("`{}`", step.text(self.wording.rules)))
    }

    /// `when` gives, for the effects of each step, reaction and the clock, the condition on which they are a way.
    fn ways_by(&self, when: impl Fn(&[Effect]) -> (Formula, bool)) -> impl Iterator<Item = Way<'e>> {
        let task = self.wording.task;
        let steps = task.operators.iter().map(|one| (Some(&one.step), Some(one.step.rule())));
        let reactions = task.reactions.iter().map(|one| (None, Some(Rule::Reaction(one.rule))));
        steps.chain(reactions).chain([(None, None)]).zip(task.rules()).filter_map(
            move |((step, rule), (needs, effects))| {
                let (when, is_direct) = when(effects);
                (!when.is(false)).then(|| Way { step, rule, needs: Formula::all([needs.clone(), when]), is_direct })
            },
        )
    }

    fn may_achieve(&self, effect: &Effect, test: Test) -> bool {
        effect.update.may_achieve(effect.var, &self.wording.task.variables[effect.var], test)
    }

    pub(super) fn ways(&self, test: Test) -> Vec<Way<'e>> {
        let by_effects = self.ways_by(|effects| {
            let mut helps = effects.iter().filter(|effect| self.may_achieve(effect, test));
            let when = Formula::any(helps.clone().map(|effect| effect.condition.clone()));
            (when, matches!(test, Test::Range { .. }) && helps.all(|effect| matches!(effect.update, Update::Set(_))))
        });
        let axioms = self.wording.task.axioms.iter().filter(|axiom| test.variables().any(|var| var == axiom.var));
        let derived = axioms.map(|axiom| {
            let needs = if test.holds(&|_| 1) { axiom.when.clone() } else { axiom.when.negated() };
            Way { step: None, rule: None, needs, is_direct: true }
        });
        by_effects.chain(derived.filter(|way| !way.needs.is(false))).collect()
    }

    /// Returns the ways whose needs make sure that `test` holds before, and which undo it or spend some of its number.
    pub(super) fn ways_to_lose(&self, test: Test) -> Vec<Way<'e>> {
        let Test::Range { var, high, inside, .. } = test else { return Vec::new() };
        let takes = |effect: &Effect| match effect.update {
            _ if effect.var != var => false,
            Update::Set(value) => !test.holds(&|_| value),
            Update::Add(amount) => amount < 0 && inside && high == i32::MAX,
            Update::Copy(_) | Update::AddTimes(..) => false,
        };
        let ways = self.ways_by(|effects| {
            // A sum also counts what was written before it.
            let is_kept = |index: usize| {
                let first = if matches!(effects[index].update, Update::Set(_)) { index } else { 0 };
                let others = effects[first..].iter().filter(|other| other.var == var && !takes(other));
                Formula::all(others.map(|other| other.condition.negated()).chain([effects[index].condition.clone()]))
            };
            let when = Formula::any((0..effects.len()).filter(|&index| takes(&effects[index])).map(is_kept));
            (Formula::all([when, Formula::Test(test)]), true)
        });
        ways.collect()
    }

    /// Returns, for a test of a room, the ways into the whole unreached part of the map that leads to it, and the tests
    /// of that part.
    pub(super) fn ways_in(&self, test: Test) -> (Vec<Way<'e>>, Vec<Test>) {
        let (mut region, mut ways, mut next) = (vec![test], Vec::new(), 0);
        let unreached_start = |way: &Way| {
            let mut tests = way.needs.conjuncts().iter().filter(|_| matches!(way.step, Some(Step::Walk { .. })));
            tests
                .next()
                .filter(|from| !self.known.ever(from))
                .and_then(|from| if let Formula::Test(from) = from { Some(*from) } else { None })
        };
        while let Some(&room) = region.get(next).filter(|_| self.known.may_scan()) {
            for way in self.ways(room) {
                match unreached_start(&way).filter(|from| self.wording.position(*from).is_some()) {
                    Some(from) => region.extend((!region.contains(&from)).then_some(from)),
                    None => ways.push(way),
                }
            }
            next += 1;
        }
        (ways, region)
    }
}
