//! The nodes of a behaviour tree.

use crate::film::kit::Name;

pub(super) enum Node {
    Sequence(Vec<Node>),
    Selector(Vec<Node>),
    Parallel(Vec<Node>),
    /// With no count, for ever.
    Loop(Option<u32>, Box<Node>),
    Assert(Test),
    Wait(Wait),
    Set(Vec<(String, String)>),
    Tree(Name),
    Cut(Cut),
    /// With no seconds, it takes the length of a shot.
    Move(Move, Option<f32>),
}

pub(super) struct Test {
    pub is_negated: bool,
    pub key: Name,
    /// With none, any value but `no` will do.
    pub value: Option<String>,
}

pub(super) enum Wait {
    Seconds(f32),
    Shot,
    Until(Test),
}

#[derive(Clone, Default)]
pub(super) struct Cut {
    /// The best first.
    pub idioms: Vec<Name>,
    /// With none, all who take part.
    pub on: Vec<Name>,
    pub mount: Mount,
    pub lens: Option<f32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Mount {
    #[default]
    Still,
    /// It turns to keep its subject where it is in the frame.
    Pan,
    /// It goes along with its subject.
    Track,
}

#[derive(Clone, Debug)]
pub(super) enum Move {
    /// Degrees to the left, or with none, as far as the subject.
    Pan(Option<f32>),
    Tilt(Option<f32>),
    /// Metres right, forward and up.
    Track(glam::Vec3),
    Zoom(f32),
    /// On a role, with so much of the style's blur.
    Focus(Name, f32),
}

impl Node {
    /// Itself, and all below it.
    pub fn all(&self) -> Vec<&Node> {
        let children = match self {
            Node::Sequence(children) | Node::Selector(children) | Node::Parallel(children) => &children[..],
            Node::Loop(_, child) => std::slice::from_ref(&**child),
            _ => &[],
        };
        [self].into_iter().chain(children.iter().flat_map(Node::all)).collect()
    }
}
