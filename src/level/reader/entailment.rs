//! `entails`: a fact that a step makes true along with another.

use super::Reader;
use super::names::name_of;
use super::relations::Use;
use crate::base::yaml::Node;
use crate::level::rules::{Effect, Fact, Phrase, RelationId};

impl Reader {
    /// Adds the effects to every action and door, all of which must have been read.
    pub(super) fn entailments(&mut self, section: Option<&Node>) {
        for (word, key, value) in self.section(section) {
            let cause = self.relations.mention(word, 0, false, Use::Tested, key.span.clone());
            let entailed =
                name_of(value).and_then(|word| self.relations.mention(word, 0, false, Use::Set, value.span.clone()));
            let (Some(cause), Some(entailed)) = (self.report.take(cause), self.report.take(entailed)) else { continue };
            self.rules.actions.iter_mut().for_each(|action| entail(&mut action.effects, cause, entailed));
            self.rules.doors.iter_mut().for_each(|door| entail(&mut door.effects, cause, entailed));
        }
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
