//! `study build`: makes the videos and the questionnaire.

use std::path::PathBuf;

use levelboard::{Error, StudyOptions};

use crate::cli::Status;
use crate::cli::drawing::{Cameras, DrawingArgs, FollowArg, ProgressObserver, cameras, conclude, size};
use crate::cli::input::Input;
use crate::cli::options::{LimitArgs, QuestionArgs};
use crate::cli::terminal::{counted, say};

#[derive(clap::Args)]
#[command(
    after_help = "With no solution, seed, story or plan, it takes the most telling of the level's first 40 stories, or if the level \
    has no `story`, its cheapest solution. The folder is out/<level>/study by default."
)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// A solution, as `solve` numbers them
    #[arg(long, value_name = "N", group = "subject")]
    solution: Option<usize>,
    /// The story of this seed
    #[arg(long, value_name = "N", group = "subject")]
    seed: Option<u64>,
    /// A story that `simulate --save` has kept
    #[arg(long, value_name = "FILE", group = "subject")]
    story: Option<PathBuf>,
    /// The plan in this file, as `validate` reads it, with no search
    #[arg(long, value_name = "FILE", group = "subject")]
    plan: Option<PathBuf>,
    /// The point of view of the story
    #[arg(long, value_name = "NAME")]
    view: Option<String>,
    /// Two or more modes, with commas [default: first-person,third-person,godlike]
    #[arg(long, value_name = "MODES", value_parser = cameras)]
    camera: Option<Cameras>,
    /// Width and height, in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<[u32; 2]>,
    /// Frames a second [default: 24]
    #[arg(long, value_name = "N")]
    fps: Option<u32>,
    #[command(flatten)]
    drawing: DrawingArgs,
    #[command(flatten)]
    follow: FollowArg,
    #[command(flatten)]
    question: QuestionArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &Args) -> Result<Status, Error> {
    let (project, mut options) = (args.input.load()?, StudyOptions::default());
    (options.solution, options.seed, options.story) = (args.solution, args.seed, args.story.clone());
    options.plan.clone_from(&args.plan);
    (options.view, options.follow) = (args.view.clone(), args.follow.name.clone());
    (options.size, options.fps) = (args.size.unwrap_or(options.size), args.fps.unwrap_or(options.fps));
    (options.question, options.limits) = (args.question.question(), args.limits.limits());
    (options.libraries, options.renderer) = (args.drawing.folders.libraries.clone(), args.drawing.backend());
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
