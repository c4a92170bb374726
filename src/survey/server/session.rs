//! The cookie by which a browser is known. It is handed out before consent, so that consenting twice enrols once.

use std::convert::Infallible;

use axum::extract::FromRequestParts;
use axum::http::header::COOKIE;
use axum::http::request::Parts;
use sha2::{Digest, Sha256};

use crate::diagnostic::Error;
use crate::survey::participants::random;

const PREFIX: &str = "levelboard-study=";
const SECRET_BYTES: usize = 32;
const KEPT_SECONDS: u32 = 90 * 24 * 60 * 60;

/// The hash of the request's cookie, if it has one.
#[derive(Clone, Copy)]
pub(super) struct Session(pub Option<[u8; 32]>);

impl<S: Sync> FromRequestParts<S> for Session {
    type Rejection = Infallible;

    async fn from_request_parts(request: &mut Parts, _: &S) -> Result<Self, Infallible> {
        // As bytes, since other programs on this host may have set cookies that are not text.
        let cookies =
            request.headers.get_all(COOKIE).iter().flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
        let mut secrets = cookies.filter_map(|cookie| cookie.trim_ascii().strip_prefix(PREFIX.as_bytes()));
        let secret =
            secrets.find(|secret| secret.len() == 2 * SECRET_BYTES && secret.iter().all(u8::is_ascii_hexdigit));
        Ok(Self(secret.map(|secret| Sha256::digest(secret).into())))
    }
}

/// The value of a `Set-Cookie` header.
pub(super) fn new_cookie() -> Result<String, Error> {
    let secret = String::from_iter(random::<SECRET_BYTES>()?.map(|byte| format!("{byte:02x}")));
    // Under `Strict`, whoever came back by a link in an email would look new, and lose their place.
    Ok(format!("{PREFIX}{secret}; Path=/; Max-Age={KEPT_SECONDS}; HttpOnly; SameSite=Lax"))
}
