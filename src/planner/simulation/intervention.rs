//! Reads what a user does to a story from outside, at a given time.

use super::{FORMAT, StoryLevel};
use crate::base::diagnostic::{Diagnostic, Error, Report};
use crate::base::name::{EntityId, Sort, fold};
use crate::base::text_file;
use crate::base::yaml::{self, Fields, Node};

const KEYS: &[&str] = &["at", "move", "remove", "say", "to", "tone", "from"];
const FORMS: &str =
    "write `at: 20, move: THING, to: ROOM`, `at: 20, remove: THING`, or `at: 20, say: WORDS, to: NAME, tone: TONE`";

#[derive(Clone, Debug)]
pub(crate) struct Intervention {
    /// The time is in seconds.
    pub at: u32,
    pub action: usize,
    pub binding: Vec<EntityId>,
    pub words: Option<String>,
}

impl StoryLevel<'_> {
    /// Reads interventions from a file with its name, and from lines that each hold the pairs of one. They come out in
    /// the order of their times.
    pub fn interventions(&self, file: Option<(&str, &[u8])>, lines: &[String]) -> Result<Vec<Intervention>, Error> {
        let (mut report, mut nodes) = (Report::default(), Vec::new());
        if let Some(root) =
            file.and_then(|(name, bytes)| yaml::parse(&text_file::decode(name, bytes, &mut report), &mut report))
        {
            let fields = Fields::read(&root, "a file of interventions", &["format", "interventions"], &mut report);
            fields.value("format", |node| node.require_format(FORMAT), &mut report);
            nodes.extend(fields.items("interventions").iter().cloned());
        }
        for line in lines {
            let text = if line.trim_start().starts_with('{') { line.clone() } else { format!("{{{line}}}") };
            nodes.extend(yaml::parse(&text_file::decode("--intervene", text.as_bytes(), &mut report), &mut report));
        }
        let read = |node: &Node| {
            let fields = Fields::read(node, "an intervention", KEYS, &mut report);
            report.take(self.intervention(node, &fields))
        };
        let mut all = Vec::from_iter(nodes.iter().filter_map(read));
        all.sort_by_key(|intervention| intervention.at);
        report.finish().map(|_| all)
    }

    fn intervention(&self, node: &Node, fields: &Fields) -> Result<Intervention, Diagnostic> {
        let malformed = || Diagnostic::error("this is not an intervention").at(&node.span).hint(FORMS);
        let (time, longest) = (fields.get("at").ok_or_else(malformed)?, self.spec.settings.longest);
        let at = u32::try_from(time.integer()?).ok().filter(|&at| at <= longest);
        let at = at.ok_or_else(|| time.expected(&format!("a time from 0 to {longest} seconds")))?;
        let (action, binding, words) = match KEYS[1..].iter().map(|key| fields.get(key)).collect::<Vec<_>>()[..] {
            [Some(thing), None, None, Some(room), None, None] => {
                (self.spec.moving, vec![self.entity_of(thing, Sort::Thing)?, self.entity_of(room, Sort::Room)?], None)
            }
            [None, Some(thing), None, None, None, None] => {
                (self.spec.removing, vec![self.entity_of(thing, Sort::Thing)?], None)
            }
            [None, None, Some(words), Some(hearer), Some(tone), speaker] => {
                let (word, tones) = (fold(tone.text()?), &self.spec.tones);
                let unknown = || Diagnostic::error(format!("no tone named `{word}`")).at(&tone.span);
                let known = tones.iter().flat_map(|tone| &tone.names).map(String::as_str);
                let tone = tones
                    .iter()
                    .find(|tone| tone.names.contains(&word))
                    .ok_or_else(|| unknown().suggest(&word, known))?;
                let binding = [hearer]
                    .into_iter()
                    .chain(speaker)
                    .map(|node| self.entity_of(node, Sort::Character))
                    .collect::<Result<Vec<_>, _>>()?;
                if let Some(speaker) = speaker.filter(|_| binding[0] == binding[1]) {
                    return Err(Diagnostic::error("the speaker is also the hearer")
                        .at(&speaker.span)
                        .hint("leave `from` out"));
                }
                (if speaker.is_some() { tone.spoken } else { tone.voiced }, binding, Some(words.text()?.to_owned()))
            }
            _ => return Err(malformed()),
        };
        Ok(Intervention { at, action, binding, words })
    }
}
