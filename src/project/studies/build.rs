//! Builds a camera study: a video for each camera, the questions with their key, and the visibility report.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::options::StudyOptions;
use crate::base::diagnostic::{Diagnostic, Error};
use crate::base::geometry::best;
use crate::base::name::EntityId;
use crate::base::output::Folder;
use crate::base::random::Random;
use crate::film::video::{Captions, Film, Pane, Screens, frame_count};
use crate::graphics::text::Typesetter;
use crate::level::rules::Step;
use crate::level::story::Cause;
use crate::project::drawing::subject::Subject;
use crate::project::filming::cameras::{CameraPlanner, perform};
use crate::project::{Observer, Project, SimulateOptions, Solutions};
use crate::study::collect::{self, AnswerKey, KEY_FILE, QUESTIONNAIRE_FILE, Questionnaire, VIDEOS_FOLDER};
use crate::study::materials::{Distractor, FilmedAction, QuestionnaireBuilder, VisibilityReport, printed};

const FORM_FILE: &str = "questionnaire.pdf";
const STORY_FILE: &str = "story.json";
/// With no story named, this many seeds are tried.
const SEEDS: u64 = 40;

/// The result of [`Project::build_study`], which writes nothing if the solution was not found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BuiltStudy {
    /// The solution was chosen from this list. For a story, it is empty.
    pub listed: Solutions,
    /// This describes the plan, if one was given.
    pub plan: Option<crate::project::GivenPlan>,
    /// The story has this seed, if it was made for the study.
    pub seed: Option<u64>,
    /// Each video lasts this long.
    pub seconds: f32,
    /// The questionnaire has this many questions.
    pub questions: usize,
    /// These events cannot be asked about.
    pub left_out: Vec<LeftOut>,
    /// These files were written.
    pub files: Vec<PathBuf>,
    /// These warn of parts with nothing to ask, files that were set aside, stand-ins and missing letters.
    pub warnings: Vec<Diagnostic>,
}

/// An event that a study cannot ask about.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LeftOut {
    /// This sentence tells the event.
    pub caption: String,
    /// This says what stands in the way, such as a camera that does not show it.
    pub why: String,
}

/// The answer to [`print_questionnaire`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PrintedQuestionnaire {
    /// This is the path of the PDF.
    pub file: PathBuf,
    /// These warn of letters that no font has.
    pub warnings: Vec<Diagnostic>,
}

