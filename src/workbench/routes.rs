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

use super::{AppState, directing, jobs, listing, panels, play, plotting, refusal, status, stepping};
use crate::base::diagnostic::Error;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/workbench/page");
/// A page that has heard nothing for so long asks again.
const LONGEST_WAIT: Duration = Duration::from_secs(25);

type Shared = State<Arc<AppState>>;

pub(super) enum Reply {
    Json(Value),
    /// A frame is sent as a line of JSON, and then its JPEG.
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

pub(super) fn all(app: Arc<AppState>) -> Router {
    let render_slots = Arc::new(Semaphore::new(rayon::current_num_threads()));
    Router::new()
        .route("/", get(|| asset(Path("index.html".to_owned()))))
        .route("/page/{*name}", get(asset))
        .route("/status/{serial}", get(next_status))
        .route("/panels/{key}", get(move |app, key| panel(app, key, render_slots)))
        .route("/downloads/{job}", get(download))
        .route("/calls/{name}", post(call))
        .with_state(app)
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

/// Returns the status once it has changed since `serial`.
async fn next_status(State(app): Shared, Path(serial): Path<i64>) -> Response {
    let mut changes = app.store.changes();
    let _ = tokio::time::timeout(LONGEST_WAIT, changes.wait_for(|now| Ok(*now) != serial.try_into())).await.map(drop);
    run_blocking(move || Ok(Reply::Json(status::current(&app)))).await
}

/// Returns a panel. It waits for one of the `render_slots`, and is never drawn if the page drops it meanwhile.
async fn panel(State(app): Shared, Path(key): Path<String>, render_slots: Arc<Semaphore>) -> Response {
    let slot = render_slots.acquire_owned().await;
    run_blocking(move || {
        let (_slot, key) = (slot, u128::from_str_radix(&key, 16).unwrap_or_default());
        let headers = [(CONTENT_TYPE, "image/jpeg"), (CACHE_CONTROL, "private, max-age=86400, immutable")];
        Ok(panels::picture(&app, key)?.map(|jpeg| (headers, jpeg)).ok_or(StatusCode::NOT_FOUND))
    })
    .await
}

async fn download(State(app): Shared, Path(job): Path<usize>, request: Request) -> Response {
    let Some(path) = app.jobs.file(job) else { return StatusCode::NOT_FOUND.into_response() };
    ServeFile::new(path).try_call(request).await.map_err(|_| StatusCode::NOT_FOUND).into_response()
}

async fn call(State(app): Shared, Path(name): Path<String>, body: Bytes) -> Response {
    let hang_up = HangUp::default();
    let has_hung_up = hang_up.0.clone();
    run_blocking(move || answer(&app, &name, &body, &has_hung_up)).await
}

async fn run_blocking<T: IntoResponse + Send + 'static>(
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> Response {
    let fault = |_| Err(refusal("this is a fault in levelboard: please report it"));
    match tokio::task::spawn_blocking(work).await.unwrap_or_else(fault) {
        Ok(reply) => reply.into_response(),
        Err(error) => {
            let problems = Reply::Json(error.diagnostics().iter().map(status::problem).collect());
            (StatusCode::UNPROCESSABLE_ENTITY, problems).into_response()
        }
    }
}

fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T, Error> {
    serde_json::from_slice(body).map_err(|cause| refusal(format!("the request is not understood: {cause}")))
}

fn answer(app: &Arc<AppState>, name: &str, body: &[u8], has_hung_up: &Arc<AtomicBool>) -> Result<Reply, Error> {
    let json = match name {
        "save" => app.save_text(read(body)?),
        "solutions" => listing::page(&*app.store.snapshot()?, read(body)?),
        "storyboard" => panels::storyboard(app, &read(body)?, &|| !has_hung_up.load(Ordering::Relaxed)),
        "charts" => panels::charts(app, &read(body)?),
        "stories" => Ok(json!(app.story_names())),
        "simulate" => app.simulate(read(body)?),
        "position" => stepping::position(app, &read(body)?, has_hung_up),
        "expect" => stepping::expect(app, &read(body)?),
        "plot" => plotting::plot(app, &read(body)?),
        "make" => jobs::start(app, read(body)?),
        "jobs" => Ok(app.jobs.report()),
        "film" => return directing::ask(app, read(body)?),
        "start-play" => play::start(app, read(body)?),
        "play" => return play::tick(app, read(body)?),
        _ => Err(refusal(format!("there is no call named `{name}`"))),
    };
    json.map(Reply::Json)
}
