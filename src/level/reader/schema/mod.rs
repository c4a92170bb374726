//! Describes the level format as a JSON Schema. A test holds its keys against those that the reader knows.

mod film;
mod parts;
mod story;

use serde_json::{Value, json};

use super::FORMAT;
use crate::base::catalog::{ACTION_LIBRARIES, built_in};
use crate::base::mood::Mood;
use parts::{Row, defined, either, flag, keys, list, named, number, numbers, one_of, such_as, text, whole};

/// An editor offers these names.
#[derive(Default)]
pub(crate) struct Vocabulary {
    pub props: Vec<String>,
    pub characters: Vec<String>,
    pub doors: Vec<String>,
    pub themes: Vec<String>,
    pub poses: Vec<String>,
    pub templates: Vec<String>,
    pub idioms: Vec<String>,
}

pub(crate) fn schema(words: &Vocabulary) -> Value {
    let mut all = json!({"$schema": "http://json-schema.org/draft-07/schema#", "title": "A levelboard level"});
    all.as_object_mut().zip(level().as_object()).into_iter().for_each(|(all, own)| all.extend(own.clone()));
    let condition = keys(&[&[
        ("any", conditions(), "At least one of these holds."),
        ("some", parameters(), "`where` holds for at least one of these."),
        ("none", parameters(), "`where` holds for none of these."),
        ("where", conditions(), "What `some` or `none` looks for."),
    ]]);
    let effect = keys(&[&[
        ("each", parameters(), "The effects are for every one of these."),
        ("if", conditions(), "Only where this held before the step."),
        ("then", effects(), "The effects."),
    ]]);
    let nested =
        |name: &str, mapping: Value| json!({"anyOf": [text(), {"type": "array", "items": defined(name)}, mapping]});
    all["definitions"] = json!({
        "conditions": nested("conditions", condition),
        "effects": nested("effects", effect),
        "template": such_as(&words.templates),
        "room": room(words),
        "door": door(words),
        "character": character(words),
        "thing": thing(words),
        "action": action(),
        "reaction": keys(&[&[with(), ("when", conditions(), "It fires while this holds and it changes something."), changes(), lines()], &wording()]),
        "camera": film::camera(),
        "pin": film::pin(words),
        "staging": story::staging(),
        "trigger": story::trigger(),
    });
    all
}

fn conditions() -> Value {
    defined("conditions")
}

fn effects() -> Value {
    defined("effects")
}

fn parameters() -> Value {
    named(list(text()))
}

fn with() -> Row<'static> {
    ("with", parameters(), "Parameters, each of a kind or a name. The first is the actor.")
}

fn needs() -> Row<'static> {
    ("needs", conditions(), "What must hold. For a room or door, `who` is the walker.")
}

fn changes() -> Row<'static> {
    ("effects", effects(), "What it changes, all at once.")
}

fn lines() -> Row<'static> {
    ("lines", list(named(text())), "What is said, as `speaker: words`.")
}

fn says() -> Row<'static> {
    ("says", text(), "Its caption. `{who}` stands for a parameter.")
}

fn wording() -> [Row<'static>; 4] {
    [
        ("panel", defined("template"), "The template that acts it."),
        says(),
        ("narrates", text(), "The narrator's words for it."),
        ("mood", one_of(&Vec::from_iter(Mood::ALL.iter().map(|(name, _)| *name))), "How the narrator tells it."),
    ]
}

fn as_step() -> [Row<'static>; 3] {
    [
        ("cost", json!({"type": "integer", "minimum": 0}), "1 by default."),
        ("tags", list(text()), "Words that styles and questions can name it by."),
        ("takes", whole(), "Its seconds in a story."),
    ]
}

fn entity() -> [Row<'static>; 2] {
    [("kind", text(), "A built-in kind, or one under `kinds`."), ("label", text(), "What captions call it.")]
}

fn model(more: &[Row]) -> Row<'static> {
    let usual = [
        ("file", text(), "A .glb or .gltf file."),
        ("height", number(), "In metres."),
        ("scale", number(), "A factor, if there is no `height`."),
        ("turn", number(), "Degrees to the left."),
    ];
    ("model", either(text(), keys(&[&usual, more])), "A glTF model of your own.")
}

fn standing() -> [Row<'static>; 3] {
    [
        ("in", text(), "The room that it starts in."),
        ("at", numbers(2, 3), "Metres from the room's corner."),
        ("facing", either(one_of(&["north", "east", "south", "west"]), number()), "Or degrees clockwise from north."),
    ]
}

