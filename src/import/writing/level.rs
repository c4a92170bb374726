//! Writes the level's text.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value as Json, json};

use super::conditions::any_of;
use super::draft::Draft;
use super::merge::under;
use super::places::Places;
use super::rules::Rules;
use crate::base::diagnostic::printable;
use crate::base::yaml::write::{after_key, in_flow, scalar};
use crate::import::mapping::Role;
use crate::import::notes::{Notes, Question};
use crate::import::plan::passages::Passage;
use crate::import::puzzle::Goal;
use crate::import::words::{is_number, words};

/// This key marks a level as imported, and names its map.
pub(crate) const SOURCE_KEY: &str = "x-imported-from";
const QUESTIONS_KEY: &str = "open-questions";

pub(crate) fn text(draft: &Draft, source: &str, title: &str, questions: &[Question], notes: &mut Notes) -> String {
    let (puzzle, rules, hero) = (draft.puzzle, Rules::new(draft), &draft.pieces[&draft.puzzle.hero]);
    let mut places = Places::new(draft, notes);
    let rooms = Vec::from_iter(draft.rooms.iter().map(|(&index, name)| (&**name, draft.room(index, &places))));
    let (mut doors, mut named) = (Vec::new(), BTreeSet::new());
    for passage in &puzzle.passages {
        doors.push(draft.door(passage, passage.piece.filter(|&piece| named.insert(piece)), &rules, &mut places));
    }
    // A door that only stands behind others still needs a name.
    for (passage, &door) in
        puzzle.passages.iter().flat_map(|passage| passage.behind.iter().map(move |door| (passage, door)))
    {
        doors.extend(named.insert(door).then(|| draft.door(passage, Some(door), &rules, &mut places)));
    }
    let mut entries = |is_wanted: fn(Role) -> bool| {
        Vec::from_iter(draft.of(is_wanted).map(|(index, name)| (name, draft.movable(index, &rules, &mut places))))
    };
    let cast = entries(|role| matches!(role, Role::Start | Role::Enemy | Role::Person));
    let things = entries(|role| !role.is_way() && !matches!(role, Role::Start | Role::Enemy | Role::Person));
    let kinds = BTreeMap::from_iter(draft.pieces.keys().filter_map(|&index| rules.kind(index)));
    let goal = match &puzzle.goal {
        Goal::Exit => json!([format!("{hero} is out")]),
        Goal::Pieces(need) => draft.conditions(std::slice::from_ref(need), hero).into(),
        Goal::Room(room) => json!([format!("{hero} in {}", draft.rooms[room])]),
    };
    let mut text = String::from("# Made by `levelboard import`. Edit it freely: importing again keeps your changes.\n");
    for (heading, lines) in [("Guessed", &notes.guessed), ("Left out", &notes.left_out)] {
        for line in lines {
            text += &format!("# {heading}: {}\n", printable(line).replace(['\u{2028}', '\u{2029}'], " ").trim_end());
        }
    }
    text += &format!("\nformat: 1\ntitle: {}\n{SOURCE_KEY}: {}\nhero: {hero}\n", scalar(title), scalar(source));
    let lines = |entries: Vec<(&str, Json)>| {
        String::from_iter(entries.iter().map(|(name, value)| format!("\n  {name}: {}", in_flow(value))))
    };
    let block = |value: Json| Some(after_key(&value, 0)).filter(|text| text.starts_with('\n')).unwrap_or_default();
    for (key, body) in [
        (QUESTIONS_KEY, block(questions.iter().map(entry_of).collect())),
        ("kinds", block(json!(kinds))),
        ("rooms", lines(rooms)),
        ("doors", doors.iter().map(|door| format!("\n  - {}", in_flow(door))).collect()),
        ("cast", lines(cast)),
        ("things", lines(things)),
        ("numbers", block(rules.numbers())),
        ("optional", block(json!(rules.optional()))),
        ("facts", block(json!(rules.facts()))),
        ("goal", format!(" {}", in_flow(&goal))),
        ("actions", block(rules.actions())),
        ("reactions", block(rules.reactions())),
    ] {
        text.extend((!body.is_empty()).then(|| format!("\n{key}:{body}\n")));
    }
    text
}

fn entry_of(question: &Question) -> Json {
    json!({"id": question.id, "question": question.text(), "guess": question.guess})
}

/// Returns the questions that a level has, in its order. Its designer may have settled some and deleted them.
pub(crate) fn still_open(questions: &[Question], level: &Json) -> Vec<Question> {
    let by_id = BTreeMap::from_iter(questions.iter().map(|question| (&*question.id, question)));
    let entries = under(level, QUESTIONS_KEY).as_array().into_iter().flatten();
    entries.filter_map(|entry| by_id.get(under(entry, "id").as_str()?).copied().cloned()).collect()
}

