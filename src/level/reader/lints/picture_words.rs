//! Notices a word that the pictures heed and the rules do not: a guard who is `dead` is drawn lying, but is not `down`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use crate::base::catalog::{built_in, embedded};
use crate::base::diagnostic::{Diagnostic, Report, Span};
use crate::base::name::EntityId;
use crate::base::yaml::keyword;
use crate::level::reader::language::relations::Relations;
use crate::level::reader::language::symbols::SymbolTable;
use crate::level::reader::language::usage::Usage;
use crate::level::rules::{Condition, Effect, Fact, RelationId, Rule, Rules, Scope, Test};
use crate::level::setting::Patrol;

static RESTING_POSES: LazyLock<Vec<String>> = LazyLock::new(|| embedded(include_str!("resting-poses.yaml")));

/// Words that show in the same way look alike.
#[derive(Clone, PartialEq)]
enum Showing {
    Pose(String),
    Open,
}

/// These are the keys of an entry under the kit's `relations` that decide how it shows.
#[derive(Default, serde::Deserialize)]
#[serde(default)]
struct RelationLook {
    aliases: Vec<String>,
    pose: Option<String>,
    opens: bool,
}

#[derive(serde::Deserialize)]
struct KitFile {
    relations: BTreeMap<String, RelationLook>,
}

/// Returns how the built-in kit shows each word.
fn showings() -> BTreeMap<String, Showing> {
    let files = built_in("kit").filter(|file| file.name == "relations");
    let mut showings = BTreeMap::new();
    for (name, look) in files.flat_map(|file| embedded::<KitFile>(file.text).relations) {
        let showing = look.pose.map(Showing::Pose).or(look.opens.then_some(Showing::Open));
        showings.extend(look.aliases.iter().chain([&name]).filter_map(|word| Some((keyword(word), showing.clone()?))));
    }
    showings
}

fn relations_tested(condition: &Condition) -> BTreeSet<RelationId> {
    let relation = |test: &Test| if let Test::Fact(Fact::Holds(phrase)) = test { Some(phrase.relation) } else { None };
    condition.tests().into_iter().filter_map(|test| relation(&test.value)).collect()
}

/// Returns each relation that `effects` make true, with each subject that it may have.
fn facts_set(effects: &[Effect], scope: &Scope) -> BTreeSet<(RelationId, EntityId)> {
    let mut facts = BTreeSet::new();
    for (effect, scope) in Effect::leaves(effects, scope) {
        if let Effect::Add(Fact::Holds(phrase)) = effect {
            facts.extend(scope.members(&phrase.terms[0]).iter().map(|&subject| (phrase.relation, subject)));
        }
    }
    facts
}

pub(crate) struct PictureWords<'a> {
    pub rules: &'a Rules,
    pub symbols: &'a SymbolTable,
    pub relations: &'a Relations,
    pub usage: &'a Usage,
    pub patrols: &'a [Patrol],
    /// A patrol goes on while this holds.
    pub on_patrol: &'a Condition,
}

impl PictureWords<'_> {
    /// Warns only about the level's own facts and rules, and not about those that it includes.
    pub fn warn(&self, report: &mut Report) {
        if self.patrols.is_empty() && !self.usage.has_library_words() {
            return;
        }
        let (rules, showings) = (self.rules, showings());
        let own = rules.all().filter(|&rule| rules.span_of(rule).inclusion().is_none());
        let lists = own.map(|rule| (rules.effects_of(rule), rules.scope_of(rule), Some(rules.span_of(rule))));
        let mut warnings = Vec::new();
        for (effects, scope, rule) in lists.chain([(&rules.facts[..], Scope::default(), None)]) {
            let set = facts_set(effects, &scope);
            for &(word, subject) in &set {
                let name = &rules.relation(word).name;
                if showings.contains_key(&keyword(name)) && !self.relations.is_optional(name) {
                    let with_it = self.with_consequences(&set, subject);
                    let warning = self
                        .unheeded(word, subject, &with_it, &showings)
                        .or_else(|| self.walks_on(word, subject, &with_it, &showings));
                    warnings.extend(warning.map(|warning| (word, warning, rule.cloned())));
                }
            }
        }
        let mut told = BTreeSet::new();
        for (word, warning, rule) in warnings.into_iter().filter(|(word, ..)| told.insert(*word)) {
            let place: Option<Span> = self.usage.where_set(word, rule.as_ref()).or(rule);
            report.add(place.iter().fold(warning, Diagnostic::at));
        }
    }

    /// Returns what `set` makes true of `subject`, and what the reactions to that may make true.
    fn with_consequences(&self, set: &BTreeSet<(RelationId, EntityId)>, subject: EntityId) -> BTreeSet<RelationId> {
        let about = |set: &BTreeSet<(RelationId, EntityId)>| {
            BTreeSet::from_iter(set.iter().filter(|(_, other)| *other == subject).map(|(relation, _)| *relation))
        };
        let mut words = about(set);
        for (index, reaction) in self.rules.reactions.iter().enumerate() {
            if !relations_tested(&reaction.when).is_disjoint(&words) {
                words.extend(about(&facts_set(&reaction.effects, &self.rules.scope_of(Rule::Reaction(index)))));
            }
        }
        words
    }

    /// Warns of a word that looks like one which a library tests of `subject`.
    fn unheeded(
        &self,
        word: RelationId,
        subject: EntityId,
        with_it: &BTreeSet<RelationId>,
        showings: &BTreeMap<String, Showing>,
    ) -> Option<Diagnostic> {
        let name = |relation: RelationId| &self.rules.relation(relation).name;
        let showing = |relation: RelationId| showings.get(&keyword(name(relation)));
        let heeded = Vec::from_iter(
            self.usage.library_words_for(subject, self.symbols).filter(|&other| showing(other) == showing(word)),
        );
        let meant = heeded.first().filter(|_| heeded.iter().all(|other| !with_it.contains(other)))?;
        let (word, meant, subject) = (name(word), name(*meant), &self.rules.entity(subject).name);
        let warning = format!("`{subject}` will look `{word}`, but the library heeds only `{meant}`");
        let hint = format!("also make it `{meant}`, or list `{word}` under `optional` if it is only for show");
        Some(Diagnostic::warning(warning).hint(hint))
    }

    /// Warns of a word that lays someone low, and does not stop their patrol.
    fn walks_on(
        &self,
        word: RelationId,
        subject: EntityId,
        with_it: &BTreeSet<RelationId>,
        showings: &BTreeMap<String, Showing>,
    ) -> Option<Diagnostic> {
        let (word, name) = (&self.rules.relation(word).name, &self.rules.entity(subject).name);
        let is_resting =
            matches!(showings.get(&keyword(word)), Some(Showing::Pose(pose)) if RESTING_POSES.contains(pose));
        let patrols = self.patrols.iter().any(|patrol| patrol.who == subject);
        (is_resting && patrols && relations_tested(self.on_patrol).is_disjoint(with_it)).then(|| {
            Diagnostic::warning(format!("`{name}` will look `{word}`, but stays on patrol"))
                .hint(format!("add `who is not {word}` to `on-patrol`"))
        })
    }
}
