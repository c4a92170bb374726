//! Runs a planner, ours or another, and measures the whole process. The peers are installed from PyPI, and never linked.

use std::collections::BTreeSet;
use std::error::Error;
use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

pub type Outcome<T> = Result<T, Box<dyn Error>>;

const PACKAGES: [&str; 3] = ["up-fast-downward==1.0.0", "kstar-planner==1.6.0", "forbiditerative==1.1.4"];
const SYMMETRIES: &str = "sym=structural_symmetries(time_bound=0,search_symmetries=oss,stabilize_initial_state=false,keep_operator_symmetries=true)";
const K_STAR: &str = "kstar(lmcut(),q=1.2,find_unordered_plans=true,symmetries=sym,pruning=limited_pruning(pruning=\
    atom_centric_stubborn_sets(use_sibling_shortcut=true,atom_selection_strategy=quick_skip)),dump_plan_files=false,json_file_to_dump=o.json)";
/// Fast Downward's exit statuses.
const UNSOLVABLE: [i32; 3] = [10, 11, 12];
const UNSUPPORTED: i32 = 34;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Peer {
    LamaFirst,
    AStar,
    KStar,
    ForbidIterative,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Answer {
    Unsolvable,
    Cost(u64),
    /// The minimal sets of steps.
    Sets(BTreeSet<BTreeSet<String>>),
}

pub struct Run {
    /// In seconds, with those of the processes that it started.
    pub cpu: f64,
    /// In MiB, at the peak of the biggest of them.
    pub memory: f64,
    status: Option<i32>,
    pub output: String,
}

/// Stops it, with all that it has started, after so many seconds.
pub fn measure(command: &mut Command, folder: &Path, seconds: u64) -> Outcome<Run> {
    let log = folder.join("output");
    let child = command
        .current_dir(folder)
        .process_group(0)
        .stdin(Stdio::null())
        .stdout(File::create(&log)?)
        .stderr(Stdio::null())
        .spawn()?;
    let (id, (ended, has_ended)) = (i32::try_from(child.id())?, std::sync::mpsc::channel::<()>());
    let watch = std::thread::spawn(move || {
        if has_ended.recv_timeout(std::time::Duration::from_secs(seconds)).is_err() {
            // SAFETY: it takes plain numbers, and the group is the one that was made for the child.
            unsafe { libc::kill(-id, libc::SIGKILL) };
        }
    });
    // SAFETY: all zeros is a valid `rusage`, and both pointers outlive the call.
    let (mut status, mut usage) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
    (unsafe { libc::wait4(id, &mut status, 0, &mut usage) } == id).then_some(()).ok_or("cannot wait for a planner")?;
    let _ = (ended.send(()), watch.join());
    let cpu = [usage.ru_utime, usage.ru_stime].iter().map(|time| time.tv_sec as f64 + time.tv_usec as f64 / 1e6).sum();
    let status = libc::WIFEXITED(status).then(|| libc::WEXITSTATUS(status));
    Ok(Run { cpu, memory: usage.ru_maxrss as f64 / 1024.0, status, output: fs::read_to_string(log)? })
}

impl Run {
    /// The number after `label` in Fast Downward's log.
    pub fn figure(&self, label: &str) -> Option<f64> {
        self.output.rsplit_once(label)?.1.split_whitespace().next()?.trim_end_matches('s').parse().ok()
    }
}

pub struct Peers {
    python: PathBuf,
    packages: PathBuf,
}

impl Peers {
    /// Into `folder`, unless they are there already.
    pub fn install(folder: &Path) -> Outcome<Self> {
        let python = folder.join("bin/python");
        let succeeds = |command: &mut Command| command.status().is_ok_and(|status| status.success());
        let is_there = python.exists() || succeeds(Command::new("python3").args(["-m", "venv"]).arg(folder));
        (is_there && succeeds(Command::new(&python).args(["-m", "pip", "install", "-q"]).args(PACKAGES)))
            .then_some(())
            .ok_or("cannot install the peers")?;
        let packages =
            Command::new(&python).args(["-c", "import site; print(site.getsitepackages()[0])"]).output()?.stdout;
        Ok(Self { python, packages: String::from_utf8(packages)?.trim().into() })
    }

    /// `None` if it does not finish. A plan is left in `folder` as `sas_plan`.
    pub fn run(
        &self,
        peer: Peer,
        [domain, problem]: [&Path; 2],
        folder: &Path,
        seconds: u64,
    ) -> Outcome<Option<(Run, Answer)>> {
        let python = |words: &[&str]| {
            let mut command = Command::new(&self.python);
            command.args(words);
            command
        };
        let driver = self.packages.join("up_fast_downward/downward/fast-downward.py");
        let build = |package: &str| self.packages.join(package).join("builds/release/bin");
        let a_star = |heuristic: &str| {
            measure(
                python(&[]).args([&driver, domain, problem]).args(["--search", &format!("astar({heuristic}())")]),
                folder,
                seconds,
            )
        };
        let run = match peer {
            Peer::LamaFirst => measure(
                python(&[]).arg(&driver).args(["--alias", "lama-first"]).args([domain, problem]),
                folder,
                seconds,
            )?,
            Peer::AStar => a_star("lmcut")
                .and_then(|run| if run.status == Some(UNSUPPORTED) { a_star("blind") } else { Ok(run) })?,
            Peer::KStar => {
                let mut command = python(&["-m", "kstar_planner.driver.main", "--build"]);
                measure(
                    command.args([&build("kstar_planner"), domain, problem]).args([
                        "--symmetries",
                        SYMMETRIES,
                        "--search",
                        K_STAR,
                    ]),
                    folder,
                    seconds,
                )?
            }
            Peer::ForbidIterative => {
                let mut command = python(&[
                    "-m",
                    "forbiditerative.plan",
                    "--planner",
                    "subsets_topq",
                    "--quality-bound",
                    "1.2",
                    "--symmetries",
                    "--use-local-folder",
                ]);
                measure(
                    command
                        .arg("--build")
                        .arg(build("forbiditerative"))
                        .arg("--domain")
                        .arg(domain)
                        .arg("--problem")
                        .arg(problem),
                    folder,
                    seconds,
                )?
            }
        };
        let answer = match (peer, run.status) {
            (Peer::LamaFirst | Peer::AStar, Some(status)) if UNSOLVABLE.contains(&status) => Some(Answer::Unsolvable),
            (Peer::LamaFirst | Peer::AStar, Some(0)) => run.figure("Plan cost:").map(|cost| Answer::Cost(cost as u64)),
            (Peer::KStar, Some(0)) => {
                let plans: Value = serde_json::from_slice(&fs::read(folder.join("o.json"))?)?;
                Some(minimal(sets(&plans["plans"], "actions")))
            }
            (Peer::ForbidIterative, Some(0)) => Some(minimal(plan_files(&folder.join("found_plans/done"))?)),
            _ => None,
        };
        Ok(answer.map(|answer| (run, answer)))
    }
}

/// The texts under `key`, of each item of a list.
pub fn sets(list: &Value, key: &str) -> BTreeSet<BTreeSet<String>> {
    let set = |item: &Value| {
        item[key]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(Value::as_str)
            .map(|step| step.trim().to_owned())
            .collect()
    };
    list.as_array().into_iter().flatten().map(set).collect()
}

fn plan_files(folder: &Path) -> Outcome<BTreeSet<BTreeSet<String>>> {
    let steps = |text: String| {
        text.lines().filter_map(|line| Some(line.strip_prefix('(')?.trim_end_matches([')', ' ']).to_owned())).collect()
    };
    fs::read_dir(folder)?.map(|entry| Ok(steps(fs::read_to_string(entry?.path())?))).collect()
}

fn minimal(all: BTreeSet<BTreeSet<String>>) -> Answer {
    Answer::Sets(
        all.iter().filter(|set| all.iter().all(|other| other == *set || !other.is_subset(set))).cloned().collect(),
    )
}
