//! A model's PNG or JPEG texture, decoded and sampled.

use std::error::Error;
use std::io::Cursor;

use glam::{Vec2, Vec4};
use gltf::json::Image;
use image::codecs::jpeg::JpegDecoder;
use image::codecs::png::PngDecoder;
use image::{ImageDecoder, Limits};

use super::data::Data;
use crate::base::gltf_file::Outcome;

/// A texture may have as many channel values as an RGBA picture of 8,192 pixels a side.
const MAX_VALUES: u64 = 4 * 8192 * 8192;

pub(super) struct Texture {
    size: [usize; 2],
    /// A texel is grey, or red, green and blue, with or without alpha. Each channel takes a byte.
    bytes: Vec<u8>,
}

impl Texture {
    pub fn read(data: &Data, image: &Image) -> Outcome<Self> {
        let bytes = match (&image.uri, image.buffer_view) {
            (_, Some(view)) => data.view(view)?.to_vec(),
            (Some(uri), None) => data.linked(uri)?,
            (None, None) => return Err("a texture has no picture".to_owned()),
        };
        let name = image.uri.as_ref().filter(|uri| !uri.starts_with("data:")).or(image.name.as_ref());
        Self::decode(&bytes).map_err(|cause| {
            format!("its texture{} is broken: {cause}", name.map(|name| format!(" `{name}`")).unwrap_or_default())
        })
    }

    fn decode(file: &[u8]) -> Result<Self, Box<dyn Error>> {
        match file {
            [0x89, b'P', ..] => Self::from_decoder(PngDecoder::with_limits(Cursor::new(file), Limits::default())?),
            [0xFF, 0xD8, ..] => Self::from_decoder(JpegDecoder::new(Cursor::new(file))?),
            _ => Err("it is neither PNG nor JPEG".into()),
        }
    }

    fn from_decoder(decoder: impl ImageDecoder) -> Result<Self, Box<dyn Error>> {
        let ((width, height), color) = (decoder.dimensions(), decoder.color_type());
        let bytes_per_value = color.bytes_per_pixel() / color.channel_count();
        match decoder.total_bytes() / u64::from(bytes_per_value) {
            0 => return Err("it is empty".into()),
            1..=MAX_VALUES => {}
            _ => return Err("it is too large".into()),
        }
        let mut bytes = vec![0; decoder.total_bytes() as usize];
        decoder.read_image(&mut bytes)?;
        if bytes_per_value == 2 {
            bytes = bytes.as_chunks().0.iter().map(|&value| (u16::from_ne_bytes(value) >> 8) as u8).collect();
        }
        Ok(Self { size: [width as usize, height as usize], bytes })
    }

    /// Returns the nearest texel as RGBA from 0 to 1. The texture repeats.
    pub fn sample(&self, uv: Vec2) -> Vec4 {
        let [x, y] =
            [0, 1].map(|axis| ((uv[axis].rem_euclid(1.0) * self.size[axis] as f32) as usize).min(self.size[axis] - 1));
        let channels = self.bytes.len() / (self.size[0] * self.size[1]);
        let texel = match self.bytes[(y * self.size[0] + x) * channels..][..channels] {
            [grey] => [grey, grey, grey, 255],
            [grey, alpha] => [grey, grey, grey, alpha],
            [red, green, blue] => [red, green, blue, 255],
            [red, green, blue, alpha] => [red, green, blue, alpha],
            _ => [255; 4],
        };
        Vec4::from(texel.map(f32::from)) / 255.0
    }
}

#[cfg(test)]
mod tests {
    use image::codecs::png::PngEncoder;
    use image::{ExtendedColorType, ImageEncoder};

    use super::*;

    fn texel(file: &[u8]) -> Vec4 {
        (Texture::decode(file).unwrap().sample(Vec2::splat(0.75)) * 255.0).round()
    }

    #[test]
    fn a_png_of_sixteen_bits_keeps_the_high_byte_of_each_channel() {
        let (mut file, values) = (Vec::new(), [0, 0, 0x12F0, 0x8001].map(u16::to_ne_bytes));
        PngEncoder::new(&mut file).write_image(values.as_flattened(), 2, 1, ExtendedColorType::La16).unwrap();
        assert_eq!(texel(&file), Vec4::new(18.0, 18.0, 18.0, 128.0));
        assert!(Texture::decode(&file[..40]).is_err());
    }

    #[test]
    fn a_jpeg_keeps_its_colour_and_is_refused_if_it_claims_a_huge_size() {
        let (mut file, pixels) = (Vec::new(), [200, 40, 90].repeat(64));
        jpeg_encoder::Encoder::new(&mut file, 90).encode(&pixels, 8, 8, jpeg_encoder::ColorType::Rgb).unwrap();
        assert!(texel(&file).abs_diff_eq(Vec4::new(200.0, 40.0, 90.0, 255.0), 3.0));
        let frame_header = file.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap();
        file[frame_header + 5..][..4].fill(0xF0);
        assert_eq!(Texture::decode(&file).err().unwrap().to_string(), "it is too large");
    }
}
