//! Whether one subschema accepts all that another does, and the documents that show it does not.

use std::collections::HashSet;

use serde_json::Value;
use typetight_schema::model::{Atom, Keyword, Model, NodeId, WorkingCopy};

use super::blame::{blame, relaxed};
use super::judge::Judge;
use super::unproved::{reachable, unproved};
use super::{Break, Verdict};
use crate::solve::{Answer, Doubt, Facts, Formula, Solver};
use crate::{Place, Settings};

/// The steps that the search for one break may take.
const BUDGET: usize = 300_000;
/// The most breaks that one verdict lists.
const MAX_BREAKS: usize = 20;

/// Both versions in one model.
pub(super) struct Comparer {
    pub model: Model,
    pub facts: Facts,
    judges: [Judge; 2],
    /// How many of the model's documents are the old version's.
    old_documents: usize,
    pub old_nodes: usize,
    /// A node that accepts every value.
    pub anything: NodeId,
}

/// A subschema whose values are written, one that has to read them, and which is the new one.
#[derive(Clone, Copy)]
pub(super) struct Direction {
    pub writer: NodeId,
    pub reader: NodeId,
    pub new: NodeId,
}

/// A confirmed example, the pointer of what is refused in it, and the keyword that refuses that.
type Found = (Value, String, Atom);

impl Comparer {
    /// `None` if neither has a schema.
    pub fn new(
        (old, old_settings): (Model, &Settings),
        (new, new_settings): (Model, &Settings),
    ) -> Option<Self> {
        let judges = [Judge::of(&old, old_settings), Judge::of(&new, new_settings)];
        let (old_documents, old_nodes) = (old.documents.len(), old.nodes.len());
        let mut model = WorkingCopy::new(old.join(new));
        let anything =
            model.invent(model.roots.first()?.node, String::new(), "anything", Vec::new());
        let model = model.finish();
        Some(Self { facts: Facts::of(&model), model, judges, old_documents, old_nodes, anything })
    }

    /// Some value that the subschema accepts.
    pub fn example(&mut self, node: NodeId) -> Option<Value> {
        self.find(vec![Formula::Node(node, true)])
    }

    pub fn find(&mut self, formulas: Vec<Formula<'static>>) -> Option<Value> {
        Solver::new(&self.model, &mut self.facts, BUDGET / 10, None).solve(formulas).example()
    }

    /// Whether the reader accepts all that the writer does.
    pub fn verdict(&mut self, direction: Direction) -> Verdict {
        let first = match self.find_break(direction, None) {
            Ok(None) => {
                let unknown = |Doubt { reason, atom, .. }| Verdict::Unknown {
                    reason,
                    place: self.in_new(direction, atom),
                };
                return unproved(&self.model, direction.writer, direction.reader)
                    .map_or(Verdict::Compatible, unknown);
            }
            Ok(Some(found)) => found,
            Err(Doubt { reason, atom, .. }) => {
                return Verdict::Unknown { reason, place: self.in_new(direction, atom) };
            }
        };
        let others = self.further_breaks(direction, &first);
        let others = others.into_iter().map(|found| self.describe(direction, found)).collect();
        self.describe(direction, first).with_others(others)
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
            if node == self.anything {
                return jsonschema::validator_for(&true.into()).ok();
            }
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
            is_of_size: false,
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
            is_reply: false,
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
