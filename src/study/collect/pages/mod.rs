//! Builds the pages that participants see. They are made from the questionnaire alone, and never see the key.

mod questions;

use maud::{DOCTYPE, Markup, html};

pub(super) use questions::{Questions, Refusal};

use super::Questionnaire;

pub(super) const STYLE: &str = include_str!("page.css");
/// Each script comes with its address.
pub(super) const SCRIPTS: [(&str, &str); 5] = [
    ("/page.js", include_str!("page.js")),
    ("/draft.js", include_str!("draft.js")),
    ("/storage.js", include_str!("storage.js")),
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
    /// Each request from a page repeats this tag, so that none can be taken for another participant's.
    pub tag: &'a str,
}

impl Pages<'_> {
    pub fn consent(self) -> String {
        let body = html! {
            (paragraphs(&self.questionnaire.consent))
            form method="post" action=(self.address("consent")) {
                div.options {
                    label {
                        input type="checkbox" name="agree" value="yes" required;
                        span { "I have read this, and I agree to take part." }
                    }
                }
                button { "Begin" }
            }
            p.aside { "If you do not agree, close this page. Nothing about you has been recorded." }
        };
        self.page("consent", "Before you begin", body)
    }

    pub fn video(self, has_begun: bool) -> String {
        let body = html! {
            (paragraphs(&self.questionnaire.instructions))
            p { "The video plays " b { "once" } ", and cannot be wound back. The questions follow when it ends." }
            p.aside.turn { "Turn your phone sideways for a larger picture." }
            noscript { p { strong { "Please turn JavaScript on to play the video." } } }
            div.screen {
                video src=(self.address("video")) preload="auto" aria-label="The video of the study"
                    playsinline disablepictureinpicture disableremoteplayback hidden {}
                button type="button" { @if has_begun { "Continue the video" } @else { "Play the video" } }
            }
            progress value="0" aria-label="How much of the video has played" {}
            (self.leave_form())
        };
        self.page("video", "Watch the video", body)
    }

    pub fn farewell(self, has_left: bool, offers_next: bool) -> String {
        let body = html! {
            @if has_left {
                p { "You can close this page." }
            } @else {
                (paragraphs(&self.questionnaire.thanks))
                p { "Your answers are saved. You can close this page." }
            }
            @if offers_next {
                details {
                    summary { "For the researcher" }
                    form method="post" action="/next" { button.quiet { "Start the next participant" } }
                }
            }
        };
        self.page("farewell", if has_left { "You have left the study" } else { "Thank you" }, body)
    }

    fn leave_form(self) -> Markup {
        html! {
            details {
                summary { "Leave the study" }
                form method="post" action=(self.address("leave")) {
                    p {
                        "You cannot come back to it. "
                        "The parts that you have already sent are kept, and marked as unfinished."
                    }
                    button.quiet { "Leave now" }
                }
            }
        }
    }

    fn address(self, route: &str) -> String {
        format!("/{route}?tag={}", self.tag)
    }

    fn page(self, step: &str, heading: &str, body: Markup) -> String {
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
    page("Study", ["", "notice"], heading, html! { p { (text) } p { a href="/" { "Back to the study" } } })
}

/// The browser keeps what is unsent under the `tag` and the `step`.
fn page(study: &str, [tag, step]: [&str; 2], heading: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="robots" content="noindex";
                title { (heading) " · " (study) }
                link rel="stylesheet" href="/page.css";
                script type="module" src="/page.js" {}
            }
            body data-tag=(tag) data-step=(step) {
                header dir="auto" { (study) }
                main { h1 dir="auto" { (heading) } (body) }
                p role="status" {}
            }
        }
    };
    page.into_string()
}

/// An empty line starts a paragraph.
fn paragraphs(text: &str) -> Markup {
    let lines = Vec::from_iter(text.lines().map(str::trim));
    html! {
        @for (first, rest) in lines.split(|line| line.is_empty()).filter_map(|lines| lines.split_first()) {
            p dir="auto" { (first) @for line in rest { br; (line) } }
        }
    }
}
