//! The calls of the view that directs a film. One film at a time is kept planned, on a thread of its own.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::json;

use super::files::changed;
use super::routes::Reply;
use super::status::problem;
use super::subject::Subject;
use super::worker::Worker;
use super::{AppState, locked};
use crate::base::diagnostic::Error;
use crate::project::interactive::{Choice, FilmEditor, Viewpoint};

pub(super) struct OpenFilm {
    snapshot: u64,
    subject: Subject,
    worker: Worker<Order>,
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

pub(super) fn ask(app: &Arc<AppState>, Request { subject, order }: Request) -> Result<Reply, Error> {
    let (snapshot, mut film) = (app.store.snapshot()?, locked(&app.film));
    let worker = match film.as_ref().filter(|film| (film.snapshot, &film.subject) == (snapshot.save.number, &subject)) {
        Some(film) => film.worker.clone(),
        None => {
            let (own, number, wanted) = (app.clone(), snapshot.save.number, subject.clone());
            let worker = Worker::start(move |inbox| {
                let mut serve = |editor: &mut FilmEditor| inbox.serve(|order| obey(&own, editor, order));
                wanted.open(&own, &snapshot)?.edit_film(&|| own.store.is_shown(&snapshot), &mut serve)
            })?;
            film.insert(OpenFilm { snapshot: number, subject, worker }).worker.clone()
        }
    };
    drop(film);
    // After a film has failed to open, the next order starts afresh, which mends whatever was only not ready.
    let is_opening = matches!(order, Order::Timeline);
    worker.ask(order).inspect_err(|_| drop(locked(&app.film).take_if(|_| is_opening)))
}

fn obey(app: &AppState, editor: &mut FilmEditor, order: Order) -> Result<Reply, Error> {
    Ok(match order {
        Order::Timeline => {
            let mut timeline = json!(editor.timeline());
            timeline["warnings"] = editor.warnings().iter().map(problem).collect();
            Reply::Json(timeline)
        }
        Order::Choose(choice) => Reply::Json(changed(&editor.choose(choice)?)),
        Order::Frame { view, time, width } => {
            let (whereabouts, jpeg) = editor.frame(&app.renderer, view, time, width)?;
            Reply::Frame(json!(whereabouts), jpeg)
        }
    })
}
