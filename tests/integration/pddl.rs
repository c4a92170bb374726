//! PDDL from the command line: loose files, refusals, plans, pictures and export.

use crate::support::{CELLAR, Desk, items, panels, texts};

const TASK: &str = "domain.pddl problem.pddl";
const DOMAIN: &str = "(define (domain lamps) (:requirements :strips :typing)
  (:types lamp)
  (:predicates (lit ?l - lamp) (wired ?a ?b - lamp))
  (:action light
    :parameters (?a ?b - lamp)
    :precondition (and (lit ?a) (wired ?a ?b))
    :effect (lit ?b)))";
const PROBLEM: &str = "(define (problem three) (:domain lamps)
  (:objects a b c - lamp)
  (:init (lit a) (wired a b) (wired b c))
  (:goal (lit c)))";

fn desk(domain: &str, problem: &str) -> Desk {
    let desk = Desk::with(CELLAR);
    desk.write("domain.pddl", domain);
    desk.write("problem.pddl", problem);
    desk
}

fn gaol() -> Desk {
    desk(include_str!("../../levels/pddl/domain.pddl"), include_str!("../../levels/pddl/gaol.pddl"))
}

#[test]
fn first_and_optimal_give_one_plan_and_the_default_lists_solutions() {
    let desk = gaol();
    let optimal = desk.run(&format!("solve {TASK} --optimal --json")).ends(0).json();
    assert_eq!(
        (optimal["solutions"][0]["cost"].as_u64(), items(&optimal["solutions"]).len(), optimal.get("fastest")),
        (Some(10), 1, None)
    );
    desk.run(&format!("solve {TASK} --first"))
        .ends(0)
        .says("unlock marek iron-key guard-room street")
        .says("others may cost less");
    let listed = desk.run(&format!("solve {TASK} --incidental walk --json")).ends(0).json();
    assert_eq!(Vec::from_iter(items(&listed["solutions"]).iter().map(|one| one["cost"].as_u64().unwrap())), [10, 12]);
    assert_eq!(texts(items(&listed["solutions"][1]["moves"]))[0], "hit marek jailer cudgel guard-room");
    desk.run(&format!("solve {TASK} --optimal --without give"))
        .ends(0)
        .says("costs 12, and no plan on the terms asked for costs less");
    desk.run(&format!("solve {TASK} --optimal --via armoury")).ends(0).says("costs 12");
    desk.run_args(&["solve", "domain.pddl", "problem.pddl", "--first", "--never", "(has marek iron-key)"]).ends(1);
    desk.run(&format!("solve {TASK} --incidental wlak")).ends(2).says("did you mean `walk`?");
    desk.run("solve level.yaml --optimal").ends(0).says("This plan costs 3");
}

#[test]
fn loose_files_are_read_with_a_warning_and_can_be_written_strictly() {
    let slips = [
        (DOMAIN.replace("(wired ?a ?b - lamp)", ""), PROBLEM.to_owned(), "`wired` is not declared"),
        (
            DOMAIN.replace("(wired ?a ?b - lamp)", "(wired ?a ?b) (lit ?x)"),
            PROBLEM.to_owned(),
            "`lit` is declared again",
        ),
        (DOMAIN.replace("(and (lit ?a)", "(and (lit ?a) (lit a)"), PROBLEM.to_owned(), "the domain names `a`"),
        (DOMAIN.to_owned(), PROBLEM.replace("(:domain lamps)", ""), "names no domain"),
        (DOMAIN.replace(":typing", ":typing :intentionality"), PROBLEM.to_owned(), "`:intentionality` is unknown"),
        (DOMAIN.replace("(:requirements :strips :typing)", ""), PROBLEM.to_owned(), "lacks `:typing`"),
        (DOMAIN.replace(":effect", ":agents (?a) :effect"), PROBLEM.to_owned(), "`:agents` is ignored"),
        (
            DOMAIN.replace("(:types lamp)", "").replace("- lamp", "-lamp"),
            PROBLEM.to_owned(),
            "the type `lamp` is not declared",
        ),
    ];
    for (domain, problem, warning) in slips {
        let desk = desk(&domain, &problem);
        desk.run(&format!("solve {TASK} --optimal")).ends(0).says(warning).says("costs 2");
        desk.run(&format!("export pddl {TASK} -o strict")).ends(0);
        assert_eq!(desk.run("solve strict/domain.pddl strict/problem.pddl --optimal").ends(0).says("costs 2").err, "");
    }
    let shouted = format!("\u{feff}; Lämpchen\r\n{}", DOMAIN.to_uppercase().replace('\n', " ; (a note\r\n"));
    let desk = desk(&shouted, &PROBLEM.replace(" c", " 3rd").replace(" - ", " – "));
    let run = desk.run("solve problem.pddl domain.pddl --first").ends(0).says("light b 3rd");
    assert_eq!(run.err, "");
}

