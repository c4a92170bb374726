//! The cues that show no step or reaction of their own: establishing shots, and what happens in other rooms.

use crate::base::name::{EntityId, readable};
use crate::film::stage::{Cue, Participant, Purpose, Stage};
use crate::level::pin::{ESTABLISH, MEANWHILE};
use crate::level::rules::{Place, Sense, State};
use crate::level::story::{Change, changes_between};
use crate::level::wording::{captions, listed_up_to};

/// One switch may open every door of a dungeon.
const MAX_OTHER_ROOMS: usize = 3;
const MAX_ROOMS_NAMED: usize = 5;

/// Establishes each floor when a hero first gets there, unless the story ends with that.
pub(super) fn with_new_floors<'a>(stage: &Stage<'a>, cues: Vec<Cue<'a>>) -> Vec<Cue<'a>> {
    let (mut all, mut floors, entities) = (Vec::new(), Vec::new(), &stage.setting.entities);
    let template = stage.workshop.templates.named(&stage.workshop.kit.defaults.panels.establishing.value);
    let floor_of = |room: usize| stage.layout.rooms[room].floor;
    for (index, cue) in cues.iter().enumerate() {
        all.push(cue.clone());
        let Some(room) = cue.hero_room(stage).filter(|&room| !floors.contains(&floor_of(room))) else { continue };
        floors.push(floor_of(room));
        if cue.purpose == Purpose::Establishing || index + 1 == cues.len() {
            continue;
        }
        let mut ahead = Vec::new();
        for later in &cues[index..] {
            for other in later.route.iter().map(|&(_, from)| from).chain(later.hero_room(stage)) {
                ahead.extend((floor_of(other) == floor_of(room) && !ahead.contains(&other)).then_some(other));
            }
        }
        let rooms = listed_up_to(MAX_ROOMS_NAMED, ahead.iter().map(|&room| entities[room].label.clone()));
        all.push(Cue {
            key: format!("{ESTABLISH} {}", entities[room].name),
            caption: format!("{}: {rooms}.", captions::floor(floor_of(room))),
            ..Cue::new(Purpose::Establishing, template, cue.actor, &cue.after)
        });
    }
    all
}

/// Holds back what each event does in other rooms, for cues of their own.
pub(super) fn with_other_rooms<'a>(stage: &Stage<'a>, cues: Vec<Cue<'a>>) -> Vec<Cue<'a>> {
    let mut all = Vec::new();
    for (index, cue) in cues.iter().enumerate() {
        let reactions = cues[index + 1..].iter().take_while(|next| next.steps.is_empty());
        let shown_next = Vec::from_iter(reactions.flat_map(|next| next.actor.iter().chain(&next.named)));
        let mut happenings: Vec<Happening> = Vec::new();
        for one in Happening::all_in(stage, cue).into_iter().filter(|one| !shown_next.contains(&&one.to)) {
            let is_wanted = happenings.len() < MAX_OTHER_ROOMS && happenings.iter().all(|other| other.room != one.room);
            happenings.extend(is_wanted.then_some(one));
        }
        let mut state = cue.after.clone();
        let cutaways = Vec::from_iter(happenings.iter().rev().map(|one| one.cue(stage, &mut state)));
        all.push(Cue { after: state, ..cue.clone() });
        all.extend(cutaways.into_iter().rev());
    }
    all
}

/// A happening is something that can be seen to happen away from the actor.
struct Happening {
    to: Participant,
    room: usize,
    /// There is no change where a door opens by a fact about something else.
    change: Option<Change>,
}

