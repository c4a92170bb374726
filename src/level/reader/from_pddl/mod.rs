//! A PDDL task as a level. Its logic stays as it is. What pictures need is guessed, and a file of looks can correct that.

mod captions;
mod guesses;
mod looks;
mod map;
mod reach;
mod vocabulary;

use super::document::fingerprint;
use super::{Level, Reader};
use crate::base::diagnostic::{Diagnostic, Error};
use crate::base::name::{EntityId, Sort, fold, readable};
use crate::base::text_file;
use crate::base::yaml;
use crate::level::pddl::{self, File, Planning};
use crate::level::rules::{Condition, Place};
use crate::level::wording::captions::capitalised;
use guesses::Guesses;
use looks::Looks;
use reach::Reach;

/// All that a PDDL task is read from.
#[derive(Clone, Default)]
pub(crate) struct PddlFiles {
    pub files: Vec<File>,
    pub looks: Option<File>,
    /// The actions whose steps are no moves.
    pub incidental: Vec<String>,
}

/// Also reads more conditions, in PDDL.
pub(crate) fn read_pddl(given: &PddlFiles, conditions: &[File]) -> Result<(Level, Vec<Condition>), Error> {
    let Planning { rules, types, domain, problem, warnings } = pddl::read(&given.files, conditions)?;
    let mut reader = Reader { rules, ..Reader::default() };
    warnings.into_iter().for_each(|warning| reader.report.add(warning));
    let texts = given.files.iter().chain(&given.looks).map(|(_, bytes)| String::from_utf8_lossy(bytes));
    (reader.setting.revision, reader.story_spec.has_goal) = (fingerprint(&String::from_iter(texts)), true);
    reader.setting.title = format!("{}, problem {problem}", capitalised(&readable(&domain)));
    reader.kinds(None);
    let root = given
        .looks
        .as_ref()
        .and_then(|(name, bytes)| yaml::parse(&text_file::decode(name, bytes, &mut reader.report), &mut reader.report));
    let kinds = guesses::kinds(&reader.rules, types);
    let looks = Looks::read(root.as_ref(), &mut reader, &kinds);
    let Guesses { sorts, heroes, depictions } = Guesses::new(&mut reader.rules, &kinds, &looks);

    let mut order =
        Vec::from_iter((0..).map(EntityId).zip(&sorts).filter(|(_, sort)| sort.is_some()).map(|(id, _)| id));
    order.sort_by_key(|id| sorts[id.index()]);
    reader.rules.heroes = heroes;
    let ids = reader.rules.reorder(&order);
    for (relation, depiction) in reader.rules.relations.iter_mut().zip(depictions) {
        relation.depiction = depiction.map(|depiction| guesses::renumbered(depiction, &ids));
    }
    reader.setting.heroes.clone_from(&reader.rules.heroes);
    for (id, old) in (0..).map(EntityId).zip(&order) {
        reader.declare_object(id, sorts[old.index()].unwrap_or(Sort::Thing), &kinds[old.index()], &looks);
    }
    let reach = Reach::new(&reader.rules);
    reader.place_the_unplaced(&reach);
    reader.lay_doors();
    reader.word_actions(&reach, &looks);
    reader.mark_incidental(&given.incidental);
    reader.rules.add_counterfactuals();
    if !reader.report.has_errors() {
        reader.pins(looks.top.get("pins"));
        reader.film(looks.top.get("film"));
    }
    let conditions = std::mem::take(&mut reader.rules.fail);
    Ok((reader.finish()?, conditions))
}

impl Reader {
    /// Puts into the first room each hero that no fact ever places, and if there is only that room, all that steps name.
    fn place_the_unplaced(&mut self, reach: &Reach) {
        /// More would not fit.
        const MAX_IN_A_ROOM: usize = 30;
        let (rules, mut room_for) = (&mut self.rules, if self.setting.rooms.len() == 1 { MAX_IN_A_ROOM } else { 0 });
        let is_placed = reach.placed(rules);
        let is_named = Vec::from_iter((0..rules.entities.len()).map(|entity| reach.is_parameter(entity)));
        for (index, entity) in rules.entities.iter_mut().enumerate().filter(|(_, entity)| entity.sort.is_movable()) {
            let is_lost_hero = rules.heroes.contains(&EntityId(index as u32)) && !is_placed[index];
            if is_lost_hero || room_for > 0 && (is_named[index] || is_placed[index]) {
                (entity.start, room_for) = (Place::Room(EntityId(0)), room_for.saturating_sub(1));
            }
        }
    }

    fn mark_incidental(&mut self, names: &[String]) {
        for name in names {
            let named = self.rules.actions.iter_mut().filter(|action| fold(&action.name) == fold(name));
            if named.map(|action| action.incidental = true).count() == 0 {
                let error = Diagnostic::error(format!("there is no action named `{name}` to be incidental"));
                self.report.add(error.suggest(name, self.rules.actions.iter().map(|action| action.name.as_str())));
            }
        }
    }
}
