//! What a story's facilitator works with: stagings, triggers and episodes.

use super::Reader;
use super::goals::never;
use crate::base::diagnostic::Diagnostic;
use crate::base::name::{EntityId, Sort, printed};
use crate::base::yaml::{Fields, Node, Value};
use crate::level::rules::{Action, Condition, Effect, Fact, Sense, Term};
use crate::level::setting::Wording;
use crate::level::story_spec::{Episode, Form, Staging, Trigger};

pub(super) const STAGING_KEYS: &[&str] =
    &["one-of", "with", "needs", "effects", "panel", "says", "lines", "narrates", "mood"];
pub(super) const TRIGGER_KEYS: &[&str] = &["priority", "when", "after", "do"];
pub(super) const EPISODE_KEYS: &[&str] =
    &["set", "cast", "needs", "goals", "introduction", "triggers", "until", "says"];

/// Sends `what` off stage, wherever it is.
pub(super) fn removal(what: Term, slot: usize, rules: &crate::level::rules::Rules) -> Vec<Effect> {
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

impl Reader {
    /// They are named after `owner`, in a saved story.
    pub(super) fn stagings(&mut self, owner: &str, nodes: &[Node]) -> Vec<Staging> {
        (1..).zip(nodes).map(|(number, node): (usize, _)| self.staging(format!("{owner}-{number}"), node)).collect()
    }

    fn staging(&mut self, name: String, node: &Node) -> Staging {
        let fields = Fields::read(node, "a staging", STAGING_KEYS, &mut self.report);
        if let Some(choices) = fields.get("one-of") {
            for other in STAGING_KEYS[1..].iter().filter_map(|key| fields.get(key)) {
                let error = Diagnostic::error("`one-of` stands alone").at(&other.span);
                self.report.add(error.hint("put this in each of the choices"));
            }
            return self.stagings(&name, choices.items()).concat();
        }
        let (parameters, (needs, effects, wording)) = self.scoped(fields.get("with"), |reader| {
            (reader.all(fields.items("needs")), reader.effects(fields.items("effects")), reader.wording(&fields))
        });
        vec![self.add_unplayed(
            Action { needs, ..Action::bare(name, parameters, effects, &node.span) },
            wording,
            Form::default(),
        )]
    }

    pub(super) fn triggers(&mut self, section: Option<&Node>, prefix: &str) -> Vec<Trigger> {
        let entries = self.section(section);
        let trigger = |(name, key, value): (&str, &Node, &Node)| {
            let fields = Fields::read(value, "a trigger", TRIGGER_KEYS, &mut self.report);
            if fields.get("do").is_none() && !fields.has_unknown_keys {
                let error = Diagnostic::error(format!("the trigger `{name}` does nothing")).at(&key.span);
                self.report.add(error.hint("add `do: {effects: [...]}`"));
            }
            Trigger {
                priority: fields.value("priority", Node::integer, &mut self.report).unwrap_or(0),
                when: self.all(fields.items("when")),
                after: self.seconds(&fields, "after").unwrap_or(0),
                stagings: self.stagings(&format!("{prefix}{}", printed(name)), fields.items("do")),
            }
        };
        entries.into_iter().map(trigger).collect()
    }

    pub(super) fn episodes(&mut self, section: Option<&Node>) {
        for (name, key, value) in self.section(section) {
            let (name, fields) = (printed(name), Fields::read(value, "an episode", EPISODE_KEYS, &mut self.report));
            let goals = self.wants(fields.items("goals"));
            let effects =
                self.entrances(key, &fields).into_iter().chain(goals.iter().cloned().map(Effect::Add)).collect();
            let wording = Wording { says: self.sentence(&fields, "says"), ..Wording::default() };
            let opener =
                self.add_unplayed(Action::bare(name.clone(), Vec::new(), effects, &key.span), wording, Form::default());
            let closing = Action::bare(
                format!("{name}-ends"),
                Vec::new(),
                goals.into_iter().map(Effect::Remove).collect(),
                &key.span,
            );
            let episode = Episode {
                needs: self.all(fields.items("needs")),
                opener,
                closer: self.add_unplayed(closing, Wording::default(), Form::default()),
                introduction: self.stagings(&format!("{name}-introduction"), fields.items("introduction")),
                triggers: self.triggers(fields.get("triggers"), &format!("{name}-")),
                until: fields.get("until").map_or_else(never, |node| self.all(node.items())),
            };
            self.story_spec.episodes.push(episode);
        }
    }

    fn wants(&mut self, nodes: &[Node]) -> Vec<Fact> {
        let want = |node: &Node| {
            let read = match self.simple_effect(node) {
                Ok(Effect::Add(Fact::Holds(phrase))) if self.relations.sense(phrase.relation) == Sense::Wanting => {
                    Ok(Fact::Holds(phrase))
                }
                Ok(_) => Err(node
                    .expected("a goal of someone's")
                    .hint("write `name wants goal`, or move it to `introduction`")),
                Err(error) => Err(error),
            };
            self.report.take(read)
        };
        nodes.iter().filter_map(want).collect()
    }

    /// Puts the cast on the set, or each in a room of their own, and everyone else off stage.
    fn entrances(&mut self, key: &Node, fields: &Fields) -> Vec<Effect> {
        let (Some(set), Some(cast)) = (fields.get("set"), fields.get("cast")) else {
            let error = Diagnostic::error("an episode needs a `set` and a `cast`").at(&key.span);
            self.report.add(error.hint("write `set: room` and `cast: [names]`"));
            return Vec::new();
        };
        let pairs = match &cast.value {
            Value::Map(entries) => {
                Vec::from_iter(entries.iter().map(|(who, room)| (who, if room.is_null() { set } else { room })))
            }
            _ => cast.items().iter().map(|who| (who, set)).collect(),
        };
        let read = |(who, room): (&Node, &Node)| {
            let (who, room) = (self.entity_of(who, &[Sort::Character]), self.entity_of(room, &[Sort::Room]));
            self.report.take(who).zip(self.report.take(room))
        };
        let placed: Vec<(EntityId, EntityId)> = pairs.into_iter().filter_map(read).collect();
        let of_character = |who: EntityId| match placed.iter().find(|(other, _)| *other == who) {
            Some(&(_, room)) => vec![Effect::Add(Fact::In { what: Term::Entity(who), room: Term::Entity(room) })],
            None => removal(Term::Entity(who), 0, &self.rules),
        };
        self.rules.characters().flat_map(of_character).collect()
    }
}
