//! The director's file, as docs/cinematic.md describes it: what overrides the events, and the cuts that are ordered.

use super::events::{CROWD, Event, events};
use super::style::{DEFAULT_CAMERAS, MIN_SHOT_SECONDS};
use super::tree::{SPECIAL_IDIOMS, Trees};
use super::unit::Unit;
use crate::base::diagnostic::{Diagnostic, Error, Report, Span, Spanned, closest};
use crate::base::name::{EntityId, Sort};
use crate::base::text_file;
use crate::base::yaml::{self, Fields, Node, keyword};
use crate::film::camera::clip::Clip;
use crate::film::camera::idiom::{FOCAL_LENGTHS, Idioms};
use crate::film::camera::reel::Reel;
use crate::film::camera::ticks::EPSILON;
use crate::film::kit::Name;
use crate::film::stage::Play;
use crate::level::film_settings::Cinematic;
use crate::level::pin::{PinKey, PinnedCamera};
use crate::level::rules::Rules;
use crate::level::story::Story;

const EVENT_KEYS: &[&str] = &["priority", "coverage", "idiom", "lens", "shot-seconds", "depth-of-field"];
const CUT_KEYS: &[&str] = &["film", "at", "after", "seconds", "camera", "idiom", "lens", "path", "room"];
/// An ordered cut lasts this long unless it gives its `seconds`.
const DEFAULT_CUT_SECONDS: f32 = 3.0;
/// An ordered cut lasts at least this long.
const MIN_CUT_SECONDS: f32 = 1.0;
/// Two cuts may overlap by so many seconds, as times are written rounded.
const OVERLAP_TOLERANCE: f32 = 0.01;

#[derive(Default)]
pub(crate) struct DirectorNotes {
    pub settings: Cinematic,
    events: Vec<EventNote>,
    cuts: Vec<CutNote>,
    /// These warnings came from reading the file.
    warnings: Vec<Diagnostic>,
}

struct EventPattern {
    /// The key is `None` for a crowd.
    key: Option<PinKey>,
    span: Span,
}

struct EventNote {
    pattern: EventPattern,
    priority: Option<f32>,
    coverage: Vec<Name>,
    idiom: Option<Name>,
    lens: Option<f32>,
    shot_seconds: Option<f32>,
    depth_of_field: Option<f32>,
}

struct CutNote {
    /// With no event, `after` counts from the start of the film.
    pattern: Option<EventPattern>,
    after: f32,
    seconds: f32,
    shot: OrderedShot,
    span: Span,
    /// The index of the cut among those of the file.
    index: usize,
    is_for_all_films: bool,
}

#[derive(Clone)]
pub(super) enum OrderedShot {
    /// The camera with this index, from 0, goes on air.
    Camera(usize),
    Idiom(Name, Option<f32>),
    /// The camera moves through points in this room, or else in that of the action.
    Path(Option<EntityId>, Vec<PinnedCamera>),
}

pub(crate) struct Order {
    pub from: f32,
    pub to: f32,
    pub(super) shot: OrderedShot,
    pub line: usize,
    /// The index of the cut among those of the file.
    pub index: usize,
    pub is_for_all_films: bool,
}

impl EventPattern {
    fn read(rules: &Rules, node: &Node) -> Result<Self, Diagnostic> {
        let key = PinKey::read(rules, node)
            .map(Some)
            .or_else(|error| (keyword(node.text()?) == CROWD).then_some(None).ok_or(error))?;
        Ok(Self { key, span: node.span.clone() })
    }

    fn fits(&self, event: &Event, play: &Play, story: &Story) -> bool {
        let (stage, cue) = (play.stage, &play.beats[event.beat].cue);
        match &self.key {
            None => event.name == CROWD && !event.is_main,
            Some(_) if !event.is_main => false,
            Some(PinKey::Event(pattern)) => {
                cue.events.iter().any(|&index| story.event_fits(stage.rules, index, pattern))
            }
            Some(key) => cue.is_cutaway_named(stage, event.beat == 0, key),
        }
    }

