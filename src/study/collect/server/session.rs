//! Handles the cookie by which a browser is known, and the tag by which a page says for whom it was made.
//!
//! The cookie is handed out before consent, so that consenting twice enrols once.

use std::convert::Infallible;
use std::path::Path;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::header::COOKIE;
use axum::http::request::Parts;
use sha2::{Digest, Sha256};

use super::Site;
use crate::base::diagnostic::Error;
use crate::study::collect::fingerprint::{Fingerprint, hex};
use crate::study::collect::participants::{Participant, random};
use crate::study::collect::store::Store;

const COOKIE_PREFIX: &str = "levelboard-study";
const SECRET_BYTES: usize = 32;
const KEPT_SECONDS: u32 = 90 * 24 * 60 * 60;

/// Holds what a request says of its sender.
#[derive(Clone)]
pub(super) struct Session {
    /// The secret comes from this study's cookie.
    pub secret: Option<String>,
    /// These secrets come from the cookies of other studies. This study had another tag if its folder has been moved.
    others: Vec<String>,
    /// The page that sent the request has this tag.
    pub page: Option<String>,
}

impl FromRequestParts<Arc<Site>> for Session {
    type Rejection = Infallible;

    async fn from_request_parts(request: &mut Parts, site: &Arc<Site>) -> Result<Self, Infallible> {
        let page = request.uri.query().and_then(|query| query.strip_prefix("tag=")).map(str::to_owned);
        let (mut session, own_name) = (Self { secret: None, others: Vec::new(), page }, site.cookie_name());
        // Other programs on this host may have set cookies that are not text.
        for line in request.headers.get_all(COOKIE).iter().map(|line| String::from_utf8_lossy(line.as_bytes())) {
            for (name, secret) in line.split(';').filter_map(|cookie| cookie.trim().split_once('=')) {
                let is_secret = secret.len() == 2 * SECRET_BYTES && secret.bytes().all(|byte| byte.is_ascii_hexdigit());
                if is_secret && name == own_name {
                    session.secret = Some(secret.to_owned());
                } else if is_secret && name.starts_with(COOKIE_PREFIX) {
                    session.others.push(secret.to_owned());
                }
            }
        }
        Ok(session)
    }
}

impl Session {
    /// Returns the participant, and the secret that they are known by. Without this study's own cookie, it is the
    /// latest one that the store knows by another.
    pub fn participant(&self, store: &Store) -> Result<Option<(Participant, &str)>, Error> {
        let mut known = Vec::new();
        for secret in if self.secret.is_some() { self.secret.as_slice() } else { &self.others } {
            known.extend(store.participant(&hash(secret))?.map(|who| (who, secret.as_str())));
        }
        Ok(known.into_iter().max_by_key(|(who, _)| who.id))
    }
}

impl Site {
    /// A browser sends a cookie to every port of a host, so only its name keeps two studies apart.
    fn cookie_name(&self) -> String {
        format!("{COOKIE_PREFIX}-{}", self.tag)
    }

    /// Returns the value of a `Set-Cookie` header.
    pub(super) fn cookie(&self, secret: &str) -> String {
        // Under `Strict`, whoever came back by a link in an email would look new, and lose their place.
        format!("{}={secret}; Path=/; Max-Age={KEPT_SECONDS}; HttpOnly; SameSite=Lax", self.cookie_name())
    }
}

pub(super) fn new_secret() -> Result<String, Error> {
    random::<SECRET_BYTES>().map(|bytes| hex(&bytes))
}

pub(super) fn hash(secret: &str) -> [u8; 32] {
    Sha256::digest(secret).into()
}

/// The tag is the same when the server is started again, and differs between copies of one study.
pub(super) fn study_tag(folder: &Path, fingerprint: &Fingerprint) -> Result<String, Error> {
    let folder = folder.canonicalize().map_err(|cause| Error::io("read", folder, &cause))?;
    Ok(tag(&format!("{}\n{fingerprint}", folder.display())))
}

/// The time tells apart two participants who had one cookie, before and after the store was moved away.
pub(super) fn participant_tag(who: &Participant) -> String {
    tag(&format!("{} {}", who.id, who.consented_at))
}

fn tag(text: &str) -> String {
    hex(&hash(text)[..8])
}
