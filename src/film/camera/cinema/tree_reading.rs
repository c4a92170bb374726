//! Reads the nodes of a behaviour tree.

use super::node::{Cut, Move, Node, Test, Wait};
use crate::base::diagnostic::{Diagnostic, Report, Spanned};
use crate::base::yaml::{Fields, Node as Yaml, Value, keyword};
use crate::film::camera::idiom::FOCAL_LENGTHS;
use crate::film::kit::Name;

const KINDS: &[&str] = &[
    "sequence", "selector", "parallel", "loop", "assert", "wait", "set", "tree", "cut", "pan", "tilt", "track", "zoom",
    "focus",
];

pub(super) fn read(yaml: &Yaml, report: &mut Report) -> Option<Node> {
    let fields = Fields::read(yaml, "a node of a camera tree", KINDS, report);
    let [(kind, value)] = Vec::from_iter(KINDS.iter().filter_map(|&kind| Some((kind, fields.written(kind)?))))[..]
    else {
        if !fields.has_unknown_keys && yaml.entries().is_ok() {
            report.add(
                Diagnostic::error("a node has exactly one key")
                    .at(&yaml.span)
                    .hint(format!("the keys are {}", KINDS.join(", "))),
            );
        }
        return None;
    };
    let mut children = || Vec::from_iter(value.items().iter().filter_map(|child| read(child, report)));
    Some(match kind {
        "sequence" => Node::Sequence(children()),
        "selector" => Node::Selector(children()),
        "parallel" => Node::Parallel(children()),
        "loop"
            if value.entries().is_ok_and(|entries| {
                entries.iter().any(|(key, _)| key.text().is_ok_and(|key| keyword(key) == "do"))
            }) =>
        {
            let fields = Fields::read(value, "a loop", &["times", "do"], report);
            let times = fields.value("times", |node| node.whole(1..=1_000_000), report);
            let body = fields.items("do").iter().filter_map(|child| read(child, report)).collect();
            Node::Loop(times.map(|times| times as u32), Box::new(Node::Sequence(body)))
        }
        "loop" => Node::Loop(None, Box::new(Node::Sequence(children()))),
        "assert" => Node::Assert(report.take(test(value, 0))?),
        "wait" => Node::Wait(
            report.take(match value.text().map(keyword).as_deref() {
                Ok("shot") => Ok(Wait::Shot),
                Ok(text) if text.starts_with("until-") => test(value, 1).map(Wait::Until),
                _ => value
                    .within(0.0..=3600.0)
                    .map(Wait::Seconds)
                    .map_err(|error| error.hint("write seconds, `shot`, or `until` and a test")),
            })?,
        ),
        "set" => {
            let entry = |(key, value): &(Yaml, Yaml)| Ok((keyword(key.text()?), keyword(value.text()?)));
            Node::Set(report.take(value.entries().and_then(|entries| entries.iter().map(entry).collect()))?)
        }
        "tree" => Node::Tree(report.take(value.spanned_text())?),
        "cut" => Node::Cut(cut(value, report)),
        _ => movement(kind, value, report)?,
    })
}

fn test(yaml: &Yaml, skipped: usize) -> Result<Test, Diagnostic> {
    let words = Vec::from_iter(yaml.text()?.split_whitespace().skip(skipped).map(keyword));
    let (is_negated, key, value) = match Vec::from_iter(words.iter().map(String::as_str))[..] {
        [key] => (false, key, None),
        ["not", key] => (true, key, None),
        [key, "is", value] => (false, key, Some(value)),
        [key, "is", "not", value] => (true, key, Some(value)),
        _ => return Err(yaml.expected("a test").hint("write `KEY`, `not KEY`, `KEY is VALUE` or `KEY is not VALUE`")),
    };
    Ok(Test {
        is_negated,
        key: Spanned { value: key.to_owned(), span: yaml.span.clone() },
        value: value.map(str::to_owned),
    })
}

fn names(items: &[Yaml], report: &mut Report) -> Vec<Name> {
    items.iter().filter_map(|item| report.take(item.spanned_text())).collect()
}

fn cut(yaml: &Yaml, report: &mut Report) -> Cut {
    let cut = match yaml.value {
        Value::Map(_) => {
            let fields = Fields::read(yaml, "a cut", &["idiom", "on", "move", "lens"], report);
            Cut {
                idioms: names(fields.items("idiom"), report),
                on: names(fields.items("on"), report),
                mount: fields.value("move", Yaml::read, report).unwrap_or_default(),
                lens: fields.value("lens", |node| node.within(FOCAL_LENGTHS), report),
            }
        }
        _ => Cut { idioms: names(yaml.items(), report), ..Cut::default() },
    };
    if cut.idioms.is_empty() {
        report.add(
            Diagnostic::error("a cut needs an idiom").at(&yaml.span).hint("write `cut: full`, or `cut: {idiom: full}`"),
        );
    }
    cut
}

fn movement(kind: &str, yaml: &Yaml, report: &mut Report) -> Option<Node> {
    let keys: &[&str] = if kind == "focus" { &["on", "blur", "seconds"] } else { &["by", "seconds"] };
    let fields = matches!(yaml.value, Value::Map(_)).then(|| Fields::read(yaml, &format!("a `{kind}`"), keys, report));
    let (amount, fields) =
        (fields.as_ref().and_then(|fields| fields.get(keys[0])).unwrap_or(yaml), fields.unwrap_or_default());
    let degrees = || {
        if amount.text().is_ok_and(|text| keyword(text) == "subject") {
            Ok(None)
        } else {
            amount.within(-360.0..=360.0).map(Some)
        }
    };
    let movement = match kind {
        "pan" => degrees().map(Move::Pan),
        "tilt" => degrees().map(Move::Tilt),
        "zoom" => amount.within(0.2..=5.0).map(Move::Zoom),
        "focus" => {
            let blur = fields.value("blur", |node| node.within(0.0..=1.0), report);
            amount.spanned_text().map(|on| Move::Focus(on, blur.unwrap_or(1.0)))
        }
        _ => amount.point(50.0, "write `[right, forward, up]`, in metres").map(Move::Track),
    };
    let seconds = fields.value("seconds", |node| node.within(0.0..=600.0), report);
    Some(Node::Move(report.take(movement)?, seconds.or((kind == "focus").then_some(0.0))))
}
