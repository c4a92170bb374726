//! Opens a saved story, to be drawn, filmed or told.

use std::path::Path;

use glam::Vec2;

use crate::base::diagnostic::{Diagnostic, Error};
use crate::base::name::{EntityId, Sort, readable};
use crate::base::text_file;
use crate::film::board::{Curve, Storyline, Tension};
use crate::level::rules::Rules;
use crate::level::wording::captions::capitalised;
use crate::planner::simulation::StoryLevel;
use crate::project::{Project, Question};

pub(crate) struct SavedStory {
    /// This project has the level as it is read for stories.
    pub project: Project,
    pub rules: Rules,
    pub storyline: Storyline,
    /// The story has this character's point of view.
    pub viewer: Option<EntityId>,
}

impl Project {
    pub(crate) fn open_story(&self, path: &Path, question: &Question) -> Result<SavedStory, Error> {
        self.read_story(&path.display().to_string(), &text_file::read_file(path)?, question)
    }

    /// Reads a saved story from memory. `name` stands for its file in messages.
    pub(crate) fn read_story(&self, name: &str, bytes: &[u8], question: &Question) -> Result<SavedStory, Error> {
        if *question != Question::default() {
            return Err(
                Diagnostic::bad_option("a story is shown as it was saved, so no question can be asked of it").into()
            );
        }
        let level = self.story_level(&[])?;
        let rules = level.story_spec.rules(&level.rules);
        let story_level = StoryLevel::new(&rules, &level.story_spec, &level.setting)?;
        let saved = story_level.read_saved(name, bytes)?;
        let (chronicle, whole) = (&saved.chronicle, super::simulate::replayed(&story_level, &saved.chronicle)?);
        let points = story_level
            .tension(chronicle, &whole)
            .into_iter()
            .map(|(time, tension)| Vec2::new(time as f32, tension))
            .collect();
        let side = saved.view.iter().map(|view| format!(", from the side of {}", capitalised(&readable(view))));
        let storyline = Storyline {
            id: "story".to_owned(),
            number: 1,
            rank: format!("Story {}{}", saved.seed, String::from_iter(side)),
            name: readable(&chronicle.ending.name),
            cost: chronicle.seconds.into(),
            stuck: None,
            ending: Some(chronicle.ending.says.clone()),
            tension: Some(Tension { curves: vec![Curve { name: "this story".to_owned(), points }], spread: None }),
            given: None,
            story: story_level.story_to_show(chronicle, whole),
        };
        let viewer = saved
            .view
            .and_then(|view| rules.entity_named(&view))
            .filter(|&id| rules.entity(id).sort == Sort::Character);
        let project =
            Project { level, name: self.name.clone(), origin: self.origin.clone(), folder: self.folder.clone() };
        Ok(SavedStory { project, rules, storyline, viewer })
    }
}
