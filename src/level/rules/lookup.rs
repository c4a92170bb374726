//! Looks up the parts of actions, doors and reactions in one way, and the parts of conditions and effects.

use super::{Condition, Domain, Effect, Fact, Parameter, Rule, Rules, Scope, Step, Term, Test};
use crate::base::diagnostic::{Span, Spanned};
use crate::base::name::{EntityId, Sort, fold};

impl Rules {
    pub fn all(&self) -> impl Iterator<Item = Rule> + use<> {
        let actions = (0..self.actions.len()).map(Rule::Action);
        actions.chain((0..self.doors.len()).map(Rule::Door)).chain((0..self.reactions.len()).map(Rule::Reaction))
    }

    pub fn entity_named(&self, name: &str) -> Option<EntityId> {
        let name = fold(name);
        (0..).map(EntityId).zip(&self.entities).find(|(_, entity)| fold(&entity.name) == name).map(|(id, _)| id)
    }

    pub fn characters(&self) -> impl Iterator<Item = EntityId> + use<> {
        self.any_of("", |sort| sort == Sort::Character).domain.members.into_iter()
    }

    /// Returns a parameter that stands for anything of some sorts.
    pub fn any_of(&self, name: &str, fits: fn(Sort) -> bool) -> Parameter {
        let members = (0..).map(EntityId).zip(&self.entities).filter(|(_, entity)| fits(entity.sort)).map(|(id, _)| id);
        Parameter { name: name.to_owned(), domain: Domain { members: members.collect(), outer: Vec::new() } }
    }

    /// Returns the name and the tags of a rule.
    pub(super) fn verbs_of(&self, rule: Rule) -> impl Iterator<Item = &str> {
        let (name, tags) = match rule {
            Rule::Action(index) => (self.actions[index].name.as_str(), &self.actions[index].tags[..]),
            Rule::Door(index) => (if self.doors[index].notable { "cross" } else { "go" }, &self.doors[index].tags[..]),
            Rule::Reaction(index) => (self.reactions[index].name.as_str(), &[][..]),
        };
        [name].into_iter().chain(tags.iter().map(String::as_str))
    }

    /// A door has no parameters, though its walker is bound.
    pub fn parameters_of(&self, rule: Rule) -> &[Parameter] {
        match rule {
            Rule::Action(index) => &self.actions[index].parameters,
            Rule::Door(_) => &[],
            Rule::Reaction(index) => &self.reactions[index].parameters,
        }
    }

    pub fn scope_of(&self, rule: Rule) -> Scope {
        match rule {
            Rule::Door(_) => Scope::of_walker(&self.heroes),
            _ => Scope::default().with(self.parameters_of(rule)),
        }
    }

    pub fn needs_of(&self, rule: Rule) -> &Condition {
        match rule {
            Rule::Action(index) => &self.actions[index].needs,
            Rule::Door(index) => &self.doors[index].needs,
            Rule::Reaction(index) => &self.reactions[index].when,
        }
    }

    pub fn effects_of(&self, rule: Rule) -> &[Effect] {
        match rule {
            Rule::Action(index) => &self.actions[index].effects,
            Rule::Door(index) => &self.doors[index].effects,
            Rule::Reaction(index) => &self.reactions[index].effects,
        }
    }

    pub fn parts_mut(&mut self, rule: Rule) -> (&mut Condition, &mut Vec<Effect>) {
        match rule {
            Rule::Action(index) => {
                let action = &mut self.actions[index];
                (&mut action.needs, &mut action.effects)
            }
            Rule::Door(index) => {
                let door = &mut self.doors[index];
                (&mut door.needs, &mut door.effects)
            }
            Rule::Reaction(index) => {
                let reaction = &mut self.reactions[index];
                (&mut reaction.when, &mut reaction.effects)
            }
        }
    }

    pub fn span_of(&self, rule: Rule) -> &Span {
        match rule {
            Rule::Action(index) => &self.actions[index].span,
            Rule::Door(index) => &self.doors[index].span,
            Rule::Reaction(index) => &self.reactions[index].span,
        }
    }