    fn unused(&self) -> Diagnostic {
        Diagnostic::warning(format!("nothing in this solution is `{}`, so the note is left out", self.span.text()))
            .at(&self.span)
    }
}

/// Tests that `at` with the key of a main event would mean that one, and no earlier one.
pub(super) fn is_first_of_key(event: &Event, events: &[Event], play: &Play, story: &Story) -> bool {
    let key = &play.beats[event.beat].cue.key;
    let pattern =
        PinKey::parse(play.stage.rules, key).map(|own| EventPattern { key: Some(own), span: Span::of_words("", key) });
    pattern
        .and_then(|pattern| events.iter().find(|one| pattern.fits(one, play, story)))
        .is_some_and(|first| first.beat == event.beat)
}

impl DirectorNotes {
    /// Reads a director's file. `level` are the level's own settings, which the file's override. Cuts for any film but
    /// `film` are left out.
    pub fn read(
        (name, bytes): (&str, &[u8]),
        film: &str,
        (rules, level): (&Rules, Cinematic),
        idioms: &Idioms,
        trees: &Trees,
    ) -> Result<Self, Error> {
        let mut report = Report::default();
        let root = yaml::parse(&text_file::decode(name, bytes, &mut report), &mut report);
        let mut notes = Self::default();
        if let Some(root) = root {
            let top = Fields::read(
                &root,
                "a director's file",
                &[&Cinematic::KEYS[..], &["format", "events", "cuts"]].concat(),
                &mut report,
            );
            top.get("format").map_or(Ok(()), |format| format.require_format(1))?;
            notes.settings = Cinematic::read(&top, &mut report);
            for (key, value) in top.value("events", Node::entries, &mut report).unwrap_or_default() {
                notes.events.extend(read_event_note(rules, key, value, &mut report));
            }
            let cameras = notes.settings.or(level).cameras.unwrap_or(DEFAULT_CAMERAS);
            let cuts = top.items("cuts").iter().enumerate();
            notes.cuts.extend(cuts.filter_map(|cut| read_cut_note(rules, cut, film, cameras, &mut report)));
        }
        notes.events.iter().flat_map(|one| &one.coverage).for_each(|name| trees.require(name, &mut report));
        let ordered = notes
            .cuts
            .iter()
            .filter_map(|cut| if let OrderedShot::Idiom(name, _) = &cut.shot { Some(name) } else { None });
        for name in notes.events.iter().flat_map(|one| &one.idiom).chain(ordered) {
            idioms.require(name, &SPECIAL_IDIOMS, &mut report);
        }
        report.finish().map(|warnings| Self { warnings, ..notes })
    }

    /// Fails as filming would, if two cuts fall together.
    pub fn check(&self, play: &Play, story: &Story) -> Result<(), Error> {
        self.apply(&mut events(play), play, story, &mut Vec::new()).map(drop)
    }

    /// Returns a warning for each idiom that was asked for, and that `master` has to do without.
    pub(super) fn unmet(&self, unit: &Unit, story: &Story, orders: &[Order], master: &Reel) -> Vec<Diagnostic> {
        let until = unit.previs.planning.until;
        let of_orders = orders.iter().filter(|order| order.from < until).filter_map(|order| match &order.shot {
            OrderedShot::Idiom(idiom, _) => Some((idiom, vec![&master.clips[master.clip_at(order.from + EPSILON)]])),
            _ => None,
        });
        let of_events = self.events.iter().filter_map(|note| {
            let events = unit.events.iter().filter(|event| note.pattern.fits(event, unit.previs.play, story));
            // The idiom may yet be used in a part of the film that is not planned.
            events.clone().all(|event| event.to < until).then_some(())?;
            let aired = events.flat_map(|event| master.clips.iter().filter(|clip| clip.beat == event.beat));
            Some((note.idiom.as_ref()?, Vec::from_iter(aired)))
        });
        let warning = |(idiom, clips): (&Spanned<String>, Vec<&Clip>)| {
            let stand_in = clips.last().filter(|_| clips.iter().all(|clip| clip.idiom != keyword(&idiom.value)))?;
            let text = format!("`{}` has no place for its camera here, so `{}` stands in", idiom.value, stand_in.idiom);
            Some(Diagnostic::warning(text).at(&idiom.span).hint("choose another idiom, or give a cut with a `path`"))
        };
        of_orders.chain(of_events).filter_map(warning).collect()
    }

