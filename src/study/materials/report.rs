//! Writes the visibility report, as a table and as a page.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::visibility::{FilmedAction, Visibility};
use crate::base::diagnostic::printable;
use crate::study::collect::Questionnaire;

const STYLE: &str = "body{font:15px/1.4 system-ui,sans-serif;margin:2rem auto;max-width:70rem;padding:0 1rem;color:#1d1a2b}\
table{border-collapse:collapse;width:100%}th,td{border-bottom:1px solid #d9d3c6;padding:.4rem .6rem;text-align:left}\
td.shown,td.unshown{white-space:nowrap;font-variant-numeric:tabular-nums}.shown{background:#dcf3e6}.unshown{background:#fbe3dc}";

pub(crate) struct VisibilityReport<'r> {
    pub actions: &'r [FilmedAction],
    /// These are the names of the cameras.
    pub cameras: &'r [&'r str],
    pub questionnaire: &'r Questionnaire,
}

impl VisibilityReport<'_> {
    /// Names the question that asks about an action, or says why none does.
    fn usage(&self, action: &FilmedAction) -> String {
        let number = self.questionnaire.items().position(|item| item.text == action.caption);
        match (action.exclusion_reason(self.cameras), number) {
            (Some(why), _) => format!("left out: {why}"),
            (None, Some(number)) => format!("question {}", number + 1),
            (None, None) => "spare".to_owned(),
        }
    }

    /// Returns a row for each event and camera.
    pub fn csv(&self) -> Vec<u8> {
        let header =
            ["event", "at", "caption", "camera", "seconds_on_screen", "percent_of_frame", "result_shown", "use"];
        let mut rows = vec![header.map(str::to_owned).to_vec()];
        for (number, action) in (1..).zip(self.actions) {
            rows.extend(self.cameras.iter().zip(&action.visibilities).map(|(&camera, visibility)| {
                vec![
                    format!("{number}"),
                    format!("{:.1}", action.times.start),
                    action.caption.clone(),
                    camera.to_owned(),
                    format!("{:.1}", visibility.seconds),
                    format!("{:.2}", 100.0 * visibility.size),
                    if visibility.shows_result { "yes" } else { "no" }.to_owned(),
                    self.usage(action),
                ]
            }));
        }
        crate::base::table::csv(&rows)
    }

    pub fn html(&self) -> String {
        let title = &self.questionnaire.title;
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                meta charset="utf-8";
                title { (title) ": visibility" }
                style { (PreEscaped(STYLE)) }
                h1 { (title) ": what each camera shows" }
                p {
                    "For how long each deed is on screen, and how much of the frame its actor and objects then fill. "
                    "A tick means that its result can be seen, as it is done or later."
                }
                table {
                    tr { th { "At" } th { "Event" } @for camera in self.cameras { th { (camera) } } th { "Use" } }
                    @for action in self.actions {
                        tr {
                            td { (format!("{:.0}\u{a0}s", action.times.start)) }
                            td { (action.caption) }
                            @for visibility in &action.visibilities { (cell(visibility)) }
                            td { (self.usage(action)) }
                        }
                    }
                }
            }
        };
        printable(&page.into_string())
    }
}

fn cell(visibility: &Visibility) -> Markup {
    let (class, mark) = if visibility.shows_result { ("shown", "✓") } else { ("unshown", "✗") };
    html! { td class=(class) { (format!("{mark} {:.1} s, {:.2}%", visibility.seconds, 100.0 * visibility.size)) } }
}
