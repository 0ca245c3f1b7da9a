//! The verdicts on documents.

use std::collections::{HashMap, HashSet};

use serde_json::Value;
use typetight_build::__private::Lowered;
use typetight_schema::model::{Atom, Keyword, Model, NodeId, Root, WorkingCopy};

use super::blame::{blame, relaxed};
use super::judge::Judge;
use super::unproved::{reachable, unproved};
use super::{Break, SchemaDiff, Verdict};
use crate::Place;
use crate::solve::{Answer, Doubt, Facts, Formula, Solver};

/// The steps that the search for one break may take.
const BUDGET: usize = 300_000;
/// The most breaks that one verdict lists.
const MAX_BREAKS: usize = 20;

/// Both versions in one model.
struct Comparer {
    model: Model,
    facts: Facts,
    judges: [Judge; 2],
    /// How many of the model's documents are the old version's.
    old_documents: usize,
    old_nodes: usize,
    /// A node that accepts every value.
    anything: NodeId,
}

/// A subschema whose values are written, one that has to read them, and which is the new one.
#[derive(Clone, Copy)]
struct Direction {
    writer: NodeId,
    reader: NodeId,
    new: NodeId,
}

/// A confirmed example, the pointer of what is refused in it, and the keyword that refuses that.
type Found = (Value, String, Atom);

pub(super) fn compare(old: Lowered, new: Lowered, pairs: &[(usize, usize)]) -> Vec<SchemaDiff> {
    let judges = [Judge::of(&old), Judge::of(&new)];
    let old_roots = old.model.roots.len();
    let old_documents = old.model.documents.len();
    let old_nodes = old.model.nodes.len();
    let mut model = WorkingCopy::new(old.model.join(new.model));
    let Some(root) = model.roots.first().map(|root| root.node) else { return Vec::new() };
    let anything = model.invent(root, String::new(), "anything", Vec::new());
    let model = model.finish();
    let mut comparer =
        Comparer { facts: Facts::of(&model), model, judges, old_documents, old_nodes, anything };
    let mut schemas = Vec::new();
    let mut definitions = Vec::new();
    for &(before, after) in pairs {
        let [old, new] = [before, old_roots + after].map(|index| comparer.model.roots[index].node);
        let roots = [before, old_roots + after];
        if roots.iter().any(|&index| !comparer.model.roots[index].is_one_schema(&comparer.model)) {
            schemas.extend(comparer.collection(roots));
            continue;
        }
        let schema = comparer.diff(old, new);
        definitions.extend(comparer.definitions(roots, &schema));
        schemas.push(schema);
    }
    [schemas, definitions].concat()
}

/// What a definition is known by in every version of its file.
pub(super) fn key(model: &Model, node: NodeId) -> &str {
    model[node].annotations.key.as_deref().unwrap_or(&model[node].pointer)
}

pub(super) fn name(model: &Model, node: NodeId) -> String {
    let key = key(model, node);
    format!("{}{}{key}", model[model[node].document].stem(), if key.is_empty() { "" } else { "#" })
}

fn paired(model: &Model, old: &Root, new: &Root) -> Vec<(NodeId, NodeId)> {
    let earlier: HashMap<&str, NodeId> =
        old.definitions.iter().map(|&node| (key(model, node), node)).collect();
    new.definitions
        .iter()
        .filter_map(|&node| Some((*earlier.get(key(model, node))?, node)))
        .collect()
}

impl Comparer {
    fn diff(&mut self, old: NodeId, new: NodeId) -> SchemaDiff {
        SchemaDiff {
            name: name(&self.model, new),
            backward: self.verdict(Direction { writer: old, reader: new, new }),
            forward: self.verdict(Direction { writer: new, reader: old, new }),
        }
    }

