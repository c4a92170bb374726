//! Frames as picture files.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

use crate::base::diagnostic::{Diagnostic, Error};
use crate::graphics::render::Frame;

fn failed(cause: impl std::fmt::Display) -> Error {
    Diagnostic::internal(format!("cannot encode a picture: {cause}")).into()
}

pub(crate) fn png(frame: &Frame) -> Result<Vec<u8>, Error> {
    let rgb: Vec<[u8; 3]> =
        frame.rgba.as_chunks::<4>().0.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
    let mut bytes = Vec::new();
    // Flat colours pack well with little effort.
    PngEncoder::new_with_quality(&mut bytes, CompressionType::Level(2), FilterType::Up)
        .write_image(rgb.as_flattened(), frame.size[0] as u32, frame.size[1] as u32, ExtendedColorType::Rgb8)
        .map_err(failed)?;
    Ok(bytes)
}

/// The JPEG encoder of `image` takes four times as long as this one, and its files are a quarter larger.
pub(crate) fn jpeg(frame: &Frame) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let [width, height] = frame.size.map(|pixels| pixels as u16);
    jpeg_encoder::Encoder::new(&mut bytes, 86)
        .encode(&frame.rgba, width, height, jpeg_encoder::ColorType::Rgba)
        .map_err(failed)?;
    Ok(bytes)
}

/// Averages each square of `factor` pixels, in about half the time of `image`'s `thumbnail`.
pub(crate) fn downsampled(frame: &Frame, factor: usize) -> Frame {
    let size = frame.size.map(|pixels| pixels / factor);
    let mut rgba = Vec::with_capacity(size[0] * size[1] * 4);
    for rows in frame.rgba.chunks_exact(frame.size[0] * 4 * factor) {
        let mut sums = vec![[0_usize; 4]; size[0]];
        for row in rows.chunks(frame.size[0] * 4) {
            for (sum, square) in sums.iter_mut().zip(row.as_chunks::<4>().0.chunks(factor)) {
                square.iter().for_each(|pixel| (0..4).for_each(|channel| sum[channel] += usize::from(pixel[channel])));
            }
        }
        let count = (factor * factor) as f32;
        rgba.extend(sums.as_flattened().iter().map(|&sum| (sum as f32 / count + 0.5) as u8));
    }
    Frame { size, rgba }
}
