//! The keys of a panel template, as docs/templates.md describes them. Times are fractions of the act, from 0 to 1.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::audio;
use crate::base::diagnostic::Spanned;
use crate::base::geometry::Color;
use crate::base::mood::Mood;
use crate::film::kit::{Name, Side};
use crate::level::pin::{Expression, Moment};

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Template {
    #[serde(skip)]
    pub name: String,
    pub fits: Fits,
    pub defers: Vec<Deferral>,
    /// Each role is played by what the first of its selectors finds.
    pub roles: Ordered<Vec<Selector>>,
    pub blocking: Blocking,
    #[serde(deserialize_with = "up_to::<_, 60>")]
    pub seconds: f32,
    /// The step's effects begin to show at this time.
    #[serde(deserialize_with = "up_to::<_, 1>")]
    pub effect: f32,
    /// The panel shows this instant.
    #[serde(deserialize_with = "up_to::<_, 1>")]
    pub moment: f32,
    pub acting: Ordered<Vec<PoseKey>>,
    pub holds: Vec<Hold>,
    /// Others in the room are startled into this pose.
    pub onlookers: Option<Name>,
    /// Those who change rooms go with this stride and this passing pose.
    pub gait: Option<[Name; 2]>,
    /// They go at this speed, in metres a second.
    #[serde(deserialize_with = "up_to::<_, 20>")]
    pub pace: f32,
    pub rides: Vec<Ride>,
    /// These roles are kept in the frame, beside all that the step names.
    pub subjects: Vec<Name>,
    /// The best shot is first.
    pub shots: Vec<ShotWish>,
    /// In a film, it matters this much beside what goes on at the same time.
    #[serde(deserialize_with = "up_to::<_, 10>")]
    pub priority: f32,
    /// Each of these camera trees films it with a camera of its own. The best is first.
    pub coverage: Vec<Name>,
    pub marks: Vec<Mark>,
    /// In a narrated film, the narrator's face has this mood, and the noise is heard at its `moment`.
    pub mood: Option<Mood>,
    pub noise: Option<audio::Effect>,
    /// A step with no `says` gets the first caption whose roles are all played.
    pub captions: Vec<Spanned<String>>,
}

impl Default for Template {
    fn default() -> Self {
        Self {
            name: String::new(),
            fits: Fits::default(),
            defers: Vec::new(),
            roles: Ordered(Vec::new()),
            blocking: Blocking::default(),
            seconds: 2.0,
            effect: 0.5,
            moment: 0.6,
            acting: Ordered(Vec::new()),
            holds: Vec::new(),
            onlookers: None,
            gait: None,
            pace: 1.9,
            rides: Vec::new(),
            subjects: Vec::new(),
            shots: Vec::new(),
            priority: 5.0,
            coverage: Vec::new(),
            marks: Vec::new(),
            mood: None,
            noise: None,
            captions: Vec::new(),
        }
    }
}

impl Template {
    /// Lists every mention of a role outside `roles` and the captions.
    pub(super) fn roles_named(&self) -> impl Iterator<Item = &Name> {
        let keys = self.acting.0.iter().flat_map(|(who, keys)| {
            keys.iter().flat_map(|key| [&key.left, &key.right, &key.look]).flatten().chain([who])
        });
        let holds = self.holds.iter().flat_map(|hold| [&hold.what, &hold.who]).flatten();
        let marks = self.marks.iter().flat_map(|mark| match mark {
            Mark::Glow(role)
            | Mark::Impact(role)
            | Mark::Blast(role)
            | Mark::Speech(role)
            | Mark::Lift(role)
            | Mark::Startle(role)
            | Mark::Ringing(role) => std::slice::from_ref(role),
            Mark::Sound(Sound { at, .. }) | Mark::Motion(Motion { at, .. }) => std::slice::from_ref(at),
            Mark::Arrow(roles) | Mark::Trajectory(roles) => roles,
        });
        let blocking = [&self.blocking.approach, &self.blocking.then].into_iter().flatten();
        keys.chain(holds).chain(marks).chain(blocking).chain(&self.subjects)
    }
}

/// This says which steps with no `panel` a template suits.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Fits {
    /// These words are looked for in an action's name.
    pub words: Vec<String>,
    /// It suits a step for which all the selectors of one list find something. Longer lists win.
    pub when: Vec<Vec<Selector>>,
}

/// A deferral hands a step on to a more particular template.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Deferral {
    #[serde(default)]
    pub when: Vec<Selector>,
    /// If given, one of them must be in the action's name too.
    #[serde(default)]
    pub words: Vec<String>,
    pub to: Name,
}

