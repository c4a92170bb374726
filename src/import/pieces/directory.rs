//! Finds pieces by what they are called.

use rustc_hash::FxHashMap;

use super::Piece;
use crate::import::mapping::Scope;
use crate::import::words::{stems, words};

/// Each name is listed for its area, and under `None` for the whole map.
#[derive(Default)]
pub(super) struct Directory {
    pub ids: FxHashMap<String, usize>,
    pub names: FxHashMap<(Option<usize>, Vec<String>), Vec<usize>>,
    pub classes: FxHashMap<(Option<usize>, Vec<String>), Vec<usize>>,
}

impl Directory {
    pub fn of(pieces: &[Piece]) -> Self {
        let mut directory = Self::default();
        for (index, piece) in pieces.iter().enumerate() {
            directory.ids.insert(piece.entity.id.clone(), index);
            let classes = piece.class_names();
            for area in [Some(piece.area), None] {
                piece.own_names().for_each(|name| directory.names.entry((area, name)).or_default().push(index));
                classes.iter().for_each(|name| directory.classes.entry((area, name.clone())).or_default().push(index));
            }
        }
        directory
    }

    /// The same area comes first. A class stands for its pieces in that area, unless channels reach the whole map.
    pub fn find(&self, name: &str, area: usize, scope: Option<Scope>) -> Option<&[usize]> {
        let by_name = |area| self.names.get(&(area, words(name))).map(Vec::as_slice);
        let by_class = |area| self.classes.get(&(area, stems(name))).map(Vec::as_slice);
        let near = Some(area).filter(|_| scope != Some(Scope::Map));
        (by_name(near).or_else(|| by_class(near)))
            .or_else(|| by_name(None).filter(|_| scope.is_none_or(|scope| scope == Scope::Map)))
            .or_else(|| self.ids.get(name).map(std::slice::from_ref))
    }
}
