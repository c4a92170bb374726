//! Marks answers against the key, and lays them out in columns.

use crate::base::name::fold;
use crate::study::collect::participants::Answers;
use crate::study::collect::questionnaire::LEADING_COLUMNS;
use crate::study::collect::{AnswerKey, Item, Kind, Part, Study};

/// One participant's answers, wherever they were collected.
pub(super) struct Response {
    pub participant: String,
    pub camera: String,
    pub status: Status,
    pub is_synthetic: bool,
    pub answers: Answers,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Status {
    Complete,
    Pilot,
    Dropped,
}

impl Status {
    pub const ALL: [Self; 3] = [Self::Complete, Self::Pilot, Self::Dropped];

    pub fn of(is_pilot: bool, has_finished: bool) -> Self {
        match (is_pilot, has_finished) {
            (true, _) => Self::Pilot,
            (false, true) => Self::Complete,
            (false, false) => Self::Dropped,
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Complete => "complete",
            Self::Pilot => "pilot",
            Self::Dropped => "dropped",
        }
    }
}

/// Returns the header, and a row for each response.
pub(super) fn rows(study: &Study, responses: &[Response], source: &str, is_raw: bool) -> Vec<Vec<String>> {
    let (questionnaire, key) = (&study.questionnaire, &study.key);
    let is_keyed = |item: &Item| key.right_answer(item).is_some();
    let parts = Vec::from_iter(questionnaire.parts.iter().filter(|part| part.questions.iter().any(is_keyed)));
    let (keyed, unkeyed): (Vec<_>, Vec<_>) = questionnaire.items().partition(|item| is_keyed(item));
    let (scales, background): (Vec<_>, Vec<_>) = unkeyed.into_iter().partition(|item| item.kind == Kind::Scale);
    let groups = [("", scales), ("background_", background), ("", if is_raw { keyed } else { Vec::new() })];
    let items = || groups.iter().flat_map(|(prefix, items)| items.iter().map(move |item| (prefix, item)));

    let mut header = Vec::from(LEADING_COLUMNS.map(str::to_owned));
    header.extend(parts.iter().map(|part| format!("{}_correct", part.name)));
    header.extend(items().map(|(prefix, item)| format!("{prefix}{}", item.id)));
    let row = |Response { participant, camera, status, is_synthetic, answers }: &Response| {
        let synthetic = if *is_synthetic { "yes" } else { "no" };
        let mut row = Vec::from([participant.as_str(), camera, status.word(), source, synthetic].map(str::to_owned));
        row.extend(parts.iter().map(|part| percent_correct(part, key, answers).unwrap_or_default()));
        row.extend(items().map(|(_, item)| answers.get(&item.id).map(|given| given.join("; ")).unwrap_or_default()));
        row
    };
    [header].into_iter().chain(responses.iter().map(row)).collect()
}

pub(super) fn is_blank(part: &Part, answers: &Answers) -> bool {
    !part.questions.iter().any(|item| answers.contains_key(&item.id))
}

/// A skipped question is not correct, but a part with no answer at all has no score.
fn percent_correct(part: &Part, key: &AnswerKey, answers: &Answers) -> Option<String> {
    // The spacing of an option may have been tidied since it was chosen.
    let is_same = |a: &str, b: &str| fold(a).split_whitespace().eq(fold(b).split_whitespace());
    let mark = |item: &Item| {
        let right = key.right_answer(item)?;
        Some(answers.get(&item.id).is_some_and(|given| given.iter().all(|answer| is_same(answer, right))))
    };
    let marks = Vec::from_iter(part.questions.iter().filter_map(mark));
    let fraction = marks.iter().filter(|&&is_right| is_right).count() as f64 / marks.len() as f64;
    (!is_blank(part, answers)).then(|| ((fraction * 10_000.0).round() / 100.0).to_string())
}
