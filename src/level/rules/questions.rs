//! Rewrites a level's rules so as to ask a question of them. Every engine, and the interpreter, then sees a plain level.
//! Actions and doors keep their places, so a plan for the rewritten rules is one for the rules as written.

use super::building::{all, any, not};
use super::{
    Amount, Assignment, Condition, Effect, Fact, Pattern, Phrase, Place, Reaction, Relation, RelationId, Rule, Rules,
    State, Style, Term, Test,
};
use crate::base::name::{EntityId, fold};

/// A record is two facts, either of which says that something has fitted a pattern.
struct Record {
    /// Steps, `every-step` and the level's own reactions write this one as they go.
    passing: Fact,
    /// A reaction of its own writes this one once the others have finished, and has to fire for that alone.
    resting: Fact,
}

impl Record {
    fn test(&self, pattern: &Pattern) -> Condition {
        any([&self.passing, &self.resting].map(|fact| pattern.test(Test::Fact(fact.clone()))))
    }
}

fn moves_something(effects: &[Effect]) -> bool {
    effects.iter().any(|effect| match effect {
        Effect::Add(fact) | Effect::Remove(fact) => !matches!(fact, Fact::Holds(_)),
        Effect::Assign(..) => false,
        Effect::Each { then, .. } => moves_something(then),
    })
}

/// Makes `effects` also write `fact`, if `condition` held before them.
fn note(effects: &mut Vec<Effect>, condition: Condition, fact: &Fact) {
    if !condition.is(false) {
        effects.push(Effect::Each { parameters: Vec::new(), condition, then: vec![Effect::Add(fact.clone())] });
    }
}

impl Rules {
    pub fn adopt(&mut self, style: &Style) {
        self.fail.extend(style.never.iter().cloned());
        for rule in self.all().filter(|rule| !matches!(rule, Rule::Reaction(_))) {
            let own_name = usize::from(matches!(rule, Rule::Door(_)));
            if self.verbs_of(rule).skip(own_name).any(|verb| style.without.contains(&fold(verb))) {
                *self.parts_mut(rule).0 = Condition::Any(Vec::new());
            }
        }
    }

    /// No step may fit `pattern` or name its thing, and whatever else fits it is game over.
    /// A hero who starts with the thing starts without it.
    pub fn forbid(&mut self, pattern: &Pattern) {
        pattern.entity().into_iter().for_each(|thing| self.take_from_heroes(thing));
        let (moments, passing) = (&pattern.moments, self.new_fact("past", pattern, true));
        for rule in self.all() {
            let fits = moments.events.get(&rule).cloned();
            if let Rule::Reaction(_) = rule {
                note(self.parts_mut(rule).1, any(fits), &passing);
                continue;
            }
            let named = pattern.entity().filter(|_| moments.visit.is(false)).and_then(|_| pattern.named_by(self, rule));
            let (banned, needs) = (any(fits.into_iter().chain(named)), self.parts_mut(rule).0);
            if !banned.is(false) {
                *needs = Condition::All([needs.conjuncts(), &[not(banned)]].concat());
            }
        }
        note(&mut self.every_step, moments.clock.clone(), &passing);
        self.note_between(&moments.visit, &passing, moves_something);
        let endings = [&moments.visit, &moments.at_rest, &moments.at_win];
        self.fail.extend(endings.into_iter().filter(|ending| !ending.is(false)).cloned());
        self.fail.push(pattern.test(Test::Fact(passing)));
    }

    fn take_from_heroes(&mut self, thing: EntityId) {
        if !self.semantics.built_in_places || !self.entity(thing).sort.is_movable() {
            return;
        }
        let mut start = self.declared();
        if matches!(start.place(thing), Place::HeldBy(holder) if self.heroes.contains(&holder)) {
            start.places[thing.index()] = Place::OffStage;
            self.start_from(&start);
        }
    }

    /// A win counts only if the play has fitted a pattern from each of the lists, as those of an approach.
    pub fn require_use(&mut self, uses: &[Vec<Pattern>]) {
        let mut has_fitted = |pattern: &Pattern| {
            let (record, always) = (self.new_record(pattern), Condition::constant(true));
            self.keep(&record, pattern, [&always, &always], moves_something);
            any([record.test(pattern), pattern.moments.at_win.clone()])
        };
        let used = all(uses.iter().map(|choice| any(choice.iter().map(&mut has_fitted))));
        if !uses.is_empty() {
            self.require(used);
        }
    }

