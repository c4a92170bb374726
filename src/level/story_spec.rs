//! Holds what a level says of its stories: goals, feelings, episodes and endings. `solve` and `check` depend on none of
//! it.
//!
//! Whatever changes the world in a story is an action, so that the interpreter can replay it. Those that no player has
//! come after the level's own, and are named here by their index among them all.

use crate::base::diagnostic::Span;
use crate::base::name::{EntityId, Sort};
use crate::level::rules::{Action, Condition, Parameter, RelationId, Rules, Term};
use crate::level::setting::Say;

/// Emotions run from 0 to this, and liking as far below 0 too.
pub(crate) const MAX_FEELING: i32 = 10;
pub(crate) const LIKES: &str = "likes";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Emotion {
    Joy,
    Distress,
    Hope,
    Fear,
    Anger,
    Gratitude,
    Pride,
    Shame,
    Pity,
    Gloating,
}

impl Emotion {
    /// The sum of these emotions is a character's tension.
    pub const TENSE: [Self; 5] = [Self::Distress, Self::Hope, Self::Fear, Self::Anger, Self::Shame];
    /// The names are in the order of the variants.
    pub const NAMES: [&str; 10] =
        ["joy", "distress", "hope", "fear", "anger", "gratitude", "pride", "shame", "pity", "gloating"];
}

/// The appraisal says whose feelings a character weighs in choosing among its sensible actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Appraisal {
    /// The character weighs nobody's feelings. It chooses by chance, and leans to the shorter plan.
    #[default]
    Single,
    /// The character takes what would move itself the most.
    Own,
    /// The character takes what would move someone else the most.
    Others,
}

impl Appraisal {
    /// Each appraisal comes with its word in a level.
    pub const ALL: &[(&str, Self)] = &[("single", Self::Single), ("self", Self::Own), ("others", Self::Others)];
}

/// The facilitator settles what is left open: episodes, first goals, the places of things, and chance outcomes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Facilitator {
    /// The facilitator draws lots.
    #[default]
    Chance,
    /// The facilitator chooses what would move the characters the most.
    Impact,
}

impl Facilitator {
    /// Each facilitator comes with its word in a level.
    pub const ALL: &[(&str, Self)] = &[("chance", Self::Chance), ("impact", Self::Impact)];
}

#[derive(Clone, Debug, Default)]
pub(crate) struct StorySpec {
    /// The level has a `goal`, so it is also there to be won.
    pub has_goal: bool,
    /// These are the names of the heroes' actions that have several outcomes.
    pub left_to_chance: Vec<String>,
    /// These actions follow the level's own.
    pub actions: Vec<Action>,
    /// There is one form for each action, the level's own first.
    pub forms: Vec<Form>,
    /// A walk through each door takes this many seconds.
    pub door_seconds: Vec<u32>,
    /// The relations are indexed by [`Emotion`].
    pub emotions: Vec<RelationId>,
    pub likes: Option<RelationId>,
    pub goals: Vec<Goal>,
    /// These three hold indices into `goals`. The first two are in order.
    pub way_points: Vec<usize>,
    pub constraints: Vec<usize>,
    pub inferences: Vec<usize>,
    pub endings: Vec<Ending>,
    pub opening: Vec<Staging>,
    pub triggers: Vec<Trigger>,
    pub episodes: Vec<Episode>,
    /// Looking does not reveal these relations, and the `opaque` things hide what they hold.
    pub unseen: Vec<RelationId>,
    pub opaque: Vec<EntityId>,
    /// Each of these actions sets the first beliefs of its character.
    pub beliefs: Vec<(EntityId, usize)>,
    pub views: Vec<String>,
    pub tones: Vec<Tone>,
    /// By these two actions, an intervention moves a thing and removes one.
    pub moving: usize,
    pub removing: usize,
    /// These reactions are only for play, and so is `every-step` if the story `stops_clock`.
    pub left_out: Vec<usize>,
    pub stops_clock: bool,
    pub settings: Settings,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub appraisal: Appraisal,
    pub facilitator: Facilitator,
    /// Every emotion falls by one in this many seconds.
    pub fade: u32,
    /// A story may last at most this many seconds.
    pub longest: u32,
    /// A character looks for a lost thing in this many places.
    pub patience: usize,
}

