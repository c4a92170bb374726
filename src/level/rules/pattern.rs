//! A pattern is a few words that pick out steps or reactions: `poison`, `violent`, `shoot broker`, `wrench`, `kitchen`.

use std::collections::BTreeMap;

use super::building::{any, test};
use super::reliance::Reliance;
use super::step::{BY, UNNAMED};
use super::{Condition, Door, Fact, Rules, Term, Test};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::name::{EntityId, Sort, fold};

#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    pub span: Span,
    pub text: String,
    /// This is the folded name or tag of actions, reactions or doors, or `go` or `cross`. A pattern with no verb is one
    /// name alone.
    verb: Option<String>,
    /// A step must name these, in this order.
    names: Vec<EntityId>,
    /// These are the folded words after `by`, which say which door a walk takes.
    which: Option<String>,
    /// Says for each rule when the pattern picks out one of its events, for a pin or a soft-lock. Each condition is on
    /// the rule's parameters and the state before it. A reaction that only happens to a thing is picked out by that
    /// thing, though play does not rely on it.
    pub fitting: BTreeMap<Rule, Condition>,
    pub moments: Box<Moments>,
}

/// These conditions say when a play fits a pattern. Each is tested at its own moment.
#[derive(Clone, Debug)]
pub(crate) struct Moments {
    /// These are tested just before a step is taken or a reaction fires, with its parameters bound.
    pub events: BTreeMap<Rule, Condition>,
    /// This is tested just before `every-step` applies.
    pub clock: Condition,
    /// This is tested in every state, however brief.
    pub visit: Condition,
    /// This is tested once the reactions to the start or to a step have finished.
    pub at_rest: Condition,
    /// This is tested in the state that wins. It does not hold in any that falls short of the goal.
    pub at_win: Condition,
}

impl Default for Moments {
    fn default() -> Self {
        let [clock, visit, at_rest, at_win] = [false; 4].map(Condition::constant);
        Self { events: BTreeMap::new(), clock, visit, at_rest, at_win }
    }
}

/// Identifies one of the level's actions, doors or reactions by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rule {
    Action(usize),
    Door(usize),
    Reaction(usize),
}

