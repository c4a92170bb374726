//! Drives Chromium by WebDriver, and tests the pages of a study in it.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::served::{Served, client, eventually, lines, small_study};
use crate::support::{items, texts};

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
        self.run("window.isOld = true");
        self.click(selector);
        self.wait_for("!window.isOld");
    }

    fn consent(&self, url: &str) {
        self.open(url);
        self.click("[name=agree]");
        self.go_on("button");
    }

    /// Takes a new participant through the study at `url`, from consent to thanks. The video plays fast.
    pub fn take_part(&self, url: &str, mut choose: impl FnMut(&Asked) -> Answer) {
        self.consent(url);
        self.run("document.querySelector('video').playbackRate = 16");
        self.go_on(".screen button");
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
            assert_eq!(self.run("return document.querySelector('.faults')?.textContent"), Value::Null);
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
    assert_eq!(browser.run("return [...new FormData(document.forms[0])].join(' ')"), "part,1 q2,3");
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
