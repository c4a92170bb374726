//! Rewrites a level's rules so as to ask a question of them. Every engine, and the interpreter, then sees a plain level.
//! Actions and doors keep their places, so a plan for the rewritten rules is one for the rules as written.

use super::{
    Amount, Assignment, Condition, Effect, Fact, Pattern, Phrase, Place, Reaction, Relation, RelationId, Rule, Rules,
    State, Style, Term, Test,
};
use crate::name::{Sort, fold};

fn not(condition: Condition) -> Condition {
    Condition::Not(Box::new(condition))
}

fn moves_something(effects: &[Effect]) -> bool {
    effects.iter().any(|effect| match effect {
        Effect::Add(fact) | Effect::Remove(fact) => !matches!(fact, Fact::Holds(_)),
        Effect::Assign(..) => false,
        Effect::Each { then, .. } => moves_something(then),
    })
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

    /// No step may fit `pattern`. Entering such a room, holding such a thing or setting off such a reaction is game over.
    pub fn forbid(&mut self, pattern: &Pattern) {
        if let Some(visit) = pattern.visit(self) {
            let passed = self.watch_passing(pattern, &visit);
            return self.fail.extend([visit].into_iter().chain(passed));
        }
        for (rule, fits) in Vec::from_iter(self.all().filter_map(|rule| Some((rule, pattern.named_by(self, rule)?)))) {
            if !matches!(rule, Rule::Reaction(_)) {
                let needs = self.parts_mut(rule).0;
                *needs = Condition::All([needs.conjuncts(), &[not(fits)]].concat());
            }
        }
        match pattern.entity() {
            Some(thing) if self.entity(thing).sort == Sort::Thing => {
                let holdings =
                    self.heroes.iter().map(|&hero| Fact::Has { holder: Term::Entity(hero), what: Term::Entity(thing) });
                for holding in Vec::from_iter(holdings) {
                    if matches!((&holding, self.entity(thing).start), (Fact::Has { holder, .. }, Place::HeldBy(hero)) if *holder == Term::Entity(hero))
                    {
                        self.entities[thing.index()].start = Place::OffStage;
                    }
                    self.fail.push(pattern.test(Test::Fact(holding)));
                }
            }
            None if pattern.fitting.keys().any(|rule| matches!(rule, Rule::Reaction(_))) => {
                let happened = self.watch(pattern, Condition::default());
                self.fail.push(happened);
            }
            _ => {}
        }
    }

    /// Adds a fact that comes true when something fits `pattern` while `during` holds, and gives the test for it.
    pub fn watch(&mut self, pattern: &Pattern, during: Condition) -> Condition {
        // A visit is noted by a reaction of its own, which has to fire for that alone.
        let visit = pattern.visit(self);
        let passed =
            visit.clone().and_then(|visit| self.watch_passing(pattern, &Condition::All(vec![visit, during.clone()])));
        let relation = RelationId(self.relations.len() as u32);
        self.relations
            .push(Relation { is_record: visit.is_none(), ..Relation::plain(format!("past {}", pattern.text)) });
        let fact = Fact::Holds(Phrase { relation, terms: vec![Term::Entity(self.heroes[0])] });
        if let Some(visit) = visit {
            let (name, span, when) =
                (format!("visit {}", pattern.text), pattern.span.clone(), Condition::All(vec![visit, during.clone()]));
            self.reactions.push(Reaction {
                name,
                parameters: Vec::new(),
                when,
                effects: vec![Effect::Add(fact.clone())],
                span,
            });
        }
        for (rule, fits) in pattern.fitting.clone() {
            let condition = Condition::All(vec![fits, during.clone()]);
            self.parts_mut(rule).1.push(Effect::Each {
                parameters: Vec::new(),
                condition,
                then: vec![Effect::Add(fact.clone())],
            });
        }
        let happened = pattern.test(Test::Fact(fact));
        match passed {
            Some(passed) => Condition::Any(vec![happened, passed]),
            None => happened,
        }
    }

    /// The test for `visit` having held when `every-step` or a reaction moved somebody on. `None` if none of them can.
    fn watch_passing(&mut self, pattern: &Pattern, visit: &Condition) -> Option<Condition> {
        let relation = RelationId(self.relations.len() as u32);
        let fact = Fact::Holds(Phrase { relation, terms: vec![Term::Entity(self.heroes[0])] });
        let note =
            Effect::Each { parameters: Vec::new(), condition: visit.clone(), then: vec![Effect::Add(fact.clone())] };
        let all = self.reactions.iter_mut().map(|reaction| &mut reaction.effects).chain([&mut self.every_step]);
        let movers = Vec::from_iter(all.filter(|effects| moves_something(effects)));
        if movers.is_empty() {
            return None;
        }
        movers.into_iter().for_each(|effects| effects.push(note.clone()));
        self.relations.push(Relation { is_record: true, ..Relation::plain(format!("through {}", pattern.text)) });
        Some(pattern.test(Test::Fact(fact)))
    }

    /// Reaching the goal counts as winning only if `condition` holds by then. Either way, play stops.
    pub fn require(&mut self, condition: Condition) {
        self.fail.push(Condition::All(vec![self.goal.clone(), not(condition.clone())]));
        self.goal = Condition::All([self.goal.conjuncts(), condition.conjuncts()].concat());
    }

    pub fn start_from(&mut self, state: &State) {
        self.entities.iter_mut().zip(&state.places).for_each(|(entity, place)| entity.start = *place);
        let setting = |(key, &value): (&super::Key, &i32)| {
            let phrase =
                Phrase { relation: key.relation, terms: key.entities.iter().copied().map(Term::Entity).collect() };
            match self.relation(key.relation).range {
                Some(_) => Effect::Assign(phrase, Assignment::Set, Amount::Constant(value)),
                None => Effect::Add(Fact::Holds(phrase)),
            }
        };
        self.facts = state.values.iter().map(setting).collect();
    }
}
