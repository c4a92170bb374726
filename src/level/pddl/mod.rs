//! Reads a PDDL domain and problem as `Rules`, and writes it again strictly. Knows nothing of pictures.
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

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::base::diagnostic::{Diagnostic, Error, Report};
use crate::base::name::EntityId;
use crate::level::rules::{Notation, Rules, Scale, Semantics};
use declarations::{Predicate, Types};
use features::Features;
pub(crate) use parts::{parts_of_action, without};
pub(crate) use plans::{is_own_plan, plan_steps, plan_text};
pub(crate) use spelling::plain;
use syntax::Expr;

/// The entities before the objects. No rule can name them, and pictures use them where the objects have no actor or place.
pub(crate) const AGENT: EntityId = EntityId(0);
pub(crate) const STAGE: EntityId = EntityId(1);

/// What stands for a file in messages, and its bytes.
pub(crate) type File = (String, Vec<u8>);

/// Every entity is a thing and off stage, as yet.
pub(crate) struct Planning {
    pub rules: Rules,
    /// By entity: its types, the narrowest first.
    pub types: Vec<Vec<String>>,
    pub domain: String,
    pub problem: String,
    pub warnings: Vec<Diagnostic>,
}

/// What the parts of the reader share.
#[derive(Default)]
struct Reader {
    report: Report,
    rules: Rules,
    types: Types,
    objects: FxHashMap<String, Object>,
    predicates: BTreeMap<String, Predicate>,
    functions: BTreeMap<String, Predicate>,
    features: Features,
    /// The variables, without their `?`.
    scope: Vec<String>,
    /// Whether steps cost what they add to `total-cost`, and not 1 each.
    has_metric: bool,
    /// Whether the domain is being read, and not the problem.
    is_in_domain: bool,
}

struct Object {
    id: EntityId,
    /// It is a constant, or ought to be one.
    is_in_domain: bool,
}

/// The name and the sections of a `define`.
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
pub(crate) fn read(files: &[File], endings: &[File]) -> Result<Planning, Error> {
    with_reader(files, |mut reader, [domain, problem]| {
        for ending in endings {
            let read = syntax::parse(ending, &mut reader.report).unwrap_or_default();
            let conditions = Vec::from_iter(read.iter().map(|expr| reader.condition(expr)));
            reader.rules.fail.extend(conditions);
        }
        let types = (0..reader.rules.entities.len()).map(|entity| reader.types.lineage(entity)).collect();
        let (domain, problem) = (domain.name.to_owned(), problem.name.to_owned());
        Ok(Planning { types, domain, problem, warnings: reader.report.finish()?, rules: reader.rules })
    })
}

/// The domain and the problem, mended so that a strict planner takes them.
pub(crate) fn strict(files: &[File]) -> Result<[String; 2], Error> {
    with_reader(files, |reader, definitions| Ok(reader.strict(definitions)))
}

fn with_reader<T>(
    files: &[File],
    finish: impl FnOnce(Reader, [Definition; 2]) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut reader = Reader::default();
    let expressions = Vec::from_iter(files.iter().filter_map(|file| syntax::parse(file, &mut reader.report)).flatten());
    let definitions = if reader.report.has_errors() { None } else { reader.definitions(files, &expressions) };
    if let Some([domain, problem]) = definitions {
        reader.read(domain, problem);
    }
    match definitions.filter(|_| !reader.report.has_errors()) {
        Some(definitions) => finish(reader, definitions),
        None => Err(reader.report.finish().expect_err("what went wrong has been reported")),
    }
}

impl Reader {
    fn definitions<'e>(&mut self, files: &[File], expressions: &'e [Expr]) -> Option<[Definition<'e>; 2]> {
        let mut found = [None, None];
        for whole in expressions.iter().filter(|expr| expr.head() != Some("in-package")) {
            let title = whole.arguments().first().filter(|_| whole.head() == Some("define"));
            let sort =
                title.and_then(Expr::head).and_then(|head| ["domain", "problem"].iter().position(|sort| *sort == head));
            let Some((title, sort)) = title.zip(sort) else {
                self.report.add(whole.expected("`(define (domain …` or `(define (problem …`"));
                continue;
            };
            let name = title.arguments().first().and_then(Expr::word).unwrap_or("unnamed");
            if found[sort].replace(Definition { whole, name, sections: &whole.arguments()[1..] }).is_some() {
                let error =
                    Diagnostic::error(format!("this is a second {}", ["domain", "problem"][sort])).at(&title.span);
                self.report.add(error.hint("give one domain and one problem"));
            }
        }
        if let Some(sort) = found.iter().position(Option::is_none).filter(|_| !self.report.has_errors()) {
            let names = Vec::from_iter(files.iter().map(|(name, _)| name.as_str())).join(" or ");
            let error = Diagnostic::error(format!("there is no {} in {names}", ["domain", "problem"][sort]));
            self.report.add(error.hint("give the domain's file and then the problem's"));
        }
        Some([found[0]?, found[1]?])
    }

    /// Sections may come in any order, so each sort is read from both files before the next.
    fn read(&mut self, domain: Definition, problem: Definition) {
        self.rules.semantics = Semantics::PDDL;
        self.rules.notation = Notation::Pddl;
        self.rules.scale = Scale::Benchmark;
        self.check_sections(domain, problem);
        self.add_stand_ins(&problem.whole.span);
        domain.all(":types").for_each(|section| self.declare_types(section));
        domain.all(":constants").for_each(|section| self.declare_objects(section, true));
        problem.all(":objects").for_each(|section| self.declare_objects(section, false));
        domain.all(":predicates").flat_map(Expr::arguments).for_each(|one| self.declare_predicate(one));
        domain.all(":functions").for_each(|section| self.declare_functions(section));
        domain.all(":derived").for_each(|section| self.declare_derived(section));
        problem.all(":metric").for_each(|section| self.metric(section));
        let faults_in_prices = self.init(problem);
        self.is_in_domain = true;
        domain.all(":derived").for_each(|section| self.derivation(section));
        domain.all(":action").for_each(|section| self.action(section));
        self.is_in_domain = false;
        self.goal(problem);
        let charged =
            Vec::from_iter(self.rules.actions.iter().flat_map(|action| &action.charges).map(|charge| charge.relation));
        faults_in_prices
            .into_iter()
            .filter(|(function, _)| charged.contains(function))
            .for_each(|(_, fault)| self.report.add(fault));
        self.stratify();
        self.check_requirements(domain, problem);
    }
}
