//! Suggests the changes that are worth trying, each with its place in the text and the words that tell a designer to
//! make it.

use rustc_hash::FxHashSet;

use super::Fault;
use super::written::{Part, Written};
use crate::base::catalog::ACTION_LIBRARIES;
use crate::base::diagnostic::{Span, Spanned};
use crate::base::name::{self, EntityId};
use crate::level::rules::{Assignment, Atom, Effect, Fact, Place, Rule, Rules, Sense, Test};
use crate::level::wording::Words;
use crate::planner::analysis::{Problem, Reason};
use crate::planner::search::{Budget, Halt};
use crate::planner::task::Meaning;

/// At most so many changes of each sort are tried.
const MAX_TRIED: usize = 24;

/// The gentlest sorts of change come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sort {
    OneMore,
    WithinReach,
    BothWays,
    DropEffect,
    DropNeed,
}

#[derive(Clone)]
pub(super) enum Change {
    /// Adds a fact to the file that the span is in.
    AddFact(Span, String),
    /// Starts a thing, which is given by the place of its name, in a room.
    StartIn(Span, String),
    BothWays(Span),
    /// Drops one need or effect.
    Drop(Span),
}

impl Change {
    /// Returns a place in the file that it changes.
    pub fn place(&self) -> &Span {
        let (Change::AddFact(span, _) | Change::StartIn(span, _) | Change::BothWays(span) | Change::Drop(span)) = self;
        span
    }

    /// Returns what it changes. A new fact has no place yet.
    pub fn span(&self) -> Option<&Span> {
        (!matches!(self, Change::AddFact(..))).then(|| self.place())
    }
}

#[derive(Clone)]
pub(super) struct Candidate {
    pub sort: Sort,
    pub change: Change,
    pub text: String,
}

struct Suggester<'s> {
    problem: &'s Problem<'s>,
    /// These are the rules as they are written.
    rules: &'s Rules,
    fault: &'s Fault<'s>,
    lacks: Vec<&'s Meaning>,
    written: Written<'s>,
}

/// `rules` are those of `problem` as they are written.
pub(super) fn candidates(
    problem: &Problem,
    rules: &Rules,
    fault: &Fault,
    budget: &Budget,
) -> Result<Vec<Candidate>, Halt> {
    let lacks = fault.reasons.iter().flat_map(|reason| &reason.lacks).collect();
    let mut suggester = Suggester { problem, rules, fault, lacks, written: Written::new(rules, budget) };
    let sorts = [
        suggester.one_more(),
        suggester.within_reach(),
        suggester.both_ways(),
        suggester.fewer_effects()?,
        suggester.fewer_needs()?,
    ];
    // Rules may share what an anchor says.
    let mut seen = FxHashSet::default();
    let mut is_new = |span: &Span| seen.insert((span.source().name.clone(), span.range()));
    let mut is_fit = |one: &Candidate| is_theirs(one.change.place()) && one.change.span().is_none_or(&mut is_new);
    Ok(sorts.into_iter().flat_map(|all| Vec::from_iter(all.into_iter().filter(&mut is_fit).take(MAX_TRIED))).collect())
}

/// A designer cannot change a built-in library.
fn is_theirs(span: &Span) -> bool {
    span.included_file().is_none_or(|file| !file.starts_with(ACTION_LIBRARIES))
}

/// Returns whether one of `effects` may set the number `atom`.
fn may_set(effects: &[Effect], atom: &Atom, is_bound: bool) -> bool {
    effects.iter().any(|effect| match effect {
        Effect::Assign(phrase, ..) => phrase.relation == atom.relation && (!is_bound || phrase.atom(&[]) == *atom),
        Effect::Each { then, .. } => may_set(then, atom, false),
        Effect::Add(_) | Effect::Remove(_) => false,
    })
}

