//! The `story` section.

use std::collections::BTreeSet;

use super::Reader;
use super::episodes::removal;
use super::goals::{INFERENCE_KEYS, LANDMARK_KEYS};
use super::logic::Declared;
use super::names::name_of;
use crate::base::diagnostic::Diagnostic;
use crate::base::name::{Sort, fold, printed};
use crate::base::text_file;
use crate::base::yaml::{self, Fields, Node, keyword};
use crate::level::rules::{Action, Condition, Domain, Effect, Fact, Parameter, Sense, Term};
use crate::level::setting::Wording;
use crate::level::story_spec::{Appraisal, Emotion, Ending, Facilitator, Form, LIKES, STRONGEST, Settings, Tone};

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
const TONES: &str = include_str!("tones.yaml");

fn one_of<T: Copy>(node: &Node, choices: &[(&str, T)]) -> Result<T, Diagnostic> {
    let (word, words) = (keyword(node.text()?), choices.iter().map(|choice| choice.0));
    let found = choices.iter().find(|choice| choice.0 == word).map(|choice| choice.1);
    found.ok_or_else(|| node.expected(&format!("one of {}", Vec::from_iter(words).join(", "))))
}

impl Reader {
    /// Before anything that may mention them.
    pub(super) fn declare_minds(&mut self, story: &Fields) {
        let emotions = Emotion::NAMES.map(|name| self.relations.declare(name, Some((0, STRONGEST)), Sense::Emotion));
        self.story_spec.emotions = emotions.to_vec();
        self.story_spec.likes = Some(self.relations.declare(LIKES, Some((-STRONGEST, STRONGEST)), Sense::Liking));
        self.declare_goals(story.get("goals"));
    }

    pub(super) fn story(&mut self, root: &Node, story: &Fields) {
        self.goals(story.get("goals"));
        self.story_spec.way_points = self.goal_section(story.get("way-points"), "a way-point", LANDMARK_KEYS);
        self.story_spec.constraints = self.goal_section(story.get("constraints"), "a constraint", LANDMARK_KEYS);
        self.story_spec.inferences = self.goal_section(story.get("inferences"), "an inference", INFERENCE_KEYS);
        self.story_spec.opening = self.stagings("opening", story.items("opening"));
        self.story_spec.triggers = self.triggers(story.get("triggers"), "");
        self.episodes(story.get("episodes"));
        if let Some(episodes) = story.get("episodes").filter(|_| self.story_spec.is_plotted()) {
            let error =
                Diagnostic::error("a story with `constraints` or `inferences` cannot have episodes").at(&episodes.span);
            self.report.add(error.hint("to shape a story in episodes, use `way-points`"));
        }
        if self.names.goals.is_empty() && !self.story_spec.is_plotted() && self.story_spec.has_goal {
            self.add_winning(root);
        }
        self.endings(story.get("endings"));
        self.beliefs(story.get("beliefs"));
        self.interventions(root, story.get("tones"));
        story.items("unseen").iter().for_each(|node| self.unseen(node));
        story.items("without").iter().for_each(|node| self.leave_out(node));
        self.story_spec.settings = self.story_settings(story);
        self.warn_of_idle_goals();
    }

    fn story_settings(&mut self, story: &Fields) -> Settings {
        let usual = Settings::default();
        let patience = story.value("patience", |node| node.whole(0..=1000), &mut self.report);
        Settings {
            appraisal: story
                .value("appraisal", |node| one_of(node, Appraisal::ALL), &mut self.report)
                .unwrap_or_default(),
            facilitator: story
                .value("facilitator", |node| one_of(node, Facilitator::ALL), &mut self.report)
                .unwrap_or_default(),
            fade: self.seconds(story, "fade").unwrap_or(usual.fade),
            longest: self.seconds(story, "longest").unwrap_or(usual.longest),
            patience: patience.map_or(usual.patience, |places| places as usize),
        }
    }

    /// With none of its own, a story ends as play does.
    fn endings(&mut self, section: Option<&Node>) {
        for (name, key, value) in self.section(section) {
            let fields = Fields::read(value, "an ending", &["when", "at-rest", "says"], &mut self.report);
            let at_rest = fields.value("at-rest", Node::flag, &mut self.report).unwrap_or(false);
            if fields.get("when").is_none() && !at_rest && !fields.has_unknown_keys {
                let error = Diagnostic::error(format!("the ending `{name}` would come at once")).at(&key.span);
                self.report.add(error.hint("add `when: [conditions]`, or `at-rest: true`"));
            }
            let (when, says) = (self.all(fields.items("when")), self.sentence(&fields, "says"));
            self.story_spec.endings.push(Ending { name: printed(name), when, at_rest, says });
        }
        if self.story_spec.endings.is_empty() {
            let of_play = [("game-over", Condition::Any(self.rules.fail.clone())), ("won", self.rules.goal.clone())];
            self.story_spec.endings =
                of_play.map(|(name, when)| Ending { name: name.to_owned(), when, at_rest: false, says: None }).to_vec();
        }
    }

    fn beliefs(&mut self, section: Option<&Node>) {
        for (name, key, value) in self.section(section) {
            let (who, effects) = (self.entity_of(key, &[Sort::Character]), self.effects(value.items()));
            let action = Action::bare(format!("{}-believes", printed(name)), Vec::new(), effects, &key.span);
            let action = self.add_unplayed(action, Wording::default(), Form::default());
            self.story_spec.beliefs.extend(self.report.take(who).map(|who| (who, action)));
        }
    }

