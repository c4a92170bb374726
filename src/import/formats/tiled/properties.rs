//! Reads Tiled's properties, with the custom classes and enums of the project. A map leaves out each property that has
//! its class's default.

use std::path::Path;

use rustc_hash::FxHashMap;
use serde_json::{Map as Members, Value as Json};

use super::ask_about_unread;
use crate::base::diagnostic::Diagnostic;
use crate::import::Notes;
use crate::import::formats::files::{
    Files, JsonFields, MAX_FIELDS, add_field, as_text, as_whole, beside, names_beside,
};
use crate::import::map::{Attributes, Value};

/// A project is looked for in the map's folder, and in so many above it.
const FOLDERS_UP: usize = 3;
/// Classes are followed this deep, as a damaged project may have one within itself.
const MAX_DEPTH: usize = 4;

#[derive(Default)]
pub(super) struct CustomTypes {
    /// Each class has the declarations of its members, which hold their defaults.
    classes: FxHashMap<String, Vec<Json>>,
    enums: FxHashMap<String, Json>,
}

/// Gathers the fields of one owner.
struct Gatherer<'g> {
    types: &'g CustomTypes,
    /// This goes before the ids that the owner refers to.
    scope: &'g str,
    fields: Vec<(String, Value)>,
    /// This many more properties are looked at, even if they give no field.
    allowance: usize,
}

impl CustomTypes {
    pub fn of_project(map: &Path, files: &mut Files, notes: &mut Notes) -> Self {
        let project_beside = |path: &Path| {
            let name = names_beside(path).into_iter().find(|name| name.ends_with(".tiled-project"))?;
            Some(path.with_file_name(name))
        };
        // The ancestors of a path with `..` in it are not the folders above it.
        let map = map.with_file_name(".").canonicalize().unwrap_or_default().join(map.file_name().unwrap_or_default());
        let mut types = Self::default();
        let Some(path) = map.ancestors().take(FOLDERS_UP + 1).find_map(project_beside) else { return types };
        let mut read = |what: &str, path: &Path| {
            files.document(path).unwrap_or_else(|error| {
                ask_about_unread(what, path, error.diagnostics().first().map_or("", Diagnostic::message), notes);
                Json::Null
            })
        };
        let project = read("the project", &path);
        // Before Tiled 1.9, the classes of objects had a file of their own.
        let file = project["objectTypesFile"].as_str().filter(|file| !file.is_empty());
        let older = file.map(|file| read("the file of object types", &beside(&path, file))).unwrap_or_default();
        for own in older.as_array().map_or(older.list("objecttypes").unwrap_or_default(), Vec::as_slice) {
            types.classes.insert(own.text("name"), own.list("properties").unwrap_or_default().to_vec());
        }
        for own in project.list("propertyTypes").unwrap_or_default() {
            if own["type"] == "class" {
                types.classes.insert(own.text("name"), own.list("members").unwrap_or_default().to_vec());
            } else {
                types.enums.insert(own.text("name"), own.clone());
            }
        }
        types
    }

    fn gatherer<'g>(&'g self, scope: &'g str) -> Gatherer<'g> {
        Gatherer { types: self, scope, fields: Vec::new(), allowance: 4 * MAX_FIELDS }
    }

    /// Reads the attributes of an object, a tile, a layer or a map. `scope` goes before the ids that it refers to.
    pub fn attributes(&self, owner: &Json, scope: &str) -> Attributes {
        let mut gatherer = self.gatherer(scope);
        match &owner["properties"] {
            Json::Array(all) => all.iter().for_each(|one| gatherer.add(&one.text("name"), one, &one["value"], 0)),
            before_tiled_1_2 => add_field(&mut gatherer.fields, "", before_tiled_1_2),
        }
        // Tiled 1.9 alone wrote an object's `type` as `class`.
        let class = Some(owner.text("class")).filter(|class| !class.is_empty()).unwrap_or_else(|| owner.text("type"));
        Attributes { class, name: owner.text("name"), fields: gatherer.fields, ..Attributes::default() }
    }

    pub fn add_defaults(&self, attributes: &mut Attributes) {
        let mut gatherer = self.gatherer("");
        gatherer.add_members(&attributes.class, &[], &Members::new(), 0);
        attributes.inherit(&Attributes { fields: gatherer.fields, ..Attributes::default() });
    }
}

impl Gatherer<'_> {
    /// `declared` gives the property's type. JSON has the members of a class as bare values, so `value` comes apart.
    fn add(&mut self, name: &str, declared: &Json, value: &Json, depth: usize) {
        if self.allowance == 0 || self.fields.len() >= MAX_FIELDS || depth > MAX_DEPTH {
            return;
        }
        self.allowance -= 1;
        // A map spells the key in one way, and a project in another.
        let custom = declared.text(if declared["propertyType"].is_null() { "propertytype" } else { "propertyType" });
        match (declared["type"].as_str(), self.types.enums.get(&custom).zip(as_whole(value))) {
            (Some("object"), _) if ["", "0"].contains(&&*as_text(value)) => {}
            (Some("object"), _) => {
                self.fields.push((name.to_owned(), Value::Reference(format!("{}{}", self.scope, as_text(value)))))
            }
            (Some("list"), _) => {
                value.as_array().into_iter().flatten().for_each(|item| self.add(name, item, &item["value"], depth + 1))
            }
            (Some("class"), _) => {
                let (typed, bare) = (declared.list("members").unwrap_or_default(), value.as_object());
                self.add_members(&custom, typed, bare.unwrap_or(&Members::new()), depth + 1);
            }
            (Some("int"), Some((definition, number))) => {
                let is_chosen = |index: usize| match definition["valuesAsFlags"] == true {
                    true => index < 32 && number >> index & 1 == 1,
                    false => index == number,
                };
                let values = definition.list("values").unwrap_or_default().iter().enumerate();
                values
                    .filter(|(index, _)| is_chosen(*index))
                    .for_each(|(_, own)| add_field(&mut self.fields, name, own));
            }
            _ => add_field(&mut self.fields, name, value),
        }
    }

    /// Adds the members of a class. XML gives them `typed`, JSON gives them `bare`, and the rest have their defaults.
    fn add_members(&mut self, class: &str, typed: &[Json], bare: &Members<String, Json>, depth: usize) {
        typed.iter().for_each(|member| self.add(&member.text("name"), member, &member["value"], depth));
        let declared = self.types.classes.get(class).map_or(&[][..], |all| &all[..all.len().min(MAX_FIELDS)]);
        for member in
            declared.iter().filter(|member| typed.iter().take(MAX_FIELDS).all(|own| own["name"] != member["name"]))
        {
            let name = member.text("name");
            self.add(&name, member, bare.get(&name).unwrap_or(&member["value"]), depth);
        }
        for (name, value) in bare.iter().filter(|(name, _)| declared.iter().all(|member| member["name"] != **name)) {
            add_field(&mut self.fields, name, value);
        }
    }
}
