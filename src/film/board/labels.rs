//! Names in a panel: tags and step numbers over a view from above, and place names at eye level.

use glam::{Vec2, Vec3};

use super::overlay::{Overlay, along};
use super::style::{PAPER, ink_on};
use crate::base::geometry::{Color, Rect};
use crate::film::camera::Performance;
use crate::film::stage::{Instant, Participant, Purpose, Spot, Stage};
use crate::graphics::canvas::shape;
use crate::graphics::text::TextStyle;

const MAX_NAMES: usize = 6;
/// This counts the names of rooms too.
const MAX_TAGS: usize = 9;

/// Returns the ways that a view from above shows, each with its take. An establishing shot has those of the heroes,
/// until one of them leaves the rooms of `instant`.
pub(super) fn trails(performance: &Performance, index: usize, instant: &Instant) -> Vec<(usize, Vec<Spot>)> {
    let (takes, mut trails) = (&performance.takes, Vec::new());
    if takes[index].beat.cue.purpose != Purpose::Establishing {
        let actor = takes[index].beat.cue.actor.and_then(Participant::entity);
        return actor
            .iter()
            .flat_map(|&actor| takes[index].beat.trails(actor, 0.0))
            .map(|trail| (index, trail))
            .collect();
    }
    // In one room, trails would only make a tangle.
    if takes.iter().all(|take| !take.beat.is_journey()) {
        return trails;
    }
    for (index, take) in takes.iter().enumerate().skip(index + 1).take_while(|(_, take)| !take.beat.cue.is_new_scene) {
        let Some(Participant::Entity(hero)) = take.beat.cue.actor.filter(|&actor| performance.stage.is_hero(actor))
        else {
            continue;
        };
        for trail in take.beat.trails(hero, 0.0) {
            let shown = trail.iter().take_while(|spot| instant.rooms.contains(&spot.room)).count();
            trails.extend((shown > 0).then(|| (index, trail[..shown].to_vec())));
            if shown < trail.len() {
                return trails;
            }
        }
    }
    trails
}

impl Overlay {
    /// A tag with a pointer is tied to its point by a line.
    fn tag(&mut self, stage: &Stage, at: Vec3, name: &str, color: Color, has_pointer: bool) -> Option<()> {
        let at = self.visible_point(at)?;
        let line = stage.workshop.typesetter.line(
            &name.to_uppercase(),
            TextStyle::bold(if has_pointer { 12.0 } else { 11.0 }),
            190.0,
        );
        let area =
            self.place_for(at, Vec2::new(line.width + 15.0, line.size + 10.0), if has_pointer { 6.0 } else { -6.0 })?;
        let pointer = [at.move_towards(area.centre(), 4.0), area.nearest(at)];
        if let Some(canvas) = has_pointer.then(|| self.claim(&along(&pointer, 0.0))).flatten() {
            canvas.stroke(shape::polyline(&pointer), Color::INK, 1.6);
        }
        let canvas = self.claim(&[area])?;
        canvas.outlined(shape::rounded(area.grown(-1.5), 4.0), color, Color::INK, if has_pointer { 1.4 } else { 0.9 });
        canvas.centred_text(&line, area.centre(), ink_on(color));
        self.end_mark();
        Some(())
    }

    pub fn name_from_above(&mut self, performance: &Performance, index: usize, instant: &Instant) {
        let (stage, takes, walked) = (performance.stage, &performance.takes, trails(performance, index, instant));
        let is_establishing = takes[index].beat.cue.purpose == Purpose::Establishing;
        for (take, trail) in walked.iter().filter(|(take, _)| is_establishing && takes[*take].beat.cue.route.is_empty())
        {
            let Some(at) = self.visible_point(trail[trail.len() - 1].at) else { continue };
            let number = stage.workshop.typesetter.line(&(take + 1).to_string(), TextStyle::bold(11.0), f32::MAX);
            if let Some(canvas) = self.claim(&[Rect::centred(at, Vec2::splat(20.0))]) {
                canvas.outlined(shape::circle(at, 8.5), Color::WHITE, Color::INK, 1.4);
                canvas.centred_text(&number, at, Color::INK);
            }
            self.end_mark();
        }
        let ahead = takes[index..].iter().filter(|_| is_establishing).flat_map(|take| take.subjects());
        let mut named = Vec::new();
        for found in ahead.filter_map(|participant| instant.find(stage, participant)).filter(|found| !found.is_carried)
        {
            if let Some(id) = found.participant.entity().filter(|id| !named.contains(id) && named.len() < MAX_NAMES) {
                let top = found.anchor.with_z(found.bounds.max.z);
                self.tag(stage, top, stage.setting.entity(id).short_label(), stage.color_of(id), true);
                named.push(id);
            }
        }
        let mut rooms = Vec::new();
        for room in walked.iter().flat_map(|(_, trail)| trail).map(|spot| spot.room) {
            rooms.extend((room < stage.setting.rooms.len() && !rooms.contains(&room)).then_some(room));
        }
        for room in rooms.into_iter().take(MAX_TAGS - named.len()) {
            let (plan, name) = (&stage.layout.rooms[room], stage.setting.entities[room].short_label());
            let own = walked.iter().flat_map(|(_, trail)| trail).filter(|spot| spot.room == room).map(|spot| spot.at);
            let seen = Vec::from_iter(own.filter(|&at| self.visible_point(at).is_some()));
            let beside_way = seen
                .get(seen.len() / 2)
                .map(|&at| at.move_towards(plan.on_floor(plan.outline.space_at(at.truncate()).centre()), 2.0));
            beside_way.into_iter().chain(seen.last().copied()).find_map(|at| self.tag(stage, at, name, PAPER, false));
        }
    }

    /// Says where a traveller is going, if no sign does, and where we are after a jump to another room.
    pub fn name_place(&mut self, performance: &Performance, index: usize, instant: &Instant, eye: Vec3) {
        let (stage, beat) = (performance.stage, &performance.takes[index].beat);
        let [from, to] = [&beat.cue.before, &beat.cue.after].map(|state| stage.room_of(state, beat.cue.actor?));
        let was_in = index
            .checked_sub(1)
            .map(|last| &performance.takes[last].beat)
            .map(|last| stage.focus_room(last, last.seconds));
        let is_seen_leaving =
            to != Some(instant.room) && stage.layout.rooms[instant.room].outline.contains(eye.truncate());
        let has_sign = is_seen_leaving && beat.doors_passed() > 0 && !stage.set.rooms.is_outdoors(instant.room);
        let name = |room: usize| stage.setting.rooms.get(room).map(|_| stage.setting.entities[room].short_label());
        let travels = beat.is_journey();
        let words = match to.filter(|_| from != to && travels) {
            Some(to) if !has_sign => name(to).map(|name| format!("To {name}")),
            _ if was_in != Some(instant.room) && !travels => name(instant.room).map(str::to_owned),
            _ => None,
        };
        let Some(words) = words else { return };
        let line = stage.workshop.typesetter.line(&words.to_uppercase(), TextStyle::bold(13.0), self.size.x / 2.0);
        self.in_corner(Vec2::new(line.width + 22.0, 27.0), |canvas, area| {
            canvas.outlined(shape::rectangle(area), PAPER, Color::INK, 1.6);
            canvas.centred_text(&line, area.centre(), Color::INK);
        });
    }
}
