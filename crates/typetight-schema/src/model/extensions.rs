//! The keywords that OpenAPI, Kubernetes and typify add, and the slips that real descriptions have.

use serde_json::Value;
use typetight_runtime::__private::source::{Content, Tree};
use typetight_runtime::__private::{Types, quoted};

use super::annotations::is_true;
use super::discriminators::Discriminator;
use super::parse::{Parsed, Parser};
use super::{Foreign, Keyword};
use crate::load::{METADATA_FORMAT, Site, Standard};
use crate::reading::TypeHint;

/// The keywords that OpenAPI has only since 3.1.
const NEWER: [&str; 9] = [
    "const",
    "if",
    "prefixItems",
    "contains",
    "patternProperties",
    "propertyNames",
    "dependentRequired",
    "dependentSchemas",
    "unevaluatedProperties",
];

impl<'a> Parser<'_, 'a> {
    /// `None` if the keyword is to be read as JSON Schema has it.
    pub(super) fn extension(&mut self, name: &str, value: &Site<'a>) -> Option<Parsed<()>> {
        let standard = self.dialect.standard;
        let is_set = is_true(Some(value.tree));
        match (name, &value.tree.content) {
            _ if standard == Standard::JsonSchema => return None,
            ("nullable" | "x-nullable", Content::Bool(_)) if is_set => {
                self.slip_in(Standard::OpenApi31, name, value, "add \"null\" to \"type\"");
                self.builder.extended.nullable.push(self.id);
            }
            ("exclusiveMinimum" | "exclusiveMaximum", Content::Bool(_)) => {
                self.slip_in(
                    Standard::OpenApi31,
                    &format!("{name}: {is_set}"),
                    value,
                    "put the bound itself here",
                );
            }
            // In Swagger, a parameter is its own schema.
            ("required" | "name" | "in" | "collectionFormat", _)
                if self.site.text("in").is_some() => {}
            ("required", Content::Bool(_)) => {
                let message = "\"required\" takes a list of names, so nothing enforces this".into();
                self.warn(
                    value,
                    message,
                    "list the property's name under \"required\" of its object".into(),
                );
            }
            ("type", Content::String(kind)) if kind == "file" => {
                self.keywords.push(Keyword::Type(Types::STRING))
            }
            ("$recursiveRef", _) if !self.dialect.has(name) => self.recursive_reference(value)?,
            ("$recursiveAnchor", _) => {}
            ("discriminator", _) => return Some(self.discriminator(value)),
            ("x-discriminator-value" | "x-ms-discriminator-value", Content::String(tag)) => {
                self.builder.extended.tags.insert(self.id, tag.to_string());
            }
            ("format", Content::String(format)) if standard == Standard::Kubernetes => {
                return Some(self.server_format(format, value));
            }
            ("x-kubernetes-int-or-string", _) if is_set => {
                self.keywords.push(Keyword::Type(Types::INTEGER.or(Types::STRING)))
            }
            ("x-kubernetes-embedded-resource", _) if is_set => self.embedded_resource(name),
            ("x-kubernetes-list-type", Content::String(kind)) => {
                return Some(self.list_type(kind, value));
            }
            ("x-kubernetes-validations", Content::Array(rules)) => {
                let rules = rules.iter().filter_map(|rule| rule.get("rule")?.as_str());
                self.annotations.unenforced =
                    rules.map(|rule| Vec::from_iter(rule.split_whitespace()).join(" ")).collect();
            }
            _ => {
                if NEWER.contains(&name) {
                    self.slip_in(
                        Standard::OpenApi30,
                        name,
                        value,
                        "move the description to OpenAPI 3.1",
                    );
                }
                return None;
            }
        }
        Some(Ok(()))
    }

    fn slip_in(&mut self, standard: Standard, name: &str, value: &Site<'a>, remedy: &str) {
        if self.dialect.standard == standard {
            let message = format!(
                "{} has no {}; it is honoured all the same",
                self.dialect.name(),
                quoted(name)
            );
            self.warn(value, message, remedy.into());
        }
    }

    /// It can only mean the nearest subschema around it with a `$recursiveAnchor`.
    fn recursive_reference(&mut self, value: &Site<'a>) -> Option<()> {
        let pointer = &self.site.pointer;
        let around = pointer.rmatch_indices('/').map(|(end, _)| &pointer[..end]);
        let mut around = around.filter_map(|pointer| {
            Some((
                pointer,
                self.builder.loader.documents[value.document.0].file.tree.find(pointer)?.0,
            ))
        });
        let (pointer, _) = around.find(|(_, tree)| is_true(tree.get("$recursiveAnchor")))?;
        let target = self.builder.loader.site(value.document, pointer)?;
        self.keywords.push(Keyword::Ref(self.builder.node(target, self.scope)));
        self.slip_in(self.dialect.standard, "$recursiveRef", value, "use \"$ref\"");
        Some(())
    }

    fn discriminator(&mut self, value: &Site<'a>) -> Parsed<()> {
        // Swagger has the name of the property alone.
        let key = self.string(&value.get("propertyName").unwrap_or(value.clone()))?;
        let (mut mapping, mut default) = (Vec::new(), None);
        let tagged = value.get("mapping").map(|all| all.members()).unwrap_or_default();
        let tagged = tagged.into_iter().map(|(tag, entry)| (Some(tag), entry));
        for (tag, entry) in tagged.chain(value.get("defaultMapping").map(|entry| (None, entry))) {
            // For a union within the union, pydantic writes that one's schema. Its branches have the tag.
            if matches!(entry.tree.content, Content::Object(_)) {
                continue;
            }
            let text = self.string(&entry)?;
            let loader = &mut self.builder.loader;
            let component = loader.component_named(value.document, &text);
            match component.map_or_else(|| loader.resolve(self.site, &text), Ok) {
                Ok(target) => match (tag, self.builder.node(target, self.scope)) {
                    (Some(tag), target) => mapping.push((tag.to_owned(), target)),
                    (None, target) => default = Some(target),
                },
                Err(dangling) => self.warn(&entry, dangling.message, dangling.remedy),
            }
        }
        // Any component may be a child, or give a child its name.
        for document in self.builder.loader.naming_documents(value.document) {
            if self.builder.extended.searched.insert(document) {
                for (_, component) in self.builder.loader.components(document) {
                    self.builder.child(component, self.scope);
                }
            }
        }
        self.builder.extended.discriminators.push(Discriminator {
            node: self.id,
            key,
            mapping,
            default,
        });
        Ok(())
    }

    fn embedded_resource(&mut self, keyword: &str) {
        let model = &mut self.builder.model;
        let keys = ["apiVersion", "kind"].map(String::from);
        let text = |key: &String| {
            let keywords = vec![Keyword::Type(Types::STRING), Keyword::MinLength(1)];
            (key.clone(), model.imply(self.id, &format!("{keyword}/{key}"), "", keywords))
        };
        let properties = Keyword::Properties(Vec::from_iter(keys.iter().map(text)).into());
        let keywords =
            vec![Keyword::Type(Types::OBJECT), properties, Keyword::Required(keys.into())];
        self.keywords.push(Keyword::AllOf(vec![model.imply(self.id, keyword, "", keywords)]));
    }

    fn list_type(&mut self, kind: &str, value: &Site<'a>) -> Parsed<()> {
        match (kind, self.site.get("x-kubernetes-list-map-keys")) {
            ("atomic", _) => {}
            ("set", _) => self.keywords.push(Keyword::UniqueItems),
            ("map", Some(keys)) => {
                // The server fills in defaults before it compares.
                let absent = |key: &str| {
                    self.site.tree.get("items")?.get("properties")?.get(key)?.get("default")
                };
                let keys = self.strings(&keys)?.into_iter();
                let keys =
                    keys.map(|key| (key.clone(), absent(&key).map_or(Value::Null, Tree::to_value)));
                self.keywords.push(Keyword::UniqueKeys(keys.collect()));
            }
            _ => {
                return Err(
                    self.expected(value, "atomic, set, or map with \"x-kubernetes-list-map-keys\"")
                );
            }
        }
        Ok(())
    }

    /// The user's type for this subschema, by `x-rust-type` or else by its format.
    pub(super) fn foreign_type(&mut self) -> Parsed<()> {
        let Some(stand_ins) = &self.builder.options.stand_ins else { return Ok(()) };
        let format = self
            .annotations
            .format
            .clone()
            .filter(|_| self.keywords.iter().all(|keyword| keyword.values().is_none()));
        let path = format.as_ref().and_then(|format| stand_ins.for_format(format));
        // That one is no format of scalars, and speaks of this subschema alone.
        let format = format.filter(|format| format != METADATA_FORMAT);
        self.annotations.foreign =
            path.map(|path| Foreign { path, parameters: Vec::new(), format });
        let Some(extension) = self.site.get("x-rust-type") else { return Ok(()) };
        let hint = TypeHint {
            package: extension.text("crate").unwrap_or_default(),
            version: extension.text("version"),
            path: extension.text("path"),
        };
        self.annotations.rust_crate = Some(hint.package.to_owned());
        let path = stand_ins
            .for_hint(&hint)
            .map_err(|(message, remedy)| self.problem(&extension, message).with_remedy(remedy))?;
        let Some(path) = path else { return Ok(()) };
        let parameters =
            extension.get("parameters").map_or(Ok(Vec::new()), |all| self.schemas(&all))?;
        self.annotations.foreign = Some(Foreign { path, parameters, format: None });
        Ok(())
    }
}
