//! Turns a TMX, TSX or TX file into the JSON that Tiled writes for the same thing, so that one reader serves both.

use std::sync::Arc;

use roxmltree::{Document, Node, ParsingOptions};
use serde_json::{Value as Json, json};

use crate::base::diagnostic::{Diagnostic, Source, Span};
use crate::import::formats::files::place;

/// The parser and the conversion both recurse.
const MAX_DEPTH: usize = 64;

pub(crate) fn from_xml(source: &Arc<Source>) -> Result<Json, Diagnostic> {
    let refused = |message: &str, at: usize| Diagnostic::error(message).at(&Span::new(source, at..at + 1));
    if let Some(at) = source.text.find("<!ENTITY") {
        return Err(refused("a map cannot declare XML entities", at));
    }
    if let Some(at) = too_deep(&source.text) {
        return Err(refused(&format!("this is nested over {MAX_DEPTH} deep"), at));
    }
    // Old maps name a DTD. It is never fetched.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(source.text.trim_start(), options).map_err(|cause| {
        let is_cut = matches!(cause, roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode);
        let blank = source.text.chars().take_while(|c| c.is_whitespace()).filter(|&c| c == '\n').count();
        let line = if is_cut { usize::MAX } else { blank + cause.pos().row as usize };
        Diagnostic::error(format!("not valid XML: {cause}")).at(&place(source, line, cause.pos().col as usize))
    })?;
    let mut root = converted(document.root_element());
    root["type"] = document.root_element().tag_name().name().into();
    Ok(root)
}

/// Returns where the text first has too many elements open.
fn too_deep(text: &str) -> Option<usize> {
    let (mut depth, mut from) = (0usize, 0);
    while let Some(start) = text[from..].find('<').map(|at| from + at) {
        let tag = &text[start..];
        let opaque = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")];
        if let Some((_, end)) = opaque.iter().find(|(begin, _)| tag.starts_with(begin)) {
            from = start + tag.find(end)?;
            continue;
        }
        let mut quote = None;
        let length = tag.find(|c| {
            if quote == Some(c) || quote.is_none() && matches!(c, '"' | '\'') {
                quote = quote.xor(Some(c));
            }
            quote.is_none() && c == '>'
        })?;
        depth = if tag.starts_with("</") {
            depth.saturating_sub(1)
        } else {
            depth + usize::from(!tag[..length].ends_with('/'))
        };
        if depth > MAX_DEPTH {
            return Some(start);
        }
        from = start + length;
    }
    None
}

fn converted(element: Node) -> Json {
    let mut own =
        Json::Object(element.attributes().map(|pair| (pair.name().to_owned(), pair.value().into())).collect());
    for child in element.children().filter(Node::is_element) {
        match (element.tag_name().name(), child.tag_name().name()) {
            ("tile", "objectgroup") | ("template", "object" | "tileset") => {
                own[child.tag_name().name()] = converted(child)
            }
            (_, sort @ ("layer" | "objectgroup" | "group" | "imagelayer")) => {
                let mut layer = converted(child);
                layer["type"] = if sort == "layer" { "tilelayer" } else { sort }.into();
                push(&mut own, "layers", layer);
            }
            (_, part @ ("tileset" | "tile" | "object")) => push(&mut own, &format!("{part}s"), converted(child)),
            (_, "properties") => own["properties"] = child.children().filter(Node::is_element).map(property).collect(),
            ("tile", "image") => [("image", "source"), ("imagewidth", "width"), ("imageheight", "height")]
                .into_iter()
                .for_each(|(key, attribute)| own[key] = child.attribute(attribute).into()),
            (_, "objecttype") => push(&mut own, "objecttypes", converted(child)),
            ("objecttype", "property") => push(&mut own, "properties", property(child)),
            (_, "data") => add_data(&mut own, child),
            (_, shape @ ("polygon" | "polyline")) => {
                let point =
                    |pair: &str| pair.split_once(',').map_or(json!({"x": pair}), |(x, y)| json!({"x": x, "y": y}));
                own[shape] = child.attribute("points").unwrap_or_default().split_whitespace().map(point).collect();
            }
            (_, shape @ ("ellipse" | "point" | "text")) => own[shape] = true.into(),
            _ => {}
        }
    }
    own
}

fn push(owner: &mut Json, key: &str, item: Json) {
    match &mut owner[key] {
        Json::Array(items) => items.push(item),
        other => *other = json!([item]),
    }
}

fn property(element: Node) -> Json {
    let members = element.children().flat_map(|child| child.children().chain([child]));
    let members = members.filter(|member| member.has_tag_name("property") || member.has_tag_name("item"));
    let (sort, name) = (element.attribute("type"), element.attribute("name"));
    let mut own = match sort {
        Some("class") => json!({"members": Json::from_iter(members.map(property))}),
        Some("list") => {
            let items = element.children().filter(Node::is_element).map(property);
            json!({"value": Json::from_iter(items)})
        }
        _ => json!({"value": element.attribute("value").or(element.attribute("default")).or(element.text())}),
    };
    (own["type"], own["name"], own["propertytype"]) =
        (sort.into(), name.into(), element.attribute("propertytype").into());
    own
}

fn add_data(layer: &mut Json, data: Node) {
    let cells = |holder: Node| -> Json {
        let tiles = holder.children().filter(|child| child.has_tag_name("tile"));
        match data.attribute("encoding") {
            Some(_) => {
                holder.children().filter(Node::is_text).filter_map(|part| part.text()).collect::<String>().into()
            }
            None => tiles.map(|tile| tile.attribute("gid").unwrap_or("0")).collect(),
        }
    };
    for key in ["encoding", "compression"] {
        layer[key] = data.attribute(key).into();
    }
    layer["data"] = cells(data);
    for element in data.children().filter(|child| child.has_tag_name("chunk")) {
        let mut chunk = converted(element);
        chunk["data"] = cells(element);
        push(layer, "chunks", chunk);
    }
}