/// A selector picks something out of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Selector {
    /// This one and the next three pass over what already has a role.
    Character,
    Thing,
    Held,
    Door,
    /// This finds a character who is lying down.
    Body,
    /// This finds a thing that the actor holds, and that is aimed.
    Firearm,
    /// This finds the actor, if they crouch before the step and after it.
    Crouches,
    /// These three find a thing that comes to the actor, leaves the actor, or moves between others.
    Gained,
    Lost,
    Moved,
    /// These two find who or what held that thing, and holds it next.
    Source,
    Destination,
    /// These two find another character who goes down, or the actor who does.
    Downed,
    Collapses,
    Worn,
    Opened,
    Fallen,
    /// These two find the actor, if they change rooms, and whoever or whatever goes with them.
    Travels,
    Companion,
    /// This finds something there, other than the actor, of which a fact or number changes.
    Changed,
    /// This finds a character who is named, but is somewhere else.
    Absent,
    /// This finds the room that the actor ends in.
    Room,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Blocking {
    /// The actor walks up to this role before the act.
    pub approach: Option<Name>,
    /// They stop so many metres from its near side.
    #[serde(deserialize_with = "up_to::<_, 20>")]
    pub distance: f32,
    /// If this is set, a character who is approached turns to face the actor.
    pub meets: bool,
    /// They stay turned by so many degrees toward the middle of the room, so that their face shows.
    #[serde(rename = "opens-out", deserialize_with = "up_to::<_, 90>")]
    pub opens_out: f32,
    /// The actor goes on to this role, in the middle third of the act.
    pub then: Option<Name>,
}

impl Default for Blocking {
    fn default() -> Self {
        Self { approach: None, distance: 0.42, meets: true, opens_out: 0.0, then: None }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PoseKey {
    #[serde(deserialize_with = "up_to::<_, 1>")]
    pub at: f32,
    pub pose: Name,
    /// This pose is taken instead where what was approached is near the floor.
    pub low: Option<Name>,
    pub face: Option<Expression>,
    /// Each hand reaches for one of these roles, and the eyes are on the third.
    pub left: Option<Name>,
    pub right: Option<Name>,
    pub look: Option<Name>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Hold {
    pub what: Option<Name>,
    /// This prop is held when nothing plays `what`.
    pub or: Option<Name>,
    /// The holder is the actor, unless a role is given.
    pub who: Option<Name>,
    pub hand: Side,
    #[serde(deserialize_with = "up_to::<_, 1>")]
    pub from: f32,
    #[serde(deserialize_with = "up_to::<_, 1>")]
    pub to: f32,
    /// It leans forward by so many degrees.
    pub tilt: f32,
    /// The holder's eyes follow it.
    pub watched: bool,
}

impl Default for Hold {
    fn default() -> Self {
        Self { what: None, or: None, who: None, hand: Side::Right, from: 0.1, to: 0.92, tilt: 0.0, watched: false }
    }
}

/// A ride carries an actor between two outdoor rooms that no door joins.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ride {
    pub words: Vec<String>,
    pub prop: Name,
    /// What lies between the rooms has this colour.
    pub over: Color,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ShotWish {
    pub idiom: Name,
    #[serde(default)]
    pub when: Moment,
    /// It is used only where those before it cannot show the subjects, or would break a rule.
    #[serde(default)]
    pub fallback: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Mark {
    Glow(Name),
    Impact(Name),
    Blast(Name),
    Speech(Name),
    Startle(Name),
    /// This is an arrow from where a thing was to the hand that has it now.
    Lift(Name),
    /// This is drawn only for a prop that `rings`.
    Ringing(Name),
    Sound(Sound),
    Motion(Motion),
    /// These two lead from one role to another.
    Arrow([Name; 2]),
    Trajectory([Name; 2]),
}

/// A prop's own `sound` comes before `word`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sound {
    pub at: Name,
    pub word: Option<String>,
}

/// A motion is a short arrow beside a role. `way` is in the actor's frame.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Motion {
    pub at: Name,
    pub way: [f32; 3],
}

fn up_to<'de, D: Deserializer<'de>, const MAX: u8>(from: D) -> Result<f32, D::Error> {
    let Spanned { value, span } = Spanned::<f32>::deserialize(from)?;
    let error = || D::Error::custom(format!("expected a number from 0 to {MAX}, found `{}`", span.text()));
    (0.0..=f32::from(MAX)).contains(&value).then_some(value).ok_or_else(error)
}

/// This is a mapping that keeps the order of its file.
#[derive(Clone, Debug)]
pub(crate) struct Ordered<T>(pub Vec<(Name, T)>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Ordered<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct Entries<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
            type Value = Ordered<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a mapping from roles")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Ordered)
            }
        }

        from.deserialize_map(Entries(PhantomData))
    }
}
