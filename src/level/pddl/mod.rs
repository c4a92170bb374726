//! Reads a PDDL domain and problem as `Rules`, and writes it again strictly. It knows nothing of pictures.
//!
//! Real game and story domains are loose. What has only one meaning is accepted with a warning, and what we cannot do is
//! refused by name.

mod declarations;
mod features;
mod logic;
mod parts;
mod plans;
mod problem;
mod spelling;
mod strata;
mod strict;
mod syntax;

use crate::base::diagnostic::{Diagnostic, Error, Report};
use crate::base::name::EntityId;
use crate::level::rules::{Notation, Rules, Scale, Semantics};
use logic::Parser;
pub(crate) use parts::{parts_of_action, without};
pub(crate) use plans::{is_own_plan, plan_steps, plan_text};
pub(crate) use spelling::plain;
use syntax::Expr;

/// These two entities come before the objects. No rule can name them, and pictures use them where the objects have no
/// actor or place.
pub(crate) const AGENT: EntityId = EntityId(0);
pub(crate) const STAGE: EntityId = EntityId(1);

/// A file is what stands for it in messages, and its bytes.
pub(crate) type File = (String, Vec<u8>);

/// In a task that has just been read, every entity is still a thing and off stage.
pub(crate) struct PddlTask {
    pub rules: Rules,
    /// Each entity's types are indexed by its id, and the narrowest comes first.
    pub types: Vec<Vec<String>>,
    pub domain: String,
    pub problem: String,
    pub warnings: Vec<Diagnostic>,
}

/// A definition holds the name and the sections of a `define`.
#[derive(Clone, Copy)]
struct Definition<'e> {
    whole: &'e Expr,
    name: &'e str,
    sections: &'e [Expr],
}

impl<'e> Definition<'e> {
    fn all(self, key: &'e str) -> impl Iterator<Item = &'e Expr> {
        self.sections.iter().filter(move |section| section.head() == Some(key))
    }
}

/// The files hold one domain and one problem, in any order. Each of `endings` becomes a `fail`.
pub(crate) fn read(files: &[File], endings: &[File]) -> Result<PddlTask, Error> {
    with_parser(files, |mut parser, [domain, problem]| {
        for ending in endings {
            let read = syntax::parse(ending, &mut parser.report).unwrap_or_default();
            let conditions = Vec::from_iter(read.iter().map(|expr| parser.condition(expr)));
            parser.rules.fail.extend(conditions);
        }
        let declared = parser.declarations;
        let types = (0..declared.entities.len()).map(|entity| declared.types.lineage(entity)).collect();
        let rules = Rules {
            entities: declared.entities,
            relations: declared.relations,
            heroes: vec![AGENT],
            semantics: Semantics::PDDL,
            notation: Notation::Pddl,
            scale: Scale::Benchmark,
            ..parser.rules
        };
        let (domain, problem) = (domain.name.to_owned(), problem.name.to_owned());
        Ok(PddlTask { types, domain, problem, warnings: parser.report.finish()?, rules })
    })
}

/// Returns the domain and the problem, mended so that a strict planner takes them.
pub(crate) fn strict(files: &[File]) -> Result<[String; 2], Error> {
    with_parser(files, |parser, definitions| Ok(strict::write(definitions, &parser.declarations, parser.has_metric)))
}

fn with_parser<T>(
    files: &[File],
    finish: impl FnOnce(Parser, [Definition; 2]) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut parser = Parser::default();
    let expressions = Vec::from_iter(files.iter().filter_map(|file| syntax::parse(file, &mut parser.report)).flatten());
    let definitions =
        if parser.report.has_errors() { None } else { definitions(files, &expressions, &mut parser.report) };
    if let Some([domain, problem]) = definitions {
        read_sections(domain, problem, &mut parser);
    }
    match definitions.filter(|_| !parser.report.has_errors()) {
        Some(definitions) => finish(parser, definitions),
        None => Err(parser.report.finish().expect_err("what went wrong has been reported")),
    }
}

fn definitions<'e>(files: &[File], expressions: &'e [Expr], report: &mut Report) -> Option<[Definition<'e>; 2]> {
    let mut found = [None, None];
    for whole in expressions.iter().filter(|expr| expr.head() != Some("in-package")) {
        let title = whole.arguments().first().filter(|_| whole.head() == Some("define"));
        let sort =
            title.and_then(Expr::head).and_then(|head| ["domain", "problem"].iter().position(|sort| *sort == head));
        let Some((title, sort)) = title.zip(sort) else {
            report.add(whole.expected("`(define (domain …` or `(define (problem …`"));
            continue;
        };
        let name = title.arguments().first().and_then(Expr::word).unwrap_or("unnamed");
        if found[sort].replace(Definition { whole, name, sections: &whole.arguments()[1..] }).is_some() {
            let error = Diagnostic::error(format!("this is a second {}", ["domain", "problem"][sort])).at(&title.span);
            report.add(error.hint("give one domain and one problem"));
        }
    }
    if let Some(sort) = found.iter().position(Option::is_none).filter(|_| !report.has_errors()) {
        let names = Vec::from_iter(files.iter().map(|(name, _)| name.as_str())).join(" or ");
        let error = Diagnostic::error(format!("there is no {} in {names}", ["domain", "problem"][sort]));
        report.add(error.hint("give the domain's file and then the problem's"));
    }
    Some([found[0]?, found[1]?])
}

/// Sections may come in any order, so each sort is read from both files before the next.
fn read_sections(domain: Definition, problem: Definition, parser: &mut Parser) {
    let Parser { declarations, report, .. } = parser;
    features::check_sections(domain, problem, report);
    declarations.add_stand_ins(&problem.whole.span);
    domain.all(":types").for_each(|section| declarations.declare_types(section, report));
    domain.all(":constants").for_each(|section| declarations.declare_objects(section, true, report));
    problem.all(":objects").for_each(|section| declarations.declare_objects(section, false, report));
    domain.all(":predicates").flat_map(Expr::arguments).for_each(|one| declarations.declare_predicate(one, report));
    domain.all(":functions").for_each(|section| declarations.declare_functions(section, report));
    domain.all(":derived").for_each(|section| declarations.declare_derived(section, report));

    problem.all(":metric").for_each(|section| parser.metric(section));
    let faults_in_prices = parser.init(problem);
    parser.is_in_domain = true;
    domain.all(":derived").for_each(|section| parser.derivation(section));
    domain.all(":action").for_each(|section| parser.action(section));
    parser.is_in_domain = false;
    parser.goal(problem);

    let Parser { declarations, rules, report, .. } = parser;
    let charged = Vec::from_iter(rules.actions.iter().flat_map(|action| &action.charges).map(|charge| charge.relation));
    faults_in_prices
        .into_iter()
        .filter(|(function, _)| charged.contains(function))
        .for_each(|(_, fault)| report.add(fault));
    strata::stratify(&mut declarations.relations, &rules.derivations, report);
    declarations.features.check_requirements(domain, problem, report);
}
