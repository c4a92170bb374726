//! The delete relaxation of a task: rules that need propositions and give others, which then stay true.
//! Reactions may fire or not, and `fail` is ignored, so whatever real play reaches is reached here at no greater cost.

use rustc_hash::FxHashMap;

use super::{Effect, Formula, Lists, Task, Test, Update, Var};

/// A rule needs this proposition if it needs nothing else.
const ALWAYS: u32 = 0;
pub(crate) const GOAL: u32 = 1;
/// Some step has been taken, and so the clock ticks.
const STEPPED: u32 = 2;
/// This is the owner of a rule that is no operator's.
pub(crate) const NOBODY: u32 = u32::MAX;
/// The tests of a variable with more values are tried one by one.
const MAX_INDEXED: usize = 1 << 12;

/// A relaxed task. Its first rules are the operators, and then the reactions, each with the effects that have no
/// condition.
pub(crate) struct RelaxedTask {
    /// These three have an entry for each rule. Each rule needs at least one proposition.
    pub needs: Lists,
    pub adds: Lists,
    pub owners: Vec<u32>,
    /// These three have an entry for each proposition.
    pub needed_by: Lists,
    pub added_by: Lists,
    pub tests: Vec<Option<Test>>,
    propositions: FxHashMap<Test, u32>,
    /// Each of these variables comes with the offset that turns its value into a list of `true_at`.
    indexed: Vec<(Var, i64)>,
    true_at: Lists,
    unindexed: Vec<(Test, u32)>,
}

/// What a rule adds, which can be worked out only once every test is known.
enum AddEffect<'t> {
    Proposition(u32),
    Value(Var, i32),
    /// The rule adds those of the effects whose condition is the second formula. The first is what the rule needs.
    Effects(&'t [Effect], [&'t Formula; 2]),
}

#[derive(Default)]
struct Builder<'t> {
    tests: Vec<Option<Test>>,
    propositions: FxHashMap<Test, u32>,
    /// These are the rules after the first ones, each with its needs, owner and add effect.
    later: Vec<(Vec<u32>, u32, AddEffect<'t>)>,
}

impl<'t> Builder<'t> {
    fn needs(&mut self, formula: &Formula, mut needs: Vec<u32>) -> Vec<u32> {
        needs.extend(formula.conjuncts().iter().map(|part| self.proposition(part)));
        needs.extend(needs.is_empty().then_some(ALWAYS));
        needs.sort_unstable();
        needs.dedup();
        needs
    }

    fn proposition(&mut self, formula: &Formula) -> u32 {
        let next = self.tests.len() as u32;
        let ways = match formula {
            Formula::Test(test) => {
                let proposition = *self.propositions.entry(*test).or_insert(next);
                self.tests.extend((proposition == next).then_some(Some(*test)));
                return proposition;
            }
            Formula::Any(ways) => ways,
            Formula::All(_) => std::slice::from_ref(formula),
        };
        self.tests.push(None);
        ways.iter().for_each(|way| self.add(way, AddEffect::Proposition(next)));
        next
    }

    fn add(&mut self, needs: &Formula, add_effect: AddEffect<'t>) {
        let needs = self.needs(needs, Vec::new());
        self.later.push((needs, NOBODY, add_effect));
    }

    /// A derived variable may become 0 once its reasons may fail. Those that rest on its own stratum always may.
    fn add_axioms(&mut self, task: &Task) {
        task.axioms.iter().for_each(|axiom| self.add(&axiom.when, AddEffect::Value(axiom.var, 1)));
        let mut waiting = FxHashMap::from_iter(task.axioms.iter().map(|axiom| (axiom.var, axiom)));
        let strata = FxHashMap::from_iter(task.axioms.iter().map(|axiom| (axiom.var, axiom.stratum)));
        let mut next = 0;
        while let Some(&test) = self.tests.get(next) {
            let denied =
                test.filter(|test| test.holds(&|_| 0)).and_then(|test| waiting.remove(&test.variables().next()?));
            if let Some(axiom) = denied {
                let is_circular = |test: Test| test.variables().any(|var| strata.get(&var) == Some(&axiom.stratum));
                let loosened =
                    |test: Test| if is_circular(test) { Formula::constant(true) } else { Formula::Test(test) };
                self.add(&axiom.when.negated().rewritten(&loosened), AddEffect::Value(axiom.var, 0));
            }
            next += 1;
        }
    }
}

