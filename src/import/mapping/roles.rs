//! Lists what a part of a map can be, and what its fields can say, with the words that a mapping file has for each.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Role {
    Start,
    Exit,
    Room,
    Wall,
    /// Where a map has floors, there is no way off them. In a side view, a floor is solid.
    Floor,
    /// An open tile is no wall, even on a layer of walls.
    Open,
    Ladder,
    /// A platform can be jumped through from below.
    Platform,
    Hazard,
    Spring,
    Door,
    Key,
    Item,
    /// A block weighs a plate down.
    Block,
    Switch,
    /// A plate works only while it is weighed down.
    Plate,
    Trigger,
    Relay,
    Chest,
    Enemy,
    Person,
    Teleporter,
    Stairs,
    Ignored,
    #[default]
    Unknown,
}

/// Says what a field is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    Locked,
    Key,
    /// A lock needs this many keys, and an item is worth this many.
    KeyCount,
    /// The field says whether a lock uses its keys up.
    UsesUp,
    /// The field says whether a lock needs all of its switches, or any.
    Switches,
    StaysOpen,
    Open,
    OneWay,
    Direction,
    Contents,
    Targets,
    Shuts,
    Toggles,
    /// The field says what is done to the targets.
    Effect,
    Destination,
    /// The field names the place at which a way arrives, within the level that it leads to.
    Arrival,
    ArrivalX,
    ArrivalY,
    JumpHeight,
    JumpLength,
    Type,
    Name,
    Channel,
    Ignored,
}

#[rustfmt::skip]
pub(crate) const ROLES: &[(&str, Role)] = &[
    ("start", Role::Start), ("exit", Role::Exit), ("room", Role::Room), ("wall", Role::Wall), ("floor", Role::Floor),
    ("open", Role::Open), ("ladder", Role::Ladder), ("platform", Role::Platform), ("hazard", Role::Hazard),
    ("spring", Role::Spring), ("door", Role::Door), ("key", Role::Key), ("item", Role::Item), ("block", Role::Block),
    ("switch", Role::Switch), ("plate", Role::Plate), ("trigger", Role::Trigger), ("relay", Role::Relay),
    ("chest", Role::Chest), ("enemy", Role::Enemy), ("person", Role::Person), ("teleporter", Role::Teleporter),
    ("stairs", Role::Stairs), ("ignored", Role::Ignored),
];
#[rustfmt::skip]
pub(crate) const MEANINGS: &[(&str, Meaning)] = &[
    ("locked", Meaning::Locked), ("key", Meaning::Key), ("key-count", Meaning::KeyCount), ("uses-up", Meaning::UsesUp),
    ("switches", Meaning::Switches), ("stays-open", Meaning::StaysOpen), ("open", Meaning::Open),
    ("one-way", Meaning::OneWay), ("direction", Meaning::Direction), ("contents", Meaning::Contents),
    ("targets", Meaning::Targets), ("opened-by", Meaning::Targets),
    ("shuts", Meaning::Shuts), ("toggles", Meaning::Toggles),
    ("effect", Meaning::Effect), ("destination", Meaning::Destination), ("arrival", Meaning::Arrival),
    ("arrival-x", Meaning::ArrivalX), ("arrival-y", Meaning::ArrivalY), ("jump-height", Meaning::JumpHeight),
    ("jump-length", Meaning::JumpLength), ("type", Meaning::Type), ("name", Meaning::Name),
    ("channel", Meaning::Channel), ("ignored", Meaning::Ignored),
];

impl Meaning {
    pub fn word(self) -> &'static str {
        MEANINGS.iter().find(|(_, meaning)| *meaning == self).map_or("", |(word, _)| word)
    }
}

impl Role {
    /// What is unknown is ignored.
    pub fn word(self) -> &'static str {
        ROLES.iter().find(|(_, role)| *role == self).map_or("ignored", |(word, _)| word)
    }

    pub fn is_terrain(self) -> bool {
        matches!(self, Role::Wall | Role::Floor | Role::Open | Role::Ladder | Role::Platform | Role::Hazard)
    }

    /// Returns whether a piece of this role is somewhere that the hero can go to.
    pub fn is_thing(self) -> bool {
        !self.is_terrain() && !matches!(self, Role::Room | Role::Spring | Role::Relay | Role::Ignored | Role::Unknown)
    }

    pub fn is_item(self) -> bool {
        matches!(self, Role::Key | Role::Item | Role::Block)
    }

    pub fn is_way(self) -> bool {
        matches!(self, Role::Door | Role::Teleporter | Role::Stairs)
    }

    pub fn can_hold(self) -> bool {
        matches!(self, Role::Chest | Role::Enemy | Role::Person | Role::Start)
    }

    pub fn can_be_locked(self) -> bool {
        self.is_way() || matches!(self, Role::Chest | Role::Exit | Role::Switch)
    }

    /// Returns whether a piece of this role can open what it is linked to.
    pub fn is_cause(self) -> bool {
        self.is_switch() || self == Role::Enemy
    }

    /// Returns whether a piece of this role is there only to open or shut something.
    pub fn is_switch(self) -> bool {
        matches!(self, Role::Switch | Role::Plate | Role::Trigger)
    }
}
