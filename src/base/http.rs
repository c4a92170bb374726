//! Listens, and keeps other sites away from ours. It knows nothing of what is served.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::{self, Runtime};
use tokio::sync::Semaphore;

use crate::base::diagnostic::{Diagnostic, Error};

const MAX_BODY_BYTES: usize = 1 << 20;
const MAX_HEAD_BYTES: usize = 64 << 10;
/// Each connection may hold a file open too, and a process commonly gets 1,024 files in all. Further ones wait their
/// turn.
const MAX_CONNECTIONS: usize = 448;
const HEAD_TIME: Duration = Duration::from_secs(20);
/// A browser that is cut off within a video asks for the rest by its range.
const CONNECTION_TIME: Duration = Duration::from_secs(300);

const MAX_PRIVATE_BODY_BYTES: usize = 64 << 20;
/// Reading and searching recurse, as they may on the main thread.
pub(crate) const STACK_BYTES: usize = 8 << 20;

/// Every response gets these headers, unless its route sets its own.
const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; media-src 'self'; img-src 'self' data:; \
         connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("cache-control", "no-store"),
    ("cross-origin-resource-policy", "same-origin"),
    // With `no-referrer`, browsers would hide the origin of our own forms.
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
];

/// Says whom a server is for.
pub(crate) enum Audience {
    /// The server is for one person at this computer. No other site may even read from it.
    Private,
    /// The server is for anyone who comes by an address, by `localhost` or by one of these host names.
    Public(Vec<String>),
}

#[derive(Debug)]
pub(crate) struct Listener {
    pub address: SocketAddr,
    socket: TcpListener,
    runtime: Runtime,
}

impl Listener {
    pub fn bind(wanted: SocketAddr) -> Result<Self, Error> {
        let bind = || {
            let runtime = runtime::Builder::new_current_thread().thread_stack_size(STACK_BYTES).enable_all().build()?;
            let socket = if wanted.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
            // A server that was killed gets its port back at once. On Windows, this would share a port in use.
            socket.set_reuseaddr(cfg!(unix))?;
            socket.bind(wanted)?;
            let socket = runtime.block_on(async { socket.listen(1024) })?;
            std::io::Result::Ok(Self { address: socket.local_addr()?, socket, runtime })
        };
        bind().map_err(|cause| {
            let hint = match cause.kind() {
                std::io::ErrorKind::AddrNotAvailable => "--host takes an address of this computer",
                std::io::ErrorKind::AddrInUse => {
                    "another program has this port: choose another --port, or 0 for any free one"
                }
                _ => "choose another --port, or 0 for any free one",
            };
            Diagnostic::io(format!("cannot listen on {wanted}: {cause}")).hint(hint).into()
        })
    }

    pub fn serve(self, routes: Router, audience: Audience) -> ! {
        let is_private = matches!(audience, Audience::Private);
        let (max_body_bytes, max_time) =
            if is_private { (MAX_PRIVATE_BODY_BYTES, Duration::MAX) } else { (MAX_BODY_BYTES, CONNECTION_TIME) };
        let routes = routes.layer(DefaultBodyLimit::max(max_body_bytes));
        let routes = routes.layer(middleware::from_fn_with_state(Arc::new(audience), guard));
        let permits = Arc::new(Semaphore::new(MAX_CONNECTIONS));
        let mut http = http1::Builder::new();
        // Without keep-alive, a browser holds a permit only while it waits for something.
        http.keep_alive(is_private)
            .max_buf_size(MAX_HEAD_BYTES)
            .timer(TokioTimer::new())
            .header_read_timeout(HEAD_TIME);
        self.runtime.block_on(async {
            loop {
                let permit = permits.clone().acquire_owned().await;
                let Ok((stream, _)) = self.socket.accept().await else {
                    // The process may be out of file descriptors until a connection ends.
                    tokio::time::sleep(Duration::from_millis(100)).await;
                    continue;
                };
                // With a delay, the end of a frame would wait for an acknowledgement.
                let _ = stream.set_nodelay(true);
                let connection = http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(routes.clone()));
                tokio::spawn(async move {
                    // A browser that hangs up is nobody's fault.
                    let _ = tokio::time::timeout(max_time, connection).await;
                    drop(permit);
                });
            }
        })
    }
}

async fn guard(State(audience): State<Arc<Audience>>, request: Request, next: Next) -> Response {
    let mut response = match refusal(&request, &audience) {
        Some(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

fn refusal(request: &Request, audience: &Audience) -> Option<&'static str> {
    let header = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let host = header("host").unwrap_or_default();
    let name = host.parse::<Authority>().map(|authority| authority.host().to_owned()).unwrap_or_default();
    // Another site can point a name of its own at us, but it cannot own an address.
    let (address, is_local) = (name.trim_matches(['[', ']']).parse::<IpAddr>(), name.eq_ignore_ascii_case("localhost"));
    let is_harmless = match audience {
        Audience::Private if !is_local && !address.as_ref().is_ok_and(IpAddr::is_loopback) => {
            return Some("This server goes only by localhost.");
        }
        Audience::Public(names)
            if !is_local && address.is_err() && !names.iter().any(|known| known.eq_ignore_ascii_case(&name)) =>
        {
            return Some("This server does not go by that name. Whoever runs it can allow the name with --name.");
        }
        // A link may lead to the page.
        Audience::Private => request.method().is_safe() && request.uri().path() == "/" && header("origin").is_none(),
        Audience::Public(_) => request.method().is_safe(),
    };
    let is_same = |origin: &str| origin.split_once("://").is_some_and(|(_, rest)| rest.eq_ignore_ascii_case(host));
    let is_typed = |site: &str| site == "none" && request.method().is_safe();
    let is_own_page = header("origin").is_none_or(is_same)
        && header("sec-fetch-site").is_none_or(|site| site == "same-origin" || is_typed(site));
    (!is_harmless && !is_own_page).then_some("This request came from another site.")
}
