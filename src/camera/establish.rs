//! The establishing shot: the first floor of the story from above, with as much of the way ahead as can be read.

use glam::{Vec2, Vec3};

use super::fit::fitted;
use super::sight::Sight;
use super::{Idioms, Shot, Take};
use crate::geometry::{Rect, best, raised, turned};
use crate::scene::View;
use crate::stage::{Beat, Framing, Reach, Stage};

const IDIOM: &str = "establishing";
/// Past this many metres across, figures are too small to tell apart.
const WIDEST: f32 = 27.0;
const FIGURE_SCALE: f32 = 1.4;

/// `later` are the takes that follow, whose rooms it tries to show.
pub(super) fn shot<'a>(stage: &Stage<'a>, idioms: &Idioms, beat: &Beat<'a>, later: &[Take]) -> Shot {
    let idiom = idioms.named(IDIOM);
    let framing = Framing { reach: Reach::Cutaway(WIDEST), eyes_of: None, figure_scale: FIGURE_SCALE };
    let instant = stage.instant(beat, 0.0, framing);
    let (rooms, first) = (&stage.layout.rooms, &stage.layout.rooms[instant.room]);
    let hero = beat.cue.actor.and_then(|actor| instant.find(stage, actor));
    let middle = hero.map_or(first.outline.centre(), |hero| hero.anchor.truncate());
    let within_view = Rect::centred(middle, Vec2::splat(WIDEST));
    let mut shown =
        vec![Rect { min: first.outline.min.max(within_view.min), max: first.outline.max.min(within_view.max) }];
    let trails = later.iter().flat_map(|take| take.beat.cue.actor?.entity().map(|actor| take.beat.trails(actor, 0.0)));
    for room in trails.flatten().flatten().map(|spot| &rooms[spot.room]).filter(|room| room.floor == first.floor) {
        let all = Rect::around(shown.iter().chain([&room.outline]).flat_map(Rect::corners));
        shown.extend(
            (all.size().max_element() <= WIDEST + 1.5 && !shown.contains(&room.outline)).then_some(room.outline),
        );
    }
    let corners = shown.iter().flat_map(Rect::corners).map(|corner| first.on_floor(corner));
    let points: Vec<Vec3> = corners.flat_map(|corner| [corner, corner + Vec3::Z * 2.0]).collect();
    let ways = [Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X].into_iter();
    let ways = ways.flat_map(|way| {
        idiom.bearings.iter().flat_map(move |bearing| [-1.0, 1.0].map(|side| turned(way, bearing.value * side)))
    });
    let views = ways.map(|way| {
        let lens = fitted(&points, -raised(way, idiom.pitches[0].value), idiom.lenses[0].value, idiom.fill.value, None);
        let cutaway = shown.iter().flat_map(|area| area.grown(-0.6).corners()).chain([middle]).collect();
        View { cutaway: Some(cutaway), ..View::new(lens, lens.target) }
    });
    let merit = |view: &View| {
        let hero_seen = hero.map_or(0.0, |hero| Sight::new(&instant.scene, view).of(hero).visible);
        // North at the top agrees with the floor plans.
        3.0 * hero_seen - libm::logf(view.focus_distance()) * 4.0 + 0.6 * view.lens.forward().y
    };
    let view = best(views, merit).expect("an idiom has a bearing");
    Shot { idiom: idiom.name.clone(), label: idiom.label.clone(), time: 0.0, view, framing, shows_route: true }
}
