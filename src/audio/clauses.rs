//! Makes text safe to speak, and cuts it up where a speaker would breathe.

/// The work of speaking and aligning a piece grows with the square of its length.
const MAX_LETTERS: usize = 280;
pub(super) const SENTENCE_ENDS: &str = ".!?…。！？";
pub(super) const CLAUSE_ENDS: &str = ".!?…。！？,;:—，、；：";

/// Makes text safe, as espeak-ng takes `[[…]]` for phonemes and a control character for a command, and has no option
/// against either.
pub(super) fn plain(text: &str) -> String {
    let safe = text.replace('[', "(").replace(']', ")").replace(char::is_control, " ");
    Vec::from_iter(safe.split_whitespace()).join(" ")
}

/// Returns the mark that ends `text`, within any quotes or brackets.
pub(super) fn closing_mark(text: &str, marks: &str) -> Option<char> {
    text.trim_end_matches([' ', '"', '\'', '”', '’', '»', ')', '」'])
        .chars()
        .next_back()
        .filter(|&mark| marks.contains(mark))
}

/// Cuts text into pieces. Each ends at the first of `marks` after `enough` letters, or else at the best place before it
/// grows too long.
pub(super) fn pieces<'t>(mut text: &'t str, marks: &str, enough: usize) -> Vec<&'t str> {
    let mut pieces = Vec::new();
    while !text.is_empty() {
        let place = |letters: usize| text.char_indices().nth(letters).map_or(text.len(), |(at, _)| at);
        let (least, most) = (place(enough), place(MAX_LETTERS));
        // Chinese and Japanese put no space after their marks, and `3.5` is not two sentences.
        let gaps =
            text[..most].match_indices([' ', '。', '！', '？', '，', '、', '；', '：']).map(|(at, gap)| at + gap.len());
        let after = |marks| gaps.clone().filter(move |&gap| closing_mark(&text[..gap], marks).is_some());
        let end = after(marks).find(|&gap| gap >= least).or((most == text.len()).then_some(most));
        let end = end
            .or_else(|| after(marks).next_back())
            .or_else(|| after(CLAUSE_ENDS).next_back())
            .or_else(|| gaps.clone().next_back());
        let (piece, rest) = text.split_at(end.unwrap_or(most));
        pieces.push(piece.trim());
        text = rest.trim_start();
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_cut_after_marks() {
        assert_eq!(
            pieces("Dr. No has 3.5 keys. \"Why?\" he asks", SENTENCE_ENDS, 6),
            ["Dr. No has 3.5 keys.", "\"Why?\"", "he asks"]
        );
        assert_eq!(pieces("你好，世界。再见", CLAUSE_ENDS, 0), ["你好，", "世界。", "再见"]);
    }

    #[test]
    fn long_text_is_cut_short_and_loses_nothing() {
        for unit in ["ж", "word ", "a clause, "] {
            let text = plain(&unit.repeat(500));
            let pieces = pieces(&text, SENTENCE_ENDS, 100);
            assert!(pieces.iter().all(|piece| piece.chars().count() <= MAX_LETTERS && piece.ends_with(unit.trim())));
            assert_eq!(pieces.concat().replace(' ', ""), text.replace(' ', ""));
        }
    }
}
