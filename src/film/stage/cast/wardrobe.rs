//! Dresses the characters so that each can be told from the others, also in disguise.

use crate::base::diagnostic::Diagnostic;
use crate::base::geometry::Color;
use crate::base::name::{EntityId, Sort};
use crate::film::kit::{Character, Costume, Hair, Modeller, Palette};
use crate::film::stage::cast::{KEY_PROP, clues};
use crate::film::stage::{Stage, Workshop};
use crate::level::rules::State;
use crate::level::setting::Setting;
use std::collections::BTreeMap;

/// Clothes that differ by less in every channel look the same at a glance.
const ALIKE: u8 = 48;
const CLOTHES: [&str; 2] = ["top", "trousers"];
/// For each further character of one look: their width and height, their hair, and what their uniform is tinted with.
const TWINS: [([f32; 2], Hair, Color); 5] = [
    ([1.0, 1.0], Hair::Short, Color::hex(0x1FA57A)),
    ([1.24, 0.92], Hair::Bald, Color::hex(0x14121E)),
    ([0.82, 1.07], Hair::Long, Color::WHITE),
    ([0.86, 0.9], Hair::Bun, Color::hex(0xD6367F)),
    ([1.2, 1.08], Hair::Short, Color::hex(0xE0A020)),
];

pub(in crate::film::stage) fn costumes<'a>(
    Workshop { kit, imports, .. }: &'a Workshop,
    setting: &Setting,
    warnings: &mut Vec<Diagnostic>,
) -> BTreeMap<EntityId, Costume<'a>> {
    let mut characters: Vec<EntityId> =
        setting.ids().filter(|&id| setting.entity(id).sort == Sort::Character).collect();
    characters.sort_by_key(|id| setting.heroes.iter().position(|hero| hero == id).unwrap_or(usize::MAX));
    let (mut tops, mut seen): (Vec<Color>, Vec<&str>) = Default::default();
    let dress = |(index, id): (usize, EntityId)| {
        let entity = setting.entity(id);
        let (name, look): (_, &Character) = kit.choose(entity.look.as_ref(), clues(entity), "casual", warnings);
        let look = imports.characters.get(&id).unwrap_or(look);
        let is_hero = index < setting.heroes.len();
        let (casting, turn) = if is_hero { ("heroes", index) } else { ("others", index - setting.heroes.len()) };
        let palettes = &kit.casting[casting].palettes;
        let mut colors = palettes.get(turn % palettes.len().max(1)).cloned().unwrap_or_default();
        let is_alike = |other: &Color| {
            look.colors.get("top").is_none_or(|top| top.0.iter().zip(other.0).all(|(a, b)| a.abs_diff(b) < ALIKE))
        };
        let keeps_clothes = look.uniform || !(is_hero || name == "casual" || tops.iter().any(is_alike));
        tops.extend(if keeps_clothes { &look.colors } else { &colors }.get("top"));
        colors.retain(|part, _| match CLOTHES.contains(&part.as_str()) {
            true => !keeps_clothes,
            false => !look.colors.contains_key(part),
        });
        let hair =
            if is_hero && index == 0 && !look.uniform && look.hair == Hair::Short { Hair::Quiff } else { look.hair };
        // Two of one look differ in build and hair, and if their clothes must match, in the shade of those too.
        let twins = seen.iter().filter(|&&other| other == name && look.model.is_none()).count();
        seen.push(name);
        let (stature, other_hair, shade) = TWINS[twins % TWINS.len()];
        for part in ["top", "main"].into_iter().filter(|_| twins > 0 && (keeps_clothes || !look.body.is_empty())) {
            let tint = colors.get("hair").copied().unwrap_or(Color::WHITE);
            let shaded = |own: &Color| own.mixed(tint, 0.1 * (twins / TWINS.len()).min(5) as f32).mixed(shade, 0.42);
            colors.extend(look.colors.get(part).map(|own| (part.to_owned(), shaded(own))));
        }
        let hair = if twins > 0 && hair == Hair::Short { other_hair } else { hair };
        (id, Costume { hair, colors, stature, ..Costume::of(look) })
    };
    characters.into_iter().enumerate().map(dress).collect()
}

impl<'a> Stage<'a> {
    /// A character in the clothes that `state` gives them: their own, a disguise, or what is left of them.
    pub(in crate::film::stage) fn costume(&self, state: &State, character: EntityId) -> Costume<'a> {
        let (kit, own) = (&self.workshop.kit, &self.looks.costumes[&character]);
        if own.is_beast() {
            return own.clone();
        }
        let worn = || state.values.keys().filter(|key| self.looks.of_relation(key).is_some_and(|look| look.wears));
        let disguise = worn().find_map(|key| match key.entities[..] {
            [wearer, source] if wearer == character => match self.looks.costumes.get(&source) {
                Some(source) => Some((source.clothes, source.colors.clone())),
                None => Some((kit.guess(clues(self.setting.entity(source)))?.1, Palette::new())),
            },
            _ => None,
        });
        let is_stripped = self.impostor_of(state, character).is_some();
        let stripped = || Some((kit.characters.get("underwear").filter(|_| is_stripped)?, Palette::new()));
        let Some((clothes, colors)) = disguise.or_else(stripped) else { return own.clone() };
        let is_clothing = |(part, _): &(String, Color)| CLOTHES.contains(&part.as_str());
        let bodily = own.person.colors.clone().into_iter().filter(|(part, _)| part == "skin" || part == "hair");
        let own_colors = own.colors.clone().into_iter().filter(|color| !is_clothing(color));
        let colors = bodily.chain(own_colors).chain(colors.into_iter().filter(is_clothing)).collect();
        let hair = match (own.hair, clothes.hair) {
            (_, Hair::Hidden) => Hair::Hidden,
            (Hair::Hidden, _) => Hair::Short,
            (Hair::Quiff, _) if !clothes.hat.is_empty() => Hair::Short,
            (hair, _) => hair,
        };
        let scarf = (!is_stripped && self.rules.heroes.contains(&character)).then(|| self.color_of(character));
        Costume { clothes, hair, colors, scarf, has_hat: !clothes.hat.is_empty(), ..own.clone() }
    }

    /// Whoever has put on `character`'s clothes.
    pub(in crate::film::stage) fn impostor_of(&self, state: &State, character: EntityId) -> Option<EntityId> {
        let mut worn = state.values.keys().filter(|key| self.looks.of_relation(key).is_some_and(|look| look.wears));
        worn.find(|key| key.entities.get(1) == Some(&character)).map(|key| key.entities[0])
    }

    /// The colour that stands for a character or thing in legends, tags and plans.
    pub fn color_of(&self, entity: EntityId) -> Color {
        let Some(costume) = self.looks.costumes.get(&entity) else { return KEY_PROP };
        let modeller = Modeller::new(&self.workshop.kit, &self.workshop.typesetter);
        modeller
            .with(&costume.colors)
            .with(&costume.clothes.colors)
            .color(if costume.clothes.colors.contains_key("main") { "main" } else { "top" })
    }
}
