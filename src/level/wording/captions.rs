//! Writes the sentences under panels.

use super::listed;
use super::verbs::{is_particle, third_person};
use crate::base::name::{EntityId, Sort, readable};
use crate::level::rules::{Place, Rules, State, Step};
use crate::level::setting::{Say, Setting};
use crate::level::story::{Cause, Story};

pub(crate) fn door_label(setting: &Setting, door: usize) -> Option<&str> {
    let door = &setting.doors[door];
    door.entity.map(|entity| setting.entity(entity).label.as_str()).or(door.label.as_deref())
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.trim().chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Fills in a designer's `says`. A label that begins a sentence gets a capital.
pub(crate) fn said(setting: &Setting, pieces: &[Say], binding: &[EntityId]) -> String {
    let mut text = String::new();
    for piece in pieces {
        let entity = match piece {
            Say::Text(words) => {
                text += words;
                continue;
            }
            Say::Parameter(slot) => binding.get(*slot),
            Say::Entity(entity) => Some(entity),
        };
        let label = entity.map_or("", |&entity| &setting.entity(entity).label);
        let begins_sentence = text.trim().is_empty() || [". ", "! ", "? "].iter().any(|end| text.ends_with(end));
        text += &if begins_sentence { capitalised(label) } else { label.to_owned() };
    }
    text.trim().to_owned()
}

/// Tells an event in a sentence.
pub(crate) fn of_event(rules: &Rules, setting: &Setting, story: &Story, index: usize) -> String {
    let event = &story.events[index];
    let by_rule = || match &event.cause {
        Cause::Step(step) => of_step(rules, setting, step, story.before(index)),
        &Cause::Reaction(reaction) => {
            from_name(setting, &rules.reactions[reaction].name, &event.binding, story.before(index))
        }
        _ => String::new(),
    };
    event
        .wording(setting)
        .and_then(|wording| wording.says.as_ref())
        .map_or_else(by_rule, |says| said(setting, says, &event.binding))
}

pub(crate) fn of_step(rules: &Rules, setting: &Setting, step: &Step, before: &State) -> String {
    match *step {
        Step::Walk { door, walker, to, .. } => {
            walk(setting, walker, &[to], door_label(setting, door).map(|label| format!("takes {label}")).as_deref())
        }
        Step::Act { action, ref binding } => match &setting.actions[action].says {
            Some(says) => said(setting, says, binding),
            None => from_name(setting, &rules.actions[action].name, binding, before),
        },
    }
}

/// Makes a sentence from the name of an action or reaction, and from which of its parameters the actor holds `before`
/// it: "The agent pries the hatch with the crowbar."
pub(crate) fn from_name(setting: &Setting, name: &str, binding: &[EntityId], before: &State) -> String {
    // A number only tells actions of one name apart.
    let unnumbered = name.rsplit_once('-').filter(|(_, last)| last.parse::<u32>().is_ok());
    let words = readable(unnumbered.map_or(name, |(rest, _)| rest));
    let actor = binding.first().copied().filter(|&first| setting.entity(first).sort == Sort::Character);
    let (label, objects) =
        (|entity: EntityId| setting.entity(entity).label.as_str(), &binding[usize::from(actor.is_some())..]);
    let (verb, rest) = words.split_once(' ').unwrap_or((&words, ""));
    let deed = actor.map_or(words.clone(), |actor| format!("{} {} {rest}", label(actor), third_person(verb)));
    let is_held = |thing: EntityId| actor.is_some_and(|actor| before.place(thing) == Place::HeldBy(actor));
    let takes_object = actor.is_some() && (rest.is_empty() || is_particle(rest));
    let ending = match *objects {
        [] => String::new(),
        [only] if takes_object => format!(" {}", label(only)),
        [target, tool] if takes_object && is_held(tool) => format!(" {} with {}", label(target), label(tool)),
        [thing, target] if takes_object && is_held(thing) => format!(" {} to {}", label(thing), label(target)),
        _ => format!(": {}", listed(&Vec::from_iter(objects.iter().map(|&object| label(object))))),
    };
    capitalised(&format!("{}{ending}.", deed.trim()))
}

/// `rooms` are those entered, in order. `manner` stands for "goes", as in "takes the lift".
pub(crate) fn walk(setting: &Setting, walker: EntityId, rooms: &[EntityId], manner: Option<&str>) -> String {
    let labels: Vec<&str> = rooms.iter().map(|&room| setting.entity(room).label.as_str()).collect();
    let (last, passed) = labels.split_last().unwrap_or((&"", &[]));
    let way = match (passed, manner) {
        ([], manner) => manner.unwrap_or("goes").to_owned(),
        (_, None) => format!("goes through {}", listed(passed)),
        (_, Some(manner)) => format!("crosses {}, then {manner}", listed(passed)),
    };
    capitalised(&format!("{} {way} to {last}.", setting.entity(walker).label))
}

/// Tells where the heroes are at the start.
pub(crate) fn opening(setting: &Setting, room_of: impl Fn(EntityId) -> Option<EntityId>) -> String {
    let mut groups: Vec<(EntityId, Vec<&str>)> = Vec::new();
    for (room, hero) in setting.heroes.iter().filter_map(|&hero| Some((room_of(hero)?, &setting.entity(hero).label))) {
        match groups.iter_mut().find(|(other, _)| *other == room) {
            Some((_, heroes)) => heroes.push(hero),
            None => groups.push((room, vec![hero])),
        }
    }
    let sentence = |(room, heroes): &(EntityId, Vec<&str>)| {
        let verb = if heroes.len() == 1 { "starts" } else { "start" };
        capitalised(&format!("{} {verb} in {}.", listed(heroes), setting.entity(*room).label))
    };
    let sentences: Vec<String> = groups.iter().map(sentence).collect();
    if sentences.is_empty() { "The level begins.".to_owned() } else { sentences.join(" ") }
}

pub(crate) fn floor(number: i32) -> String {
    match number {
        0 => "The ground floor".to_owned(),
        -1 => "One floor down".to_owned(),
        ..0 => format!("{} floors down", number.unsigned_abs()),
        _ => format!("Floor {number}"),
    }
}

/// Returns the first words in double quotes, of any of the usual kinds.
pub(crate) fn quoted(caption: &str) -> Option<&str> {
    let mut pieces = caption.split(['"', '“', '”', '„', '«', '»', '「', '」']);
    pieces
        .nth(1)
        .filter(|_| pieces.next().is_some())
        .map(|words| words.trim().trim_end_matches(','))
        .filter(|words| !words.is_empty())
}

/// Tells a repeated step: "The thief waits, 3 times." A caption that cannot be English gets a sign and a number.
pub(crate) fn repeated(caption: &str, times: usize) -> String {
    match caption.strip_suffix('.').filter(|sentence| sentence.is_ascii()) {
        Some(sentence) if times == 2 => format!("{sentence}, twice."),
        Some(sentence) => format!("{sentence}, {times} times."),
        None => format!("{caption} (×{times})"),
    }
}
