//! Ground conditions, with negation pushed to the leaves, and ground effects.

use super::{Var, Variable};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Test {
    /// The value is inside, or else outside, `low..=high`.
    Range { var: Var, low: i32, high: i32, inside: bool },
    /// This means `left < right`, or `left <= right`.
    Below { left: Var, right: Var, strictly: bool },
}

impl Test {
    pub fn equals(var: Var, value: i32) -> Self {
        Test::Range { var, low: value, high: value, inside: true }
    }

    /// Returns the variable and the value, if it is met by one value alone.
    #[inline]
    pub fn equality(self) -> Option<(Var, i32)> {
        match self {
            Test::Range { var, low, high, inside: true } if low == high => Some((var, low)),
            _ => None,
        }
    }

    /// Returns the same test of other variables.
    pub fn renamed(self, name: impl Fn(Var) -> Var) -> Self {
        match self {
            Test::Range { var, low, high, inside } => Test::Range { var: name(var), low, high, inside },
            Test::Below { left, right, strictly } => Test::Below { left: name(left), right: name(right), strictly },
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Test::Range { var, low, high, inside } => Test::Range { var, low, high, inside: !inside },
            Test::Below { left, right, strictly } => Test::Below { left: right, right: left, strictly: !strictly },
        }
    }

    #[inline]
    pub fn holds(self, value: &impl Fn(Var) -> i32) -> bool {
        match self {
            Test::Range { var, low, high, inside } => (low..=high).contains(&value(var)) == inside,
            Test::Below { left, right, strictly: true } => value(left) < value(right),
            Test::Below { left, right, strictly: false } => value(left) <= value(right),
        }
    }

