//! What a Kubernetes API server does with a resource besides checking it against its schema.

#[cfg_attr(not(feature = "cel"), path = "without_cel.rs")]
mod cel;
mod rules;
mod structure;

use serde_json::Value;
use typetight_runtime::__private::source::{Content, Member, Tree};
use typetight_runtime::__private::{AsJson, closest, quoted, violations_of};
use typetight_runtime::{Error as Refusal, ErrorKind, Violation};
use typetight_schema::model::{Model, NodeId};

pub(crate) use self::rules::KEYWORD as RULE_KEYWORD;
use self::structure::Structure;
use crate::Problem;

/// Admits documents to one subschema of a CRD, as the server does when they are created.
pub(crate) struct Gate {
    pub node: NodeId,
    structure: Structure,
}

impl Gate {
    /// `None` outside a CRD.
    pub fn of(model: &Model, node: NodeId) -> Option<Self> {
        let versions = model.is_in_crd(node).then(|| model.conjuncts(&[node]))?;
        let node = versions.into_iter().find(|&own| model.resource(own).is_some()).unwrap_or(node);
        let (schema, _) = model[model[node].document].file.tree.find(&model[node].pointer)?;
        Some(Self { node, structure: Structure::of(schema, model[node].pointer.clone()) })
    }

    /// A warning for each rule that cannot be run.
    pub fn warnings(&self, model: &Model) -> Vec<Problem> {
        let document = &model[model[self.node].document];
        let warning = |(pointer, cause): (&str, &str)| {
            Problem::new(document.place(pointer), format!("this CEL rule cannot be run: {cause}"))
                .with_remedy("a resource that it applies to is reported, so ask the API server")
        };
        self.structure.rules().into_iter().filter_map(rules::Rule::fault).map(warning).collect()
    }

    /// The violations, by their pointers in the document as it came.
    pub fn violations(
        &self,
        model: &Model,
        document: &Tree<'_>,
        is_strict: bool,
    ) -> Result<Vec<Violation>, Refusal> {
        let mut resource = document.clone();
        let mut pruned = Vec::new();
        self.structure.prepare(&mut resource, &mut String::new(), &mut pruned);
        if model.resource(self.node).is_some() {
            generate_name(&mut resource);
        }
        // The status is written later, through its own endpoint.
        let has_own_status =
            model.resource(self.node).is_some_and(|own| own.subresource("status").is_some());
        if let (Content::Object(members), true) = (&mut resource.content, has_own_status) {
            members.retain(|member| member.key != "status");
        }
        let schema = model.table.schema(self.node);
        let mut found = match violations_of(&resource, |json| schema.violations(json, &[])) {
            Err(error) if error.kind() != ErrorKind::Invalid => return Err(error),
            verdict => verdict.err().map(|error| error.violations().to_vec()).unwrap_or_default(),
        };
        // The server takes no notice of a format such as `int32`.
        let is_of_size = |own: &Violation| {
            ["minimum", "maximum"].contains(&own.keyword())
                && own.schema_pointer().ends_with("/format")
        };
        found.retain(|own| !is_of_size(own));
        if found.is_empty() {
            found = self.structure.broken_rules(&resource, &model[model[self.node].document].name);
        }
        found.extend(pruned.into_iter().filter(|_| is_strict));
        Ok(found)
    }

    /// The same for a value, where a limit counts as a violation.
    pub fn judge(&self, model: &Model, value: &Value) -> Vec<Violation> {
        let text = typetight_runtime::__private::compact(value.as_json());
        let found = Tree::from_json(&text).and_then(|tree| self.violations(model, &tree, true));
        found.unwrap_or_else(|error| error.violations().to_vec())
    }

    /// The value without what the server would prune.
    pub fn pruned(&self, value: &Value) -> Value {
        self.structure.pruned(value)
    }
}

