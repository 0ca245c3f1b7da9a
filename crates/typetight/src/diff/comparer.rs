//! Whether one subschema accepts all that another does, and the documents that show it does not.

use std::collections::{HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;
use typetight_schema::graph;
use typetight_schema::model::{Atom, Keyword, Model, NodeId, WorkingCopy};

use super::Break;
use super::blame::{Refusal, blame, relaxed};
use super::findings::{Cause, Finding, Outcome};
use super::unproved::{has_unmodelled_part, unproved};
use crate::judge::Judge;
use crate::solve::{Answer, Doubt, Facts, Formula, Solver, Writer};
use crate::{Direction, Place, Settings};

/// The steps that the search for one break may take.
const BUDGET: usize = 300_000;

/// Both versions in one model.
pub(super) struct Comparer {
    pub model: Model,
    pub facts: Facts,
    /// How many of the model's documents are the old version's.
    pub old_documents: usize,
    pub old_nodes: usize,
    /// A node that accepts every value.
    pub anything: NodeId,
    /// How many breaks of one question are undone, before the rest is left undecided.
    pub max_breaks: usize,
    judges: [Judge; 2],
    /// The subschemas that hold each one, or refer to it.
    holders: Vec<Vec<usize>>,
    /// Whether each subschema reaches something that the model does not hold.
    reaches_unmodelled: Vec<bool>,
}

/// A subschema whose values are written, and one that has to read them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Question {
    pub writer: NodeId,
    pub reader: NodeId,
    /// Whether the writer keeps to the keys that it declares.
    pub is_declared_only: bool,
    pub direction: Option<Direction>,
}

/// What undoing breaks has changed, with what it was before.
#[derive(Default)]
struct Originals {
    keywords: IndexMap<NodeId, Vec<Keyword>>,
    classes: HashMap<NodeId, usize>,
}

impl Question {
    pub fn declared_writer(self) -> Writer {
        Writer { nodes: vec![self.writer], direction: self.direction }
    }

    fn formulas(self) -> Vec<Formula<'static>> {
        let mut formulas =
            vec![Formula::Node(self.writer, true), Formula::Node(self.reader, false)];
        if self.is_declared_only {
            formulas.push(Formula::WrittenBy(self.declared_writer()));
        }
        formulas
    }
}

impl Comparer {
    /// One of the models must have a root.
    pub fn new([old, new]: [Model; 2], settings: [&Settings; 2]) -> Self {
        let judges = [Judge::of(&old, settings[0]), Judge::of(&new, settings[1])];
        let old_documents = old.documents.len();
        let old_nodes = old.nodes.len();
        let mut model = WorkingCopy::new(old.join(new));
        let anything = model.imply(model.roots[0].node, "anything", "", Vec::new());
        let model = model.finish();
        let holders = graph::reversed(&model.edges());
        let unmodelled =
            (0..model.nodes.len()).filter(|&node| has_unmodelled_part(&model, NodeId(node)));
        Self {
            facts: Facts::of(&model),
            reaches_unmodelled: graph::reachable(&holders, unmodelled),
            max_breaks: 0,
            model,
            judges,
            old_documents,
            old_nodes,
            anything,
            holders,
        }
    }

    pub fn is_new(&self, node: NodeId) -> bool {
        node.0 >= self.old_nodes
    }

    /// These subschemas and all that reach them, the nearest first.
    pub fn dependents(&self, nodes: &[NodeId]) -> Vec<NodeId> {
        let mut found = IndexSet::<NodeId>::from_iter(nodes.iter().copied());
        let mut next = 0;
        while let Some(&node) = found.get_index(next) {
            found.extend(self.holders[node.0].iter().copied().map(NodeId));
            next += 1;
        }
        Vec::from_iter(found)
    }

    /// Some value that the subschema accepts.
    pub fn example(&mut self, node: NodeId) -> Option<Value> {
        self.find(vec![Formula::Node(node, true)], None)
    }

    /// With a seed, the value is a varied one.
    pub fn find(&mut self, formulas: Vec<Formula<'static>>, seed: Option<u64>) -> Option<Value> {
        let random = seed.map(fastrand::Rng::with_seed);
        Solver::new(&self.model, &mut self.facts, BUDGET / 10, random).solve(formulas).example()
    }

