//! Guesses which objects are rooms, characters and doors, and which predicates say where things are.

use std::collections::BTreeSet;

use super::looks::Looks;
use super::reach::{Reach, written};
use super::vocabulary::{VOCABULARY, words};
use crate::base::name::{EntityId, Sort};
use crate::level::pddl::{AGENT, STAGE};
use crate::level::rules::{Action, Depiction, Effect, Relation, RelationId, Rules, Term};

/// A role is what a predicate is taken to mean.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Role {
    /// The first argument is at the second. With only one argument, the hero is at that.
    Placing,
    /// The first argument holds the second. With only one argument, the hero holds that.
    Holding,
    /// The predicate shows as this relation of the kit or, if the flag is set, as its opposite.
    Shown(String, bool),
    Plain,
}

impl Role {
    /// Reads a role as a file of looks writes it: `in`, `has`, `plain`, `open` or `not-open`.
    pub fn named(word: &str) -> Self {
        match word {
            "in" => Role::Placing,
            "has" => Role::Holding,
            "" | "plain" => Role::Plain,
            _ => Role::Shown(word.strip_prefix("not-").unwrap_or(word).to_owned(), word.starts_with("not-")),
        }
    }
}

pub(super) struct Guesses {
    /// The sorts are indexed by entity. A stand-in that is not needed has none.
    sorts: Vec<Option<Sort>>,
    heroes: Vec<EntityId>,
    /// The depictions are indexed by relation.
    depictions: Vec<Option<Depiction>>,
}

/// Returns, for each relation, whether any action writes it.
fn changing(rules: &Rules) -> Vec<bool> {
    fn note(effects: &[Effect], changes: &mut [bool]) {
        written(effects, true)
            .chain(written(effects, false))
            .for_each(|phrase| changes[phrase.relation.0 as usize] = true);
        effects.iter().for_each(|effect| {
            if let Effect::Each { then, .. } = effect {
                note(then, changes)
            }
        });
    }
    let mut changes = vec![false; rules.relations.len()];
    rules.actions.iter().for_each(|action| note(&action.effects, &mut changes));
    changes
}

/// Returns the kinds of each entity: the lasting facts about it alone, the rarest first, and then its types.
pub(super) fn kinds(rules: &Rules, types: Vec<Vec<String>>) -> Vec<Vec<String>> {
    let (changes, mut counts, mut own) =
        (changing(rules), vec![0; rules.relations.len()], vec![Vec::new(); types.len()]);
    for phrase in written(&rules.facts, true).filter(|phrase| !changes[phrase.relation.0 as usize]) {
        if let ([Term::Entity(entity)], false) = (&phrase.terms[..], rules.relation(phrase.relation).is_bare) {
            counts[phrase.relation.0 as usize] += 1;
            own[entity.index()].push(phrase.relation);
        }
    }
    let named = |(mut own, types): (Vec<RelationId>, Vec<String>)| {
        own.sort_by_key(|relation| counts[relation.0 as usize]);
        own.iter().map(|&relation| rules.relation(relation).name.clone()).chain(types).collect()
    };
    own.into_iter().zip(types).map(named).collect()
}

fn renumbered(depiction: Depiction, ids: &[EntityId]) -> Depiction {
    let term = |term: Term| if let Term::Entity(old) = term { Term::Entity(ids[old.index()]) } else { term };
    if let Depiction::Place { what, at } = depiction {
        Depiction::Place { what: term(what), at: term(at) }
    } else {
        depiction
    }
}

/// Returns what an action moves, each with the place that it leaves and the one that it reaches. `depictions` is
/// indexed by relation.
pub(super) fn journeys(action: &Action, depictions: &[Option<Depiction>]) -> Vec<[Term; 3]> {
    let [left, reached] = [false, true].map(|truth| Vec::from_iter(placings(&action.effects, truth, depictions)));
    let pairs = reached.iter().flat_map(|[what, to]| {
        left.iter().filter(move |[other, from]| other == what && from != to).map(move |[_, from]| [*what, *from, *to])
    });
    pairs.collect()
}

/// Returns what the effects put somewhere, or else take from there, each with that place.
pub(super) fn placings<'a>(
    effects: &'a [Effect],
    truth: bool,
    depictions: &'a [Option<Depiction>],
) -> impl Iterator<Item = [Term; 2]> {
    written(effects, truth).filter_map(|phrase| match depictions[phrase.relation.0 as usize]? {
        Depiction::Place { what, at } => {
            Some([what, at].map(|term| if let Term::Parameter(column) = term { phrase.terms[column] } else { term }))
        }
        Depiction::Fact { .. } => None,
    })
}

