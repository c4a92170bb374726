//! Reads the `story` section.

pub(super) mod episodes;
pub(super) mod goals;
mod interventions;

use std::collections::BTreeSet;

use super::actions::ActionTable;
use super::language::parser::Parser;
use super::values::{name_of, named_entries, seconds};
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::name::{EntityId, Sort, fold, printed};
use crate::base::yaml::{Fields, Node, keyword};
use crate::level::rules::{Action, Condition, Rules, Sense};
use crate::level::setting::Wording;
use crate::level::story_spec::{
    Appraisal, Emotion, Ending, Facilitator, Form, LIKES, MAX_FEELING, Settings, StorySpec,
};
use episodes::{episodes, stagings, triggers};
use goals::{GoalList, INFERENCE_KEYS, LANDMARK_KEYS};
use interventions::Interventions;

pub(super) const STORY_KEYS: &[&str] = &[
    "goals",
    "endings",
    "unseen",
    "beliefs",
    "opening",
    "triggers",
    "episodes",
    "way-points",
    "constraints",
    "inferences",
    "tones",
    "without",
    "appraisal",
    "facilitator",
    "fade",
    "longest",
    "patience",
];

fn one_of<T: Copy>(node: &Node, choices: &[(&str, T)]) -> Result<T, Diagnostic> {
    let (word, words) = (keyword(node.text()?), choices.iter().map(|choice| choice.0));
    let found = choices.iter().find(|choice| choice.0 == word).map(|choice| choice.1);
    found.ok_or_else(|| node.expected(&format!("one of {}", Vec::from_iter(words).join(", "))))
}

/// Declares the feelings and goals of the characters, which must be done before any fact that may name them is read.
pub(super) fn declare_minds(story: &Fields, spec: &mut StorySpec, parser: &mut Parser) {
    let emotions = Emotion::NAMES.map(|name| parser.relations.declare(name, Some((0, MAX_FEELING)), Sense::Emotion));
    spec.emotions = emotions.to_vec();
    spec.likes = Some(parser.relations.declare(LIKES, Some((-MAX_FEELING, MAX_FEELING)), Sense::Liking));
    goals::declare(story.get("goals"), parser);
}

/// Reads the section into `spec`, once the level's own rules have been read.
pub(super) fn read(
    root: &Node,
    story: &Fields,
    rules: &Rules,
    spec: &mut StorySpec,
    actions: &mut ActionTable,
    parser: &mut Parser,
) {
    let mut goals = GoalList::read(story.get("goals"), rules, parser);
    spec.way_points = goals.add_section(story.get("way-points"), "a way-point", LANDMARK_KEYS, rules, parser);
    spec.constraints = goals.add_section(story.get("constraints"), "a constraint", LANDMARK_KEYS, rules, parser);
    spec.inferences = goals.add_section(story.get("inferences"), "an inference", INFERENCE_KEYS, rules, parser);
    spec.opening = stagings("opening", story.items("opening"), actions, parser);
    spec.triggers = triggers(story.get("triggers"), "", actions, parser);
    spec.episodes = episodes(story.get("episodes"), rules, actions, parser);
    if let Some(episodes) = story.get("episodes").filter(|_| spec.is_plotted()) {
        let error =
            Diagnostic::error("a story with `constraints` or `inferences` cannot have episodes").at(&episodes.span);
        parser.report.add(error.hint("to shape a story in episodes, use `way-points`"));
    }
    if parser.symbols.goals().is_empty() && !spec.is_plotted() && spec.has_goal {
        goals.add_winning(root, rules);
    }
    spec.endings = endings(story.get("endings"), rules, parser);
    spec.beliefs = beliefs(story.get("beliefs"), actions, parser);
    let Interventions { moving, removing, tones } =
        Interventions::read(root, story.get("tones"), rules, actions, parser);
    (spec.moving, spec.removing, spec.tones) = (moving, removing, tones);
    story.items("unseen").iter().for_each(|node| add_unseen(node, spec, parser));
    story.items("without").iter().for_each(|node| leave_out(node, rules, spec, &mut parser.report));
    spec.settings = settings(story, &mut parser.report);
    goals.warn_of_unwanted(&parser.relations, &mut parser.report);
    spec.goals = goals.goals;
}

fn settings(story: &Fields, report: &mut Report) -> Settings {
    let usual = Settings::default();
    let patience = story.value("patience", |node| node.whole(0..=1000), report);
    Settings {
        appraisal: story.value("appraisal", |node| one_of(node, Appraisal::ALL), report).unwrap_or_default(),
        facilitator: story.value("facilitator", |node| one_of(node, Facilitator::ALL), report).unwrap_or_default(),
        fade: seconds(story, "fade", report).unwrap_or(usual.fade),
        longest: seconds(story, "longest", report).unwrap_or(usual.longest),
        patience: patience.map_or(usual.patience, |places| places as usize),
    }
}

