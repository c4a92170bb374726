//! Understands answers as people and survey services write them. Where two readings are possible, it takes neither.

use super::titles::wording;
use crate::base::name::fold;
use crate::base::table::{is_missing, key};
use crate::study::collect::{AnswerKey, SCALE};

/// Each line's words mean the same. Digits are not among them, as services number options in different ways.
const SYNONYMS: [&[&str]; 3] = [
    &["yes", "y", "true"],
    &["no", "n", "false"],
    &["notsure", "unsure", "ns", "dontknow", "idontknow", "donotknow", "dk"],
];

/// Each point of the scale may go by these words, besides its own.
const POINTS: [&[&str]; 5] = [
    &["completelydisagree", "stronglydisagree", "disagreestrongly"],
    &["somewhatdisagree"],
    &["neither", "neutral", "neitherdisagreenoragree"],
    &["somewhatagree"],
    &["completelyagree", "stronglyagree", "agreestrongly"],
];

pub(super) fn option<'a>(cell: &str, options: &'a [String]) -> Option<&'a String> {
    let only = |fits: &dyn Fn(&str) -> bool| match options.iter().filter(|option| fits(option)).collect::<Vec<_>>()[..]
    {
        [option] => Some(option),
        _ => None,
    };
    let synonyms = SYNONYMS.iter().find(|words| words.contains(&wording(cell).as_str()));
    // `key` drops hyphens, and would take `12` for `1-2`.
    let loose = |text: &str| text.split(['-', '–']).map(key).collect::<Vec<_>>();
    let has_digit = cell.contains(|c: char| c.is_ascii_digit());
    only(&|option| fold(option) == fold(cell))
        .or_else(|| only(&|option| if has_digit { loose(option) == loose(cell) } else { key(option) == key(cell) }))
        .or_else(|| only(&|option| synonyms.is_some_and(|words| words.contains(&wording(option).as_str()))))
}

/// Reads a list with any usual separator, which an option may hold too. The options come in the questionnaire's order.
pub(super) fn options(cell: &str, options: &[String]) -> Option<Vec<String>> {
    const SEPARATORS: [char; 4] = [';', ',', '|', '\n'];
    let trimmed = |text: &'_ str| text.trim_start_matches(|c: char| SEPARATORS.contains(&c) || c.is_whitespace()).len();
    // Bounds the search in a cell that is very long.
    let reach = 2 * options.iter().map(String::len).max()? + 16;
    let (mut rest, mut chosen) = (cell, Vec::new());
    while let length @ 1.. = trimmed(rest) {
        rest = &rest[rest.len() - length..];
        let ends = rest.match_indices(SEPARATORS).map(|(at, _)| at).chain([rest.len()]).take_while(|&end| end <= reach);
        let (end, longest) = ends.filter_map(|end| Some((end, option(&rest[..end], options)?))).last()?;
        chosen.push(longest);
        rest = &rest[end..];
    }
    (!chosen.is_empty()).then(|| options.iter().filter(|option| chosen.contains(option)).cloned().collect())
}

/// Returns whether an option is ticked, from a cell in that option's own column.
pub(super) fn tick(cell: &str, is_the_option: bool) -> Option<bool> {
    match key(cell).as_str() {
        _ if is_the_option => Some(true),
        "1" | "x" | "✓" | "yes" | "y" | "true" | "checked" | "selected" => Some(true),
        "0" | "no" | "n" | "false" | "unchecked" | "notselected" => Some(false),
        _ => is_missing(cell).then_some(false),
    }
}

/// Reads a point of the scale from `4`, `4.0`, `Agree`, `4 - Agree` or `Agree (4)`.
pub(super) fn point(cell: &str) -> Option<usize> {
    let words: String = wording(cell).chars().filter(|c| !c.is_ascii_digit()).collect();
    let named =
        (1..=SCALE.len()).find(|point| wording(SCALE[point - 1]) == words || POINTS[point - 1].contains(&&*words));
    let number = cell.trim_matches(|c: char| !c.is_ascii_digit());
    if number.is_empty() {
        return named;
    }
    let number: f64 =
        if words.is_empty() { cell.trim_matches(['(', ')']) } else { number }.replace(',', ".").parse().ok()?;
    (1..=SCALE.len()).find(|&point| point as f64 == number && (words.is_empty() || named == Some(point)))
}

/// Finds a camera by a video's name (`a`, `Video A`, `a.mp4`), or by the camera's own.
pub(super) fn camera<'a>(cell: &str, answer_key: &'a AnswerKey) -> Option<&'a String> {
    let written = key(cell.rsplit(['/', '\\']).next().unwrap_or(cell));
    let stem = |name: &str| key(name.strip_suffix(".mp4").unwrap_or(name));
    let is_video = |name: &str| [stem(name), format!("video{}", stem(name))].contains(&stem(&written));
    let by_camera = answer_key.videos.iter().find(|(_, camera)| key(camera) == key(cell));
    by_camera.or_else(|| answer_key.videos.iter().find(|(name, _)| is_video(name))).map(|(_, camera)| camera)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_is_read_from_its_number_its_words_or_both_if_they_agree() {
        for cell in ["4", "4.0", "4,0", "AGREE", "4 - Agree", "4=agree", "Agree (4)", "(4)"] {
            assert_eq!(point(cell), Some(4), "{cell}");
        }
        assert_eq!(["Completely Agree", "neutral", "1 Disagree completely"].map(point), [Some(5), Some(3), Some(1)]);
        for cell in ["0", "6", "-4", "3.5", "3-4", "44", "2 - Agree", "4 maybe", "agreed"] {
            assert_eq!(point(cell), None, "{cell}");
        }
    }

    #[test]
    fn options_are_found_in_a_list_even_if_they_hold_its_separator() {
        let known = ["Cards", "Cards, dice", "1-2 hours", "Not sure"].map(str::to_owned);
        assert_eq!(options("don't know; cards, dice,1 – 2 Hours;", &known).unwrap(), known[1..]);
        for cell in ["Cards, chess", "12 hours", "1", ";"] {
            assert_eq!(options(cell, &known), None, "{cell}");
        }
    }
}
