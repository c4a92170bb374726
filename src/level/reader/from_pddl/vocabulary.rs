//! The English words by which types, predicates and actions give away what they mean.

pub(super) const PLACES: &[&str] =
    &["location", "place", "room", "loc", "area", "waypoint", "cell", "junction", "site", "zone", "tile"];
pub(super) const HEROES: &[&str] = &["player", "hero", "protagonist", "avatar"];
pub(super) const PEOPLE: &[&str] = &[
    "character",
    "person",
    "people",
    "agent",
    "actor",
    "human",
    "npc",
    "robot",
    "man",
    "woman",
    "passenger",
    "driver",
    "creature",
    "monster",
    "enemy",
    "guard",
];
/// Those of them that say nothing of how someone looks.
pub(super) const ANYONE: &[&str] = &["character", "person", "people", "agent", "actor", "human"];
pub(super) const DOORS: &[&str] = &["door", "gate", "hatch", "portal"];
/// Those who are called so get a "the", and not a capital.
pub(super) const ROLES: &[&str] = &[
    "owner", "boss", "king", "queen", "prince", "princess", "thief", "clerk", "villain", "knight", "wizard", "witch",
    "dragon", "merchant", "sheriff", "victim",
];

/// Predicates that say where their first argument is.
pub(super) const LYING: &[&str] = &["at", "in", "on", "inside", "aboard", "located", "location", "pos", "position"];
/// Those that say what their first argument holds.
pub(super) const HOLDING: &[&str] =
    &["has", "have", "holding", "holds", "carry", "carries", "carrying", "lifting", "owns", "inventory"];
/// A predicate, the relation of the kit that shows it, and whether that is its opposite.
pub(super) const SHOWN_AS: &[(&str, &str, bool)] = &[
    ("alive", "down", true),
    ("conscious", "asleep", true),
    ("awake", "asleep", true),
    ("closed", "open", true),
    ("destroyed", "broken", false),
    ("captured", "tied", false),
    ("apprehended", "tied", false),
];

/// In the name of an action, these only say what sort of thing it is done to.
pub(super) const FILLERS: &[&str] =
    &["thing", "object", "item", "person", "character", "location", "to", "from", "with", "the", "a"];
pub(super) const PARTICLES: &[&str] = &["up", "down", "out", "off", "on", "at", "in", "over"];
/// What must follow these verbs before an object.
pub(super) const LINKS: &[(&str, &str)] = &[
    ("sit", "in"),
    ("stand", "up from"),
    ("talk", "to"),
    ("speak", "to"),
    ("look", "at"),
    ("listen", "to"),
    ("wait", "for"),
];

/// The parts of a name, without any number at its end.
pub(super) fn words(name: &str) -> impl DoubleEndedIterator<Item = &str> {
    name.split(['-', '_'])
        .map(|word| word.trim_end_matches(|letter: char| letter.is_ascii_digit()))
        .filter(|word| !word.is_empty())
}

/// Whether any of `names` ends in one of the words `among`, or in its plural.
pub(super) fn is_any(names: &[String], among: &[&str]) -> bool {
    let last_words = names.iter().filter_map(|name| words(name).next_back());
    last_words
        .into_iter()
        .any(|word| among.contains(&word) || word.strip_suffix('s').is_some_and(|word| among.contains(&word)))
}