#[test]
fn what_we_lack_is_refused_by_name_at_its_line() {
    let in_domain = |old: &str, new: &str| (DOMAIN.replace(old, new), PROBLEM.to_owned());
    let in_problem = |old: &str, new: &str| (DOMAIN.to_owned(), PROBLEM.replace(old, new));
    let refusals = [
        (in_domain("(:action", "(:durative-action"), "durative actions are not supported", "domain.pddl:4"),
        (in_domain("(and (lit ?a)", "(and (> (watts ?a) 3)"), "numeric fluents", "domain.pddl:6"),
        (in_domain("(lit ?b)", "(decrease (watts ?a) 1)"), "numeric fluents", "domain.pddl:7"),
        (in_domain("(lit ?b)", "(oneof (lit ?b) (and))"), "non-determinism", "domain.pddl:7"),
        (
            in_domain("(lit ?b)", "(when (lit ?a) (increase (total-cost) 1))"),
            "costs that depend on the state",
            "domain.pddl:7",
        ),
        (in_domain("(lit ?b)", "(intends ?a (lit ?b))"), "facts about facts", "domain.pddl:7"),
        (in_problem("(lit a)", "(at 10 (lit a))"), "timed initial literals", "problem.pddl:3"),
        (in_problem("(:goal", "(:constraints (always (lit a))) (:goal"), "trajectory constraints", "problem.pddl:4"),
        (in_problem("(:goal", "(:metric maximize (fun)) (:goal"), "metrics other than", "problem.pddl:4"),
        (in_domain("(lit ?b)", "(lit ?z)"), "unknown variable `?z`", "domain.pddl:7"),
        (in_domain("(lit ?b)", "(lit ?a ?b)"), "is declared with 1", "domain.pddl:7"),
        (in_domain("(:types lamp)", "(:types lamp"), "a `)` is missing", "domain.pddl:2"),
        (in_domain("(:types lamp)", "(:types lamp) (:derived (odd) (not (odd)))"), "its own negation", "domain.pddl:2"),
        (in_problem("(lit a)", "(lit “a”)"), "U+201C cannot be part of PDDL", "problem.pddl:3"),
        (in_problem("(lit a)", "(= (?b a) 1)"), "expected a name, found `?b`", "problem.pddl:3"),
        (in_problem("(lit a)", "(lit :a)"), "`:a`", "problem.pddl:3"),
        (in_problem("(lit c)", "(lit d)"), "unknown object `d`", "problem.pddl:4"),
    ];
    for ((domain, problem), cause, place) in refusals {
        desk(&domain, &problem).run(&format!("solve {TASK}")).ends(2).says(cause).says(place);
    }
    let doubling = DOMAIN.replace("(lit ?b)", "(and (lit ?b) (increase (total-cost) (total-cost)))");
    let priced = PROBLEM.replace("(:goal", "(:metric minimize (total-cost)) (:goal");
    desk(&doubling, &priced).run(&format!("solve {TASK}")).ends(2).says("costs that depend on the state");
    desk(DOMAIN, PROBLEM).run("solve domain.pddl").ends(2).says("there is no problem in domain.pddl");
    desk(&"(".repeat(100_000), PROBLEM).run(&format!("solve {TASK}")).ends(2).says("nested over");
}

#[test]
fn plans_are_written_as_in_the_competitions_and_validated_by_their_first_failing_need() {
    let desk = desk(DOMAIN, PROBLEM);
    desk.run(&format!("solve {TASK} --first --plan-file plan")).ends(0);
    let text = desk.text("plan");
    assert!(text.starts_with("(light a b)\n(light b c)\n; written by levelboard "), "{text}");
    assert!(text.ends_with("\n; cost = 2 (unit cost)\n") && text.lines().count() == 4, "{text}");
    desk.run(&format!("solve {TASK} --first --plan-file problem.pddl")).ends(2).says("is not as levelboard wrote it");
    assert_eq!(desk.text("problem.pddl"), PROBLEM);
    let validate = |plan: &str| {
        desk.write("plan", plan);
        desk.run(&format!("validate {TASK} plan"))
    };
    validate("; from elsewhere\r\n0.000: (LIGHT A B) [1]\r\n1: light b c\r\n(light a b )")
        .ends(0)
        .says("3 steps, and costs 3");
    validate("(light a b)\n\n(light c b)")
        .ends(1)
        .says("Step 2, `light c b` at line 3, is not possible: it needs `(lit c)` (domain.pddl:6)");
    validate("(light a b)").ends(1).says("the goal needs `(lit c)`");
    validate("(light a)").ends(1).says("not the parameters of `light`");
    desk.write("plan", "(take thief key)\n(go thief hall cellar)");
    let verdict = desk.run("validate level.yaml plan --json").ends(1).json();
    assert_eq!(verdict["failure"]["reason"], "it needs `gate is open`");
}

