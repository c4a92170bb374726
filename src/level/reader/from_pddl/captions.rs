//! Words each action from its name, and from what it does with its parameters: "{shooter} shoots {victim} with {gun}."

use super::guesses::{journeys, placings};
use super::looks::Looks;
use super::reach::{Reach, needed, written};
use super::vocabulary::{VOCABULARY, words};
use crate::base::diagnostic::{Report, Spanned};
use crate::base::name::{Sort, fold};
use crate::base::yaml::{Fields, Node};
use crate::level::reader::language::sentences;
use crate::level::reader::language::symbols::{SymbolTable, Variable};
use crate::level::rules::{Action, Depiction, Effect, Fact, Parameter, Place, Rules, Term};
use crate::level::setting::{Say, Setting, Wording};
use crate::level::wording::third_person;

const ACTION_KEYS: &[&str] = &["panel", "says", "lines", "narrates", "mood", "incidental"];

/// This is one action, as far as it can be understood without binding its parameters.
struct ActionShape<'r> {
    rules: &'r Rules,
    setting: &'r Setting,
    reach: &'r Reach,
    index: usize,
    action: &'r Action,
    depictions: &'r [Option<Depiction>],
    /// Says for each entity whether it ever appears in a picture.
    is_seen: &'r [bool],
}

/// Gives each action its wording, from the file of looks or else by guessing, and marks those that the file calls incidental.
pub(super) fn word_actions(
    rules: &mut Rules,
    setting: &mut Setting,
    reach: &Reach,
    looks: &Looks,
    symbols: &mut SymbolTable,
    report: &mut Report,
) {
    let depictions = Vec::from_iter(rules.relations.iter().map(|relation| relation.depiction));
    let is_placed = reach.placed(rules).into_iter().zip(&rules.entities);
    let is_seen = Vec::from_iter(
        is_placed.map(|(is_placed, entity)| is_placed || entity.sort != Sort::Thing || entity.start != Place::OffStage),
    );
    for index in 0..rules.actions.len() {
        let action = &rules.actions[index];
        let shape = ActionShape { rules, setting, reach, index, action, depictions: &depictions, is_seen: &is_seen };
        let (guessed, is_walk) = (shape.wording(), shape.walk().is_some());
        let variable = |(slot, one): (usize, &Parameter)| Variable {
            folded: fold(&one.name),
            sorts: Vec::from_iter(shape.sort(Term::Parameter(slot))),
            kinds: Vec::new(),
        };
        let depth = symbols.enter_scope(action.parameters.iter().enumerate().map(variable).collect());
        let entry = looks.actions.get(&fold(&action.name));
        let fields = entry.map(|node| Fields::read(node, "an action", ACTION_KEYS, report)).unwrap_or_default();
        let own = sentences::wording(&fields, symbols, report);
        symbols.leave_scope(depth);
        rules.actions[index].incidental = fields.value("incidental", Node::flag, report).unwrap_or(false);
        setting.walks.extend((is_walk && own.says.is_none() && own.panel.is_none()).then_some(index));
        setting.actions.push(own.over(&guessed));
    }
}

fn say(term: Term) -> Say {
    match term {
        Term::Entity(entity) => Say::Entity(entity),
        Term::Parameter(slot) => Say::Parameter(slot),
    }
}

