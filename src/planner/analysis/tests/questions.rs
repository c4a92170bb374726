//! Holds questions, approaches, `unskippable` and `before` against the definition of a pattern, moment by moment.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use proptest::prelude::*;

use super::oracle::{Edge, Oracle};
use super::random_level::Tape;
use super::reliance::Definition;
use super::{repeatable, rules_of};
use crate::base::diagnostic::Span;
use crate::base::name::{EntityId, Sort};
use crate::level::rules::{Condition, Expectation, Intent, Outcome, Pattern, Place, Rules, State, Step, Turn};
use crate::level::story::Story;
use crate::planner::analysis::{Problem, expectations};
use crate::{Limits, Method, Project, Question, SolveOptions};

/// One point in a play. Each state is that before it.
enum Moment<'m> {
    Step(&'m State, &'m Step),
    Clock(&'m State),
    Firing(&'m State, usize, &'m [EntityId]),
    In(&'m State),
    Rest(&'m State),
    Win(&'m State),
}

fn moments<'m>(rules: &Rules, step: Option<(&'m State, &'m Step)>, turn: &'m Turn) -> Vec<Moment<'m>> {
    let mut all = Vec::new();
    if let Some((before, step)) = step {
        all.extend([Moment::Step(before, step), Moment::In(&turn.acted), Moment::Clock(&turn.acted)]);
    }
    let mut state = &turn.ticked;
    for firing in &turn.firings {
        all.extend([Moment::In(state), Moment::Firing(state, firing.reaction, &firing.binding)]);
        state = &firing.after;
    }
    all.extend([Moment::In(state), Moment::Rest(state)]);
    all.extend((rules.outcome(state) == Outcome::Won).then_some(Moment::Win(state)));
    all
}

/// `word` is one name, or the name of an action or reaction.
fn fits(rules: &Rules, word: &str, moment: &Moment) -> bool {
    let Some(thing) = rules.entity_named(word) else {
        return match *moment {
            Moment::Step(_, step) => step.text(rules).split(' ').next() == Some(word),
            Moment::Firing(_, reaction, _) => rules.reactions[reaction].name == word,
            _ => false,
        };
    };
    if rules.entity(thing).sort == Sort::Room {
        return matches!(moment, Moment::In(state) if rules.heroes.iter().any(|&hero| state.room_of(hero) == Some(thing)));
    }
    let thing = Definition { rules, thing };
    match *moment {
        Moment::Step(state, step) => thing.matters_to(state, step),
        Moment::Clock(state) => thing.changes_effects(state, &Condition::default(), &rules.every_step, &[]),
        Moment::Firing(state, index, binding) => {
            thing.changes_effects(state, &rules.reactions[index].when, &rules.reactions[index].effects, binding)
        }
        Moment::In(_) => false,
        Moment::Rest(state) => thing.holds_something_off(state),
        Moment::Win(state) => thing.matters_to_goal(state),
    }
}

/// What a play has done about a pattern so far.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Open,
    Met,
    Spoilt,
}

/// Every play from a start.
struct Plays<'r> {
    rules: &'r Rules,
    start: Turn,
    oracle: Oracle<'r>,
    /// Each edge has a turn.
    turns: Vec<Turn>,
}

impl<'r> Plays<'r> {
    fn new(rules: &'r Rules, start: State) -> Option<Self> {
        let start = rules.settle(start).ok()?;
        let oracle = Oracle::starting_in(rules, start.settled().clone())?;
        let turn = |edge: &Edge| rules.take(&oracle.states[edge.from], &edge.step).unwrap();
        Some(Self { rules, start, turns: oracle.edges.iter().map(turn).collect(), oracle })
    }

