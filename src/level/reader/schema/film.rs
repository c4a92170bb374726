//! Builds the schema of `film` and `pins`.

use serde_json::{Value, json};

use super::Vocabulary;
use super::parts::{Row, defined, either, keys, list, named, number, numbers, one_of, such_as, text, whole};
use crate::level::film_settings::{FirstPerson, Fixed, Godlike, Pace, SettingRange, ThirdPerson};

pub(super) fn camera() -> Value {
    keys(&[&[
        ("from", numbers(3, 3), "Where it stands, in metres from the room's corner."),
        ("to", numbers(3, 3), "What it looks at."),
        ("lens", number(), "In millimetres."),
        ("roll", number(), "In degrees."),
    ]])
}

pub(super) fn pin(words: &Vocabulary) -> Value {
    let for_each = |value: Value| either(value.clone(), named(value));
    let faces = one_of(&["set", "sly", "shock", "worry", "happy", "angry", "sad", "asleep"]);
    keys(&[&[
        ("nth", whole(), "Only the panel that fits for this time, from 1."),
        ("panel", defined("template"), "The template that acts it."),
        ("caption", text(), "In place of its own."),
        ("idiom", such_as(&words.idioms), "The sort of shot."),
        ("camera", defined("camera"), "An exact camera."),
        ("when", one_of(&["acting", "leaving", "passing", "arriving"]), "The moment to show."),
        ("pose", for_each(such_as(&words.poses)), "The actor's, or by name."),
        ("face", for_each(faces), "The actor's, or by name."),
    ]])
}

fn settings(ranges: &[SettingRange], more: &[Row]) -> Value {
    let row = |(key, usual, range): &SettingRange| {
        // The number is converted by way of its digits, so that 1.9 stays 1.9.
        let [usual, least, most] =
            [usual, range.start(), range.end()].map(|number| number.to_string().parse::<f64>().ok());
        (
            *key,
            json!({"type": "number", "default": usual, "minimum": least, "maximum": most}),
            "Lengths are in metres, angles in degrees, and lenses in millimetres.",
        )
    };
    keys(&[&Vec::from_iter(ranges.iter().map(row)), more])
}

pub(super) fn film() -> Value {
    let projection = ("projection", one_of(&["perspective", "orthographic"]), "Perspective by default.");
    let cameras = ("cameras", named(list(defined("camera"))), "Your own, by room.");
    let cinematic = keys(&[&[
        ("style", one_of(&["calm", "documentary", "action"]), "It sets the rest."),
        ("cameras", whole(), "How many the master track cuts between."),
        ("shot-seconds", number(), "The usual length of a shot."),
        ("shake", number(), "From 0 to 5."),
        ("depth-of-field", number(), "From 0 to 1."),
    ]]);
    let narrator = keys(&[&[
        ("voice", text(), "A variant of espeak-ng, or `piper:NAME`."),
        ("accent", text(), "A language of espeak-ng."),
        ("look", text(), "A character of the kit."),
    ]]);
    keys(&[&[
        ("pace", settings(Pace::RANGES, &[]), "How fast walks are, alike in all modes."),
        ("first-person", settings(FirstPerson::RANGES, &[]), "At the eyes."),
        ("third-person", settings(ThirdPerson::RANGES, &[]), "Over the shoulder."),
        ("godlike", settings(Godlike::RANGES, &[projection]), "From high above."),
        ("fixed", settings(Fixed::RANGES, &[cameras]), "A camera or more in each room."),
        ("cinematic", cinematic, "Cameras that follow the events."),
        ("narrator", narrator, "Their voice and look."),
    ]])
}
