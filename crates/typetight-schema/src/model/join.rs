//! Putting two models into one, so that a question can speak of subschemas of both.

use super::{Model, NodeId, PatternId};

impl Model {
    /// Appends `other`, whose roots then follow this model's.
    pub fn join(mut self, mut other: Self) -> Self {
        let documents = self.documents.len();
        let nodes = self.nodes.len();
        let patterns = self.table.patterns.len();
        for (node, subschema) in other.nodes.iter_mut().zip(&mut other.table.subschemas) {
            node.document.0 += documents;
            subschema.file = node.document.0;
            for keyword in &mut subschema.keywords {
                keyword.renumber(|id| NodeId(id.0 + nodes), |id| PatternId(id.0 + patterns));
            }
        }
        for root in &mut other.roots {
            root.document.0 += documents;
            root.definitions.iter_mut().chain([&mut root.node]).for_each(|node| node.0 += nodes);
            let operations =
                root.operations.drain(..).map(|own| own.map(&mut |node, _| NodeId(node.0 + nodes)));
            root.operations = operations.collect();
        }
        self.documents.append(&mut other.documents);
        self.nodes.append(&mut other.nodes);
        self.roots.append(&mut other.roots);
        self.warnings.append(&mut other.warnings);
        self.table.subschemas.append(&mut other.table.subschemas);
        self.table.patterns.append(&mut other.table.patterns);
        self.table.files.append(&mut other.table.files);
        self
    }
}
