//! The cues that show no step or reaction of their own: establishing shots, and what happens in other rooms.

use crate::base::name::EntityId;
use crate::film::stage::script::{Purpose, WALKING};
use crate::film::stage::{Cue, Participant, Stage};
use crate::level::pin::{ESTABLISH, MEANWHILE, PinKey};
use crate::level::rules::{Place, Sense, State};
use crate::level::story::{Change, Event, changes_between};
use crate::level::wording::{captions, listed_up_to};

/// One switch may open every door of a dungeon.
const MAX_OTHER_ROOMS: usize = 3;
const MAX_ROOMS_NAMED: usize = 5;
const COLLAPSING: &str = "keel-over";
const OPENING: &str = "swing-open";

/// Something that can be seen to happen away from the actor.
struct Happening {
    to: Participant,
    room: usize,
    /// `None` where a door opens by a fact about something else.
    change: Option<Change>,
}

impl<'a> Stage<'a> {
    pub(in crate::film::stage) fn opening(&self, start: &State) -> Cue<'a> {
        let hero = self.rules.heroes.first().copied().map(Participant::Entity);
        Cue {
            key: ESTABLISH.to_owned(),
            caption: captions::opening(self.setting, |hero| start.room_of(hero)),
            ..Cue::new(Purpose::Establishing, self.workshop.templates.named(ESTABLISH), hero, start)
        }
    }

    /// Whether a move of the facilitator's is one with the scene that `last` opens, and needs no panel of its own.
    pub(in crate::film::stage) fn sets_scene(&self, last: &Cue, event: &Event) -> bool {
        let is_acted =
            event.wording(self.setting).is_some_and(|wording| wording.panel.is_some() || !wording.lines.is_empty());
        last.purpose == Purpose::Establishing && !is_acted
    }

    /// The scene then opens on what `event` leaves.
    pub(in crate::film::stage) fn set_scene(&self, cues: &mut Vec<Cue<'a>>, event: &Event, is_new: bool) {
        let mut scene = self.opening(&event.after);
        let mut on_stage = self
            .rules
            .heroes
            .iter()
            .copied()
            .chain(self.rules.characters())
            .filter(|&id| event.after.room_of(id).is_some());
        scene.actor = on_stage.next().map(Participant::Entity).or(scene.actor);
        let says = event.wording(self.setting).and_then(|wording| wording.says.as_ref());
        let said = says.map(|says| captions::said(self.setting, says, &event.binding));
        let is_first = cues.len() == 1;
        let last = cues.pop_if(|_| is_first || !is_new);
        scene.caption = match (last.filter(|_| !is_new), said) {
            (Some(last), Some(said)) => format!("{} {said}", last.caption),
            (Some(last), None) if last.caption != self.opening(&last.before).caption => last.caption,
            (_, said) => said.unwrap_or(scene.caption),
        };
        cues.push(Cue { is_new_scene: !cues.is_empty(), ..scene });
    }

    pub fn is_aside_named(&self, cue: &Cue, is_opening: bool, key: &PinKey) -> bool {
        match (cue.purpose, key) {
            (Purpose::Establishing, PinKey::Establishing(None)) => is_opening,
            (Purpose::Establishing, PinKey::Establishing(Some(room))) => {
                self.hero_room(cue).map(|own| self.layout.rooms[own].floor)
                    == Some(self.layout.rooms[room.index()].floor)
            }
            (Purpose::Meanwhile, PinKey::Meanwhile(entity)) => cue.actor == Some(self.participant(*entity)),
            _ => false,
        }
    }

    /// Where the cue leaves its actor, if that is a hero.
    fn hero_room(&self, cue: &Cue) -> Option<usize> {
        Some(cue.after.room_of(cue.actor.filter(|&actor| self.is_hero(actor))?.entity()?)?.index())
    }

    /// Each floor is established when a hero first gets there, unless the story ends with that.
    pub(in crate::film::stage) fn with_new_floors(&self, cues: Vec<Cue<'a>>) -> Vec<Cue<'a>> {
        let (mut all, mut floors) = (Vec::new(), Vec::new());
        let floor_of = |room: usize| self.layout.rooms[room].floor;
        for (index, cue) in cues.iter().enumerate() {
            all.push(cue.clone());
            let Some(room) = self.hero_room(cue).filter(|&room| !floors.contains(&floor_of(room))) else { continue };
            floors.push(floor_of(room));
            if cue.purpose == Purpose::Establishing || index + 1 == cues.len() {
                continue;
            }
            let mut ahead = Vec::new();
            for later in &cues[index..] {
                for other in later.route.iter().map(|&(_, from)| from).chain(self.hero_room(later)) {
                    ahead.extend((floor_of(other) == floor_of(room) && !ahead.contains(&other)).then_some(other));
                }
            }
            let rooms =
                listed_up_to(MAX_ROOMS_NAMED, ahead.iter().map(|&room| self.setting.entities[room].label.clone()));
            all.push(Cue {
                key: format!("{ESTABLISH} {}", self.setting.entities[room].name),
                caption: format!("{}: {rooms}.", captions::floor(floor_of(room))),
                ..Cue::new(Purpose::Establishing, self.workshop.templates.named(ESTABLISH), cue.actor, &cue.after)
            });
        }
        all
    }

    /// Holds back what each event does in other rooms, for cues of their own.
    pub(in crate::film::stage) fn with_other_rooms(&self, cues: Vec<Cue<'a>>) -> Vec<Cue<'a>> {
        let mut all = Vec::new();
        for (index, cue) in cues.iter().enumerate() {
            let reactions = cues[index + 1..].iter().take_while(|next| next.steps.is_empty());
            let shown_next = Vec::from_iter(reactions.flat_map(|next| next.actor.iter().chain(&next.named)));
            let mut happenings: Vec<Happening> = Vec::new();
            for one in self.happenings(cue).into_iter().filter(|one| !shown_next.contains(&&one.to)) {
                let is_wanted =
                    happenings.len() < MAX_OTHER_ROOMS && happenings.iter().all(|other| other.room != one.room);
                happenings.extend(is_wanted.then_some(one));
            }
            let mut state = cue.after.clone();
            let asides = Vec::from_iter(happenings.iter().rev().map(|one| self.meanwhile(one, &mut state)));
            all.push(Cue { after: state, ..cue.clone() });
            all.extend(asides.into_iter().rev());
        }
        all
    }

    fn happenings(&self, cue: &Cue) -> Vec<Happening> {
        let states = [&cue.before, &cue.after];
        let own = cue.actor.iter().flat_map(|&actor| states.map(|state| self.room_of(state, actor))).flatten();
        let here = Vec::from_iter(own.chain(cue.route.iter().map(|&(_, from)| from)));
        let is_here =
            |participant: Participant, state: &State| here.iter().any(|&room| self.is_in(state, participant, room));
        let changes = changes_between(self.rules, &cue.before, &cue.after);
        // A round is routine, and the floor plan shows it.
        let is_round = |change: &&Change| matches!(change, Change::Number { atom, .. } if self.rules.relation(atom.relation).sense == Sense::Patrol);
        let on_rounds = Vec::from_iter(changes.iter().filter(is_round).map(Change::subject));
        let seen = changes.into_iter().filter(|change| !on_rounds.contains(&change.subject())).filter_map(|change| {
            let to = self.participant(change.subject());
            let is_character = self.is_character(change.subject());
            let is_carried = matches!(cue.after.place(change.subject()), Place::HeldBy(_));
            let state = match &change {
                Change::Moved { from: Place::Room(_), .. } if is_character => &cue.before,
                Change::Moved { .. } if !is_carried => &cue.after,
                Change::Fact { atom, holds: true } if self.looks.of_relation(atom).is_some() && !is_carried => {
                    &cue.after
                }
                _ => return None,
            };
            let room = self.room_of(state, to).filter(|_| !is_here(to, state) && !is_here(to, &cue.after))?;
            Some(Happening { to, room, change: Some(change) })
        });
        let opens = |&door: &usize| {
            self.stands_open(&cue.after, self.layout.passage_of[door]) && !is_here(Participant::Door(door), &cue.after)
        };
        let doors = self.doors_moved(states).filter(opens);
        let doors = doors.map(|door| Happening {
            to: Participant::Door(door),
            room: self.rules.doors[door].from.index(),
            change: None,
        });
        seen.chain(doors).collect()
    }

    /// `state` is how the cue ends, and is wound back to how it starts.
    fn meanwhile(&self, happening: &Happening, state: &mut State) -> Cue<'a> {
        let after = state.clone();
        let label = |room: EntityId| &self.setting.entity(room).label;
        let is_character = happening.to.entity().is_some_and(|id| self.is_character(id));
        let (template, deed) = match &happening.change {
            &Some(Change::Moved { what, from, to }) => {
                state.places[what.index()] = from;
                match (from, to) {
                    (Place::Room(_), Place::Room(room)) if is_character => {
                        (WALKING, format!("leaves for {}", label(room)))
                    }
                    (Place::Room(_), _) if is_character => (WALKING, "leaves".to_owned()),
                    _ => (MEANWHILE, "arrives".to_owned()),
                }
            }
            Some(Change::Fact { atom, .. })
                if matches!(happening.to, Participant::Door(_)) && self.looks.is_open(&after, atom.entities[0]) =>
            {
                state.set(self.rules, atom.clone(), 0);
                (OPENING, "opens".to_owned())
            }
            Some(Change::Fact { atom, .. }) => {
                state.set(self.rules, atom.clone(), 0);
                let template = if self.looks.is_down(&after, atom.entities[0]) { COLLAPSING } else { MEANWHILE };
                let objects = String::from_iter(atom.entities[1..].iter().map(|&id| format!(" {}", label(id))));
                let verb = if objects.is_empty() { "is now " } else { "" };
                (
                    template,
                    format!("{verb}{}{objects}", crate::base::name::readable(&self.rules.relation(atom.relation).name)),
                )
            }
            _ => (OPENING, "opens".to_owned()),
        };
        let entity = match happening.to {
            Participant::Entity(entity) => Some(entity),
            Participant::Door(door) => self.rules.doors[door].entity,
        };
        Cue {
            key: entity.map(|id| format!("{MEANWHILE} {}", self.rules.entity(id).name)).unwrap_or_default(),
            caption: format!(
                "In {}, {} {deed}.",
                self.setting.entities[happening.room].label,
                self.label(happening.to)
            ),
            after,
            ..Cue::new(Purpose::Meanwhile, self.workshop.templates.named(template), Some(happening.to), state)
        }
    }
}
