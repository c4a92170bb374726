//! Makes each cure as its words say, and as its edits say, and checks the level again.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::oracle::Oracle;
use super::random_level::Tape;
use super::random_puzzle::{Shape, puzzles};
use super::{check, levels, repeatable, rules_of};
use crate::base::diagnostic::{Report, Source};
use crate::base::yaml::edit::{list, plain};
use crate::base::yaml::write::in_flow;
use crate::{CheckOptions, Method, Project, Repair, Verdict};

fn cures(verdict: &Verdict) -> impl Iterator<Item = &Repair> {
    verdict.causes.iter().flat_map(|cause| &cause.repairs)
}

fn by_edits(text: &str, cure: &Repair) -> String {
    let mut lines = Vec::from_iter(text.lines().map(str::to_owned));
    for edit in &cure.edits {
        let old = Vec::from_iter(lines.splice(edit.line - 1..edit.line - 1 + edit.old.len(), edit.new.clone()));
        assert_eq!(old, edit.old);
    }
    lines.join("\n")
}

/// Returns each level that the words can mean, where a rule says one thing twice. Its doors must have names.
fn by_words(text: &str, cure: &Repair) -> Vec<String> {
    let mut levels = vec![plain(&crate::base::yaml::parse(&Source::new("", text), &mut Report::default()).unwrap())];
    let starts =
        |at: &usize| ["Put `", "Start `", "Let `", "Drop `"].iter().any(|verb| cure.text[*at..].starts_with(verb));
    for start in (0..cure.text.len()).filter(starts) {
        let sentence = cure.text[start..].split_inclusive('.').next().unwrap();
        levels = levels.into_iter().flat_map(|level| obey(level, sentence)).collect();
    }
    levels.iter().map(Value::to_string).collect()
}

fn obey(mut level: Value, sentence: &str) -> Vec<Value> {
    let quoted = Vec::from_iter(sentence.split('`').skip(1).step_by(2));
    let (first, last) = (quoted[0], quoted[quoted.len() - 1]);
    let door = level["doors"].as_array().and_then(|doors| doors.iter().position(|door| door["name"] == last));
    match sentence.split(' ').next().unwrap() {
        "Put" if sentence.contains("at the end") => list(&mut level["facts"]).push(first.into()),
        "Put" => list(&mut level["facts"]).insert(0, first.into()),
        "Start" => {
            level["things"][first]["in"] = quoted[1].trim_start_matches("in: ").into();
            level["things"][first].as_object_mut().unwrap().retain(|key, _| key != last);
        }
        "Let" => {
            let door = level["doors"][door.unwrap()].as_object_mut().unwrap();
            let ends = ["from", "to"].map(|key| door.remove(key).unwrap());
            door.insert("between".into(), json!(ends));
        }
        _ => {
            let key = ["effects", "needs", "when"]
                .into_iter()
                .find(|key| sentence.replace('`', "").contains(&format!("from the {key} of")));
            let owner = match door {
                Some(door) => format!("/doors/{door}"),
                None if sentence.contains("the reaction") => format!("/reactions/{last}"),
                None => format!("/actions/{last}"),
            };
            let place = format!("{owner}/{}", key.unwrap());
            let items = list(level.pointer_mut(&place).unwrap()).clone();
            let without = |index: usize| {
                let mut level = level.clone();
                list(level.pointer_mut(&place).unwrap()).remove(index);
                level
            };
            return (0..items.len())
                .filter(|&index| items[index] == first || in_flow(&items[index]) == first)
                .map(without)
                .collect();
        }
    }
    vec![level]
}

/// Returns how many cures the level has.
fn make_every_cure(text: &str) -> usize {
    let verdict = check(text, Method::Auto);
    for cure in cures(&verdict) {
        let versions = by_words(text, cure);
        assert!(!versions.is_empty(), "{}\n{text}", cure.text);
        for cured in versions.into_iter().chain([by_edits(text, cure)]) {
            let again = check(&cured, Method::Auto);
            let found = (again.passes(), again.fastest.map(|plan| plan.cost));
            assert_eq!(found, (Some(true), Some(cure.fastest)), "{}\n{text}", cure.text);
        }
    }
    cures(&verdict).count()
}

