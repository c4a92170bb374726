//! Makes a task smaller without changing which states can be won, or at what cost.

use super::{Combine, Effect, Formula, Operator, Reaction, Relaxation, Task, Test, Update, Var};

impl Task {
    /// The task without what can never happen, and without all that has no bearing on winning or losing.
    pub fn pruned(&self) -> Task {
        self.reachable_part().sliced()
    }

    /// The task without what has no bearing on winning or losing.
    pub fn sliced(&self) -> Task {
        self.slice().0
    }

    /// Also gives the variables that are kept.
    pub fn slice(&self) -> (Task, Vec<Var>) {
        let (relevant, operators) = self.relevance();
        self.projected(&relevant, &operators)
    }

    /// The task without what even the relaxation cannot reach, and with constants folded.
    pub fn reachable_part(&self) -> Task {
        let mut relaxation = Relaxation::new(self);
        relaxation.explore(&|var| self.start[var], &|_| Some(0), Combine::Max, true);
        let task = self.rewritten(
            &|index| relaxation.reaches_operator(index),
            &|index| relaxation.reaches_reaction(index),
            &|test| if relaxation.reaches_test(test) { Formula::Test(test) } else { Formula::constant(false) },
            &Some,
        );
        let mut changes = vec![false; task.variables.len()];
        task.effects().for_each(|effect| changes[effect.var] |= effect.update != Update::Set(self.start[effect.var]));
        let fold = |test: Test| match test.variables().any(|var| changes[var]) {
            true => Formula::Test(test),
            false => Formula::constant(test.holds(&|var| self.start[var])),
        };
        task.rewritten(&|_| true, &|_| true, &fold, &Some)
    }

    /// By variable and by operator: whether it can bear on `goal`, on `fail`, or on reactions that might loop.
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
        let mut relevant = vec![false; self.variables.len()];
        let mut kept = vec![false; self.operators.len()];
        let mut open = self.variables_that_may_loop();
        [&self.goal, &self.fail].into_iter().for_each(|formula| formula.each_variable(&mut |var| open.push(var)));
        while let Some(var) = open.pop() {
            if std::mem::replace(&mut relevant[var], true) {
                continue;
            }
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

    /// Reactions cannot bring back the value of a variable that they all push the same way.
    fn variables_that_may_loop(&self) -> Vec<Var> {
        let mut first: Vec<Option<Update>> = vec![None; self.variables.len()];
        let effects = self.reactions.iter().flat_map(|reaction| &reaction.effects);
        let turns_back = |effect: &&Effect| match (*first[effect.var].get_or_insert(effect.update), effect.update) {
            (Update::Set(one), Update::Set(other)) => one != other,
            (Update::Add(one), Update::Add(other)) => one.signum() != other.signum(),
            _ => true,
        };
        effects.filter(turns_back).map(|effect| effect.var).collect()
    }

    fn projected(&self, relevant: &[bool], operators: &[bool]) -> (Task, Vec<Var>) {
        let kept: Vec<Var> = (0..relevant.len()).filter(|&var| relevant[var]).collect();
        let mut renamed = vec![0; relevant.len()];
        kept.iter().enumerate().for_each(|(new, &old)| renamed[old] = new);
        let rename = |test| match test {
            Test::Range { var, low, high, inside } => Test::Range { var: renamed[var], low, high, inside },
            Test::Below { left, right, strictly } => {
                Test::Below { left: renamed[left], right: renamed[right], strictly }
            }
        };
        let mut task = self.rewritten(
            &|index| operators[index],
            &|index| self.reactions[index].effects.iter().any(|effect| relevant[effect.var]),
            &|test| Formula::Test(rename(test)),
            &|var| relevant[var].then(|| renamed[var]),
        );
        task.variables = kept.iter().map(|&var| self.variables[var].clone()).collect();
        task.start = kept.iter().map(|&var| self.start[var]).collect();
        (task, kept)
    }

    /// Keeps some operators and reactions, replaces every test, and renames or drops the variables of effects.
    fn rewritten(
        &self,
        keeps_operator: &impl Fn(usize) -> bool,
        keeps_reaction: &impl Fn(usize) -> bool,
        test: &impl Fn(Test) -> Formula,
        variable: &impl Fn(Var) -> Option<Var>,
    ) -> Task {
        let effect = |effect: &Effect| {
            let var = variable(effect.var)?;
            let update = match effect.update {
                Update::Copy(source) => Update::Copy(variable(source)?),
                Update::AddTimes(source, sign) => Update::AddTimes(variable(source)?, sign),
                update => update,
            };
            Some(Effect { condition: effect.condition.rewritten(test), var, update })
                .filter(|it| !it.condition.is(false))
        };
        let effects = |effects: &[Effect]| effects.iter().filter_map(effect).collect();
        let operators = self.operators.iter().enumerate().filter(|(index, _)| keeps_operator(*index));
        let operators = operators.map(|(_, it)| Operator {
            step: it.step.clone(),
            text: it.text.clone(),
            needs: it.needs.rewritten(test),
            effects: effects(&it.effects),
            ..*it
        });
        let reactions = self.reactions.iter().enumerate().filter(|(index, _)| keeps_reaction(*index));
        let reactions =
            reactions.map(|(_, it)| Reaction { when: it.when.rewritten(test), effects: effects(&it.effects), ..*it });
        Task {
            variables: self.variables.clone(),
            start: self.start.clone(),
            operators: operators.filter(|operator| !operator.needs.is(false)).collect(),
            clock: effects(&self.clock),
            reactions: reactions.filter(|reaction| !reaction.when.is(false)).collect(),
            goal: self.goal.rewritten(test),
            fail: self.fail.rewritten(test),
        }
    }
}