#[test]
fn check_explains_pddl_in_its_own_words() {
    let fragile = DOMAIN.replace(":effect (lit ?b)", ":effect (and (lit ?b) (not (lit ?a)))");
    let verdict = desk(&fragile, &PROBLEM.replace("c -", "c d -").replace("(lit a)", "(lit a) (wired b d)"))
        .run(&format!("check {TASK} --json"))
        .ends(1)
        .json();
    assert_eq!(texts(items(&verdict["soft_locks"]).iter().map(|lock| &lock["step"])), ["light b d"]);
    desk(DOMAIN, &PROBLEM.replace("(lit a)", ""))
        .run(&format!("check {TASK}"))
        .ends(1)
        .says("`light a b` needs `(lit a)`");
}

#[test]
fn pictures_guess_places_people_and_captions_and_a_file_of_looks_corrects_them() {
    let desk = gaol();
    let sketch = || {
        desk.run(&format!("board {TASK} --grid 6x5 -o out")).ends(0);
        let board = desk.json("out/storyboard.json");
        Vec::from_iter(panels(&board, 0).iter().map(|panel| texts([&panel["template"], &panel["caption"]]).join(": ")))
    };
    let guessed = sketch();
    assert_eq!(
        guessed[..3],
        [
            "establish: Marek starts in the cell.",
            "walk: Marek goes through the corridor to the kitchen.",
            "take: Marek takes the wine."
        ]
    );
    assert!(guessed.contains(&"give: Marek gives the wine to Jailer.".to_owned()), "{guessed:?}");
    desk.write(
        "problem.looks.yaml",
        "format: 1\ncast: {guard: {label: the turnkey}}\nactions: {take: {says: '{who} pockets {what}.'}}",
    );
    let corrected = sketch();
    assert!(
        corrected[2].ends_with("Marek pockets the wine.")
            && corrected.iter().any(|panel| panel.ends_with("to the turnkey."))
    );
    desk.run(&format!("video {TASK} --size 64x36 --fps 1 -o out")).ends(0);
    assert!(desk.text("out/subtitles.vtt").contains("Marek pockets the wine."));
    desk.write("problem.looks.yaml", "format: 1\ncast: {guard: {lok: knight}}");
    desk.run(&format!("solve {TASK}")).ends(2).says("problem.looks.yaml:2").says("did you mean `look`?");
}

#[test]
fn an_exported_level_costs_the_same_or_says_what_cannot_be_expressed() {
    for (name, question) in [
        ("seventh-floor", ""),
        ("manor", ""),
        ("data-vault", ""),
        ("sunken-temple", ""),
        ("seventh-floor", " --without poison"),
    ] {
        let desk = Desk::with_shipped(name);
        desk.run(&format!("export pddl level.yaml -o out{question}")).ends(0);
        assert!(desk.text("out/domain.pddl").is_ascii());
        let [own, exported] =
            [format!("level.yaml{question}"), "out/domain.pddl out/problem.pddl".to_owned()].map(|task| {
                desk.run(&format!("solve {task} --optimal --json")).ends(0).json()["solutions"][0]["cost"].clone()
            });
        assert_eq!(own, exported, "{name}");
    }
    let rich = CELLAR
        .replace("goal:", "numbers: {coins: [0, 99999]}\ngoal:")
        .replace("[who has what]", "[who has what, who coins += 1]");
    Desk::with(rich).run("export pddl level.yaml").ends(2).says("PDDL cannot express the number `coins`");
}