fn texts(level: &str) -> Vec<String> {
    cures(&check(level, Method::Auto)).map(|cure| cure.text.clone()).collect()
}

proptest! {
    #![proptest_config(repeatable())]

    #[test]
    fn a_cured_level_loads_and_passes(text in levels()) {
        if Oracle::new(&rules_of(&text)).is_some() {
            make_every_cure(&text);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: repeatable().cases / 8, ..repeatable() })]

    #[test]
    fn a_cured_puzzle_loads_and_passes(puzzle in puzzles(Shape { has_one_way_doors: true, has_choices: true })) {
        make_every_cure(&puzzle.text());
    }

    #[test]
    fn a_cured_pddl_task_loads_and_passes(tape in prop::collection::vec(any::<u8>(), 200)) {
        let folder = tempfile::tempdir().unwrap();
        let (text, path) = (Tape(tape.iter()).pddl(), folder.path().join("task.pddl"));
        let check = |text: &str| {
            std::fs::write(&path, text).unwrap();
            Project::load_pddl(&path, &path, &Default::default()).unwrap().check(&CheckOptions::default(), &mut ()).unwrap()
        };
        for cure in cures(&check(&text)) {
            prop_assert_eq!(check(&by_edits(&text, cure)).passes(), Some(true), "{}", cure.text);
        }
    }
}

const PITS: &str = "hero: ann
rooms: {hall: , exit: , pit: , well: }
doors:
  - {name: way-out, between: [hall, exit]}
  - {name: chute, from: hall, to: pit}
cast: {ann: {in: hall}}
goal: ann in exit
";

#[test]
fn a_change_that_the_reader_refuses_is_no_cure() {
    let level = PITS.replace(
        "from: hall, to: pit",
        "between: [hall, pit], needs: [chute is not fallen], effects: [chute is fallen]",
    );
    assert_eq!(texts(&level), ["Drop `chute is not fallen` from the needs of `chute`."]);
    assert_eq!(make_every_cure(&level), 1);
}

#[test]
fn several_causes_get_one_cure_of_several_changes() {
    let level = PITS.replace("cast:", "  - {name: shaft, from: hall, to: well}\ncast:");
    let both =
        "Make these 2 changes together. Let `chute` lead both ways. (line 5) Let `shaft` lead both ways. (line 6)";
    assert_eq!(texts(&level), [both, both]);
    assert_eq!(make_every_cure(&level), 2);
    assert_eq!(texts(&format!("{level}expect: {{soft-locks: go well}}")), ["Let `chute` lead both ways."]);
}

#[test]
fn a_change_that_breaks_an_expectation_is_no_cure() {
    assert_eq!(texts(PITS), ["Let `chute` lead both ways."]);
    assert!(texts(&format!("{PITS}expect: {{plays: {{steps: go ann hall pit, ends: stuck}}}}")).is_empty());
}

#[test]
fn a_fact_that_another_would_overwrite_goes_last() {
    let level = PITS
        .replace("[hall, exit]", "[hall, exit], needs: who keys >= 2")
        .replace("from: hall, to: pit", "between: [hall, pit]");
    let level = level
        + "numbers: {keys: [0, 3]}\nfacts: [ann keys = 1]\nactions: {drop: {needs: ann in well, effects: ann keys -= 1}}";
    assert_eq!(texts(&level)[0], "Put `ann keys = 2` at the end of `facts`.");
    assert_eq!(make_every_cure(&level), 2);
}

#[test]
fn what_an_anchor_shares_is_dropped_from_all_and_the_words_say_so() {
    let level = "hero: ann
rooms: {a: , b: , c: }
doors:
  - {name: one, between: [a, b], needs: &lock [ann is tall]}
  - {name: two, between: [b, c], needs: *lock}
cast: {ann: {in: a}, bob: }
facts: bob is tall
goal: ann in c";
    let verdict = check(level, Method::Auto);
    let [cure] = Vec::from_iter(cures(&verdict))[..] else { panic!("{verdict}") };
    assert_eq!(cure.text, "Drop `ann is tall` from the needs of `one`, and so from all that share it by an anchor.");
    assert_eq!(check(&by_edits(level, cure), Method::Auto).passes(), Some(true));
}
