//! Makes a task smaller without changing which states can be won, or at what cost.

use super::{Effect, Formula, RelaxedExploration, Task, Test, Update, Var};
use crate::level::rules::MAX_FIRINGS;

impl Task {
    /// Returns the task without what can never happen, and without all that has no bearing on winning or losing. Facts
    /// that exclude each other then share a variable.
    pub fn pruned(self) -> Task {
        self.reachable_part().sliced().into_finite_domain()
    }

    /// Returns the task without what has no bearing on winning or losing.
    pub fn sliced(self) -> Task {
        self.slice().0
    }

    /// Works as [`Self::sliced`] does, and also returns the variables that are kept.
    pub fn slice(mut self) -> (Task, Vec<Var>) {
        let (relevant, operators) = self.relevance();
        let kept: Vec<Var> = (0..relevant.len()).filter(|&var| relevant[var]).collect();
        let mut renamed = vec![None; relevant.len()];
        kept.iter().enumerate().for_each(|(new, &old)| renamed[old] = Some(new));
        retain_by_place(&mut self.operators, |index| operators[index]);
        self.reactions.retain(|reaction| reaction.effects.iter().any(|effect| relevant[effect.var]));
        self.rewrite(&|test| Formula::Test(test.renamed(|var| renamed[var].unwrap_or(0))), &|var| renamed[var]);
        retain_by_place(&mut self.variables, |var| relevant[var]);
        retain_by_place(&mut self.start, |var| relevant[var]);
        (self, kept)
    }

    /// Returns the task without what even the relaxation cannot reach, and with constants folded.
    fn reachable_part(mut self) -> Task {
        let (relaxation, start) = (RelaxedExploration::from_start(&self), self.start.clone());
        retain_by_place(&mut self.operators, |index| relaxation.reaches_operator(index));
        retain_by_place(&mut self.reactions, |index| relaxation.reaches_reaction(index));
        let reached = |test| if relaxation.reaches_test(test) { Formula::Test(test) } else { Formula::constant(false) };
        self.rewrite(&reached, &Some);
        let mut changes = vec![false; self.variables.len()];
        self.effects().for_each(|effect| changes[effect.var] |= effect.update != Update::Set(start[effect.var]));
        self.axioms.iter().for_each(|axiom| changes[axiom.var] = !axiom.when.is(start[axiom.var] == 1));
        let fold = |test: Test| match test.variables().any(|var| changes[var]) {
            true => Formula::Test(test),
            false => Formula::constant(test.holds(&|var| start[var])),
        };
        self.rewrite(&fold, &Some);
        self
    }

    /// Returns, for each variable and for each operator, whether it can bear on `goal`, on `fail`, or on reactions that
    /// might loop.
    fn relevance(&self) -> (Vec<bool>, Vec<bool>) {
        #[derive(Clone, Copy)]
        enum Writer {
            Operator(usize),
            Reaction(usize),
            Clock,
        }
        let mut writers: Vec<Vec<(Writer, &Effect)>> = vec![Vec::new(); self.variables.len()];
        let operators = self.operators.iter().enumerate().map(|(index, it)| (Writer::Operator(index), &it.effects));
        let reactions = self.reactions.iter().enumerate().map(|(index, it)| (Writer::Reaction(index), &it.effects));
        for (writer, effects) in operators.chain(reactions).chain([(Writer::Clock, &self.clock)]) {
            effects.iter().for_each(|effect| writers[effect.var].push((writer, effect)));
        }
        let mut reasons = vec![None; self.variables.len()];
        self.axioms.iter().for_each(|axiom| reasons[axiom.var] = Some(&axiom.when));
        let mut relevant = vec![false; self.variables.len()];
        let mut kept = vec![false; self.operators.len()];
        let mut open = self.variables_that_may_loop();
        [&self.goal, &self.fail].into_iter().for_each(|formula| formula.each_variable(&mut |var| open.push(var)));
        while let Some(var) = open.pop() {
            if std::mem::replace(&mut relevant[var], true) {
                continue;
            }
            reasons[var].iter().for_each(|when| when.each_variable(&mut |var| open.push(var)));
            for &(writer, effect) in &writers[var] {
                effect.each_input(&mut |var| open.push(var));
                let operators = match writer {
                    Writer::Operator(index) => index..index + 1,
                    // Any step at all makes the clock tick.
                    Writer::Clock => 0..self.operators.len(),
                    Writer::Reaction(index) => {
                        let reaction = &self.reactions[index];
                        reaction.when.each_variable(&mut |var| open.push(var));
                        // A record says whether it fired, and so whether any of its effects changed something.
                        if self.variables[var].is_record {
                            open.extend(reaction.effects.iter().map(|effect| effect.var));
                        }
                        0..0
                    }
                };
                for index in operators.filter(|&index| !std::mem::replace(&mut kept[index], true)) {
                    self.operators[index].needs.each_variable(&mut |var| open.push(var));
                }
            }
        }
        (relevant, kept)
    }

    /// Reactions cannot bring back the value of a variable that they all push the same way, but may count for too long.
    fn variables_that_may_loop(&self) -> Vec<Var> {
        let mut first: Vec<Option<Update>> = vec![None; self.variables.len()];
        let effects = self.reactions.iter().flat_map(|reaction| &reaction.effects);
        let turns_back = |effect: &&Effect| match (*first[effect.var].get_or_insert(effect.update), effect.update) {
            (Update::Set(one), Update::Set(other)) => one != other,
            (Update::Add(one), Update::Add(other)) => {
                one.signum() != other.signum() || self.variables[effect.var].size() > MAX_FIRINGS
            }
            _ => true,
        };
        effects.filter(turns_back).map(|effect| effect.var).collect()
    }

    /// Replaces every test, and renames or drops the variables that are written. What can then never happen goes.
    pub(super) fn rewrite(&mut self, test: &impl Fn(Test) -> Formula, variable: &impl Fn(Var) -> Option<Var>) {
        let renamed = |var: &mut Var| variable(*var).map(|new| *var = new).is_some();
        let effects = |effects: &mut Vec<Effect>| {
            effects.retain_mut(|effect| {
                let is_kept = renamed(&mut effect.var)
                    && match &mut effect.update {
                        Update::Copy(source) | Update::AddTimes(source, _) => renamed(source),
                        Update::Set(_) | Update::Add(_) => true,
                    };
                effect.condition.rewrite(test);
                is_kept && !effect.condition.is(false)
            })
        };
        let rule = |needs: &mut Formula, own: &mut Vec<Effect>| {
            needs.rewrite(test);
            effects(own);
            !needs.is(false)
        };
        self.operators.retain_mut(|operator| rule(&mut operator.needs, &mut operator.effects));
        self.reactions.retain_mut(|reaction| rule(&mut reaction.when, &mut reaction.effects));
        effects(&mut self.clock);
        self.axioms.retain_mut(|axiom| renamed(&mut axiom.var));
        let reasons = self.axioms.iter_mut().map(|axiom| &mut axiom.when);
        reasons.chain([&mut self.goal, &mut self.fail]).for_each(|formula| formula.rewrite(test));
    }
}

fn retain_by_place<T>(items: &mut Vec<T>, is_kept: impl Fn(usize) -> bool) {
    let mut places = 0..;
    items.retain(|_| places.next().is_some_and(&is_kept));
}
