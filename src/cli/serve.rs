//! `serve`: opens a level in the browser.

use std::path::PathBuf;

use levelboard::{Error, Workbench, WorkbenchOptions};

use super::Status;
use super::drawing::DrawingArgs;
use super::input::is_pddl;
use super::options::LimitArgs;
use super::terminal::{note, say};

#[derive(clap::Args)]
pub struct Args {
    /// The level's YAML file
    level: PathBuf,
    /// The port to listen on, or 0 for any free one
    #[arg(long, value_name = "N", default_value_t = WorkbenchOptions::default().port)]
    port: u16,
    #[command(flatten)]
    drawing: DrawingArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &Args) -> Result<Status, Error> {
    if is_pddl(&args.level) {
        note("error: the workbench opens levels, and not PDDL");
        return Ok(Status::BadInput);
    }
    let mut options = WorkbenchOptions::default();
    (options.port, options.limits) = (args.port, args.limits.limits());
    (options.libraries, options.renderer) = args.drawing.values();
    let workbench = Workbench::open(&args.level, args.drawing.folder(&args.level), &options)?;
    note("Open this in a browser. Each save of the level shows there at once. Ctrl-C stops the workbench.");
    say(workbench.url());
    workbench.run()
}
