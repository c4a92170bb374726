//! Holds sentences as pieces, so that they can be joined, and names can give way to pronouns where no doubt arises.

use super::Phrasing;
use crate::base::mood::Mood;
use crate::base::name::{EntityId, Sort};
use crate::film::stage::Stage;
use crate::level::setting::{Pronoun, Say, split_sentence};
use crate::level::wording::captions::capitalised;
use crate::level::wording::third_person;

/// The subject of a clause may follow these words.
const CONJUNCTIONS: [&str; 13] =
    ["and", "but", "that", "where", "there", "then", "since", "until", "while", "when", "because", "as", "if"];
/// After so many sentences with no name in them, one is due.
const MAX_UNNAMED: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Piece {
    Text(String),
    Name(EntityId),
    /// A tag sets the mood up to the end of its sentence.
    Tag(Mood),
}

pub(super) type Clause = Vec<Piece>;

/// Words that are said in one voice, with one face.
#[derive(Clone, Debug)]
pub(crate) struct Utterance {
    /// The speaker is `None` for the narrator.
    pub speaker: Option<EntityId>,
    pub text: String,
    pub mood: Mood,
}

/// Finds the names in `text`, but for those in quotes.
pub(super) fn parsed(stage: &Stage, text: &str) -> Clause {
    let (mut clause, mut rest, mut is_quoted, mut last) = (Vec::new(), text, false, ' ');
    while let Some(letter) = rest.chars().next() {
        let length_as = |id: EntityId| {
            let label = stage.setting.entity(id).label.as_str();
            let after = rest.strip_prefix(label).or_else(|| rest.strip_prefix(&capitalised(label)))?;
            (!label.is_empty() && !after.starts_with(is_of_word)).then_some((rest.len() - after.len(), id))
        };
        let ids = stage.setting.ids().filter(|_| !is_quoted && !is_of_word(last));
        let (length, piece) = match ids.filter_map(length_as).max() {
            Some((length, id)) => (length, Piece::Name(id)),
            None => (letter.len_utf8(), Piece::Text(letter.to_string())),
        };
        push(&mut clause, piece);
        (is_quoted, last, rest) = (is_quoted != "\"“”".contains(letter), letter, &rest[length..]);
    }
    clause
}

fn is_of_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '-'
}

fn push(clause: &mut Clause, piece: Piece) {
    match (clause.last_mut(), piece) {
        (_, Piece::Text(more)) if more.is_empty() => {}
        (Some(Piece::Text(text)), Piece::Text(more)) => *text += &more,
        (_, piece) => clause.push(piece),
    }
}

/// Turns each `[happy]` into a tag. Other brackets stay text.
pub(super) fn tagged(clause: Clause) -> Clause {
    let mut pieces = Vec::new();
    for piece in clause {
        let Piece::Text(text) = piece else {
            pieces.push(piece);
            continue;
        };
        for (nth, part) in text.split('[').enumerate() {
            let tag = part.split_once(']').filter(|_| nth > 0).and_then(|(word, rest)| {
                Some((Mood::ALL.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim()))?.1, rest))
            });
            pieces.extend(tag.map(|(mood, _)| Piece::Tag(mood)));
            let bracket = if nth > 0 { "[" } else { "" };
            push(
                &mut pieces,
                Piece::Text(tag.map_or_else(|| format!("{bracket}{part}"), |(_, rest)| rest.trim_start().to_owned())),
            );
        }
    }
    pieces
}

/// Fills the slots of a pattern from the phrasing.
pub(super) fn filled(pattern: &str, slots: &[(&str, &[Piece])]) -> Clause {
    let mut clause = Vec::new();
    for part in split_sentence(pattern, |word| slots.iter().position(|(name, _)| *name == word).map(Say::Parameter)) {
        let pieces = match part {
            Say::Parameter(slot) => slots[slot].1.to_vec(),
            Say::Text(text) => tagged(vec![Piece::Text(text)]),
            Say::Entity(entity) => vec![Piece::Name(entity)],
        };
        pieces.into_iter().for_each(|piece| push(&mut clause, piece));
    }
    clause
}

/// Returns a sentence without its full stop, if it is a single one that begins with a name, and so can stand inside
/// another.
pub(super) fn embeddable(sentence: &[Piece]) -> Option<Clause> {
    let [Piece::Name(_), .., Piece::Text(last)] = sentence else { return None };
    let clause = [&sentence[..sentence.len() - 1], &[Piece::Text(last.strip_suffix('.')?.to_owned())]].concat();
    (!has_any(&clause, &[".", "!", "?", "“", "\"", ":"])).then_some(clause)
}

pub(super) fn has_any(clause: &[Piece], marks: &[&str]) -> bool {
    clause.iter().any(|piece| matches!(piece, Piece::Text(text) if marks.iter().any(|mark| text.contains(mark))))
}

/// Makes "open the safe" from, from "The thief opens the safe.". `verbs` are guesses at its verb, for where spelling
/// cannot tell.
pub(super) fn infinitive(sentence: &[Piece], verbs: &[&str]) -> Option<Clause> {
    let mut clause = embeddable(sentence).filter(|clause| !has_any(clause, &[",", " and "]))?.split_off(1);
    let Some(Piece::Text(text)) = clause.first_mut() else { return None };
    let verb = text.strip_prefix(' ')?.split(' ').next()?;
    let by_spelling = [
        verb.strip_suffix("es").filter(|stem| stem.ends_with(['h', 'x', 'o']) || stem.ends_with("ss")),
        verb.strip_suffix('s'),
    ];
    let by_spelling =
        by_spelling.into_iter().flatten().filter(|_| !verb.ends_with("ies") && !["is", "has"].contains(&verb));
    let plain = verbs.iter().copied().chain(by_spelling).find(|plain| third_person(plain) == verb)?;
    *text = format!("{plain}{}", &text[1 + verb.len()..]);
    Some(clause)
}

