//! Smart events: all that goes on in a play, each with its priority, its participants and the trees that film it.

use crate::base::name::{EntityId, Sort};
use crate::film::stage::{Participant, Play, Purpose};

pub(super) const CROWD: &str = "crowd";
/// So many characters on the move at once make a crowd.
const CROWD_SIZE: usize = 3;
/// A walk up to an act that is shorter than this is filmed as part of the act.
const MIN_APPROACH_SECONDS: f32 = 1.7;
/// The filming of an act starts so many seconds before the act does.
pub(super) const ACT_LEAD: f32 = 0.4;
/// The act phase ends so many seconds after the climax.
pub(super) const ACT_TAIL: f32 = 0.7;

/// The events that no template gives have these priorities.
const JOURNEY_PRIORITY: f32 = 2.5;
const ONLOOKER_PRIORITY: f32 = 1.0;
const CROWD_PRIORITY: f32 = 6.0;

/// An event's urgency is its priority plus one of these: round its climax, after that, and once the story has moved on.
const CLIMAX_URGENCY: f32 = 4.0;
const AFTERMATH_URGENCY: f32 = -3.0;
const FADED_URGENCY: f32 = -4.0;
/// An event is most urgent from so many seconds before its climax until so many after.
const CLIMAX_LEAD: f32 = 1.4;
const CLIMAX_TAIL: f32 = 0.9;
/// The story moves on from a crowd so many seconds after the last of its climaxes.
const CROWD_TAIL: f32 = 2.5;

#[derive(Clone, Debug)]
pub(super) struct Event {
    pub name: String,
    /// The event is part of this beat, and may be the main thing in it.
    pub beat: usize,
    pub is_main: bool,
    pub from: f32,
    pub to: f32,
    /// The walk up to the event ends at this time.
    pub act: f32,
    /// This instant must not be missed. An event that is only a walk has none.
    pub climax: Option<f32>,
    pub priority: f32,
    /// From this time on, the story has moved on from the event.
    pub fades: f32,
    /// The actor comes first.
    pub participants: Vec<Participant>,
    pub trees: Vec<String>,
    /// The director's file may set these four.
    pub idiom: Option<String>,
    pub lens: Option<f32>,
    pub shot_seconds: Option<f32>,
    pub depth_of_field: Option<f32>,
}

impl Event {
    fn new(
        name: String,
        beat: usize,
        [from, to]: [f32; 2],
        priority: f32,
        participants: Vec<Participant>,
        trees: &[&str],
    ) -> Self {
        let (trees, (climax, idiom, lens, shot_seconds, depth_of_field)) =
            (trees.iter().map(|&tree| tree.to_owned()).collect(), Default::default());
        Self {
            name,
            beat,
            is_main: false,
            from,
            to,
            act: from,
            climax,
            priority,
            fades: to,
            participants,
            trees,
            idiom,
            lens,
            shot_seconds,
            depth_of_field,
        }
    }

    pub fn phase(&self, time: f32) -> &'static str {
        match self.climax {
            _ if time < self.act => "approach",
            Some(climax) if time > climax + ACT_TAIL => "after",
            _ => "act",
        }
    }

    /// Returns the event's priority, raised round its climax and lowered after. Of two equals, the one that comes to a
    /// head first wins.
    pub fn urgency(&self, time: f32) -> f32 {
        match self.climax.map(|climax| time - climax) {
            _ if time > self.fades => self.priority + FADED_URGENCY,
            Some(since) if since > CLIMAX_TAIL => self.priority + AFTERMATH_URGENCY,
            Some(since) if since > -CLIMAX_LEAD => self.priority + CLIMAX_URGENCY,
            _ => self.priority,
        }
    }
}

/// One character's way from a room to another, within a beat.
#[derive(PartialEq)]
struct Journey {
    who: EntityId,
    beat: usize,
    from: f32,
    to: f32,
}

