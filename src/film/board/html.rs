//! `index.html`: every panel, with no script and nothing fetched from elsewhere.

use super::charts::Chart;
use super::panel_record::PanelRecord;
use super::verdict::{paragraphs, quoted};
use super::{Job, PDF, Storyline, StorylineRecord, overview};
use crate::base::markup::escaped;

fn picture(panel: &PanelRecord) -> String {
    format!(
        r#"<img src="{}" alt="{}" width="{}" height="{}" loading="lazy">"#,
        panel.image,
        escaped(&panel.caption),
        panel.pixels[0],
        panel.pixels[1]
    )
}

fn figure((index, panel): (usize, &PanelRecord)) -> String {
    let chip = |text: &String| {
        let tone =
            [("+", " gain"), ("−", " loss")].iter().find(|(sign, _)| text.starts_with(sign)).map_or("", |tone| tone.1);
        format!(r#"<span class="chip{tone}">{}</span>"#, escaped(text))
    };
    format!(
        "<li><figure><b class=\"number\">{}</b><span class=\"shot\">{}</span><a href=\"{}\">{}</a>\
         <figcaption><p dir=\"auto\">{}</p>{}</figcaption></figure></li>\n",
        index + 1,
        escaped(&panel.shot),
        panel.image,
        picture(panel),
        escaped(&panel.caption),
        String::from_iter(panel.changes.iter().map(chip)),
    )
}

fn chart(file: &str, title: &str, key: &str) -> String {
    format!(
        "<h3>{title}</h3><p>{key}</p><a href=\"{file}\"><img class=\"chart\" src=\"{file}\" alt=\"{title}\" loading=\"lazy\"></a>\n"
    )
}

fn review(report: &str) -> String {
    let paragraph = |(indent, text): (usize, &str)| match (indent, escaped(&quoted(text))) {
        (0, text) => format!("<h3>{text}</h3>\n"),
        (_, text) => format!("<p class=\"report\" style=\"margin-left: {indent}ch\">{text}</p>\n"),
    };
    paragraphs(report).map(paragraph).collect()
}

fn section((storyline, drawn): (&Storyline, &StorylineRecord)) -> String {
    let pages = (1..).zip(&drawn.pages).map(|(number, page): (usize, _)| format!(" <a href=\"{page}\">{number}</a>"));
    format!(
        "<section id=\"{}\"><h2>{} <small>{} · pages{}</small></h2>\n<ol class=\"panels\">\n{}</ol>{}</section>\n",
        storyline.id,
        escaped(&storyline.title()),
        storyline.measure(),
        String::from_iter(pages),
        String::from_iter(drawn.panels.iter().enumerate().map(figure)),
        String::from_iter(drawn.chart.iter().map(|file| chart(file, "What makes what possible", ""))),
    )
}

pub(super) fn index(job: &Job, storylines: &[Storyline], drawn: &[StorylineRecord], charts: &[Chart]) -> String {
    let card = |(storyline, one): (&Storyline, &StorylineRecord)| {
        let cover = overview::telling_panels(drawn, one, 1).first().map(|&panel| picture(&one.panels[panel]));
        format!(
            "<li><a href=\"#{}\">{}{}</a></li>\n",
            storyline.id,
            cover.unwrap_or_default(),
            escaped(&storyline.title())
        )
    };
    let setting = job.stage.setting;
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{}</style>\n<h1>{title}</h1>\n<p>{} <a href=\"{PDF}\">Open the PDF</a>.</p>\n\
         {}<nav><ul>\n{}</ul></nav>\n{}<h2>Charts</h2>\n{}<footer>{}</footer>\n</html>\n",
        include_str!("page.css"),
        escaped(&job.summary),
        review(&job.review),
        String::from_iter(storylines.iter().zip(drawn).map(card)),
        String::from_iter(storylines.iter().zip(drawn).map(section)),
        String::from_iter(charts.iter().map(|one| chart(&one.file, &one.title, one.key))),
        escaped(&setting.byline()),
        title = escaped(&setting.title),
    )
}