fn room(words: &Vocabulary) -> Value {
    let own = [
        needs(),
        ("at", numbers(2, 2), "Its south-west corner, in metres."),
        ("size", numbers(2, 2), "Width and depth, in metres."),
        ("shape", list(numbers(2, 2)), "Its corners, if it is no rectangle. Each wall runs along an axis."),
        ("holes", list(list(numbers(2, 2))), "The corners of what is left out of it."),
        ("floor", whole(), "The storey, from 0."),
        ("theme", such_as(&words.themes), "How it looks."),
        model(&[("shell", flag(), "The model has its own floor and walls.")]),
    ];
    keys(&[&entity(), &own])
}

fn door(words: &Vocabulary) -> Value {
    let own = [
        (
            "between",
            json!({"type": "array", "items": text(), "minItems": 2, "maxItems": 2}),
            "The two rooms that it joins.",
        ),
        ("from", text(), "For one way, with `to`."),
        ("to", text(), "For one way, with `from`."),
        ("name", text(), "Lets rules speak of it."),
        needs(),
        changes(),
        ("at", numbers(2, 2), "Its place on the plan, in metres."),
        ("notable", flag(), "Crossing it tells solutions apart."),
        ("look", such_as(&words.doors), "How it looks."),
    ];
    keys(&[&own, &entity(), &as_step(), &wording()])
}

fn character(words: &Vocabulary) -> Value {
    let own = [
        ("look", such_as(&words.characters), "How they look."),
        ("pronoun", one_of(&["she", "he", "they", "it"]), "For the narrator."),
        ("patrol", list(text()), "A round, with a room for each step."),
        model(&[]),
    ];
    keys(&[&entity(), &standing(), &own])
}

fn thing(words: &Vocabulary) -> Value {
    let own = [
        ("held-by", text(), "The character or thing that starts with it."),
        ("look", such_as(&words.props), "How it looks."),
        model(&[("mount", one_of(&["table", "floor", "wall", "ceiling"]), "Where it rests.")]),
    ];
    keys(&[&entity(), &standing(), &own])
}

fn action() -> Value {
    let variant = keys(&[&[needs(), changes(), lines()], &wording()]);
    let outcome = keys(&[&[("chance", whole(), "Its weight."), changes(), lines()], &wording()]);
    let own = [
        with(),
        needs(),
        changes(),
        lines(),
        ("incidental", flag(), "Like walking, it does not tell solutions apart."),
        ("interprets", flag(), "It happens in its actor's mind."),
        ("variants", named(variant), "What each point of view adds to it."),
        ("outcomes", named(outcome), "One of these is added to it by chance."),
        ("suggests", named(effects()), "What it makes each hearer believe."),
        ("thwarted", text(), "The caption of a try that fails."),
    ];
    keys(&[&own, &as_step(), &wording()])
}

fn expectations() -> Value {
    let bounds = either(whole(), keys(&[&[("at-least", whole(), "The least."), ("at-most", whole(), "The most.")]]));
    let play = keys(&[&[
        ("steps", list(text()), "As `solve --json` prints them."),
        ("ends", one_of(&["won", "winnable", "stuck", "game-over"]), "How things then stand."),
    ]]);
    keys(&[&[
        ("solvable", flag(), "Whether it can be won."),
        ("solutions", bounds.clone(), "How many there are."),
        ("cost", bounds, "Of the fastest plan."),
        ("possible", list(text()), "Styles and approaches that can win."),
        ("impossible", list(text()), "Styles and approaches that cannot."),
        ("before", list(list(text())), "Pairs. In every win, the first comes before the second."),
        ("unskippable", list(text()), "What every win has."),
        ("plays", list(play), "Steps from the start, and how they end."),
        ("soft-locks", list(text()), "Those that are accepted."),
    ]])
}