impl Suggester<'_> {
    fn is_lacking(&self, relation: crate::level::rules::RelationId) -> bool {
        self.lacks.iter().any(|lack| matches!(lack, Meaning::Value(atom) if atom.relation == relation))
    }

    fn one_more(&self) -> Vec<Candidate> {
        let (rules, whole) = (self.rules, &self.problem.whole);
        let mut own_file = &rules.entity(rules.heroes[0]).span;
        while let Some(inclusion) = own_file.inclusion() {
            own_file = &inclusion.named_at;
        }
        let one_more = |(variable, &start): (&crate::planner::task::Variable, &i32)| {
            let Meaning::Value(atom) = &variable.meaning else { return None };
            let relation = self.problem.rules.relation(atom.relation);
            relation.range.filter(|_| relation.sense != Sense::Patrol)?;
            (self.is_lacking(atom.relation) && start < variable.high).then_some(())?;
            let fact = format!("{} = {}", Words::by_name(rules).atom(atom), start + 1);
            // Of two facts about one number, the later counts.
            let text = match may_set(&rules.facts, atom, true) {
                true => format!("Put `{fact}` at the end of `facts`."),
                false => format!("Put `{fact}` under `facts`."),
            };
            Some(Candidate { sort: Sort::OneMore, change: Change::AddFact(own_file.clone(), fact), text })
        };
        whole.variables.iter().zip(&whole.start).filter_map(one_more).collect()
    }

    fn within_reach(&self) -> Vec<Candidate> {
        let rules = self.rules;
        let Some(home) = self.problem.start.room_of(rules.heroes[0]) else { return Vec::new() };
        let moved = |variable: &crate::planner::task::Variable| {
            let Meaning::Place(id, _) = variable.meaning else { return None };
            let (thing, room) = (rules.entity(id), &rules.entity(home).name);
            let is_missed = self.lacks.iter().any(|lack| matches!(lack, Meaning::Place(other, _) if *other == id));
            let instead = match thing.start {
                _ if thing.sort != name::Sort::Thing || !is_missed => return None,
                Place::Room(other) if other != home => "",
                Place::HeldBy(_) => " in place of its `held-by`",
                Place::Room(_) | Place::OffStage => return None,
            };
            let text = format!("Start `{}` within reach, such as `in: {room}`{instead}.", thing.name);
            Some(Candidate { sort: Sort::WithinReach, change: Change::StartIn(thing.span.clone(), room.clone()), text })
        };
        self.problem.whole.variables.iter().filter_map(moved).collect()
    }

    fn both_ways(&self) -> Vec<Candidate> {
        let one_way = || {
            self.rules.doors.iter().enumerate().filter(|(_, door)| !door.two_way && self.rules.semantics.walkable_doors)
        };
        let ways = FxHashSet::from_iter(one_way().map(|(_, door)| (door.from, door.to)));
        let candidates = one_way().filter(|(_, door)| !ways.contains(&(door.to, door.from))).map(|(index, door)| {
            let text = format!("Let {} lead both ways.", self.rules.title_of(Rule::Door(index)));
            Candidate { sort: Sort::BothWays, change: Change::BothWays(door.span.clone()), text }
        });
        candidates.collect()
    }

    fn fewer_effects(&mut self) -> Result<Vec<Candidate>, Halt> {
        let (rules, mut found) = (self.rules, Vec::new());
        for rule in rules.all().filter(|&rule| is_theirs(rules.span_of(rule))) {
            let takes_away = |effect: &Effect| match effect {
                Effect::Assign(phrase, Assignment::Subtract, _) | Effect::Remove(Fact::Holds(phrase)) => {
                    self.is_lacking(phrase.relation)
                }
                Effect::Remove(_) => self.lacks.iter().any(|lack| matches!(lack, Meaning::Place(..))),
                Effect::Each { .. } => false,
                _ => self.fault.fatal.iter().any(|step| step.rule() == rule),
            };
            let suspects = Vec::from_iter(rules.effects_of(rule).iter().map(takes_away));
            if suspects.contains(&true) && found.len() < MAX_TRIED {
                let parts = self.written.parts(rules.span_of(rule), "effects")?.into_iter().zip(suspects);
                let owner = format!("the effects of {}", rules.title_of(rule));
                found.extend(parts.filter(|part| part.1).filter_map(|part| dropping(Sort::DropEffect, part.0, &owner)));
            }
        }
        Ok(found)
    }

    fn fewer_needs(&mut self) -> Result<Vec<Candidate>, Halt> {
        let (rules, mut found) = (self.rules, Vec::new());
        let cited = Vec::from_iter(self.fault.reasons.iter().filter_map(Reason::span));
        // To be near a thing is no puzzle, and a rule without that would work from afar.
        let is_suspect = |test: &&Spanned<Test>| {
            !matches!(test.value, Test::Fact(Fact::Near { .. }))
                && cited.iter().any(|span| span.shares_line(&test.span))
        };
        let of_rules = rules.all().map(|rule| {
            let key = if matches!(rule, Rule::Reaction(_)) { "when" } else { "needs" };
            (rules.needs_of(rule), rules.span_of(rule), key, rules.title_of(rule))
        });
        let of_rooms = (0..).map(EntityId).zip(&rules.room_needs).map(|(room, needs)| {
            (needs, &rules.entity(room).span, "needs", format!("the room `{}`", rules.entity(room).name))
        });
        for (needs, span, key, title) in of_rules.chain(of_rooms).filter(|(_, span, ..)| is_theirs(span)) {
            let suspects = Vec::from_iter(needs.tests().into_iter().filter(is_suspect));
            if !suspects.is_empty() {
                let mut parts = self.written.parts(span, key)?;
                parts.retain(|part| suspects.iter().any(|test| part.span.covers(&test.span)));
                let owner = format!("the {} of {title}", if key == "when" { "`when`" } else { key });
                found.extend(parts.into_iter().filter_map(|part| dropping(Sort::DropNeed, part, &owner)));
            }
        }
        Ok(found)
    }
}

fn dropping(sort: Sort, Part { span, text, uses }: Part, owner: &str) -> Option<Candidate> {
    let text = match uses? {
        1 => format!("Drop `{text}` from {owner}."),
        _ => format!("Drop `{text}` from {owner}, and so from all that share it by an anchor."),
    };
    Some(Candidate { sort, change: Change::Drop(span), text })
}
