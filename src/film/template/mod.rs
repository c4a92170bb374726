//! A panel template says who takes part in a step, how they move, and how it is best seen. It knows nothing of search.

mod format;

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::base::catalog::{self, require};
use crate::base::diagnostic::{Diagnostic, Error, Report, Spanned};
use crate::base::yaml::keyword;
use crate::film::kit::{Kit, Name};

pub(crate) use format::{Hold, Mark, PoseKey, Ride, Selector, ShotWish, Template};

/// Every template has this role.
pub(crate) const ACTOR: &str = "actor";

/// Every name in here but those of idioms and camera trees has been checked.
pub(crate) struct Templates(BTreeMap<String, Template>);

impl Templates {
    pub fn load(own_folders: &[PathBuf], kit: &Kit) -> Result<Self, Error> {
        let mut report = Report::default();
        let files = catalog::read_files("panel-templates", own_folders, &mut report)?;
        let mut templates: BTreeMap<String, Template> = catalog::read_entries(&files, &mut report);
        templates.iter_mut().for_each(|(name, template)| template.name.clone_from(name));
        if !report.has_errors() {
            templates.values().for_each(|template| check(template, &templates, kit, &mut report));
            for name in kit.defaults.panels.templates() {
                require("template", name, &templates, &mut report);
            }
        }
        report.finish().map(|_| Self(templates))
    }

    pub fn all(&self) -> impl Iterator<Item = &Template> {
        self.0.values()
    }

    pub fn find(&self, name: &str) -> Option<&Template> {
        self.0.get(&keyword(name))
    }

    /// The name must be one that has been checked.
    pub fn named(&self, name: &str) -> &Template {
        &self.0[&keyword(name)]
    }

    pub fn warn_if_unknown(&self, Spanned { value, span }: &Name) -> Option<Diagnostic> {
        self.find(value).is_none().then(|| {
            Diagnostic::warning(format!("unknown panel `{value}`: a template that fits the effects stands in"))
                .at(span)
                .hint(format!("add `panel-templates/{}.yaml` beside the level", keyword(value)))
                .suggest(value, self.0.keys().map(String::as_str))
        })
    }
}

fn check(template: &Template, all: &BTreeMap<String, Template>, kit: &Kit, report: &mut Report) {
    let roles: BTreeMap<String, ()> = template
        .roles
        .0
        .iter()
        .map(|(role, _)| role.value.as_str())
        .chain([ACTOR])
        .map(|role| (keyword(role), ()))
        .collect();
    template.roles_named().for_each(|role| require("role", role, &roles, report));
    for caption in &template.captions {
        for word in caption.value.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)) {
            require("role", &Spanned { value: word.to_owned(), span: caption.span.narrow(word) }, &roles, report);
        }
    }
    for key in template.acting.0.iter().flat_map(|(_, keys)| keys) {
        [&key.pose].into_iter().chain(&key.low).for_each(|pose| require("pose", pose, &kit.poses, report));
    }
    template
        .gait
        .iter()
        .flatten()
        .chain(&template.onlookers)
        .for_each(|pose| require("pose", pose, &kit.poses, report));
    let props = template.holds.iter().filter_map(|hold| hold.or.as_ref()).chain(template.rides.iter().map(|r| &r.prop));
    props.for_each(|prop| require("prop", prop, &kit.props, report));
    template.defers.iter().for_each(|deferral| require("template", &deferral.to, all, report));
}