fn role_by_name(rules: &Rules, relation: &Relation, arity: usize) -> Role {
    let (known, name) = (&VOCABULARY.predicates, relation.name.as_str());
    let is_in_use =
        |role: &Role| matches!(role, Role::Shown(shown, _) if rules.relations.iter().any(|own| own.name == *shown));
    let shown = known.shown_as.get(name).map(|word| Role::named(word)).filter(|role| !is_in_use(role));
    let is_one_word = words(name).count() == 1;
    match (arity, shown) {
        _ if relation.is_bare || relation.stratum.is_some() => Role::Plain,
        (1, Some(role)) => role,
        (1, _) if known.holding.occurs_in(name) && is_one_word => Role::Holding,
        (1, _) if known.at.occurs_in(name) => Role::Placing,
        (2, _) if known.holding.occurs_in(name) && (is_one_word || known.held.occurs_in(name)) => Role::Holding,
        (2, _) if known.at.occurs_in(name) || known.placing.occurs_in(name) && is_one_word => Role::Placing,
        _ => Role::Plain,
    }
}

impl Guesses {
    /// Adds to `rules` the relations that only show others.
    pub fn new(rules: &mut Rules, kinds: &[Vec<String>], looks: &Looks) -> Self {
        let reach = Reach::new(rules);
        let (mut guesses, given) = (
            Self { sorts: vec![Some(Sort::Thing); kinds.len()], heroes: Vec::new(), depictions: Vec::new() },
            &looks.roles,
        );
        let role = |(index, relation): (usize, &Relation)| {
            given.get(&index).cloned().unwrap_or_else(|| role_by_name(rules, relation, reach.arity(index)))
        };
        let roles = Vec::from_iter(rules.relations.iter().enumerate().map(role));
        guesses.guess_places(rules, &roles, &reach, given.keys().copied().collect());
        guesses.guess_sorts(rules, kinds, &reach, looks);
        for (index, role) in roles.into_iter().enumerate() {
            if let Role::Shown(name, is_opposite) = role {
                guesses.depictions[index] =
                    Some(Depiction::Fact { relation: RelationId(rules.relations.len() as u32), is_opposite });
                guesses.depictions.push(None);
                rules.relations.push(Relation::plain(name));
            }
        }
        guesses
    }

    /// Writes the guesses into `rules`, and renumbers the entities by sort, so that rooms come first.
    /// Returns the old id of each entity.
    pub fn apply(self, rules: &mut Rules) -> Vec<EntityId> {
        let kept = (0..).map(EntityId).zip(&self.sorts).filter_map(|(id, sort)| Some(((*sort)?, id)));
        let (sorts, order): (Vec<Sort>, Vec<EntityId>) = BTreeSet::from_iter(kept).into_iter().unzip();
        rules.heroes = self.heroes;
        let ids = rules.reorder(&order);
        rules.entities.iter_mut().zip(sorts).for_each(|(entity, sort)| entity.sort = sort);
        for (relation, depiction) in rules.relations.iter_mut().zip(self.depictions) {
            relation.depiction = depiction.map(|depiction| renumbered(depiction, &ids));
        }
        order
    }

    /// The agent stands for the hero, who is not known yet.
    fn guess_places(&mut self, rules: &Rules, roles: &[Role], reach: &Reach, given: BTreeSet<usize>) {
        let ([first, second], hero) = ([0, 1].map(Term::Parameter), Term::Entity(AGENT));
        let depiction = |(index, role): (usize, &Role)| match (role, reach.arity(index)) {
            (Role::Placing, 1) => Some(Depiction::Place { what: hero, at: first }),
            (Role::Placing, 2) => Some(Depiction::Place { what: first, at: second }),
            (Role::Holding, 1) => Some(Depiction::Place { what: first, at: hero }),
            (Role::Holding, 2) => Some(Depiction::Place { what: second, at: first }),
            _ => None,
        };
        self.depictions = roles.iter().enumerate().map(depiction).collect();
        for (index, role) in roles.iter().enumerate().filter(|(index, _)| !given.contains(index)) {
            let is_journey = |depictions: &[Option<Depiction>]| {
                let writes_it =
                    |action: &&Action| written(&action.effects, true).any(|phrase| phrase.relation.0 as usize == index);
                rules.actions.iter().filter(writes_it).any(|action| !journeys(action, depictions).is_empty())
            };
            let (mut other, arity) = (self.depictions.clone(), reach.arity(index));
            other[index] = (arity == 2).then_some(Depiction::Place { what: first, at: second });
            let count = || written(&rules.facts, true).filter(|phrase| phrase.relation.0 as usize == index).count();
            match (role, arity) {
                // In `(carry ball gripper)` the ball comes first, which shows in that it comes from somewhere.
                (Role::Holding, 2) if !is_journey(&self.depictions) && is_journey(&other) => self.depictions = other,
                // `(at-goal stone)` is no place of the hero's.
                (Role::Placing, 1) if count() != 1 || !rules.actions.iter().any(|action| goes_by(action, index)) => {
                    self.depictions = other
                }
                _ => {}
            }
        }
    }

