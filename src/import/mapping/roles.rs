//! Lists what a part of a map can be, and what its fields can say, with the words that a mapping file has for each.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Role {
    Start,
    Exit,
    Room,
    Wall,
    /// Where a map has floors, there is no way off them.
    Floor,
    /// An open tile is no wall, even on a layer of walls.
    Open,
    Door,
    Key,
    Item,
    Switch,
    Trigger,
    Relay,
    Chest,
    Enemy,
    Person,
    Teleporter,
    Stairs,
    Ignored,
}

/// Says what a field is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Meaning {
    Locked,
    Key,
    KeyCount,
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
    Type,
    Name,
    Channel,
    Ignored,
}

#[rustfmt::skip]
pub(crate) const ROLES: &[(&str, Role)] = &[
    ("start", Role::Start), ("exit", Role::Exit), ("room", Role::Room), ("wall", Role::Wall), ("floor", Role::Floor),
    ("open", Role::Open), ("door", Role::Door), ("key", Role::Key), ("item", Role::Item), ("switch", Role::Switch),
    ("trigger", Role::Trigger), ("relay", Role::Relay), ("chest", Role::Chest), ("enemy", Role::Enemy),
    ("person", Role::Person), ("teleporter", Role::Teleporter), ("stairs", Role::Stairs), ("ignored", Role::Ignored),
];
#[rustfmt::skip]
pub(crate) const MEANINGS: &[(&str, Meaning)] = &[
    ("locked", Meaning::Locked), ("key", Meaning::Key), ("open", Meaning::Open), ("contents", Meaning::Contents),
    ("targets", Meaning::Targets), ("destination", Meaning::Destination), ("type", Meaning::Type),
    ("name", Meaning::Name), ("channel", Meaning::Channel), ("key-count", Meaning::KeyCount),
    ("one-way", Meaning::OneWay), ("direction", Meaning::Direction), ("shuts", Meaning::Shuts),
    ("toggles", Meaning::Toggles), ("effect", Meaning::Effect), ("ignored", Meaning::Ignored),
];

impl Role {
    pub fn word(self) -> &'static str {
        ROLES.iter().find(|(_, role)| *role == self).map_or("", |(word, _)| word)
    }

    pub fn is_item(self) -> bool {
        matches!(self, Role::Key | Role::Item)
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
        matches!(self, Role::Switch | Role::Trigger | Role::Enemy)
    }
}
