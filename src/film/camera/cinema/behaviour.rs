//! Runs a behaviour tree, a tick at a time. Knows nothing of lenses: its leaves ask an `Agent`.

use super::node::{Cut, Move, Node, Test, Wait};
use super::tree::Trees;
use crate::base::yaml::keyword;
use crate::film::camera::ticks::EPSILON;
use crate::film::kit::Name;

/// A tree that visits more nodes in one tick, or goes deeper, fails. Only names from the blackboard can make one.
const MAX_VISITS: usize = 2000;
const MAX_DEPTH: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Success,
    Failure,
    Running,
}

pub(super) trait Agent {
    fn now(&self) -> f32;
    fn shot_seconds(&self) -> f32;
    fn read(&self, key: &str) -> Option<String>;
    fn write(&mut self, key: &str, value: &str);
    /// Takes a new shot. `path` names the trees that led to it.
    fn cut(&mut self, cut: &Cut, path: &[String]) -> Status;
    /// Starts a camera move, and returns whether there is room for it.
    fn start(&mut self, movement: &Move, seconds: f32) -> bool;

    /// Returns the words that a name stands for: itself, or with a `$`, those on the blackboard.
    fn resolve(&self, name: &Name) -> Vec<String> {
        match name.value.strip_prefix('$') {
            Some(key) => {
                self.read(&keyword(key)).iter().flat_map(|words| words.split(' ')).map(str::to_owned).collect()
            }
            None => vec![keyword(&name.value)],
        }
    }
}

/// How far a node has got. It is wiped when the node finishes.
#[derive(Clone, Default)]
pub(super) struct Progress {
    /// This counts the children that have run, or the turns of a loop.
    step: usize,
    since: Option<f32>,
    is_done: bool,
    children: Vec<Progress>,
}

pub(super) struct Run<'r> {
    trees: &'r Trees,
    agent: &'r mut dyn Agent,
    path: Vec<String>,
    visits: usize,
}

impl Progress {
    pub fn tick(&mut self, trees: &Trees, root: &str, agent: &mut dyn Agent) -> Status {
        let mut run = Run { trees, agent, path: Vec::new(), visits: 0 };
        trees.find(root).map_or(Status::Failure, |root| run.tick(root, self))
    }

    fn child(&mut self, index: usize) -> &mut Progress {
        self.children.resize(self.children.len().max(index + 1), Progress::default());
        &mut self.children[index]
    }
}

fn status(is_so: bool, otherwise: Status) -> Status {
    if is_so { Status::Success } else { otherwise }
}

impl Run<'_> {
    fn holds(&self, test: &Test) -> bool {
        let found = self.agent.read(&test.key.value);
        test.is_negated != found.is_some_and(|found| test.value.as_ref().map_or(found != "no", |value| *value == found))
    }

    fn has_waited(&self, progress: &mut Progress, seconds: f32) -> Status {
        status(self.agent.now() - *progress.since.get_or_insert(self.agent.now()) >= seconds - EPSILON, Status::Running)
    }

    fn tick(&mut self, node: &Node, progress: &mut Progress) -> Status {
        self.visits += 1;
        let result = match node {
            _ if self.visits > MAX_VISITS || self.path.len() > MAX_DEPTH => Status::Failure,
            Node::Sequence(children) => self.in_turn(children, progress, Status::Success),
            Node::Selector(children) => self.in_turn(children, progress, Status::Failure),
            Node::Parallel(children) => self.together(children, progress),
            Node::Loop(times, child) => self.repeat(*times, child, progress),
            Node::Assert(test) => status(self.holds(test), Status::Failure),
            Node::Wait(Wait::Seconds(seconds)) => self.has_waited(progress, *seconds),
            Node::Wait(Wait::Shot) => self.has_waited(progress, self.agent.shot_seconds()),
            Node::Wait(Wait::Until(test)) => status(self.holds(test), Status::Running),
            Node::Set(entries) => {
                entries.iter().for_each(|(key, value)| self.agent.write(key, value));
                Status::Success
            }
            Node::Tree(name) => {
                let name = self.agent.resolve(name).pop().unwrap_or_default();
                let tree = self.trees.find(&name);
                self.path.push(name);
                let result = tree.map_or(Status::Failure, |tree| self.tick(tree, progress.child(0)));
                self.path.pop();
                result
            }
            Node::Cut(cut) => self.agent.cut(cut, &self.path),
            Node::Move(movement, seconds) => {
                let seconds = seconds.unwrap_or(self.agent.shot_seconds());
                let has_room = progress.since.is_some() || self.agent.start(movement, seconds);
                if has_room { self.has_waited(progress, seconds) } else { Status::Failure }
            }
        };
        if result != Status::Running {
            *progress = Progress::default();
        }
        result
    }

    /// Goes on to the next child for as long as each ends with `going_on`.
    fn in_turn(&mut self, children: &[Node], progress: &mut Progress, going_on: Status) -> Status {
        while let Some(child) = children.get(progress.step) {
            match self.tick(child, progress.child(0)) {
                result if result == going_on => progress.step += 1,
                result => return result,
            }
        }
        going_on
    }

    /// Assertions are tested on every tick. The other children run until they succeed.
    fn together(&mut self, children: &[Node], progress: &mut Progress) -> Status {
        let mut whole = Status::Success;
        for (index, child) in children.iter().enumerate() {
            match if progress.child(index).is_done { Status::Success } else { self.tick(child, progress.child(index)) }
            {
                Status::Failure => return Status::Failure,
                Status::Running => whole = Status::Running,
                Status::Success => progress.child(index).is_done = !matches!(child, Node::Assert(_)),
            }
        }
        whole
    }

    /// A turn that takes no time is followed by the next only on the next tick.
    fn repeat(&mut self, times: Option<u32>, child: &Node, progress: &mut Progress) -> Status {
        loop {
            let is_new = progress.since.replace(self.agent.now()).is_none();
            match self.tick(child, progress.child(0)) {
                Status::Success => (progress.step, progress.since) = (progress.step + 1, None),
                result => return result,
            }
            if times.is_some_and(|times| progress.step >= times as usize) {
                return Status::Success;
            }
            if is_new {
                return Status::Running;
            }
        }
    }
}
