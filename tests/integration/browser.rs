//! Drives Chromium by WebDriver, and tests the pages of a study in it.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::served::{KEY, QUESTIONNAIRE, Served, client, eventually, lines, small_study};
use crate::support::{Desk, items, texts};

const FLAGS: [&str; 10] = [
    "--headless",
    "--window-size=1500,1000",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--mute-audio",
];

pub struct Browser {
    driver: Child,
    session: String,
    /// Holds the profile, and whatever else Chromium leaves behind.
    scratch: TempDir,
}

/// A question as a participant sees it.
pub struct Asked {
    pub number: usize,
    pub text: String,
    /// Empty if the answer is typed. Those of a scale start with their point: `4 Agree`.
    pub options: Vec<String>,
}

pub enum Answer {
    /// Indices into the options.
    Tick(Vec<usize>),
    Type(String),
}

impl Browser {
    pub fn new() -> Self {
        let (mut command, scratch) = (Command::new("chromedriver"), TempDir::new().unwrap());
        command.arg("--port=0").env("TMPDIR", scratch.path()).stdout(Stdio::piped()).stderr(Stdio::null());
        let driver = command.spawn().expect("chromedriver is on the PATH: install chromium-driver");
        let mut browser = Self { driver, session: String::new(), scratch };
        let mut output = BufReader::new(browser.driver.stdout.take().unwrap()).lines().map_while(Result::ok);
        let port = output.find_map(|line| Some(line.split_once("successfully on port ")?.1.replace('.', "")));
        std::thread::spawn(|| output.for_each(drop));
        browser.session = format!("http://127.0.0.1:{}/session", port.expect("chromedriver starts"));

        let mut flags = Vec::from(FLAGS.map(str::to_owned));
        flags.push(format!("--user-data-dir={}", browser.scratch.path().join("profile").display()));
        // Chromium will not start as root with its sandbox on.
        if Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n") {
            flags.push("--no-sandbox".to_owned());
        }
        let wanted = json!({"goog:chromeOptions": {"args": flags, "prefs": {"download.default_directory": browser.scratch.path()}}, "timeouts": {"script": 300_000}});
        let started = browser.command("", json!({"capabilities": {"alwaysMatch": wanted}})).unwrap();
        browser.session += &format!("/{}", started["sessionId"].as_str().unwrap());
        browser
    }

    fn command(&self, path: &str, body: Value) -> Result<Value, Value> {
        let mut response = client().post(format!("{}{path}", self.session)).send(body.to_string()).unwrap();
        let mut reply: Value = serde_json::from_reader(response.body_mut().as_reader()).unwrap();
        if response.status().is_success() { Ok(reply["value"].take()) } else { Err(reply["value"]["message"].take()) }
    }

    pub fn open(&self, url: &str) {
        self.command("/url", json!({"url": url})).unwrap();
    }

    /// `script` is the body of a function. If it returns a promise, that is awaited.
    #[track_caller]
    pub fn run(&self, script: &str) -> Value {
        self.command("/execute/sync", json!({"script": script, "args": []})).unwrap()
    }

    /// Until the expression is true. It may fail meanwhile, as one page gives way to the next.
    #[track_caller]
    pub fn wait_for(&self, expression: &str) {
        let script =
            json!({"script": format!("return document.readyState == 'complete' && !!({expression})"), "args": []});
        eventually(expression, || self.command("/execute/sync", script.clone()).ok().filter(|value| value == true));
    }

    /// As a user does, which also lets the page play sound.
    #[track_caller]
    pub fn click(&self, selector: &str) {
        self.act_on(selector, "click", json!({}));
    }

    #[track_caller]
    pub fn type_into(&self, selector: &str, text: &str) {
        self.act_on(selector, "clear", json!({}));
        self.act_on(selector, "value", json!({"text": text}));
    }

    /// `kind` is `keyDown` or `keyUp`.
    pub fn key(&self, kind: &str, key: &str) {
        let keys = json!({"type": "key", "id": "keys", "actions": [{"type": kind, "value": key}]});
        self.command("/actions", json!({"actions": [keys]})).unwrap();
    }

    pub fn press(&self, key: &str) {
        ["keyDown", "keyUp"].iter().for_each(|kind| self.key(kind, key));
    }

    /// Opens `url` in a new tab, and gives the handle of the one that was in front.
    fn open_tab(&self, url: &str) -> Value {
        let mut front = client().get(format!("{}/window", self.session)).call().unwrap();
        let mut front: Value = serde_json::from_reader(front.body_mut().as_reader()).unwrap();
        self.switch_to(&self.command("/window/new", json!({"type": "tab"})).unwrap()["handle"]);
        self.open(url);
        front["value"].take()
    }

    fn switch_to(&self, tab: &Value) {
        self.command("/window", json!({"handle": tab})).unwrap();
    }

    /// Until the page has these words.
    #[track_caller]
    fn shows(&self, words: &str) {
        self.wait_for(&format!("document.body.innerText.includes({})", json!(words)));
    }

    /// Such as `part,1 q2,3`.
    fn form(&self) -> Value {
        self.run("return [...new FormData(document.forms[0])].join(' ')")
    }

    /// Each is a question's number, and that of an option.
    fn tick(&self, ticks: &[[usize; 2]]) {
        ticks.iter().for_each(|[question, option]| self.click(&format!("[name=q{question}][value='{option}']")));
    }

    /// Until the server has every answer, and the browser so keeps none.
    fn wait_until_saved(&self) {
        self.wait_for("localStorage.length == 0");
    }

    /// Waits until that file has been downloaded.
    pub fn download(&self, name: &str) -> PathBuf {
        let path = self.scratch.path().join(name);
        eventually(name, || path.exists().then(|| path.clone()))
    }

    #[track_caller]
    fn act_on(&self, selector: &str, action: &str, body: Value) {
        let found = self.command("/element", json!({"using": "css selector", "value": selector})).unwrap();
        let element = texts(found.as_object().unwrap().values())[0];
        self.command(&format!("/element/{element}/{action}"), body).unwrap();
    }

    /// Clicks, and waits for the page that this leads to.
    #[track_caller]
    fn go_on(&self, selector: &str) {
        self.run("window.isOld = true; document.querySelector('.faults')?.remove()");
        self.click(selector);
        self.wait_for("!window.isOld || document.querySelector('.faults')");
        assert_eq!(self.run("return document.querySelector('.faults')?.textContent"), Value::Null);
    }

    fn consent(&self, url: &str) {
        self.open(url);
        self.click("[name=agree]");
        self.go_on("button");
    }

    /// The video plays fast.
    fn reach_questions(&self, url: &str) {
        self.consent(url);
        self.run("document.querySelector('video').playbackRate = 16");
        self.go_on(".screen button");
    }

    /// Takes a new participant through the study at `url`, from consent to thanks.
    pub fn take_part(&self, url: &str, mut choose: impl FnMut(&Asked) -> Answer) {
        self.reach_questions(url);
        while self.run("return !!document.querySelector('.question')") == true {
            let questions = self.run(
                "return [...document.querySelectorAll('.question')].map(question => [
                    question.querySelector('[name]').name, question.querySelector('bdi').textContent,
                    ...[...question.querySelectorAll('.options label')].map(label => label.textContent)])",
            );
            for question in items(&questions) {
                let [name, text, options @ ..] = &texts(items(question))[..] else { panic!("{question}") };
                let options = options.iter().map(|option| option.to_string()).collect();
                match choose(&Asked { number: name[1..].parse().unwrap(), text: text.to_string(), options }) {
                    Answer::Tick(ticks) => {
                        ticks.iter().for_each(|at| self.click(&format!("[name={name}][value='{}']", at + 1)))
                    }
                    Answer::Type(text) => self.act_on(&format!("[name={name}]"), "value", json!({"text": text})),
                }
            }
            assert_eq!(
                self.run("return document.querySelector('form :invalid')?.name"),
                Value::Null,
                "is not answered"
            );
            self.go_on("form button");
        }
        assert_eq!(self.run("return document.querySelector('h1').textContent"), "Thank you");
        self.click("summary");
        self.go_on("details button");
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Ending the session closes Chromium, which would outlive its driver.
        let _ = client().delete(&self.session).call();
        let _ = self.driver.kill();
        let _ = self.driver.wait();
    }
}

