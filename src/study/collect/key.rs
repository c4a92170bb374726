//! Reads and writes `key.yaml`, which has the right answers and the camera of each video. None of it may reach a
//! browser.

use std::path::Path;

use super::QUESTIONNAIRE_FILE;
use super::file::{self, FORMAT, filled_text, required, scalar};
use super::questionnaire::{Item, Kind, Questionnaire};
use crate::base::diagnostic::{Diagnostic, Error, Report};
use crate::base::name::{fold, is_name};
use crate::base::yaml::{Fields, Node};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct AnswerKey {
    /// Each video has a file name and a camera.
    pub videos: Vec<(String, String)>,
    /// Every video is this long.
    pub seconds: f32,
    /// Each scored question has its id here, with its right option.
    pub answers: Vec<(String, String)>,
}

impl AnswerKey {
    pub fn right_answer(&self, item: &Item) -> Option<&str> {
        self.answers.iter().find(|(id, _)| *id == item.id).map(|(_, option)| option.as_str())
    }

    pub fn to_yaml(&self) -> String {
        let pairs = |pairs: &[(String, String)]| {
            String::from_iter(pairs.iter().map(|(key, value)| format!("  {}: {}\n", scalar(key), scalar(value))))
        };
        format!(
            "# Keep this file from participants.\nformat: {FORMAT}\n\n\
             # The camera of each video.\nvideos:\n{}\n\
             # The length of the videos. No question is shown until this long after a video starts.\nseconds: {}\n\n\
             # The right option of each scored question. These may be corrected at any time.\n\
             # To stop scoring a question, add its id to a list: `unscored: [ID]`.\nanswers:\n{}",
            pairs(&self.videos),
            self.seconds,
            pairs(&self.answers)
        )
    }

    /// If a questionnaire lies beside it, the key is checked against that, and keeps only the answers to its questions.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let beside = path.with_file_name(QUESTIONNAIRE_FILE);
        let questionnaire = beside.exists().then(|| Questionnaire::read(&beside)).transpose()?;
        let keys = ["format", "videos", "seconds", "answers", "unscored"];
        file::read(path, "an answer key", &keys, |root, fields, report| {
            let videos = report.take(required(root, fields, "videos").and_then(videos)).unwrap_or_default();
            let seconds = required(root, fields, "seconds").and_then(|node| node.within(0.01..=86_400.0));
            let seconds = report.take(seconds).unwrap_or_default();
            let written = fields.value("answers", Node::entries, report).unwrap_or_default();
            let answers = match &questionnaire {
                Some(questionnaire) => answers_to(questionnaire, written, fields, report),
                None => {
                    let pair = |(id, option): &(Node, Node)| Ok((id.text()?.to_owned(), filled_text(option)?));
                    written.iter().filter_map(|entry| report.take(pair(entry))).collect()
                }
            };
            Self { videos, seconds, answers }
        })
    }
}

fn videos(node: &Node) -> Result<Vec<(String, String)>, Diagnostic> {
    let mut videos: Vec<(String, String)> = Vec::new();
    for (file, camera) in node.entries()? {
        // With no `/` or `.` in it, a name cannot lead out of the folder.
        if !file.text()?.strip_suffix(".mp4").is_some_and(is_name) {
            return Err(file.expected("a file name such as `a.mp4`").hint("the videos lie in the folder `videos`"));
        }
        let name = filled_text(camera)?;
        if videos.iter().any(|(_, other)| fold(other) == fold(&name)) {
            return Err(Diagnostic::error(format!("two videos have the camera `{name}`")).at(&camera.span));
        }
        videos.push((file.text()?.to_owned(), name));
    }
    if videos.is_empty() {
        return Err(Diagnostic::error("the key lists no video").at(&node.span).hint("write `a.mp4: CAMERA`"));
    }
    Ok(videos)
}

fn answers_to(
    questionnaire: &Questionnaire,
    written: &[(Node, Node)],
    fields: &Fields,
    report: &mut Report,
) -> Vec<(String, String)> {
    let names = |node: &Node, item: &Item| node.text().is_ok_and(|id| fold(id) == fold(&item.id));
    let entry = |item: &Item| written.iter().find(|(id, _)| names(id, item));
    let unscored = fields.items("unscored");
    for node in unscored.iter().filter(|node| !questionnaire.items().any(|item| names(node, item))) {
        let ids = questionnaire.items().map(|item| item.id.as_str());
        report.add(node.expected("the id of a question").suggest(node.text().unwrap_or_default(), ids));
    }
    let mut answers = Vec::new();
    for part in &questionnaire.parts {
        // Parts such as the background have choices too, but no right ones.
        let Some((neighbour, _)) = part.questions.iter().find_map(entry) else { continue };
        for item in part.questions.iter().filter(|item| !unscored.iter().any(|node| names(node, item))) {
            match (entry(item), &item.kind) {
                (Some((_, option)), _) => {
                    answers.extend(report.take(right_option(item, option)).map(|option| (item.id.clone(), option)));
                }
                (None, Kind::Choice(_)) => {
                    let (id, part) = (&item.id, &part.name);
                    let error = Diagnostic::error(format!("the key has no answer to `{id}`, of the part `{part}`"));
                    report.add(error.at(&neighbour.span).hint(format!("add `{id}: OPTION`, or `unscored: [{id}]`")));
                }
                (None, _) => {}
            }
        }
    }
    answers
}

/// Returns the option in the questionnaire's spelling.
fn right_option(item: &Item, node: &Node) -> Result<String, Diagnostic> {
    let Kind::Choice(options) = &item.kind else {
        let error =
            Diagnostic::error(format!("`{}` is a {} question, and cannot be scored", item.id, item.kind.word()));
        return Err(error.at(&node.span).hint("only a `choice` has a right answer"));
    };
    let text = node.text()?;
    options.iter().find(|option| fold(option) == fold(text)).cloned().ok_or_else(|| {
        let error = Diagnostic::error(format!("`{text}` is not an option of `{}`", item.id));
        error.at(&node.span).hint(format!("use one of: {}", options.join(", ")))
    })
}
