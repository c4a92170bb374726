//! How soon the workbench answers a save, how fast it draws play, and how it copes with a long list.

#[expect(dead_code, reason = "only the level of a case is needed")]
mod families;

use std::error::Error;
use std::time::{Duration, Instant};

use levelboard::{CameraMode, Workbench, WorkbenchOptions};
use serde_json::{Value, json};

type Outcome<T> = Result<T, Box<dyn Error>>;

const SAVES: usize = 7;
const FRAMES: usize = 600;

struct Page {
    url: String,
    agent: ureq::Agent,
}

impl Page {
    fn get(&self, path: &str) -> Outcome<Vec<u8>> {
        Ok(self.agent.get(format!("{}{path}", self.url)).call()?.body_mut().read_to_vec()?)
    }

    fn call(&self, name: &str, body: &Value) -> Outcome<Value> {
        let bytes =
            self.agent.post(format!("{}calls/{name}", self.url)).send(body.to_string())?.body_mut().read_to_vec()?;
        Ok(serde_json::from_slice(bytes.split(|&byte| byte == b'\n').next().unwrap_or_default())?)
    }

    /// Until the level with this title has that part of its answers.
    fn wait_for(&self, title: &str, part: &str) -> Outcome<()> {
        let mut status = json!({"serial": -1});
        while status["snapshot"]["level"]["title"] != title || status["snapshot"][part].is_null() {
            status = serde_json::from_slice(&self.get(&format!("status/{}", status["serial"]))?)?;
        }
        Ok(())
    }
}

fn titled(level: &str, title: &str) -> String {
    String::from_iter(level.split_inclusive('\n').filter(|line| !line.starts_with("title:")))
        + &format!("title: {title}\n")
}

fn main() -> Outcome<()> {
    let (folder, mut options) = (tempfile::tempdir()?, WorkbenchOptions::default());
    let (path, level) = (folder.path().join("level.yaml"), std::fs::read_to_string("levels/seventh-floor.yaml")?);
    std::fs::write(&path, titled(&level, "first"))?;
    options.port = 0;
    let workbench = Workbench::open(&path, folder.path().join("out"), &options)?;
    let page = Page { url: workbench.url(), agent: ureq::Agent::config_builder().proxy(None).build().into() };
    std::thread::spawn(|| workbench.run());
    page.wait_for("first", "verdict")?;

    let mut times: [Vec<Duration>; 2] = Default::default();
    for (save, look) in
        ["waiter", "casual", "security", "tuxedo", "burglar", "bride", "suit"].iter().enumerate().take(SAVES)
    {
        // A new look for the hero changes every panel.
        let (title, began) = (format!("save {save}"), Instant::now());
        std::fs::write(&path, titled(&level.replacen("look: suit", &format!("look: {look}"), 1), &title))?;
        page.wait_for(&title, "verdict")?;
        times[0].push(began.elapsed());
        page.wait_for(&title, "listing")?;
        let board = page.call("storyboard", &json!({"kind": "solution", "number": 1}))?;
        (0..3)
            .try_for_each(|nth| page.get(&board["panels"][nth]["image"].as_str().unwrap_or_default()[1..]).map(drop))?;
        times[1].push(began.elapsed());
    }
    println!("| after a save | median | slowest |\n|---|--:|--:|");
    for (name, mut times) in ["the verdict", "the first three panels"].into_iter().zip(times) {
        times.sort();
        println!("| {name} | {:.2?} | {:.2?} |", times[SAVES / 2], times[SAVES - 1]);
    }

    println!("\n| camera | frames a second | slowest frame in a hundred |\n|---|--:|--:|");
    for mode in CameraMode::ALL {
        let game =
            page.call("start-play", &json!({"character": "agent", "mode": mode.name(), "seed": 1}))?["game"].take();
        let mut times = Vec::new();
        for frame in 0..FRAMES {
            let commands = Vec::from_iter(
                ["casino", "laundry"]
                    .get(frame / 300)
                    .filter(|_| frame % 300 == 0)
                    .map(|room| json!({"do": "go", "room": room})),
            );
            let began = Instant::now();
            page.call("play", &json!({"game": game, "seconds": 1.0 / 30.0, "width": 960, "commands": commands}))?;
            times.push(began.elapsed());
        }
        times.sort();
        let rate = FRAMES as f64 / times.iter().sum::<Duration>().as_secs_f64();
        println!("| {} | {rate:.0} | {:.0?} |", mode.name(), times[FRAMES * 99 / 100]);
    }

    std::fs::write(&path, families::case("gates", 14).level)?;
    page.wait_for("level", "listing")?;
    page.wait_for("level", "verdict")?;
    println!();
    for (name, filter) in [("a page", json!({"page": 160})), ("a new filter", json!({"without": ["pick"]}))] {
        let began = Instant::now();
        page.call("solutions", &filter)?;
        println!("Of 16,384 solutions, {name} takes {:.0?}.", began.elapsed());
    }
    Ok(())
}
