//! A small study, the program serving a study, and a visitor who speaks plain HTTP.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use ureq::http::{HeaderMap, Request};

use crate::support::Desk;

pub const QUESTIONNAIRE: &str = "\
format: 1
title: A <b>short</b> film
consent: |
  You will watch a film, and answer questions about it.

  You may leave at any time.
instructions: Watch what <script>everyone</script> does.
thanks: That was the last question.
parts:
  - name: hero
    title: What the thief did
    questions:
      - {id: took_key, text: Did the thief take the key?, kind: choice, options: &sure [Yes, No, Not sure]}
      - {id: sang, text: Did the thief sing <i>aloud</i>?, kind: choice, options: *sure}
      - {id: hid, text: Did the thief hide?, kind: choice, options: *sure}
  - name: feelings
    title: How they felt
    questions:
      - {id: likes, text: The butler likes the thief., kind: scale}
  - name: background
    title: About you
    questions:
      - {id: age, text: How old are you?, kind: number}
      - {id: plays, text: What do you play?, kind: choices, options: [Chess, 'Cards, dice', Video games],
         optional: true}
      - {id: remarks, text: Any remarks?, kind: text, optional: true}
";

pub const KEY: &str = "\
format: 1
videos: {a.mp4: third-person, b.mp4: godlike, c.mp4: first-person}
seconds: 1
answers: {took_key: Yes, sang: No, hid: Yes}
";

/// With a study in the folder `study`, whose three videos differ.
pub fn small_study(seconds: u32) -> Desk {
    let desk = Desk::with("");
    desk.write("study/questionnaire.yaml", QUESTIONNAIRE);
    desk.write("study/key.yaml", KEY.replace("seconds: 1", &format!("seconds: {seconds}")));
    let source = format!("testsrc=size=160x90:rate=10:duration={seconds}");
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-v", "error", "-f", "lavfi", "-i", &source, "-pix_fmt", "yuv420p"]).arg(desk.path("film.mp4"));
    assert!(ffmpeg.status().expect("ffmpeg is on the PATH").success());
    for name in ["a", "b", "c"] {
        // A last box, which players skip.
        desk.write(
            &format!("study/videos/{name}.mp4"),
            [&desk.read("film.mp4")[..], b"\0\0\0\x09free", name.as_bytes()].concat(),
        );
    }
    desk
}

/// The rows of a scored table in which no cell needs quotes, its header first.
pub fn lines(desk: &Desk, name: &str) -> Vec<String> {
    desk.text(name).trim_start_matches('\u{feff}').lines().map(str::to_owned).collect()
}

/// Polls for a value. The deadline only ends a test that would hang.
#[track_caller]
pub fn eventually<T>(what: &str, mut poll: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(value) = poll() {
            return value;
        }
        assert!(began.elapsed() < Duration::from_secs(600), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

/// Follows no redirect, and uses no proxy.
pub fn client() -> ureq::Agent {
    let config = ureq::Agent::config_builder().proxy(None).max_redirects(0).http_status_as_error(false);
    config.timeout_global(Some(Duration::from_secs(300))).build().into()
}

/// A server on a free port. Dropping it kills it without warning.
pub struct Served {
    pub url: String,
    process: Child,
}

impl Served {
    /// `folder` lies in the desk.
    pub fn start(desk: &Desk, folder: &str, flags: &[&str]) -> Self {
        Self::by(desk, desk.command().args(["study", "serve"]).arg(desk.path(folder)).args(flags))
    }

    /// Where a server was before.
    pub fn start_at(desk: &Desk, folder: &str, url: &str) -> Self {
        let port = url.trim_end_matches('/').rsplit(':').next().unwrap();
        Self::on_port(desk, desk.command().args(["study", "serve"]).arg(desk.path(folder)), port)
    }

    pub fn by(desk: &Desk, command: &mut Command) -> Self {
        Self::on_port(desk, command, "0")
    }

    fn on_port(desk: &Desk, command: &mut Command, port: &str) -> Self {
        command.args(["--port", port]);
        let log = std::fs::File::create(desk.path("serve.log")).unwrap();
        let mut served =
            Self { url: String::new(), process: command.stdout(Stdio::piped()).stderr(log).spawn().unwrap() };
        let line = BufReader::new(served.process.stdout.take().unwrap()).lines().next();
        served.url = line.unwrap_or_else(|| panic!("{}", desk.text("serve.log"))).unwrap();
        served
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn header(&self, name: &str) -> &str {
        self.headers[name].to_str().unwrap()
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }
}

#[derive(Clone)]
pub struct Visitor {
    pub url: String,
    pub cookie: String,
}

impl Visitor {
    /// Has opened the first page, and so has a cookie.
    pub fn new(served: &Served) -> Self {
        let stranger = Self { url: served.url.clone(), cookie: String::new() };
        Self { cookie: stranger.get("").header("set-cookie").split(';').next().unwrap().to_owned(), ..stranger }
    }

    pub fn consenting(served: &Served) -> Self {
        let visitor = Self::new(served);
        assert_eq!(visitor.post("consent", "agree=yes").status, 303);
        visitor
    }

    /// Every reply is checked for words that only the key or an id has.
    pub fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &str) -> Reply {
        let usual = [("cookie", self.cookie.as_str()), ("content-type", "application/x-www-form-urlencoded")];
        let request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        let request = usual.iter().chain(headers).fold(request, |request, &(name, value)| request.header(name, value));
        let sent = match method {
            "POST" => client().run(request.body(body).unwrap()),
            _ => client().run(request.body(()).unwrap()),
        };
        let (head, mut body) = sent.unwrap().into_parts();
        let reply = Reply { status: head.status.as_u16(), headers: head.headers, body: body.read_to_vec().unwrap() };
        let all = format!("{:?}{}", reply.headers, reply.text());
        for secret in ["-person", "godlike", ".mp4", "took_key"] {
            assert!(!all.contains(secret), "/{path} gives away `{secret}`");
        }
        reply
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, &[], "")
    }

    pub fn post(&self, path: &str, form: &str) -> Reply {
        self.send("POST", path, &[], form)
    }

    /// Claims that the video has ended, until the server agrees.
    pub fn watch(&self) {
        eventually("the video's end", || (self.post("progress", "seconds=1&ended=true").status == 204).then_some(()));
    }

    #[track_caller]
    pub fn answer(&self, parts: &[&str]) {
        parts.iter().for_each(|form| assert_eq!(self.post("answers", form).status, 303, "{form}"));
    }

    #[track_caller]
    pub fn sees(&self, words: &str) {
        let page = self.get("").text();
        assert!(page.contains(words), "no `{words}` in:\n{page}");
    }
}
