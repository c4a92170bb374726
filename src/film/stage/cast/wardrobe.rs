//! Dresses the characters so that each can be told from the others, also in disguise.

use std::collections::BTreeMap;

use super::clues;
use crate::base::diagnostic::Diagnostic;
use crate::base::geometry::Color;
use crate::base::name::{EntityId, Sort};
use crate::base::yaml::keyword;
use crate::film::kit::{Character, Costume, Hair, Kit, Palette};
use crate::film::stage::Workshop;
use crate::level::setting::Setting;

/// Clothes that differ by less in every channel look the same at a glance.
const ALIKE: u8 = 48;
/// These colours of a figure go with its clothes, and these stay with its body.
const CLOTHES: [&str; 2] = ["top", "trousers"];
const BODILY: [&str; 2] = ["skin", "hair"];
/// Each further character of one look takes the next row: their width and height, their hair, and a
/// shade for their uniform.
const TWINS: [([f32; 2], Hair, Color); 5] = [
    ([1.0, 1.0], Hair::Short, Color::hex(0x1FA57A)),
    ([1.24, 0.92], Hair::Bald, Color::hex(0x14121E)),
    ([0.82, 1.07], Hair::Long, Color::WHITE),
    ([0.86, 0.9], Hair::Bun, Color::hex(0xD6367F)),
    ([1.2, 1.08], Hair::Short, Color::hex(0xE0A020)),
];
/// This fraction of a twin's shade is mixed into their uniform.
const SHADE_FRACTION: f32 = 0.42;
/// Each time that the rows of twins run out, up to so many times, this fraction of the hair's colour is mixed in too.
const MAX_TINTS: usize = 5;
const TINT_FRACTION: f32 = 0.1;

/// The wardrobe remembers what it has handed out.
pub(super) struct Wardrobe<'a> {
    kit: &'a Kit,
    /// The first so many characters to be dressed are heroes.
    heroes: usize,
    tops: Vec<Color>,
    looks: Vec<&'a str>,
}

impl<'a> Wardrobe<'a> {
    pub fn dress_all(
        Workshop { kit, imports, .. }: &'a Workshop,
        setting: &Setting,
        warnings: &mut Vec<Diagnostic>,
    ) -> BTreeMap<EntityId, Costume<'a>> {
        let mut characters = Vec::from_iter(setting.ids().filter(|&id| setting.entity(id).sort == Sort::Character));
        characters.sort_by_key(|id| setting.heroes.iter().position(|hero| hero == id).unwrap_or(usize::MAX));
        let mut wardrobe = Self { kit, heroes: setting.heroes.len(), tops: Vec::new(), looks: Vec::new() };
        let dress = |id: EntityId| {
            let (entity, usual) = (setting.entity(id), &kit.defaults.looks.character.value);
            let (name, look): (_, &Character) = kit.choose(entity.look.as_ref(), clues(entity), usual, warnings);
            (id, wardrobe.dress(name, imports.characters.get(&id).unwrap_or(look)))
        };
        characters.into_iter().map(dress).collect()
    }

    fn dress(&mut self, name: &'a str, look: &'a Character) -> Costume<'a> {
        let (kit, index) = (self.kit, self.looks.len());
        let is_hero = index < self.heroes;
        let (casting, turn) = if is_hero { ("heroes", index) } else { ("others", index - self.heroes) };
        let palettes = &kit.casting[casting].palettes;
        let mut colors = palettes.get(turn % palettes.len().max(1)).cloned().unwrap_or_default();
        let is_alike = |other: &Color| {
            look.colors.get("top").is_none_or(|top| top.0.iter().zip(other.0).all(|(a, b)| a.abs_diff(b) < ALIKE))
        };
        let is_stand_in = name == keyword(&kit.defaults.looks.character.value);
        let keeps_clothes = look.uniform || !(is_hero || is_stand_in || self.tops.iter().any(is_alike));
        self.tops.extend(if keeps_clothes { &look.colors } else { &colors }.get("top"));
        colors.retain(|part, _| match CLOTHES.contains(&part.as_str()) {
            true => !keeps_clothes,
            false => !look.colors.contains_key(part),
        });
        let hair =
            if is_hero && index == 0 && !look.uniform && look.hair == Hair::Short { Hair::Quiff } else { look.hair };
        // Two of one look differ in build and hair, and if their clothes must match, in the shade of those too.
        let twins = self.looks.iter().filter(|&&other| other == name && look.model.is_none()).count();
        self.looks.push(name);
        let (stature, other_hair, shade) = TWINS[twins % TWINS.len()];
        for part in ["top", "main"].into_iter().filter(|_| twins > 0 && (keeps_clothes || !look.body.is_empty())) {
            let tint = colors.get("hair").copied().unwrap_or(Color::WHITE);
            let tinting = TINT_FRACTION * (twins / TWINS.len()).min(MAX_TINTS) as f32;
            let shaded = |own: &Color| own.mixed(tint, tinting).mixed(shade, SHADE_FRACTION);
            colors.extend(look.colors.get(part).map(|own| (part.to_owned(), shaded(own))));
        }
        let hair = if twins > 0 && hair == Hair::Short { other_hair } else { hair };
        Costume { hair, colors, stature, ..Costume::of(look) }
    }
}

/// Puts someone in the `clothes` of another look, which have `colors`. They keep their own face, skin and hair.
pub(super) fn in_other_clothes<'a>(own: &Costume<'a>, clothes: &'a Character, colors: Palette) -> Costume<'a> {
    let is_clothing = |(part, _): &(String, Color)| CLOTHES.contains(&part.as_str());
    let bodily = own.person.colors.clone().into_iter().filter(|(part, _)| BODILY.contains(&part.as_str()));
    let own_colors = own.colors.clone().into_iter().filter(|color| !is_clothing(color));
    let colors = bodily.chain(own_colors).chain(colors.into_iter().filter(is_clothing)).collect();
    let hair = match (own.hair, clothes.hair) {
        (_, Hair::Hidden) => Hair::Hidden,
        (Hair::Hidden, _) => Hair::Short,
        (Hair::Quiff, _) if !clothes.hat.is_empty() => Hair::Short,
        (hair, _) => hair,
    };
    Costume { clothes, hair, colors, has_hat: !clothes.hat.is_empty(), ..own.clone() }
}
