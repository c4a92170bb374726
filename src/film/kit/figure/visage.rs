//! A visage is a face in numbers, which can be added and blended: an expression, and on top of it the mouth of a sound.

use glam::Vec2;
use serde::Deserialize;

use super::head::{MOUTH, Skull};
use crate::base::geometry::{Color, MeshBuilder, lerp};

const COLUMNS: u8 = 10;
const TONGUE: Color = Color::hex(0xD9636E);
const LIPS: Color = Color::hex(0xB8484F);

macro_rules! visage {
    ($($(#[$note:meta])* $field:ident,)*) => {
        /// Each number is a departure from a calm face with a shut mouth. Lengths are in millimetres.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
        #[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
        pub(crate) struct Visage {
            $($(#[$note])* pub $field: f32,)*
        }

        impl Visage {
            pub fn plus(self, other: &Self, fraction: f32) -> Self {
                Self { $($field: self.$field + other.$field.clamp(-60.0, 60.0) * fraction,)* }
            }
        }
    };
}

visage! {
    inner_brows,
    outer_brows,
    /// One brow goes up by this, and the other down.
    cocked,
    eyes,
    /// The corners of the mouth go up by this.
    smile,
    wide,
    open,
    /// These four are from 0 to 1.
    pursed,
    upper_teeth,
    lower_teeth,
    tongue,
    /// The head is bowed by so many degrees.
    bowed,
}

impl Visage {
    pub(super) fn eye_opening(&self) -> (f32, Vec2) {
        let half_height = (17.0 + self.eyes).clamp(6.0, 28.0);
        let pupil = 11.5 - 0.4 * self.eyes.clamp(0.0, 10.0);
        (half_height, Vec2::new(pupil, (pupil * 1.25).min(half_height)))
    }

    pub(super) fn brow(&self, side: f32) -> (f32, f32) {
        (40.0 + self.inner_brows + self.cocked * side, 39.0 + self.outer_brows + self.cocked * side)
    }

    pub(super) fn draw_mouth(&self, builder: &mut MeshBuilder, skull: &Skull, skin: Color) {
        let (pursed, open) = (self.pursed.clamp(0.0, 1.0), self.open.clamp(0.0, 40.0));
        let half_width = (31.0 + self.wide).clamp(9.0, 44.0);
        // `across` runs from -1 to 1.
        // It gives the heights of the lower and the upper edge, with lips of that thickness.
        let edges = |across: f32, lips: f32| {
            let middle = -86.0 + self.smile.clamp(-16.0, 16.0) * (1.0 - pursed) * (across * across - 0.35);
            let swell = libm::powf((1.0 - across * across).max(0.0), lerp(0.7, 0.45, pursed));
            [middle - (0.72 * open + 1.4 * lips) * swell - 1.3, middle + (0.28 * open + lips) * swell + 1.3]
        };
        let mut fill = |color: Color, layer: f32, [half_width, reach]: [f32; 2], band: &dyn Fn(f32) -> [f32; 2]| {
            builder.pattern(color);
            for column in 0..COLUMNS {
                let [left, right] = [column, column + 1].map(|nth| {
                    let across = (2.0 * f32::from(nth) / f32::from(COLUMNS) - 1.0) * reach;
                    band(across).map(|z| Vec2::new(across * half_width, z))
                });
                skull.paint(builder, &[left[0], right[0], right[1], left[1]], layer);
            }
        };
        let lips = lerp(4.5, 7.5, pursed);
        fill(skin.mixed(LIPS, 0.7), 1.0, [half_width + lerp(2.0, 7.0, pursed), 1.0], &|across| edges(across, lips));
        fill(MOUTH.scaled(0.7), 2.0, [half_width, 1.0], &|across| edges(across, 0.0));
        let from_edge = |across: f32, edge: usize, depth: f32| {
            let [low, high] = edges(across, 0.0);
            let depth = depth.min(high - low - 1.5).max(0.0);
            if edge == 0 { [low, low + depth] } else { [high - depth, high] }
        };
        for (amount, color, layer, reach, edge, depth) in [
            (self.tongue, TONGUE, 3.0, 0.6, 0, 0.75 * open),
            (self.lower_teeth, Color::WHITE, 4.0, 0.7, 0, 6.0_f32.min(open * 0.45)),
            (self.upper_teeth, Color::WHITE, 5.0, 0.8, 1, 8.0_f32.min(open)),
        ] {
            if amount * depth > 1.0 {
                fill(color, layer, [half_width, reach], &|across| from_edge(across, edge, depth * amount.min(1.0)));
            }
        }
    }
}