    /// The definitions that have changed, or else one verdict for the file.
    fn collection(&mut self, roots: [usize; 2]) -> Vec<SchemaDiff> {
        let model = &self.model;
        let [old, new] = roots.map(|index| &model.roots[index]);
        let unchanged = SchemaDiff {
            name: name(model, new.node),
            backward: Verdict::Compatible,
            forward: Verdict::Compatible,
        };
        let mut pairs = paired(model, old, new);
        pairs.retain(|&(old, new)| {
            unproved(model, old, new).or(unproved(model, new, old)).is_some()
                || !self.facts.are_alike(old, new)
        });
        if pairs.is_empty() {
            vec![unchanged]
        } else {
            pairs.into_iter().map(|(old, new)| self.diff(old, new)).collect()
        }
    }

    /// Each definition has a type of its own, so one that changed counts even if no document of the
    /// whole schema shows it.
    fn definitions(&mut self, roots: [usize; 2], whole: &SchemaDiff) -> Vec<SchemaDiff> {
        let model = &self.model;
        let [old, new] = roots.map(|index| &model.roots[index]);
        let used: HashSet<NodeId> = reachable(&self.model, old.node)
            .into_iter()
            .chain(reachable(&self.model, new.node))
            .collect();
        let pairs = paired(model, old, new).into_iter();
        let is_told = |old, new| used.contains(&old) && used.contains(&new);
        let changed: Vec<_> = pairs
            .filter(|&(old, new)| !self.facts.are_alike(old, new))
            .filter(|&(old, new)| !is_told(old, new) || whole.backward == Verdict::Compatible)
            .collect();
        let diffs = changed.into_iter().map(|(old, new)| (self.diff(old, new), is_told(old, new)));
        diffs
            .filter(|(diff, is_told)| !is_told || diff.backward.name() == "breaking")
            .map(|(diff, _)| diff)
            .collect()
    }

    /// Whether the reader accepts all that the writer does.
    fn verdict(&mut self, direction: Direction) -> Verdict {
        let first = match self.find_break(direction, None) {
            Ok(None) => {
                let unknown = |Doubt { reason, atom }| Verdict::Unknown {
                    reason,
                    place: self.in_new(direction, atom),
                };
                return unproved(&self.model, direction.writer, direction.reader)
                    .map_or(Verdict::Compatible, unknown);
            }
            Ok(Some(found)) => found,
            Err(Doubt { reason, atom }) => {
                return Verdict::Unknown { reason, place: self.in_new(direction, atom) };
            }
        };
        let others = self.further_breaks(direction, &first);
        let others = others.into_iter().map(|found| self.describe(direction, found)).collect();
        let Break { example, pointer, keyword, rule, place } = self.describe(direction, first);
        Verdict::Breaking { example, pointer, keyword, rule, place, others }
    }

    /// Undoes each break in the reader, and searches again.
    fn further_breaks(&mut self, direction: Direction, first: &Found) -> Vec<Found> {
        let writer = reachable(&self.model, direction.writer);
        let mut found = vec![first.clone()];
        let mut originals: Vec<(NodeId, Vec<Keyword>)> = Vec::new();
        while let Some((example, pointer, atom)) = found.last().filter(|_| found.len() < MAX_BREAKS)
        {
            let keywords = relaxed(&self.model, &writer, self.anything, *atom, example, pointer);
            originals.push((atom.node, self.model.replace_keywords(atom.node, keywords)));
            match self.find_break(direction, Some(&mut Facts::of(&self.model))) {
                Ok(Some(next)) if !found.contains(&next) => found.push(next),
                _ => break,
            }
        }
        for (node, keywords) in originals.into_iter().rev() {
            self.model.replace_keywords(node, keywords);
        }
        found.retain(|(example, pointer, atom)| self.is_to_blame(example, pointer, *atom));
        // One example may be refused for several reasons, and is shown for the first.
        let mut shown = HashSet::from([first.0.to_string()]);
        found.into_iter().filter(|found| shown.insert(found.0.to_string())).collect()
    }

