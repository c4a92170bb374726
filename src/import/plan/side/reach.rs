//! Finds what each ledge of a side view leads to and touches, with the hero's own jump and with the items that extend
//! it.

use std::collections::BTreeMap;

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::flight::Flight;
use super::footing::{Footing, Stance};
use crate::base::diagnostic::Diagnostic;
use crate::import::map::too_many;
use crate::import::mapping::{Jump, Meaning, Role};
use crate::import::pieces::{Need, Piece};
use crate::import::plan::grid::{RasterBudget, block};

const MAX_BETTER_JUMPS: usize = 6;

/// Has a bit for each of the jumps with which something can be done. The lowest is the hero's own.
pub(super) type Jumps = u32;
pub(super) const OWN_JUMP: Jumps = 1;

/// Says what can be come to from one ledge.
#[derive(Default)]
pub(super) struct Reach {
    /// Each ledge comes with a cell at which it is come to.
    pub ledges: BTreeMap<usize, (Jumps, IVec2)>,
    pub pieces: BTreeMap<usize, Jumps>,
    pub has_hazard: bool,
}

/// Lists the jumps that the hero may come to have, each with the items that it takes.
#[derive(Clone)]
pub(super) struct Abilities(Vec<(Jump, Vec<Need>)>);

fn jump_of(piece: &Piece, own: Jump) -> Jump {
    let given = |meaning, own: i32| piece.reading.number(meaning).map_or(own, |cells| (cells as i32).clamp(own, 100));
    Jump { height: given(Meaning::JumpHeight, own.height), length: given(Meaning::JumpLength, own.length) }
}

impl Abilities {
    pub fn new<'p>(pieces: impl Iterator<Item = (usize, &'p Piece)>, own: Jump) -> Result<Self, Diagnostic> {
        let mut items = BTreeMap::<Jump, Vec<usize>>::new();
        for (index, item) in pieces.filter(|(_, piece)| piece.role.is_item() && jump_of(piece, own) != own) {
            items.entry(jump_of(item, own)).or_default().push(index);
        }
        if items.len() > MAX_BETTER_JUMPS {
            return Err(too_many(MAX_BETTER_JUMPS, "sorts of item that extend the jump"));
        }
        let better = Vec::from_iter(items.into_iter().map(|(jump, items)| (jump, Need::any(items))));
        let mut all = vec![(own, Vec::new())];
        all.extend(better.iter().map(|(jump, need)| (*jump, vec![need.clone()])));
        for ((high, one), (long, other)) in better.iter().flat_map(|one| better.iter().map(move |other| (one, other))) {
            if high.height > long.height && long.length > high.length {
                all.push((Jump { height: high.height, length: long.length }, vec![one.clone(), other.clone()]));
            }
        }
        Ok(Self(all))
    }

    /// Returns the least sets of items that give one of the jumps. There are none if the hero's own is among them.
    pub fn needs(&self, jumps: Jumps) -> Vec<Vec<Need>> {
        let mut sets: Vec<Vec<Need>> = Vec::new();
        for (_, (_, needs)) in
            self.0.iter().enumerate().filter(|(index, _)| jumps >> index & 1 == 1 && jumps & OWN_JUMP == 0)
        {
            if !sets.iter().any(|set| set.iter().all(|need| needs.contains(need))) {
                sets.push(needs.clone());
            }
        }
        sets
    }
}

/// Lists the pieces that the hero touches from each cell, by the cell's area.
pub(super) type Touches = FxHashMap<(usize, IVec2), Vec<usize>>;

pub(super) fn touches(footing: &Footing, pieces: &[Piece], budget: &mut RasterBudget) -> Result<Touches, Diagnostic> {
    let mut touches = Touches::default();
    for (index, piece) in pieces.iter().enumerate().filter(|(_, piece)| piece.stands() || piece.role == Role::Spring) {
        let (stances, size) = (&footing.stances[piece.area], footing.hero_size);
        let [min, end] = stances.within(piece.entity.bounds());
        let [min, end] = [min - IVec2::X * (size.x - 1), end + IVec2::Y * (size.y - 1)];
        budget.spend(50.0 * (end - min + 2).as_dvec2().element_product())?;
        // What is set in a wall is touched from beside it.
        let margin = i32::from(block(min, end).all(|at| matches!(stances.get(at), None | Some(Stance::Blocked))));
        block(min - margin, end + margin).for_each(|at| touches.entry((piece.area, at)).or_default().push(index));
    }
    Ok(touches)
}

pub(super) fn of_ledge(
    ledge: usize,
    footing: &Footing,
    (pieces, touches): (&[Piece], &Touches),
    abilities: &Abilities,
    budget: &mut RasterBudget,
) -> Result<Reach, Diagnostic> {
    let (own, mut reach, mut visits) = (&footing.ledges[ledge], Reach::default(), 0);
    let is_spring = |piece: &&usize| pieces[**piece].role == Role::Spring;
    let springs = own.cells.iter().filter_map(|&at| Some((at, *touches.get(&(own.area, at))?.iter().find(is_spring)?)));
    let springs = Vec::from_iter(springs);
    for (index, &(jump, _)) in abilities.0.iter().enumerate() {
        let visit = |area: usize, at: IVec2, stance: Stance| {
            visits += 1;
            reach.has_hazard |= stance == Stance::Deadly && index == 0;
            if let Some(other) = stance.ledge().filter(|&other| other != ledge) {
                reach.ledges.entry(other).or_insert((0, at)).0 |= 1 << index;
            }
            let touched =
                touches.get(&(area, at)).filter(|_| !matches!(stance, Stance::Blocked | Stance::InDoor { .. }));
            touched.into_iter().flatten().for_each(|&piece| *reach.pieces.entry(piece).or_default() |= 1 << index);
        };
        let mut flight = Flight { footing, ledge, jump, visit };
        flight.fly(own.area, &own.cells);
        for &(at, spring) in &springs {
            // A spring that does not say how high it throws doubles the jump.
            let usual = Jump { height: 2 * jump.height, ..jump };
            flight.jump = Some(jump_of(&pieces[spring], jump)).filter(|&given| given != jump).unwrap_or(usual);
            flight.fly(own.area, &[at]);
        }
    }
    budget.spend(f64::from(visits)).map(|()| reach)
}
