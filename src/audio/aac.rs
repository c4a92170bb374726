//! Encodes the mix as AAC. The encoder keeps all that it is given, so it gets a few seconds at a time, and these are
//! spliced.

use std::ops::Range;

use rusty_aac::{AacEncoder, AacEncoderConfig};

use super::mix::Mixer;
use super::signal::RATE;
use crate::base::diagnostic::{Diagnostic, Error};

/// One run of the encoder makes so many packets.
const RUN: usize = 512;
/// A run encodes so many packets past each of its ends. Only the inner half of them is fit to splice at.
const MARGIN: usize = 8;
/// A track looks at so many samples of the mix past its end.
pub(super) const LOOKAHEAD: i64 = ((MARGIN + 3) * Track::PACKET) as i64;

/// A soundtrack in stereo AAC-LC.
#[derive(Debug, PartialEq)]
pub(crate) struct Track {
    pub packets: Vec<Box<[u8]>>,
    /// So many samples are heard in each channel, after the delay.
    pub samples: u64,
}

impl Track {
    pub const RATE: u32 = RATE;
    pub const CHANNELS: u16 = 2;
    pub const BITS_A_SECOND: u32 = 128_000;
    /// A packet holds so many samples.
    pub const PACKET: usize = 1024;
    /// A player must decode and drop so many samples at the start.
    pub const DELAY: usize = Self::PACKET;

    /// Returns the track's `AudioSpecificConfig`.
    pub fn configuration() -> Vec<u8> {
        rusty_aac::audio_specific_config_bytes(Self::RATE, Self::CHANNELS)
    }

    pub(super) fn encode(mixer: &Mixer, samples: Range<i64>) -> Result<Self, Error> {
        let length = (samples.end - samples.start) as usize;
        let (count, mut packets) = ((length + Self::DELAY).div_ceil(Self::PACKET), Vec::<Box<[u8]>>::new());
        for first in (0..count).step_by(RUN) {
            let sample_of = |packet: usize| samples.start + (packet as i64 - MARGIN as i64) * Self::PACKET as i64;
            let run = encode_run(&mixer.mix(sample_of(first)..sample_of((first + RUN).min(count) + 2 * MARGIN)))?;
            // The windows of neighbouring packets must fit, and they do after one that both runs gave the same window.
            let agree = |&kept: &usize| window(&packets[first + kept - MARGIN - 1]) == window(&run[kept - 1]);
            let skipped = (MARGIN / 2..MARGIN * 3 / 2).rev().filter(|_| first > 0).find(agree).unwrap_or(MARGIN);
            packets.truncate(first + skipped - MARGIN);
            packets.extend(run.into_iter().skip(skipped));
        }
        packets.truncate(count);
        Ok(Self { packets, samples: length as u64 })
    }
}

/// Returns the `window_sequence` of a pair of channels: long, short, or on the way between them.
fn window(packet: &[u8]) -> Option<u8> {
    packet.get(1).map(|byte| byte >> 5 & 3)
}

fn encode_run(mixed: &[f32]) -> Result<Vec<Box<[u8]>>, Error> {
    let mut encoder = AacEncoder::new(AacEncoderConfig { bitrate_bps: Track::BITS_A_SECOND, ..Default::default() });
    let pushed = encoder.push_pcm(mixed, Track::CHANNELS, RATE);
    pushed.map_err(|cause| Diagnostic::internal(format!("cannot encode the sound: {cause}")))?;
    encoder.finish();
    Ok(std::iter::from_fn(|| encoder.next_packet().ok()).map(|packet| packet.data.into()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audio::{Effect, Score};
    use crate::base::mood::Mood;

    #[test]
    fn a_track_decodes_to_the_mix_across_a_splice() {
        let splice = 1.0 + (RUN * Track::PACKET) as f32 / RATE as f32;
        let effects = Vec::from_iter((-3..4).map(|index| (splice + index as f32 * 0.17, Effect::Shot)));
        let score = Score { seconds: 20.0, moods: vec![(0.0, Mood::Happy)], effects, ..Score::default() };
        let track = score.encode(1.0..13.5).unwrap();
        assert_eq!((track.samples, track.packets.len()), (551_250, 540));
        // Long and stopping windows end long, and long and starting ones begin so.
        let fit =
            |pair: &[Box<[u8]>]| matches!(window(&pair[0]), Some(0 | 3)) == matches!(window(&pair[1]), Some(0 | 1));
        assert!(track.packets.windows(2).all(fit));
        assert!(track.packets.iter().any(|packet| window(packet) == Some(2)));

        let mixed = Mixer::new(&score, i64::MAX).mix(44_100..44_100 + 551_250);
        // Errors are summed for each packet. Noise spreads round each shot in any case, so a splice is held against a
        // track that has none.
        let errors = |packets: &[Box<[u8]>]| {
            let mut decoder = rusty_aac::AacDecoder::with_config_bytes(&Track::configuration()).unwrap();
            let decoded =
                Vec::from_iter(packets.iter().flat_map(|packet| decoder.decode(packet, None).unwrap().samples));
            let squares =
                Vec::from_iter(mixed.iter().zip(&decoded[2 * Track::DELAY..]).map(|(a, b)| (a - b) * (a - b)));
            Vec::from_iter(squares.chunks(2 * Track::PACKET).map(|packet| packet.iter().sum::<f32>()))
        };
        let (spliced, whole) = (errors(&track.packets), errors(&encode_run(&mixed).unwrap()));
        let [spliced_there, whole_there] =
            [&spliced, &whole].map(|all| all[RUN - MARGIN..RUN + MARGIN].iter().sum::<f32>());
        assert!(spliced_there < 1.5 * whole_there, "{spliced_there} against {whole_there}");
        assert!(spliced.iter().sum::<f32>() < 0.03 * mixed.iter().map(|a| a * a).sum::<f32>());
    }
}