    /// What speaks against each question. Their readers must all be of one version.
    ///
    /// Each question gets its first break. Then each break is undone in the reader, and the search
    /// goes on until none is left. What is undone stays so for the later questions, so a shared
    /// subschema is searched through once.
    pub fn answer(&mut self, questions: &[Question]) -> HashMap<Question, Vec<Finding>> {
        let mut answers = IndexMap::new();
        for &question in questions {
            if !answers.contains_key(&question) {
                let first = self.find_break(question).transpose();
                answers.insert(
                    question,
                    Vec::from_iter(first.map(|first| self.describe(question, first))),
                );
            }
        }
        let mut originals = Originals::default();
        for (&question, findings) in &mut answers {
            if !findings.is_empty() {
                findings.extend(self.further_findings(question, &mut originals));
            }
        }
        self.restore(originals);
        for (question, findings) in &mut answers {
            findings.retain(|finding| self.is_to_blame(finding));
            if self.reaches_unmodelled[question.reader.0] {
                let doubts = unproved(&self.model, question.writer, question.reader).into_iter();
                findings.extend(doubts.map(|(reason, place)| {
                    Finding::doubt(
                        reason,
                        self.in_new(*question, &place),
                        Cause::Places(vec![place]),
                    )
                }));
            }
        }
        self.judges.iter_mut().for_each(Judge::forget_validators);
        answers.into_iter().collect()
    }

    fn further_findings(&mut self, question: Question, originals: &mut Originals) -> Vec<Finding> {
        let mut findings = Vec::new();
        for _ in 0..self.max_breaks {
            let Some(next) = self.find_break(question).transpose() else { return findings };
            let undone = match &next {
                Ok(refusal) => Some((
                    refusal.atom,
                    relaxed(&self.model, question.writer, self.anything, refusal),
                )),
                Err(doubt) => self.without_doubt(question, doubt),
            };
            findings.push(self.describe(question, next));
            let Some((atom, keywords)) = undone else { break };
            // Edits below a keyword that is gone can show no break any more.
            let hidden = self.model[atom].children();
            let is_kept = keywords[atom.index].name() == self.model[atom].name();
            if !is_kept && !hidden.is_empty() {
                let reason = "the edit is hidden behind another one that breaks";
                let place = self.in_new(question, &self.model.atom_place(atom));
                findings.push(Finding::doubt(reason, place, Cause::Below(hidden)));
            }
            self.undo(atom.node, keywords, originals);
        }
        let reason = "the search for further breaks did not come to an end";
        let place = self.in_new(question, &self.model.place(question.reader));
        findings.push(Finding::doubt(
            reason,
            place,
            Cause::Below(vec![question.writer, question.reader]),
        ));
        findings
    }

    /// The reader's keywords without the one at which the search gave up.
    fn without_doubt(&self, question: Question, doubt: &Doubt) -> Option<(Atom, Vec<Keyword>)> {
        let atom =
            doubt.atom.filter(|atom| self.is_new(atom.node) == self.is_new(question.reader))?;
        if !self.model[atom].children().is_empty() {
            return None;
        }
        let mut keywords = self.model.keywords(atom.node).to_vec();
        keywords[atom.index] = Keyword::Ref(self.anything);
        Some((atom, keywords))
    }

    fn undo(&mut self, node: NodeId, keywords: Vec<Keyword>, originals: &mut Originals) {
        let dependents = self.dependents(&[node]);
        for &dependent in &dependents {
            originals.classes.entry(dependent).or_insert(self.facts.class(dependent));
            self.facts.renew(&self.model, dependent);
        }
        let before = self.model.replace_keywords(node, keywords, &dependents);
        originals.keywords.entry(node).or_insert(before);
    }

    fn restore(&mut self, originals: Originals) {
        for (node, keywords) in originals.keywords {
            let dependents = self.dependents(&[node]);
            self.model.replace_keywords(node, keywords, &dependents);
        }
        for (node, class) in originals.classes {
            self.facts.set_class(&self.model, node, class);
        }
    }

    /// Under `not` or `oneOf`, undoing one refusal can bring about another that is not real.
    fn is_to_blame(&self, finding: &Finding) -> bool {
        let Cause::Refusal { example, pointer, atom, .. } = &finding.cause else { return true };
        let parent = pointer.rsplit_once('/').map_or("", |(parent, _)| parent);
        let mut values =
            [pointer, parent].into_iter().filter_map(|pointer| example.pointer(pointer));
        values.any(|value| self.model.atom_accepts(*atom, value) != Some(true))
    }