impl Draft<'_> {
    fn room(&self, index: usize, places: &Places) -> Json {
        let mut entry = json!({});
        // Without a theme, a room that has a name gets the one that suits its name.
        let title = self.plan.rooms[index].region.map(|region| &*self.puzzle.pieces[region].title);
        let is_named = title
            .is_some_and(|title| self.mapping.words.qualifiers(title, Role::Room).iter().any(|word| !is_number(word)));
        let theme = title
            .and_then(|title| self.mapping.words.own_look(title))
            .or((!is_named).then_some(&*self.mapping.settings.theme));
        theme.into_iter().for_each(|theme| entry["theme"] = theme.into());
        self.room_labels.get(&index).into_iter().for_each(|label| entry["label"] = label.clone().into());
        let keys = self.plan.rooms[index].region.map(|region| &self.puzzle.pieces[region].keys);
        keys.filter(|keys| !keys.is_empty())
            .into_iter()
            .for_each(|keys| entry["needs"] = self.conditions(keys, "who").into());
        if places.floor(index) != 0 {
            entry["floor"] = places.floor(index).into();
        }
        let mut rings = places.rings(index);
        rings.next().into_iter().for_each(|shape| entry["shape"] = shape);
        let holes = Vec::from_iter(rings);
        if !holes.is_empty() {
            entry["holes"] = holes.into();
        }
        entry
    }

    /// Of a door's several passages, only one is `named` for it.
    fn door(&self, passage: &Passage, named: Option<usize>, rules: &Rules, places: &mut Places) -> Json {
        let (mut door, [from, to]) = (json!({}), passage.ends.map(|room| &*self.rooms[&room]));
        if let Some(index) = named {
            door["name"] = self.pieces[&index].clone().into();
            rules.kind(index).into_iter().for_each(|(kind, _)| door["kind"] = kind.into());
        }
        if passage.is_one_way {
            (door["from"], door["to"]) = (from.into(), to.into());
        } else {
            door["between"] = json!([from, to]);
        }
        let locks = BTreeSet::from_iter(self.puzzle.locks_of(passage).filter_map(|lock| self.pieces.get(&lock)));
        let mut needs = Vec::from_iter(locks.into_iter().map(|lock| json!(format!("{lock} is open"))));
        needs.extend(any_of(passage.needs.iter().map(|all| self.conditions(all, "who")).collect()));
        if !needs.is_empty() {
            door["needs"] = needs.into();
        }
        let piece = passage.piece.map(|piece| &self.puzzle.pieces[piece]);
        let usual = match piece {
            None if passage.is_anywhere => "portal",
            None if self.plan.is_side_view && passage.is_one_way => "ledge",
            None => "arch",
            Some(piece) if piece.role == Role::Teleporter => "portal",
            Some(piece) if piece.role == Role::Stairs => "stairs",
            Some(piece) if !piece.causes.is_empty() || !piece.closers.is_empty() => "barred",
            Some(_) => "wooden",
        };
        door["look"] = piece
            .and_then(|piece| self.mapping.words.door_look([&piece.title, &piece.entity.attributes.class]))
            .unwrap_or(usual)
            .into();
        places.door(passage).into_iter().for_each(|at| door["at"] = at);
        door
    }

    fn movable(&self, index: usize, rules: &Rules, places: &mut Places) -> Json {
        let (piece, mut entry) = (&self.puzzle.pieces[index], json!({}));
        rules.kind(index).into_iter().for_each(|(kind, _)| entry["kind"] = kind.into());
        match (piece.holder.and_then(|holder| self.pieces.get(&holder)), piece.room) {
            (Some(holder), _) => entry["held-by"] = holder.clone().into(),
            (None, Some(room)) => {
                entry["in"] = self.rooms[&room].clone().into();
                // A start that is guessed has no entity, and so no place.
                let at = (!piece.entity.id.is_empty()).then(|| places.piece(room, piece.entity.at));
                at.flatten().into_iter().for_each(|at| entry["at"] = at);
            }
            (None, None) => {}
        }
        // The other roles find a look in the kit by their names and kinds.
        let usual =
            [(Role::Start, "adventurer"), (Role::Trigger, "plate"), (Role::Plate, "plate"), (Role::Exit, "post")];
        let usual = usual.into_iter().find(|(role, _)| *role == piece.role).map(|(_, look)| look);
        // The kit's button is a bell on a desk.
        let is_button = piece.role == Role::Switch && words(&piece.title).iter().any(|word| word == "button");
        let usual = usual.or(is_button.then_some("lever"));
        let own = [&piece.title, &piece.entity.attributes.class]
            .into_iter()
            .find_map(|name| self.mapping.words.own_look(name));
        own.or(usual).into_iter().for_each(|look| entry["look"] = look.into());
        if piece.role != Role::Start {
            self.add_label(index, &mut entry);
        }
        entry
    }

    /// Captions say "the chest" of `chest-3`, and "key A" of `key-a`.
    fn add_label(&self, index: usize, entry: &mut Json) {
        let mut own = words(&self.puzzle.pieces[index].title);
        own.retain(|word| !is_number(word));
        let label = match &own[..] {
            [] => return,
            [first @ .., last] if !first.is_empty() && last.len() == 1 => {
                format!("{} {}", first.join(" "), last.to_uppercase())
            }
            _ if own.join("-") == self.pieces[&index] => return,
            _ if own.iter().all(|word| word.is_ascii()) => format!("the {}", own.join(" ")),
            _ => own.join(" "),
        };
        entry["label"] = label.into();
    }
}