/// Writes sentences out one after another, and remembers whom the last was about.
pub(super) struct Realiser<'w, 'a> {
    stage: &'w Stage<'a>,
    phrasing: &'w Phrasing,
    /// The last sentence named these, in order.
    recent: Vec<EntityId>,
    unnamed: usize,
    /// The last sentence ended on a comma.
    is_open: bool,
}

impl<'w, 'a> Realiser<'w, 'a> {
    pub fn new(stage: &'w Stage<'a>, phrasing: &'w Phrasing) -> Self {
        Self { stage, phrasing, recent: Vec::new(), unnamed: 0, is_open: false }
    }

    /// After a break, nobody is in the listener's mind.
    pub fn forget(&mut self) {
        self.recent.clear();
    }

    /// Writes out a sentence. Each tag in it starts a new utterance.
    pub fn write(&mut self, sentence: &[Piece], mood: Mood) -> Vec<Utterance> {
        if self.unnamed >= MAX_UNNAMED && !self.is_open {
            self.forget();
        }
        let (mut utterances, mut text, mut named) = (vec![(0, mood)], String::new(), Vec::new());
        let mut skipped = 0;
        self.unnamed += 1;
        for (index, piece) in sentence.iter().enumerate() {
            match piece {
                Piece::Text(words) => text += &words[std::mem::take(&mut skipped)..],
                Piece::Tag(mood) => utterances.push((text.len(), *mood)),
                &Piece::Name(id) => {
                    let after = if let Some(Piece::Text(words)) = sentence.get(index + 1) { words } else { "" };
                    let pronoun = self.pronoun(id, [&text, after], &named);
                    skipped = pronoun.and(possessive_length(after)).unwrap_or(0);
                    self.unnamed *= usize::from(pronoun.is_some() || !self.stage.is_character(id));
                    let words = pronoun.unwrap_or(&self.stage.setting.entity(id).label);
                    let begins = [". ", "! ", "? "].iter().any(|end| text.ends_with(end));
                    text += &if begins { capitalised(words) } else { words.to_owned() };
                    named.push(id);
                }
            }
        }
        let was_open = std::mem::replace(&mut self.is_open, text.ends_with(','));
        self.recent = if was_open { [&self.recent[..], &named].concat() } else { named };
        let ends = utterances.iter().skip(1).map(|(start, _)| *start).chain([text.len()]);
        let parts = utterances.iter().zip(ends).map(|(&(start, mood), end)| (text[start..end].trim(), mood));
        let utterance = |(nth, (text, mood)): (usize, (&str, Mood))| Utterance {
            speaker: None,
            text: if nth == 0 && !was_open { capitalised(text) } else { text.to_owned() },
            mood,
        };
        parts.filter(|(text, _)| !text.is_empty()).enumerate().map(utterance).collect()
    }

    /// Returns the pronoun for `id`, if one would be clear here. `named` are those that the sentence has named so far.
    fn pronoun(&self, id: EntityId, [before, after]: [&str; 2], named: &[EntityId]) -> Option<&'w str> {
        let own = self.pronoun_of(id)?;
        let (cases, context) = (self.phrasing.pronouns.get(&own)?, self.recent.iter().chain(named));
        let last_word = before.split_whitespace().next_back().unwrap_or("").to_lowercase();
        let next_word = after.strip_prefix(' ').and_then(|rest| rest.split([' ', ',', '.']).next()).unwrap_or("");
        let opens_clause =
            last_word.is_empty() || last_word.ends_with([',', '.']) || CONJUNCTIONS.contains(&last_word.as_str());
        let is_subject =
            opens_clause && (next_word.ends_with('s') || ["can", "will", "now", "no"].contains(&next_word));
        let stays_subject =
            is_subject && self.recent.iter().chain(named).find(|&&one| self.stage.is_character(one)) == Some(&id);
        let could_be_meant = |&other: &EntityId| match self.pronoun_of(other) {
            Some(theirs) => theirs == own,
            None if self.stage.is_character(other) => self.stage.is_character(id) && !stays_subject,
            None => own == Pronoun::It && self.stage.setting.entity(other).sort != Sort::Room,
        };
        (context.clone().any(|&one| one == id) && !context.filter(|&&other| other != id).any(could_be_meant))
            .then_some(())?;
        let is_reflexive = self.stage.is_character(id) && named.first() == Some(&id);
        match () {
            () if possessive_length(after).is_some() => cases.own.as_deref(),
            () if is_subject => cases.subject.as_deref(),
            () if opens_clause || is_reflexive || next_word == "and" || after.starts_with(", wh") => None,
            () => cases.object.as_deref(),
        }
    }

    /// Returns an entity's pronoun. A thing whose label may be a plural has none.
    fn pronoun_of(&self, id: EntityId) -> Option<Pronoun> {
        let entity = self.stage.setting.entity(id);
        let is_one_thing = matches!(entity.sort, Sort::Thing | Sort::Door) && !entity.label.ends_with('s');
        self.stage.cast.characters.pronoun(id).or(is_one_thing.then_some(Pronoun::It))
    }
}

/// Returns the length of the "'s" that `text` begins with.
fn possessive_length(text: &str) -> Option<usize> {
    ["'s", "’s"].iter().find(|ending| text.starts_with(**ending)).map(|ending| ending.len())
}
