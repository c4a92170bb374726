//! The steps and reactions that could make a test true.

use super::Explainer;
use crate::rules::{Rule, Step};
use crate::task::{Effect, Formula, Test};

/// Something that could make a test true.
pub(super) struct Way<'t> {
    pub step: Option<&'t Step>,
    /// `None` for `every-step`, and for what a fact is derived from.
    pub rule: Option<Rule>,
    pub needs: Formula,
}

impl<'e> Explainer<'e> {
    pub(super) fn title(&self, way: &Way) -> String {
        let other = if self.read.rules.is_pddl { "its `:derived` rule" } else { "`every-step`" };
        let of_rule = || way.rule.map_or(other.to_owned(), |rule| self.read.rules.title_of(rule));
        way.step.map_or_else(of_rule, |step| format!("`{}`", step.text(self.read.rules)))
    }

    pub(super) fn ways(&self, test: Test) -> Vec<Way<'e>> {
        let task = self.read.task;
        let operators =
            task.operators.iter().map(|one| (Some(&one.step), Some(one.step.rule()), &one.needs, &one.effects));
        let reactions =
            task.reactions.iter().map(|one| (None, Some(Rule::Reaction(one.rule)), &one.when, &one.effects));
        let always = Formula::default();
        let way = |(step, rule, needs, effects): (_, _, &Formula, &Vec<Effect>)| {
            let helps = effects
                .iter()
                .filter(|effect| effect.update.may_achieve(effect.var, &task.variables[effect.var], test));
            let when = Formula::any(helps.map(|effect| effect.condition.clone()));
            (!when.is(false)).then(|| Way { step, rule, needs: Formula::all([needs.clone(), when]) })
        };
        let derived =
            task.axioms.iter().filter(|axiom| test.variables().any(|var| var == axiom.var)).map(|axiom| Way {
                step: None,
                rule: None,
                needs: if test.holds(&|_| 1) { axiom.when.clone() } else { axiom.when.negated() },
            });
        operators.chain(reactions).chain([(None, None, &always, &task.clock)]).filter_map(way).chain(derived).collect()
    }

    /// For a room: the ways into the whole unreached part of the map that leads to it, and the tests of that part.
    pub(super) fn ways_in(&self, test: Test) -> (Vec<Way<'e>>, Vec<Test>) {
        let (mut region, mut ways, mut next) = (vec![test], Vec::new(), 0);
        let unreached_start = |way: &Way| {
            let mut tests = way.needs.conjuncts().iter().filter(|_| matches!(way.step, Some(Step::Walk { .. })));
            tests
                .next()
                .filter(|from| !(self.ever)(from))
                .and_then(|from| if let Formula::Test(from) = from { Some(*from) } else { None })
        };
        while let Some(&room) = region.get(next) {
            for way in self.ways(room) {
                match unreached_start(&way).filter(|from| self.read.position(*from).is_some()) {
                    Some(from) => region.extend((!region.contains(&from)).then_some(from)),
                    None => ways.push(way),
                }
            }
            next += 1;
        }
        (ways, region)
    }

    /// Whether they ask for what nothing gives, as taking a thing from where it never is.
    pub(super) fn is_idle(&self, needs: &Formula) -> bool {
        let is_lost =
            |part: &Formula| matches!(*part, Formula::Test(test) if !(self.ever)(part) && self.ways(test).is_empty());
        needs.conjuncts().iter().any(is_lost)
    }
}