    /// Returns the cheapest win that ends as `wanted`, with its cost. The first moment of which `judge` says anything
    /// settles that.
    fn cheapest(&self, wanted: Standing, judge: impl Fn(&Moment) -> Option<Standing>) -> Option<(u64, Vec<Step>)> {
        let judged = |step, turn| moments(self.rules, step, turn).iter().find_map(&judge).unwrap_or(Standing::Open);
        let mut open = BinaryHeap::from([Reverse((0, 0, judged(None, &self.start), Vec::new()))]);
        let mut closed = BTreeSet::new();
        while let Some(Reverse((cost, state, standing, plan))) = open.pop() {
            if self.oracle.outcomes[state] == Outcome::Won && standing == wanted {
                return Some((cost, plan));
            } else if standing == Standing::Spoilt || !closed.insert((state, standing)) {
                continue;
            }
            for (edge, turn) in self.oracle.edges.iter().zip(&self.turns).filter(|(edge, _)| edge.from == state) {
                let next = match standing {
                    Standing::Open => judged(Some((&self.oracle.states[state], &edge.step)), turn),
                    settled => settled,
                };
                let plan = Vec::from_iter(plan.iter().chain([&edge.step]).cloned());
                open.push(Reverse((cost + u64::from(edge.step.cost(self.rules)), edge.to, next, plan)));
            }
        }
        None
    }

    fn using(&self, word: &str) -> Option<(u64, Vec<Step>)> {
        self.cheapest(Standing::Met, |moment| fits(self.rules, word, moment).then_some(Standing::Met))
    }

    fn not_using(&self, word: &str) -> Option<(u64, Vec<Step>)> {
        self.cheapest(Standing::Open, |moment| fits(self.rules, word, moment).then_some(Standing::Spoilt))
    }

    fn out_of_order(&self, first: &str, then: &str) -> Option<(u64, Vec<Step>)> {
        self.cheapest(Standing::Met, |moment| match fits(self.rules, then, moment) {
            true => Some(Standing::Met),
            false => fits(self.rules, first, moment).then_some(Standing::Spoilt),
        })
    }

    /// The outer `None` is for a level that has become too big.
    fn without(&self, word: &str) -> Option<Option<(u64, Vec<Step>)>> {
        let (rules, mut start) = (self.rules, self.start.acted.clone());
        let Some(thing) = rules.entity_named(word).filter(|&id| rules.entity(id).sort != Sort::Room) else {
            return Some(self.not_using(word));
        };
        if matches!(start.place(thing), Place::HeldBy(holder) if rules.heroes.contains(&holder)) {
            start.places[thing.index()] = Place::OffStage;
        }
        let is_named =
            |moment: &Moment| matches!(moment, Moment::Step(_, step) if Definition { rules, thing }.is_named_by(step));
        let judge = |moment: &Moment| (is_named(moment) || fits(rules, word, moment)).then_some(Standing::Spoilt);
        Some(Plays::new(rules, start)?.cheapest(Standing::Open, judge))
    }
}

fn cost(found: Option<(u64, Vec<Step>)>) -> Option<u64> {
    found.map(|(cost, _)| cost)
}

/// Generates a level, two words for patterns, and a choice of steps to start after.
fn cases() -> impl Strategy<Value = (String, [String; 2], Vec<usize>)> {
    prop::collection::vec(any::<u8>(), 270).prop_map(|bytes| {
        let mut tape = Tape(bytes.iter());
        let words = ["i0", "i1", "i0", "i1", "lamp", "guard", "gate", "r1", "take", "bob"];
        let (words, after) =
            ([(); 2].map(|()| tape.pick(&words)), (0..tape.below(4)).map(|_| tape.below(256)).collect());
        (if tape.one_in(2) { tape.library_level() } else { tape.level() }, words, after)
    })
}

/// The properties below would hold if nothing ever relied on anything, too.
#[test]
fn the_levels_on_libraries_rely_on_their_things_in_all_degrees() {
    let mut random = crate::base::random::Random::new("libraries");
    let mut counts = [[0; 2]; 2];
    for _ in 0..80 {
        let tape = Vec::from_iter((0..20).map(|_| random.below(256) as u8));
        let rules = rules_of(&Tape(tape.iter()).library_level());
        let Some(plays) = Plays::new(&rules, rules.start().unwrap().acted) else { continue };
        for word in ["i0", "i1"] {
            counts[usize::from(plays.using(word).is_some())][usize::from(plays.not_using(word).is_some())] += 1;
        }
    }
    assert!(counts.as_flattened().iter().all(|&count| count >= 5), "{counts:?}");
}