    /// Overrides the events, and returns the ordered cuts in the order of their times.
    pub(super) fn apply(
        &self,
        events: &mut [Event],
        play: &Play,
        story: &Story,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Order>, Error> {
        warnings.extend_from_slice(&self.warnings);
        for note in &self.events {
            let fitting = Vec::from_iter(events.iter_mut().filter(|event| note.pattern.fits(event, play, story)));
            warnings.extend(fitting.is_empty().then(|| note.pattern.unused()));
            for event in fitting {
                event.priority = note.priority.unwrap_or(event.priority);
                if !note.coverage.is_empty() {
                    event.trees = note.coverage.iter().map(|name| keyword(&name.value)).collect();
                }
                event.idiom = note.idiom.as_ref().map(|name| keyword(&name.value)).or(event.idiom.take());
                (event.lens, event.shot_seconds) = (note.lens.or(event.lens), note.shot_seconds.or(event.shot_seconds));
                event.depth_of_field = note.depth_of_field.or(event.depth_of_field);
            }
        }
        let mut timed = Vec::new();
        for cut in &self.cuts {
            let start = |pattern: &EventPattern| {
                events
                    .iter()
                    .find(|event| pattern.fits(event, play, story))
                    .map(|event| event.act)
                    .ok_or_else(|| pattern.unused())
            };
            match cut.pattern.as_ref().map_or(Ok(0.0), start).map(|start| start + cut.after) {
                Ok(from) if from > play.seconds - MIN_SHOT_SECONDS => {
                    warnings.push(
                        Diagnostic::warning(format!("the film ends at {:.1} s, so this cut is left out", play.seconds))
                            .at(&cut.span),
                    );
                }
                // What would leave a shot of under a second at either end of the film takes that in.
                Ok(from) => {
                    let to = if from + cut.seconds > play.seconds - MIN_SHOT_SECONDS {
                        play.seconds
                    } else {
                        (from + cut.seconds).max(MIN_SHOT_SECONDS)
                    };
                    timed.push((if from < MIN_SHOT_SECONDS { 0.0 } else { from }, to, cut));
                }
                Err(warning) => warnings.push(warning),
            }
        }
        timed.sort_by(|a, b| a.0.total_cmp(&b.0));
        for index in 1..timed.len() {
            let ((from, _, cut), (began, to, earlier)) = (timed[index], &mut timed[index - 1]);
            if from < *to - OVERLAP_TOLERANCE || from < *began + MIN_CUT_SECONDS {
                let message = format!(
                    "this cut, at {from:.1} s, falls within that of line {}, which lasts until {to:.1} s",
                    earlier.span.line()
                );
                return Err(Diagnostic::error(message).at(&cut.span).into());
            }
            *to = if from - *to < MIN_SHOT_SECONDS { from } else { *to };
        }
        Ok(timed
            .into_iter()
            .map(|(from, to, cut)| Order {
                from,
                to,
                shot: cut.shot.clone(),
                line: cut.span.line(),
                index: cut.index,
                is_for_all_films: cut.is_for_all_films,
            })
            .collect())
    }
}

fn lens(node: &Node) -> Result<f32, Diagnostic> {
    node.within(FOCAL_LENGTHS)
}

fn read_event_note(rules: &Rules, key: &Node, value: &Node, report: &mut Report) -> Option<EventNote> {
    let fields = Fields::read(value, "a note on an event", EVENT_KEYS, report);
    let Cinematic { shot_seconds, depth_of_field, .. } = Cinematic::read(&fields, report);
    Some(EventNote {
        priority: fields.value("priority", |node| node.within(0.0..=100.0), report),
        coverage: fields.items("coverage").iter().filter_map(|name| report.take(name.spanned_text())).collect(),
        idiom: fields.value("idiom", Node::spanned_text, report),
        lens: fields.value("lens", lens, report),
        shot_seconds,
        depth_of_field,
        pattern: report.take(EventPattern::read(rules, key))?,
    })
}

fn read_cut_note(
    rules: &Rules,
    (index, node): (usize, &Node),
    film: &str,
    cameras: usize,
    report: &mut Report,
) -> Option<CutNote> {
    let fields = Fields::read(node, "a cut", CUT_KEYS, report);
    if let Some(own) =
        fields.get("film").filter(|own| report.take(own.text()).is_some_and(|own| keyword(own) != keyword(film)))
    {
        misspelt_film(own, film).into_iter().for_each(|warning| report.add(warning));
        return None;
    }
    let room = |node: &Node| {
        let found = rules.entity_named(node.text()?).filter(|&id| rules.entity(id).sort == Sort::Room);
        found.ok_or_else(|| node.expected("the name of a room"))
    };
    let shots = [
        fields
            .value("camera", |node| node.whole(1..=cameras as i32), report)
            .map(|nth| OrderedShot::Camera(nth as usize - 1)),
        fields
            .value("idiom", Node::spanned_text, report)
            .map(|name| OrderedShot::Idiom(name, fields.value("lens", lens, report))),
        Some(Vec::from_iter(fields.items("path").iter().filter_map(|point| PinnedCamera::read(point, report))))
            .filter(|points| !points.is_empty())
            .map(|points| OrderedShot::Path(fields.value("room", room, report), points)),
    ];
    for (key, with) in [("lens", "idiom"), ("room", "path")] {
        if let Some(node) = fields.get(key).filter(|_| fields.get(with).is_none()) {
            report.add(Diagnostic::warning(format!("`{key}` counts only in a cut that has `{with}`")).at(&node.span));
        }
    }
    let given = ["camera", "idiom", "path"].iter().filter(|key| !fields.items(key).is_empty()).count();
    let Some(at) = fields.get("at").filter(|_| given == 1) else {
        let error = Diagnostic::error("a cut needs `at`, and one of `camera`, `idiom` and `path`").at(&node.span);
        report.add(error.hint("write, for example, `{at: 12.5, seconds: 3, idiom: close-up}`"));
        return None;
    };
    let (pattern, start) = match at.number() {
        Ok(_) => (None, report.take(at.within(0.0..=1e6))?),
        Err(_) => (Some(report.take(EventPattern::read(rules, at))?), 0.0),
    };
    Some(CutNote {
        pattern,
        after: start + fields.value("after", |node| node.within(-600.0..=600.0), report).unwrap_or(0.0),
        seconds: fields
            .value("seconds", |node| node.within(MIN_CUT_SECONDS..=3600.0), report)
            .unwrap_or(DEFAULT_CUT_SECONDS),
        shot: shots.into_iter().flatten().next()?,
        span: node.span.clone(),
        index,
        is_for_all_films: fields.get("film").is_none(),
    })
}

/// Warns of a film's name that is nearly `film`. Names that differ only in their numbers are those of other films.
fn misspelt_film(written: &Node, film: &str) -> Option<Diagnostic> {
    let [own, other] = [written.text().ok()?, film].map(|name| keyword(name).replace(char::is_numeric, ""));
    (own != other && (own.is_empty() || closest(&own, [other.as_str()]).is_some()))
        .then(|| Diagnostic::warning(format!("this film is `{film}`, so the cut is left out")).at(&written.span))
}
