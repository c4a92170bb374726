//! Builds the schema of `story`.

use serde_json::Value;

use super::parts::{defined, either, flag, keys, list, named, one_of, text, whole};
use super::{changes, conditions, effects, lines, needs, says, with, wording};
use crate::level::story_spec::{Appraisal, Facilitator};

fn stagings() -> Value {
    list(defined("staging"))
}

pub(super) fn staging() -> Value {
    keys(&[&[("one-of", stagings(), "The facilitator picks one."), with(), needs(), changes(), lines()], &wording()])
}

pub(super) fn trigger() -> Value {
    keys(&[&[
        ("priority", whole(), "The highest goes first."),
        ("when", conditions(), "What sets it off."),
        ("after", whole(), "No sooner than so many seconds."),
        ("do", stagings(), "What it stages, once."),
    ]])
}

fn episode() -> Value {
    keys(&[&[
        ("set", text(), "The room that it is played in."),
        ("cast", either(list(text()), named(text())), "Those on the set, or `name: room`."),
        needs(),
        ("goals", list(text()), "Such as `rex wants torment`."),
        ("introduction", stagings(), "What is staged first."),
        ("triggers", named(defined("trigger")), "Its own."),
        ("until", conditions(), "When it ends."),
        says(),
    ]])
}

pub(super) fn story() -> Value {
    let aim = [("until", conditions(), "It is reached when all of these hold."), says()];
    let wish = [
        with(),
        ("importance", whole(), "From 1 to 10."),
        ("when", conditions(), "It is taken up only while this holds."),
        ("once", conditions(), "And only if this has held at some time."),
    ];
    let means = [
        ("fails", conditions(), "It is lost when any of these holds."),
        ("by", list(text()), "Finer goals, any of which serves it."),
        ("using", list(text()), "The actions and tags that a plan may take."),
    ];
    let ending = [
        ("when", conditions(), "What ends the story so."),
        ("at-rest", flag(), "Only when nothing more happens."),
        says(),
    ];
    let tone = [("aliases", list(text()), "Other words for it."), changes()];
    keys(&[&[
        ("goals", named(keys(&[&wish, &aim, &means])), "What characters can want."),
        ("endings", named(keys(&[&ending])), "The first that holds ends the story."),
        ("unseen", list(text()), "Relations that looking does not tell, and things that hide what they hold."),
        ("beliefs", named(effects()), "What each wrongly believes at the start."),
        ("opening", stagings(), "What is staged first."),
        ("triggers", named(defined("trigger")), "What the facilitator stages, and when."),
        ("episodes", named(episode()), "The parts of the story."),
        ("way-points", named(keys(&[&aim])), "What the facilitator steers toward, in order."),
        ("constraints", named(keys(&[&aim])), "What the plot must pass through, in order."),
        ("inferences", named(keys(&[&wish, &aim])), "What characters come to want."),
        ("tones", named(keys(&[&tone])), "How an intervention can be said."),
        ("without", list(text()), "Reactions, or `every-step`, that are only for play."),
        (
            "appraisal",
            one_of(&Vec::from_iter(Appraisal::ALL.iter().map(|(name, _)| *name))),
            "Whose feelings a choice weighs.",
        ),
        (
            "facilitator",
            one_of(&Vec::from_iter(Facilitator::ALL.iter().map(|(name, _)| *name))),
            "How the facilitator chooses.",
        ),
        ("fade", whole(), "The seconds in which emotions fall by one."),
        ("longest", whole(), "The seconds that a story may last."),
        ("patience", whole(), "In how many places a lost thing is looked for."),
    ]])
}
