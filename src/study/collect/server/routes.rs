//! Handles each request. No address names a file or lets anyone in: the cookie and the store decide what is shown.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Form, Request, State};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_TYPE, SET_COOKIE};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use serde::Deserialize;
use tower_http::services::ServeFile;

use super::Site;
use super::session::{Session, hash, new_secret, participant_tag};
use crate::base::diagnostic::Error;
use crate::study::collect::pages::{self, Notice, Pages, Questions, Refusal};
use crate::study::collect::participants::{Participant, Stage, now};
use crate::study::collect::store::Store;

type Shared = State<Arc<Site>>;
type Fields = Form<Vec<(String, String)>>;
type Reply = Result<Response, RequestError>;

enum RequestError {
    /// Something failed, and the researcher has been told. The cause may quote the key, so the participant is not told
    /// it.
    Trouble,
    /// The request comes from a page that was made for another participant or study.
    Stale,
}

impl IntoResponse for RequestError {
    fn into_response(self) -> Response {
        match self {
            Self::Trouble => notice(StatusCode::SERVICE_UNAVAILABLE, Notice::Trouble),
            Self::Stale => notice(StatusCode::GONE, Notice::Stale),
        }
    }
}

pub(super) fn all(site: Arc<Site>) -> Router {
    let asset = |kind, text| get(move || async move { ([(CONTENT_TYPE, kind)], text) });
    let script = |router: Router<_>, (path, text)| router.route(path, asset("text/javascript; charset=utf-8", text));
    pages::SCRIPTS
        .into_iter()
        .fold(Router::new(), script)
        .route("/", get(page))
        .route("/page.css", asset("text/css; charset=utf-8", pages::STYLE))
        .route("/consent", post(consent))
        .route("/video", get(video))
        .route("/progress", post(progress))
        .route("/draft", post(draft))
        .route("/answers", post(answers))
        .route("/leave", post(leave))
        .route("/next", post(next_participant))
        .method_not_allowed_fallback(async || to_page())
        .fallback(async || notice(StatusCode::NOT_FOUND, Notice::NotFound))
        .with_state(site)
}

impl Site {
    /// Runs `work` on the store, with the participant whose session this is, if any. A page of another's does nothing.
    async fn visit<T: Send + 'static>(
        self: &Arc<Self>,
        session: Session,
        work: impl FnOnce(&Site, &Store, Option<Participant>) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, RequestError> {
        let site = self.clone();
        let job = move |store: &Store| {
            let who = session.participant(store)?.map(|(who, _)| who);
            let is_stale = session.page.is_some() && session.page != who.as_ref().map(participant_tag);
            (!is_stale).then(|| work(&site, store, who)).transpose()
        };
        self.reported(self.store_worker.ask(job).await)?.ok_or(RequestError::Stale)
    }

    fn reported<T>(&self, result: Result<T, Error>) -> Result<T, RequestError> {
        result.inspect_err(&self.report).map_err(|_| RequestError::Trouble)
    }

    fn page(&self, store: &Store, who: Option<&Participant>) -> Result<String, Error> {
        let tag = &who.map_or_else(|| self.tag.clone(), participant_tag);
        let pages = Pages { questionnaire: &self.study.questionnaire, tag };
        let Some(who) = who else { return Ok(pages.consent()) };
        Ok(match (self.questions(who), who.stage) {
            (Some(questions), _) => questions.page(tag, &store.draft(who)?, None),
            (None, Stage::Watching) => pages.video(who.played_at.is_some()),
            (None, stage) => pages.farewell(stage == Stage::Left, self.is_local),
        })
    }

    /// Returns the part that `who` is at.
    fn questions(&self, who: &Participant) -> Option<Questions<'_>> {
        let Stage::Answering { part } = who.stage else { return None };
        Questions::of(&self.study.questionnaire, part)
    }
}

fn to_page() -> Response {
    Redirect::to("/").into_response()
}

fn notice(status: StatusCode, notice: Notice) -> Response {
    (status, Html(pages::notice(notice))).into_response()
}

async fn page(State(site): Shared, session: Session) -> Reply {
    let shared = site.clone();
    let job = move |store: &Store| {
        let (who, secret) = session.participant(store)?.unzip();
        let cookie = match (&session.secret, secret) {
            (Some(_), _) => None,
            (None, Some(secret)) => Some(site.cookie(secret)),
            (None, None) => Some(site.cookie(&new_secret()?)),
        };
        Ok((cookie.map(|cookie| [(SET_COOKIE, cookie)]), Html(site.page(store, who.as_ref())?)).into_response())
    };
    shared.reported(shared.store_worker.ask(job).await)
}

