//! Reads what a story's facilitator works with: stagings, triggers and episodes.

use crate::base::diagnostic::Diagnostic;
use crate::base::name::{EntityId, Sort, printed};
use crate::base::yaml::{Fields, Node, Value};
use crate::level::reader::actions::ActionTable;
use crate::level::reader::language::parser::Parser;
use crate::level::reader::values::{named_entries, seconds};
use crate::level::rules::{Action, Condition, Effect, Fact, Rules, Sense, Term};
use crate::level::setting::Wording;
use crate::level::story_spec::{Episode, Staging, Trigger};

pub(crate) const STAGING_KEYS: &[&str] =
    &["one-of", "with", "needs", "effects", "panel", "says", "lines", "narrates", "mood"];
pub(crate) const TRIGGER_KEYS: &[&str] = &["priority", "when", "after", "do"];
pub(crate) const EPISODE_KEYS: &[&str] =
    &["set", "cast", "needs", "goals", "introduction", "triggers", "until", "says"];

/// Returns the effects that send `what` off stage, wherever it is. `slot` is the first parameter that is not in use.
pub(super) fn removal(what: Term, slot: usize, rules: &Rules) -> Vec<Effect> {
    let each = |name: &str, is_place: fn(Sort) -> bool, fact: Fact| Effect::Each {
        parameters: vec![rules.any_of(name, is_place)],
        condition: Condition::default(),
        then: vec![Effect::Remove(fact)],
    };
    vec![
        each("room", |sort| sort == Sort::Room, Fact::In { what, room: Term::Parameter(slot) }),
        each("holder", Sort::is_movable, Fact::Has { holder: Term::Parameter(slot), what }),
    ]
}

/// A saved story names these stagings after `owner`.
pub(super) fn stagings(owner: &str, nodes: &[Node], actions: &mut ActionTable, parser: &mut Parser) -> Vec<Staging> {
    (1..)
        .zip(nodes)
        .map(|(number, node): (usize, _)| staging(format!("{owner}-{number}"), node, actions, parser))
        .collect()
}

fn staging(name: String, node: &Node, actions: &mut ActionTable, parser: &mut Parser) -> Staging {
    let fields = Fields::read(node, "a staging", STAGING_KEYS, &mut parser.report);
    if let Some(choices) = fields.get("one-of") {
        for other in STAGING_KEYS[1..].iter().filter_map(|key| fields.get(key)) {
            let error = Diagnostic::error("`one-of` stands alone").at(&other.span);
            parser.report.add(error.hint("put this in each of the choices"));
        }
        return stagings(&name, choices.items(), actions, parser).concat();
    }
    let (parameters, (needs, effects, wording)) = parser.scoped(fields.get("with"), |parser| {
        (parser.all(fields.items("needs")), parser.effects(fields.items("effects")), parser.wording(&fields))
    });
    vec![actions.add_unplayed(Action { needs, ..Action::bare(name, parameters, effects, &node.span) }, wording)]
}

pub(super) fn triggers(
    section: Option<&Node>,
    prefix: &str,
    actions: &mut ActionTable,
    parser: &mut Parser,
) -> Vec<Trigger> {
    let entries = named_entries(section, &mut parser.report);
    let trigger = |(name, key, value): (&str, &Node, &Node)| {
        let fields = Fields::read(value, "a trigger", TRIGGER_KEYS, &mut parser.report);
        if fields.get("do").is_none() && !fields.has_unknown_keys {
            let error = Diagnostic::error(format!("the trigger `{name}` does nothing")).at(&key.span);
            parser.report.add(error.hint("add `do: {effects: [...]}`"));
        }
        Trigger {
            priority: fields.value("priority", Node::integer, &mut parser.report).unwrap_or(0),
            when: parser.all(fields.items("when")),
            after: seconds(&fields, "after", &mut parser.report).unwrap_or(0),
            stagings: stagings(&format!("{prefix}{}", printed(name)), fields.items("do"), actions, parser),
        }
    };
    entries.into_iter().map(trigger).collect()
}

pub(super) fn episodes(
    section: Option<&Node>,
    rules: &Rules,
    actions: &mut ActionTable,
    parser: &mut Parser,
) -> Vec<Episode> {
    let mut episodes = Vec::new();
    for (name, key, value) in named_entries(section, &mut parser.report) {
        let (name, fields) = (printed(name), Fields::read(value, "an episode", EPISODE_KEYS, &mut parser.report));
        let goals = wants(fields.items("goals"), parser);
        let effects =
            entrances(key, &fields, rules, parser).into_iter().chain(goals.iter().cloned().map(Effect::Add)).collect();
        let wording = Wording { says: parser.sentence(&fields, "says"), ..Wording::default() };
        let opener = actions.add_unplayed(Action::bare(name.clone(), Vec::new(), effects, &key.span), wording);
        let closing = Action::bare(
            format!("{name}-ends"),
            Vec::new(),
            goals.into_iter().map(Effect::Remove).collect(),
            &key.span,
        );
        let episode = Episode {
            needs: parser.all(fields.items("needs")),
            opener,
            closer: actions.add_unplayed(closing, Wording::default()),
            introduction: stagings(&format!("{name}-introduction"), fields.items("introduction"), actions, parser),
            triggers: triggers(fields.get("triggers"), &format!("{name}-"), actions, parser),
            until: fields.get("until").map_or(Condition::constant(false), |node| parser.all(node.items())),
        };
        episodes.push(episode);
    }
    episodes
}

fn wants(nodes: &[Node], parser: &mut Parser) -> Vec<Fact> {
    let want = |node: &Node| {
        let read = match parser.simple_effect(node) {
            Ok(Effect::Add(Fact::Holds(phrase))) if parser.relations.sense(phrase.relation) == Sense::Wanting => {
                Ok(Fact::Holds(phrase))
            }
            Ok(_) => {
                Err(node.expected("a goal of someone's").hint("write `name wants goal`, or move it to `introduction`"))
            }
            Err(error) => Err(error),
        };
        parser.report.take(read)
    };
    nodes.iter().filter_map(want).collect()
}

/// Puts the cast on the set, or each in a room of their own, and everyone else off stage.
fn entrances(key: &Node, fields: &Fields, rules: &Rules, parser: &mut Parser) -> Vec<Effect> {
    let (Some(set), Some(cast)) = (fields.get("set"), fields.get("cast")) else {
        let error = Diagnostic::error("an episode needs a `set` and a `cast`").at(&key.span);
        parser.report.add(error.hint("write `set: room` and `cast: [names]`"));
        return Vec::new();
    };
    let pairs = match &cast.value {
        Value::Map(entries) => {
            Vec::from_iter(entries.iter().map(|(who, room)| (who, if room.is_null() { set } else { room })))
        }
        _ => cast.items().iter().map(|who| (who, set)).collect(),
    };
    let read = |(who, room): (&Node, &Node)| {
        let (who, room) = (parser.entity_of(who, &[Sort::Character]), parser.entity_of(room, &[Sort::Room]));
        parser.report.take(who).zip(parser.report.take(room))
    };
    let placed: Vec<(EntityId, EntityId)> = pairs.into_iter().filter_map(read).collect();
    let of_character = |who: EntityId| match placed.iter().find(|(other, _)| *other == who) {
        Some(&(_, room)) => vec![Effect::Add(Fact::In { what: Term::Entity(who), room: Term::Entity(room) })],
        None => removal(Term::Entity(who), 0, rules),
    };
    rules.characters().flat_map(of_character).collect()
}
