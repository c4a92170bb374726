//! Writes facts and conditions in a few words.

use crate::base::name::{EntityId, readable};
use crate::level::rules::{
    Amount, Atom, Comparison, Condition, Fact, Notation, Phrase, Rules, Sense, State, Term, Test,
};
use crate::level::setting::Setting;

pub(crate) struct Words<'a> {
    rules: &'a Rules,
    /// With no setting, names and relations are written as the level writes them.
    setting: Option<&'a Setting>,
    notation: Notation,
}

impl<'a> Words<'a> {
    pub fn by_label(rules: &'a Rules, setting: &'a Setting) -> Self {
        Self { rules, setting: Some(setting), notation: Notation::Yaml }
    }

    pub fn by_name(rules: &'a Rules) -> Self {
        Self { rules, setting: None, notation: rules.notation }
    }

    pub fn label(&self, entity: EntityId) -> &str {
        self.setting.map_or(&self.rules.entity(entity).name, |setting| setting.entity(entity).short_label())
    }

    fn word(&self, word: &str) -> String {
        if self.setting.is_some() { readable(word) } else { word.to_owned() }
    }

    /// Writes an atom as "alarm is ringing" or "agent wears sentry", or a number as "pistol bullets".
    pub fn atom(&self, atom: &Atom) -> String {
        self.phrase(atom.relation, &Vec::from_iter(atom.entities.iter().map(|&entity| self.label(entity).to_owned())))
    }

    fn phrase(&self, relation: crate::level::rules::RelationId, terms: &[String]) -> String {
        let relation = self.rules.relation(relation);
        match (self.notation, relation.is_bare) {
            (Notation::Pddl, true) => return format!("({})", relation.name),
            (Notation::Pddl, false) => return format!("({} {})", relation.name, terms.join(" ")),
            (Notation::Yaml, true) => return self.word(&relation.name),
            (Notation::Yaml, false) => {}
        }
        let link =
            if terms.len() == 1 && relation.range.is_none() && relation.sense == Sense::Plain { " is " } else { " " };
        format!("{}{link}{} {}", terms[0], self.word(&relation.name), terms[1..].join(" ")).trim().to_owned()
    }

    /// `parameters` are the names of those in scope.
    pub fn condition(&self, condition: &Condition, parameters: &[String]) -> String {
        if self.notation == Notation::Pddl {
            return self.bracketed(condition, parameters);
        }
        let part = |inner: &Condition| match inner {
            Condition::All(parts) | Condition::Any(parts) if parts.len() > 1 => {
                format!("({})", self.condition(inner, parameters))
            }
            _ => self.condition(inner, parameters),
        };
        match condition {
            Condition::Test(test) => self.test(&test.value, parameters),
            Condition::Not(inner) => match part(inner) {
                fact if matches!(**inner, Condition::Test(_)) && fact.contains(" is ") => {
                    fact.replacen(" is ", " is not ", 1)
                }
                other => format!("not {other}"),
            },
            Condition::All(parts) => Vec::from_iter(parts.iter().map(part)).join(" and "),
            Condition::Any(parts) => Vec::from_iter(parts.iter().map(part)).join(" or "),
            Condition::Exists(more, inner) => {
                let names: Vec<String> = more.iter().map(|parameter| self.word(&parameter.name)).collect();
                format!("some {} where {}", names.join(", "), self.condition(inner, &[parameters, &names].concat()))
            }
        }
    }

    /// Writes a condition that holds in `state`, with the names that make it so in place of a `some`.
    pub fn as_it_holds(&self, condition: &Condition, state: &State) -> String {
        let [Condition::Exists(parameters, inner)] = condition.conjuncts() else {
            return self.condition(condition, &[]);
        };
        let mut names = Vec::new();
        self.rules.any_binding(parameters, &mut Vec::new(), &mut |binding| {
            names = binding.iter().map(|&entity| self.label(entity).to_owned()).collect();
            self.rules.holds(state, inner, binding)
        });
        self.condition(inner, &names)
    }

    fn bracketed(&self, condition: &Condition, parameters: &[String]) -> String {
        let all = |parts: &[Condition]| {
            String::from_iter(parts.iter().map(|part| format!(" {}", self.bracketed(part, parameters))))
        };
        match condition {
            Condition::Test(test) => self.test(&test.value, parameters),
            Condition::Not(inner) => format!("(not {})", self.bracketed(inner, parameters)),
            Condition::All(parts) if parts.len() == 1 => self.bracketed(&parts[0], parameters),
            Condition::All(parts) => format!("(and{})", all(parts)),
            Condition::Any(parts) => format!("(or{})", all(parts)),
            Condition::Exists(more, inner) => {
                let names = Vec::from_iter(more.iter().map(|parameter| format!("?{}", parameter.name)));
                format!("(exists ({}) {})", names.join(" "), self.bracketed(inner, &[parameters, &names].concat()))
            }
        }
    }

    fn test(&self, test: &Test, parameters: &[String]) -> String {
        let term = |term: &Term| match *term {
            Term::Entity(entity) => self.label(entity).to_owned(),
            Term::Parameter(slot) => parameters.get(slot).cloned().unwrap_or_default(),
        };
        let phrase = |phrase: &Phrase| self.phrase(phrase.relation, &Vec::from_iter(phrase.terms.iter().map(term)));
        match test {
            Test::Fact(Fact::In { what, room }) => format!("{} in {}", term(what), term(room)),
            Test::Fact(Fact::Has { holder, what }) => format!("{} has {}", term(holder), term(what)),
            Test::Fact(Fact::Near { what, other }) => format!("{} near {}", term(what), term(other)),
            Test::Fact(Fact::Holds(holds)) => phrase(holds),
            Test::Same(one, other) if self.notation == Notation::Pddl => format!("(= {} {})", term(one), term(other)),
            Test::Same(one, other) => format!("{} is {}", term(one), term(other)),
            Test::OfKind(what, members) => {
                let labels: Vec<&str> = members.iter().map(|&member| self.label(member)).collect();
                format!("{} is {}", term(what), labels.join(" or "))
            }
            Test::Compare(number, comparison, Amount::Constant(amount)) => {
                format!("{} {} {amount}", phrase(number), sign(*comparison))
            }
            Test::Compare(number, comparison, Amount::Number(other)) => {
                format!("{} {} {}", phrase(number), sign(*comparison), phrase(other))
            }
        }
    }
}

fn sign(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Equal => "=",
        Comparison::NotEqual => "!=",
        Comparison::Less => "<",
        Comparison::AtMost => "<=",
        Comparison::Greater => ">",
        Comparison::AtLeast => ">=",
    }
}
