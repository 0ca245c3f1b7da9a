//! The outline of a resource, by which the server prunes it, fills it in and hands it to rules.

use indexmap::IndexMap;
use serde_json::Value;
use typetight_runtime::__private::push_token;
use typetight_runtime::__private::source::{Content, Member, Tree};
use typetight_runtime::Violation;

use super::cel::{self, Scope};
use super::rules::{self, Rule};

const MAX_EXACT_FLOAT: f64 = ((1u64 << 53) - 1) as f64;

#[derive(Default)]
#[cfg_attr(not(feature = "cel"), expect(dead_code, reason = "only rules ask for some fields"))]
pub(super) struct Structure {
    pub properties: IndexMap<String, Structure>,
    /// The items of a list, or the values of a map.
    pub rest: Option<Box<Structure>>,
    default: Option<Tree<'static>>,
    pub is_integer: bool,
    is_nullable: bool,
    keeps_unknown: bool,
    /// Whether `additionalProperties` is a boolean here. The server keeps such a value, and prunes
    /// every member within it.
    is_schemaless: bool,
    /// For a list whose order does not count: the keys of a `map`, and none for a `set`.
    pub list_keys: Option<Vec<String>>,
    /// The `format` of a string, and else the `type`.
    pub kind: String,
    /// An `enum` does, whatever it lists.
    refuses_null: bool,
    rules: Vec<Rule>,
}

