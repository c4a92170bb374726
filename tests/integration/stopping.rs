//! Limits and interruptions of `simulate` and `plot`.

use std::sync::atomic::Ordering;

use levelboard::{ErrorKind, Project, SimulateOptions, Stop};

use crate::support::{Desk, shipped};

#[test]
fn a_time_limit_is_reported_and_spoils_no_saved_story() {
    let desk = Desk::with_shipped("swords-and-dragons");
    let whole = desk.story("--save story.json");
    assert!(whole.get("stopped").is_none());
    assert_eq!(desk.story("--time-limit 100000"), whole);
    let cut = desk.run("simulate level.yaml --json --time-limit 0 --save story.json").ends(3).says("Incomplete").json();
    assert!(cut["stopped"] == "time-limit" && cut["ending"]["stalled"] == true);
    desk.run("simulate level.yaml --runs 5 --time-limit 0").ends(3).says("before the first story was finished");
    desk.feed("plot level.yaml --time-limit 0 --save story.json", "finish\n").ends(3).says("the time limit");
    assert_eq!(desk.json("story.json"), whole);
}

#[test]
fn an_interrupted_plot_keeps_its_stages_and_goes_on_to_the_same_end() {
    let (project, options) = (Project::load(shipped("swords-and-dragons")).unwrap(), SimulateOptions::default());
    let (mut plot, mut unbroken) = (project.plot(&options).unwrap(), project.plot(&Default::default()).unwrap());
    unbroken.accept().unwrap();
    options.limits.interrupt.store(true, Ordering::Relaxed);
    assert_eq!(project.simulate(&options).unwrap().stopped, Some(Stop::Interrupted));
    assert_eq!(plot.force_event("pray hoel altar").unwrap_err().kind(), ErrorKind::Stopped);
    assert_eq!(plot.accept().unwrap_err().kind(), ErrorKind::Stopped);
    assert_eq!(plot.stage().unwrap_err().kind(), ErrorKind::Stopped);
    assert_eq!(plot.story().unwrap().to_string(), unbroken.story().unwrap().to_string());
    options.limits.interrupt.store(false, Ordering::Relaxed);
    plot.accept().unwrap();
    let [resumed, meant] = [plot, unbroken].map(|plot| plot.stage().unwrap().unwrap().to_string());
    assert_eq!(resumed, meant);
}
