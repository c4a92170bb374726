//! Reads `film`.

use super::language::symbols::SymbolTable;
use super::values::named_entries;
use crate::base::diagnostic::Report;
use crate::base::name::Sort;
use crate::base::yaml::{Fields, Node};
use crate::level::film_settings::{Cinematic, FilmSettings};
use crate::level::pin::PinnedCamera;

pub(super) const KEYS: &[&str] = &["pace", "first-person", "third-person", "godlike", "fixed", "cinematic", "narrator"];

pub(super) fn read(section: Option<&Node>, symbols: &SymbolTable, report: &mut Report) -> FilmSettings {
    let mut settings = FilmSettings::default();
    let Some(section) = section else { return settings };
    let top = Fields::read(section, "`film`", KEYS, report);
    if let Some(node) = top.get("pace") {
        settings.pace.read(node, "`pace`", &[], report);
    }
    if let Some(node) = top.get("first-person") {
        settings.first_person.read(node, "`first-person`", &[], report);
    }
    if let Some(node) = top.get("third-person") {
        settings.third_person.read(node, "`third-person`", &[], report);
    }
    if let Some(node) = top.get("godlike") {
        let fields = settings.godlike.read(node, "`godlike`", &["projection"], report);
        settings.godlike.projection = fields.value("projection", Node::read, report).unwrap_or_default();
    }
    if let Some(node) = top.get("cinematic") {
        settings.cinematic = Cinematic::read(&Fields::read(node, "`cinematic`", &Cinematic::KEYS, report), report);
    }
    settings.narrator = top.value("narrator", Node::read, report).unwrap_or_default();
    let fixed = top.get("fixed").map(|node| settings.fixed.read(node, "`fixed`", &["cameras"], report));
    for (_, name, cameras) in named_entries(fixed.and_then(|fields| fields.get("cameras")), report) {
        let room = report.take(symbols.entity_of(name, &[Sort::Room], report));
        for node in cameras.items() {
            settings.fixed.cameras.extend(room.zip(PinnedCamera::read(node, report)));
        }
    }
    settings
}
