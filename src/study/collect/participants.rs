//! Applies the rules of taking part, as changes to the store: who gets which video, and what each may do next.

use std::collections::BTreeMap;
use std::time::SystemTime;

use rusqlite::{Params, Row};

use super::store::Store;
use crate::base::diagnostic::{Diagnostic, Error};

/// After this many seconds of silence, a participant no longer holds a place in a group.
const MAX_IDLE_SECONDS: f64 = 30.0 * 60.0;
/// Keeps a flood of visitors from filling the disk.
const MAX_PARTICIPANTS: i64 = 100_000;

/// Maps each question's id to what one participant gave: one text, or one for each option chosen.
pub(super) type Answers = BTreeMap<String, Vec<String>>;

/// The answers to one part that have been filled in, but not yet sent.
#[derive(Debug, Default)]
pub(super) struct Draft {
    pub answers: Answers,
    /// The participant last changed each question's answer at this time, by their browser's clock.
    pub changed_at: BTreeMap<String, i64>,
}

/// Each cohort is balanced by itself.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cohort {
    pub is_pilot: bool,
    pub is_synthetic: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stage {
    Watching,
    Answering { part: usize },
    Complete,
    Left,
}

#[derive(Clone, Debug)]
pub(super) struct Participant {
    pub id: i64,
    pub video: String,
    pub cohort: Cohort,
    pub stage: Stage,
    pub consented_at: f64,
    pub played_at: Option<f64>,
    pub seconds_watched: f64,
    active_at: f64,
}

/// Returns the seconds since 1970, as a time must mean the same to a server that is started again.
pub(super) fn now() -> f64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64()
}

impl Participant {
    fn read(row: &Row) -> rusqlite::Result<Self> {
        let stage = match (row.get("is_complete")?, row.get("has_left")?, row.get("has_watched")?) {
            (true, ..) => Stage::Complete,
            (_, true, _) => Stage::Left,
            (.., true) => Stage::Answering { part: row.get::<_, u32>("parts_sent")? as usize },
            _ => Stage::Watching,
        };
        Ok(Self {
            id: row.get("id")?,
            video: row.get("video")?,
            cohort: Cohort { is_pilot: row.get("is_pilot")?, is_synthetic: row.get("is_synthetic")? },
            stage,
            consented_at: row.get("consented_at")?,
            played_at: row.get("played_at")?,
            seconds_watched: row.get("seconds_watched")?,
            active_at: row.get("active_at")?,
        })
    }

    pub fn may_yet_finish(&self, now: f64) -> bool {
        matches!(self.stage, Stage::Watching | Stage::Answering { .. }) && now - self.active_at < MAX_IDLE_SECONDS
    }
}

impl Store {
    pub fn participants(&self) -> Result<Vec<Participant>, Error> {
        self.rows("SELECT * FROM participants ORDER BY id", [], Participant::read)
    }

    pub fn participant(&self, session: &[u8]) -> Result<Option<Participant>, Error> {
        Ok(self.rows("SELECT * FROM participants WHERE session = ?", [session], Participant::read)?.pop())
    }

    /// Assigns one of the videos with the fewest participants, by chance.
    pub fn enrol(&self, session: &[u8], videos: &[&str], cohort: Cohort, now: f64) -> Result<(), Error> {
        let last: Vec<i64> = self.rows("SELECT id FROM participants ORDER BY id DESC LIMIT 1", [], |row| row.get(0))?;
        if last.iter().any(|&id| id >= MAX_PARTICIPANTS) {
            return Err(Diagnostic::too_large(format!("the study is full, at {MAX_PARTICIPANTS} participants")).into());
        }
        let query = "SELECT video, count(*) FROM participants WHERE is_pilot = ? AND is_synthetic = ?
                     AND (is_complete OR (NOT has_left AND active_at > ?)) GROUP BY video";
        let sizes =
            self.rows(query, (cohort.is_pilot, cohort.is_synthetic, now - MAX_IDLE_SECONDS), |row| row.try_into())?;
        let sizes = BTreeMap::<String, i64>::from_iter(sizes);
        let lots = videos.iter().map(|video| Ok((sizes.get(*video), u128::from_le_bytes(random()?), video)));
        let drawn = lots.collect::<Result<Vec<_>, Error>>()?.into_iter().min().map(|(.., video)| video);
        self.execute(
            "INSERT INTO participants (session, video, is_pilot, is_synthetic, consented_at, active_at)
             VALUES (?1, ?2, ?3, ?4, ?5, ?5)",
            (session, drawn, cohort.is_pilot, cohort.is_synthetic, now),
        )
    }

    /// Notes the `seconds` that a browser has shown, and gives where it must go on. The first call starts a clock,
    /// and the browser is believed only as far as that clock allows.
    pub fn watch(&self, who: &Participant, seconds: f64, now: f64) -> Result<f64, Error> {
        let played_at = who.played_at.unwrap_or(now);
        let seconds = seconds.min(now - played_at).max(who.seconds_watched);
        self.update("played_at = ?2, seconds_watched = ?3, active_at = ?4", (who.id, played_at, seconds, now))?;
        Ok(seconds)
    }

    /// Moves on to the questions, unless a video of `length` seconds cannot have ended yet.
    pub fn end_video(&self, who: &Participant, length: f32, now: f64) -> Result<bool, Error> {
        let can_have_ended = who.played_at.is_some_and(|played_at| now - played_at >= f64::from(length));
        self.update("has_watched = ?2", (who.id, can_have_ended)).map(|()| can_have_ended)
    }

