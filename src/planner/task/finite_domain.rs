//! Translates a task to a finite-domain one, in which facts that exclude each other share one variable. That makes
//! states shorter and abstractions stronger.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Effect, Formula, Meaning, Task, Test, Update, Var, Variable};

/// What becomes of a variable: its new one, and if it has joined a group, its value there.
type Translation = (Var, Option<i32>);

impl Task {
    /// The result has the same states and steps, but for steps that no state allows or that do nothing. A task must not
    /// be translated twice.
    pub(super) fn into_finite_domain(mut self) -> Task {
        let is_switch = Vec::from_iter(self.variables.iter().map(|variable| (variable.low, variable.high) == (0, 1)));
        let as_equality = |test: Test| match (test, [0, 1].map(|value| test.holds(&|_| value))) {
            (Test::Range { var, .. }, [off, on]) if is_switch[var] && off != on => {
                Formula::Test(Test::equals(var, on.into()))
            }
            (Test::Range { var, .. }, [truth, _]) if is_switch[var] => Formula::constant(truth),
            _ => Formula::Test(test),
        };
        self.rewrite(&as_equality, &Some);
        let groups = self.mutex_groups(&self.facts(is_switch.clone()));
        let translations = self.merge_variables(&chosen(&groups, self.variables.len()));
        let nones = Vec::from_iter(self.variables.iter().map(|variable| variable.high));
        let translated = |test: Test| {
            Formula::Test(match test.equality().map(|(var, truth)| (translations[var], truth == 1)) {
                Some(((var, Some(value)), inside)) => Test::Range { var, low: value, high: value, inside },
                _ => test.renamed(|var| translations[var].0),
            })
        };
        self.rewrite(&translated, &Some);
        let rule = |needs: &mut Formula, effects: &mut Vec<Effect>| {
            simplify(needs);
            translate(effects, needs, &translations, &nones);
            !needs.is(false)
        };
        self.operators.retain_mut(|operator| {
            rule(&mut operator.needs, &mut operator.effects) && !operator.effects.is_empty()
                || !self.clock.is_empty() && !operator.needs.is(false)
        });
        self.reactions.retain_mut(|reaction| rule(&mut reaction.when, &mut reaction.effects));
        translate(&mut self.clock, &Formula::default(), &translations, &nones);
        simplify(&mut self.goal);
        self.axioms.iter_mut().for_each(|axiom| axiom.var = translations[axiom.var].0);
        self.drop_unused_nones();
        let values = |group: &Vec<Var>| {
            Vec::from_iter(group.iter().map(|&var| (translations[var].0, translations[var].1.unwrap_or(1))))
        };
        self.mutexes =
            groups.iter().map(values).filter(|group| group.iter().any(|(var, _)| *var != group[0].0)).collect();
        let needs = self.operators.iter_mut().map(|operator| &mut operator.needs).chain([&mut self.goal]);
        exclude_impossible(needs, &self.mutexes);
        self.operators.retain(|operator| !operator.needs.is(false));
        self
    }

    /// Marks those of the variables with two values that behave as facts: they are only set, and removals come first.
    fn facts(&self, mut is_fact: Vec<bool>) -> Vec<bool> {
        let mut compared = |test: Test| {
            if let Test::Below { left, right, .. } = test {
                (is_fact[left], is_fact[right]) = (false, false);
            }
        };
        let conditions = self.rules().map(|(needs, _)| needs).chain(self.effects().map(|effect| &effect.condition));
        conditions.chain([&self.goal, &self.fail]).for_each(|formula| formula.each_test(&mut compared));
        for (_, effects) in self.rules() {
            let mut has_added = false;
            for effect in effects {
                is_fact[effect.var] &= effect.update == Update::Set(1) || effect.update == Update::Set(0) && !has_added;
                has_added |= effect.update == Update::Set(1);
                effect.update.source().into_iter().for_each(|source| is_fact[source] = false);
            }
        }
        let is_plain =
            self.variables.iter().zip(self.derived()).map(|(variable, is_derived)| !variable.is_record && !is_derived);
        is_fact.iter().zip(is_plain).map(|(is_fact, is_plain)| *is_fact && is_plain).collect()
    }

    /// The groups become the first variables. Returns the translation of each old one.
    fn merge_variables(&mut self, groups: &[Vec<Var>]) -> Vec<Translation> {
        let (old, start) = (std::mem::take(&mut self.variables), std::mem::take(&mut self.start));
        let mut translations = vec![None; old.len()];
        for (new, group) in groups.iter().enumerate() {
            (0..).zip(group).for_each(|(value, &var)| translations[var] = Some((new, Some(value))));
            let atom =
                |&var: &Var| if let Meaning::Value(atom) = &old[var].meaning { Some(atom.clone()) } else { None };
            let (meaning, high) = (Meaning::OneOf(group.iter().filter_map(atom).collect()), group.len() as i32);
            self.variables.push(Variable { meaning, low: 0, high, is_record: false });
            self.start.push(group.iter().position(|&var| start[var] == 1).map_or(high, |value| value as i32));
        }
        let translation = |((variable, value), translation): ((Variable, i32), Option<Translation>)| {
            translation.unwrap_or_else(|| {
                self.variables.push(variable);
                self.start.push(value);
                (self.start.len() - 1, None)
            })
        };
        old.into_iter().zip(start).zip(translations).map(translation).collect()
    }