/// The server makes a name of `generateName` and five random characters before it checks anything.
fn generate_name(resource: &mut Tree<'_>) {
    const LONGEST_PREFIX: usize = 58;
    let Content::Object(members) = &mut resource.content else { return };
    let Some(metadata) = members.iter_mut().find(|member| member.key == "metadata") else { return };
    let text = |key| metadata.value.get(key).and_then(Tree::as_str).unwrap_or_default();
    if text("generateName").is_empty() || !text("name").is_empty() {
        return;
    }
    let name = String::from_iter(text("generateName").chars().take(LONGEST_PREFIX)) + "xxxxx";
    let span = metadata.value.span;
    if let Content::Object(fields) = &mut metadata.value.content {
        fields.retain(|field| field.key != "name");
        let value = Tree { span, content: Content::String(name.into()) };
        fields.push(Member { key: "name".into(), key_span: span, value });
    }
}

/// All the versions that a file of CRDs serves, or the one subschema that was asked for.
pub(crate) struct Cluster {
    pub gates: Vec<Gate>,
}

impl Cluster {
    pub fn of(model: &Model) -> Option<Self> {
        let root = &model.roots[0];
        let nodes = if root.definitions.is_empty() { &[root.node][..] } else { &root.definitions };
        Some(Self {
            gates: nodes.iter().map(|&node| Gate::of(model, node)).collect::<Option<_>>()?,
        })
    }

    pub fn check(
        &self,
        model: &Model,
        document: &Tree<'_>,
        is_strict: bool,
    ) -> Result<(), Refusal> {
        Refusal::check(self.violations(model, document, is_strict)?)
    }

    fn violations(
        &self,
        model: &Model,
        document: &Tree<'_>,
        is_strict: bool,
    ) -> Result<Vec<Violation>, Refusal> {
        let text = |key| document.get(key).and_then(Tree::as_str);
        let is_named = |gate: &&Gate| {
            model.resource(gate.node).is_none_or(|own| {
                own.is_served()
                    && (text("apiVersion"), text("kind")) == (Some(own.api_version), Some(own.kind))
            })
        };
        if let Some(gate) = self.gates.iter().find(is_named) {
            return gate.violations(model, document, is_strict);
        }
        let item_kind = text("kind").and_then(|kind| kind.strip_suffix("List"));
        let (Some(item_kind), Some(Tree { content: Content::Array(items), .. })) =
            (item_kind, document.get("items"))
        else {
            return Ok(vec![self.stranger(model, text("apiVersion"), text("kind"))]);
        };
        let mut found = Vec::new();
        for (index, item) in items.iter().enumerate() {
            // The items of a `WidgetList` need not say what they are.
            let mut item = item.clone();
            let identity =
                [("apiVersion", text("apiVersion").unwrap_or_default()), ("kind", item_kind)];
            for (key, value) in identity {
                let is_implied = !item_kind.is_empty() && item.get(key).is_none();
                if let (Content::Object(members), true) = (&mut item.content, is_implied) {
                    let value =
                        Tree { span: item.span, content: Content::String(value.to_owned().into()) };
                    members.push(Member { key: key.into(), key_span: item.span, value });
                }
            }
            let own = self.violations(model, &item, is_strict)?;
            found.extend(own.into_iter().map(|own| own.within(&format!("/items/{index}"))));
        }
        Ok(found)
    }

    fn stranger(&self, model: &Model, api_version: Option<&str>, kind: Option<&str>) -> Violation {
        let served = self.gates.iter().filter_map(|gate| model.resource(gate.node));
        let served = Vec::from_iter(served.filter(|own| own.is_served()));
        let (Some(api_version), Some(kind)) = (api_version, kind) else {
            return Violation::new(
                "",
                "required",
                r#"a resource needs an "apiVersion" and a "kind""#,
            );
        };
        let versions =
            served.iter().filter(|own| own.kind == kind).map(|own| quoted(own.api_version));
        let versions = Vec::from_iter(versions).join(" or ");
        if !versions.is_empty() {
            let message = format!("expected {versions}, found {}", quoted(api_version));
            return Violation::new("/apiVersion", "served", message);
        }
        let meant = closest(kind, served.iter().map(|own| own.kind));
        let message =
            format!("no CRD here serves the kind {}, so nothing was checked", quoted(kind));
        Violation::new("/kind", "served", message)
            .with_help(meant.map(|meant| format!("did you mean {}?", quoted(meant))))
    }
}