    /// A relation, or a kind or name of what hides all that it holds.
    fn unseen(&mut self, node: &Node) {
        let Some(word) = self.report.take(name_of(node)) else { return };
        let (kind, entity) = (self.names.kinds.get(&fold(word)), self.names.entities.get(&fold(word)));
        match self.relations.named(word) {
            Some(relation) => self.story_spec.unseen.push(relation),
            None if kind.is_some() || entity.is_some() => {
                self.story_spec.opaque.extend(kind.iter().flat_map(|kind| &kind.members).chain(entity));
            }
            None => {
                let known = self
                    .relations
                    .words()
                    .chain(self.names.kinds.keys().chain(self.names.entities.keys()).map(String::as_str));
                self.report.add(
                    Diagnostic::error(format!("no relation, kind or name `{word}`"))
                        .at(&node.span)
                        .suggest(word, known),
                );
            }
        }
    }

    fn leave_out(&mut self, node: &Node) {
        const CLOCK: &str = "every-step";
        let Some(word) = self.report.take(name_of(node)) else { return };
        let names = self.rules.reactions.iter().map(|reaction| reaction.name.as_str());
        match names.clone().position(|name| fold(name) == fold(word)) {
            Some(reaction) => self.story_spec.left_out.push(reaction),
            None if keyword(word) == CLOCK => self.story_spec.stops_clock = true,
            None => {
                let error = Diagnostic::error(format!("no reaction named `{word}`")).at(&node.span);
                self.report.add(error.suggest(word, names.chain([CLOCK])));
            }
        }
    }

    /// The level's own tones come first, and so win.
    fn interventions(&mut self, root: &Node, tones: Option<&Node>) {
        let (what, room) =
            (self.rules.any_of("what", Sort::is_movable), self.rules.any_of("room", |sort| sort == Sort::Room));
        let put = Effect::Add(Fact::In { what: Term::Parameter(0), room: Term::Parameter(1) });
        let moving = Action::bare("move".to_owned(), vec![what.clone(), room], vec![put], &root.span);
        let removing =
            Action::bare("remove".to_owned(), vec![what], removal(Term::Parameter(0), 1, &self.rules), &root.span);
        [self.story_spec.moving, self.story_spec.removing] =
            [moving, removing].map(|action| self.add_unplayed(action, Wording::default(), Form::default()));
        let built_in =
            yaml::parse(&text_file::decode("the built-in tones", TONES.as_bytes(), &mut self.report), &mut self.report);
        for section in [tones, built_in.as_ref()] {
            self.section(section).into_iter().for_each(|(name, key, value)| self.tone(name, key, value));
        }
    }

    fn tone(&mut self, name: &str, key: &Node, value: &Node) {
        let fields = Fields::read(value, "a tone", &["aliases", "effects"], &mut self.report);
        self.scope.extend(["who", "speaker"].map(|name| Declared {
            folded: name.to_owned(),
            sorts: vec![Sort::Character],
            kinds: vec![Sort::Character.word().to_owned()],
        }));
        let effects = self.effects(fields.items("effects"));
        self.scope.clear();
        let mut names = [vec![fold(name)], self.words(fields.items("aliases"))].concat();
        if let Some(own) = self.story_spec.tones.iter_mut().find(|own| own.names[0] == names[0]) {
            return own.names.append(&mut names);
        }
        let [who, speaker] = ["who", "speaker"].map(|name| self.rules.any_of(name, |sort| sort == Sort::Character));
        // A voice from nowhere counts as the hearer's own.
        let nobody = Parameter { name: speaker.name.clone(), domain: Domain { members: Vec::new(), outer: vec![0] } };
        let alone = Effect::Each { parameters: vec![nobody], condition: Condition::default(), then: effects.clone() };
        let [voiced, spoken] = [("voice", vec![who.clone()], vec![alone]), ("say", vec![who, speaker], effects)].map(
            |(verb, parameters, effects)| {
                self.add_unplayed(
                    Action::bare(format!("{verb}-{}", names[0]), parameters, effects, &key.span),
                    Wording::default(),
                    Form::default(),
                )
            },
        );
        self.story_spec.tones.push(Tone { names, voiced, spoken });
    }

    fn warn_of_idle_goals(&mut self) {
        let goals = &self.story_spec.goals;
        for (index, goal) in goals.iter().enumerate() {
            let is_refinement = goals.iter().any(|other| other.by.contains(&index));
            if goal.wanted.is_some_and(|wanted| !self.relations.is_set(wanted)) && !is_refinement {
                let warning = Diagnostic::warning(format!("nobody ever wants `{}`", goal.name)).at(&goal.span);
                self.report.add(
                    warning
                        .hint(format!("put `NAME wants {}` in `facts` or an effect, or the goal in a `by`", goal.name)),
                );
            }
        }
    }

    /// Where a hero's action has chance outcomes, the planner knows only the first of them.
    pub(super) fn note_luck(&mut self) {
        let is_unmeant = |form: &&Form| form.outcome.as_ref().is_some_and(|outcome| !outcome.is_meant);
        let chancy = BTreeSet::from_iter(self.story_spec.forms.iter().filter(is_unmeant).filter_map(|form| form.base));
        for action in chancy.into_iter().filter_map(|index| self.rules.actions.get(index)) {
            let actors = action.parameters.first().map(|first| &first.domain.members);
            if self.story_spec.has_goal
                && actors.is_none_or(|actors| actors.iter().any(|&id| self.rules.acts_for_player(id)))
            {
                let text = format!("`solve` and `check` take the first outcome of `{}` for granted", action.name);
                let hint = "`check` is then undecided; write each outcome as an action of its own to have it checked";
                self.report.add(Diagnostic::warning(text).at(&action.span).hint(hint));
                self.story_spec.left_to_chance.push(action.name.clone());
            }
        }
    }
}
