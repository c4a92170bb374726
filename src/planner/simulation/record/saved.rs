//! Reads a saved story, and holds it against the level as that is now.

use super::{Chronicle, Entry, Obstacle, Occurrence, StoryEnding, StoryEvent};
use crate::base::diagnostic::{Diagnostic, Error, Report};
use crate::base::name::{EntityId, Sort, fold};
use crate::base::text_file;
use crate::base::yaml::{self, Node};
use crate::level::rules::{Atom, Step};
use crate::level::story_spec::Goal;
use crate::planner::simulation::{FORMAT, StoryLevel};

/// The longest story lasts a day.
const MAX_SECONDS: u32 = 86_400;
const AGAIN: &str = "make the story again with `levelboard simulate --save`, or use the level as it was";

/// A story with what its file says of it.
pub(crate) struct Saved {
    pub chronicle: Chronicle,
    pub seed: String,
    pub view: Option<String>,
}

/// Later versions may add keys, so those that are not known are passed over.
fn optional<'n>(node: &'n Node, key: &str) -> Result<Option<&'n Node>, Diagnostic> {
    Ok(node
        .entries()?
        .iter()
        .find(|(own, value)| own.text().ok() == Some(key) && !value.is_null())
        .map(|(_, value)| value))
}

fn required<'n>(node: &'n Node, key: &str) -> Result<&'n Node, Diagnostic> {
    optional(node, key)?.ok_or_else(|| Diagnostic::error(format!("`{key}` is missing")).at(&node.span))
}

fn text_at<'n>(node: &'n Node, key: &str) -> Result<Option<&'n str>, Diagnostic> {
    optional(node, key)?.map(Node::text).transpose()
}

fn list_at<'n>(node: &'n Node, key: &str) -> Result<&'n [Node], Diagnostic> {
    Ok(optional(node, key)?.map_or(&[], Node::items))
}

fn seconds_at(node: &Node, key: &str) -> Result<u32, Diagnostic> {
    let time = required(node, key)?;
    let seconds = u32::try_from(time.integer()?).ok().filter(|&seconds| seconds <= MAX_SECONDS);
    seconds.ok_or_else(|| time.expected(&format!("a time from 0 to {MAX_SECONDS} seconds")))
}

/// `index` is that of the event, from 0.
fn misfit(index: usize, event: &Node, why: &str) -> Diagnostic {
    let step = optional(event, "step").ok().flatten().unwrap_or(event);
    let text = format!("event {}, `{}`, does not fit the level: {why}", index + 1, step.text().unwrap_or_default());
    Diagnostic::error(text).at(&step.span).hint(AGAIN)
}

