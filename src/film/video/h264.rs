//! Frames to H.264.

use openh264::OpenH264API;
use openh264::encoder::{Complexity, EncoderConfig, FrameRate, FrameType, QpRange, RateControlMode, VuiConfig};
use openh264::formats::{RgbaSliceU8, YUVBuffer};

use super::encoder_failed;
use crate::base::diagnostic::Error;
use crate::graphics::render::Frame;

/// From about 26, blocks show in the faint stripes of a wall.
const QUANTISER: u8 = 22;
/// NAL units of these types hold the stream's parameters.
const SEQUENCE: u8 = 7;
const PICTURE: u8 = 8;

/// A sample is one frame, as an MP4 file holds it.
#[derive(Default)]
pub(super) struct Sample {
    /// Each NAL unit follows its length.
    pub bytes: Vec<u8>,
    pub is_key: bool,
    /// The parameter sets of the sequence and the picture come with a key frame.
    pub parameters: [Vec<u8>; 2],
}

pub(super) struct Encoder {
    encoder: openh264::encoder::Encoder,
    picture: YUVBuffer,
}

impl Encoder {
    /// An encoder's first frame is a key frame. All encoders with one size and rate have the same parameters.
    pub fn new([width, height]: [usize; 2], frames_a_second: u32) -> Result<Self, Error> {
        let config = EncoderConfig::new()
            // Left on, the encoder drops frames to keep to its rate, and the modes would differ in length.
            .skip_frames(false)
            // It cannot keep to a bit rate without that, so every frame gets the same quality.
            .rate_control_mode(RateControlMode::Bufferbased)
            .qp(QpRange::new(QUANTISER, QUANTISER))
            // These are for a noisy camera. On flat colours they cost time and leave trails.
            .adaptive_quantization(false)
            .background_detection(false)
            .complexity(Complexity::Low)
            .max_frame_rate(FrameRate::from_hz(frames_a_second as f32))
            // The library converts colours as BT.601.
            .vui(VuiConfig::bt601());
        let encoder =
            openh264::encoder::Encoder::with_api_config(OpenH264API::from_source(), config).map_err(encoder_failed)?;
        Ok(Self { encoder, picture: YUVBuffer::new(width, height) })
    }

    pub fn encode(&mut self, frame: &Frame) -> Result<Sample, Error> {
        self.picture.read_rgba8(RgbaSliceU8::new(&frame.rgba, frame.size.into()));
        let stream = self.encoder.encode(&self.picture).map_err(encoder_failed)?;
        let mut sample = Sample { is_key: stream.frame_type() == FrameType::IDR, ..Sample::default() };
        for layer in (0..stream.num_layers()).filter_map(|index| stream.layer(index)) {
            for unit in (0..layer.nal_count()).filter_map(|index| layer.nal_unit(index)) {
                // Each unit starts with zeros and a one.
                let unit = &unit[unit.iter().position(|&byte| byte != 0).map_or(unit.len(), |one| one + 1)..];
                match unit.first().map(|header| header & 0x1f) {
                    Some(kind @ (SEQUENCE | PICTURE)) => {
                        sample.parameters[usize::from(kind - SEQUENCE)] = unit.to_vec()
                    }
                    _ => sample.bytes.extend([&(unit.len() as u32).to_be_bytes(), unit].concat()),
                }
            }
        }
        (!sample.bytes.is_empty()).then_some(sample).ok_or_else(|| encoder_failed("the encoder dropped a frame"))
    }
}
