//! The calls of the view that directs a film. One film at a time is kept planned, on a thread of its own.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::json;

use super::actor::Actor;
use super::files::changed;
use super::news::problem;
use super::routes::Reply;
use super::subject::Subject;
use super::{Bench, locked};
use crate::base::diagnostic::Error;
use crate::project::interactive::{Choice, FilmEditor, Viewpoint};

pub(super) struct OpenFilm {
    edition: u64,
    subject: Subject,
    actor: Actor<Order>,
}

#[derive(Deserialize)]
pub(super) struct Request {
    subject: Subject,
    order: Order,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Order {
    Timeline,
    Frame { view: Viewpoint, time: f32, width: u16 },
    Choose(Choice),
}

pub(super) fn ask(bench: &Arc<Bench>, Request { subject, order }: Request) -> Result<Reply, Error> {
    let (edition, mut film) = (bench.shelf.edition()?, locked(&bench.film));
    let actor = match film.as_ref().filter(|film| (film.edition, &film.subject) == (edition.save.number, &subject)) {
        Some(film) => film.actor.clone(),
        None => {
            let (own, number, wanted) = (bench.clone(), edition.save.number, subject.clone());
            let actor = Actor::start(move |inbox| {
                let mut serve = |editor: &mut FilmEditor| inbox.serve(|order| obey(&own, editor, order));
                wanted.open(&own, &edition)?.edit_film(&|| own.shelf.is_shown(&edition), &mut serve)
            })?;
            film.insert(OpenFilm { edition: number, subject, actor }).actor.clone()
        }
    };
    drop(film);
    // After a film has failed to open, the next order starts afresh, which mends whatever was only not ready.
    let is_opening = matches!(order, Order::Timeline);
    actor.ask(order).inspect_err(|_| drop(locked(&bench.film).take_if(|_| is_opening)))
}

fn obey(bench: &Bench, editor: &mut FilmEditor, order: Order) -> Result<Reply, Error> {
    Ok(match order {
        Order::Timeline => {
            let mut timeline = json!(editor.timeline());
            timeline["warnings"] = editor.warnings().iter().map(problem).collect();
            Reply::Json(timeline)
        }
        Order::Choose(choice) => Reply::Json(changed(&editor.choose(choice)?)),
        Order::Frame { view, time, width } => {
            let (whereabouts, jpeg) = editor.frame(&bench.renderer, view, time, width)?;
            Reply::Frame(json!(whereabouts), jpeg)
        }
    })
}