/// The domain's sections, the problem's, the cost of a cheapest plan, and what the export must have.
const MENDED: [(&str, &str, Option<u64>, &str); 12] = [
    (
        "(:types cat dog fish) (:action feed :parameters (?x - (either cat dog)) :effect (fed ?x))",
        "(:objects tom - cat rex - dog wanda - fish) (:goal (and (not (fed wanda)) (forall (?x - (either dog cat)) (fed ?x))))",
        Some(2),
        "(?x - cat-or-dog)",
    ),
    (
        "(:types cat dog fish cat-or-dog) (:derived (pet ?x - (either cat dog)) ()) (:action feed :parameters (?x) :precondition (pet ?x) :effect (fed ?x))",
        "(:objects wanda - (either fish cat-or-dog)) (:goal (fed wanda))",
        None,
        "(:derived (pet ?x - cat-or-dog-2) (and))",
    ),
    ("(:action wait :precondition (q)) (:action a :effect (q))", "(:goal (q))", Some(1), ":effect (and))"),
    (
        "(:action rest :effect (increase total-cost 1)) (:action a :effect (and (increase (total-cost) 2.0) (q) (and (increase (total-cost) 1e1))))",
        "(:goal (q)) (:metric minimize total-cost)",
        Some(12),
        "(and (increase (total-cost) 12) (q))",
    ),
    (
        "(:action go :parameters (?a ?b) :precondition (at ?a) :effect (and (at ?b) (increase (total-cost) (far ?a ?b)) (increase (total-cost) (toll ?b)) (increase (total-cost) 1)))",
        "(:init (at x) (= (far x z) 1) (= (far x y) 2.0) (= (far y w) 3) (= (far z w) 1) (= (toll y) 10) (= (toll w) 20) (= (weight x) 0.5)) (:goal (at w)) (:metric minimize (total-cost))",
        Some(37),
        "(= (cost-of-go x y) 13)",
    ),
    (
        "(:action a :effect (and (q) (increase (total-cost) 0.5)))",
        "(:init (= (fuel) -1.5)) (:goal (q))",
        Some(1),
        "(and (q))",
    ),
    (
        "(:action a :precondition (and () (exists () (not (q)))) :effect (and () (forall () (q))))",
        "(:goal (q))",
        Some(1),
        ":precondition (and (and) (not (q)))",
    ),
    (
        "(:action a :parameters (?x) :effect (when (p ?x) (forall (?x) (q ?x))))",
        "(:objects m n) (:init (p m)) (:goal (q n))",
        Some(1),
        "(forall (?x-2) (q ?x-2))",
    ),
    (
        "(:types number) (:action öffne :parameters (?tür - number) :effect (increase ?tür))",
        "(:objects tür tur - number) (:goal (and (increase tür) (increase tur)))",
        Some(2),
        "tur-2 - xnumber",
    ),
    (
        "(:action call :effect (here ghost)) (:action greet :parameters (?x) :precondition (here ?x) :effect (q))",
        "(:objects ann) (:goal (q))",
        None,
        "(?x - declared-object)",
    ),
    (
        "(:types a - b b - a) (:action touch :parameters (?x) :effect (q))",
        "(:objects one - a) (:goal (q))",
        Some(1),
        "a - object",
    ),
    ("(:action a :effect (and (q) ; Why.\n (r)))", "(:goal (q))", Some(1), "(and (q) ; Why.\n (r))"),
];

#[test]
fn what_fast_downward_refuses_or_reads_otherwise_is_mended_with_the_same_answers() {
    for (domain, problem, cost, mended) in MENDED {
        let desk =
            desk(&format!("(define (domain d) {domain})"), &format!("(define (problem p) (:domain d) {problem})"));
        desk.run(&format!("export pddl {TASK} -o strict")).ends(0);
        let text = desk.text("strict/domain.pddl") + &desk.text("strict/problem.pddl");
        assert!(
            text.contains(mended) && text.is_ascii() && !text.contains("(either") && !text.contains(".5"),
            "{text}"
        );
        let [loose, strict] = [TASK, "strict/domain.pddl strict/problem.pddl"]
            .map(|task| desk.run(&format!("solve {task} --optimal --json")).ends(i32::from(cost.is_none())));
        assert_eq!([&loose, &strict].map(|run| run.json()["solutions"][0]["cost"].as_u64()), [cost; 2], "{text}");
        assert_eq!(strict.err, "", "{text}");
    }
}

#[test]
fn play_relies_on_a_thing_through_a_derived_fact() {
    let domain = "(define (domain d) (:requirements :adl :derived-predicates) (:types tool)
        (:predicates (has ?t - tool) (armed) (out))
        (:derived (armed) (exists (?t - tool) (has ?t)))
        (:action leave :parameters () :precondition (armed) :effect (out)))";
    let with = |held: &str| {
        desk(
            domain,
            &format!("(define (problem p) (:domain d) (:objects wrench axe - tool) (:init {held}) (:goal (out)))"),
        )
    };
    for (held, using, without) in [("(has wrench)", 0, 1), ("(has wrench) (has axe)", 1, 0)] {
        with(held).run("solve domain.pddl problem.pddl --using wrench").ends(using);
        with(held).run("solve domain.pddl problem.pddl --without wrench").ends(without);
    }
}