impl StoryLevel<'_> {
    /// `name` stands for the file in messages.
    pub fn read_saved(&self, name: &str, bytes: &[u8]) -> Result<Saved, Error> {
        let mut report = Report::default();
        // JSON is YAML, and this reader knows the lines.
        let root = yaml::parse(&text_file::decode(name, bytes, &mut report), &mut report);
        report.finish()?;
        Ok(self.saved(&root.ok_or_else(|| Diagnostic::error(format!("{name} is empty")).hint(AGAIN))?)?)
    }

    fn saved(&self, root: &Node) -> Result<Saved, Diagnostic> {
        let events = required(root, "events")
            .map_err(|_| {
                Diagnostic::error("this is not a saved story")
                    .at(&root.span)
                    .hint("make one with `levelboard simulate LEVEL --save FILE`")
            })?
            .items();
        required(root, "format")?.require_format(FORMAT)?;
        let (mut entries, mut places) = (Vec::new(), Vec::new());
        for (index, event) in events.iter().enumerate() {
            let entry = self.entry(event).map_err(|error| misfit(index, event, error.message()))?;
            places.extend(entry.is_some().then_some(index));
            entries.extend(entry);
        }
        let seconds = seconds_at(root, "seconds")?;
        // An event that is not possible may only be the result of an earlier one that now does something else.
        let (replay, refusal) = match self.replay(&entries, seconds) {
            Ok(replay) => (replay, None),
            Err(refusal) => {
                let index = places.get(refusal.entry).copied().unwrap_or(0);
                let refused = misfit(index, events.get(index).unwrap_or(root), &refusal.why);
                (self.replay(&entries[..refusal.entry], 0).map_err(|_| refused.clone())?, Some(refused))
            }
        };
        let told = self.tell(&entries, &replay);
        told.iter().enumerate().try_for_each(|(index, now)| {
            compare(index, events.get(index), now).map_err(|error| error.within(&root.span))
        })?;
        refusal.map_or(Ok(()), Err)?;
        if let Some(event) = events.get(told.len()) {
            return Err(misfit(told.len(), event, "it no longer happens"));
        }
        let ending = self.ending(required(root, "ending")?, &replay.story)?;
        let (seed, view) =
            (text_at(root, "seed")?.unwrap_or_default().to_owned(), text_at(root, "view")?.map(str::to_owned));
        Ok(Saved { chronicle: Chronicle { entries, seconds, ending }, seed, view })
    }

    fn ending(&self, node: &Node, story: &crate::level::story::Story) -> Result<StoryEnding, Diagnostic> {
        let (name, stalled) = (required(node, "name")?, required(node, "stalled")?.flag()?);
        let (word, says) = (name.text()?, text_at(node, "says")?.unwrap_or_default());
        let own = self.spec.endings.iter().find(|ending| ending.name == word);
        if !stalled && !own.is_some_and(|ending| self.rules.holds(story.end(), &ending.when, &mut Vec::new())) {
            return Err(Diagnostic::error(format!("the last event no longer leads to the ending `{word}`"))
                .at(&name.span)
                .hint(AGAIN));
        }
        let reworded = own.filter(|_| !stalled).and_then(|ending| Some(self.said(ending.says.as_ref()?, &[])));
        Ok(StoryEnding { name: word.to_owned(), says: reworded.unwrap_or_else(|| says.to_owned()), stalled })
    }

    /// Returns `None` for a reaction, which follows by itself.
    fn entry(&self, event: &Node) -> Result<Option<Entry>, Diagnostic> {
        let (kind, text) = (required(event, "kind")?.text()?, required(event, "step")?.text()?);
        // The words of a step need not all be names, and are read with it.
        let names = text.split_whitespace().skip(1).filter(|_| !["step", "attempt"].contains(&kind));
        let occurrence = match (kind, &self.entities(names)?[..]) {
            ("reaction", _) => return Ok(None),
            ("miss", &[who, what]) if self.is_character(who) => Occurrence::Miss { who, what },
            ("step", _) => Occurrence::Step(self.step(event, true)?),
            ("staging", _) => Occurrence::Staging(self.step(event, false)?),
            ("intervention", [_, ..]) => {
                Occurrence::Intervention(self.step(event, false)?, text_at(event, "words")?.map(str::to_owned))
            }
            ("attempt", _) => {
                let rival =
                    optional(event, "rival")?.map(|rival| self.entity_of(rival, Sort::Character)).transpose()?;
                Occurrence::Attempt(self.step(event, true)?, rival.map_or(Obstacle::Needs, Obstacle::Rival))
            }
            _ => return Err(Diagnostic::error(format!("no event of the kind `{kind}` is like that"))),
        };
        let feeling =
            |node: &Node| Ok((self.feeling(required(node, "of")?.text()?)?, required(node, "by")?.integer()?));
        let feelings = list_at(event, "feelings")?.iter().map(feeling).collect::<Result<_, Diagnostic>>()?;
        let goals =
            list_at(event, "goals")?.iter().filter_map(|goal| self.goal(text_at(goal, "goal").ok()??)).collect();
        Ok(Some(Entry {
            feelings,
            goals,
            ..Entry::new(occurrence, seconds_at(event, "start")?, seconds_at(event, "end")?)
        }))
    }

    /// Reads a goal with its binding. One that the level no longer has is only left untold.
    fn goal(&self, text: &str) -> Option<(usize, Vec<EntityId>)> {
        let mut words = text.split_whitespace();
        let (name, binding) = (fold(words.next()?), self.entities(words).ok()?);
        let fits = |goal: &Goal| fold(&goal.name) == name && goal.parameters.len() == binding.len();
        Some((self.spec.goals.iter().position(fits)?, binding))
    }

    fn entities<'t>(&self, names: impl Iterator<Item = &'t str>) -> Result<Vec<EntityId>, Diagnostic> {
        names
            .map(|name| self.rules.entity_named(name).ok_or_else(|| Diagnostic::error(format!("it has no `{name}`"))))
            .collect()
    }

    fn feeling(&self, text: &str) -> Result<Atom, Diagnostic> {
        let mut words = Vec::from_iter(text.split_whitespace());
        let word = if words.len() > 1 { words.remove(1) } else { "" };
        let (entities, feelings) =
            (self.entities(words.into_iter())?, self.spec.emotions.iter().chain(&self.spec.likes));
        let fits = |id: &crate::level::rules::RelationId| {
            self.rules.relation(*id).name == word
                && self.rules.relation(*id).sense.objects() == entities.len().checked_sub(1)
        };
        let relation =
            feelings.copied().find(fits).ok_or_else(|| Diagnostic::error(format!("`{text}` is no feeling")))?;
        Ok(Atom { relation, entities })
    }

    fn step(&self, event: &Node, is_performed: bool) -> Result<Step, Diagnostic> {
        let node = required(event, "step")?;
        let mut words = node.text()?.split_whitespace();
        let verb = fold(words.next().unwrap_or_default());
        if is_performed && ["go", "cross"].contains(&verb.as_str()) {
            // Doors may repeat, and then the story says which it was.
            let walks = self.steps_written(node.text()?, &node.span)?;
            let door = optional(event, "door")?.map(Node::integer).transpose()?;
            let is_it = |walk: &&Step| matches!(walk, Step::Walk { door: own, .. } if Some(*own as i32 + 1) == door);
            return Ok(walks.iter().find(is_it).unwrap_or(&walks[0]).clone());
        }
        let binding = self.entities(words)?;
        let (view, outcome) = (text_at(event, "view")?, text_at(event, "outcome")?);
        let is_attempt = text_at(event, "kind")? == Some("attempt");
        let fits = |&action: &usize| {
            let (rule, form) = (&self.rules.actions[action], &self.spec.forms[action]);
            fold(&rule.name) == verb
                && form.base.is_some() == is_performed
                && form.view.as_deref() == view
                && (is_attempt || form.outcome.as_ref().map(|own| own.name.as_str()) == outcome)
                && rule.parameters.len() == binding.len()
                && rule
                    .parameters
                    .iter()
                    .zip(&binding)
                    .all(|(parameter, entity)| parameter.domain.members.contains(entity))
        };
        let action = (0..self.rules.actions.len()).find(fits);
        let action = action
            .ok_or_else(|| Diagnostic::error(format!("it has no `{verb}` with these parameters, view and outcome")))?;
        Ok(Step::Act { action, binding })
    }
}

/// Holds an event as it was saved against the same one as it plays now.
fn compare(index: usize, saved: Option<&Node>, now: &StoryEvent) -> Result<(), Diagnostic> {
    let Some(saved) = saved else {
        return Err(
            Diagnostic::error(format!("after the last event, the level now has `{}` happen", now.step)).hint(AGAIN)
        );
    };
    // A saved walk may give its door by number alone.
    let (was, is) = (fold(required(saved, "step")?.text()?), fold(&now.step));
    if was != is && !(now.door.is_some() && is.starts_with(&format!("{was} by "))) {
        return Err(misfit(index, saved, &format!("`{}` now happens in its place", now.step)));
    }
    let changes = list_at(saved, "changes")?.iter().map(Node::text).collect::<Result<Vec<_>, _>>()?;
    let lost = changes
        .iter()
        .find(|change| now.changes.iter().all(|other| other != *change))
        .map(|change| format!("it no longer gives `{change}`"));
    let gained = || {
        now.changes
            .iter()
            .find(|change| !changes.contains(&change.as_str()))
            .map(|change| format!("it now also gives `{change}`"))
    };
    lost.or_else(gained).map_or(Ok(()), |why| Err(misfit(index, saved, &why)))
}