    fn guess_sorts(&mut self, rules: &Rules, kinds: &[Vec<String>], reach: &Reach, looks: &Looks) {
        let (changes, mut moved, mut visited) = (changing(rules), BTreeSet::new(), BTreeSet::new());
        for (index, depiction) in self.depictions.iter().enumerate() {
            let Some(Depiction::Place { what, at }) = *depiction else { continue };
            let [what, at] = [what, at].map(|term| {
                if let Term::Parameter(column) = term { reach.in_argument(index, column).collect() } else { Vec::new() }
            });
            let is_holding = VOCABULARY.predicates.holding.occurs_in(&rules.relations[index].name)
                || looks.roles.get(&index) == Some(&Role::Holding);
            moved.extend(what.into_iter().filter(|_| changes[index]));
            visited.extend(at.into_iter().filter(|_| !is_holding));
        }
        let types = &VOCABULARY.types;
        let objects = || (0..).map(EntityId).zip(kinds).filter(|(id, _)| ![AGENT, STAGE].contains(id));
        for (id, kinds) in objects() {
            self.sorts[id.index()] = Some(looks.sort_of(&rules.entity(id).name, kinds).unwrap_or(match () {
                () if types.people.ends_any(kinds) || types.heroes.ends_any(kinds) || looks.heroes.contains(&id) => {
                    Sort::Character
                }
                () if types.places.ends_any(kinds) || visited.contains(&id) && !moved.contains(&id) => Sort::Room,
                () => Sort::Thing,
            }));
        }
        let is_guessed = |id: EntityId| looks.sort_of(&rules.entity(id).name, &kinds[id.index()]).is_none();
        for terms in written(&rules.facts, true).map(|phrase| &phrase.terms).filter(|terms| terms.len() == 3) {
            let (rooms, others): (Vec<_>, Vec<_>) =
                terms.iter().map(|term| term.resolve(&[])).partition(|id| self.sorts[id.index()] == Some(Sort::Room));
            if let ([_, _], &[door]) = (&rooms[..], &others[..])
                && is_guessed(door)
                && types.doors.ends_any(&kinds[door.index()])
            {
                self.sorts[door.index()] = Some(Sort::Door);
            }
        }
        let needs_agent = self
            .depictions
            .iter()
            .any(|depiction| matches!(depiction, Some(Depiction::Place { what, at }) if [what, at].contains(&&Term::Entity(AGENT))));
        if !needs_agent && !self.sorts.contains(&Some(Sort::Character)) {
            let movers = self.movers(rules, reach);
            movers
                .into_iter()
                .filter(|&id| is_guessed(id))
                .for_each(|id| self.sorts[id.index()] = Some(Sort::Character));
        }
        let cast =
            Vec::from_iter(objects().map(|(id, _)| id).filter(|id| self.sorts[id.index()] == Some(Sort::Character)));
        self.heroes = cast
            .iter()
            .copied()
            .filter(|id| {
                if looks.heroes.is_empty() {
                    types.heroes.ends_any(&kinds[id.index()])
                } else {
                    looks.heroes.contains(id)
                }
            })
            .collect();
        if self.heroes.is_empty() {
            self.heroes.push(cast.first().copied().filter(|_| !needs_agent).unwrap_or(AGENT));
        }
        self.sorts[AGENT.index()] = (self.heroes[0] == AGENT).then_some(Sort::Character);
        self.sorts[STAGE.index()] = (!self.sorts.contains(&Some(Sort::Room))).then_some(Sort::Room);
    }

    /// Returns what some action takes from room to room while it moves nothing else, such as a truck.
    fn movers(&self, rules: &Rules, reach: &Reach) -> Vec<EntityId> {
        let of_action = |(index, action): (usize, &Action)| {
            let is_room =
                |term: Term| reach.for_term(index, term).iter().all(|id| self.sorts[id.index()] == Some(Sort::Room));
            match journeys(action, &self.depictions)[..] {
                [[what, from, to]] if is_room(from) && is_room(to) => reach.for_term(index, what),
                _ => Vec::new(),
            }
        };
        rules
            .actions
            .iter()
            .enumerate()
            .flat_map(of_action)
            .filter(|id| self.sorts[id.index()] == Some(Sort::Thing))
            .collect()
    }
}

/// Returns whether the action makes a relation false of one thing and true of another.
fn goes_by(action: &Action, relation: usize) -> bool {
    [false, true]
        .iter()
        .all(|&truth| written(&action.effects, truth).any(|phrase| phrase.relation.0 as usize == relation))
}