impl Structure {
    pub fn of(schema: &Tree<'static>, pointer: String) -> Self {
        let is_set =
            |key| matches!(schema.get(key), Some(Tree { content: Content::Bool(true), .. }));
        let text = |key| schema.get(key).and_then(Tree::as_str);
        let property = |Member { key, value, .. }: &Member<'static>| {
            let mut pointer = format!("{pointer}/properties");
            push_token(&mut pointer, key);
            (key.to_string(), Self::of(value, pointer))
        };
        let properties: IndexMap<_, _> =
            schema.get("properties").map_or(&[][..], Tree::members).iter().map(property).collect();
        let keeps_unknown = is_set("x-kubernetes-preserve-unknown-fields");
        let inner = |key: &str| {
            let inner = schema.get(key)?;
            Some(match inner.content {
                Content::Object(_) => Self::of(inner, format!("{pointer}/{key}")),
                _ => Self { is_schemaless: true, is_nullable: true, ..Self::default() },
            })
        };
        let mut items = inner("items");
        if let Some(items) = &mut items
            && keeps_unknown
        {
            items.keep_unknown();
        }
        let rest = items.or_else(|| inner("additionalProperties")).map(Box::new);
        let list_keys = matches!(text("x-kubernetes-list-type"), Some("set" | "map")).then(|| {
            let keys = schema.get("x-kubernetes-list-map-keys").map_or(&[][..], Tree::items);
            keys.iter().filter_map(Tree::as_str).map(str::to_owned).collect()
        });
        let rules = schema.get(rules::KEYWORD).map_or(&[][..], Tree::items).iter().enumerate();
        let rules = rules.filter_map(|(index, rule)| {
            Rule::of(rule, format!("{pointer}/{}/{index}", rules::KEYWORD))
        });
        let rules = Vec::from_iter(rules);
        let is_null = |value: &Tree<'_>| matches!(value.content, Content::Null);
        Self {
            properties,
            rest,
            default: schema.get("default").filter(|own| !is_null(own)).cloned(),
            is_integer: text("type") == Some("integer") || is_set("x-kubernetes-int-or-string"),
            is_nullable: is_set("nullable"),
            keeps_unknown,
            is_schemaless: false,
            list_keys,
            kind: text("format")
                .filter(|_| text("type") == Some("string"))
                .or(text("type"))
                .unwrap_or_default()
                .into(),
            refuses_null: schema.get("enum").is_some_and(|values| !values.items().is_empty()),
            rules,
        }
    }

    /// The items of a list that preserves unknown fields do so too.
    fn keep_unknown(&mut self) {
        self.keeps_unknown = true;
        if let Some(items) = &mut self.rest
            && self.kind == "array"
        {
            items.keep_unknown();
        }
    }

    fn item(&self) -> Option<&Self> {
        if self.is_schemaless { Some(self) } else { self.rest.as_deref() }
    }

    pub fn rules(&self) -> Vec<&Rule> {
        let inner = self.properties.values().chain(self.rest.as_deref());
        self.rules.iter().chain(inner.flat_map(Self::rules)).collect()
    }

    pub fn member(&self, key: &str) -> Option<&Self> {
        self.properties.get(key).or(self.rest.as_deref())
    }

    /// Prunes unknown members, drops nulls and fills in defaults. `pruned` gets a violation for each
    /// member that was unknown.
    pub fn prepare(&self, tree: &mut Tree<'_>, pointer: &mut String, pruned: &mut Vec<Violation>) {
        if let (Content::Null, false, Some(default)) =
            (&tree.content, self.is_nullable, &self.default)
        {
            tree.content = default.content.clone();
        }
        let (span, length) = (tree.span, pointer.len());
        match &mut tree.content {
            Content::Array(items) => {
                for (index, item) in items.iter_mut().enumerate() {
                    push_token(pointer, &index.to_string());
                    if let Some(structure) = self.item() {
                        structure.prepare(item, pointer, pruned);
                    }
                    pointer.truncate(length);
                }
            }
            Content::Object(members)
                if self.kind == "object" || self.is_schemaless || !self.properties.is_empty() =>
            {
                let absent = self
                    .properties
                    .iter()
                    .filter(|own| members.iter().all(|member| member.key != *own.0));
                let absent = Vec::from_iter(absent);
                members.extend(absent.iter().filter_map(|(key, own)| {
                    Some(Member {
                        key: (*key).clone().into(),
                        key_span: span,
                        value: own.default.clone()?,
                    })
                }));
                members.retain_mut(|Member { key, value, .. }| {
                    push_token(pointer, key);
                    let is_kept = match self.member(key) {
                        Some(own) => {
                            own.prepare(value, pointer, pruned);
                            own.is_nullable || !matches!(value.content, Content::Null)
                        }
                        None if self.keeps_unknown => true,
                        None => {
                            let known = absent.iter().map(|own| own.0.as_str());
                            pruned.push(Violation::unknown_property(pointer.clone(), key, known));
                            false
                        }
                    };
                    pointer.truncate(length);
                    is_kept
                });
            }
            _ => {}
        }
    }

    pub fn pruned(&self, value: &Value) -> Value {
        match (value, self.item()) {
            (Value::Array(items), Some(rest)) => {
                items.iter().map(|item| rest.pruned(item)).collect()
            }
            (Value::Object(members), _) => {
                let kept = members.iter().filter_map(|(key, value)| match self.member(key) {
                    Some(own) => Some((key.clone(), own.pruned(value))),
                    None => self.keeps_unknown.then(|| (key.clone(), value.clone())),
                });
                Value::Object(kept.collect())
            }
            _ => value.clone(),
        }
    }

    /// For a resource that fits its schema. `file` is the name of the CRD's.
    pub fn broken_rules(&self, resource: &Tree<'_>, file: &str) -> Vec<Violation> {
        let mut found = Vec::new();
        cel::with_budget(|| self.run_rules(resource, &mut String::new(), file, &mut found));
        found
    }

    fn run_rules(
        &self,
        tree: &Tree<'_>,
        pointer: &mut String,
        file: &str,
        found: &mut Vec<Violation>,
    ) {
        let is_null = matches!(tree.content, Content::Null);
        if is_null && self.refuses_null {
            let message =
                "the API server refuses null where there is an \"enum\", also if it is nullable";
            found.push(Violation::new(pointer.clone(), "enum", message));
        }
        if let (Content::Number(number), true) = (&tree.content, self.is_integer)
            && Value::from(*number).as_i64().is_none()
            && number.as_f64().abs() > MAX_EXACT_FLOAT
        {
            let message = "the API server takes this number for a float, and expects an integer";
            found.push(Violation::new(pointer.clone(), "type", message));
        }
        if !is_null && !self.rules.is_empty() {
            found.extend(rules::run(&self.rules, &Scope::of(self, tree), pointer, file));
        }
        let length = pointer.len();
        let items =
            tree.items().iter().enumerate().map(|(index, item)| (index.to_string().into(), item));
        for (token, inner) in
            tree.members().iter().map(|own| (own.key.clone(), &own.value)).chain(items)
        {
            push_token(pointer, &token);
            self.member(&token).iter().for_each(|own| own.run_rules(inner, pointer, file, found));
            pointer.truncate(length);
        }
    }
}