impl Default for Settings {
    fn default() -> Self {
        let (appraisal, facilitator) = Default::default();
        Self { appraisal, facilitator, fade: 10, longest: 900, patience: 2 }
    }
}

/// A form says how an action is taken in a story.
#[derive(Clone, Debug, Default)]
pub(crate) struct Form {
    /// This is the level's action that it is a form of, or `None` for one that no character performs.
    pub base: Option<usize>,
    pub view: Option<String>,
    pub outcome: Option<Outcome>,
    pub seconds: u32,
    /// The action happens in its actor's mind.
    pub interprets: bool,
    /// Each hearer's beliefs are changed by the action that stands beside them.
    pub suggests: Vec<(Term, usize)>,
    /// This is the caption of a try that fails.
    pub thwarted: Option<Vec<Say>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    pub name: String,
    pub weight: u32,
    /// Characters plan for this outcome, which is the action's first.
    pub is_meant: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Goal {
    pub name: String,
    pub span: Span,
    /// The first parameter stands for whose goal it is.
    pub parameters: Vec<Parameter>,
    /// This relation says that a character wants the goal.
    pub wanted: Option<RelationId>,
    pub importance: i32,
    pub when: Condition,
    /// This must have held at some time.
    pub once: Condition,
    pub until: Condition,
    pub fails: Condition,
    /// The goal is refined into these. With none, it is planned for.
    pub by: Vec<usize>,
    /// A plan for the goal may use these of the level's actions, besides walking.
    pub using: Option<Vec<usize>>,
    /// These words follow "to", as in "to escape".
    pub says: Option<Vec<Say>>,
}

impl Goal {
    /// Returns a goal that has nothing but `until`.
    pub fn reaching(name: &str, until: Condition, span: &Span) -> Self {
        let (parameters, wanted, when, once, by, using, says) = Default::default();
        let (name, span, fails) = (name.to_owned(), span.clone(), Condition::Any(Vec::new()));
        Self { name, span, parameters, wanted, importance: 5, when, once, until, fails, by, using, says }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Ending {
    pub name: String,
    pub when: Condition,
    /// The ending is tested only once nothing more happens.
    pub at_rest: bool,
    pub says: Option<Vec<Say>>,
}

/// A staging is a move of the facilitator's: any one binding of any one of these actions.
pub(crate) type Staging = Vec<usize>;

#[derive(Clone, Debug)]
pub(crate) struct Trigger {
    pub priority: i32,
    pub when: Condition,
    /// At least this many seconds must have passed since the episode began.
    pub after: u32,
    pub stagings: Vec<Staging>,
}

#[derive(Clone, Debug)]
pub(crate) struct Episode {
    pub needs: Condition,
    /// The opener brings on the cast with their goals, and the closer takes those goals back. Both are actions.
    pub opener: usize,
    pub closer: usize,
    pub introduction: Vec<Staging>,
    pub triggers: Vec<Trigger>,
    pub until: Condition,
}

#[derive(Clone, Debug)]
pub(crate) struct Tone {
    pub names: Vec<String>,
    /// These two are the actions for a voice from nowhere, and for one of the cast. The hearer is their first
    /// parameter.
    pub voiced: usize,
    pub spoken: usize,
}

impl StorySpec {
    /// Returns the level's rules as a story plays them.
    pub fn rules(&self, own: &Rules) -> Rules {
        let mut rules = own.clone();
        rules.actions.extend(self.actions.iter().cloned());
        self.left_out.iter().for_each(|&reaction| rules.reactions[reaction].when = Condition::Any(Vec::new()));
        rules.every_step.retain(|_| !self.stops_clock);
        rules
    }

    /// Returns whether one planner moves the whole cast.
    pub fn is_plotted(&self) -> bool {
        !(self.constraints.is_empty() && self.inferences.is_empty())
    }
}

/// Returns who takes a step with this binding. One that names no character first is a hero's.
pub(crate) fn performer(rules: &Rules, binding: &[EntityId]) -> EntityId {
    binding.first().copied().filter(|&first| rules.entity(first).sort == Sort::Character).unwrap_or(rules.heroes[0])
}
