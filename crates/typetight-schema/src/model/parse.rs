//! Reading the keywords of one subschema.
//!
//! A subschema under a keyword that the metaschema does not know has not been checked by it, so
//! nothing here trusts the shape of a value.

use std::cmp::Ordering;

use serde_json::Value;
use typetight_runtime::__private::source::Content;
use typetight_runtime::__private::{AsJson, Types, closest, formats, quoted};
use typetight_runtime::Number;

use super::annotations::is_true;
use super::build::{Builder, Scope};
use super::{Annotations, Bound, Keyword, NodeId, PatternId};
use crate::load::{Dialect, Site, Standard};
use crate::{Draft, Formats, Problem, pattern};

pub(super) type Parsed<T> = Result<T, Problem>;

pub(super) struct Parser<'b, 'a> {
    pub builder: &'b mut Builder<'a>,
    pub id: NodeId,
    pub site: &'b Site<'a>,
    pub scope: &'b Scope,
    pub dialect: Dialect,
    pub keywords: Vec<Keyword>,
    pub annotations: Annotations,
}

impl<'a> Builder<'a> {
    pub(super) fn parse(&mut self, id: NodeId, site: &Site<'a>, scope: &Scope) {
        if site.pointer.is_empty() && self.loader.documents[site.document.0].collection.is_some() {
            return self.parse_collection(id, site, scope);
        }
        let dialect = self.loader.resources[site.resource].dialect;
        let annotations = Annotations::read(site.tree);
        let mut parser =
            Parser { builder: self, id, site, scope, dialect, keywords: Vec::new(), annotations };
        let mut faults = parser.subschema();
        if parser.follows_conventions() {
            parser.apply_conventions();
        }
        faults.extend(parser.foreign_type().err());
        let Parser { mut keywords, annotations, .. } = parser;
        keywords.sort_by_key(|keyword| {
            matches!(keyword, Keyword::UnevaluatedItems(_) | Keyword::UnevaluatedProperties(_))
        });
        self.faults.extend(faults.into_iter().map(|fault| (id, fault)));
        *self.model.keywords_mut(id) = keywords;
        self.model.table.subschemas[id.0].is_secret =
            annotations.write_only || annotations.format.as_deref() == Some("password");
        self.model.nodes[id.0].annotations = annotations;
        if dialect.standard != Standard::JsonSchema {
            self.extended.nodes.push(id);
        }
    }
}