#[test]
fn participants_follow_one_another_from_consent_to_thanks() {
    let desk = small_study(1);
    let (served, browser) = (Served::start(&desk, "study", &["--synthetic"]), Browser::new());
    for turn in 0..2 {
        browser.take_part(&served.url, |asked| match asked.number {
            5 => Answer::Type(format!("2{turn}")),
            6 => Answer::Tick(vec![0, 2]),
            7 => Answer::Type("@café <b>".to_owned()),
            _ if asked.text == "Did the thief sing <i>aloud</i>?" => Answer::Tick(vec![1]),
            _ => Answer::Tick(vec![asked.options.iter().position(|option| option == "4 Agree").unwrap_or(turn)]),
        });
    }
    desk.run("study export study").ends(0);
    let rows = lines(&desk, "study/scores.csv");
    assert!(rows[1].ends_with(",complete,browser,yes,100,4,20,Chess; Video games,'@café <b>"), "{rows:?}");
    assert!(rows[2].ends_with(",complete,browser,yes,33.33,4,21,Chess; Video games,'@café <b>"), "{rows:?}");

    browser.consent(&served.url);
    browser.go_on(".screen button");
    browser.click("[name=q2][value='3']");
    let is_saved = "return fetch('/').then(page => page.text()).then(html => html.includes(' checked'))";
    eventually("the draft", || (browser.run(is_saved) == true).then_some(()));
    browser.open(&served.url);
    assert_eq!(browser.form(), "part,1 q2,3");
}

