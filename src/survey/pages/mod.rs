//! The pages that participants see. They are made from the questionnaire alone, and never see the key.

mod questions;

pub(super) use questions::Questions;

use super::Questionnaire;
use crate::markup::escaped;

pub(super) const STYLE: &str = include_str!("page.css");
pub(super) const SCRIPT: &str = include_str!("page.js");

const LEAVING: &str = include_str!("leaving.html");

pub(super) enum Notice {
    NoCookie,
    NoVideo,
    NotFound,
    Trouble,
}

pub(super) fn consent(questionnaire: &Questionnaire) -> String {
    let body = format!(include_str!("consent.html"), consent = paragraphs(&questionnaire.consent));
    page(&questionnaire.title, "Before you begin", &body)
}

pub(super) fn video(questionnaire: &Questionnaire, has_begun: bool) -> String {
    let label = if has_begun { "Continue the video" } else { "Play the video" };
    let body =
        format!(include_str!("video.html"), instructions = paragraphs(&questionnaire.instructions), label = label);
    page(&questionnaire.title, "Watch the video", &(body + LEAVING))
}

pub(super) fn farewell(questionnaire: &Questionnaire, has_left: bool, offers_next: bool) -> String {
    let (heading, mut body) = if has_left {
        ("You have left the study", "<p>You can close this page.</p>\n".to_owned())
    } else {
        ("Thank you", paragraphs(&questionnaire.thanks) + "<p>Your answers are saved. You can close this page.</p>\n")
    };
    if offers_next {
        body += include_str!("next.html");
    }
    page(&questionnaire.title, heading, &body)
}

pub(super) fn notice(notice: Notice) -> String {
    let (heading, text) = match notice {
        Notice::NoCookie => ("Cookies are off", "The study needs one cookie to keep your place. Please allow it."),
        Notice::NoVideo => ("There is no video to watch", "The video plays once, before the questions."),
        Notice::NotFound => ("There is no such page", "The address may have been mistyped."),
        Notice::Trouble => (
            "Something went wrong",
            "Your last step was not saved, but all before it was. Reload this page to try again. \
             If that does not help, please tell the researcher.",
        ),
    };
    page("Study", heading, &format!("<p>{text}</p>\n<p><a href=\"/\">Back to the study</a></p>\n"))
}

fn page(study: &str, heading: &str, body: &str) -> String {
    format!(include_str!("page.html"), study = escaped(study), heading = escaped(heading), body = body)
}

/// An empty line starts a paragraph.
fn paragraphs(text: &str) -> String {
    let lines = Vec::from_iter(text.lines().map(|line| escaped(line.trim())));
    let paragraphs = lines.split(String::is_empty).filter(|lines| !lines.is_empty());
    paragraphs.map(|lines| format!("<p dir=\"auto\">{}</p>\n", lines.join("<br>"))).collect()
}