    /// Under `not` or `oneOf`, undoing one refusal can bring about another that is not real.
    fn is_to_blame(&self, example: &Value, pointer: &str, atom: Atom) -> bool {
        let parent = pointer.rsplit_once('/').map_or("", |(parent, _)| parent);
        [pointer, parent]
            .into_iter()
            .filter_map(|pointer| example.pointer(pointer))
            .any(|value| self.model.atom_accepts(atom, value) == Some(false))
    }

    /// `facts` are those of the model as it is now, if that has been changed.
    fn find_break(
        &mut self,
        direction: Direction,
        facts: Option<&mut Facts>,
    ) -> Result<Option<Found>, Doubt> {
        let Direction { writer, reader, new } = direction;
        let model = &self.model;
        let facts = facts.unwrap_or(&mut self.facts);
        let branches = |root| {
            let atoms = model.closure(vec![root], Keyword::children).into_iter();
            atoms.filter_map(|atom| model[atom].branches()).flatten().copied()
        };
        let written: HashSet<_> = branches(writer).map(|branch| facts.class(branch)).collect();
        let unchanged: HashSet<NodeId> =
            branches(reader).filter(|&branch| written.contains(&facts.class(branch))).collect();
        let is_unchanged = |branch| unchanged.contains(&branch);
        let question = || vec![Formula::Node(writer, true), Formula::Node(reader, false)];
        let (first, doubt) = match Solver::new(model, facts, BUDGET, None).solve(question()) {
            Answer::Impossible => return Ok(None),
            Answer::Example(example) => (Some(example), None),
            Answer::Unknown(doubt) => (None, Some(doubt)),
        };
        // Where the plain search is stuck, or its example is not confirmed, a varied one may do.
        let varied = (0..16).filter_map(|seed| {
            Solver::new(model, facts, BUDGET / 50, Some(fastrand::Rng::with_seed(seed)))
                .solve(question())
                .example()
        });
        let [accepting, refusing] = [writer, reader].map(|node| {
            let index = if node == new { node.0 - self.old_nodes } else { node.0 };
            self.judges[usize::from(node == new)].validator(
                index,
                &model[model[node].document].uri,
                &model[node].pointer,
            )
        });
        let is_confirmed = |example: &Value| {
            accepting.as_ref().is_some_and(|judge| judge.is_valid(example))
                && refusing.as_ref().is_some_and(|judge| !judge.is_valid(example))
                && model.accepts(writer, example) != Some(false)
        };
        let blamed = |example: Value| {
            blame(model, &is_unchanged, reader, &example, String::new())
                .map(|(pointer, atom)| (example, pointer, atom))
        };
        let suspect = first.clone().and_then(blamed).map(|(_, _, atom)| atom);
        let found = first.into_iter().chain(varied).filter(is_confirmed).find_map(blamed);
        let unconfirmed = Doubt {
            atom: suspect,
            reason: "the validator confirmed no example, and none was ruled out",
        };
        found.map(Some).ok_or(doubt.unwrap_or(unconfirmed))
    }

    fn describe(&self, direction: Direction, (example, pointer, atom): Found) -> Break {
        let place = self.in_new(direction, Some(atom));
        Break {
            example,
            pointer,
            keyword: self.model[atom].name(),
            rule: self.model.atom_place(atom),
            place,
        }
    }

    /// The same pointer in the new version of the same file.
    fn in_new(&self, Direction { writer, reader, new }: Direction, atom: Option<Atom>) -> Place {
        let model = &self.model;
        let Some(atom) = atom else { return model.place(new) };
        let document = model[atom.node].document;
        let namesake = model.documents[self.old_documents..]
            .iter()
            .find(|other| other.name == model[document].name);
        let is_compared = [writer, reader].iter().any(|&node| model[node].document == document);
        match namesake.or(is_compared.then(|| &model[model[new].document])) {
            Some(other) => other.place(&model.atom_pointer(atom)),
            None => model.place(new),
        }
    }
}