#[test]
fn a_video_resumes_after_a_reload_and_cannot_be_wound() {
    // Too long to end within the test.
    let desk = small_study(600);
    let (served, browser) = (Served::start(&desk, "study", &[]), Browser::new());
    browser.consent(&served.url);
    let video = "document.querySelector('video')";
    assert_eq!(browser.run(&format!("return {video}.controls || document.scripts.length")), 1);
    browser.click(".screen button");
    browser.wait_for(&format!("{video}.currentTime > 1.5"));
    for target in [0, 590] {
        browser.run(&format!("{video}.currentTime = {target}"));
        browser.wait_for(&format!("!{video}.seeking"));
        let time = browser.run(&format!("return {video}.currentTime")).as_f64().unwrap();
        assert!((1.0..590.0).contains(&time), "{time}");
    }
    browser.run(&format!("{video}.pause()"));
    browser.wait_for(&format!("{video}.hidden"));
    let stored = "return fetch('/progress', {method: 'POST', body: new URLSearchParams('seconds=0&ended=false')})
                  .then(reply => reply.json())";
    let reached = eventually("the progress", || browser.run(stored).as_f64().filter(|&seconds| seconds > 1.0));

    browser.open(&served.url);
    browser.run(&format!(
        "window.shownAt = new Promise(resolve =>
            new MutationObserver(() => resolve({video}.currentTime)).observe({video}, {{attributeFilter: ['hidden']}}))"
    ));
    browser.click(".screen button");
    assert!(browser.run("return window.shownAt").as_f64().unwrap() > reached - 0.01);
}

#[test]
fn answers_outlast_an_outage_and_a_reload() {
    let desk = small_study(1);
    let (served, browser) = (Served::start(&desk, "study", &[]), Browser::new());
    let url = served.url.clone();
    browser.reach_questions(&url);
    drop(served);
    browser.tick(&[[1, 1], [2, 2]]);
    browser.shows("Your answers are kept in this browser");
    browser.open("about:blank");
    let served = Served::start_at(&desk, "study", &url);
    browser.open(&url);
    assert_eq!(browser.form(), "part,1 q1,1 q2,2");
    browser.wait_until_saved();

    drop(served);
    browser.tick(&[[3, 1]]);
    browser.click("form button");
    browser.wait_for("!document.forms[0].ariaBusy");
    assert_eq!(browser.form(), "part,1 q1,1 q2,2 q3,1");
    let served = Served::start_at(&desk, "study", &url);
    browser.shows("your answers are saved. Press “Next part”");
    browser.go_on("form button");
    browser.tick(&[[4, 2]]);
    browser.go_on("form button");

    drop(served);
    browser.type_into("[name=q5]", "41");
    browser.tick(&[[6, 1], [6, 3], [6, 1], [6, 2]]);
    browser.type_into("[name=q7]", "one\ntwo & ü");
    browser.open("about:blank");
    let _served = Served::start_at(&desk, "study", &url);
    browser.open(&url);
    browser.go_on("form button");
    browser.wait_until_saved();
    desk.run("study export study").ends(0);
    let table = desk.text("study/scores.csv");
    assert!(table.ends_with(",100,2,41,\"Cards, dice; Video games\",\"one\ntwo & ü\"\r\n"), "{table}");
}

