//! `study build`: makes the videos and the questionnaire.

use levelboard::{Error, StudyOptions};

use crate::cli::Status;
use crate::cli::drawing::{Cameras, DrawingArgs, FollowArg, FrameArgs, ProgressObserver, cameras, conclude};
use crate::cli::input::Input;
use crate::cli::options::SearchArgs;
use crate::cli::subject::{SUBJECT, SubjectArgs};
use crate::cli::terminal::{counted, say};

#[derive(clap::Args)]
#[command(
    mut_arg("solution", |flag| flag.help("A solution, as `solve` numbers them")),
    after_help = "With no solution, seed, story or plan, it takes the most telling of the level's first 40 stories, or if the level \
    has no `story`, its cheapest solution. The folder is out/<level>/study by default."
)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    subject: SubjectArgs,
    /// The story of this seed
    #[arg(long, value_name = "N", group = SUBJECT)]
    seed: Option<u64>,
    /// The point of view of the story
    #[arg(long, value_name = "NAME")]
    view: Option<String>,
    /// Two or more modes, with commas [default: first-person,third-person,godlike]
    #[arg(long, value_name = "MODES", value_parser = cameras)]
    camera: Option<Cameras>,
    #[command(flatten)]
    frame: FrameArgs,
    #[command(flatten)]
    drawing: DrawingArgs,
    #[command(flatten)]
    follow: FollowArg,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: &Args) -> Result<Status, Error> {
    let (project, mut options) = (args.input.load()?, StudyOptions::default());
    (options.solution, options.story, options.plan) = args.subject.values();
    (options.seed, options.view, options.follow) = (args.seed, args.view.clone(), args.follow.name.clone());
    (options.size, options.fps) = args.frame.or(options.size, options.fps);
    (options.question, options.limits) = args.search.values();
    (options.libraries, options.renderer) = args.drawing.values();
    options.cameras = args.camera.clone().map_or(options.cameras, |cameras| cameras.0);
    let folder =
        args.drawing.folders.out.clone().unwrap_or_else(|| args.drawing.folder(args.input.path()).join("study"));
    let built = project.build_study(&folder, &options, &mut ProgressObserver::new("frame"))?;
    if !built.files.is_empty() {
        let of = built.seed.map(|seed| format!(" of story {seed}")).unwrap_or_default();
        let questions = counted(built.questions, "question");
        say(format_args!(
            "{}: built a study{of}, with videos of {:.0} s and {questions}.",
            project.title(),
            built.seconds
        ));
        built.plan.iter().for_each(|plan| _ = say(plan));
    }
    let status = conclude(project.title(), &built.listed, &built.files, &built.warnings);
    if !built.left_out.is_empty() {
        say("\nLeft out of the questions:");
        for levelboard::LeftOut { caption, why, .. } in &built.left_out {
            say(format_args!("  {caption} ({why})"));
        }
    }
    if !built.files.is_empty() {
        say(format_args!(
            "\nRead and edit questionnaire.yaml, and then run `levelboard study serve {}`.",
            folder.display()
        ));
    }
    Ok(status)
}
