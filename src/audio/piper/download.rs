//! Fetches a file through the proxy that the environment names.
//!
//! The proxy is chosen here, as ureq prefers `ALL_PROXY` to `HTTPS_PROXY` and passes over a value that it cannot read.

use std::ffi::OsString;
use std::sync::Arc;
use std::time::Duration;

use ureq::Proxy;
use ureq::tls::{RootCerts, TlsConfig};

use crate::base::diagnostic::Diagnostic;

/// The largest voices are about a quarter of this.
const MAX_BYTES: u64 = 512 << 20;
const THIS_COMPUTER: [&str; 3] = ["localhost", "127.0.0.1", "[::1]"];

/// Chooses the proxy for an address. `environment` gives the value of a variable. The result is `None` only if no proxy
/// is set.
pub(super) fn proxy_for(
    address: &str,
    environment: impl Fn(&str) -> Option<OsString>,
) -> Result<Option<Proxy>, Diagnostic> {
    let setting = |name: &str| {
        [name.to_owned(), name.to_lowercase()].into_iter().find_map(|name| {
            let value = environment(&name)?.to_string_lossy().trim().to_owned();
            (!value.is_empty()).then_some((name, value))
        })
    };
    let mut names = ["HTTPS_PROXY", "ALL_PROXY", "HTTP_PROXY"];
    if address.starts_with("http://") {
        names.reverse();
    }
    let Some((name, value)) = names.into_iter().find_map(setting) else { return Ok(None) };
    let direct = setting("NO_PROXY").map(|(_, hosts)| hosts).unwrap_or_default();
    // The value is not shown, as it may hold a password.
    let unusable = |_| {
        Diagnostic::io(format!("{name} is not the address of a proxy, so nothing is downloaded"))
            .hint("write it as `http://HOST:PORT` or `socks5h://HOST:PORT`")
    };
    Proxy::new(&value).and_then(|proxy| with_exceptions(&proxy, &direct)).map(Some).map_err(unusable)
}

/// Returns the proxy with exceptions for `hosts`, which is a list as `NO_PROXY` has it. ureq holds each redirect
/// against the exceptions too.
fn with_exceptions(proxy: &Proxy, hosts: &str) -> Result<Proxy, ureq::Error> {
    let mut builder = Proxy::builder(proxy.protocol()).host(proxy.host()).port(proxy.port());
    builder = proxy.username().into_iter().fold(builder, |builder, name| builder.username(name));
    builder = proxy.password().into_iter().fold(builder, |builder, password| builder.password(password));
    for host in hosts.split([',', ' ']).filter(|host| !host.is_empty()).chain(THIS_COMPUTER) {
        builder = builder.no_proxy(host).no_proxy(&format!(".{host}"));
    }
    builder.build()
}

/// Downloads a file, and trusts the system's certificates.
pub(super) fn fetch(address: &str, proxy: Option<Proxy>) -> Result<Vec<u8>, ureq::Error> {
    let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
    #[allow(
        deprecated,
        reason = "it has no post-quantum secrecy, which a public file does not need, and builds quickly"
    )]
    let tls = tls.unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let config = ureq::Agent::config_builder().tls_config(tls.build()).proxy(proxy);
    let timeout = Some(Duration::from_secs(60));
    let agent = config.timeout_connect(timeout).timeout_per_read(timeout).build().new_agent();
    agent.get(address).call()?.into_body().into_with_config().limit(MAX_BYTES).read_to_vec()
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Read, Write};
    use std::net::{TcpListener, TcpStream};

    use super::*;

    fn chosen(address: &str, variables: &[(&str, &str)]) -> Result<Option<Proxy>, String> {
        let value = |name: &str| variables.iter().find(|(own, _)| *own == name).map(|(_, value)| value.into());
        proxy_for(address, value).map_err(|error| error.to_string())
    }

    fn skip_head(stream: &TcpStream) {
        BufReader::new(stream).lines().map_while(Result::ok).find(String::is_empty);
    }

    /// After `handshake`, it answers any request with its own name. It listens on a loopback address that is not exempt.
    fn server(name: &'static str, handshake: fn(&mut TcpStream)) -> String {
        let listener = TcpListener::bind("127.0.0.2:0").unwrap();
        let address = listener.local_addr().unwrap().to_string();
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                handshake(&mut stream);
                skip_head(&stream);
                let _ = write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{name}", name.len());
            }
        });
        address
    }

    fn connect(stream: &mut TcpStream) {
        skip_head(stream);
        stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
    }

    /// Accepts a greeting with one method, and then a request for an IPv4 address.
    fn socks5(stream: &mut TcpStream) {
        stream.read_exact(&mut [0; 3]).unwrap();
        stream.write_all(&[5, 0]).unwrap();
        stream.read_exact(&mut [0; 10]).unwrap();
        stream.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]).unwrap();
    }

    #[test]
    fn a_download_goes_direct_only_where_the_environment_allows_it() {
        let hub = format!("http://{}/voice", server("hub", |_| ()));
        let http = format!("http://{}", server("http", connect));
        let socks = format!("socks5://{}", server("socks", socks5));
        let refusing = server("refusing", |stream| drop(stream.write_all(b"HTTP/1.1 403 Forbidden\r\n\r\n")));
        let answerer = |variables: &[(&str, &str)]| {
            fetch(&hub, chosen(&hub, variables).ok()?).ok().map(|body| String::from_utf8(body).unwrap())
        };
        assert_eq!(answerer(&[]).unwrap(), "hub");
        assert_eq!(answerer(&[("all_proxy", &socks)]).unwrap(), "socks");
        assert_eq!(answerer(&[("all_proxy", &socks), ("HTTP_PROXY", &http)]).unwrap(), "http");
        assert_eq!(answerer(&[("HTTP_PROXY", ""), ("https_proxy", &http)]).unwrap(), "http");
        for proxy in [&http, &socks] {
            assert_eq!(answerer(&[("ALL_PROXY", proxy), ("no_proxy", "a.test, 127.0.0.2")]).unwrap(), "hub");
        }
        for scheme in ["http", "socks5", "ftp"] {
            assert_eq!(answerer(&[("ALL_PROXY", &format!("{scheme}://{refusing}"))]), None, "{scheme}");
        }
    }

    #[test]
    fn https_proxy_comes_before_all_proxy_and_keeps_its_password_to_itself() {
        let all = ("all_proxy", "socks5://socks.test");
        let variables = [all, ("HTTPS_PROXY", "http://ann:p%40ss@web.test:3128"), ("NO_PROXY", "mirror.test")];
        let proxy = chosen("https://hub.test", &variables).unwrap().unwrap();
        assert_eq!((proxy.host(), proxy.port(), proxy.password()), ("web.test", 3128, Some("p@ss")));
        let hosts = ["hub.test", "mirror.test", "cdn.mirror.test", "notmirror.test", "localhost"];
        let are_direct = hosts.map(|host| proxy.is_no_proxy(&format!("https://{host}").parse().unwrap()));
        assert_eq!(are_direct, [false, true, true, false, true]);

        let error = chosen("https://hub.test", &[all, ("HTTPS_PROXY", "htp://ann:secret@web.test")]).unwrap_err();
        assert!(error.contains("HTTPS_PROXY is not") && !error.contains("secret"), "{error}");
    }
}