impl Happening {
    fn all_in(stage: &Stage, cue: &Cue) -> Vec<Self> {
        let (rules, doors, states) = (stage.rules, &stage.set.doors, [&cue.before, &cue.after]);
        let own = cue.actor.iter().flat_map(|&actor| states.map(|state| stage.room_of(state, actor))).flatten();
        let here = Vec::from_iter(own.chain(cue.route.iter().map(|&(_, from)| from)));
        let is_here =
            |participant: Participant, state: &State| here.iter().any(|&room| stage.is_in(state, participant, room));
        let changes = changes_between(rules, &cue.before, &cue.after);
        // A patrol is routine, and the floor plan shows it.
        let is_patrol = |change: &&Change| match change {
            Change::Number { atom, .. } => rules.relation(atom.relation).sense == Sense::Patrol,
            _ => false,
        };
        let on_patrol = Vec::from_iter(changes.iter().filter(is_patrol).map(Change::subject));
        let seen = changes.into_iter().filter(|change| !on_patrol.contains(&change.subject())).filter_map(|change| {
            let to = stage.participant(change.subject());
            let is_character = stage.is_character(change.subject());
            let is_carried = matches!(cue.after.place(change.subject()), Place::HeldBy(_));
            let state = match &change {
                Change::Moved { from: Place::Room(_), .. } if is_character => &cue.before,
                Change::Moved { .. } if !is_carried => &cue.after,
                Change::Fact { atom, holds: true } if stage.cast.relations.of(atom).is_some() && !is_carried => {
                    &cue.after
                }
                _ => return None,
            };
            let room = stage.room_of(state, to).filter(|_| !is_here(to, state) && !is_here(to, &cue.after))?;
            Some(Self { to, room, change: Some(change) })
        });
        let opens = |&door: &usize| {
            doors.stands_open(&cue.after, stage.layout.passage_of[door])
                && !is_here(Participant::Door(door), &cue.after)
        };
        let at_door =
            |door: usize| Self { to: Participant::Door(door), room: rules.doors[door].from.index(), change: None };
        seen.chain(doors.moved(states).filter(opens).map(at_door)).collect()
    }

    /// `state` is how the cue ends, and is wound back to how it starts.
    fn cue<'a>(&self, stage: &Stage<'a>, state: &mut State) -> Cue<'a> {
        let (rules, panels, after) = (stage.rules, &stage.workshop.kit.defaults.panels, state.clone());
        let label = |room: EntityId| &stage.setting.entity(room).label;
        let is_character = self.to.entity().is_some_and(|id| stage.is_character(id));
        let (template, deed) = match &self.change {
            &Some(Change::Moved { what, from, to }) => {
                state.places[what.index()] = from;
                match (from, to) {
                    (Place::Room(_), Place::Room(room)) if is_character => {
                        (&panels.leaving, format!("leaves for {}", label(room)))
                    }
                    (Place::Room(_), _) if is_character => (&panels.leaving, "leaves".to_owned()),
                    _ => (&panels.meanwhile, "arrives".to_owned()),
                }
            }
            Some(Change::Fact { atom, .. })
                if matches!(self.to, Participant::Door(_))
                    && stage.cast.relations.is_open(&after, atom.entities[0]) =>
            {
                state.set(rules, atom.clone(), 0);
                (&panels.opening, "opens".to_owned())
            }
            Some(Change::Fact { atom, .. }) => {
                state.set(rules, atom.clone(), 0);
                let is_down = stage.cast.is_down(&after, atom.entities[0]);
                let objects = String::from_iter(atom.entities[1..].iter().map(|&id| format!(" {}", label(id))));
                let verb = if objects.is_empty() { "is now " } else { "" };
                let deed = format!("{verb}{}{objects}", readable(&rules.relation(atom.relation).name));
                (if is_down { &panels.collapsing } else { &panels.meanwhile }, deed)
            }
            _ => (&panels.opening, "opens".to_owned()),
        };
        let entity = match self.to {
            Participant::Entity(entity) => Some(entity),
            Participant::Door(door) => rules.doors[door].entity,
        };
        Cue {
            key: entity.map(|id| format!("{MEANWHILE} {}", rules.entity(id).name)).unwrap_or_default(),
            caption: format!("In {}, {} {deed}.", stage.setting.entities[self.room].label, stage.label(self.to)),
            after,
            ..Cue::new(Purpose::Meanwhile, stage.workshop.templates.named(&template.value), Some(self.to), state)
        }
    }
}