    /// Takes each answer of `draft`, unless the store has one that was changed later. It returns whether the store now
    /// has the same answers as `draft`.
    pub fn save_draft(&self, who: &Participant, draft: &Draft, now: f64) -> Result<bool, Error> {
        let (stored, mut is_current) = (self.draft(who)?, true);
        for (question, given) in &draft.answers {
            let changed_at = draft.changed_at.get(question);
            if changed_at.is_some() && changed_at < stored.changed_at.get(question) {
                is_current &= stored.answers.get(question).map_or(given.is_empty(), |newer| newer == given);
                continue;
            }
            self.execute(
                "DELETE FROM answers WHERE participant = ? AND question = ? AND is_draft",
                (who.id, question),
            )?;
            let insert = |answer| self.execute("INSERT INTO answers VALUES (?, ?, ?, 1)", (who.id, question, answer));
            given.iter().try_for_each(insert)?;
            if let Some(changed_at) = changed_at {
                self.execute("REPLACE INTO draft_times VALUES (?, ?, ?)", (who.id, question, changed_at))?;
            }
        }
        self.update("active_at = ?2", (who.id, now)).map(|()| is_current)
    }

    /// Makes the draft final, and moves on.
    pub fn send_part(&self, who: &Participant, parts: usize) -> Result<(), Error> {
        self.execute("UPDATE answers SET is_draft = 0 WHERE participant = ?", [who.id])?;
        self.discard_draft(who)?;
        self.update("parts_sent = parts_sent + 1, is_complete = (parts_sent + 1 >= ?2)", (who.id, parts as i64))
    }

    pub fn leave(&self, who: &Participant, now: f64) -> Result<(), Error> {
        self.discard_draft(who)?;
        self.update("has_left = NOT is_complete, active_at = ?2", (who.id, now))
    }

    fn discard_draft(&self, who: &Participant) -> Result<(), Error> {
        self.execute("DELETE FROM answers WHERE participant = ? AND is_draft", [who.id])?;
        self.execute("DELETE FROM draft_times WHERE participant = ?", [who.id])
    }

    pub fn draft(&self, who: &Participant) -> Result<Draft, Error> {
        let query = "SELECT question, changed_at FROM draft_times WHERE participant = ?";
        let changed_at = BTreeMap::from_iter(self.rows(query, [who.id], |row| row.try_into())?);
        Ok(Draft { answers: self.answers(who, true)?, changed_at })
    }

    pub fn sent_answers(&self, who: &Participant) -> Result<Answers, Error> {
        self.answers(who, false)
    }

    fn answers(&self, who: &Participant, is_draft: bool) -> Result<Answers, Error> {
        let query = "SELECT question, answer FROM answers WHERE participant = ? AND is_draft = ? ORDER BY rowid";
        let mut answers = Answers::new();
        for (question, answer) in self.rows(query, (who.id, is_draft), |row| row.try_into())? {
            answers.entry(question).or_default().push(answer);
        }
        Ok(answers)
    }

    /// The first of `values` is the participant's id.
    fn update(&self, changes: &str, values: impl Params) -> Result<(), Error> {
        self.execute(&format!("UPDATE participants SET {changes} WHERE id = ?1"), values)
    }
}

/// The bytes come from the operating system, and so cannot be guessed.
pub(super) fn random<const N: usize>() -> Result<[u8; N], Error> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|cause| Diagnostic::io(format!("cannot get random numbers: {cause}")))?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn join(store: &Store, cohort: Cohort, now: f64) -> Participant {
        let session = random::<8>().unwrap();
        store.enrol(&session, &["a", "b", "c"], cohort, now).unwrap();
        store.participant(&session).unwrap().unwrap()
    }

    /// The test runs in one transaction, which spares the disk.
    fn store(folder: &tempfile::TempDir) -> Store {
        let store = Store::existing_or_new(folder.path()).unwrap();
        store.execute("BEGIN", []).unwrap();
        store
    }

    #[test]
    fn places_are_drawn_by_chance_and_those_of_drop_outs_are_filled_again() {
        let folder = tempfile::tempdir().unwrap();
        let (store, main, mut firsts) = (store(&folder), Cohort::default(), BTreeSet::new());
        for round in 0..60 {
            let now = f64::from(round) * 10.0 * MAX_IDLE_SECONDS;
            join(&store, Cohort { is_pilot: true, ..main }, now);
            let [finisher, leaver, silent] = [(); 3].map(|()| join(&store, main, now));
            store.leave(&leaver, now).unwrap();
            let second = join(&store, main, now);
            [&finisher, &second].into_iter().for_each(|who| store.send_part(who, 1).unwrap());
            let third = join(&store, main, now + MAX_IDLE_SECONDS + 1.0);
            store.send_part(&third, 1).unwrap();
            assert_eq!((second.video, third.video), (leaver.video, silent.video));
            firsts.insert(finisher.video);
        }
        assert_eq!(firsts.len(), 3);
    }

    #[test]
    fn a_video_neither_goes_back_nor_outruns_the_clock() {
        let folder = tempfile::tempdir().unwrap();
        let store = store(&folder);
        assert!(!store.end_video(&join(&store, Cohort::default(), 0.0), 60.0, 99.0).unwrap());
        let who = || store.participants().unwrap().remove(0);
        for (claimed, now, resumed) in [(9.0, 100.0, 0.0), (4.0, 105.0, 4.0), (1.0, 106.0, 4.0), (60.0, 110.0, 10.0)] {
            assert_eq!(store.watch(&who(), claimed, now).unwrap(), resumed);
        }
        assert_eq!([159.9, 160.0].map(|now| store.end_video(&who(), 60.0, now).unwrap()), [false, true]);
        assert_eq!(who().stage, Stage::Answering { part: 0 });
    }
}
