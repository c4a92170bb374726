//! Gives each action one cost, as Fast Downward heeds only the last `increase`, and writes costs as whole numbers.

use std::collections::{BTreeMap, BTreeSet};

use super::names::Names;
use super::{list, signature, words};
use crate::level::pddl::declarations::TOTAL_COST;
use crate::level::pddl::logic::price;
use crate::level::pddl::problem::facts_of;
use crate::level::pddl::{Definition, Expr};

/// A table maps a function's arguments to its values.
type Table = BTreeMap<Vec<String>, u64>;

pub(super) struct Costs {
    tables: BTreeMap<String, Table>,
    /// These functions serve as costs, and have these arities. No other is written, as its values may be any numbers.
    charged: BTreeMap<String, usize>,
}

/// A charge is a function with its arguments, which may be variables.
pub(super) type Charge = (String, Vec<String>);

impl Costs {
    pub fn new(problem: Definition, names: &Names) -> Self {
        let mut tables = BTreeMap::<String, Table>::new();
        for fact in facts_of(problem).filter(|fact| fact.head() == Some("=")) {
            if let [function, value] = fact.arguments()
                && let (Some(name), Ok(value)) = (function.head(), price(value))
            {
                let arguments = words(function).skip(1).map(|word| names.of(word)).collect();
                tables.entry(names.of(name)).or_default().insert(arguments, value.into());
            }
        }
        tables.insert(TOTAL_COST.to_owned(), Table::from([(Vec::new(), 0)]));
        Self { tables, charged: BTreeMap::from([(TOTAL_COST.to_owned(), 0)]) }
    }

    /// Returns the one amount that stands for `fixed` and all of `charges`. A sum becomes a function of its own.
    pub fn amount(&mut self, action: &str, fixed: u64, charges: &[Charge], names: &mut Names) -> String {
        let (function, arguments) = match charges {
            [] => return fixed.to_string(),
            [only] if fixed == 0 => only.clone(),
            _ => {
                let terms = charges.iter().flat_map(|(_, arguments)| arguments);
                let variables = BTreeSet::from_iter(terms.filter(|term| term.starts_with('?')).cloned());
                let name = names.fresh(&format!("cost-of-{action}"));
                self.tables.insert(name.clone(), self.sum(fixed, charges));
                (name, Vec::from_iter(variables))
            }
        };
        self.charged.insert(function.clone(), arguments.len());
        list([function].into_iter().chain(arguments))
    }

    /// Joins the tables of `charges`. The arguments of the sum are their variables, in alphabetical order.
    fn sum(&self, fixed: u64, charges: &[Charge]) -> Table {
        let mut rows = vec![(BTreeMap::<&String, &String>::new(), fixed)];
        for (function, terms) in charges {
            let mut joined = Vec::new();
            for (binding, total) in &rows {
                for (objects, value) in self.tables.get(function).into_iter().flatten() {
                    let mut binding = binding.clone();
                    let fits = terms.iter().zip(objects).all(|(term, object)| {
                        object == if term.starts_with('?') { *binding.entry(term).or_insert(object) } else { term }
                    });
                    joined.extend(fits.then_some((binding, total + value)));
                }
            }
            rows = joined;
        }
        rows.into_iter().map(|(binding, total)| (binding.into_values().cloned().collect(), total)).collect()
    }

    pub fn declarations(&self) -> impl Iterator<Item = String> {
        self.charged.iter().map(|(name, &arity)| signature(name, arity) + " - number")
    }

    pub fn values(&self) -> impl Iterator<Item = String> {
        self.tables.iter().filter(|(name, _)| self.charged.contains_key(*name)).flat_map(|(name, table)| {
            table.iter().map(move |(objects, value)| {
                format!("(= {} {value})", list([name].into_iter().chain(objects).cloned()))
            })
        })
    }
}

/// Returns the amount, if `effect` adds to the total cost.
pub(super) fn amount_of(effect: &Expr) -> Option<&Expr> {
    match effect.arguments() {
        [what, amount] if effect.head() == Some("increase") && what.head().or(what.word()) == Some(TOTAL_COST) => {
            Some(amount)
        }
        _ => None,
    }
}
