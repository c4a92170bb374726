//! Names the ways in which a level file and a PDDL task differ once both are rules. Each reader decides them, and the
//! defaults are those of a level file.

/// The semantics say how the rules are played.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Semantics {
    /// The parameters of one declaration stand for different entities, rooms aside.
    pub distinct_parameters: bool,
    /// An action's first parameter is its actor, and the player may act only for heroes. Otherwise every step is the
    /// player's, and any parameter may be the actor.
    pub actor_comes_first: bool,
    /// Heroes walk through doors, in `go` and `cross` steps. Otherwise the doors are only scenery.
    pub walkable_doors: bool,
    /// The rules read and write where things are. Otherwise places only depict what some relations say.
    pub built_in_places: bool,
    /// No step may follow a win or a game over. Otherwise a plan may go on past the goal.
    pub outcome_ends_play: bool,
}

impl Semantics {
    pub const PDDL: Self = Self {
        distinct_parameters: false,
        actor_comes_first: false,
        walkable_doors: false,
        built_in_places: false,
        outcome_ends_play: false,
    };
}

impl Default for Semantics {
    fn default() -> Self {
        Self {
            distinct_parameters: true,
            actor_comes_first: true,
            walkable_doors: true,
            built_in_places: true,
            outcome_ends_play: true,
        }
    }
}

/// The notation is the language that the rules are written in. Messages quote them in it, and repairs edit their text
/// in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Notation {
    /// Facts are phrases in YAML, such as `gate is open`.
    #[default]
    Yaml,
    /// Facts are bracketed, such as `(open gate)`.
    Pddl,
}

impl Notation {
    /// Negates a fact that is written in this notation.
    pub fn negated(self, fact: &str) -> String {
        match (self, fact.split_once(" is ")) {
            (Self::Pddl, _) => format!("(not {fact})"),
            (Self::Yaml, Some((subject, relation))) => format!("{subject} is not {relation}"),
            (Self::Yaml, None) => format!("not {fact}"),
        }
    }

    /// Names the sections that state conditions and effects outside any action, door or reaction.
    pub fn global_sections(self) -> &'static str {
        match self {
            Self::Yaml => "`facts`, `every-step`, `goal` or `fail`",
            Self::Pddl => "the goal",
        }
    }

    /// Names what can make a fact true when no action, door or reaction does.
    pub fn implicit_cause(self) -> &'static str {
        match self {
            Self::Yaml => "`every-step`",
            Self::Pddl => "its `:derived` rule",
        }
    }

    /// Returns whether one file is the level itself, so that messages need not name it. PDDL has a domain and a
    /// problem.
    pub fn has_main_file(self) -> bool {
        self == Self::Yaml
    }

    /// Returns whether an action's name ends in the type of its object, as `shoot-person` does, and not in the object's
    /// name.
    pub fn names_actions_by_type(self) -> bool {
        self == Self::Pddl
    }
}

/// The scale is how large the task is likely to be. It decides how the task is grounded, and how much is searched for
/// by default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Scale {
    /// A designer wrote the task. Every step can be grounded, even one that is never possible, and the solutions can be
    /// listed.
    #[default]
    Designed,
    /// The task may be a planning benchmark, which is made to be big. One good plan stands for its solutions.
    Benchmark,
}
