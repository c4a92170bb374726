//! Reads each sentence of an explanation, and holds it against every state.

use proptest::prelude::*;

use super::oracle::{Edge, Oracle};
use super::random_puzzle::{Shape, puzzles};
use super::{check, levels, repeatable};
use crate::level::rules::{Condition, Outcome, Rules, State};
use crate::{Method, Project};

/// All that can happen from where an explanation starts.
struct Truth<'t> {
    project: &'t Project,
    rules: &'t Rules,
    oracle: Oracle<'t>,
    /// These states include those between a step and the player's next turn, and those in which the game is over.
    moments: Vec<State>,
}

/// Splits at each `link` that is in no brackets.
fn split<'t>(text: &'t str, link: &str) -> Vec<&'t str> {
    let is_outside = |at: &usize| text[..*at].matches('(').count() == text[..*at].matches(')').count();
    let cuts = Vec::from_iter(text.match_indices(link).map(|(at, _)| at).filter(is_outside));
    let starts = [0].into_iter().chain(cuts.iter().map(|at| at + link.len()));
    starts.zip(cuts.iter().copied().chain([text.len()])).map(|(start, end)| &text[start..end]).collect()
}

/// Turns needs as a sentence lists them into needs as a level would write them.
fn as_yaml(text: &str) -> String {
    for (link, open, close) in [(" and ", "[", "]"), (", ", "[", "]"), (" or ", "{any: [", "]}"), (" with ", "[", "]")]
    {
        if let parts @ [_, _, ..] = &split(text, link)[..] {
            return format!("{open}{}{close}", Vec::from_iter(parts.iter().map(|part| as_yaml(part))).join(", "));
        }
    }
    text.strip_prefix('(').map_or_else(|| text.replace('`', ""), |inner| as_yaml(&inner[..inner.len() - 1]))
}

impl<'t> Truth<'t> {
    fn new(project: &'t Project, rules: &'t Rules) -> Option<Self> {
        let oracle = Oracle::new(rules)?;
        let turns = oracle.edges.iter().map(|edge| rules.take(&oracle.states[edge.from], &edge.step).unwrap());
        let between = turns.flat_map(|turn| {
            [turn.acted, turn.ticked].into_iter().chain(turn.firings.into_iter().map(|one| one.after))
        });
        Some(Self { project, rules, moments: between.chain([oracle.states[0].clone()]).collect(), oracle })
    }

    fn condition(&self, text: &str) -> Condition {
        self.project.read_again(&[("reason", &as_yaml(text))], false).unwrap().1.remove(0)
    }

    /// Returns whether it ever holds on the player's turn, and whether it does at any moment.
    fn ever(&self, text: &str) -> (bool, bool) {
        let condition = self.condition(text);
        let holds = |state: &State| self.rules.holds(state, &condition, &mut Vec::new());
        let mut states = self.oracle.states.iter().zip(&self.oracle.outcomes);
        (states.any(|(state, end)| *end == Outcome::Playing && holds(state)), self.moments.iter().any(holds))
    }

    fn edges<'e>(&'e self, step: &'e str) -> impl Iterator<Item = &'e Edge> {
        self.oracle.edges.iter().filter(move |edge| edge.step.text(self.rules) == step)
    }

    fn undoes(&self, step: &str, fact: &str) -> bool {
        let condition = self.condition(fact);
        let holds = |state: &State| self.rules.holds(state, &condition, &mut Vec::new());
        self.edges(step).any(|edge| {
            let before = &self.oracle.states[edge.from];
            holds(before) && !holds(&self.rules.acted(before, &edge.step))
        })
    }

