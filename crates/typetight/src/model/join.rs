//! Putting two models into one, so that a question can speak of subschemas of both.

use super::{Keyword, Model, NodeId, PatternId};

impl Model {
    /// Appends `other`, whose roots then follow this model's.
    pub fn join(mut self, mut other: Self) -> Self {
        let documents = self.documents.len();
        let nodes = self.nodes.len();
        let patterns = self.patterns.len();
        for node in &mut other.nodes {
            node.document.0 += documents;
            node.keywords.iter_mut().for_each(|keyword| shift(keyword, nodes, patterns));
        }
        for root in &mut other.roots {
            root.document.0 += documents;
            root.definitions.iter_mut().chain([&mut root.node]).for_each(|node| node.0 += nodes);
        }
        self.documents.append(&mut other.documents);
        self.nodes.append(&mut other.nodes);
        self.patterns.append(&mut other.patterns);
        self.roots.append(&mut other.roots);
        self
    }
}

fn shift(keyword: &mut Keyword, nodes: usize, patterns: usize) {
    use Keyword::*;
    let node = |node: &mut NodeId| node.0 += nodes;
    let pattern = |pattern: &mut PatternId| pattern.0 += patterns;
    match keyword {
        Pattern(own) => pattern(own),
        PatternProperties(entries) => entries.iter_mut().for_each(|(key, schema)| {
            pattern(key);
            node(schema);
        }),
        Properties(properties) => properties.values_mut().for_each(node),
        DependentSchemas(dependents) => dependents.iter_mut().for_each(|(_, schema)| node(schema)),
        PrefixItems(list) | AllOf(list) | AnyOf(list) | OneOf(list) => {
            list.iter_mut().for_each(node)
        }
        If { condition, then, otherwise } => {
            then.iter_mut().chain(otherwise).chain([condition]).for_each(node)
        }
        Items(schema)
        | Contains { schema, .. }
        | AdditionalProperties(schema)
        | PropertyNames(schema)
        | Ref(schema)
        | Not(schema)
        | UnevaluatedItems(schema)
        | UnevaluatedProperties(schema) => node(schema),
        False
        | Type(_)
        | Const(_)
        | Enum(_)
        | Minimum(_)
        | Maximum(_)
        | MultipleOf(_)
        | MinLength(_)
        | MaxLength(_)
        | Format(_)
        | MinItems(_)
        | MaxItems(_)
        | UniqueItems
        | Required(_)
        | DependentRequired { .. }
        | MinProperties(_)
        | MaxProperties(_) => {}
    }
}
