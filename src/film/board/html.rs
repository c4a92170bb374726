//! `index.html`: every panel, with no script and nothing fetched from elsewhere.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::charts::Chart;
use super::drawn::DrawnStoryline;
use super::panel_record::PanelRecord;
use super::pdf::PDF;
use super::verdict::{paragraphs, quoted};
use crate::base::diagnostic::printable;
use crate::level::setting::Setting;

pub(crate) const INDEX: &str = "index.html";

/// `summary` is a sentence about the whole level, and `verdict` a report in plain text, which may be empty.
pub(super) fn index(
    setting: &Setting,
    summary: &str,
    verdict: &str,
    drawn: &[DrawnStoryline],
    charts: &[Chart],
) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { (setting.title) }
            style { (PreEscaped(include_str!("page.css"))) }
            h1 { (setting.title) }
            p { (summary) " " a href=(PDF) { "Open the PDF" } "." }
            @for (indent, text) in paragraphs(verdict) {
                @if indent == 0 {
                    h3 { (quoted(text)) }
                } @else {
                    p.report style={ "margin-left: " (indent) "ch" } { (quoted(text)) }
                }
            }
            nav { ul { @for one in drawn { (card(one, drawn)) } } }
            @for one in drawn { (section(one)) }
            h2 { "Charts" }
            @for one in charts { (chart(&one.file, &one.title, one.key)) }
            footer { (setting.byline()) }
        }
    };
    // Escaping lets control characters through, which a browser may show as boxes.
    printable(&page.into_string()) + "\n"
}

fn card(one: &DrawnStoryline, all: &[DrawnStoryline]) -> Markup {
    html! {
        li {
            a href={ "#" (one.storyline.id) } {
                @for cover in one.telling_panels(all, 1) { (picture(&one.panels[cover])) }
                (one.storyline.title())
            }
        }
    }
}

fn section(one: &DrawnStoryline) -> Markup {
    html! {
        section id=(one.storyline.id) {
            h2 {
                (one.storyline.title()) " "
                small {
                    (one.storyline.measure()) " · pages"
                    @for (index, file) in one.page_files.iter().enumerate() { " " a href=(file) { (index + 1) } }
                }
            }
            ol.panels { @for (index, panel) in one.panels.iter().enumerate() { li { (figure(index + 1, panel)) } } }
            @if let Some(file) = &one.chart_file { (chart(file, "What makes what possible", "")) }
        }
    }
}

fn figure(number: usize, panel: &PanelRecord) -> Markup {
    html! {
        figure {
            b.number { (number) }
            span.shot { (panel.shot) }
            a href=(panel.image) { (picture(panel)) }
            figcaption {
                p dir="auto" { (panel.caption) }
                @for text in &panel.changes {
                    span.chip.gain[text.starts_with('+')].loss[text.starts_with('−')] { (text) }
                }
            }
        }
    }
}

fn picture(panel: &PanelRecord) -> Markup {
    let [width, height] = panel.pixels;
    html! { img src=(panel.image) alt=(panel.caption) width=(width) height=(height) loading="lazy"; }
}

fn chart(file: &str, title: &str, key: &str) -> Markup {
    html! {
        h3 { (title) }
        p { (key) }
        a href=(file) { img.chart src=(file) alt=(title) loading="lazy"; }
    }
}