    /// `earlier` are the sentences before it.
    fn bears_out(&self, sentence: &str, earlier: &[&str]) -> bool {
        let quoted = Vec::from_iter(sentence.split('`').skip(1).step_by(2));
        let says = |words: &str| sentence.contains(words);
        if sentence.starts_with("For `") && self.ever(quoted[0]).0 {
            return false;
        }
        if let Some((_, rest)) = sentence.split_once(" needs ").filter(|(_, rest)| rest.starts_with(['`', '('])) {
            let needs = [", which", ", as above", ", and nothing"]
                .iter()
                .fold(rest, |rest, end| rest.split(end).next().unwrap());
            let needs = needs.trim_end_matches('.');
            if says("…") || says("some ") || says("nothing brings") {
                return true;
            }
            let (on_a_turn, at_all) = self.ever(needs);
            let is_open = |fact: &&str| {
                fact.contains(" in r")
                    || earlier.iter().chain([&sentence]).any(|one| one.starts_with(&format!("For `{fact}`")))
            };
            !on_a_turn
                && (!says("never hold together.") || !at_all)
                && (!says("hold together only") || at_all)
                && (!says("closes a circle") || says(" near ") || needs.split('`').any(|fact| is_open(&fact)))
        } else if says(" can be taken, but ") || says(" can be met, but ") {
            (says("can be met") || self.edges(quoted[1]).next().is_some())
                && (!says(" never holds.") || !self.ever(quoted[0]).1)
                && (!says(" holds only") || self.ever(quoted[0]).1)
        } else if let Some((_, least)) = sentence.split_once("there is never as much as ") {
            !self.ever(&format!("{} >= {}", quoted[0], least.trim_end_matches('.'))).1
        } else if says(" is lost by `") && !says("by `every-step`") {
            self.undoes(quoted[1], quoted[0])
        } else if says(" it is spent by `") && !says("by `every-step`") {
            (1..=2).any(|least| self.undoes(quoted[1], &format!("{} >= {least}", quoted[0])))
        } else if says("Nothing that can still be done") {
            !self.ever(quoted[0]).1
        } else if says("No door leads toward") {
            !self.ever(&format!("{} in {}", quoted[1], quoted[0])).1
        } else if says("can never hold") {
            let door = self.rules.entity(self.rules.entity_named(quoted[1]).unwrap()).door.unwrap();
            let opens = |state: &State| {
                self.rules
                    .heroes
                    .iter()
                    .all(|&hero| self.rules.holds(state, &self.rules.doors[door].needs, &mut vec![hero]))
            };
            !self.moments.iter().any(opens)
        } else if says("over from the start") {
            self.oracle.outcomes[0] == Outcome::GameOver
        } else if says("the game ends, as by") {
            self.oracle.outcomes.contains(&Outcome::GameOver)
        } else {
            [" fail too.", " fails too.", " is lost by ", " it is spent by "].iter().any(|words| says(words))
        }
    }
}

proptest! {
    #![proptest_config(repeatable())]

    #[test]
    fn each_sentence_is_true(text in levels()) {
        let project = Project::parse("random.yaml", &text).unwrap();
        let Some(_) = Oracle::new(&project.level.rules) else { return Ok(()) };
        let verdict = check(&text, Method::Auto);
        for (index, cause) in verdict.causes.iter().enumerate() {
            let mut rules = project.level.rules.clone();
            let locks = verdict.soft_locks.iter().filter(|lock| lock.cause == Some(index));
            let mut state = rules.settled_start().unwrap();
            for step in locks.min_by_key(|lock| lock.steps.len()).iter().flat_map(|lock| &lock.steps) {
                rules.advance(&mut state, step).unwrap();
            }
            rules.start_from(&state);
            let (truth, sentences) = (Truth::new(&project, &rules).unwrap(), Vec::from_iter(cause.reasons.iter().map(|one| one.text.as_str())));
            for (nth, sentence) in sentences.iter().enumerate() {
                prop_assert!(truth.bears_out(sentence, &sentences[..nth]), "{sentence}\n{verdict}\n{text}");
            }
            if let Some((thing, _)) = cause.summary.split_once("` is gone for good") {
                let thing = rules.entity_named(&thing[1..]).unwrap();
                prop_assert!(truth.moments.iter().all(|moment| moment.place(thing) == state.place(thing)));
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: repeatable().cases / 8, ..repeatable() })]

    #[test]
    fn puzzles_that_form_no_circle_are_not_said_to(puzzle in puzzles(Shape { has_one_way_doors: true, has_choices: false })) {
        let verdict = check(&puzzle.text(), Method::Auto);
        prop_assert!(!verdict.to_string().contains("circle"), "{verdict}\n{}", puzzle.text());
    }
}

#[test]
fn a_room_that_never_lets_anyone_in_is_not_blamed_on_its_door() {
    let text = "{hero: ann, rooms: {a: , b: {needs: who is tall}}, doors: {between: [a, b]}, goal: ann in b,
        cast: {ann: {in: a}, bob: }, facts: bob is tall}";
    let summary = &check(text, Method::Auto).causes[0].summary;
    assert!(summary.ends_with("and the needs for entering `b` by it can never hold."), "{summary}");
}

#[test]
fn a_reaction_that_does_happen_is_not_said_to_lack_its_needs() {
    let text = "{hero: ann, rooms: {a: }, cast: {ann: {in: a}}, goal: ann is rich, actions: {ring: {effects: ann is heard}},
        reactions: {pay: {when: ann is heard, effects: [ann is rich, ann is not heard]}, tax: {when: ann is rich, effects: ann is not rich}}}";
    assert_eq!(
        check(text, Method::Auto).causes[0].summary,
        "For `ann is rich`, the needs of the reaction `pay` can be met, but `ann is rich` holds only for a moment."
    );
}