    fn drop_unused_nones(&mut self) {
        let mut highest = self.start.clone();
        for effect in self.effects() {
            if let Update::Set(value) = effect.update {
                highest[effect.var] = highest[effect.var].max(value);
            }
        }
        for (variable, highest) in self.variables.iter_mut().zip(highest) {
            variable.high -= i32::from(matches!(variable.meaning, Meaning::OneOf(_)) && highest < variable.high);
        }
    }
}

/// Chooses, again and again, the group with the most facts that no other has taken.
fn chosen(groups: &[Vec<Var>], variables: usize) -> Vec<Vec<Var>> {
    let (mut is_taken, mut chosen) = (vec![false; variables], Vec::new());
    let mut open = BinaryHeap::from_iter(groups.iter().enumerate().map(|(index, group)| (group.len(), Reverse(index))));
    while let Some((size, Reverse(index))) = open.pop().filter(|(size, _)| *size > 1) {
        let free = Vec::from_iter(groups[index].iter().copied().filter(|&var| !is_taken[var]));
        if free.len() < size {
            open.push((free.len(), Reverse(index)));
        } else {
            free.iter().for_each(|&var| is_taken[var] = true);
            chosen.push(free);
        }
    }
    chosen
}

/// Leaves out the tests that an equality decides.
fn simplify(needs: &mut Formula) {
    let Formula::All(parts) = needs else { return };
    let variable = |part: &Formula| if let Formula::Test(Test::Range { var, .. }) = part { Some(*var) } else { None };
    if (1..parts.len()).all(|index| {
        variable(&parts[index]).is_some_and(|var| parts[..index].iter().all(|one| variable(one) != Some(var)))
    }) {
        return;
    }
    let mut known = Vec::from_iter(needs.equalities());
    known.sort_unstable();
    known.dedup_by_key(|(var, _)| *var);
    let rest = assuming(needs, &|var| known.iter().find(|(other, _)| *other == var).map(|(_, value)| *value));
    *needs = Formula::all(known.iter().map(|&(var, value)| Formula::Test(Test::equals(var, value))).chain([rest]));
}

fn assuming(formula: &Formula, known: &impl Fn(Var) -> Option<i32>) -> Formula {
    formula.rewritten(&|test| match test {
        Test::Range { var, .. } => {
            known(var).map_or(Formula::Test(test), |value| Formula::constant(test.holds(&|_| value)))
        }
        Test::Below { .. } => Formula::Test(test),
    })
}

/// The conditions of `effects` are about the new variables already. `nones` has each new variable's value for "no
/// fact".
fn translate(effects: &mut Vec<Effect>, needs: &Formula, translations: &[Translation], nones: &[i32]) {
    for index in 0..effects.len() {
        let (effect, (var, member)) = (&effects[index], translations[effects[index].var]);
        let mut condition = effect.condition.clone();
        let update = match (member, effect.update) {
            (Some(value), Update::Set(1)) => Update::Set(value),
            (Some(value), _) => {
                let replaces = |later: &Effect| {
                    let is_certain = later.condition.is(true) || later.condition == effect.condition;
                    translations[later.var].0 == var && later.update == Update::Set(1) && is_certain
                };
                let is_replaced = effects[index + 1..].iter().any(replaces);
                let applies =
                    if is_replaced { Formula::constant(false) } else { Formula::Test(Test::equals(var, value)) };
                condition = Formula::all([applies, condition]);
                Update::Set(nones[var])
            }
            (None, Update::Copy(source)) => Update::Copy(translations[source].0),
            (None, Update::AddTimes(source, sign)) => Update::AddTimes(translations[source].0, sign),
            (None, update) => update,
        };
        let mut condition = assuming(&condition, &|var| needs.value_of(var));
        simplify(&mut condition);
        effects[index] = Effect { condition, var, update };
    }
    effects.retain(|effect| !effect.condition.is(false));
    // An effect that sets what is needed does nothing, unless it undoes another.
    let is_idle = |effect: &Effect, effects: &[Effect]| {
        needs.value_of(effect.var).map(Update::Set) == Some(effect.update)
            && effects.iter().all(|other| other.var != effect.var || other.update == effect.update)
    };
    while let Some(index) = effects.iter().position(|effect| is_idle(effect, effects)) {
        effects.remove(index);
    }
    effects.shrink_to_fit();
}

/// Makes false each formula that needs two values of one mutex.
fn exclude_impossible<'f>(formulas: impl Iterator<Item = &'f mut Formula>, mutexes: &[Vec<(Var, i32)>]) {
    let mut mutexes_of = rustc_hash::FxHashMap::<(Var, i32), Vec<usize>>::default();
    for (index, mutex) in mutexes.iter().enumerate() {
        mutex.iter().for_each(|&value| mutexes_of.entry(value).or_default().push(index));
    }
    let mut last_seen_in = vec![usize::MAX; mutexes.len()];
    for (index, formula) in formulas.enumerate() {
        let mut met = formula.equalities().filter_map(|value| mutexes_of.get(&value)).flatten();
        let is_impossible = met.any(|&mutex| std::mem::replace(&mut last_seen_in[mutex], index) == index);
        drop(met);
        if is_impossible {
            *formula = Formula::constant(false);
        }
    }
}
