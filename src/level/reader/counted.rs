//! Reads `counted`: the kinds of things that a hero has only as a number.

use std::collections::BTreeMap;

use super::language::parser::Parser;
use super::language::relations::Use;
use super::values::{name_of, named_entries};
use crate::base::diagnostic::{Diagnostic, Report, Span, Spanned};
use crate::base::name::{EntityId, Sort};
use crate::base::yaml::Node;
use crate::level::rules::{
    Amount, Assignment, Condition, Counting, Domain, Effect, Fact, Parameter, Phrase, Place, Reaction, RelationId,
    Rules, Scope, Sense, Term, Test,
};

/// Reads the section and adds the rules that do the counting, once the level's own rules have been read.
pub(super) fn read(section: Option<&Node>, rules: &mut Rules, parser: &mut Parser) {
    let mut numbers = BTreeMap::new();
    let mut counts = Vec::new();
    for (kind, key, value) in named_entries(section, &mut parser.report) {
        parser.symbols.kinds.lineage(Some(key), Sort::Thing, &mut parser.report);
        let number =
            name_of(value).and_then(|word| parser.relations.mention(word, 0, true, Use::Set, value.span.clone()));
        let Some(number) = parser.report.take(number) else { continue };
        let things = parser.symbols.kinds.get(kind).into_iter().flat_map(|kind| &kind.members);
        let things = Vec::from_iter(things.copied().filter(|thing| !numbers.contains_key(thing)));
        numbers.extend(things.iter().map(|&thing| (thing, number)));
        counts.extend((!things.is_empty()).then_some((things, number, &key.span)));
    }
    if counts.is_empty() {
        return;
    }
    let collected = parser.relations.declare("has collected", None, Sense::Plain);
    rules.counting = Some(Counting { numbers, collected });
    warn_of_holding(rules, &mut parser.report);
    for (things, number, span) in counts {
        let is_given_between_steps = is_given_between_steps(rules, &things);
        let count = count(&rules.heroes, things, [number, collected], span);
        let Reaction { parameters, when: condition, effects: then, .. } = count.clone();
        rules.every_step.insert(0, Effect::Each { parameters, condition, then });
        // A reaction costs the search more, so only a level that needs one gets it.
        if is_given_between_steps {
            rules.reactions.push(count);
        }
    }
}

/// Rewrites `goal`, `fail` and the styles so that a hero `has` what they have counted. The relations must be finished.
pub(super) fn count_in_endings(rules: &mut Rules) {
    let read = |condition: &Condition| rules.with_counted_held(condition, &Scope::default());
    let (goal, fail) = (read(&rules.goal), rules.fail.iter().map(read).collect());
    let nevers = Vec::from_iter(rules.styles.iter().map(|style| style.never.iter().map(read).collect()));
    (rules.goal, rules.fail) = (goal, fail);
    rules.styles.iter_mut().zip(nevers).for_each(|(style, never)| style.never = never);
}

fn warn_of_holding(rules: &Rules, report: &mut Report) {
    for needs in rules.all().map(|rule| rules.needs_of(rule)).chain(&rules.room_needs) {
        for test in needs.tests() {
            let Test::Fact(Fact::Has { holder, what: Term::Entity(thing) }) = test.value else { continue };
            let is_another = matches!(holder, Term::Entity(holder) if !rules.heroes.contains(&holder));
            if rules.number_counting(thing).is_some() && !is_another {
                let name = &rules.entity(thing).name;
                let warning = Diagnostic::warning(format!("`{name}` is counted, so a hero does not keep it"));
                report.add(warning.at(&test.span).hint("test the number, or give the thing another kind"));
            }
        }
    }
}

/// Returns whether a hero may get one of `things` at the start, by `every-step` or by a reaction.
fn is_given_between_steps(rules: &Rules, things: &[EntityId]) -> bool {
    let is_held =
        |thing: &EntityId| matches!(rules.entity(*thing).start, Place::HeldBy(by) if rules.heroes.contains(&by));
    let gives = |effects: &[Effect], scope: Scope| {
        Effect::leaves(effects, &scope).iter().any(|(effect, scope)| match effect {
            Effect::Add(Fact::Has { holder, what }) => {
                scope.members(holder).iter().any(|holder| rules.heroes.contains(holder))
                    && scope.members(what).iter().any(|what| things.contains(what))
            }
            _ => false,
        })
    };
    things.iter().any(is_held)
        || [&rules.facts, &rules.every_step].iter().any(|effects| gives(effects, Scope::default()))
        || rules.reactions.iter().any(|one| gives(&one.effects, Scope::default().with(&one.parameters)))
}

/// Returns the rule that turns a thing in a hero's hands into one more of their number.
fn count(heroes: &[EntityId], things: Vec<EntityId>, [number, collected]: [RelationId; 2], span: &Span) -> Reaction {
    let parameter =
        |name: &str, members| Parameter { name: name.to_owned(), domain: Domain { members, outer: Vec::new() } };
    let (who, what) = (Term::Parameter(0), Term::Parameter(1));
    let has = Fact::Has { holder: who, what };
    Reaction {
        name: "pocket".to_owned(),
        parameters: vec![parameter("who", heroes.to_vec()), parameter("what", things)],
        when: Condition::Test(Spanned { value: Test::Fact(has.clone()), span: span.clone() }),
        effects: vec![
            Effect::Assign(Phrase { relation: number, terms: vec![who] }, Assignment::Add, Amount::Constant(1)),
            Effect::Remove(has),
            Effect::Add(Fact::Holds(Phrase { relation: collected, terms: vec![who, what] })),
        ],
        span: span.clone(),
    }
}
