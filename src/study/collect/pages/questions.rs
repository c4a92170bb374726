//! Shows one part of the questionnaire as a form, and reads that form back.
//!
//! Fields go by the numbers of questions and options, since an id might hint at its answer.

use maud::{Markup, html};

use super::Pages;
use crate::study::collect::participants::{Answers, Draft};
use crate::study::collect::{Item, Kind, Questionnaire, SCALE};

const MAX_CHARACTERS: usize = 4000;

pub(in crate::study::collect) struct Questions<'a> {
    questionnaire: &'a Questionnaire,
    part: usize,
}

/// Says why a part comes back to its sender.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::study::collect) enum Refusal {
    Faults,
    /// The form had answers that another tab has since changed.
    Outdated,
}

impl<'a> Questions<'a> {
    pub fn of(questionnaire: &'a Questionnaire, part: usize) -> Option<Self> {
        (part < questionnaire.parts.len()).then_some(Self { questionnaire, part })
    }

    fn numbered(&self) -> impl Iterator<Item = (usize, &'a Item)> {
        let parts = &self.questionnaire.parts;
        let before: usize = parts[..self.part].iter().map(|part| part.questions.len()).sum();
        (before + 1..).zip(&parts[self.part].questions)
    }

    /// Returns what was filled in, right or wrong, or `None` if the form is that of another part.
    pub fn read(&self, fields: &[(String, String)]) -> Option<Draft> {
        let values = |name: String| fields.iter().filter(move |field| field.0 == name).map(|field| field.1.as_str());
        values("part".to_owned()).next().filter(|part| part.parse() == Ok(self.part + 1))?;
        let given = |(number, item): (usize, &Item)| {
            let values = Vec::from_iter(values(format!("q{number}")));
            let answers = match item.kind {
                Kind::Number | Kind::Text => values.first().map(|text| tidied(text)).into_iter().collect(),
                _ => {
                    let is_chosen = |number: &usize| values.contains(&number.to_string().as_str());
                    Vec::from_iter((1..).zip(offered(item)).filter(|(at, _)| is_chosen(at)).map(|(_, answer)| answer))
                }
            };
            (item.id.clone(), answers.into_iter().filter(|answer| !answer.is_empty()).collect())
        };
        let changed_at = |(number, item): (usize, &Item)| {
            Some((item.id.clone(), values(format!("t{number}")).next()?.parse().ok()?))
        };
        let (answers, changed_at) = (self.numbered().map(given), self.numbered().filter_map(changed_at));
        Some(Draft { answers: answers.collect(), changed_at: changed_at.collect() })
    }

    pub fn accepts(&self, answers: &Answers) -> bool {
        self.numbered().all(|(_, item)| fault(item, given(answers, item)).is_none())
    }

    pub fn page(&self, tag: &str, draft: &Draft, refusal: Option<Refusal>) -> String {
        let fields = Vec::from_iter(self.numbered().map(|(number, item)| {
            let (given, changed_at) = (given(&draft.answers, item), draft.changed_at.get(&item.id));
            let fault = fault(item, given).filter(|_| refusal.is_some());
            Field { number, item, given, changed_at: changed_at.copied().unwrap_or(0), fault }
        }));
        let pages = Pages { questionnaire: self.questionnaire, tag };
        let (part, parts) = (self.part + 1, self.questionnaire.parts.len());
        let is_outdated = refusal == Some(Refusal::Outdated);
        let body = html! {
            p.aside { "Part " (part) " of " (parts) ". Once you go on, you cannot change these answers." }
            form method="post" action=(pages.address("answers")) autocomplete="off" {
                @if is_outdated || fields.iter().any(|field| field.fault.is_some()) { (faults(&fields, is_outdated)) }
                input type="hidden" name="part" value=(part);
                @for field in &fields { (field.html()) }
                button { @if part == parts { "Finish" } @else { "Next part" } }
            }
            (pages.leave_form())
        };
        let title = self.questionnaire.parts[self.part].title.trim();
        pages.page(&format!("part {part}"), if title.is_empty() { "Questions" } else { title }, body)
    }
}

fn given<'a>(answers: &'a Answers, item: &Item) -> &'a [String] {
    answers.get(&item.id).map_or(&[], Vec::as_slice)
}

