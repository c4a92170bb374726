//! The nodes of a behaviour tree.

use crate::film::kit::Name;

pub(super) enum Node {
    Sequence(Vec<Node>),
    Selector(Vec<Node>),
    Parallel(Vec<Node>),
    /// A loop with no count runs for ever.
    Loop(Option<u32>, Box<Node>),
    Assert(Test),
    Wait(Wait),
    Set(Vec<(String, String)>),
    Tree(Name),
    Cut(Cut),
    /// A move with no seconds takes the length of a shot.
    Move(Move, Option<f32>),
}

pub(super) struct Test {
    pub is_negated: bool,
    pub key: Name,
    /// If no value is given, any but `no` will do.
    pub value: Option<String>,
}

pub(super) enum Wait {
    Seconds(f32),
    Shot,
    Until(Test),
}

#[derive(Clone, Default)]
pub(super) struct Cut {
    /// The best idiom comes first.
    pub idioms: Vec<Name>,
    /// If no role is given, the shot is of all who take part.
    pub on: Vec<Name>,
    pub mount: Mount,
    pub lens: Option<f32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Mount {
    #[default]
    Still,
    /// The camera turns to keep its subject where it is in the frame.
    Pan,
    /// The camera goes along with its subject.
    Track,
}

#[derive(Clone, Debug)]
pub(super) enum Move {
    /// The camera turns so many degrees to the left, or with none, as far as the subject.
    Pan(Option<f32>),
    Tilt(Option<f32>),
    /// The camera moves so many metres right, forward and up.
    Track(glam::Vec3),
    Zoom(f32),
    /// The camera focuses on a role, with this fraction of the style's blur.
    Focus(Name, f32),
}

impl Node {
    /// Lists the node itself, and all below it.
    pub fn all(&self) -> Vec<&Node> {
        let children = match self {
            Node::Sequence(children) | Node::Selector(children) | Node::Parallel(children) => &children[..],
            Node::Loop(_, child) => std::slice::from_ref(&**child),
            _ => &[],
        };
        [self].into_iter().chain(children.iter().flat_map(Node::all)).collect()
    }
}