pub(super) fn events(play: &Play) -> Vec<Event> {
    let (stage, mut events) = (play.stage, Vec::new());
    let mut journeys = Vec::new();
    for (index, (&beat, &start)) in play.beats.iter().zip(&play.starts).enumerate() {
        let (cue, times) = (&beat.cue, [start, play.in_mind_until(index)]);
        let subjects = cue.template.subjects.iter().filter_map(|role| cue.role(role));
        let mut participants: Vec<Participant> = Vec::new();
        for participant in
            cue.actor.into_iter().chain(cue.named.iter().copied().chain(subjects).filter(|_| cue.route.is_empty()))
        {
            let is_on_stage = participant.entity().is_none_or(|id| stage.rules.entity(id).sort != Sort::Room);
            participants.extend((is_on_stage && !participants.contains(&participant)).then_some(participant));
        }
        let own = Vec::from_iter(cue.template.coverage.iter().map(|name| name.value.as_str()));
        let trees: &[&str] = match () {
            _ if !own.is_empty() => &own,
            _ if beat.is_journey() => &["journey"],
            _ => &["cover"],
        };
        let name = if cue.key.is_empty() { cue.template.name.clone() } else { cue.key.clone() };
        let is_act = !beat.is_journey() && cue.purpose != Purpose::Establishing;
        events.push(Event {
            is_main: true,
            fades: play
                .starts
                .get(index + 1)
                .filter(|_| !play.is_in_crowd(index + 1))
                .map_or(times[1], |&next| next.max(play.climax_of(index) + CLIMAX_TAIL)),
            act: if is_act && beat.act[0] > MIN_APPROACH_SECONDS { start + beat.act[0] - ACT_LEAD } else { start },
            climax: is_act.then(|| play.climax_of(index)),
            ..Event::new(name, index, times, cue.template.priority, participants, trees)
        });
        for (who, [from, to]) in beat.travellers() {
            let (participant, times) = (Participant::Entity(who), [start + from, start + to]);
            journeys.push(Journey { who, beat: index, from: times[0], to: times[1] });
            if cue.actor != Some(participant) {
                events.push(Event::new(
                    format!("go {}", stage.rules.entity(who).name),
                    index,
                    times,
                    JOURNEY_PRIORITY,
                    vec![participant],
                    &["journey"],
                ));
            }
        }
        for who in stage.cast.characters.ids().filter(|&who| beat.startles(stage, who)).take(1) {
            let (name, times) = (format!("{} looks on", stage.rules.entity(who).name), [start + beat.effect, times[1]]);
            events.push(Event::new(
                name,
                index,
                times,
                ONLOOKER_PRIORITY,
                vec![Participant::Entity(who)],
                &["reaction"],
            ));
        }
    }
    journeys.retain(|journey| stage.is_character(journey.who));
    journeys.sort_by(|a, b| a.from.total_cmp(&b.from));
    events.extend(crowds(play, &journeys));
    events
}

/// Makes an event of each group of journeys that overlap in time and share a room. `journeys` are in order of time.
fn crowds(play: &Play, mut journeys: &[Journey]) -> Vec<Event> {
    let rooms = |one: &Journey| [one.from, one.to].map(|time| play.spot(one.who, time).map(|spot| spot.room));
    let mut crowds = Vec::new();
    while let Some(first) = journeys.first() {
        let mut end = first.to;
        let joins = |&one: &&Journey| {
            let joins = one.from < end
                && rooms(one).iter().any(|room| rooms(first).contains(room))
                && (one.who != first.who || one == first);
            end = if joins { end.max(one.to) } else { end };
            joins
        };
        let group = Vec::from_iter(journeys.iter().take_while(joins));
        if group.len() >= CROWD_SIZE {
            let participants = group.iter().map(|one| Participant::Entity(one.who)).collect();
            let fades = group.iter().map(|one| play.climax_of(one.beat) + CROWD_TAIL).fold(0.0, f32::max);
            let crowd =
                Event::new(CROWD.to_owned(), first.beat, [first.from, end], CROWD_PRIORITY, participants, &[CROWD]);
            crowds.push(Event { fades, ..crowd });
        }
        journeys = &journeys[group.len().max(1)..];
    }
    crowds
}
