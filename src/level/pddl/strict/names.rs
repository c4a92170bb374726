//! Names stay as they were read, so that plans fit both tasks. Only those that Fast Downward refuses are spelt anew.

use std::collections::{BTreeMap, BTreeSet};

use crate::level::pddl::Expr;
use crate::level::pddl::plain;

/// Loose files may use these as names, but Fast Downward always takes them for keywords.
const KEYWORDS: [&str; 3] = ["-", "increase", "number"];

pub(super) struct Names {
    /// This holds every word of the task, and every name that has been made up.
    taken: BTreeSet<String>,
    respelt: BTreeMap<String, String>,
}

impl Names {
    pub fn new(definitions: [&Expr; 2]) -> Self {
        let (mut taken, mut unread) = (BTreeSet::new(), definitions.to_vec());
        while let Some(expr) = unread.pop() {
            taken.extend(expr.word().map(str::to_owned));
            unread.extend(expr.items().unwrap_or_default());
        }
        let refused = taken.iter().filter(|word| !word.is_ascii() || KEYWORDS.contains(&word.as_str()));
        let (refused, mut names) = (Vec::from_iter(refused.cloned()), Self { taken, respelt: BTreeMap::new() });
        for word in refused {
            let name = names.fresh(&word);
            names.respelt.insert(word, name);
        }
        names
    }

    pub fn of(&self, word: &str) -> String {
        self.respelt.get(word).map_or(word, String::as_str).to_owned()
    }

    /// Returns a name or a variable like `text`, which nothing else has.
    pub fn fresh(&mut self, text: &str) -> String {
        let stem = text.strip_prefix('?').map_or_else(|| plain(text), |name| format!("?{}", plain(name)));
        let mut names = [stem.clone()].into_iter().chain((2_usize..).map(|nth| format!("{stem}-{nth}")));
        names.find(|name| self.taken.insert(name.clone())).unwrap_or_default()
    }
}
