//! Works out when the mouth takes each shape, from the lengths that the model gave its letters.

use super::{END, GAP, START};
use crate::audio::Viseme;
use crate::audio::clauses::CLAUSE_ENDS;

/// Speech is heard so many seconds before the first letter after a pause.
const ONSET: f32 = 0.025;

/// Gaps, spaces and stress marks have lengths too. In them, the next sound is already heard, unless a pause is near.
pub(super) fn shapes(tokens: &[char], lengths: &[f32], seconds: f32) -> Vec<(f32, Option<Viseme>)> {
    const REST: Option<Viseme> = Some(Viseme::Rest);
    let scale = seconds / lengths.iter().sum::<f32>().max(1.0);
    let (mut shapes, mut time, mut last_end) = (vec![(0.0, REST)], 0.0, 0.0_f32);
    for (index, (&token, length)) in tokens.iter().zip(lengths).enumerate() {
        let next = tokens[index + 1..].iter().copied().find(|&next| next != GAP);
        let is_pause = token == START || token == END || CLAUSE_ENDS.contains(token);
        let viseme = if is_pause { REST } else { Viseme::of_ipa_before(token, next) };
        let is_sound = viseme.is_some() || "hɦħʔ".contains(token);
        let start = match shapes.last() {
            _ if is_pause => (last_end + time) / 2.0,
            Some((_, REST)) => last_end.max(time - ONSET),
            _ => last_end,
        };
        shapes.extend(is_sound.then_some((start, viseme)));
        time += length * scale;
        if is_sound || token == 'ː' {
            last_end = time;
        }
    }
    shapes
}

#[cfg(test)]
mod tests {
    use super::*;
    use Viseme::{Ou, Pp, Rest};

    #[test]
    fn gaps_go_to_the_next_sound_but_not_after_a_pause() {
        let tokens = Vec::from_iter("^_m_ˈ_u_ː_,_ _h_$".chars());
        let mut shapes = shapes(&tokens, &[2.0; 17], 1.7);
        shapes.dedup();
        let shapes = Vec::from_iter(shapes.iter().map(|&(start, viseme)| ((start * 1000.0).round() as u32, viseme)));
        assert_eq!(
            shapes,
            [(0, Some(Rest)), (175, Some(Pp)), (300, Some(Ou)), (950, Some(Rest)), (1375, None), (1550, Some(Rest))]
        );
    }
}
