//! Words a move as a noun phrase: "the ledge", "the poisoned champagne", "paging the bodyguard".

use super::verbs::{gerund, handing_preposition};
use crate::base::name::{EntityId, Sort, readable};
use crate::level::rules::{Effect, Fact, Rules, Step};
use crate::level::setting::{Say, Setting};

/// Interest ranks how much a move says about a solution.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Interest {
    Fetching,
    Doing,
    Crossing,
    /// The move leaves its mark on something, or brings the goal about.
    Marking,
}

/// Returns ways to put a move, shortest first. The last one names all that the step does.
pub(super) fn phrases(rules: &Rules, setting: &Setting, step: &Step) -> (Interest, Vec<String>) {
    let label = |entity: EntityId| setting.entity(entity).label.clone();
    let (interest, actor, mut phrases) = match *step {
        Step::Walk { door, walker, to, .. } => {
            let door = rules.doors[door].entity.map_or_else(|| "the door".to_owned(), label);
            (Interest::Crossing, Some(walker), vec![door.clone(), format!("{door} to {}", label(to))])
        }
        Step::Act { action, ref binding } => {
            let actor = binding.first().copied().filter(|first| rules.heroes.contains(first));
            let (interest, phrases) = of_action(rules, setting, action, binding, actor);
            (interest, actor, phrases)
        }
    };
    if let Some(actor) = actor.filter(|_| rules.heroes.len() > 1) {
        phrases.extend(
            phrases.clone().into_iter().map(|phrase| format!("{phrase} ({})", setting.entity(actor).short_label())),
        );
    }
    (interest, phrases)
}

fn of_action(
    rules: &Rules,
    setting: &Setting,
    action: usize,
    binding: &[EntityId],
    actor: Option<EntityId>,
) -> (Interest, Vec<String>) {
    let (action, says) = (&rules.actions[action], setting.actions[action].says.as_deref().unwrap_or_default());
    let mut objects = binding[usize::from(actor.is_some())..].to_vec();
    let mut words: Vec<String> = readable(&action.name).split(' ').map(str::to_owned).collect();
    let verb = words[0].clone();
    words[0] = gerund(&verb);
    // One pages the guard, and not the phone, but throws the pie, and not the clown.
    let toward = handing_preposition(&verb).filter(|_| words.len() == 1).map(|word| format!(" {word} "));
    objects.sort_by_key(|&object| (rules.entity(object).sort == Sort::Character) == toward.is_some());
    // In PDDL, "shoot-person" names the sort of its object, and every step names its room.
    let is_named_by_type = rules.notation.names_actions_by_type();
    if is_named_by_type && objects.iter().any(|&object| rules.entity(object).sort != Sort::Room) {
        objects.retain(|&object| rules.entity(object).sort != Sort::Room);
        words.truncate(1 + usize::from(words.get(1).is_some_and(|word| word.len() <= 3)));
    }
    let mut phrases = Vec::new();
    let mut interest = Interest::Doing;
    for effect in &action.effects {
        match effect {
            Effect::Add(Fact::Holds(phrase)) if phrase.terms.len() == 1 => {
                let (word, subject) = (&rules.relation(phrase.relation).name, phrase.terms[0].resolve(binding));
                if word.ends_with("ed") && word.starts_with(verb.trim_end_matches('e')) && Some(subject) != actor {
                    phrases.extend(
                        setting.entity(subject).label.strip_prefix("the ").map(|noun| format!("the {word} {noun}")),
                    );
                    interest = Interest::Marking;
                }
            }
            Effect::Add(Fact::Has { holder, what }) if Some(holder.resolve(binding)) == actor => {
                if objects == [what.resolve(binding)] {
                    phrases.push(setting.entity(objects[0]).label.clone());
                }
                interest = Interest::Fetching;
            }
            _ => {}
        }
    }
    // "buy-deck" on the deck, or "trigger-fire-alarm" on the fire alarm, has said its object already.
    let name = readable(&action.name);
    let said = objects
        .iter()
        .find(|object| name.ends_with(&format!(" {}", readable(&rules.entity(**object).name))) && !is_named_by_type);
    if let Some(&said) = said {
        words.truncate(words.len() - readable(&rules.entity(said).name).split(' ').count());
        phrases.push(format!("{} {}", words.join(" "), setting.entity(said).label));
    }
    let link = preposition(says, &verb, |slot| binding.get(slot) == objects.first()).filter(|_| words.len() == 1);
    let has_preposition = link.is_some();
    words.extend(link.map(str::to_owned));
    let mut phrase = words.join(" ");
    for (index, &object) in objects.iter().enumerate() {
        let link = match (index, rules.entity(object).sort) {
            (0, Sort::Room) if !has_preposition => " to ",
            (0, _) => " ",
            (_, Sort::Room) => " to ",
            (1, Sort::Character) if toward.is_some() => toward.as_deref().unwrap_or_default(),
            (1, _) if objects.len() == 2 && interest != Interest::Fetching => " with ",
            (1, _) if objects.len() == 2 => " for ",
            _ => "/",
        };
        let object = setting.entity(object);
        phrase = format!("{phrase}{link}{}", if link == "/" { object.short_label() } else { &object.label });
        phrases.push(phrase.clone());
    }
    phrases.extend(objects.is_empty().then_some(phrase));
    (interest, phrases)
}

/// Returns the word between `verb` and an object in the action's own sentence: one hides by a truck, and does not hide
/// it.
fn preposition<'s>(says: &'s [Say], verb: &str, is_object: impl Fn(usize) -> bool) -> Option<&'s str> {
    says.windows(2).find_map(|pair| {
        let [Say::Text(text), Say::Parameter(slot)] = pair else { return None };
        let [said, link] = Vec::from_iter(text.split_whitespace())[..] else { return None };
        let is_link = said.starts_with(verb) && !["the", "a", "an", "his", "her", "their"].contains(&link);
        (is_link && is_object(*slot)).then_some(link)
    })
}
