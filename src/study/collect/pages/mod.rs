//! The pages that participants see. They are made from the questionnaire alone, and never see the key.

mod questions;

pub(super) use questions::{Questions, Refusal};

use super::Questionnaire;
use crate::base::markup::escaped;

pub(super) const STYLE: &str = include_str!("page.css");
/// Each with its address.
pub(super) const SCRIPTS: [(&str, &str); 5] = [
    ("/page.js", include_str!("page.js")),
    ("/draft.js", include_str!("draft.js")),
    ("/keeping.js", include_str!("keeping.js")),
    ("/sending.js", include_str!("sending.js")),
    ("/video.js", include_str!("video.js")),
];

pub(super) enum Notice {
    NoCookie,
    NoVideo,
    NotFound,
    Stale,
    Trouble,
}

/// The pages of one visitor.
#[derive(Clone, Copy)]
pub(super) struct Pages<'a> {
    pub questionnaire: &'a Questionnaire,
    /// Each request of a page repeats it, so that none can be taken for another participant's.
    pub tag: &'a str,
}

impl Pages<'_> {
    pub fn consent(self) -> String {
        let consent = paragraphs(&self.questionnaire.consent);
        let body = format!(include_str!("consent.html"), consent = consent, tag = self.tag);
        self.page("consent", "Before you begin", &body)
    }

    pub fn video(self, has_begun: bool) -> String {
        let label = if has_begun { "Continue the video" } else { "Play the video" };
        let instructions = paragraphs(&self.questionnaire.instructions);
        let body = format!(include_str!("video.html"), instructions = instructions, label = label, tag = self.tag);
        self.page("video", "Watch the video", &(body + &self.leaving()))
    }

    pub fn farewell(self, has_left: bool, offers_next: bool) -> String {
        let (heading, mut body) = if has_left {
            ("You have left the study", "<p>You can close this page.</p>\n".to_owned())
        } else {
            let thanks = paragraphs(&self.questionnaire.thanks);
            ("Thank you", thanks + "<p>Your answers are saved. You can close this page.</p>\n")
        };
        if offers_next {
            body += include_str!("next.html");
        }
        self.page("farewell", heading, &body)
    }

    fn leaving(self) -> String {
        format!(include_str!("leaving.html"), tag = self.tag)
    }

    fn page(self, step: &str, heading: &str, body: &str) -> String {
        page(&self.questionnaire.title, [self.tag, step], heading, body)
    }
}

pub(super) fn notice(notice: Notice) -> String {
    let (heading, text) = match notice {
        Notice::NoCookie => ("Cookies are off", "The study needs one cookie to keep your place. Please allow it."),
        Notice::NoVideo => ("There is no video to watch", "The video plays once, before the questions."),
        Notice::NotFound => ("There is no such page", "The address may have been mistyped."),
        Notice::Stale => (
            "This page is out of date",
            "It was opened for an earlier participant, or for another study, and can no longer be used.",
        ),
        Notice::Trouble => (
            "Something went wrong",
            "Your last step was not saved, but all before it was. Reload this page to try again. \
             If that does not help, please tell the researcher.",
        ),
    };
    page("Study", ["", "notice"], heading, &format!("<p>{text}</p>\n<p><a href=\"/\">Back to the study</a></p>\n"))
}

/// The browser keeps what is unsent under the `tag` and the `step`.
fn page(study: &str, [tag, step]: [&str; 2], heading: &str, body: &str) -> String {
    let (study, heading) = (escaped(study), escaped(heading));
    format!(include_str!("page.html"), study = study, tag = tag, step = step, heading = heading, body = body)
}

/// An empty line starts a paragraph.
fn paragraphs(text: &str) -> String {
    let lines = Vec::from_iter(text.lines().map(|line| escaped(line.trim())));
    let paragraphs = lines.split(String::is_empty).filter(|lines| !lines.is_empty());
    paragraphs.map(|lines| format!("<p dir=\"auto\">{}</p>\n", lines.join("<br>"))).collect()
}
