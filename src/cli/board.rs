//! `board`: draws storyboards.

use std::path::PathBuf;

use levelboard::{BoardOptions, CameraMode, Error, Medium, Paper, Selection};

use super::Status;
use super::drawing::{DrawingArgs, FollowArg, ProgressObserver, camera_mode, conclude, dimensions};
use super::input::Input;
use super::options::SearchArgs;
use super::subject::{SUBJECT, SubjectArgs};
use super::terminal::{counted, say};

#[derive(clap::Args)]
#[command(mut_arg("solution", |flag| flag.help("Draw only solution N, as `solve` numbers them")))]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    subject: SubjectArgs,
    /// Draw the N cheapest solutions
    #[arg(long, value_name = "N", group = SUBJECT)]
    top: Option<usize>,
    /// Draw every solution [default: at most 12, chosen to differ, or for PDDL one plan]
    #[arg(long, group = SUBJECT)]
    all: bool,
    /// Draw the cheapest solution of each of the level's approaches
    #[arg(long, group = SUBJECT)]
    approaches: bool,
    /// Draw each soft-lock instead, up to its fatal step
    #[arg(long, group = SUBJECT)]
    soft_locks: bool,
    /// Open with the verdict, and what has changed since this version of the level
    #[arg(long, value_name = "OLD", conflicts_with_all = ["story", "plan"])]
    against: Option<PathBuf>,
    /// cinematic, first-person, third-person, godlike or fixed
    #[arg(long, value_name = "MODE", value_parser = camera_mode, default_value = "cinematic")]
    camera: CameraMode,
    /// The size of the pages
    #[arg(long, value_enum, ignore_case = true, default_value = "a4")]
    paper: PaperArg,
    /// The shape of a panel, such as 4:3, 2.39 or 9:16 [default: 16:9]
    #[arg(long, value_name = "W:H", value_parser = aspect)]
    aspect: Option<f32>,
    /// The columns and rows of a page, such as 4x3 [default: to suit the aspect]
    #[arg(long, value_name = "CxR", value_parser = grid)]
    grid: Option<[usize; 2]>,
    /// Draw in grey lines and hatching, for print
    #[arg(long)]
    pencil: bool,
    /// Also write each panel with its subjects in flat colours
    #[arg(long)]
    masks: bool,
    #[command(flatten)]
    drawing: DrawingArgs,
    #[command(flatten)]
    follow: FollowArg,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum PaperArg {
    A4,
    Letter,
    A3,
}

fn aspect(text: &str) -> Result<f32, String> {
    let (width, height) = text.split_once([':', '/', 'x', 'X', '×']).unwrap_or((text, "1"));
    let [width, height] = [width, height].map(|side| side.trim().parse::<f32>().ok().filter(|&side| side > 0.0));
    width.zip(height).map(|(width, height)| width / height).ok_or_else(|| "write it as 4:3 or 2.39".to_owned())
}

fn grid(text: &str) -> Result<[usize; 2], String> {
    dimensions(text).ok_or_else(|| "write columns and rows as 4x3".to_owned())
}

pub fn run(args: &Args) -> Result<Status, Error> {
    let project = args.input.load()?;
    let mut options = BoardOptions::default();
    (options.question, options.limits) = args.search.values();
    (options.libraries, options.renderer) = args.drawing.values();
    (options.camera, options.masks, options.follow) = (args.camera, args.masks, args.follow.name.clone());
    let (solution, story, plan) = args.subject.values();
    (options.story, options.plan, options.against) = (story, plan, args.against.clone());
    let selection = solution.map(Selection::Solution).or(args.top.map(Selection::Top));
    let flags =
        [(args.all, Selection::All), (args.approaches, Selection::Approaches), (args.soft_locks, Selection::SoftLocks)];
    options.selection = selection.or(flags.into_iter().find(|flag| flag.0).map(|flag| flag.1)).unwrap_or_default();
    (options.aspect, options.grid) = (args.aspect, args.grid);
    options.medium = if args.pencil { Medium::Pencil } else { Medium::Color };
    options.paper = match args.paper {
        PaperArg::A4 => Paper::A4,
        PaperArg::Letter => Paper::Letter,
        PaperArg::A3 => Paper::A3,
    };
    let made = project.board(args.drawing.folder(args.input.path()), &options, &mut ProgressObserver::new("panel"))?;
    if !made.files.is_empty() {
        let solutions = (!args.soft_locks).then(|| match (&options.story, &options.plan) {
            (Some(_), _) => "the story".to_owned(),
            (_, Some(_)) => "the plan".to_owned(),
            _ => counted(made.drawn.len(), "solution"),
        });
        let soft_locks = made.verdict.is_some().then(|| counted(made.soft_locks, "soft-lock"));
        let (drawn, pages) =
            (Vec::from_iter(solutions.into_iter().chain(soft_locks)).join(" and "), counted(made.pages, "page"));
        say(format_args!("{}: drew {drawn}, in {} on {pages}.", project.title(), counted(made.panels, "panel")));
        made.plan.iter().for_each(|plan| _ = say(plan));
    }
    let status = conclude(project.title(), &made.listed, &made.files, &made.warnings);
    if let Some(stop) = made.verdict.as_ref().filter(|verdict| !verdict.complete).and_then(|verdict| verdict.stopped) {
        say(format_args!(
            "The verdict is incomplete: {stop}, so there may be soft-locks that are not drawn. {}",
            stop.advice()
        ));
        return Ok(status.max(Status::Undecided));
    }
    if options.selection == Selection::Varied && made.drawn.len() < made.listed.solutions.len() {
        let at_least = if made.listed.solution_count.is_some() { "" } else { "at least " };
        let count = made.listed.solution_count.unwrap_or(made.listed.solutions.len());
        say(format_args!(
            "These differ the most, of {at_least}{count}. For others, add --all, --top N or --solution N."
        ));
    }
    Ok(status)
}