impl<'a> Parser<'_, 'a> {
    fn subschema(&mut self) -> Vec<Problem> {
        let members = match &self.site.tree.content {
            Content::Object(members) => members,
            Content::Bool(accepts) => {
                self.keywords.extend((!accepts).then_some(Keyword::False));
                return Vec::new();
            }
            _ => return vec![self.expected(self.site, "a schema")],
        };
        let only_ref = self.dialect.ref_stands_alone() && self.site.tree.get("$ref").is_some();
        let mut faults = Vec::new();
        for member in members {
            let name = member.key.as_ref();
            let value = self.site.child(&member.key, &member.value);
            if let Some(read) = self.extension(name, &value) {
                faults.extend(read.err());
            } else if !self.dialect.has(name) {
                self.warn_of_unknown(name, &value);
            } else if only_ref && !matches!(name, "$ref" | "$defs" | "definitions" | "type") {
                let message =
                    format!("{} ignores {} beside \"$ref\"", self.dialect.name(), quoted(name));
                self.warn(&value, message, "move the reference into an \"allOf\"".into());
            } else if !only_ref || name == "$ref" {
                match self.keyword(name, &value) {
                    Ok(keyword) => self.keywords.extend(keyword),
                    Err(fault) => faults.push(fault),
                }
            }
        }

        faults
    }

    fn keyword(&mut self, name: &str, value: &Site<'a>) -> Parsed<Option<Keyword>> {
        let is_tuple = |items: &Site<'_>| matches!(items.tree.content, Content::Array(_));
        let draft = self.dialect.draft;
        Ok(Some(match name {
            "$ref" | "$dynamicRef" | "$recursiveRef" => Keyword::Ref(self.reference(name, value)?),
            "type" => Keyword::Type(self.types(value)?),
            "const" => Keyword::Const(self.constant(value)?),
            "enum" => Keyword::Enum(self.list(value, |this, item| this.constant(item))?.into()),
            "minimum" => Keyword::Minimum(self.bound(
                value,
                Ordering::Greater,
                self.flag("exclusiveMinimum"),
            )?),
            "maximum" => Keyword::Maximum(self.bound(
                value,
                Ordering::Less,
                self.flag("exclusiveMaximum"),
            )?),
            "exclusiveMinimum" if draft > Draft::Draft4 => {
                Keyword::Minimum(self.bound(value, Ordering::Greater, true)?)
            }
            "exclusiveMaximum" if draft > Draft::Draft4 => {
                Keyword::Maximum(self.bound(value, Ordering::Less, true)?)
            }
            "multipleOf" => match self.constant(value).and_then(|_| self.number(value))? {
                divisor if divisor > Number::default() => Keyword::MultipleOf(divisor),
                _ => return Err(self.expected(value, "a number above 0")),
            },
            "minLength" => Keyword::MinLength(self.count(value)?),
            "maxLength" => Keyword::MaxLength(self.count(value)?),
            "pattern" => Keyword::Pattern(self.pattern(&self.string(value)?, value)?),
            "format" => return Ok(self.format(&self.string(value)?, value)),
            "prefixItems" => Keyword::PrefixItems(self.schemas(value)?),
            "items"
                if is_tuple(value)
                    && (draft < Draft::Draft2020_12
                        || self.dialect.standard != Standard::JsonSchema) =>
            {
                Keyword::PrefixItems(self.schemas(value)?)
            }
            "items" => Keyword::Items(self.schema(value)),
            "additionalItems" if self.sibling("items").is_some_and(|items| is_tuple(&items)) => {
                Keyword::Items(self.schema(value))
            }
            "contains" => Keyword::Contains {
                schema: self.schema(value),
                min: self.sibling("minContains").map_or(Ok(1), |min| self.count(&min))?,
                max: self.sibling("maxContains").map(|max| self.count(&max)).transpose()?,
                evaluates: draft == Draft::Draft2020_12,
            },
            "minItems" => Keyword::MinItems(self.count(value)?),
            "maxItems" => Keyword::MaxItems(self.count(value)?),
            "uniqueItems" => match value.tree.content {
                Content::Bool(unique) => return Ok(unique.then_some(Keyword::UniqueItems)),
                _ => return Err(self.expected(value, "true or false")),
            },
            "properties" => Keyword::Properties(self.named_schemas(value)?.into()),
            "patternProperties" => {
                Keyword::PatternProperties(self.map(value, |this, key, entry| {
                    Ok((this.pattern(key, entry)?, this.schema(entry)))
                })?)
            }
            "additionalProperties" => Keyword::AdditionalProperties(self.schema(value)),
            "propertyNames" => Keyword::PropertyNames(self.schema(value)),
            "required" => Keyword::Required(self.strings(value)?),
            "dependentRequired" => {
                let keys =
                    self.map(value, |this, key, entry| Ok((key.to_owned(), this.strings(entry)?)))?;
                Keyword::DependentRequired { keys, legacy: false }
            }
            "dependentSchemas" => Keyword::DependentSchemas(self.named_schemas(value)?),
            "dependencies" => return self.dependencies(value).map(|()| None),
            "minProperties" => Keyword::MinProperties(self.count(value)?),
            "maxProperties" => Keyword::MaxProperties(self.count(value)?),
            "allOf" => Keyword::AllOf(self.schemas(value)?),
            "anyOf" => Keyword::AnyOf(self.schemas(value)?),
            "oneOf" => Keyword::OneOf(self.schemas(value)?),
            "not" => Keyword::Not(self.schema(value)),
            "if" => Keyword::If {
                condition: self.schema(value),
                then: self.sibling("then").map(|then| self.schema(&then)),
                otherwise: self.sibling("else").map(|otherwise| self.schema(&otherwise)),
            },
            "unevaluatedItems" => Keyword::UnevaluatedItems(self.schema(value)),
            "unevaluatedProperties" => Keyword::UnevaluatedProperties(self.schema(value)),
            // These hold definitions, or were read with the keyword that they modify.
            "$defs" | "definitions" | "then" | "else" | "minContains" | "maxContains"
            | "additionalItems" | "exclusiveMinimum" | "exclusiveMaximum" => return Ok(None),
            _ => {
                return Err(
                    self.problem(value, format!("typetight cannot enforce {} yet", quoted(name)))
                );
            }
        }))
    }

    fn reference(&mut self, keyword: &str, value: &Site<'a>) -> Parsed<NodeId> {
        let reference = self.string(value)?;
        let loader = &mut self.builder.loader;
        let mut target = loader.resolve(self.site, &reference).map_err(|dangling| {
            Problem::new(loader.place(value.document, &value.pointer), dangling.message)
                .with_remedy(dangling.remedy)
        })?;
        let anchor = reference.split_once('#').map_or("", |(_, fragment)| fragment);
        if keyword != "$ref"
            && loader.resources[target.resource].dynamic_anchors.iter().any(|name| name == anchor)
            && let Some(outermost) =
                self.scope.get(anchor).and_then(|&resource| loader.anchor(resource, anchor))
        {
            target = outermost;
        }
        Ok(self.builder.node(target, self.scope))
    }

    fn dependencies(&mut self, value: &Site<'a>) -> Parsed<()> {
        let mut keys = Vec::new();
        let mut schemas = Vec::new();
        self.map(value, |this, key, entry| {
            match entry.tree.content {
                Content::Array(_) => keys.push((key.to_owned(), this.strings(entry)?)),
                _ => schemas.push((key.to_owned(), this.schema(entry))),
            }
            Ok(())
        })?;
        self.keywords.extend(
            (!keys.is_empty()).then_some(Keyword::DependentRequired { keys, legacy: true }),
        );
        self.keywords.extend((!schemas.is_empty()).then_some(Keyword::DependentSchemas(schemas)));
        Ok(())
    }

    fn types(&mut self, value: &Site<'a>) -> Parsed<Types> {
        let named = |this: &mut Self, name: &Site<'a>| {
            name.tree
                .as_str()
                .and_then(Types::named)
                .ok_or_else(|| this.expected(name, "the name of a JSON type"))
        };
        match value.tree.content {
            Content::Array(_) => {
                Ok(self.list(value, named)?.into_iter().fold(Types::NONE, Types::or))
            }
            _ => named(self, value),
        }
    }

    /// In draft 4, `exclusiveMinimum` and `exclusiveMaximum` are flags on their bounds.
    fn flag(&self, keyword: &str) -> bool {
        (self.dialect.draft == Draft::Draft4 || self.dialect.standard != Standard::JsonSchema)
            && is_true(self.site.tree.get(keyword))
    }

    /// `inward` is how the values that the bound admits compare with it.
    fn bound(&self, value: &Site<'a>, inward: Ordering, exclusive: bool) -> Parsed<Bound> {
        // No number that can be read lies between an integer and the `f64` that it was rounded to.
        let exclusive = match value.tree.content {
            Content::Rounded(_, rounding) => rounding == inward,
            _ => exclusive,
        };
        Ok(Bound { limit: self.number(value)?, exclusive })
    }

    fn constant(&self, value: &Site<'a>) -> Parsed<Value> {
        value.tree.check_integers().map(|()| value.tree.to_value()).map_err(|error| {
            let violation = &error.violations()[0];
            let place = self
                .builder
                .loader
                .place(value.document, &(value.pointer.clone() + violation.pointer()));
            Problem::new(place, violation.message())
                .with_remedy("no document with it can be read, so make it a string")
        })
    }

    pub(super) fn pattern(&mut self, source: &str, site: &Site<'a>) -> Parsed<PatternId> {
        let source = &if self.dialect.standard == Standard::Kubernetes {
            pattern::from_go(source)
        } else {
            source.to_owned()
        };
        if let Some(class) = pattern::posix_class(source) {
            let message =
                format!("{class} is a POSIX class, which a pattern reads as single characters");
            self.warn(site, message, "spell out the range, such as [a-zA-Z] or [0-9]".into());
        }
        if let Some(&known) = self.builder.pattern_ids.get(source) {
            return Ok(known);
        }
        let pattern = pattern::compile(source).map_err(|cause| {
            self.problem(site, format!("cannot use the pattern {}: {cause}", quoted(source)))
                .with_remedy("write it as an ECMA-262 regular expression")
        })?;
        let id = PatternId(self.builder.model.table.patterns.len());
        self.builder.model.table.patterns.push(pattern);
        self.builder.pattern_ids.insert(source.to_owned(), id);
        Ok(id)
    }

    fn format(&mut self, name: &str, value: &Site<'a>) -> Option<Keyword> {
        let asserted =
            self.builder.options.formats == Formats::Assert || self.dialect.asserts_formats;
        let is_defined =
            if name == "byte" { self.follows_conventions() } else { self.dialect.has_format(name) };
        let known = asserted && is_defined;
        let names = || formats::ALL.iter().map(|format| format.name).filter(|&name| name != "cidr");
        if asserted
            && names().all(|other| other != name)
            && let Some(meant) = closest(name, names())
        {
            let message = format!("the format {} is unknown, so nothing enforces it", quoted(name));
            self.warn(value, message, format!("did you mean {}?", quoted(meant)));
        }
        if asserted
            && !is_defined
            && name != "byte"
            && Dialect::from(Draft::default()).has_format(name)
            && self.dialect.standard == Standard::JsonSchema
        {
            let message = format!(
                "the format {} means nothing in {}, so nothing enforces it",
                quoted(name),
                self.dialect.name()
            );
            self.warn(value, message, "name a draft that has it in \"$schema\"".into());
        }
        if known
            && self.dialect.standard == Standard::Kubernetes
            && let Some(own) = super::cluster::format(name)
        {
            return Some(Keyword::Format(own));
        }
        if known && name == "hostname" && self.dialect.draft < Draft::Draft7 {
            return Some(Keyword::Format(&formats::DRAFT4_HOSTNAME));
        }
        formats::ALL
            .iter()
            .find(|format| known && format.name == name)
            .map(|format| Keyword::Format(format))
    }

    fn follows_conventions(&self) -> bool {
        self.builder.options.api_conventions && self.dialect.standard != Standard::JsonSchema
    }

    fn sibling(&self, keyword: &str) -> Option<Site<'a>> {
        self.site
            .tree
            .get(keyword)
            .filter(|_| self.dialect.has(keyword))
            .map(|tree| self.site.child(keyword, tree))
    }

    fn schema(&mut self, value: &Site<'a>) -> NodeId {
        self.builder.child(value.clone(), self.scope)
    }

    pub(super) fn schemas(&mut self, value: &Site<'a>) -> Parsed<Vec<NodeId>> {
        self.list(value, |this, item| Ok(this.schema(item)))
    }

    fn named_schemas(&mut self, value: &Site<'a>) -> Parsed<Vec<(String, NodeId)>> {
        self.map(value, |this, key, entry| {
            this.warn_of_boolean_key(key, entry);
            Ok((key.to_owned(), this.schema(entry)))
        })
    }

    pub(super) fn strings(&mut self, value: &Site<'a>) -> Parsed<Vec<String>> {
        self.list(value, |this, item| this.string(item))
    }

    fn list<T>(
        &mut self,
        value: &Site<'a>,
        mut read: impl FnMut(&mut Self, &Site<'a>) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let Content::Array(items) = &value.tree.content else {
            return Err(self.expected(value, "an array"));
        };
        items
            .iter()
            .enumerate()
            .map(|(index, item)| read(self, &value.child(&index.to_string(), item)))
            .collect()
    }

    fn map<T>(
        &mut self,
        value: &Site<'a>,
        mut read: impl FnMut(&mut Self, &str, &Site<'a>) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let Content::Object(members) = &value.tree.content else {
            return Err(self.expected(value, "an object"));
        };
        members
            .iter()
            .map(|member| read(self, &member.key, &value.child(&member.key, &member.value)))
            .collect()
    }

    pub(super) fn string(&self, value: &Site<'a>) -> Parsed<String> {
        value.tree.as_str().map(str::to_owned).ok_or_else(|| self.expected(value, "a string"))
    }

    fn number(&self, value: &Site<'a>) -> Parsed<Number> {
        match value.tree.content {
            Content::Number(number) | Content::Rounded(number, _) => Ok(number),
            _ => Err(self.expected(value, "a number")),
        }
    }

    fn count(&self, value: &Site<'a>) -> Parsed<u64> {
        match self.number(value)? {
            count if count.is_whole() && count >= Number::default() => {
                Ok(count.as_integer().and_then(|count| count.as_u64()).unwrap_or(u64::MAX))
            }
            _ => Err(self.expected(value, "a whole number that is not negative")),
        }
    }

    pub(super) fn problem(&self, site: &Site<'a>, message: String) -> Problem {
        Problem::new(self.builder.loader.place(site.document, &site.pointer), message)
    }

    pub(super) fn expected(&self, site: &Site<'a>, what: &str) -> Problem {
        self.problem(
            site,
            format!("invalid schema: expected {what}, found {}", site.tree.as_json().describe()),
        )
        .with_remedy(format!("correct it to follow {}", self.dialect.name()))
    }
}
