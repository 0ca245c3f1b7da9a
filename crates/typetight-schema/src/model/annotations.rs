//! What is known of a subschema besides what it asserts.

use serde_json::Value;
use typetight_runtime::__private::source::{Content, Tree};

use super::NodeId;
use crate::Direction;

#[derive(Clone, Default)]
pub struct Annotations {
    pub title: Option<String>,
    pub description: Option<String>,
    pub default: Option<Value>,
    pub examples: Vec<Value>,
    /// The reason, which may be empty, if it is deprecated.
    pub deprecation: Option<String>,
    /// The `$id` that it has within a file.
    pub id: Option<String>,
    /// One for each value of its `enum`, from `enumDescriptions` and the like.
    pub value_descriptions: Vec<String>,
    pub read_only: bool,
    pub write_only: bool,
    pub format: Option<String>,
    /// `x-enum-varnames` or `x-enumNames`.
    pub variant_names: Vec<String>,
    /// Rules in another language, which nothing here enforces.
    pub unenforced: Vec<String>,
    /// For a schema in a collection: its name, and what it is known by in another version.
    pub name: Option<String>,
    pub key: Option<String>,
    pub role: Role,
    /// The subschema that it repeats for one direction.
    pub copy_of: Option<(NodeId, Direction)>,
    pub foreign: Option<Foreign>,
    /// The crate that `x-rust-type` names, whether or not it is allowed.
    pub rust_crate: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    #[default]
    Plain,
    /// What the children of a definition have in common, where that stands for any of them.
    Base,
    /// A branch that only says which tags select this definition.
    Selects(NodeId),
    /// The branch for the tags that no other branch of its union has.
    OtherTag,
}

/// A user's type for the values of a subschema.
#[derive(Clone)]
pub struct Foreign {
    pub path: String,
    pub parameters: Vec<NodeId>,
    /// The format that it is the type of, unless the subschema itself names it.
    pub format: Option<String>,
}

impl Annotations {
    pub(super) fn read(schema: &Tree<'_>) -> Self {
        let text = |keyword: &str| {
            schema
                .get(keyword)
                .and_then(Tree::as_str)
                .filter(|text| !text.trim().is_empty())
                .map(str::to_owned)
        };
        let examples =
            schema.get("examples").map_or(&[][..], Tree::items).iter().chain(schema.get("example"));
        Self {
            title: text("title"),
            description: text("description"),
            default: schema.get("default").map(Tree::to_value),
            examples: examples.map(Tree::to_value).collect(),
            deprecation: text("deprecationMessage")
                .or_else(|| is_true(schema.get("deprecated")).then(String::new)),
            id: text("$id"),
            value_descriptions: for_each_value(schema, &DESCRIPTIONS).unwrap_or_default(),
            read_only: is_true(schema.get("readOnly")),
            write_only: is_true(schema.get("writeOnly")),
            format: text("format"),
            variant_names: for_each_value(schema, &NAMES).unwrap_or_default(),
            ..Self::default()
        }
    }

    /// The description, or else the title.
    pub fn text(&self) -> Option<&str> {
        self.description.as_deref().or(self.title.as_deref())
    }
}

const NAMES: [&str; 2] = ["x-enum-varnames", "x-enumNames"];
const DESCRIPTIONS: [&str; 4] =
    ["markdownEnumDescriptions", "enumDescriptions", "x-enum-descriptions", "x-enumDescriptions"];

/// The texts under one of the keywords. If there is not one for each value, their meaning is unknown.
fn for_each_value(schema: &Tree<'_>, keywords: &[&str]) -> Option<Vec<String>> {
    let names = keywords.iter().find_map(|keyword| schema.get(keyword))?.items();
    let values = ["enum", "oneOf", "anyOf"].iter().find_map(|keyword| schema.get(keyword))?.items();
    let names = names.iter().map(|name| name.as_str().map(str::to_owned));
    (names.len() == values.len()).then(|| names.collect())?
}

pub(super) fn is_true(tree: Option<&Tree<'_>>) -> bool {
    matches!(tree, Some(Tree { content: Content::Bool(true), .. }))
}
