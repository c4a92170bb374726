//! Builds the questionnaire, in four parts: what the protagonist did, what the others did, relationships, and
//! background.

use std::collections::BTreeSet;

use super::{Distractor, FilmedAction};
use crate::base::name::EntityId;
use crate::base::random::Random;
use crate::film::stage::Stage;
use crate::level::story::Story;
use crate::level::wording::captions::capitalised;
use crate::study::collect::{Item, Kind, Part, Questionnaire};

/// In each of the first two parts, at most this many statements are true, and about as many are false.
const MAX_TRUE: usize = 6;
const MIN_FALSE: usize = 2;
const MAX_SCALES: usize = 10;
const YES: &str = "Yes";
const NO: &str = "No";

const CONSENT: &str = "You will watch a short film without sound, and then answer questions about it and about yourself. \
    We keep your answers and when you gave them, but not your name. Taking part is up to you, and you may stop at any time.";
const THANKS: &str = "Thank you for taking part.";

pub(crate) struct QuestionnaireBuilder<'e> {
    pub stage: &'e Stage<'e>,
    pub story: &'e Story,
    pub protagonist: EntityId,
    pub actions: &'e [FilmedAction],
    pub distractors: &'e [Distractor],
    pub random: Random,
}

fn words(all: &[&str]) -> Vec<String> {
    all.iter().map(|&word| word.to_owned()).collect()
}

impl QuestionnaireBuilder<'_> {
    /// Returns the questionnaire with the right answers, by id. A part with nothing true or nothing false to ask about
    /// is left out.
    pub fn questionnaire(&mut self) -> (Questionnaire, Vec<(String, String)>) {
        let (label, mut answers) = (&self.stage.setting.entity(self.protagonist).label, Vec::new());
        let mut parts = vec![
            self.statements(
                true,
                "protagonist",
                format!("What did {label} do? Say whether each of these happened."),
                &mut answers,
            ),
            self.statements(
                false,
                "others",
                "What did the others do? Say whether each of these happened.".to_owned(),
                &mut answers,
            ),
            self.relationships(),
            background(),
        ];
        parts.retain(|part| !part.questions.is_empty());
        let questionnaire = Questionnaire {
            title: self.stage.setting.title.clone(),
            consent: CONSENT.to_owned(),
            instructions: format!("The film follows {label}. It plays only once, so watch closely what everyone does."),
            thanks: THANKS.to_owned(),
            parts,
        };
        (questionnaire, answers)
    }

    fn statements(&mut self, is_own: bool, name: &str, title: String, answers: &mut Vec<(String, String)>) -> Part {
        let shown = self
            .actions
            .iter()
            .filter(|action| action.is_shown_by_all() && (action.actor == self.protagonist) == is_own);
        let mut real =
            self.random.shuffled(Vec::from_iter(BTreeSet::from_iter(shown.map(|action| action.caption.as_str()))));
        real.truncate(MAX_TRUE);
        // A distractor about someone who is never seen would be no test.
        let fits = |distractor: &&Distractor| {
            (distractor.actor == self.protagonist) == is_own
                && self.actions.iter().any(|action| action.actor == distractor.actor)
        };
        let distractors = self.random.shuffled(self.distractors.iter().filter(fits).collect());
        let repeats = |nth: usize| {
            distractors[..nth].iter().filter(|other| other.verb == distractors[nth].verb).take(MAX_TRUE).count()
        };
        let mut order = Vec::from_iter(0..distractors.len());
        order.sort_by_cached_key(|&nth| repeats(nth) + usize::from(distractors[nth].is_borrowed) * 2);
        // With nothing false among them, to say yes to all would score in full.
        real.retain(|_| !distractors.is_empty());
        let count = if real.is_empty() { 0 } else { real.len().max(MIN_FALSE) };
        let made_up = order.iter().take(count).map(|&nth| (distractors[nth].caption.as_str(), NO));
        let all = self.random.shuffled(real.iter().map(|&text| (text, YES)).chain(made_up).collect());
        let item = |(number, (text, answer)): (usize, (&str, &str))| {
            let id = format!("{name}_{number}");
            answers.push((id.clone(), answer.to_owned()));
            Item { id, text: text.to_owned(), kind: Kind::Choice(words(&[YES, NO, "Not sure"])), is_optional: false }
        };
        Part { name: name.to_owned(), title, questions: (1..).zip(all).map(item).collect() }
    }

    /// Asks about the protagonist and the two others who do the most.
    fn relationships(&self) -> Part {
        let (setting, own) = (self.stage.setting, self.protagonist);
        let mut others = Vec::from_iter(self.stage.rules.characters().filter(|&other| other != own));
        let part_of = |other: &EntityId| self.story.events.iter().filter(|event| event.binding.contains(other)).count();
        others.retain(|other| part_of(other) > 0);
        others.sort_by_key(|other| std::cmp::Reverse(part_of(other)));
        others.truncate(2);
        let (name, label) = (|id: EntityId| &setting.entity(id).name, |id: EntityId| &setting.entity(id).label);
        let pair = |(who, verb, whom): (EntityId, &str, EntityId)| {
            (format!("{}_{verb}_{}", name(who), name(whom)), format!("{} {verb} {}.", label(who), label(whom)))
        };
        let with_each =
            others.iter().flat_map(|&other| [(own, "likes", other), (own, "helps", other), (other, "likes", own)]);
        let between = others.array_windows().map(|&[first, second]| (second, "likes", first));
        let wish = |&who: &EntityId| {
            let wish = self
                .story
                .events
                .iter()
                .rev()
                .filter_map(|event| event.wishes.first())
                .find(|wish| wish.owner == who)?;
            Some((format!("{}_wants", name(who)), format!("{} wants to {}.", label(who), wish.words)))
        };
        let all =
            with_each.chain(between).map(pair).chain([own].iter().chain(&others).filter_map(wish)).collect::<Vec<_>>();
        let item =
            |(id, text): (String, String)| Item { id, text: capitalised(&text), kind: Kind::Scale, is_optional: false };
        Part {
            name: "relationships".to_owned(),
            title: "How far do you agree?".to_owned(),
            questions: all.into_iter().take(MAX_SCALES).map(item).collect(),
        }
    }
}

fn background() -> Part {
    let choice = |options: &[&str]| Kind::Choice(words(options));
    let genres =
        ["First-person games", "Third-person games", "Strategy or simulation games, seen from above", "Other games"];
    let questions = [
        ("age", "How old are you?", choice(&["Under 18", "18 to 25", "26 to 35", "36 to 50", "Over 50"])),
        ("gender", "What is your gender?", choice(&["Woman", "Man", "Another"])),
        (
            "plays",
            "How often do you play video games?",
            choice(&["Never", "Now and then", "Every week", "Every other day", "Every day"]),
        ),
        ("genres", "Which kinds do you play, or have you played?", Kind::Choices(words(&genres))),
    ];
    let item = |(id, text, kind): (&str, &str, Kind)| Item {
        id: id.to_owned(),
        text: text.to_owned(),
        kind,
        is_optional: true,
    };
    Part { name: "background".to_owned(), title: "About you".to_owned(), questions: questions.map(item).into() }
}