    /// A win counts only if something has fitted `then` while nothing had yet fitted `first`.
    pub fn require_out_of_order(&mut self, first: &Pattern, then: &Pattern) {
        let (came, early) = (self.new_record(first), self.new_record(then));
        let (not_yet, always) = (not(came.test(first)), Condition::constant(true));
        let not_even_now = all([not_yet.clone(), not(first.moments.visit.clone())]);
        // Any reaction may be the one that settles the order. Where both fit at rest, `then` is noted first.
        let is_event = |effects: &[Effect]| !effects.is_empty();
        self.keep(&early, then, [&not_even_now, &not_yet], is_event);
        self.keep(&came, first, [&always, &always], is_event);
        self.require(any([early.test(then), all([then.moments.at_win.clone(), not_yet])]));
    }

    fn new_fact(&mut self, word: &str, pattern: &Pattern, is_record: bool) -> Fact {
        let relation = RelationId(self.relations.len() as u32);
        self.relations.push(Relation { is_record, ..Relation::plain(format!("{word} {}", pattern.text)) });
        Fact::Holds(Phrase { relation, terms: vec![Term::Entity(self.heroes[0])] })
    }

    fn new_record(&mut self, pattern: &Pattern) -> Record {
        Record { passing: self.new_fact("past", pattern, true), resting: self.new_fact("met", pattern, false) }
    }

    /// Makes the rules write `record` when something before the win fits `pattern`. A visit counts only while
    /// `during_visit` holds, and all else while `during` does. A visit is also noted by the effects that
    /// `may_end_visit`.
    fn keep(
        &mut self,
        record: &Record,
        pattern: &Pattern,
        [during, during_visit]: [&Condition; 2],
        may_end_visit: fn(&[Effect]) -> bool,
    ) {
        let moments = &pattern.moments;
        let counted = |fits: &Condition| all([fits.clone(), during.clone()]);
        let visit = all([moments.visit.clone(), during_visit.clone()]);
        self.note_between(&visit, &record.passing, may_end_visit);
        for (&rule, fits) in &moments.events {
            note(self.parts_mut(rule).1, counted(fits), &record.passing);
        }
        note(&mut self.every_step, counted(&moments.clock), &record.passing);
        let when = any([visit, counted(&moments.at_rest)]);
        if !when.is(false) {
            let (name, span) = (format!("meet {}", pattern.text), pattern.span.clone());
            let effects = vec![Effect::Add(record.resting.clone())];
            self.reactions.push(Reaction { name, parameters: Vec::new(), when, effects, span });
        }
    }

    /// Makes the rules write `fact` if `condition` holds just before `every-step` or a reaction whose effects are
    /// `chosen`.
    fn note_between(&mut self, condition: &Condition, fact: &Fact, chosen: fn(&[Effect]) -> bool) {
        let lists = self.reactions.iter_mut().map(|reaction| &mut reaction.effects).chain([&mut self.every_step]);
        lists.filter(|effects| chosen(effects)).for_each(|effects| note(effects, condition.clone(), fact));
    }

    /// Reaching the goal counts as winning only if `condition` holds by then. Either way, play stops.
    pub fn require(&mut self, condition: Condition) {
        self.fail.push(Condition::All(vec![self.goal.clone(), not(condition.clone())]));
        self.goal = Condition::All([self.goal.conjuncts(), condition.conjuncts()].concat());
    }

    pub fn start_from(&mut self, state: &State) {
        self.entities.iter_mut().zip(&state.places).for_each(|(entity, place)| entity.start = *place);
        let setting = |(atom, &value): (&super::Atom, &i32)| {
            let phrase =
                Phrase { relation: atom.relation, terms: atom.entities.iter().copied().map(Term::Entity).collect() };
            match self.relation(atom.relation).range {
                Some(_) => Effect::Assign(phrase, Assignment::Set, Amount::Constant(value)),
                None => Effect::Add(Fact::Holds(phrase)),
            }
        };
        self.facts = state.values.iter().map(setting).collect();
    }
}