    fn find_break(&mut self, question: Question) -> Result<Option<Refusal>, Doubt> {
        if self.facts.are_alike(question.writer, question.reader) {
            return Ok(None);
        }
        let answer =
            Solver::new(&self.model, &mut self.facts, BUDGET, None).solve(question.formulas());
        if matches!(answer, Answer::Impossible) {
            return Ok(None);
        }
        // The validators are built now, since a later call may find the model changed.
        for node in [question.writer, question.reader] {
            let side = usize::from(self.is_new(node));
            self.judges[side].prepare(&self.model, node);
        }
        let doubt = match answer {
            Answer::Unknown(doubt) => doubt,
            answer => {
                let refusal = answer.example().and_then(|example| self.refusal(question, example));
                if refusal
                    .as_ref()
                    .is_some_and(|refusal| self.is_confirmed(question, &refusal.example))
                {
                    return Ok(refusal);
                }
                let reason = "the validator confirmed no example, and none was ruled out";
                Doubt { atom: refusal.map(|refusal| refusal.atom), is_of_size: false, reason }
            }
        };
        // Where the plain search is stuck, or its example is not confirmed, a varied one may do.
        for seed in 0..16 {
            let random = Some(fastrand::Rng::with_seed(seed));
            let mut solver = Solver::new(&self.model, &mut self.facts, BUDGET / 50, random);
            if let Some(example) = solver.solve(question.formulas()).example()
                && self.is_confirmed(question, &example)
                && let Some(refusal) = self.refusal(question, example)
            {
                return Ok(Some(refusal));
            }
        }
        Err(doubt)
    }

    fn is_confirmed(&self, question: Question, example: &Value) -> bool {
        let verdict =
            |node: NodeId| self.judges[usize::from(self.is_new(node))].accepts(node, example);
        verdict(question.writer) == Some(true)
            && verdict(question.reader) == Some(false)
            && self.model.accepts(question.writer, example) != Some(false)
    }

    fn refusal(&self, question: Question, example: Value) -> Option<Refusal> {
        let model = &self.model;
        let atoms = model.closure(vec![question.writer], Keyword::children).into_iter();
        let branches = atoms.filter_map(|atom| model[atom].branches()).flatten();
        let written: HashSet<usize> = branches.map(|&branch| self.facts.class(branch)).collect();
        let is_unchanged = |branch| written.contains(&self.facts.class(branch));
        let (pointer, atom) =
            blame(model, &is_unchanged, question.reader, &example, String::new())?;
        Some(Refusal { example, pointer, atom })
    }

    fn describe(&self, question: Question, found: Result<Refusal, Doubt>) -> Finding {
        let Refusal { example, pointer, atom } = match found {
            Ok(refusal) => refusal,
            Err(Doubt { reason, atom, .. }) => {
                let place = atom.map_or_else(
                    || self.model.place(question.reader),
                    |atom| self.model.atom_place(atom),
                );
                return Finding::doubt(
                    reason,
                    self.in_new(question, &place),
                    Cause::Places(vec![place]),
                );
            }
        };
        let rule = self.model.atom_place(atom);
        let found = Break {
            example: example.clone(),
            pointer: pointer.clone(),
            keyword: self.model[atom].name(),
            place: self.in_new(question, &rule),
            rule,
            is_reply: false,
        };
        Finding {
            outcome: Outcome::Break(found),
            cause: Cause::Refusal { question, example, pointer, atom },
        }
    }

    /// The same pointer in the new version of the same file.
    fn in_new(&self, question: Question, place: &Place) -> Place {
        let model = &self.model;
        let new = if self.is_new(question.reader) { question.reader } else { question.writer };
        let (old_documents, new_documents) = model.documents.split_at(self.old_documents);
        let Some(document) = old_documents.iter().find(|document| document.path == place.file)
        else {
            return place.clone();
        };
        let pointer = place.pointer.as_deref().unwrap_or_default();
        if let Some(namesake) = new_documents.iter().find(|other| other.name == document.name) {
            return namesake.place(pointer);
        }
        let is_compared = [question.writer, question.reader]
            .iter()
            .any(|&node| model[model[node].document].path == place.file);
        if is_compared { model[model[new].document].place(pointer) } else { model.place(new) }
    }
}
