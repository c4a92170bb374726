//! The rules are a level's logic before grounding, with names resolved and checked. They know nothing of pictures.

mod building;
mod counterfactual;
mod counting;
mod depiction;
mod derived;
mod dialect;
mod intent;
mod interpreter;
mod lookup;
mod nesting;
mod pattern;
mod questions;
mod reliance;
mod renumbering;
mod state;
mod step;
mod visitor;

use rustc_hash::FxHashMap;

use crate::base::diagnostic::{Span, Spanned};
use crate::base::name::{EntityId, Sort};

pub(crate) use building::Scope;
pub(crate) use counting::Counting;
pub(crate) use depiction::Depiction;
pub(crate) use derived::Derivation;
pub(crate) use dialect::{Notation, Scale, Semantics};
pub use intent::OpenQuestion;
pub(crate) use intent::{Approach, Expectation, Intent, PlayEnd};
pub(crate) use interpreter::{MAX_FIRINGS, Outcome, Turn};
pub(crate) use pattern::{Pattern, Rule};
pub(crate) use state::{Atom, Place, State};
pub(crate) use step::Step;
pub(crate) use visitor::Visitor;

#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {
    pub entities: Vec<Entity>,
    pub heroes: Vec<EntityId>,
    pub relations: Vec<Relation>,
    /// These conditions guard walking into each room, and are indexed by the room's id. The walker is parameter 0.
    pub room_needs: Vec<Condition>,
    pub doors: Vec<Door>,
    pub facts: Vec<Effect>,
    pub every_step: Vec<Effect>,
    pub goal: Condition,
    /// The game is over when any one of these holds.
    pub fail: Vec<Condition>,
    pub actions: Vec<Action>,
    pub reactions: Vec<Reaction>,
    pub styles: Vec<Style>,
    /// This is `None` if the level has no counted things.
    pub counting: Option<Counting>,
    pub semantics: Semantics,
    pub notation: Notation,
    pub scale: Scale,
    pub derivations: Vec<Derivation>,
    /// Maps each of the actions' `charges`, once it is bound, to what it costs.
    pub prices: FxHashMap<Atom, u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Entity {
    /// This is the name as steps print it.
    pub name: String,
    pub sort: Sort,
    /// The entity is here before `facts` apply. Rooms and doors are off stage.
    pub start: Place,
    /// A named door has this index in [`Rules::doors`].
    pub door: Option<usize>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RelationId(pub u32);

#[derive(Clone, Debug)]
pub(crate) struct Relation {
    pub name: String,
    /// A relation under `numbers` has a lowest and a highest value.
    pub range: Option<(i32, i32)>,
    /// The relation is a question's record of what has happened. A reaction does not fire just to write one.
    pub is_record: bool,
    pub sense: Sense,
    /// The relation takes no arguments, so the first hero stands in as its subject.
    pub is_bare: bool,
    /// Only a derived relation has a stratum. It rests only on its own stratum, and on the truth or falsehood of lower
    /// ones.
    pub stratum: Option<u32>,
    pub depiction: Option<Depiction>,
    /// A derived relation has this twin, which says whether it would hold if something were gone.
    pub counterfactual: Option<RelationId>,
}

/// A relation's sense is what it means beyond the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sense {
    Plain,
    Emotion,
    Liking,
    /// The relation's name is `wants`, a space and a goal.
    Wanting,
    /// The relation counts how far a character has got in their round.
    Patrol,
}

impl Sense {
    /// Returns how many objects a feeling has, or `None` for any other relation.
    pub fn objects(self) -> Option<usize> {
        match self {
            Sense::Emotion => Some(0),
            Sense::Liking => Some(1),
            Sense::Plain | Sense::Wanting | Sense::Patrol => None,
        }
    }
}

impl Relation {
    /// Returns a relation that is either true or false.
    pub fn plain(name: String) -> Self {
        Self {
            name,
            range: None,
            is_record: false,
            sense: Sense::Plain,
            is_bare: false,
            stratum: None,
            depiction: None,
            counterfactual: None,
        }
    }

