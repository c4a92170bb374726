//! A panel that is composed, and has yet to be drawn.

use std::hash::{Hash, Hasher};

use glam::Vec2;
use siphasher::sip128::{Hasher128, SipHasher13};

use super::overlay::Overlay;
use super::ribbons::add_ribbons;
use super::storyline::Storyline;
use super::style::{self, Medium};
use super::{floor_plan, marks, pencil};
use crate::base::diagnostic::Error;
use crate::film::camera::{Performance, Shot};
use crate::film::stage::{Instant, Mark};
use crate::graphics::canvas::Canvas;
use crate::graphics::render::{Frame, Quality, Renderer, tags};
use crate::graphics::scene::{Object, Scene, View};
use crate::level::wording::Chip;

/// No shadow reaches more metres than this past the height of what casts it.
const SHADOW_REACH: f32 = 4.0;

pub(crate) struct Sketch {
    scene: Scene,
    view: View,
    marks: Canvas,
    /// The marks and the halos lie on a sheet of this size.
    size: Vec2,
    halos: Vec<(Vec2, f32)>,
}

/// A preview is a panel of the cinematic mode, for a page that sets its own words.
pub(crate) struct Preview {
    pub sketch: Sketch,
    pub chips: Vec<Chip>,
    /// The small floor plan is SVG.
    pub plan: String,
}

impl Preview {
    pub fn new(performance: &Performance, index: usize, storyline: &Storyline) -> Self {
        let take = &performance.takes[index];
        let mut instant = performance.stage.instant(&take.beat, take.shot.time, take.shot.framing);
        add_ribbons(performance, index, &take.shot, &mut instant);
        Self {
            sketch: Sketch::new(performance, index, (&instant, &take.shot), storyline),
            chips: storyline.chips(performance, index),
            plan: floor_plan::beside_panel(performance, index, &take.shot).to_svg(floor_plan::PLAN, style::PAPER, ""),
        }
    }
}

impl Sketch {
    pub(super) fn new(
        performance: &Performance,
        index: usize,
        (instant, shot): (&Instant, &Shot),
        storyline: &Storyline,
    ) -> Self {
        let (stage, beat) = (performance.stage, &performance.takes[index].beat);
        let (mut overlay, mut halos) = (Overlay::new(instant, shot, performance.aspect), Vec::new());
        if storyline.stuck.is_some() && index + 1 == performance.takes.len() {
            overlay.stamp_stuck(&stage.workshop.typesetter);
        }
        if shot.shows_route {
            overlay.name_from_above(performance, index, instant);
        } else {
            overlay.name_place(performance, index, instant, shot.view.lens.position);
        }
        for mark in Mark::all_in(stage, beat, instant, shot.time) {
            if let Mark::Glow(bounds) = &mark {
                halos.extend(overlay.glow_circle(bounds));
            }
            overlay.mark(&mark, &stage.workshop.typesetter);
        }
        Self {
            scene: instant.scene.clone(),
            view: shot.view.clone(),
            size: overlay.size,
            marks: overlay.finish(),
            halos,
        }
    }

    /// `known_tags` say what each pixel shows, and spare working that out again.
    pub fn draw(
        &self,
        renderer: &dyn Renderer,
        pixels: [usize; 2],
        medium: Medium,
        known_tags: Option<&[u32]>,
    ) -> Result<Frame, Error> {
        let mut frame = renderer.draw(&self.scene, &self.view, pixels, Quality::Print)?;
        let (scale, own_tags) = (pixels[0] as f32 / self.size.x, std::cell::OnceCell::new());
        for &circle in &self.halos {
            let tags = known_tags.unwrap_or_else(|| own_tags.get_or_init(|| tags(&self.scene, &self.view, pixels)));
            marks::halo(circle, scale, &mut frame, |pixel| tags[pixel] == 0);
        }
        if medium == Medium::Pencil {
            pencil::hatch(&mut frame);
        }
        medium.applied(self.marks.clone()).draw_on(&mut frame, scale, &[]);
        Ok(frame)
    }

    /// Two sketches with the same fingerprint give the same picture. What is far out of the frame has no part in it.
    pub fn fingerprint(&self) -> u128 {
        let (mut hasher, scene) = (SipHasher13::new(), &self.scene);
        let projector = self.view.lens.projector(self.size.x / self.size.y);
        let may_show = |object: &&Object| {
            self.view.shows(object) && projector.may_see(&object.bounds.grown(SHADOW_REACH + object.bounds.size().z))
        };
        for object in scene.objects.iter().filter(may_show) {
            object.mesh.hash(&mut hasher);
            (object.set_from_mesh.to_cols_array().map(f32::to_bits), object.layer as u8).hash(&mut hasher);
            (object.tag == 0, object.casts_shadow).hash(&mut hasher);
        }
        let contacts = Vec::from_iter(scene.contacts.iter().filter(|contact| projector.may_see(&contact.bounds())));
        hasher.write(format!("{:?}", (&self.view, contacts, scene.backdrop, scene.haze, &self.halos)).as_bytes());
        hasher.write(self.marks.to_svg(self.size, style::PAPER, "").as_bytes());
        hasher.finish128().as_u128()
    }
}
