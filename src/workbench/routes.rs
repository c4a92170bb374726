//! What each request does. No address names a file: the page is embedded, and a download is known by its job.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{Path, Request, State};
use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use include_dir::{Dir, include_dir};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::sync::Semaphore;
use tower_http::services::ServeFile;

use super::{Bench, cowriting, directing, jobs, listing, news, panels, play, refusal, stepping};
use crate::base::diagnostic::Error;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/workbench/page");
/// A page that has heard nothing for so long asks again.
const LONGEST_WAIT: Duration = Duration::from_secs(25);

type Shared = State<Arc<Bench>>;

pub(super) enum Reply {
    Json(Value),
    /// With a JPEG. It is sent as a line of JSON, and then the picture.
    Frame(Value, Vec<u8>),
}

impl IntoResponse for Reply {
    fn into_response(self) -> Response {
        match self {
            Reply::Json(value) => ([(CONTENT_TYPE, "application/json")], value.to_string()).into_response(),
            Reply::Frame(value, jpeg) => [format!("{value}\n").into_bytes(), jpeg].concat().into_response(),
        }
    }
}

/// Tells the work for a request that its page has hung up.
#[derive(Default)]
struct HangUp(Arc<AtomicBool>);

impl Drop for HangUp {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

pub(super) fn all(bench: Arc<Bench>) -> Router {
    let easels = Arc::new(Semaphore::new(rayon::current_num_threads()));
    Router::new()
        .route("/", get(|| asset(Path("index.html".to_owned()))))
        .route("/page/{*name}", get(asset))
        .route("/news/{serial}", get(next_news))
        .route("/panels/{key}", get(move |bench, key| panel(bench, key, easels)))
        .route("/downloads/{job}", get(download))
        .route("/calls/{name}", post(call))
        .with_state(bench)
}

async fn asset(Path(name): Path<String>) -> Response {
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    PAGE.get_file(&name)
        .map(|file| ([(CONTENT_TYPE, kind)], file.contents()))
        .ok_or(StatusCode::NOT_FOUND)
        .into_response()
}

/// Once there is any since `serial`.
async fn next_news(State(bench): Shared, Path(serial): Path<i64>) -> Response {
    let mut changes = bench.shelf.changes();
    let _ = tokio::time::timeout(LONGEST_WAIT, changes.wait_for(|now| Ok(*now) != serial.try_into())).await.map(drop);
    worked_out(move || Ok(Reply::Json(news::news(&bench)))).await
}

/// It waits for one of the `easels`, and is never drawn if the page drops it meanwhile.
async fn panel(State(bench): Shared, Path(key): Path<String>, easels: Arc<Semaphore>) -> Response {
    let easel = easels.acquire_owned().await;
    worked_out(move || {
        let (_easel, key) = (easel, u128::from_str_radix(&key, 16).unwrap_or_default());
        let headers = [(CONTENT_TYPE, "image/jpeg"), (CACHE_CONTROL, "private, max-age=86400, immutable")];
        Ok(panels::picture(&bench, key)?.map(|jpeg| (headers, jpeg)).ok_or(StatusCode::NOT_FOUND))
    })
    .await
}

async fn download(State(bench): Shared, Path(job): Path<usize>, request: Request) -> Response {
    let Some(path) = bench.jobs.file(job) else { return StatusCode::NOT_FOUND.into_response() };
    ServeFile::new(path).try_call(request).await.map_err(|_| StatusCode::NOT_FOUND).into_response()
}

async fn call(State(bench): Shared, Path(name): Path<String>, body: Bytes) -> Response {
    let hang_up = HangUp::default();
    let has_hung_up = hang_up.0.clone();
    worked_out(move || answer(&bench, &name, &body, &has_hung_up)).await
}

async fn worked_out<T: IntoResponse + Send + 'static>(
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> Response {
    let fault = |_| Err(refusal("this is a fault in levelboard: please report it"));
    match tokio::task::spawn_blocking(work).await.unwrap_or_else(fault) {
        Ok(reply) => reply.into_response(),
        Err(error) => {
            let problems = Reply::Json(error.diagnostics().iter().map(news::problem).collect());
            (StatusCode::UNPROCESSABLE_ENTITY, problems).into_response()
        }
    }
}

fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T, Error> {
    serde_json::from_slice(body).map_err(|cause| refusal(format!("the request is not understood: {cause}")))
}

fn answer(bench: &Arc<Bench>, name: &str, body: &[u8], has_hung_up: &Arc<AtomicBool>) -> Result<Reply, Error> {
    let json = match name {
        "save" => bench.save_text(read(body)?),
        "solutions" => listing::page(&*bench.shelf.edition()?, read(body)?),
        "storyboard" => panels::storyboard(bench, &read(body)?, &|| !has_hung_up.load(Ordering::Relaxed)),
        "charts" => panels::charts(bench, &read(body)?),
        "stories" => Ok(json!(bench.story_names())),
        "simulate" => bench.simulate(read(body)?),
        "position" => stepping::position(bench, &read(body)?, has_hung_up),
        "expect" => stepping::expect(bench, &read(body)?),
        "plot" => cowriting::plot(bench, &read(body)?),
        "make" => jobs::start(bench, read(body)?),
        "jobs" => Ok(bench.jobs.report()),
        "film" => return directing::ask(bench, read(body)?),
        "start-play" => play::start(bench, read(body)?),
        "play" => return play::tick(bench, read(body)?),
        _ => Err(refusal(format!("there is no call named `{name}`"))),
    };
    json.map(Reply::Json)
}