/// A story with no endings of its own ends as play does.
fn endings(section: Option<&Node>, rules: &Rules, parser: &mut Parser) -> Vec<Ending> {
    let mut endings = Vec::new();
    for (name, key, value) in named_entries(section, &mut parser.report) {
        let fields = Fields::read(value, "an ending", &["when", "at-rest", "says"], &mut parser.report);
        let at_rest = fields.value("at-rest", Node::flag, &mut parser.report).unwrap_or(false);
        if fields.get("when").is_none() && !at_rest && !fields.has_unknown_keys {
            let error = Diagnostic::error(format!("the ending `{name}` would come at once")).at(&key.span);
            parser.report.add(error.hint("add `when: [conditions]`, or `at-rest: true`"));
        }
        let (when, says) = (parser.all(fields.items("when")), parser.sentence(&fields, "says"));
        endings.push(Ending { name: printed(name), when, at_rest, says });
    }
    if endings.is_empty() {
        let of_play = [("game-over", Condition::Any(rules.fail.clone())), ("won", rules.goal.clone())];
        endings =
            of_play.map(|(name, when)| Ending { name: name.to_owned(), when, at_rest: false, says: None }).to_vec();
    }
    endings
}

/// Returns each character who has first beliefs of their own, with the number of the action that sets them.
fn beliefs(section: Option<&Node>, actions: &mut ActionTable, parser: &mut Parser) -> Vec<(EntityId, usize)> {
    let mut beliefs = Vec::new();
    for (name, key, value) in named_entries(section, &mut parser.report) {
        let (who, effects) = (parser.entity_of(key, &[Sort::Character]), parser.effects(value.items()));
        let action = Action::bare(format!("{}-believes", printed(name)), Vec::new(), effects, &key.span);
        let action = actions.add_unplayed(action, Wording::default());
        beliefs.extend(parser.report.take(who).map(|who| (who, action)));
    }
    beliefs
}

/// Reads one word of `unseen`: a relation, or the kind or name of something that hides all that it holds.
fn add_unseen(node: &Node, spec: &mut StorySpec, parser: &mut Parser) {
    let Some(word) = parser.report.take(name_of(node)) else { return };
    let (kind, entity) = (parser.symbols.kinds.get(word), parser.symbols.entity_named(word));
    match parser.relations.named(word) {
        Some(relation) => spec.unseen.push(relation),
        None if kind.is_some() || entity.is_some() => {
            spec.opaque.extend(kind.iter().flat_map(|kind| &kind.members).chain(&entity));
        }
        None => {
            let known = parser.relations.words().chain(parser.symbols.kinds_and_names());
            parser.report.add(
                Diagnostic::error(format!("no relation, kind or name `{word}`")).at(&node.span).suggest(word, known),
            );
        }
    }
}

/// Reads one word of `without`: a reaction, or `every-step`.
fn leave_out(node: &Node, rules: &Rules, spec: &mut StorySpec, report: &mut Report) {
    const CLOCK: &str = "every-step";
    let Some(word) = report.take(name_of(node)) else { return };
    let names = rules.reactions.iter().map(|reaction| reaction.name.as_str());
    match names.clone().position(|name| fold(name) == fold(word)) {
        Some(reaction) => spec.left_out.push(reaction),
        None if keyword(word) == CLOCK => spec.stops_clock = true,
        None => {
            let error = Diagnostic::error(format!("no reaction named `{word}`")).at(&node.span);
            report.add(error.suggest(word, names.chain([CLOCK])));
        }
    }
}

/// Returns the names of the heroes' actions that have chance outcomes, and warns that the planner knows only the first.
pub(super) fn left_to_chance(forms: &[Form], rules: &Rules, report: &mut Report) -> Vec<String> {
    let mut names = Vec::new();
    let is_unmeant = |form: &&Form| form.outcome.as_ref().is_some_and(|outcome| !outcome.is_meant);
    let chancy = BTreeSet::from_iter(forms.iter().filter(is_unmeant).filter_map(|form| form.base));
    for action in chancy.into_iter().filter_map(|index| rules.actions.get(index)) {
        let actors = action.parameters.first().map(|first| &first.domain.members);
        if actors.is_none_or(|actors| actors.iter().any(|&id| rules.acts_for_player(id))) {
            let text = format!("`solve` and `check` take the first outcome of `{}` for granted", action.name);
            let hint = "`check` is then undecided; write each outcome as an action of its own to have it checked";
            report.add(Diagnostic::warning(text).at(&action.span).hint(hint));
            names.push(action.name.clone());
        }
    }
    names
}
