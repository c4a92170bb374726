//! `film`.

use super::Reader;
use crate::base::name::Sort;
use crate::base::yaml::{Fields, Node};
use crate::level::film_settings::Cinematic;
use crate::level::pin::PinnedCamera;

pub(super) const KEYS: &[&str] = &["pace", "first-person", "third-person", "godlike", "fixed", "cinematic", "narrator"];

impl Reader {
    pub(super) fn film(&mut self, section: Option<&Node>) {
        let Some(section) = section else { return };
        let (report, film_settings) = (&mut self.report, &mut self.film_settings);
        let top = Fields::read(section, "`film`", KEYS, report);
        if let Some(node) = top.get("pace") {
            film_settings.pace.read(node, "`pace`", &[], report);
        }
        if let Some(node) = top.get("first-person") {
            film_settings.first_person.read(node, "`first-person`", &[], report);
        }
        if let Some(node) = top.get("third-person") {
            film_settings.third_person.read(node, "`third-person`", &[], report);
        }
        if let Some(node) = top.get("godlike") {
            let fields = film_settings.godlike.read(node, "`godlike`", &["projection"], report);
            film_settings.godlike.projection = fields.value("projection", Node::read, report).unwrap_or_default();
        }
        if let Some(node) = top.get("cinematic") {
            film_settings.cinematic =
                Cinematic::read(&Fields::read(node, "`cinematic`", &Cinematic::KEYS, report), report);
        }
        film_settings.narrator = top.value("narrator", Node::read, report).unwrap_or_default();
        let fixed = top.get("fixed").map(|node| film_settings.fixed.read(node, "`fixed`", &["cameras"], report));
        for (_, name, cameras) in self.section(fixed.and_then(|fields| fields.get("cameras"))) {
            let room = self.entity_of(name, &[Sort::Room]);
            let room = self.report.take(room);
            for node in cameras.items() {
                self.film_settings.fixed.cameras.extend(room.zip(PinnedCamera::read(node, &mut self.report)));
            }
        }
    }
}
