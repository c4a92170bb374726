//! Reads how an action goes in a story: its time, its variants by point of view, and its chance outcomes.

use crate::base::diagnostic::Spanned;
use crate::base::name::printed;
use crate::base::yaml::{Fields, Node};
use crate::level::reader::language::parser::Parser;
use crate::level::reader::values::{duration, named_entries};
use crate::level::rules::{Action, Condition, Effect, Term};
use crate::level::setting::Wording;
use crate::level::story_spec::{Form, Outcome};

const VARIANT_KEYS: &[&str] = &["needs", "effects", "panel", "says", "lines", "narrates", "mood"];
const OUTCOME_KEYS: &[&str] = &["chance", "effects", "panel", "says", "lines", "narrates", "mood"];
/// An interpretation that names no panel template gets this one.
const THINKING: &str = "think";

/// A layer is what a variant or an outcome adds to its action.
#[derive(Clone, Default)]
struct Layer {
    needs: Vec<Condition>,
    effects: Vec<Effect>,
    wording: Wording,
}

impl Layer {
    fn read(fields: &Fields, parser: &mut Parser) -> Self {
        let (needs, effects) = (parser.conditions(fields.items("needs")), parser.effects(fields.items("effects")));
        Layer { needs, effects, wording: parser.wording(fields) }
    }
}

/// These are the ways in which one action can go. The first variant has no point of view, and the first outcome is the
/// one meant.
pub(super) struct Variations {
    form: Form,
    variants: Vec<(Option<String>, Layer)>,
    outcomes: Vec<(Option<Outcome>, Layer)>,
    /// Each hearer comes to believe that these effects have happened.
    pub suggestions: Vec<(Term, Vec<Effect>)>,
}

impl Variations {
    /// The action's parameters must be in scope.
    pub fn read(fields: &Fields, parser: &mut Parser) -> Self {
        let form = Form {
            seconds: duration(fields, &mut parser.report),
            interprets: fields.value("interprets", Node::flag, &mut parser.report).unwrap_or(false),
            thwarted: parser.sentence(fields, "thwarted"),
            ..Form::default()
        };
        let mut variations =
            Variations { form, variants: vec![Default::default()], outcomes: Vec::new(), suggestions: Vec::new() };
        for (view, _, value) in named_entries(fields.get("variants"), &mut parser.report) {
            let (view, fields) = (printed(view), Fields::read(value, "a variant", VARIANT_KEYS, &mut parser.report));
            variations.variants.push((Some(view), Layer::read(&fields, parser)));
        }
        for (name, _, value) in named_entries(fields.get("outcomes"), &mut parser.report) {
            let fields = Fields::read(value, "an outcome", OUTCOME_KEYS, &mut parser.report);
            let weight = fields.value("chance", |node| node.whole(1..=10_000), &mut parser.report).unwrap_or(1);
            let outcome = Outcome {
                name: printed(name),
                weight: weight.unsigned_abs(),
                is_meant: variations.outcomes.is_empty(),
            };
            variations.outcomes.push((Some(outcome), Layer::read(&fields, parser)));
        }
        variations.outcomes.extend(variations.outcomes.is_empty().then(Default::default));
        for (hearer, key, value) in named_entries(fields.get("suggests"), &mut parser.report) {
            let (hearer, effects) =
                (parser.symbols.term(hearer, &key.span, &parser.report), parser.effects(value.items()));
            variations.suggestions.extend(parser.report.take(hearer).map(|hearer| (hearer, effects)));
        }
        variations
    }

    pub fn views(&self) -> impl Iterator<Item = &String> {
        self.variants.iter().filter_map(|(view, _)| view.as_ref())
    }

    /// Returns every pair of a variant and an outcome, by their indices.
    pub fn pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        (0..self.variants.len()).flat_map(|variant| (0..self.outcomes.len()).map(move |outcome| [variant, outcome]))
    }

    /// Returns the action in one variant and with one outcome. `base` is the number of the player's action.
    pub fn combine(
        &self,
        common: &Action,
        wording: &Wording,
        [variant, outcome]: [usize; 2],
        base: usize,
    ) -> (Action, Wording, Form) {
        let ((view, variant), (outcome, result)) = (&self.variants[variant], &self.outcomes[outcome]);
        let action = Action {
            needs: Condition::All([common.needs.conjuncts(), &variant.needs].concat()),
            effects: [&common.effects[..], &variant.effects, &result.effects].concat(),
            ..common.clone()
        };
        let form = Form { base: Some(base), view: view.clone(), outcome: outcome.clone(), ..self.form.clone() };
        let mut wording = result.wording.over(&variant.wording.over(wording));
        if form.interprets {
            wording.panel.get_or_insert_with(|| Spanned { value: THINKING.to_owned(), span: common.span.clone() });
            wording.lines.iter_mut().for_each(|line| line.is_thought = true);
        }
        (action, wording, form)
    }
}
