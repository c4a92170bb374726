//! How an action goes in a story: its time, its variants by point of view, and its chance outcomes.

use super::Reader;
use crate::base::diagnostic::{Diagnostic, Span, Spanned};
use crate::base::name::printed;
use crate::base::yaml::{Fields, Node};
use crate::level::rules::{Action, Condition, Effect, Fact, Term};
use crate::level::setting::Wording;
use crate::level::story_spec::{Form, Outcome};

const VARIANT_KEYS: &[&str] = &["needs", "effects", "panel", "says", "lines", "narrates", "mood"];
const OUTCOME_KEYS: &[&str] = &["chance", "effects", "panel", "says", "lines", "narrates", "mood"];
const THINKING: &str = "think";
const USUAL_SECONDS: u32 = 4;
/// A day.
pub(super) const MAX_SECONDS: i32 = 86_400;

/// What a variant or an outcome adds to its action.
#[derive(Clone, Default)]
struct Layer {
    needs: Vec<Condition>,
    effects: Vec<Effect>,
    wording: Wording,
}

pub(super) struct Manner {
    form: Form,
    variants: Vec<(Option<String>, Layer)>,
    outcomes: Vec<(Option<Outcome>, Layer)>,
    suggestions: Vec<(Term, Vec<Effect>)>,
}

impl Reader {
    pub(super) fn seconds(&mut self, fields: &Fields, key: &str) -> Option<u32> {
        fields.value(key, |node| node.whole(1..=MAX_SECONDS), &mut self.report).map(i32::unsigned_abs)
    }

    pub(super) fn duration(&mut self, fields: &Fields) -> u32 {
        self.seconds(fields, "takes").unwrap_or(USUAL_SECONDS)
    }

    /// With the action's parameters in scope.
    pub(super) fn manner(&mut self, fields: &Fields) -> Manner {
        let form = Form {
            seconds: self.duration(fields),
            interprets: fields.value("interprets", Node::flag, &mut self.report).unwrap_or(false),
            thwarted: self.sentence(fields, "thwarted"),
            ..Form::default()
        };
        let mut manner =
            Manner { form, variants: vec![Default::default()], outcomes: Vec::new(), suggestions: Vec::new() };
        for (view, _, value) in self.section(fields.get("variants")) {
            let (view, fields) = (printed(view), Fields::read(value, "a variant", VARIANT_KEYS, &mut self.report));
            self.story_spec.views.extend((!self.story_spec.views.contains(&view)).then(|| view.clone()));
            manner.variants.push((Some(view), self.layer(&fields)));
        }
        for (name, _, value) in self.section(fields.get("outcomes")) {
            let fields = Fields::read(value, "an outcome", OUTCOME_KEYS, &mut self.report);
            let weight = fields.value("chance", |node| node.whole(1..=10_000), &mut self.report).unwrap_or(1);
            let outcome =
                Outcome { name: printed(name), weight: weight.unsigned_abs(), is_meant: manner.outcomes.is_empty() };
            manner.outcomes.push((Some(outcome), self.layer(&fields)));
        }
        manner.outcomes.extend(manner.outcomes.is_empty().then(Default::default));
        for (hearer, key, value) in self.section(fields.get("suggests")) {
            let (hearer, effects) = (self.term(hearer, &key.span), self.effects(value.items()));
            manner.suggestions.extend(self.report.take(hearer).map(|hearer| (hearer, effects)));
        }
        manner
    }

    fn layer(&mut self, fields: &Fields) -> Layer {
        let (needs, effects) = (self.conditions(fields.items("needs")), self.effects(fields.items("effects")));
        Layer { needs, effects, wording: self.wording(fields) }
    }

    /// The level's own action is that of no point of view, with the first outcome.
    pub(super) fn add_action(&mut self, common: &Action, wording: &Wording, manner: &Manner) {
        let (action, wording, form) = formed(common, wording, manner, [0, 0], self.rules.actions.len());
        self.rules.actions.push(action);
        self.setting.actions.push(wording);
        self.story_spec.forms.push(form);
    }

    /// Once all of the level's own actions have their places.
    pub(super) fn add_other_forms(&mut self, base: usize, common: &Action, wording: &Wording, manner: &Manner) {
        for (hearer, effects) in &manner.suggestions {
            let action =
                Action { name: format!("{}-suggests", common.name), effects: effects.clone(), ..common.clone() };
            let index = self.add_unplayed(action, Wording::default(), Form::default());
            self.story_spec.forms[base].suggests.push((*hearer, index));
        }
        let pairs =
            (0..manner.variants.len()).flat_map(|variant| (0..manner.outcomes.len()).map(move |one| [variant, one]));
        for pair in pairs {
            let (action, wording, form) = formed(common, wording, manner, pair, base);
            if form.interprets {
                self.check_interpretation(&action.effects, &action.span);
            }
            if pair != [0, 0] {
                self.add_unplayed(
                    action,
                    wording,
                    Form { suggests: self.story_spec.forms[base].suggests.clone(), ..form },
                );
            }
        }
    }

    /// Gives its index among all actions.
    pub(super) fn add_unplayed(&mut self, action: Action, wording: Wording, form: Form) -> usize {
        self.story_spec.actions.push(action);
        self.setting.actions.push(wording);
        self.story_spec.forms.push(form);
        self.story_spec.forms.len() - 1
    }

    /// What is changed in a mind cannot be seen from outside.
    fn check_interpretation(&mut self, effects: &[Effect], span: &Span) {
        for effect in effects {
            match effect {
                Effect::Each { then, .. } => self.check_interpretation(then, span),
                Effect::Add(Fact::Holds(phrase)) | Effect::Remove(Fact::Holds(phrase)) | Effect::Assign(phrase, ..)
                    if phrase.terms[0] == Term::Parameter(0) =>
                {
                    self.story_spec
                        .unseen
                        .extend((!self.story_spec.emotions.contains(&phrase.relation)).then_some(phrase.relation));
                }
                _ => {
                    self.report
                        .add(Diagnostic::error("an interpretation can change only its actor's mind").at(span).hint(
                        "give each effect the first parameter as its subject, and move nothing; or remove `interprets`",
                    ))
                }
            }
        }
    }
}

/// `base` is the index of the level's own action.
fn formed(
    common: &Action,
    wording: &Wording,
    manner: &Manner,
    [variant, outcome]: [usize; 2],
    base: usize,
) -> (Action, Wording, Form) {
    let ((view, variant), (outcome, result)) = (&manner.variants[variant], &manner.outcomes[outcome]);
    let action = Action {
        needs: Condition::All([common.needs.conjuncts(), &variant.needs].concat()),
        effects: [&common.effects[..], &variant.effects, &result.effects].concat(),
        ..common.clone()
    };
    let form = Form { base: Some(base), view: view.clone(), outcome: outcome.clone(), ..manner.form.clone() };
    let mut wording = result.wording.over(&variant.wording.over(wording));
    if form.interprets {
        wording.panel.get_or_insert_with(|| Spanned { value: THINKING.to_owned(), span: common.span.clone() });
        wording.lines.iter_mut().for_each(|line| line.is_thought = true);
    }
    (action, wording, form)
}
