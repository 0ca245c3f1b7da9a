//! What has been learned of a model, which later searches can reuse.

use std::collections::HashMap;

use serde_json::Value;
use typetight_schema::model::{Atom, Keyword, Model, NodeId, PatternId};
use typetight_schema::pattern::regex_of;

use super::Key;
use super::automata::Automata;

pub(crate) struct Facts {
    pub(super) classes: Vec<usize>,
    /// How many subschemas spell out each class.
    class_sizes: Vec<usize>,
    keyword_classes: HashMap<Atom, usize>,
    spellings: HashMap<String, usize>,
    /// An example, or `None` if there is none.
    pub(super) settled: HashMap<Key, Option<Value>>,
    regexes: HashMap<PatternId, Option<String>>,
    pub(super) automata: Automata,
}

impl Facts {
    pub fn of(model: &Model) -> Self {
        let classes = model.classes();
        let mut class_sizes = vec![0; classes.len()];
        for (node, &class) in classes.iter().enumerate() {
            if !matches!(model.keywords(NodeId(node)), [Keyword::Ref(_)]) {
                class_sizes[class] += 1;
            }
        }
        Self {
            classes,
            class_sizes,
            keyword_classes: HashMap::new(),
            spellings: HashMap::new(),
            settled: HashMap::new(),
            regexes: HashMap::new(),
            automata: Automata::default(),
        }
    }

    /// Whether two subschemas are known to accept the same values.
    pub fn are_alike(&self, first: NodeId, second: NodeId) -> bool {
        self.classes[first.0] == self.classes[second.0]
    }

    /// A number that subschemas share if they [are alike](Self::are_alike).
    pub fn class(&self, node: NodeId) -> usize {
        self.classes[node.0]
    }

    /// Whether no other subschema is like it. In two versions of a schema, it has then changed.
    pub(super) fn is_unique(&self, node: NodeId) -> bool {
        self.class_sizes[self.class(node)] <= 1
    }

    /// Forgets what is known of a subschema whose meaning is about to change.
    pub fn renew(&mut self, model: &Model, node: NodeId) {
        self.set_class(model, node, self.class_sizes.len());
        self.class_sizes.push(1);
    }

    /// Makes room for the nodes that the model has gained, each with a class of its own.
    pub fn add_nodes(&mut self, model: &Model) {
        for node in self.classes.len()..model.nodes.len() {
            self.classes.push(0);
            self.renew(model, NodeId(node));
        }
    }

    /// Forgets the nodes from this index on.
    pub fn drop_nodes(&mut self, count: usize) {
        self.classes.truncate(count);
    }

    /// Gives a subschema the class that it had, when it has its meaning back.
    pub fn set_class(&mut self, model: &Model, node: NodeId, class: usize) {
        self.classes[node.0] = class;
        for atom in model.atoms(node) {
            self.keyword_classes.remove(&atom);
        }
    }

    pub(super) fn regex(&mut self, model: &Model, pattern: PatternId) -> Option<String> {
        self.regexes.entry(pattern).or_insert_with(|| regex_of(&model[pattern])).clone()
    }

    /// Keywords of one class accept the same values. Some depend on the keywords beside them.
    pub(super) fn keyword_class(&mut self, model: &Model, atom: Atom) -> usize {
        if let Some(&class) = self.keyword_classes.get(&atom) {
            return class;
        }
        let context = match model[atom] {
            Keyword::AdditionalProperties(_) => {
                let mut names = Vec::from_iter(
                    model.properties(atom.node).into_iter().flat_map(|named| named.keys()),
                );
                names.sort();
                let patterns = model.pattern_properties(atom.node).iter();
                let patterns = Vec::from_iter(patterns.map(|(pattern, _)| &model[*pattern].source));
                serde_json::json!([names, patterns]).to_string()
            }
            Keyword::Items(_) => model.prefix_items(atom.node).len().to_string(),
            Keyword::UnevaluatedItems(_) | Keyword::UnevaluatedProperties(_) => {
                self.class(atom.node).to_string()
            }
            _ => String::new(),
        };
        let spelling = model.spell(atom, &mut |node| self.class(node)) + &context;
        let fresh = self.spellings.len();
        let class = *self.spellings.entry(spelling).or_insert(fresh);
        self.keyword_classes.insert(atom, class);
        class
    }
}
