//! Reads `actions`, and numbers them together with the actions that only stories take.

mod variations;

use super::language::parser::Parser;
use super::values::{cost, folded_names, named_entries};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::name::{fold, printed};
use crate::base::yaml::{Fields, Node};
use crate::level::rules::{Action, Effect, Fact, RelationId, Sense, Term};
use crate::level::setting::Wording;
use crate::level::story_spec::Form;
use variations::Variations;

pub(super) const ACTION_KEYS: &[&str] = &[
    "with",
    "needs",
    "effects",
    "cost",
    "incidental",
    "tags",
    "panel",
    "says",
    "lines",
    "narrates",
    "mood",
    "takes",
    "interprets",
    "variants",
    "outcomes",
    "suggests",
    "thwarted",
];

/// Numbers all actions: first the player's, and then those that only stories take.
#[derive(Default)]
pub(super) struct ActionTable {
    /// An action's number is its index in both `wordings` and `forms`.
    pub wordings: Vec<Wording>,
    pub forms: Vec<Form>,
    /// These are the actions that follow the player's.
    pub unplayed: Vec<Action>,
    /// These are the points of view that any action has a variant for.
    pub views: Vec<String>,
    /// Interpretations change these relations, so looking does not reveal them.
    pub unseen: Vec<RelationId>,
}

impl ActionTable {
    /// Reads the `actions` section, and returns the player's actions with the table.
    pub fn read(section: Option<&Node>, parser: &mut Parser) -> (Vec<Action>, Self) {
        let (mut table, mut played, mut written) = (Self::default(), Vec::new(), Vec::new());
        for (name, key, value) in named_entries(section, &mut parser.report) {
            if matches!(fold(name).as_str(), "go" | "cross") {
                let error = Diagnostic::error(format!("an action cannot be named `{name}`")).at(&key.span);
                parser.report.add(error.hint("`go` and `cross` are the steps through doors: choose another name"));
            }
            let fields = Fields::read(value, "an action", ACTION_KEYS, &mut parser.report);
            let (parameters, (needs, effects, wording, variations)) = parser.scoped(fields.get("with"), |parser| {
                let (needs, effects) = (parser.all(fields.items("needs")), parser.effects(fields.items("effects")));
                (needs, effects, parser.wording(&fields), Variations::read(&fields, parser))
            });
            let action = Action {
                name: printed(name),
                parameters,
                needs,
                effects,
                cost: cost(&fields, &mut parser.report),
                charges: Vec::new(),
                incidental: fields.value("incidental", Node::flag, &mut parser.report).unwrap_or(false),
                tags: folded_names(fields.items("tags"), &mut parser.report),
                span: key.span.clone(),
            };
            // The player takes the form that has no point of view and the first outcome.
            let (own, own_wording, form) = variations.combine(&action, &wording, [0, 0], played.len());
            played.push(own);
            table.wordings.push(own_wording);
            table.forms.push(form);
            written.push((action, wording, variations));
        }
        for (base, (action, wording, variations)) in written.iter().enumerate() {
            table.add_other_forms(base, action, wording, variations, parser);
        }
        (played, table)
    }

    /// Adds an action that no character performs, and returns its number.
    pub fn add_unplayed(&mut self, action: Action, wording: Wording) -> usize {
        self.add(action, wording, Form::default())
    }

    fn add(&mut self, action: Action, wording: Wording, form: Form) -> usize {
        self.unplayed.push(action);
        self.wordings.push(wording);
        self.forms.push(form);
        self.forms.len() - 1
    }

    /// Adds the suggestions, variants and outcomes of the player's action `base`, once all of the player's have numbers.
    fn add_other_forms(
        &mut self,
        base: usize,
        common: &Action,
        wording: &Wording,
        variations: &Variations,
        parser: &mut Parser,
    ) {
        for view in variations.views() {
            self.views.extend((!self.views.contains(view)).then(|| view.clone()));
        }
        for (hearer, effects) in &variations.suggestions {
            let action =
                Action { name: format!("{}-suggests", common.name), effects: effects.clone(), ..common.clone() };
            let index = self.add_unplayed(action, Wording::default());
            self.forms[base].suggests.push((*hearer, index));
        }
        for pair in variations.pairs() {
            let (action, wording, form) = variations.combine(common, wording, pair, base);
            if form.interprets {
                self.check_interpretation(&action.effects, &action.span, parser);
            }
            if pair != [0, 0] {
                self.add(action, wording, Form { suggests: self.forms[base].suggests.clone(), ..form });
            }
        }
    }

    /// Checks that the effects change only the actor's mind, and notes that nobody else can see what they change.
    fn check_interpretation(&mut self, effects: &[Effect], span: &Span, parser: &mut Parser) {
        for effect in effects {
            match effect {
                Effect::Each { then, .. } => self.check_interpretation(then, span, parser),
                Effect::Add(Fact::Holds(phrase)) | Effect::Remove(Fact::Holds(phrase)) | Effect::Assign(phrase, ..)
                    if phrase.terms[0] == Term::Parameter(0) =>
                {
                    let is_emotion = parser.relations.sense(phrase.relation) == Sense::Emotion;
                    self.unseen.extend((!is_emotion).then_some(phrase.relation));
                }
                _ => {
                    let error = Diagnostic::error("an interpretation can change only its actor's mind").at(span);
                    let hint =
                        "give each effect the first parameter as its subject, and move nothing; or remove `interprets`";
                    parser.report.add(error.hint(hint));
                }
            }
        }
    }
}
