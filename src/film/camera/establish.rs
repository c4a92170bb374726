//! Composes an establishing shot: one floor from above, with as much of the way ahead as can be read.

use glam::{Vec2, Vec3};

use super::fit::{Fit, fitted};
use super::idiom::Idioms;
use super::occlusion::VisibilityProbe;
use super::search::{Search, Staged};
use super::shot::Shot;
use super::weights::weights;
use crate::base::geometry::{Rect, best, raised, turned};
use crate::film::stage::{Beat, Framing, Reach, Stage};
use crate::graphics::scene::View;
use crate::level::pin::Moment;

const IDIOM: &str = "establishing";
/// Past this many metres across, figures are too small to tell apart.
const MAX_WIDTH: f32 = 26.0;
/// The floor is always shown for so many metres round the hero.
const HERO_SURROUNDINGS: f32 = 5.0;
/// So many metres of floor are shown on each side of the way.
const PATH_MARGIN: f32 = 2.2;
/// One in so many of the points of the way is framed.
const PATH_STRIDE: usize = 4;
/// The frame holds so many metres above the floor that it shows.
const FRAMED_HEIGHT: f32 = 2.0;
/// Walls are cut away if they hide floor that is more than so many metres inside the area that is shown.
const CUTAWAY_INSET: f32 = 0.6;

weights! {
    /// The terms of an establishing shot's score. Those with a negative weight count against it.
    enum Term {
        /// This counts by the fraction of the hero that is seen.
        HeroVisible = 3.0,
        /// This counts by the logarithm of the distance, so the view that can come nearest is preferred.
        Distance = -4.0,
        /// North at the top agrees with the floor plans.
        FacesNorth = 0.9,
    }
}

/// Returns the establishing shot for the first of `beats`, which tries to show where the others go.
pub(super) fn shot<'a>(stage: &Stage<'a>, idioms: &Idioms, beats: &[Beat<'a>], aspect: f32) -> Shot {
    let (idiom, beat, moment) = (idioms.named(IDIOM), &beats[0], Moment::Acting);
    let framing = Framing { reach: Reach::Cutaway(MAX_WIDTH), ..Framing::EYE_LEVEL };
    let Staged { instant, time, framing, .. } =
        Search { stage, beat, aspect }.staged(moment, framing, true).expect("every beat has an act");
    let (rooms, first) = (&stage.layout.rooms, &stage.layout.rooms[instant.room]);
    let hero = beat.cue.actor.and_then(|actor| instant.find(stage, actor));
    let middle = hero.map_or(first.outline.centre(), |hero| hero.anchor.truncate());
    let round = |at: Vec2, room: usize, reach: f32| {
        let bounds = rooms[room].outline.bounds;
        Rect { min: bounds.nearest(at - reach), max: bounds.nearest(at + reach) }
    };
    let near = (0..rooms.len()).filter(|&room| {
        rooms[room].floor == first.floor && rooms[room].outline.distance_to(middle) < HERO_SURROUNDINGS / 2.0
    });
    let mut shown =
        Vec::from_iter([instant.room].into_iter().chain(near).map(|room| round(middle, room, HERO_SURROUNDINGS)));
    let heroes = stage.rules.heroes.iter().filter_map(|&hero| beat.before.spot(hero));
    let trails = beats[1..]
        .iter()
        .take_while(|beat| !beat.cue.is_new_scene)
        .flat_map(|beat| beat.cue.actor?.entity().map(|actor| beat.trails(actor, 0.0)));
    let mut all = Rect::around(shown.iter().flat_map(Rect::corners));
    for spot in heroes
        .chain(trails.flatten().flatten().step_by(PATH_STRIDE))
        .filter(|spot| rooms[spot.room].floor == first.floor)
    {
        let area = round(spot.on_plan(), spot.room, PATH_MARGIN);
        let wider = Rect::around(all.corners().into_iter().chain(area.corners()));
        if wider.size().max_element() > MAX_WIDTH {
            break;
        }
        all = wider;
        shown.push(area);
    }
    let corners = shown.iter().flat_map(Rect::corners).map(|corner| first.on_floor(corner));
    let points: Vec<Vec3> = corners.flat_map(|corner| [corner, corner + Vec3::Z * FRAMED_HEIGHT]).collect();
    let ways = [Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X].into_iter();
    let ways = ways.flat_map(|way| {
        idiom.bearings.iter().flat_map(move |bearing| [-1.0, 1.0].map(|side| turned(way, bearing.value * side)))
    });
    let views = ways.map(|way| {
        let lens = fitted(
            &points,
            -raised(way, idiom.pitches[0].value),
            Fit { millimetres: idiom.lenses[0].value, fill: idiom.fill.value, aspect },
            None,
        );
        let cutaway = shown.iter().flat_map(|area| area.grown(-CUTAWAY_INSET).corners()).chain([middle]).collect();
        View { cutaway: Some(cutaway), ..View::new(lens, lens.target) }
    });
    let score = |view: &View| {
        let hero_seen =
            hero.map_or(0.0, |hero| VisibilityProbe::new(&instant.scene, view, aspect).visibility_of(hero).visible);
        Term::HeroVisible.times(hero_seen)
            + Term::Distance.times(libm::logf(view.focus_distance()))
            + Term::FacesNorth.times(view.lens.forward().y)
    };
    let view = best(views, score).expect("an idiom has a bearing");
    Shot { idiom: idiom.name.clone(), label: idiom.label.clone(), time, moment, view, framing, shows_route: true }
}
