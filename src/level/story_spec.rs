//! What a level says of its stories: goals, feelings, episodes and endings. `solve` and `check` depend on none of it.
//!
//! Whatever changes the world in a story is an action, so that the interpreter can replay it. Those that no player has
//! come after the level's own, and are named here by their index among them all.

use crate::base::diagnostic::Span;
use crate::base::name::{EntityId, Sort};
use crate::level::rules::{Action, Condition, Parameter, RelationId, Rules, Term};
use crate::level::setting::Say;

/// Emotions run from 0 to this, and liking as far below 0 too.
pub(crate) const STRONGEST: i32 = 10;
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
    /// Their sum is a character's tension.
    pub const TENSE: [Self; 5] = [Self::Distress, Self::Hope, Self::Fear, Self::Anger, Self::Shame];
    /// In the order of the variants.
    pub const NAMES: [&str; 10] =
        ["joy", "distress", "hope", "fear", "anger", "gratitude", "pride", "shame", "pity", "gloating"];
}

/// Whose feelings a character weighs in choosing among its sensible actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Appraisal {
    /// Nobody's: it chooses by chance, and leans to the shorter plan.
    #[default]
    Single,
    /// It takes what would move itself the most.
    Own,
    /// It takes what would move someone else the most.
    Others,
}

impl Appraisal {
    /// Each with its word in a level.
    pub const ALL: &[(&str, Self)] = &[("single", Self::Single), ("self", Self::Own), ("others", Self::Others)];
}

/// How the facilitator settles what is left open: episodes, first goals, the places of things, and chance outcomes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Facilitator {
    /// By lot.
    #[default]
    Chance,
    /// By what would move the characters the most.
    Impact,
}

impl Facilitator {
    /// Each with its word in a level.
    pub const ALL: &[(&str, Self)] = &[("chance", Self::Chance), ("impact", Self::Impact)];
}

#[derive(Clone, Debug, Default)]
pub(crate) struct StorySpec {
    /// Whether the level is also there to be won.
    pub has_goal: bool,
    /// The names of the heroes' actions that have several outcomes.
    pub left_to_chance: Vec<String>,
    /// Those that follow the level's own.
    pub actions: Vec<Action>,
    /// By action.
    pub forms: Vec<Form>,
    /// By door.
    pub door_seconds: Vec<u32>,
    /// By emotion.
    pub emotions: Vec<RelationId>,
    pub likes: Option<RelationId>,
    pub goals: Vec<Goal>,
    /// These three are lists of goals. The first two are in order.
    pub way_points: Vec<usize>,
    pub constraints: Vec<usize>,
    pub inferences: Vec<usize>,
    pub endings: Vec<Ending>,
    pub opening: Vec<Staging>,
    pub triggers: Vec<Trigger>,
    pub episodes: Vec<Episode>,
    /// What looking does not tell, and the things that hide what they hold.
    pub unseen: Vec<RelationId>,
    pub opaque: Vec<EntityId>,
    /// Whose first beliefs each action changes.
    pub beliefs: Vec<(EntityId, usize)>,
    pub views: Vec<String>,
    pub tones: Vec<Tone>,
    /// The actions by which an intervention moves a thing, and removes one.
    pub moving: usize,
    pub removing: usize,
    /// The reactions that are only for play, and whether `every-step` is.
    pub left_out: Vec<usize>,
    pub stops_clock: bool,
    pub settings: Settings,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub appraisal: Appraisal,
    pub facilitator: Facilitator,
    /// The seconds in which every emotion falls by one.
    pub fade: u32,
    /// The most seconds that a story may last.
    pub longest: u32,
    /// In how many places a character looks for a lost thing.
    pub patience: usize,
}

impl Default for Settings {
    fn default() -> Self {
        let (appraisal, facilitator) = Default::default();
        Self { appraisal, facilitator, fade: 10, longest: 900, patience: 2 }
    }
}

/// How an action is taken in a story.
#[derive(Clone, Debug, Default)]
pub(crate) struct Form {
    /// The level's action that it is a form of. `None` for one that no character performs.
    pub base: Option<usize>,
    pub view: Option<String>,
    pub outcome: Option<Outcome>,
    pub seconds: u32,
    /// It happens in its actor's mind.
    pub interprets: bool,
    /// Whose beliefs it changes, and the action that says how.
    pub suggests: Vec<(Term, usize)>,
    /// The caption of a try that fails.
    pub thwarted: Option<Vec<Say>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    pub name: String,
    pub weight: u32,
    /// The first is the one that is planned for.
    pub is_meant: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Goal {
    pub name: String,
    pub span: Span,
    /// The first stands for whose goal it is.
    pub parameters: Vec<Parameter>,
    /// The fact that a character wants it.
    pub wanted: Option<RelationId>,
    pub importance: i32,
    pub when: Condition,
    /// What must have held at some time.
    pub once: Condition,
    pub until: Condition,
    pub fails: Condition,
    /// The goals that it is refined into. With none, it is planned for.
    pub by: Vec<usize>,
    /// The level's actions that a plan for it may use, besides walking.
    pub using: Option<Vec<usize>>,
    /// What follows "to".
    pub says: Option<Vec<Say>>,
}

impl Goal {
    /// One that has no more to it than `until`.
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
    /// It is tested only once nothing more happens.
    pub at_rest: bool,
    pub says: Option<Vec<Say>>,
}

/// A move of the facilitator's: any one binding of any one of these actions.
pub(crate) type Staging = Vec<usize>;

#[derive(Clone, Debug)]
pub(crate) struct Trigger {
    pub priority: i32,
    pub when: Condition,
    /// The least seconds since its episode began.
    pub after: u32,
    pub stagings: Vec<Staging>,
}

#[derive(Clone, Debug)]
pub(crate) struct Episode {
    pub needs: Condition,
    /// The actions that bring on its cast with their goals, and that take those goals back.
    pub opener: usize,
    pub closer: usize,
    pub introduction: Vec<Staging>,
    pub triggers: Vec<Trigger>,
    pub until: Condition,
}

#[derive(Clone, Debug)]
pub(crate) struct Tone {
    pub names: Vec<String>,
    /// The actions for a voice from nowhere, and for one of the cast. The hearer is their first parameter.
    pub voiced: usize,
    pub spoken: usize,
}

impl StorySpec {
    /// The level's rules as a story plays them.
    pub fn rules(&self, own: &Rules) -> Rules {
        let mut rules = own.clone();
        rules.actions.extend(self.actions.iter().cloned());
        self.left_out.iter().for_each(|&reaction| rules.reactions[reaction].when = Condition::Any(Vec::new()));
        rules.every_step.retain(|_| !self.stops_clock);
        rules
    }

    /// Whether one planner moves the whole cast.
    pub fn is_plotted(&self) -> bool {
        !(self.constraints.is_empty() && self.inferences.is_empty())
    }
}

/// Who takes a step with this binding. One that names no character first is a hero's.
pub(crate) fn performer(rules: &Rules, binding: &[EntityId]) -> EntityId {
    binding.first().copied().filter(|&first| rules.entity(first).sort == Sort::Character).unwrap_or(rules.heroes[0])
}
