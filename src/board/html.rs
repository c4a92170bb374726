//! `index.html`: every panel, with no script and nothing fetched from elsewhere.

use super::panel::Record;
use super::{Drawn, Job, PDF, Storyline, overview};
use crate::markup::escaped;

fn picture(panel: &Record) -> String {
    format!(r#"<img src="{}" alt="{}" width="1248" height="702" loading="lazy">"#, panel.image, escaped(&panel.caption))
}

fn figure((index, panel): (usize, &Record)) -> String {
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

fn section((storyline, drawn): (&Storyline, &Drawn)) -> String {
    let pages = (1..).zip(&drawn.pages).map(|(number, page): (usize, _)| format!(" <a href=\"{page}\">{number}</a>"));
    format!(
        "<section id=\"{}\"><h2>{} <small>cost {} · pages{}</small></h2>\n<ol class=\"panels\">\n{}</ol></section>\n",
        storyline.id,
        escaped(&storyline.title()),
        storyline.cost,
        String::from_iter(pages),
        String::from_iter(drawn.panels.iter().enumerate().map(figure)),
    )
}

pub(super) fn index(job: &Job, storylines: &[Storyline], drawn: &[Drawn]) -> String {
    let card = |(storyline, one): (&Storyline, &Drawn)| {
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
         <nav><ul>\n{}</ul></nav>\n{}<footer>{}</footer>\n</html>\n",
        include_str!("page.css"),
        escaped(&job.summary),
        String::from_iter(storylines.iter().zip(drawn).map(card)),
        String::from_iter(storylines.iter().zip(drawn).map(section)),
        escaped(&setting.byline()),
        title = escaped(&setting.title),
    )
}