/// Returns the answers that can be ticked, as they are stored.
fn offered(item: &Item) -> Vec<String> {
    match item.kind {
        Kind::Scale => (1..=SCALE.len()).map(|point| point.to_string()).collect(),
        _ => item.kind.options().to_vec(),
    }
}

/// Cleans a typed text. One that is too long keeps enough for its writer to shorten it.
fn tidied(text: &str) -> String {
    let kept = text.chars().filter(|&c| !c.is_control() || matches!(c, '\n' | '\t')).take(2 * MAX_CHARACTERS);
    String::from_iter(kept).trim().to_owned()
}

fn fault(item: &Item, given: &[String]) -> Option<&'static str> {
    match (&item.kind, given) {
        (_, []) => (!item.is_optional).then_some("Please answer this question."),
        (Kind::Choice(_) | Kind::Scale, [_, _, ..]) => Some("Please choose one answer."),
        (Kind::Number, [text]) if !text.parse().is_ok_and(f64::is_finite) => Some("Please give a number in digits."),
        (_, [text]) if text.chars().count() > MAX_CHARACTERS => Some("Please shorten this answer."),
        _ => None,
    }
}

fn faults(fields: &[Field], is_outdated: bool) -> Markup {
    html! {
        div.faults role="alert" tabindex="-1" autofocus {
            b { "This part has not been sent yet." }
            ul {
                @if is_outdated {
                    li { "You changed some answers in another tab. They are now shown here. Please check them." }
                }
                @for field in fields {
                    @if let Some(fault) = field.fault {
                        li { a href={ "#" (field.name()) } { "Question " (field.number) } ": " (fault) }
                    }
                }
            }
        }
    }
}

/// One question of a form, with what has been filled in so far.
struct Field<'a> {
    number: usize,
    item: &'a Item,
    given: &'a [String],
    changed_at: i64,
    fault: Option<&'static str>,
}

impl Field<'_> {
    fn name(&self) -> String {
        format!("q{}", self.number)
    }

    fn html(&self) -> Markup {
        let (name, kind, is_required) = (self.name(), &self.item.kind, !self.item.is_optional);
        let typed = self.given.join("\n");
        html! {
            @if matches!(kind, Kind::Number | Kind::Text) {
                div.question data-number=(self.number) data-changed=(self.changed_at) {
                    label for=(name) { (self.label()) }
                    @if matches!(kind, Kind::Number) {
                        input type="number" step="any" id=(name) name=(name) required[is_required] value=(typed);
                    } @else {
                        textarea id=(name) name=(name) required[is_required] rows="3" maxlength=(MAX_CHARACTERS)
                            dir="auto" { (typed) }
                    }
                }
            } @else {
                fieldset.question data-number=(self.number) data-changed=(self.changed_at) id=(name) {
                    legend { (self.label()) }
                    div class={ "options " (kind.word()) } { (self.options()) }
                }
            }
        }
    }

    fn label(&self) -> Markup {
        let remark = match (&self.item.kind, self.item.is_optional) {
            (Kind::Choices(_), true) => Some("Optional. Choose all that apply."),
            (Kind::Choices(_), false) => Some("Choose all that apply."),
            (_, is_optional) => is_optional.then_some("Optional."),
        };
        html! {
            (self.number) ". " bdi { (self.item.text) }
            @if let Some(remark) = remark { " " small { (remark) } }
            // Within the label, a screen reader says the fault along with the question.
            @if let Some(fault) = self.fault { " " strong { (fault) } }
        }
    }

    fn options(&self) -> Markup {
        let (is_scale, is_multiple) = (self.item.kind == Kind::Scale, matches!(self.item.kind, Kind::Choices(_)));
        // On a checkbox, `required` would ask for that very one.
        let (input, is_required) = if is_multiple { ("checkbox", false) } else { ("radio", !self.item.is_optional) };
        html! {
            @for (at, answer) in offered(self.item).iter().enumerate() {
                label {
                    input type=(input) name=(self.name()) required[is_required] value=(at + 1)
                        checked[self.given.contains(answer)];
                    span { @if is_scale { b { (answer) } " " (SCALE[at]) } @else { (answer) } }
                }
            }
        }
    }
}