    /// Names a rule for use in a sentence: "`unlock`", or "the door from `hall` to `cellar`".
    pub fn title_of(&self, rule: Rule) -> String {
        match rule {
            Rule::Action(index) => format!("`{}`", self.actions[index].name),
            Rule::Reaction(index) => format!("the reaction `{}`", self.reactions[index].name),
            Rule::Door(index) => {
                let door = &self.doors[index];
                let [from, to] = [door.from, door.to].map(|room| &self.entity(room).name);
                door.entity.map_or_else(
                    || format!("the door from `{from}` to `{to}`"),
                    |id| format!("`{}`", self.entity(id).name),
                )
            }
        }
    }
}

impl Step {
    pub fn rule(&self) -> Rule {
        match *self {
            Step::Walk { door, .. } => Rule::Door(door),
            Step::Act { action, .. } => Rule::Action(action),
        }
    }

    /// The binding of a walk is its walker.
    pub fn binding(&self) -> &[EntityId] {
        match self {
            Step::Walk { walker, .. } => std::slice::from_ref(walker),
            Step::Act { binding, .. } => binding,
        }
    }

    /// Returns what must hold for the step, besides that a walker is at the door.
    pub fn needs<'r>(&self, rules: &'r Rules) -> impl Iterator<Item = &'r Condition> + use<'r> {
        let of_room = if let Step::Walk { to, .. } = self { Some(&rules.room_needs[to.index()]) } else { None };
        [rules.needs_of(self.rule())].into_iter().chain(of_room).flat_map(Condition::conjuncts)
    }
}

impl Condition {
    pub fn conjuncts(&self) -> &[Condition] {
        match self {
            Condition::All(parts) => parts,
            _ => std::slice::from_ref(self),
        }
    }

    /// Returns every test in the condition, however deep.
    pub fn tests(&self) -> Vec<&Spanned<Test>> {
        match self {
            Condition::Test(test) => vec![test],
            Condition::Not(inner) | Condition::Exists(_, inner) => inner.tests(),
            Condition::All(parts) | Condition::Any(parts) => parts.iter().flat_map(Condition::tests).collect(),
        }
    }

    pub fn span(&self) -> Option<&Span> {
        self.tests().first().map(|test| &test.span)
    }
}

impl Effect {
    /// Returns the plain effects among `effects`, however deep, each with the parameters around it.
    pub fn leaves<'e>(effects: &'e [Effect], scope: &Scope) -> Vec<(&'e Effect, Scope)> {
        let within = |effect: &'e Effect| match effect {
            Effect::Each { parameters, then, .. } => Self::leaves(then, &scope.with(parameters)),
            _ => vec![(effect, scope.clone())],
        };
        effects.iter().flat_map(within).collect()
    }

    /// Returns what a plain effect moves, or all that its fact or number names.
    pub fn targets(&self) -> &[Term] {
        match self {
            Effect::Add(fact) | Effect::Remove(fact) => match fact {
                Fact::In { what, .. } | Fact::Has { what, .. } | Fact::Near { what, .. } => std::slice::from_ref(what),
                Fact::Holds(phrase) => &phrase.terms,
            },
            Effect::Assign(phrase, ..) => &phrase.terms,
            Effect::Each { .. } => &[],
        }
    }
}

impl Fact {
    pub fn terms(&self) -> Vec<Term> {
        match self {
            Fact::In { what: one, room: other }
            | Fact::Has { holder: one, what: other }
            | Fact::Near { what: one, other } => vec![*one, *other],
            Fact::Holds(phrase) => phrase.terms.clone(),
        }
    }
}

impl Test {
    pub fn terms(&self) -> Vec<Term> {
        match self {
            Test::Fact(fact) => fact.terms(),
            Test::Same(one, other) => vec![*one, *other],
            Test::Compare(phrase, _, super::Amount::Number(other)) => [&phrase.terms[..], &other.terms].concat(),
            Test::Compare(phrase, ..) => phrase.terms.clone(),
            Test::OfKind(term, _) => vec![*term],
        }
    }
}