impl RelaxedTask {
    pub fn new(task: &Task) -> Self {
        let (mut builder, always) = (Builder { tests: vec![None; 3], ..Builder::default() }, Formula::default());
        let (mut needs, mut owners, mut add_effects) = (Lists::default(), Vec::new(), Vec::new());
        let clock = task.operators.len() + task.reactions.len();
        for (rule, (formula, effects)) in task.rules().enumerate() {
            let owner = if rule < task.operators.len() { rule as u32 } else { NOBODY };
            let own = builder.needs(formula, Vec::from_iter((rule == clock).then_some(STEPPED)));
            for alike in
                effects.chunk_by(|a, b| a.condition == b.condition).filter(|alike| !alike[0].condition.is(true))
            {
                let needs = builder.needs(&alike[0].condition, own.clone());
                builder.later.push((needs, owner, AddEffect::Effects(alike, [formula, &alike[0].condition])));
            }
            needs.push(own);
            owners.push(owner);
            add_effects.push(AddEffect::Effects(effects, [formula, &always]));
        }
        builder.add(&task.goal, AddEffect::Proposition(GOAL));
        builder.add_axioms(task);
        let Builder { tests, propositions, later } = builder;
        for (own, owner, add_effect) in later {
            needs.push(own);
            owners.push(owner);
            add_effects.push(add_effect);
        }
        let numbered = (0..).zip(&tests).filter_map(|(proposition, test)| Some((proposition, (*test)?)));
        let of_variables = numbered.flat_map(|(proposition, test)| test.variables().map(move |var| (var, proposition)));
        let tests_of = Lists::grouped(task.variables.len(), Vec::from_iter(of_variables).into_iter());
        let adds = added_propositions(task, &add_effects, &tests, &tests_of);
        let (needed_by, added_by, (indexed, true_at, unindexed)) =
            (needs.inverse(tests.len()), adds.inverse(tests.len()), Default::default());
        let mut relaxed =
            Self { needs, adds, owners, needed_by, added_by, tests, propositions, indexed, true_at, unindexed };
        relaxed.index(task, &tests_of);
        relaxed
    }

    fn index(&mut self, task: &Task, tests_of: &Lists) {
        for (var, variable) in task.variables.iter().enumerate() {
            let tests =
                tests_of[var].iter().filter_map(|&proposition| Some((self.tests[proposition as usize]?, proposition)));
            let (own, others): (Vec<_>, Vec<_>) =
                tests.partition(|(test, _)| matches!(test, Test::Range { .. }) && variable.size() <= MAX_INDEXED);
            self.unindexed.extend(others.into_iter().filter(|(test, _)| test.variables().next() == Some(var)));
            self.unindexed.dedup();
            if !own.is_empty() {
                self.indexed.push((var, self.true_at.len() as i64 - i64::from(variable.low)));
                for value in variable.low..=variable.high {
                    self.true_at.push(own.iter().filter(|(test, _)| test.holds(&|_| value)).map(|one| one.1));
                }
            }
        }
    }

    /// Visits the propositions that hold in a state.
    #[inline]
    pub fn each_true(&self, value: &impl Fn(Var) -> i32, mut visit: impl FnMut(u32)) {
        visit(ALWAYS);
        for &(var, offset) in &self.indexed {
            self.true_at[(offset + i64::from(value(var))) as usize].iter().for_each(|&proposition| visit(proposition));
        }
        self.unindexed.iter().filter(|(test, _)| test.holds(value)).for_each(|&(_, proposition)| visit(proposition));
    }

    pub fn proposition(&self, test: Test) -> Option<u32> {
        self.propositions.get(&test).copied()
    }
}

/// Returns, for each rule, the propositions that it may turn from false to true.
fn added_propositions(task: &Task, add_effects: &[AddEffect], tests: &[Option<Test>], tests_of: &Lists) -> Lists {
    let (mut adds, mut achieved) = (Lists::default(), FxHashMap::default());
    let mut own = Vec::new();
    let mut write = |var: Var, update: Update, old: Option<i32>, own: &mut Vec<u32>| {
        let all: &Vec<(u32, Test)> = achieved.entry((var, update)).or_insert_with(|| {
            let all = tests_of[var].iter().filter_map(|&proposition| Some((proposition, tests[proposition as usize]?)));
            all.filter(|(_, test)| update.may_achieve(var, &task.variables[var], *test)).collect()
        });
        let held = |test: &Test| old.is_some_and(|old| matches!(test, Test::Range { .. }) && test.holds(&|_| old));
        own.extend(all.iter().filter(|(_, test)| !held(test)).map(|(proposition, _)| *proposition));
    };
    for (rule, add_effect) in add_effects.iter().enumerate() {
        match *add_effect {
            AddEffect::Proposition(proposition) => own.push(proposition),
            AddEffect::Value(var, value) => write(var, Update::Set(value), None, &mut own),
            AddEffect::Effects(effects, [needs, condition]) => {
                for effect in effects.iter().filter(|effect| effect.condition == *condition) {
                    let old = needs.value_of(effect.var).or_else(|| condition.value_of(effect.var));
                    write(effect.var, effect.update, old, &mut own);
                }
            }
        }
        own.extend((rule < task.operators.len() && !task.clock.is_empty()).then_some(STEPPED));
        own.sort_unstable();
        own.dedup();
        adds.push(own.drain(..));
    }
    adds
}
