//! Writes what a lock, a passage or the goal needs, as conditions of the level.

use serde_json::{Value as Json, json};

use super::draft::Draft;
use crate::import::mapping::Role;
use crate::import::pieces::Need;

impl Draft<'_> {
    /// Returns the fact that holds once `who` has taken, defeated or worked a piece.
    pub fn done(&self, piece: usize, who: &str) -> String {
        let name = &self.pieces[&piece];
        match self.puzzle.pieces[piece].role {
            Role::Enemy => format!("{name} is down"),
            Role::Switch => format!("{name} is pulled"),
            Role::Plate => format!("{name} is pressed"),
            Role::Trigger => format!("{name} is tripped"),
            Role::Chest => format!("{name} is open"),
            _ => format!("{who} has {name}"),
        }
    }

    /// Returns conditions that all hold when the needs are met.
    pub fn conditions(&self, needs: &[Need], who: &str) -> Vec<Json> {
        let of_need = |need: &Need| match self.tallies.numbers.get(&need.among) {
            Some(number) => vec![json!(format!("{who} {number} >= {}", need.count))],
            None if need.count > 1 => need.among.iter().map(|&piece| json!(self.done(piece, who))).collect(),
            None => any_of(need.among.iter().map(|&piece| vec![json!(self.done(piece, who))]).collect()),
        };
        needs.iter().flat_map(of_need).collect()
    }

    /// Returns the effects that use up what meets the needs.
    pub fn spending(&self, needs: &[Need]) -> Vec<Json> {
        let of_need = |need: &Need| match self.tallies.numbers.get(&need.among) {
            Some(number) => json!(format!("who {number} -= {}", need.count)),
            None => json!(format!("not who has {}", self.pieces[&need.among[0]])),
        };
        needs.iter().filter(|need| need.is_used_up).map(of_need).collect()
    }
}

/// Returns conditions that all hold when all of one of `choices` do. To have no choices is to need nothing.
pub(super) fn any_of(mut choices: Vec<Vec<Json>>) -> Vec<Json> {
    if choices.len() < 2 {
        return choices.pop().unwrap_or_default();
    }
    let one_or_all = |mut all: Vec<Json>| if all.len() == 1 { all.remove(0) } else { all.into() };
    vec![json!({"any": Json::from_iter(choices.into_iter().map(one_or_all))})]
}
