//! Comparing two versions, once both are read.

use std::collections::HashSet;
use std::path::PathBuf;

use typetight_build::__private::Lowered;
use typetight_build::__private::compare::{Touched, touched_rules};
use typetight_schema::load::{Document, DocumentId};
use typetight_schema::model::Model;

use super::comparer::Comparer;
use super::differences::differences;
use super::documents::Documents;
use super::findings::{Standing, Subject};
use super::{Bump, Report, RuleReview, SchemaDiff, Verdict, api, edits, operations};

/// How many breaks of one schema are looked for: some, more for each edit, and at most.
const FIRST_BREAKS: usize = 20;
const BREAKS_PER_EDIT: usize = 5;
const MAX_BREAKS: usize = 2_000;

pub(super) struct Version {
    pub types: Lowered,
    /// The same files with their operations, and as a cluster has them.
    pub model: Model,
}

/// `pairs` are the indices of the roots that are versions of one another.
pub(super) fn compare(
    old: Version,
    new: Version,
    pairs: &[(usize, usize)],
    is_declared_only: bool,
) -> Report {
    let api = api::changes(&old.types, &new.types, pairs);
    let review = |Touched { rule, reason, place, difference }| RuleReview {
        rule,
        reason,
        place,
        difference,
    };
    let rules = touched_rules(&old.types, &new.types, pairs).into_iter().map(review).collect();

    let roots = joined_roots(pairs, old.model.roots.len(), new.model.roots.len());
    let mut comparer =
        Comparer::new([old.model, new.model], [&old.types.settings, &new.types.settings]);
    let differences = differences(&comparer.model, &paired_files(&comparer, &roots));
    comparer.max_breaks = MAX_BREAKS.min(FIRST_BREAKS + BREAKS_PER_EDIT * differences.len());

    let used_by_operations = &operations::used_addresses(&comparer.model);
    let mut subjects = operations::compare(&mut comparer, &roots);
    subjects.extend(
        Documents { comparer: &mut comparer, is_declared_only, used_by_operations }.compare(&roots),
    );
    let edits = edits::edits(&comparer, &differences, &subjects, &api);

    let names = |standing| {
        let subjects = subjects.iter().filter(|subject| subject.standing == standing);
        subjects.map(|subject| subject.name.clone()).collect()
    };
    let unclaimed = edits.iter().filter(|edit| edit.is_unclaimed);
    Report {
        schemas: listed(&comparer.model, &roots, &subjects),
        added: names(Standing::Added),
        removed: names(Standing::Removed),
        not_compared: unclaimed.map(|edit| format!("{}: {}", edit.place, edit.reason)).collect(),
        bump: api.iter().map(|change| change.bump).max().unwrap_or(Bump::None),
        edits,
        api,
        rules,
        needless_acceptances: Vec::new(),
        acceptance_file: PathBuf::new(),
        repository: None,
    }
}

/// A collection in which nothing has a verdict gets one as a whole.
fn listed(model: &Model, roots: &[[Option<usize>; 2]], subjects: &[Subject]) -> Vec<SchemaDiff> {
    let mut schemas = Vec::from_iter(subjects.iter().filter_map(Subject::to_diff));
    for &[old, new] in roots {
        let Some((_, new)) = old.zip(new) else { continue };
        let document = &model[model.roots[new].document];
        let is_of_file = |schema: &SchemaDiff| {
            schema
                .name
                .strip_prefix(document.stem())
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(['#', ' ']))
        };
        if !model.roots[new].is_one_schema(model) && !schemas.iter().any(is_of_file) {
            schemas.push(SchemaDiff {
                name: document.stem().into(),
                backward: Verdict::Compatible,
                forward: Verdict::Compatible,
            });
        }
    }
    schemas
}

/// The versions of each root, by their indices in the joined model.
fn joined_roots(
    pairs: &[(usize, usize)],
    old_count: usize,
    new_count: usize,
) -> Vec<[Option<usize>; 2]> {
    let mut roots = Vec::from_iter((0..new_count).map(|new| [None, Some(old_count + new)]));
    let mut is_paired = vec![false; old_count];
    for &(old, new) in pairs {
        roots[new][0] = Some(old);
        is_paired[old] = true;
    }
    roots.extend((0..old_count).filter(|&old| !is_paired[old]).map(|old| [Some(old), None]));
    roots
}

/// The versions of each file: those of the roots, and then the files that they refer to, by name.
fn paired_files(comparer: &Comparer, roots: &[[Option<usize>; 2]]) -> Vec<[Option<DocumentId>; 2]> {
    let model = &comparer.model;
    let mut files = Vec::from_iter(
        roots.iter().map(|versions| versions.map(|root| Some(model.roots[root?].document))),
    );
    let of_roots: HashSet<DocumentId> = files.iter().flatten().flatten().copied().collect();
    let others = (0..model.documents.len()).map(DocumentId);
    let others =
        others.filter(|document| !of_roots.contains(document) && !model[*document].is_built_in);
    let (mut old, new): (Vec<_>, Vec<_>) =
        others.partition(|document| document.0 < comparer.old_documents);
    for document in new {
        let namesake = old.iter().position(|&other| model[other].name == model[document].name);
        files.push([namesake.map(|index| old.remove(index)), Some(document)]);
    }
    files.extend(old.into_iter().map(|document| [Some(document), None]));
    files
}

/// The indices of the roots that are versions of one another: by `$id`, or else by file name.
pub(super) fn pair(old: &Model, new: &Model) -> Vec<(usize, usize)> {
    type Identity = for<'d> fn(&'d Document) -> (Option<&'d str>, Option<&'d str>);
    let identities: [Identity; 4] = [
        |document| (document.id(), Some(&document.name)),
        |document| (document.id().map(|id| id.trim_end_matches('#')), None),
        |document| (Some(&document.name), None),
        |document| (Some(document.stem()), None),
    ];
    let mut pairs: Vec<(usize, usize)> = Vec::new();
    for identity in identities {
        for (before, root) in old.roots.iter().enumerate() {
            let wanted = identity(&old[root.document]);
            let is_free =
                |after: &usize| pairs.iter().all(|pair| pair.0 != before && pair.1 != *after);
            let found = (0..new.roots.len())
                .filter(|&after| {
                    wanted.0.is_some() && identity(&new[new.roots[after].document]) == wanted
                })
                .find(is_free);
            pairs.extend(found.map(|after| (before, after)));
        }
    }
    pairs.sort_by_key(|pair| pair.1);
    pairs
}