fn level() -> Value {
    let libraries = Vec::from_iter(built_in(ACTION_LIBRARIES).map(|file| file.name));
    let or_off = |rule: Value| named(either(rule, json!({"enum": [false, "off"]})));
    let style = keys(&[&[
        ("never", conditions(), "Each counts as game over."),
        ("without", list(text()), "Banned actions and tags."),
    ]]);
    let choice = keys(&[&[("any", list(text()), "One of these.")]]);
    let open_question = keys(&[&[
        ("id", text(), "What a mapping file accepts it by."),
        ("question", text(), "What is asked."),
        ("guess", text(), "What the level takes for the answer."),
    ]]);
    keys(&[&[
        ("format", json!({"const": FORMAT}), "The version of this format."),
        ("title", text(), "The file's name by default."),
        ("revision", text(), "Printed on each page."),
        ("use", list(one_of(&libraries)), "Built-in libraries of actions."),
        ("include", list(text()), "Files of your own, from this one's folder."),
        ("hero", list(text()), "Whom the player controls."),
        ("kinds", named(such_as(&["room", "door", "character", "item", "fixture"])), "`kind: parent`."),
        ("rooms", named(defined("room")), "The places, by name."),
        ("doors", list(defined("door")), "The ways between rooms."),
        ("door-needs", named(conditions()), "What every door of a kind needs. `this` is the door."),
        ("cast", named(defined("character")), "The characters, by name."),
        ("things", named(defined("thing")), "Items and fixtures, by name."),
        ("numbers", named(numbers(2, 2)), "`relation: [lowest, highest]`."),
        ("counted", named(text()), "`kind: number`. A thing of that kind that a hero gets adds 1 to their number."),
        ("optional", list(text()), "Relations that may be tested though nothing sets them."),
        ("facts", effects(), "What is true at the start."),
        ("every-step", effects(), "Effects that follow each step."),
        ("off-turn", effects(), "Effects on each hero, `who`, when another hero takes a step."),
        (
            "entails",
            named(text()),
            "`relation: other`. A step that makes the one true of something also makes the other true.",
        ),
        ("on-patrol", conditions(), "A patrol goes on only while this holds of `who`."),
        ("watched", conditions(), "Floor plans mark each room, `place`, of which this holds."),
        ("goal", conditions(), "The condition for winning."),
        ("fail", conditions(), "Each of these is game over."),
        ("actions", or_off(defined("action")), "What can be done, by name."),
        ("reactions", or_off(defined("reaction")), "What happens by itself, by name."),
        ("styles", or_off(style), "Ways to play under limits, by name."),
        ("approaches", named(list(either(text(), choice))), "The ways that you mean it to be beaten."),
        ("expect", expectations(), "What `check` holds it to."),
        ("open-questions", list(either(text(), open_question)), "What the level only guesses about the game."),
        ("pins", named(list(defined("pin"))), "What is fixed about a panel, by its step."),
        ("film", film::film(), "The pace, and each camera mode's settings."),
        ("story", story::story(), "Goals, episodes and endings, for `simulate`."),
    ]])
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::super::story::{episodes, goals};
    use super::super::world::doors;
    use super::super::{KEYS, actions, behaviour, film, intent, pins, story, world};
    use super::{Vocabulary, schema};

    #[test]
    fn it_has_the_keys_that_the_reader_knows() {
        let all = schema(&Vocabulary::default());
        let of_story = |section: &str| format!("/properties/story/properties/{section}/additionalProperties");
        for (place, keys) in [
            ("", KEYS),
            ("/definitions/room", world::ROOM_KEYS),
            ("/definitions/door", doors::DOOR_KEYS),
            ("/definitions/character", world::CAST_KEYS),
            ("/definitions/thing", world::THING_KEYS),
            ("/definitions/action", actions::ACTION_KEYS),
            ("/definitions/reaction", behaviour::REACTION_KEYS),
            ("/definitions/pin", pins::PIN_KEYS),
            ("/definitions/staging", episodes::STAGING_KEYS),
            ("/definitions/trigger", episodes::TRIGGER_KEYS),
            ("/properties/expect", intent::EXPECT_KEYS),
            ("/properties/film", film::KEYS),
            ("/properties/film/properties/cinematic", &crate::level::film_settings::Cinematic::KEYS),
            ("/properties/story", story::STORY_KEYS),
            (&of_story("goals"), goals::GOAL_KEYS),
            (&of_story("inferences"), goals::INFERENCE_KEYS),
            (&of_story("constraints"), goals::LANDMARK_KEYS),
            (&of_story("episodes"), episodes::EPISODE_KEYS),
        ] {
            let listed = all.pointer(place).unwrap()["properties"].as_object().unwrap().keys().map(String::as_str);
            assert_eq!(BTreeSet::from_iter(listed), BTreeSet::from_iter(keys.iter().copied()), "{place}");
        }
    }
}
