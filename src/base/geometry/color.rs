//! Defines an sRGB colour.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Color(pub [u8; 3]);

impl Color {
    pub const INK: Self = Self::hex(0x1D1A2B);
    pub const WHITE: Self = Self::hex(0xFFFFFF);

    pub const fn hex(value: u32) -> Self {
        Self([(value >> 16) as u8, (value >> 8) as u8, value as u8])
    }

    pub fn scaled(self, factor: f32) -> Self {
        Self(self.0.map(|channel| (f32::from(channel) * factor).round() as u8))
    }

    pub fn mixed(self, other: Self, fraction: f32) -> Self {
        Self(std::array::from_fn(|i| super::lerp(self.0[i].into(), other.0[i].into(), fraction).round() as u8))
    }

    /// Returns how light the colour looks, from 0 to 255.
    pub fn luma(self) -> f32 {
        let [red, green, blue] = self.0.map(f32::from);
        0.3 * red + 0.59 * green + 0.11 * blue
    }

    /// Returns the colour more saturated, and a little lighter.
    pub fn vivid(self) -> Self {
        Self(self.0.map(|channel| (self.luma() * 1.1 + (f32::from(channel) - self.luma()) * 2.1) as u8))
    }

    /// Returns the grey of the colour, lightened so that paper comes out white.
    pub fn grey(self) -> Self {
        Self([(self.luma() * 1.05).min(255.0) as u8; 3])
    }

    /// Returns whether dark text reads better on the colour than white.
    pub fn is_light(self) -> bool {
        self.luma() > 165.0
    }
}

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
        let value = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        value.map(Self::hex).ok_or_else(|| format!("expected a colour such as \"#2C50D6\", in quotes, found `{text}`"))
    }
}
