//! The visibility report, as a table and as a page.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::visibility::{Deed, Sighting};
use crate::base::diagnostic::printable;
use crate::study::collect::Questionnaire;

const STYLE: &str = "body{font:15px/1.4 system-ui,sans-serif;margin:2rem auto;max-width:70rem;padding:0 1rem;color:#1d1a2b}\
table{border-collapse:collapse;width:100%}th,td{border-bottom:1px solid #d9d3c6;padding:.4rem .6rem;text-align:left}\
td.shown,td.unshown{white-space:nowrap;font-variant-numeric:tabular-nums}.shown{background:#dcf3e6}.unshown{background:#fbe3dc}";

pub(crate) struct VisibilityReport<'r> {
    pub deeds: &'r [Deed],
    /// Their names.
    pub cameras: &'r [&'r str],
    pub questionnaire: &'r Questionnaire,
}

impl VisibilityReport<'_> {
    /// The question that asks about it, or why none does.
    fn fate(&self, deed: &Deed) -> String {
        let number = self.questionnaire.items().position(|item| item.text == deed.caption);
        match (deed.hindrance(self.cameras), number) {
            (Some(why), _) => format!("left out: {why}"),
            (None, Some(number)) => format!("question {}", number + 1),
            (None, None) => "spare".to_owned(),
        }
    }

    /// A row for each event and camera.
    pub fn csv(&self) -> Vec<u8> {
        let header =
            ["event", "at", "caption", "camera", "seconds_on_screen", "percent_of_frame", "result_shown", "use"];
        let mut rows = vec![header.map(str::to_owned).to_vec()];
        for (number, deed) in (1..).zip(self.deeds) {
            rows.extend(self.cameras.iter().zip(&deed.sightings).map(|(&camera, sighting)| {
                vec![
                    format!("{number}"),
                    format!("{:.1}", deed.times.start),
                    deed.caption.clone(),
                    camera.to_owned(),
                    format!("{:.1}", sighting.seconds),
                    format!("{:.2}", 100.0 * sighting.size),
                    if sighting.shows_result { "yes" } else { "no" }.to_owned(),
                    self.fate(deed),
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
                    @for deed in self.deeds {
                        tr {
                            td { (format!("{:.0}\u{a0}s", deed.times.start)) }
                            td { (deed.caption) }
                            @for sighting in &deed.sightings { (cell(sighting)) }
                            td { (self.fate(deed)) }
                        }
                    }
                }
            }
        };
        printable(&page.into_string())
    }
}

fn cell(sighting: &Sighting) -> Markup {
    let (class, mark) = if sighting.shows_result { ("shown", "✓") } else { ("unshown", "✗") };
    html! { td class=(class) { (format!("{mark} {:.1} s, {:.2}%", sighting.seconds, 100.0 * sighting.size)) } }
}