    pub fn variables(self) -> impl Iterator<Item = Var> {
        let (first, second) = match self {
            Test::Range { var, .. } => (var, None),
            Test::Below { left, right, .. } => (left, Some(right)),
        };
        std::iter::once(first).chain(second)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Formula {
    Test(Test),
    All(Vec<Formula>),
    Any(Vec<Formula>),
}

impl Default for Formula {
    fn default() -> Self {
        Formula::constant(true)
    }
}

impl Formula {
    pub fn constant(truth: bool) -> Self {
        if truth { Formula::All(Vec::new()) } else { Formula::Any(Vec::new()) }
    }

    pub fn is(&self, truth: bool) -> bool {
        match self {
            Formula::All(parts) => truth && parts.is_empty(),
            Formula::Any(parts) => !truth && parts.is_empty(),
            Formula::Test(_) => false,
        }
    }

    pub fn all(parts: impl IntoIterator<Item = Formula>) -> Self {
        Self::join(true, parts)
    }

    pub fn any(parts: impl IntoIterator<Item = Formula>) -> Self {
        Self::join(false, parts)
    }

    /// Returns a conjunction or a disjunction, flattened and with constants folded.
    fn join(is_all: bool, parts: impl IntoIterator<Item = Formula>) -> Self {
        let mut kept = Vec::new();
        for part in parts {
            match (part, is_all) {
                (Formula::All(inner), true) | (Formula::Any(inner), false) => kept.extend(inner),
                (part, _) if part.is(!is_all) => return part,
                (part, _) => kept.push(part),
            }
        }
        kept.shrink_to_fit();
        match kept.len() {
            1 => kept.remove(0),
            _ if is_all => Formula::All(kept),
            _ => Formula::Any(kept),
        }
    }

    pub fn negated(&self) -> Self {
        match self {
            Formula::Test(test) => Formula::Test(test.negated()),
            Formula::All(parts) => Formula::Any(parts.iter().map(Self::negated).collect()),
            Formula::Any(parts) => Formula::All(parts.iter().map(Self::negated).collect()),
        }
    }

    pub fn holds(&self, value: &impl Fn(Var) -> i32) -> bool {
        let holds = |part: &Formula| match part {
            Formula::Test(test) => test.holds(value),
            _ => part.holds(value),
        };
        match self {
            Formula::Test(test) => test.holds(value),
            Formula::All(parts) => parts.iter().all(holds),
            Formula::Any(parts) => parts.iter().any(holds),
        }
    }

    /// Returns about how many tests it takes to tell whether it holds. Most conjunctions fail early.
    pub fn effort(&self) -> usize {
        match self {
            Formula::Test(_) => 1,
            Formula::All(parts) => 1 + parts.first().map_or(0, Self::effort),
            Formula::Any(parts) => parts.iter().map(Self::effort).sum(),
        }
    }

    /// Returns the parts that must all hold.
    pub fn conjuncts(&self) -> &[Formula] {
        match self {
            Formula::All(parts) => parts,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn each_test(&self, visit: &mut impl FnMut(Test)) {
        match self {
            Formula::Test(test) => visit(*test),
            Formula::All(parts) | Formula::Any(parts) => parts.iter().for_each(|part| part.each_test(visit)),
        }
    }

    pub fn each_variable(&self, visit: &mut impl FnMut(Var)) {
        self.each_test(&mut |test| test.variables().for_each(&mut *visit));
    }

    /// Returns the tests among the parts that must all hold.
    pub fn tests(&self) -> impl Iterator<Item = Test> + Clone {
        self.conjuncts().iter().filter_map(|part| if let Formula::Test(test) = part { Some(*test) } else { None })
    }

    /// Returns the values that the formula needs by plain equalities.
    pub fn equalities(&self) -> impl Iterator<Item = (Var, i32)> + Clone {
        self.tests().filter_map(Test::equality)
    }

    pub fn value_of(&self, var: Var) -> Option<i32> {
        self.equalities().find(|(other, _)| *other == var).map(|(_, value)| value)
    }

    /// Returns the formula with each test replaced.
    pub fn rewritten(&self, replace: &impl Fn(Test) -> Formula) -> Self {
        let mut copy = self.clone();
        copy.rewrite(replace);
        copy
    }

    pub fn rewrite(&mut self, replace: &impl Fn(Test) -> Formula) {
        let is_all = matches!(self, Formula::All(_));
        match self {
            Formula::Test(test) => *self = replace(*test),
            Formula::All(parts) | Formula::Any(parts) => {
                parts.iter_mut().for_each(|part| part.rewrite(replace));
                if parts.len() == 1 || !parts.iter().all(|part| matches!(part, Formula::Test(_))) {
                    *self = Self::join(is_all, std::mem::take(parts));
                }
            }
        }
    }
}

/// A variable's new value, before it is clamped to its range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Update {
    Set(i32),
    Add(i64),
    Copy(Var),
    /// Adds another variable, times 1 or -1.
    AddTimes(Var, i64),
}

impl Update {
    /// Returns the other variable that it reads.
    pub fn source(self) -> Option<Var> {
        match self {
            Update::Copy(source) | Update::AddTimes(source, _) => Some(source),
            Update::Set(_) | Update::Add(_) => None,
        }
    }

    /// Returns whether doing this to `var` could turn `test` from false to true. It may err towards yes.
    pub fn may_achieve(self, var: Var, variable: &Variable, test: Test) -> bool {
        match (test, self) {
            _ if test.variables().all(|tested| tested != var) => false,
            (Test::Range { .. }, Update::Set(value)) => test.holds(&|_| value),
            (Test::Range { low, high, inside, .. }, Update::Add(amount)) => {
                if (amount > 0) == inside {
                    low > variable.low
                } else {
                    high < variable.high
                }
            }
            _ => true,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Effect {
    pub condition: Formula,
    pub var: Var,
    pub update: Update,
}

impl Effect {
    /// Visits the variables that decide what it does, other than the one that it writes.
    pub fn each_input(&self, visit: &mut impl FnMut(Var)) {
        self.condition.each_variable(visit);
        self.update.source().into_iter().for_each(visit);
    }
}