impl Project {
    /// Writes a study into `folder`. One that has answers is never built again.
    pub fn build_study(
        &self,
        folder: impl AsRef<Path>,
        options: &StudyOptions,
        observer: &mut dyn Observer,
    ) -> Result<BuiltStudy, Error> {
        let (folder, video) = (folder.as_ref(), options.video()?);
        refuse_if_begun(folder)?;
        let (assets, follow, renderer) =
            (self.assets(&video.libraries)?, self.followed(video.follow.as_deref())?, video.renderer.open()?);
        let mut built = BuiltStudy::default();
        let (subject, saved) = match self.story_to_study(options, follow)? {
            Some((seed, subject, saved)) => {
                built.seed = Some(seed);
                (subject, Some(saved))
            }
            None => {
                let (listed, subject) = self.subject(video.source()?, (&video.question, &video.limits), observer)?;
                built.listed = listed;
                let Some(subject) = subject else { return Ok(built) };
                built.plan.clone_from(&subject.plan);
                (subject, None)
            }
        };
        let (project, protagonist) =
            (subject.project(self), follow.or(subject.viewer).unwrap_or(subject.rules.heroes[0]));
        let stage = project.stage(&subject.rules, &assets, &mut built.warnings)?;
        let performance = perform(&stage, &assets, &subject.story, video.aspect(), observer);
        let (play, notes) = (performance.play(), self.director_notes(&video, &assets)?);
        let planner = CameraPlanner {
            performance: &performance,
            play: &play,
            story: &subject.story,
            assets: &assets,
            notes: &notes,
        };
        let (reels, _) = planner.reels(&video, Some(protagonist), &mut built.warnings, observer)?;
        let (cameras, all_reels): (Vec<_>, Vec<_>) = reels.iter().map(|(name, reel)| (name.as_str(), reel)).unzip();
        let (premise, cues) = (&project.level.story_spec, Vec::from_iter(play.beats.iter().map(|beat| &beat.cue)));
        let (actions, distractors) = (
            FilmedAction::all(&play, premise, &all_reels, video.aspect()),
            Distractor::all(&stage, premise, &subject.story, &cues)?,
        );
        let random = Random::new(&String::from_iter(cues.iter().map(|cue| cue.key.as_str())));
        let mut builder = QuestionnaireBuilder {
            stage: &stage,
            story: &subject.story,
            protagonist,
            actions: &actions,
            distractors: &distractors,
            random,
        };
        let (questionnaire, answers) = builder.questionnaire();
        built.take_stock(&questionnaire, &actions, &cameras);

        // The letters are dealt by lot, so that no name tells its camera.
        let (dealt, frames) = (builder.random.shuffled(Vec::from_iter(&reels)), frame_count(&play, video.fps));
        let videos =
            Vec::from_iter(('a'..).zip(&dealt).map(|(letter, (camera, _))| (format!("{letter}.mp4"), camera.clone())));
        built.seconds = frames as f32 / video.fps as f32;
        let (key, report) = (
            AnswerKey { videos, seconds: built.seconds, answers },
            VisibilityReport { actions: &actions, cameras: &cameras, questionnaire: &questionnaire },
        );
        let editable = [(QUESTIONNAIRE_FILE, questionnaire.to_yaml()), (KEY_FILE, key.to_yaml())];
        let mut documents = vec![
            (FORM_FILE, printed(&questionnaire, &assets.workshop.typesetter)?),
            ("visibility.html", report.html().into_bytes()),
            ("visibility.csv", report.csv()),
        ];
        documents.extend(saved.map(|saved| (STORY_FILE, saved)));
        let output = Folder::open(folder, "study")?;
        documents.iter().try_for_each(|(name, _)| output.claim(name))?;
        key.videos.iter().try_for_each(|(name, _)| output.claim(&format!("{VIDEOS_FOLDER}/{name}")))?;
        let (window, none, mut done) = (
            Screens::load(None, false)?.windows(video.size.map(|pixels| pixels as usize))[0].1,
            Captions::default(),
            0,
        );
        output.together(|| {
            for ((name, _), (_, reel)) in key.videos.iter().zip(dealt) {
                let panes = [Pane { name: String::new(), reel, window }];
                let film = Film::plain(&play, &*renderer, &panes, video.fps, &none);
                let mut on_frames = |more: usize| {
                    done += more;
                    observer.drawing(done, frames * reels.len());
                };
                let name = format!("{VIDEOS_FOLDER}/{name}");
                built.files.push(output.write_with(&name, |file| film.write_mp4(file, &mut on_frames))?);
            }
            output.clear_old_in(VIDEOS_FOLDER);
            for (name, bytes) in documents {
                built.files.push(output.write(name, &bytes)?);
            }
            // The key comes last, so that a first build that is cut short cannot be served.
            for (name, text) in editable {
                let path = folder.join(name);
                if let Some(kept) = output.write_keeping_earlier(name, text.as_bytes())? {
                    let moved = format!("the earlier {} is now {}", path.display(), kept.display());
                    built.warnings.push(Diagnostic::warning(moved));
                }
                built.files.push(path);
            }
            // Somebody may have begun the earlier study meanwhile.
            refuse_if_begun(folder)
        })?;
        built.warnings.extend(assets.workshop.typesetter.missing_glyph_warning());
        Ok(built)
    }