#[test]
fn a_stale_tab_neither_overwrites_answers_nor_gives_the_next_participant_s() {
    let desk = small_study(1);
    let (served, browser) = (Served::start(&desk, "study", &[]), Browser::new());
    browser.reach_questions(&served.url);
    browser.tick(&[[1, 2], [2, 2], [3, 2]]);
    browser.wait_until_saved();
    // A tab on another port has the same cookie, but hears nothing from this one.
    let second_server = Served::start(&desk, "study", &[]);
    let stale = browser.open_tab(&second_server.url);
    browser.tick(&[[1, 1]]);
    browser.wait_until_saved();
    browser.switch_to(&stale);
    browser.tick(&[[3, 1]]);
    browser.click("form button");
    browser.shows("You changed some answers in another tab");
    assert_eq!(browser.form(), "part,1 q1,1 q2,2 q3,1");

    browser.open_tab(&served.url);
    browser.tick(&[[2, 3]]);
    let fresh = browser.open_tab("about:blank");
    browser.switch_to(&stale);
    browser.wait_for("document.querySelector('[name=q2][value=\"3\"]').checked");
    browser.switch_to(&fresh);
    browser.go_on("form button");
    browser.click("summary");
    browser.go_on("details button");
    browser.click("summary");
    browser.go_on("details button");
    browser.reach_questions(&served.url);

    browser.switch_to(&stale);
    browser.click("form button");
    browser.shows("This page is out of date");
    browser.open(&served.url);
    assert_eq!(browser.form(), "part,1");
    desk.run("study export study --raw").ends(0);
    let rows = lines(&desk, "study/scores.csv");
    assert!(rows[1].ends_with(",Yes,Not sure,Yes") && rows[2].ends_with(",no,,,,,,,,"), "{rows:?}");
}

#[test]
fn two_studies_on_one_computer_keep_their_own_participants() {
    let desk = small_study(1);
    for name in ["questionnaire.yaml", "key.yaml", "videos/a.mp4", "videos/b.mp4", "videos/c.mp4"] {
        desk.write(&format!("copy/{name}"), desk.read(&format!("study/{name}")));
    }
    let ([first, second], browser) = (["study", "copy"].map(|it| Served::start(&desk, it, &[])), Browser::new());
    browser.reach_questions(&first.url);
    browser.tick(&[[1, 3]]);
    browser.consent(&second.url);
    for _ in ["leave", "next participant"] {
        browser.click("summary");
        browser.go_on("details button");
    }
    browser.open(&first.url);
    assert_eq!(browser.form(), "part,1 q1,3");
}

#[test]
fn a_video_goes_on_after_an_outage_from_where_it_was() {
    let desk = Desk::with("");
    desk.write("study/questionnaire.yaml", QUESTIONNAIRE);
    desk.write("study/key.yaml", KEY.replace(", b.mp4: godlike, c.mp4: first-person", ""));
    desk.write("study/videos/a.mp4", "");
    // It is padded to more than a browser loads ahead.
    let flags = "-v error -y -f lavfi -i testsrc=size=160x90:rate=2:duration=240 -pix_fmt yuv420p -g 4 -b:v 2M \
                 -maxrate 2M -bufsize 2M -x264-params nal-hrd=cbr -movflags +faststart";
    assert!(
        Command::new("ffmpeg").args(flags.split(' ')).arg(desk.path("study/videos/a.mp4")).status().unwrap().success()
    );
    let (mut served, browser) = (Served::start(&desk, "study", &[]), Browser::new());
    let (url, video) = (served.url.clone(), "document.querySelector('video')");
    browser.consent(&url);
    browser.click(".screen button");
    browser.wait_for(&format!("{video}.currentTime > 0"));
    for reloads in [false, true] {
        drop(served);
        browser.run(&format!("{video}.playbackRate = 16"));
        browser.shows("Your place is kept");
        assert_eq!(browser.run(&format!("return {video}.hidden && !{video}.ended")), true);
        let reached = browser.run(&format!("return {video}.currentTime")).as_f64().unwrap();
        served = Served::start_at(&desk, "study", &url);
        if reloads {
            browser.open(&url);
        } else {
            browser.shows("Press the button to go on");
        }
        browser.run(&format!(
            "window.shownAt = new Promise(resolve =>
                new MutationObserver(() => resolve({video}.currentTime)).observe({video}, {{attributeFilter: ['hidden']}}))"
        ));
        browser.click(".screen button");
        let resumed = browser.run("return window.shownAt").as_f64().unwrap();
        assert!(resumed > reached - 0.01, "{resumed} is before {reached}");
        browser.wait_for(&format!("!{video}.hidden && {video}.currentTime > {resumed} + 0.5"));
    }
    browser.run(&format!("{video}.playbackRate = 16"));
    browser.shows("Did the thief take the key?");
}