async fn consent(State(site): Shared, mut session: Session, Form(fields): Fields) -> Reply {
    // Nobody is a participant before consenting, so the consent page has the study's tag.
    if session.page.take().is_some_and(|tag| tag != site.tag) {
        return Err(RequestError::Stale);
    }
    let Some(hash) = session.secret.as_deref().map(hash) else {
        return Ok(notice(StatusCode::FORBIDDEN, Notice::NoCookie));
    };
    if fields.iter().any(|(name, value)| name == "agree" && value == "yes") {
        site.visit(session, move |site, store, who| if who.is_none() { site.admit(store, &hash) } else { Ok(()) })
            .await?;
    }
    Ok(to_page())
}

async fn video(State(site): Shared, session: Session, request: Request) -> Reply {
    let who = site.visit(session, |_, _, who| Ok(who)).await?.filter(|who| who.stage == Stage::Watching);
    // The name is taken from the key, where it has been checked.
    let Some((name, _)) = who.and_then(|who| site.study.key.videos.iter().find(|(name, _)| *name == who.video)) else {
        return Ok(notice(StatusCode::FORBIDDEN, Notice::NoVideo));
    };
    site.reported(site.require_same_videos())?;
    let path = site.study.video_path(name);
    let response = ServeFile::new(&path).try_call(request).await;
    site.reported(response.map(IntoResponse::into_response).map_err(|cause| Error::io("read", &path, &cause)))
}

#[derive(Deserialize)]
struct Progress {
    seconds: f64,
    ended: bool,
}

/// Replies with the second at which to go on, or with 204 once there is no video to watch.
async fn progress(State(site): Shared, session: Session, Form(shown): Form<Progress>) -> Reply {
    if !shown.seconds.is_finite() {
        return Ok((StatusCode::UNPROCESSABLE_ENTITY, "`seconds` is not a number.").into_response());
    }
    let resume_at = site.visit(session, move |site, store, who| {
        let Some(who) = who.filter(|who| who.stage == Stage::Watching) else { return Ok(None) };
        let seconds = store.watch(&who, shown.seconds, now())?;
        let is_over = shown.ended && store.end_video(&who, site.study.key.seconds, now())?;
        Ok((!is_over).then_some(seconds))
    });
    Ok(resume_at.await?.map_or(StatusCode::NO_CONTENT.into_response(), |seconds| seconds.to_string().into_response()))
}

async fn draft(State(site): Shared, session: Session, Form(fields): Fields) -> Reply {
    let saved = site.visit(session, move |site, store, who| {
        let filled = who.and_then(|who| Some((site.questions(&who)?.read(&fields)?, who)));
        let Some((draft, who)) = filled else { return Ok(StatusCode::CONFLICT) };
        store.save_draft(&who, &draft, now()).map(|_| StatusCode::NO_CONTENT)
    });
    Ok(saved.await?.into_response())
}

/// A part that was sent before, or is not yet due, changes nothing.
async fn answers(State(site): Shared, session: Session, Form(fields): Fields) -> Reply {
    site.visit(session, move |site, store, who| {
        let Some((questions, who)) = who.and_then(|who| Some((site.questions(&who)?, who))) else {
            return Ok(to_page());
        };
        let Some(draft) = questions.read(&fields) else { return Ok(to_page()) };
        let refusal = match store.save_draft(&who, &draft, now())? {
            false => Refusal::Outdated,
            true if !questions.accepts(&draft.answers) => Refusal::Faults,
            true => return store.send_part(&who, site.study.questionnaire.parts.len()).map(|()| to_page()),
        };
        let page = questions.page(&participant_tag(&who), &store.draft(&who)?, Some(refusal));
        Ok((StatusCode::UNPROCESSABLE_ENTITY, Html(page)).into_response())
    })
    .await
}

async fn leave(State(site): Shared, session: Session) -> Reply {
    site.visit(session, |_, store, who| who.map_or(Ok(()), |who| store.leave(&who, now()))).await?;
    Ok(to_page())
}

/// Frees a shared browser for the next participant. Over a network, it would invite people to take part twice.
async fn next_participant(State(site): Shared, session: Session) -> Reply {
    let stage = site.visit(session, |_, _, who| Ok(who.map(|who| who.stage))).await?;
    if site.is_local && matches!(stage, Some(Stage::Complete | Stage::Left)) {
        return Ok(([(SET_COOKIE, site.cookie(&site.reported(new_secret())?))], to_page()).into_response());
    }
    Ok(to_page())
}
