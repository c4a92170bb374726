//! Reads `entails`: a fact that a step makes true along with another.

use super::language::relations::{Relations, Use};
use super::values::{name_of, named_entries};
use crate::base::diagnostic::Report;
use crate::base::yaml::Node;
use crate::level::rules::{Effect, Fact, Phrase, RelationId, Rules};

/// Adds the effects to every action and door, all of which must have been read.
pub(super) fn read(section: Option<&Node>, rules: &mut Rules, relations: &mut Relations, report: &mut Report) {
    for (word, key, value) in named_entries(section, report) {
        let cause = relations.mention(word, 0, false, Use::Tested, key.span.clone());
        let entailed = name_of(value).and_then(|word| relations.mention(word, 0, false, Use::Set, value.span.clone()));
        let (Some(cause), Some(entailed)) = (report.take(cause), report.take(entailed)) else { continue };
        rules.actions.iter_mut().for_each(|action| entail(&mut action.effects, cause, entailed));
        rules.doors.iter_mut().for_each(|door| entail(&mut door.effects, cause, entailed));
    }
}

fn entail(effects: &mut Vec<Effect>, cause: RelationId, entailed: RelationId) {
    let mut more = Vec::new();
    for effect in effects.iter_mut() {
        match effect {
            Effect::Each { then, .. } => entail(then, cause, entailed),
            Effect::Add(Fact::Holds(Phrase { relation, terms })) if *relation == cause => {
                more.push(Effect::Add(Fact::Holds(Phrase { relation: entailed, terms: terms.clone() })));
            }
            _ => {}
        }
    }
    effects.extend(more);
}