    /// Returns the seed, the story of that seed, and the text of its file. If nothing is named, and the level tells
    /// stories, it is the story in which the protagonist does and witnesses the most.
    fn story_to_study(
        &self,
        options: &StudyOptions,
        follow: Option<EntityId>,
    ) -> Result<Option<(u64, Subject, Vec<u8>)>, Error> {
        let is_open = options.story.is_none()
            && options.plan.is_none()
            && options.solution.is_none()
            && !self.level.story_spec.goals.is_empty();
        let seeds = options.seed.map_or_else(|| Vec::from_iter((1..=SEEDS).filter(|_| is_open)), |seed| vec![seed]);
        if seeds.is_empty() && options.view.is_some() {
            let error = Diagnostic::bad_option("this level tells no story, so it can be given no point of view");
            return Err(error.hint("name the protagonist with --follow").into());
        }
        let make = |seed: u64| {
            let saved = self
                .simulate(&SimulateOptions { seed, view: options.view.clone(), ..SimulateOptions::default() })?
                .saved();
            Ok((seed, Subject::from(self.read_story(STORY_FILE, &saved, &options.question)?), saved))
        };
        let stories = seeds.into_iter().map(make).collect::<Result<Vec<_>, Error>>()?;
        Ok(best(stories, |(_, subject, _)| {
            witnessed(subject, follow.or(subject.viewer).unwrap_or(subject.rules.heroes[0]))
        }))
    }
}

/// Returns a score that grows with the kinds of deed that `protagonist` does, and with those that others do in the same
/// room.
fn witnessed(subject: &Subject, protagonist: EntityId) -> f32 {
    let kinds = |is_own: bool| {
        let seen = subject.story.events.iter().filter_map(|event| match &event.cause {
            Cause::Step(Step::Act { action, binding }) => {
                let actor = crate::level::story_spec::performer(&subject.rules, binding);
                ((actor == protagonist) == is_own && event.after.place(actor) == event.after.place(protagonist))
                    .then_some(action)
            }
            _ => None,
        });
        BTreeSet::from_iter(seen).len() as f32
    };
    (0.5 + kinds(true)) * (0.5 + kinds(false))
}

impl BuiltStudy {
    fn take_stock(&mut self, questionnaire: &Questionnaire, actions: &[FilmedAction], cameras: &[&str]) {
        self.questions = questionnaire.items().count();
        self.left_out = actions
            .iter()
            .filter_map(|deed| Some(LeftOut { caption: deed.caption.clone(), why: deed.exclusion_reason(cameras)? }))
            .collect();
        for name in ["protagonist", "others"]
            .into_iter()
            .filter(|name| questionnaire.parts.iter().all(|part| part.name != *name))
        {
            let warning = Diagnostic::warning(format!(
                "there is no part on the {name}, as that takes a deed of theirs that every camera shows, and one that they might have done"
            ));
            self.warnings
                .push(warning.hint("try another story or solution, another character to follow, or other cameras"));
        }
    }
}

fn refuse_if_begun(folder: &Path) -> Result<(), Error> {
    if collect::has_answers(folder)? {
        let error = Diagnostic::conflict(format!(
            "the study in {} has answers, so its videos and questions must stay",
            folder.display()
        ));
        return Err(error.hint("build into another folder with -o").into());
    }
    Ok(())
}

/// Makes `questionnaire.pdf` anew from the `questionnaire.yaml` in `folder`.
pub fn print_questionnaire(folder: impl AsRef<Path>) -> Result<PrintedQuestionnaire, Error> {
    let (questionnaire, typesetter) =
        (Questionnaire::read(&folder.as_ref().join(QUESTIONNAIRE_FILE))?, Typesetter::new());
    let path = Folder::open(folder.as_ref(), "study")?.write(FORM_FILE, &printed(&questionnaire, &typesetter)?)?;
    Ok(PrintedQuestionnaire { file: path, warnings: Vec::from_iter(typesetter.missing_glyph_warning()) })
}
