//! Holds levelboard against research planners, on Linux, and checks every answer.
//!
//! `cargo bench --bench planners -- FOLDER [SECONDS]`. Each folder in FOLDER has a `domain.pddl` and its problems. If FOLDER has
//! an `enumeration.tsv`, the problems that it names also get `--within 1.2`. A run is stopped after SECONDS, by default 20.
//! `PEERS` names a Python environment to install the peers in.

mod peers;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use peers::{Answer, Outcome, Peer, Peers, Run, measure, sets};
use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_levelboard");
const JOBS: [(&str, &str, Peer); 4] = [
    ("--first", "lama-first", Peer::LamaFirst),
    ("--optimal", "A*", Peer::AStar),
    ("--within=1.2", "K*", Peer::KStar),
    ("--within=1.2", "ForbidIterative", Peer::ForbidIterative),
];
/// A peer's search counts on its own from so many seconds.
const LONG_SEARCH: f64 = 0.5;

/// Each is the peer's figure over ours, but for the cost, which is ours over the peer's.
struct Ratios {
    cpu: f64,
    memory: f64,
    search: Option<f64>,
    cost: Option<f64>,
}

fn main() -> Outcome<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1).filter(|argument| !argument.starts_with('-')));
    let folder = fs::canonicalize(arguments.first().ok_or("name a folder of tasks")?)?;
    let seconds = arguments.get(1).map_or(Ok(20), |seconds| seconds.parse())?;
    let peers = Peers::install(
        &std::env::var_os("PEERS").map_or(Path::new(env!("CARGO_TARGET_TMPDIR")).join("peers"), PathBuf::from),
    )?;
    let (listed, mut summary) = (fs::read_to_string(folder.join("enumeration.tsv")).unwrap_or_default(), String::new());
    for (flag, name, peer) in JOBS {
        println!("\n| {flag}, {name} | CPU | its CPU | its search | memory | its memory | answer | its answer |");
        let (mut all, mut unfinished) = (Vec::new(), 0);
        for problem in problems(&folder)? {
            let title = problem.strip_prefix(&folder)?.display().to_string();
            if matches!(peer, Peer::LamaFirst | Peer::AStar) || listed.split('\t').any(|cell| cell == title) {
                match compare(&peers, peer, flag, &problem, &title, seconds)? {
                    Some(Some(ratios)) => all.push(ratios),
                    Some(None) => unfinished += 1,
                    None => {}
                }
            }
        }
        let column = |of: fn(&Ratios) -> Option<f64>| Vec::from_iter(all.iter().filter_map(of));
        let [cpu, memory, search] =
            [column(|one| Some(one.cpu)), column(|one| Some(one.memory)), column(|one| one.search)]
                .map(|all| spread(&all));
        summary += &format!(
            "| {flag} | {name} | {} | {unfinished} | {cpu} | {search} | {memory} | {:.2} |\n",
            all.len(),
            mean(&column(|one| one.cost))
        );
    }
    println!(
        "\n| job | peer | both finish | only the peer does | speed | against long searches | less memory | cost |\n{summary}"
    );
    Ok(())
}

fn problems(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let inside = |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let all = inside(folder.to_owned()).filter(|folder| folder.join("domain.pddl").exists()).flat_map(inside);
    let mut problems = Vec::from_iter(
        all.filter(|path| path.extension().is_some_and(|ending| ending == "pddl") && !path.ends_with("domain.pddl")),
    );
    problems.sort();
    Ok(problems)
}

/// `None` if the peer does not finish, and the inner one if only we do not.
fn compare(
    peers: &Peers,
    peer: Peer,
    flag: &str,
    problem: &Path,
    title: &str,
    seconds: u64,
) -> Outcome<Option<Option<Ratios>>> {
    let (scratch, domain) = (tempfile::tempdir()?, problem.with_file_name("domain.pddl"));
    let (folder, files) = (scratch.path(), [domain.as_path(), problem]);
    let levelboard = |words: &[&str], more: &[&str]| {
        measure(Command::new(PROGRAM).args(words).args(files).args(more), folder, seconds)
    };
    // The peers refuse loose files, so they get those mended.
    levelboard(&["export", "pddl"], &["-o", "strict"])?;
    let strict = ["domain.pddl", "problem.pddl"].map(|name| folder.join("strict").join(name));
    let is_loose =
        !Command::new(PROGRAM).args(["validate", "--json"]).args(files).arg("/dev/null").output()?.stderr.is_empty();
    let Some((theirs, expected)) =
        peers.run(peer, if is_loose { [&strict[0], &strict[1]] } else { files }, folder, seconds)?
    else {
        println!("| {title} | | unfinished |");
        return Ok(None);
    };
    let own = levelboard(&["solve"], &["--json", flag])?;
    let Some(answer) = answer_of(&own, peer) else {
        println!("| {title} | unfinished | {:.2} s |", theirs.cpu);
        return Ok(Some(None));
    };
    let cost = if let (Answer::Cost(own), Answer::Cost(theirs)) = (&answer, &expected) {
        Some((*own.max(&1), *theirs.max(&1)))
    } else {
        None
    };
    let is_valid = || {
        Ok::<_, Box<dyn std::error::Error>>(
            levelboard(&["validate"], &["sas_plan", "--json"])?.output.contains("\"valid\":true"),
        )
    };
    if answer != expected && (peer != Peer::LamaFirst || cost.is_none()) || cost.is_some() && !is_valid()? {
        return Err(format!("{title}, {flag}: {answer:?} against {expected:?}, or the peer's plan was refused").into());
    }
    let search = theirs.figure("Search time:").filter(|_| matches!(peer, Peer::LamaFirst | Peer::AStar));
    let [shown, shown_theirs] = [answer, expected].map(|answer| {
        if let Answer::Sets(sets) = answer { format!("{} sets", sets.len()) } else { format!("{answer:?}") }
    });
    println!(
        "| {title} | {:.3} s | {:.2} s | {:.2} s | {:.0} MiB | {:.0} MiB | {shown} | {shown_theirs} |",
        own.cpu,
        theirs.cpu,
        search.unwrap_or(0.0),
        own.memory,
        theirs.memory
    );
    let search = search.filter(|&search| search > LONG_SEARCH).map(|search| search / own.cpu);
    let cost = cost.map(|(own, theirs)| own as f64 / theirs as f64);
    Ok(Some(Some(Ratios { cpu: theirs.cpu / own.cpu, memory: theirs.memory / own.memory, search, cost })))
}

/// Our interpreter has replayed each plan in it.
fn answer_of(run: &Run, peer: Peer) -> Option<Answer> {
    let answer: Value = serde_json::from_str(&run.output).ok()?;
    match peer {
        _ if !answer["solvable"].as_bool()? => Some(Answer::Unsolvable),
        Peer::LamaFirst | Peer::AStar => answer["solutions"][0]["cost"].as_u64().map(Answer::Cost),
        _ => answer["complete"].as_bool()?.then(|| Answer::Sets(sets(&answer["solutions"], "moves"))),
    }
}

/// The geometric one.
fn mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len().max(1) as f64).exp()
}

/// The mean and the least.
fn spread(ratios: &[f64]) -> String {
    let least = ratios.iter().copied().reduce(f64::min);
    least.map_or("–".to_owned(), |least| format!("{:.1} (least {least:.2}, of {})", mean(ratios), ratios.len()))
}