impl Pattern {
    pub fn parse(rules: &Rules, text: &str, span: &Span) -> Result<Self, Diagnostic> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let first = *words.first().ok_or_else(|| Diagnostic::error("expected an action, tag or name").at(span))?;
        let verbs: Vec<&str> = rules.all().flat_map(|rule| rules.verbs_of(rule)).collect();
        let verb = verbs.iter().any(|verb| fold(verb) == fold(first)).then(|| fold(first));
        let names = || rules.entities.iter().map(|entity| entity.name.as_str());
        let named = |word: &&str| {
            let unknown = |what: &str| Diagnostic::error(format!("no {what} named `{word}`")).at(&span.narrow(word));
            match rules.entity_named(word) {
                Some(entity) if verb.is_some() || words.len() == 1 => Ok(entity),
                _ if verb.is_some() => Err(unknown("room, door, character or thing").suggest(word, names())),
                _ if words.len() > 1 => Err(unknown("action, reaction or tag").suggest(word, verbs.iter().copied())),
                _ => Err(unknown("action, tag, room or thing").suggest(word, verbs.iter().copied().chain(names()))),
            }
        };
        let (way, which) = if verb.is_some() { split_off_door(rules, &words) } else { (&words[..], None) };
        let names = way[usize::from(verb.is_some())..].iter().map(named).collect::<Result<_, _>>()?;
        let (fitting, moments) = Default::default();
        let mut pattern = Self { span: span.clone(), text: words.join(" "), verb, names, which, fitting, moments };
        pattern.find_moments(rules);
        if pattern.verb.is_some() && pattern.fitting.is_empty() {
            let error = Diagnostic::error(format!("no step or reaction can be `{}`", pattern.text)).at(span);
            return Err(error.hint("give the names in the order of the step, as `levelboard solve` prints it"));
        }
        Ok(pattern)
    }

    fn find_moments(&mut self, rules: &Rules) {
        if let Some(visit) = self.visit(rules) {
            self.moments.visit = visit;
            return;
        }
        let named = BTreeMap::from_iter(rules.all().filter_map(|rule| Some((rule, self.named_by(rules, rule)?))));
        let Some(thing) = self.entity() else {
            (self.moments.events, self.fitting) = (named.clone(), named);
            return;
        };
        let reliance = Reliance { rules, thing, span: &self.span };
        for rule in rules.all() {
            let named = any(named.get(&rule).cloned());
            let relies = reliance.of_rule(rule, named.clone());
            let fits = if let Rule::Reaction(_) = rule { any([named, relies.clone()]) } else { relies.clone() };
            self.fitting.extend((!fits.is(false)).then_some((rule, fits)));
            self.moments.events.extend((!relies.is(false)).then_some((rule, relies)));
        }
        (self.moments.clock, self.moments.at_rest, self.moments.at_win) =
            (reliance.of_clock(), reliance.at_rest(), reliance.at_win());
    }

    /// Returns what the pattern names, if it is one name alone.
    pub fn entity(&self) -> Option<EntityId> {
        self.verb.is_none().then(|| self.names[0])
    }

    /// Returns the condition that a hero is in the room, if the pattern is the name of a room.
    pub fn visit(&self, rules: &Rules) -> Option<Condition> {
        let room = self.entity().filter(|&id| rules.entity(id).sort == Sort::Room)?;
        let ways = rules.heroes.iter().flat_map(|&hero| rules.ways_to_be_in(hero, room));
        Some(Condition::Any(ways.map(|fact| self.test(Test::Fact(fact))).collect()))
    }

    pub(super) fn test(&self, value: Test) -> Condition {
        test(value, &self.span)
    }

    /// Returns the condition under which an event of `rule` names all that the pattern does. It is on the rule's
    /// parameters and the state before it.
    pub(super) fn named_by(&self, rules: &Rules, rule: Rule) -> Option<Condition> {
        if self.verb.as_ref().is_some_and(|verb| rules.verbs_of(rule).all(|other| fold(other) != *verb)) {
            return None;
        }
        let ways = match rule {
            Rule::Door(door) => {
                let door = &rules.doors[door];
                door.directions().filter_map(|way| self.walked(rules, door, way)).collect()
            }
            _ if self.which.is_some() => Vec::new(),
            _ => {
                let slots = rules
                    .parameters_of(rule)
                    .iter()
                    .enumerate()
                    .map(|(slot, one)| (Term::Parameter(slot), &one.domain.members[..]));
                Vec::from_iter(self.ways(&self.names, &slots.collect::<Vec<_>>()))
            }
        };
        (!ways.is_empty()).then_some(Condition::Any(ways))
    }

    /// Returns the condition under which a walk through `door` in one direction fits.
    fn walked(&self, rules: &Rules, door: &Door, (from, to): (EntityId, EntityId)) -> Option<Condition> {
        let own = door.which_from(from).or(door.entity.map(|id| rules.entity(id).name.as_str()));
        if self.which.is_some() && own.map(fold) != self.which {
            return None;
        }
        // A `cross` step names only the room that it leads to. The other may be given where that leaves no doubt.
        let rooms = self.names.iter().filter(|&&name| rules.entity(name).sort == Sort::Room).count();
        let names_the_door = door.entity.is_some_and(|id| self.names.contains(&id));
        let may_name_start = !door.notable || rooms > 1 || !door.two_way && names_the_door;
        let fixed = door.entity.into_iter().chain(may_name_start.then_some(from)).chain([to]);
        let walker = Term::Parameter(0);
        let slots = [(walker, &rules.heroes[..])].into_iter().chain(fixed.map(|id| (Term::Entity(id), &[][..])));
        let named = self.ways(&self.names, &Vec::from_iter(slots))?;
        Some(Condition::All(vec![self.test(Test::Fact(Fact::In { what: walker, room: Term::Entity(from) })), named]))
    }

    /// Returns the ways to find `names`, in order, among `slots`, each of which comes with what it may stand for.
    fn ways(&self, names: &[EntityId], slots: &[(Term, &[EntityId])]) -> Option<Condition> {
        let Some((&name, later)) = names.split_first() else { return Some(Condition::default()) };
        let fitting = slots
            .iter()
            .enumerate()
            .filter(|(_, (term, members))| *term == Term::Entity(name) || members.contains(&name));
        let way = |(index, (term, _)): (usize, &(Term, _))| {
            Some(Condition::All(vec![
                self.test(Test::Same(*term, Term::Entity(name))),
                self.ways(later, &slots[index + 1..])?,
            ]))
        };
        Some(Vec::from_iter(fitting.filter_map(way))).filter(|ways| !ways.is_empty()).map(Condition::Any)
    }
}

/// Takes `by sewer` or `by door 2` off the end.
fn split_off_door<'w>(rules: &Rules, words: &'w [&'w str]) -> (&'w [&'w str], Option<String>) {
    // If something is named `by`, that word is the name, except after a whole `go` step.
    let is_by = |at: &usize| fold(words[*at]) == BY && (*at == 4 || rules.entity_named(BY).is_none());
    let is_door = |at: &usize| match words[at + 1..] {
        [name] => rules.entity_named(name).is_some_and(|id| rules.entity(id).sort == Sort::Door),
        [word, _] => fold(word) == UNNAMED,
        _ => false,
    };
    match (1..words.len()).filter(is_by).find(is_door) {
        Some(at) => (&words[..at], Some(fold(&words[at + 1..].join(" ")))),
        None => (words, None),
    }
}