impl ActionShape<'_> {
    /// Returns the commonest sort among what `term` may stand for, unless none of that is ever seen.
    fn sort(&self, term: Term) -> Option<Sort> {
        let seen =
            Vec::from_iter(self.reach.for_term(self.index, term).into_iter().filter(|id| self.is_seen[id.index()]));
        let count = |sort: Sort| seen.iter().filter(|&&id| self.rules.entity(id).sort == sort).count();
        [Sort::Room, Sort::Door, Sort::Character, Sort::Thing]
            .into_iter()
            .max_by_key(|&sort| count(sort))
            .filter(|_| !seen.is_empty())
    }

    fn parameters(&self) -> impl Iterator<Item = Term> + use<> {
        (0..self.action.parameters.len()).map(Term::Parameter)
    }

    fn actor(&self) -> Term {
        self.parameters()
            .find(|&term| self.sort(term) == Some(Sort::Character))
            .unwrap_or(Term::Entity(self.rules.heroes[0]))
    }

    /// Returns where the actor goes, if nothing else does.
    fn walk(&self) -> Option<Term> {
        let [[who, _, to]] = journeys(self.action, self.depictions)[..] else { return None };
        (who == self.actor() && self.sort(to) == Some(Sort::Room)).then_some(to)
    }

    /// Returns whether a word of the action's name stands for `term`.
    fn is_called(&self, term: Term, word: &str) -> bool {
        let is_its_kind =
            |id: &crate::base::name::EntityId| self.setting.entity(*id).kinds.iter().any(|kind| kind == word);
        let all = self.reach.for_term(self.index, term);
        matches!(term, Term::Parameter(slot) if words(&self.action.parameters[slot].name).any(|own| own == word))
            || !all.is_empty() && all.iter().all(is_its_kind)
    }

    /// Splits the name into the verb, its particle, which some names run together with it, and the other words.
    fn verb(&self) -> (&str, Option<&str>, Vec<&str>) {
        let mut words = Vec::from_iter(words(&self.action.name));
        let first = if words.is_empty() { self.action.name.as_str() } else { words.remove(0) };
        let joined = VOCABULARY
            .actions
            .joined_particles
            .iter()
            .map(String::as_str)
            .find_map(|particle| Some((first.strip_suffix(particle).filter(|verb| verb.len() > 2)?, particle)));
        match (joined, words.first().copied().filter(|word| VOCABULARY.actions.particles.contains(word))) {
            (Some((verb, particle)), _) => (verb, Some(particle), words),
            (None, Some(particle)) => (first, Some(particle), words.split_off(1)),
            (None, None) => (first, None, words),
        }
    }

    fn wording(&self) -> Wording {
        let (actor, (verb, particle, nouns)) = (self.actor(), self.verb());
        let known = &VOCABULARY.actions;
        let panel = |name: &str| Some(Spanned { value: name.to_owned(), span: self.action.span.clone() });
        if let Some(to) = self.walk() {
            return Wording {
                says: Some(vec![say(actor), Say::Text(" goes to ".to_owned()), say(to), Say::Text(".".to_owned())]),
                panel: panel(&known.walk_panel),
                ..Wording::default()
            };
        }
        let placed =
            Vec::from_iter(placings(&self.action.effects, true, self.depictions).filter(|[what, _]| *what != actor));
        let is_named =
            |term: Term| nouns.iter().any(|noun| self.is_called(term, noun) && !known.fillers.contains(noun));
        let others = self
            .parameters()
            .filter(|&term| term != actor && self.sort(term).is_some_and(|sort| sort != Sort::Room || is_named(term)));
        let made = placed
            .iter()
            .map(|[what, _]| *what)
            .filter(|what| matches!(what, Term::Entity(_)) && nouns.iter().any(|noun| self.is_called(*what, noun)));
        let others = Vec::from_iter(made.chain(others));
        let object =
            others.iter().copied().find(|term| placed.iter().any(|[what, _]| what == term)).or(others.first().copied());
        let link = particle.or(known.prepositions.get(verb).filter(|_| object.is_some()).map(String::as_str));
        let mut says = vec![
            say(actor),
            Say::Text(format!(" {}{}", third_person(verb), link.map(|link| format!(" {link}")).unwrap_or_default())),
        ];
        let mut add = |link: &str, term: Term| says.extend([Say::Text(link.to_owned()), say(term)]);
        object.into_iter().for_each(|object| add(" ", object));
        let destination = placed
            .iter()
            .find(|[what, at]| {
                Some(*what) == object && *at != actor && self.sort(*at).is_some() && !self.is_where(actor, *at)
            })
            .map(|[_, at]| *at);
        destination.into_iter().for_each(|at| add(self.preposition(at), at));
        let tools = others
            .iter()
            .copied()
            .filter(|&term| Some(term) != object && Some(term) != destination && self.is_where(term, actor));
        tools.enumerate().for_each(|(nth, tool)| add(if nth == 0 { " with " } else { " and " }, tool));
        // "toggle-green" leaves its object green, and with no object, "stalk-prey" needs its prey.
        let is_result = |noun: &&&str| {
            written(&self.action.effects, true).any(|phrase| self.rules.relation(phrase.relation).name == **noun)
        };
        let rest = nouns.iter().filter(|noun| object.is_none() || is_result(noun) && !known.fillers.contains(noun));
        says.push(Say::Text(format!("{}.", String::from_iter(rest.map(|noun| format!(" {noun}"))))));
        let own = known.panels.get(verb).filter(|own| !nouns.iter().any(|noun| own.unless.contains(noun)));
        Wording { says: Some(says), panel: own.and_then(|own| panel(&own.panel)), ..Wording::default() }
    }

    /// Returns whether the action needs `what` to be in, or held by, `at`.
    fn is_where(&self, what: Term, at: Term) -> bool {
        let needs = Vec::from_iter(needed(&self.action.needs).map(|phrase| Effect::Add(Fact::Holds(phrase.clone()))));
        placings(&needs, true, self.depictions).any(|placing| placing == [what, at])
    }

    fn preposition(&self, at: Term) -> &'static str {
        let is_on = written(&self.action.effects, true).any(|phrase| {
            phrase.terms.last() == Some(&at)
                && VOCABULARY.predicates.on_top.contains(&self.rules.relation(phrase.relation).name)
        });
        match self.sort(at) {
            Some(Sort::Character) => " to ",
            Some(Sort::Room) if journeys(self.action, self.depictions).len() > 1 => " to ",
            _ if is_on => " on ",
            _ => " in ",
        }
    }
}
