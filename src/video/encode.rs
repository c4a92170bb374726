//! Frames to an MP4 file.

use std::fs::File;

use muxide::api::{Muxer, MuxerBuilder, VideoCodec};
use openh264::OpenH264API;
use openh264::encoder::{Encoder, EncoderConfig, FrameRate, FrameType, IntraFramePeriod, RateControlMode, VuiConfig};
use openh264::formats::{RgbaSliceU8, YUVBuffer};

use crate::diagnostic::{Diagnostic, Error};
use crate::render::Frame;

const SECONDS_BETWEEN_KEY_FRAMES: u32 = 4;

pub(super) struct Mp4Writer<'f> {
    encoder: Encoder,
    muxer: Muxer<&'f mut File>,
    frames_a_second: f64,
    written: u32,
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Diagnostic::error(format!("cannot write the video: {cause}")).into()
}

pub(super) fn picture(frame: &Frame) -> YUVBuffer {
    YUVBuffer::from_rgba8_source(RgbaSliceU8::new(&frame.rgba, frame.size.into()))
}

impl<'f> Mp4Writer<'f> {
    pub fn new(file: &'f mut File, [width, height]: [usize; 2], frames_a_second: u32) -> Result<Self, Error> {
        let config = EncoderConfig::new()
            // Left on, the encoder drops frames to keep to its rate, and the modes would differ in length.
            .skip_frames(false)
            // It cannot keep to a bit rate without that, so every frame gets the same quality.
            .rate_control_mode(RateControlMode::Off)
            .max_frame_rate(FrameRate::from_hz(frames_a_second as f32))
            .intra_frame_period(IntraFramePeriod::from_num_frames(frames_a_second * SECONDS_BETWEEN_KEY_FRAMES))
            // The library converts colours as BT.601.
            .vui(VuiConfig::bt601());
        let encoder = Encoder::with_api_config(OpenH264API::from_source(), config).map_err(failed)?;
        let muxer =
            MuxerBuilder::new(file).video(VideoCodec::H264, width as u32, height as u32, frames_a_second.into());
        Ok(Self { encoder, muxer: muxer.build().map_err(failed)?, frames_a_second: frames_a_second.into(), written: 0 })
    }

    pub fn add(&mut self, picture: &YUVBuffer) -> Result<(), Error> {
        let stream = self.encoder.encode(picture).map_err(failed)?;
        let time = f64::from(self.written) / self.frames_a_second;
        self.written += 1;
        self.muxer.write_video(time, &stream.to_vec(), stream.frame_type() == FrameType::IDR).map_err(failed)
    }

    pub fn finish(self) -> Result<(), Error> {
        self.muxer.finish().map_err(failed)
    }
}