proptest! {
    #![proptest_config(repeatable())]

    #[test]
    fn using_and_without_allow_exactly_the_plays_of_the_definition((text, [word, _], choices) in cases()) {
        let rules = rules_of(&text);
        let Ok(start) = rules.start() else { return Ok(()) };
        let (mut state, mut after) = (start.acted.clone(), Vec::new());
        let mut settled = start.settled().clone();
        for choice in choices {
            let steps = Vec::from_iter(rules.player_steps().into_iter().filter(|step| rules.allows(&settled, step)));
            if steps.is_empty() || rules.outcome(&settled) != Outcome::Playing {
                break;
            }
            let step = &steps[choice % steps.len()];
            let Ok(()) = rules.advance(&mut settled, step) else { return Ok(()) };
            state = settled.clone();
            after.push(step.text(&rules));
        }
        let Some(plays) = Plays::new(&rules, state) else { return Ok(()) };
        let Some(without) = plays.without(&word) else { return Ok(()) };
        let project = Project::parse("random.yaml", &text).unwrap();
        let fastest = |question: Question| {
            let options = SolveOptions { limit: Some(0), question, ..SolveOptions::default() };
            project.solve(&options, &mut ()).unwrap().fastest.map(|plan| plan.cost)
        };
        let asked = Question { after, ..Question::default() };
        prop_assert_eq!(fastest(Question { using: vec![word.clone()], ..asked.clone() }), cost(plays.using(&word)));
        prop_assert_eq!(fastest(Question { without: vec![word], ..asked }), cost(without));
    }

    #[test]
    fn a_thing_is_relied_on_through_derived_facts(tape in prop::collection::vec(any::<u8>(), 200), word in prop::sample::select(vec!["x", "y", "p", "q"]).prop_map(String::from)) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("task.pddl");
        std::fs::write(&path, Tape(tape.iter()).pddl()).unwrap();
        let project = Project::load_pddl(&path, &path, &Default::default()).unwrap();
        let rules = &project.level.rules;
        let Some(plays) = Plays::new(rules, rules.start().unwrap().acted) else { return Ok(()) };
        if rules.entity_named(&word).is_none_or(|id| rules.entity(id).sort == Sort::Room) {
            return Ok(());
        }
        let fastest = |question: Question| {
            let options = SolveOptions { limit: Some(0), question, ..SolveOptions::default() };
            project.solve(&options, &mut ()).unwrap().fastest.map(|plan| plan.cost)
        };
        prop_assert_eq!(fastest(Question { using: vec![word.clone()], ..Question::default() }), cost(plays.using(&word)));
        prop_assert_eq!(fastest(Question { without: vec![word.clone()], ..Question::default() }), cost(plays.not_using(&word)));
    }

    #[test]
    fn approaches_and_expectations_follow_the_definition((text, [word, other], _) in cases()) {
        let rules = rules_of(&text);
        let Some(plays) = rules.start().ok().and_then(|start| Plays::new(&rules, start.acted)) else { return Ok(()) };
        let pattern = |word: &str| Pattern::parse(&rules, word, &Span::of_words("", word)).unwrap();
        for (found, fits) in [(plays.using(&word), true), (plays.not_using(&word), false)] {
            let story = found.map(|(_, plan)| Story::replay(&rules, &plan).unwrap());
            prop_assert!(story.is_none_or(|story| story.fits(&rules, &pattern(&word)) == fits));
        }
        let (problem, limits) = (Problem::new(&rules, Method::Auto).unwrap(), Limits::default());
        let breach = |expectation: Expectation| {
            let judgement = expectations::judge(&problem, &Intent::default(), &expectation, &limits.budget(&|| ()));
            judgement.ok().map(|judgement| judgement.counter_example.map(|plan| plan.cost))
        };
        prop_assert_eq!(breach(Expectation::Before(pattern(&word), pattern(&other))), Some(cost(plays.out_of_order(&word, &other))));
        if let Some(without) = plays.without(&word) {
            prop_assert_eq!(breach(Expectation::Unskippable(pattern(&word))), Some(cost(without)));
        }
    }
}
