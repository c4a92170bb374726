//! What a player does besides walking: steps, clicks, words, and a ghost's meddling.

use glam::{Vec2, Vec3};
use serde::Deserialize;

use super::Game;
use super::steering::Intention;
use crate::base::diagnostic::Error;
use crate::base::geometry::best;
use crate::base::name::{EntityId, Sort};
use crate::film::camera::CameraMode;
use crate::film::stage::Participant;
use crate::level::rules::Step;
use crate::project::interactive::{ASPECT, refusal};

/// A click reaches this many metres.
const FARTHEST: f32 = 400.0;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub(super) enum Command {
    /// The player takes one of the choices of the last frame.
    Take {
        choice: usize,
    },
    /// The player clicks in the picture, which runs from (0, 0) at the top left to (1, 1).
    Click {
        at: [f32; 2],
    },
    /// The player walks to the middle of a room, as after a click on the floor plan.
    Go {
        room: String,
    },
    Mode {
        mode: CameraMode,
    },
    Follow {
        character: String,
    },
    Say {
        to: String,
        words: String,
        tone: String,
    },
    /// A ghost moves a thing to a room, or with no room, takes it away.
    Move {
        thing: String,
        to: Option<String>,
    },
    Save,
    Stop,
}

impl Game<'_, '_> {
    fn named(&self, name: &str, sort: Sort) -> Result<EntityId, Error> {
        let rules = self.live.stage.rules;
        let found = rules.entity_named(name).filter(|&id| rules.entity(id).sort == sort);
        found.ok_or_else(|| refusal(format!("there is no {} named `{name}`", sort.word())))
    }

    /// A command that is refused is no error, and only leaves a hint for the player.
    pub(super) fn obey(&mut self, command: Command) -> Result<(), Error> {
        if let Err(refused) = self.try_to_obey(command) {
            self.hint =
                Some(crate::level::wording::captions::capitalised(&format!("{}.", refused.diagnostics()[0].message())));
        }
        self.catch_up(None)
    }

    fn try_to_obey(&mut self, command: Command) -> Result<(), Error> {
        let (now, premise) = (self.live.now, self.run.world.level.spec);
        match command {
            Command::Take { choice } => self.intention = Some(Intention::Take(choice)),
            Command::Click { at } => self.click(Vec2::from(at).clamp(Vec2::ZERO, Vec2::ONE)),
            Command::Go { room } => {
                let index = self.named(&room, Sort::Room)?.index();
                self.log.note(now, "click", &room, None);
                self.go_to(index, self.live.stage.layout.rooms[index].outline.centre());
            }
            Command::Mode { mode } => {
                self.log.note(now, "camera", mode.name(), None);
                self.camera.switch_to(mode, self.followed.1.facing);
            }
            Command::Follow { character } => {
                self.followed.0 = self.named(&character, Sort::Character)?;
                self.log.note(now, "follow", &character, None);
            }
            Command::Say { to, words, tone } => {
                let (hearer, state) = (self.named(&to, Sort::Character)?, self.replay.story.end());
                let tone = premise
                    .tones
                    .iter()
                    .find(|own| own.names.contains(&tone))
                    .ok_or_else(|| refusal(format!("there is no tone named `{tone}`")))?;
                if self.player.is_some_and(|who| who == hearer || state.place(who) != state.place(hearer)) {
                    return Err(refusal(format!(
                        "{} is not there to hear it",
                        self.live.stage.label(Participant::Entity(hearer))
                    )));
                }
                let words = Some(words.trim().to_owned())
                    .filter(|words| !words.is_empty())
                    .ok_or_else(|| refusal("there are no words to say"))?;
                let action = if self.player.is_some() { tone.spoken } else { tone.voiced };
                self.meddle(action, [hearer].into_iter().chain(self.player).collect(), Some(words))?;
            }
            Command::Move { .. } if self.player.is_some() => {
                return Err(refusal("only a ghost moves things by no rule"));
            }
            Command::Move { thing, to } => {
                let (thing, room) =
                    (self.named(&thing, Sort::Thing)?, to.map(|room| self.named(&room, Sort::Room)).transpose()?);
                self.meddle(
                    if room.is_some() { premise.moving } else { premise.removing },
                    [thing].into_iter().chain(room).collect(),
                    None,
                )?;
            }
            Command::Save => self.save()?,
            Command::Stop => self.run.stop(),
        }
        Ok(())
    }

    fn meddle(&mut self, action: usize, binding: Vec<EntityId>, words: Option<String>) -> Result<(), Error> {
        self.run.intervene_now(action, binding, words)?.then_some(()).ok_or_else(|| refusal("that cannot be done now"))
    }

    /// Returns the participant, the room and the place that are seen at a point of the last frame.
    fn pick(&self, at: Vec2) -> Option<(Option<Participant>, usize, Vec3)> {
        let (seen, layout) = (self.seen.as_ref()?, &self.live.stage.layout);
        let (ray, view) = (seen.shot.view.lens.projector(ASPECT).ray(at), &seen.shot.view);
        let own = self.player.map(crate::film::stage::Presence::tag_of);
        let shown = seen.instant.scene.objects.iter().filter(|object| view.shows(object) && Some(object.tag) != own);
        let (tag, depth) =
            best(shown.filter_map(|object| Some((object.tag, object.hit(&ray, FARTHEST)?))), |hit| -hit.1)?;
        let (point, presence) =
            (ray.at(depth - 0.05), seen.instant.presences.iter().find(|one| one.tag == tag && tag != 0));
        let room = layout.room_nearest(seen.instant.room, point.truncate());
        Some((presence.map(|one| one.participant), room, point))
    }

    /// A click on something that one step names takes that step. If several name it, the report says what was picked.
    /// A click elsewhere starts a walk.
    fn click(&mut self, at: Vec2) {
        let Some((picked, room, point)) = self.pick(at) else { return };
        let (stage, here) = (self.live.stage, self.followed.1.room);
        let entity = picked.and_then(|one| {
            one.entity()
                .or_else(|| if let Participant::Door(door) = one { stage.rules.doors[door].entity } else { None })
        });
        self.picked = entity.or_else(|| (room < stage.setting.rooms.len()).then_some(EntityId(room as u32)));
        self.log.note(
            self.live.now,
            "click",
            self.picked.map_or("", |id| &stage.rules.entity(id).name),
            Some(point.truncate()),
        );
        let names_it = |(_, step): &(usize, &Step)| {
            matches!(step, Step::Act { .. }) && entity.is_some_and(|id| step.binding().contains(&id))
        };
        match (&Vec::from_iter(self.run.choices().filter(names_it).map(|choice| choice.0))[..], picked) {
            _ if self.player.is_none() => {}
            (&[only], _) => self.intention = Some(Intention::Take(only)),
            ([], Some(Participant::Door(door))) => {
                let ends = stage.layout.passages[stage.layout.passage_of[door]].ends;
                let far = ends[usize::from(ends[0].room == here || ends[1].room != here && ends[1].room != room)];
                self.go_to(far.room, far.inside(1.6));
            }
            ([], _) => self.go_to(room, point.truncate()),
            _ => {}
        }
    }
}
