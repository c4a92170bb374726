//! Reads a PDDL task as a level. Its logic stays as it is. What pictures need is guessed, and a file of looks can
//! correct that.

mod captions;
mod guesses;
mod looks;
mod map;
mod reach;
mod vocabulary;

use super::document::fingerprint;
use super::language::symbols::SymbolTable;
use super::world::floor_plan::FloorPlan;
use super::{Level, film, pins};
use crate::base::diagnostic::{Diagnostic, Error, Report};
use crate::base::name::{EntityId, fold, readable};
use crate::base::text_file;
use crate::base::yaml;
use crate::level::pddl::{self, File, PddlTask};
use crate::level::rules::{Action, Condition, Place, Rules};
use crate::level::setting::Setting;
use crate::level::story_spec::StorySpec;
use crate::level::wording::captions::capitalised;
use guesses::Guesses;
use looks::Looks;
use reach::Reach;

/// A PDDL task is read from these.
#[derive(Clone, Default)]
pub(crate) struct PddlFiles {
    pub files: Vec<File>,
    pub looks: Option<File>,
    /// The steps of these actions do not count as moves.
    pub incidental: Vec<String>,
}

/// Reads a task, and also more `conditions` in PDDL.
pub(crate) fn read_pddl(given: &PddlFiles, conditions: &[File]) -> Result<(Level, Vec<Condition>), Error> {
    let PddlTask { mut rules, types, domain, problem, warnings } = pddl::read(&given.files, conditions)?;
    let mut report = Report::default();
    warnings.into_iter().for_each(|warning| report.add(warning));
    let root = given
        .looks
        .as_ref()
        .and_then(|(name, bytes)| yaml::parse(&text_file::decode(name, bytes, &mut report), &mut report));
    let kinds = guesses::kinds(&rules, types);
    let looks = Looks::read(root.as_ref(), &rules, &kinds, &mut report);
    let old_ids = Guesses::new(&mut rules, &kinds, &looks).apply(&mut rules);

    let (mut symbols, mut plan, mut entities) = (SymbolTable::default(), FloorPlan::default(), Vec::new());
    for (entity, old) in rules.entities.iter().zip(old_ids) {
        symbols.declare_entity(&entity.name, entity.sort);
        entities.push(looks.appearance(entity, &kinds[old.index()], &mut plan, &mut report));
    }
    rules.room_needs = vec![Condition::default(); plan.rooms.len()];
    let texts = given.files.iter().chain(&given.looks).map(|(_, bytes)| String::from_utf8_lossy(bytes));
    let guessed_title = || format!("{}, problem {problem}", capitalised(&readable(&domain)));
    let mut setting = Setting {
        title: looks.title.map_or_else(guessed_title, str::to_owned),
        revision: fingerprint(&String::from_iter(texts)),
        entities,
        heroes: rules.heroes.clone(),
        rooms: plan.rooms,
        ..Setting::default()
    };
    let reach = Reach::new(&rules);
    place_the_unplaced(&mut rules, setting.rooms.len(), &reach);
    map::lay_doors(&mut rules, &mut setting);
    captions::word_actions(&mut rules, &mut setting, &reach, &looks, &mut symbols, &mut report);
    mark_incidental(&mut rules.actions, &given.incidental, &mut report);
    rules.add_counterfactuals();

    let story_spec = StorySpec { has_goal: true, ..StorySpec::default() };
    let mut level = Level { rules, setting, story_spec, ..Level::default() };
    if !report.has_errors() {
        level.pins = pins::read(looks.top.get("pins"), &level.rules, &symbols, &mut report);
        level.film_settings = film::read(looks.top.get("film"), &symbols, &mut report);
    }
    let conditions = std::mem::take(&mut level.rules.fail);
    Ok((Level { warnings: report.finish()?, ..level }, conditions))
}

/// Puts into the first room each hero that no fact ever places, and if there is only that room, all that steps name.
fn place_the_unplaced(rules: &mut Rules, rooms: usize, reach: &Reach) {
    /// More would not fit in the room.
    const MAX_IN_A_ROOM: usize = 30;
    let mut room_for = if rooms == 1 { MAX_IN_A_ROOM } else { 0 };
    let is_placed = reach.placed(rules);
    let is_named = Vec::from_iter((0..rules.entities.len()).map(|entity| reach.is_parameter(entity)));
    for (index, entity) in rules.entities.iter_mut().enumerate().filter(|(_, entity)| entity.sort.is_movable()) {
        let is_lost_hero = rules.heroes.contains(&EntityId(index as u32)) && !is_placed[index];
        if is_lost_hero || room_for > 0 && (is_named[index] || is_placed[index]) {
            (entity.start, room_for) = (Place::Room(EntityId(0)), room_for.saturating_sub(1));
        }
    }
}

fn mark_incidental(actions: &mut [Action], names: &[String], report: &mut Report) {
    for name in names {
        let named = actions.iter_mut().filter(|action| fold(&action.name) == fold(name));
        if named.map(|action| action.incidental = true).count() == 0 {
            let error = Diagnostic::error(format!("there is no action named `{name}` to be incidental"));
            report.add(error.suggest(name, actions.iter().map(|action| action.name.as_str())));
        }
    }
}