    /// Returns the value before anything sets it.
    pub fn start(&self) -> i32 {
        self.clamp(0)
    }

    pub fn clamp(&self, value: i64) -> i32 {
        let (lowest, highest) = self.range.unwrap_or((0, 1));
        value.clamp(lowest.into(), highest.into()) as i32
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Door {
    pub entity: Option<EntityId>,
    pub from: EntityId,
    pub to: EntityId,
    pub two_way: bool,
    /// Here and in `effects`, the walker is parameter 0.
    pub needs: Condition,
    pub effects: Vec<Effect>,
    pub cost: u32,
    pub notable: bool,
    /// These words tell the door's `go` step from those of other doors that lead the same way, if there are any. The
    /// first is for the way there, and the second for the way back.
    pub which: [Option<String>; 2],
    /// The tags are folded.
    pub tags: Vec<String>,
    pub span: Span,
}

impl Door {
    /// Returns the rooms that the door leads from and to, for each way that it can be walked.
    pub fn directions(&self) -> impl Iterator<Item = (EntityId, EntityId)> + use<> {
        let back = (self.two_way && self.from != self.to).then_some((self.to, self.from));
        [(self.from, self.to)].into_iter().chain(back)
    }

    fn which_from(&self, room: EntityId) -> Option<&str> {
        self.which[usize::from(room != self.from)].as_deref()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Action {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub needs: Condition,
    pub effects: Vec<Effect>,
    pub cost: u32,
    /// The [`Rules::prices`] of these are added to the cost.
    pub charges: Vec<Phrase>,
    pub incidental: bool,
    /// The tags are folded.
    pub tags: Vec<String>,
    pub span: Span,
}

impl Action {
    /// Returns an action that needs and costs nothing.
    pub fn bare(name: String, parameters: Vec<Parameter>, effects: Vec<Effect>, span: &Span) -> Self {
        let (needs, tags, charges) = Default::default();
        Self { name, parameters, needs, effects, cost: 0, charges, incidental: true, tags, span: span.clone() }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Reaction {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub when: Condition,
    pub effects: Vec<Effect>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct Style {
    pub name: String,
    pub never: Vec<Condition>,
    /// The style bans these action names and tags, which are folded.
    pub without: Vec<String>,
}

/// Parameters live on a stack: those of a `some`, `none` or `each` follow the ones around it.
#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub name: String,
    pub domain: Domain,
}

/// A domain is what a parameter may stand for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Domain {
    /// The members are sorted.
    pub members: Vec<EntityId>,
    /// These are the slots of outer parameters that were named in place of a kind.
    pub outer: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Term {
    Entity(EntityId),
    Parameter(usize),
}

impl Term {
    pub fn resolve(self, binding: &[EntityId]) -> EntityId {
        match self {
            Term::Entity(entity) => entity,
            Term::Parameter(slot) => binding[slot],
        }
    }
}

/// A phrase is one of the designer's relations with its subject and objects.
#[derive(Clone, Debug)]
pub(crate) struct Phrase {
    pub relation: RelationId,
    pub terms: Vec<Term>,
}

impl Phrase {
    pub fn atom(&self, binding: &[EntityId]) -> Atom {
        Atom { relation: self.relation, entities: self.terms.iter().map(|term| term.resolve(binding)).collect() }
    }
}

/// A fact can be tested, made true and made false.
#[derive(Clone, Debug)]
pub(crate) enum Fact {
    In { what: Term, room: Term },
    Has { holder: Term, what: Term },
    Near { what: Term, other: Term },
    Holds(Phrase),
}

#[derive(Clone, Debug)]
pub(crate) enum Amount {
    Constant(i32),
    Number(Phrase),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    pub fn holds(self, left: i32, right: i32) -> bool {
        match self {
            Comparison::Equal => left == right,
            Comparison::NotEqual => left != right,
            Comparison::Less => left < right,
            Comparison::AtMost => left <= right,
            Comparison::Greater => left > right,
            Comparison::AtLeast => left >= right,
        }
    }

    /// Returns the same comparison, with its sides swapped.
    fn mirrored(self) -> Self {
        match self {
            Comparison::Less => Comparison::Greater,
            Comparison::AtMost => Comparison::AtLeast,
            Comparison::Greater => Comparison::Less,
            Comparison::AtLeast => Comparison::AtMost,
            Comparison::Equal | Comparison::NotEqual => self,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Test {
    Fact(Fact),
    Same(Term, Term),
    /// The members of the kind are sorted.
    OfKind(Term, Vec<EntityId>),
    Compare(Phrase, Comparison, Amount),
}

#[derive(Clone, Debug)]
pub(crate) enum Condition {
    Test(Spanned<Test>),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Exists(Vec<Parameter>, Box<Condition>),
}

impl Default for Condition {
    fn default() -> Self {
        Condition::All(Vec::new())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Assignment {
    Set,
    Add,
    Subtract,
}

impl Assignment {
    /// Returns the new value, before clamping.
    pub fn apply(self, old: i32, amount: i32) -> i64 {
        match self {
            Assignment::Set => amount.into(),
            Assignment::Add => i64::from(old) + i64::from(amount),
            Assignment::Subtract => i64::from(old) - i64::from(amount),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Effect {
    Add(Fact),
    Remove(Fact),
    Assign(Phrase, Assignment, Amount),
    Each { parameters: Vec<Parameter>, condition: Condition, then: Vec<Effect> },
}

impl Rules {
    /// Returns the rules with every character a hero, so that anyone can take a step.
    pub fn for_whole_cast(&self) -> Self {
        Self { heroes: self.characters().collect(), ..self.clone() }
    }

    /// Adds a door, and links its entity to it if it has a name.
    pub fn add_door(&mut self, door: Door) {
        if let Some(entity) = door.entity {
            self.entities[entity.index()].door = Some(self.doors.len());
        }
        self.doors.push(door);
    }

    pub fn entity(&self, id: EntityId) -> &Entity {
        &self.entities[id.index()]
    }

    pub fn relation(&self, id: RelationId) -> &Relation {
        &self.relations[id.0 as usize]
    }

    /// Returns whether two parameters of one declaration may both stand for `entity`.
    pub fn may_repeat(&self, entity: EntityId) -> bool {
        !self.semantics.distinct_parameters || self.entity(entity).sort == Sort::Room
    }

    /// Pushes each binding of `parameters` onto `binding` in the order of the format, until `visit` returns true.
    pub fn any_binding(
        &self,
        parameters: &[Parameter],
        binding: &mut Vec<EntityId>,
        visit: &mut dyn FnMut(&mut Vec<EntityId>) -> bool,
    ) -> bool {
        self.bind_from(binding.len(), parameters, binding, visit)
    }

    fn bind_from(
        &self,
        first: usize,
        parameters: &[Parameter],
        binding: &mut Vec<EntityId>,
        visit: &mut dyn FnMut(&mut Vec<EntityId>) -> bool,
    ) -> bool {
        let Some((Parameter { domain, .. }, rest)) = parameters.split_first() else { return visit(binding) };
        let mut candidates = std::borrow::Cow::Borrowed(&domain.members[..]);
        if !domain.outer.is_empty() {
            let all = candidates.to_mut();
            all.extend(domain.outer.iter().map(|&slot| binding[slot]));
            all.sort_unstable();
            all.dedup();
        }
        candidates.iter().any(|&candidate| {
            if !self.may_repeat(candidate) && binding[first..].contains(&candidate) {
                return false;
            }
            binding.push(candidate);
            let found = self.bind_from(first, rest, binding, visit);
            binding.pop();
            found
        })
    }
}
