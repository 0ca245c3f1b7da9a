//! Each difference with its verdict.

use std::collections::HashSet;

use typetight_schema::digest;
use typetight_schema::model::Model;

use super::claims::{Claim, Role, claims};
use super::comparer::Comparer;
use super::culprits::Culprits;
use super::differences::Difference;
use super::findings::{Cause, Finding, Outcome, Subject, is_within, verdict};
use super::{ApiChange, ApiChangeKind, Edit, EditVerdict, Verdict};

/// The findings that are laid to one edit, backward and forward.
type Laid<'f> = [Vec<&'f Finding>; 2];

pub(super) fn edits(
    comparer: &Comparer,
    differences: &[Difference],
    subjects: &[Subject],
    api: &[ApiChange],
) -> Vec<Edit> {
    let model = &comparer.model;
    let claims = claims(comparer, differences, subjects);
    let culprits = Culprits::new(model, differences, &claims);
    let mut laid: Vec<Laid<'_>> = vec![Laid::default(); differences.len()];
    let mut unexplained = Vec::new();
    for (index, subject) in subjects.iter().enumerate() {
        let mut left = Laid::default();
        for (direction, findings) in subject.findings.iter().enumerate() {
            for finding in findings {
                let edits = culprits.of(&finding.cause, index);
                if edits.is_empty() && !matches!(finding.cause, Cause::Below(_)) {
                    left[direction].push(finding);
                }
                for edit in edits {
                    laid[edit][direction].push(finding);
                }
            }
        }
        unexplained.extend(reinterpretation(model, subject, left));
    }
    let mut edits = Vec::new();
    for ((difference, claim), findings) in differences.iter().zip(&claims).zip(laid) {
        edits.push(edit(model, difference, claim, findings, subjects));
    }
    for change in api {
        if let Some(index) = origin(model, differences, &claims, change) {
            edits[index].api.push(change.clone());
        }
    }
    edits.extend(unexplained);
    edits
}

fn edit(
    model: &Model,
    difference: &Difference,
    claim: &Claim,
    findings: Laid<'_>,
    subjects: &[Subject],
) -> Edit {
    let ends = Vec::from_iter(difference.ends.iter().flatten());
    let last = ends[ends.len() - 1];
    let document = &model[last.document];
    let pointer = &ends.iter().rfind(|end| end.exists).unwrap_or(&last).pointer;
    let mut edit = Edit::new(
        format!("{}#{pointer}@{:08x}", document.name, difference.digest as u32),
        difference.summary.clone(),
        document.place(&last.pointer),
    );
    let mut seen = HashSet::new();
    let names = claim.subjects.iter().map(|&subject| &subjects[subject].name);
    edit.reaches = names.filter(|name| seen.insert(*name)).cloned().collect();
    edit.is_unclaimed = matches!(claim.role, Role::Unclaimed(_));
    match claim.role {
        Role::Annotation => {
            edit.verdict = EditVerdict::Annotation;
            edit.reason = "it does not change which documents are valid";
        }
        Role::Unused => edit.reason = "nothing uses this part of the file",
        Role::Compared => {}
        Role::Unclaimed(reason) => {
            edit.backward = Verdict::Unknown { reason, place: edit.place.clone() }
        }
    }
    add_findings(model, &mut edit, findings);
    edit
}

/// Other settings, or another version of OpenAPI, give the same text another meaning.
fn reinterpretation(model: &Model, subject: &Subject, findings: Laid<'_>) -> Option<Edit> {
    let place = match &findings.iter().flatten().next()?.outcome {
        Outcome::Break(found) => &found.place,
        Outcome::Doubt { place, .. } => place,
    };
    let breaks = findings.iter().flatten().filter_map(|finding| finding.as_break());
    let examples = String::from_iter(breaks.map(|found| found.example.to_string()));
    let mut edit = Edit::new(
        format!("{}@{:08x}", subject.name, digest(&examples) as u32),
        "this means something else now, through a setting or an edit elsewhere".into(),
        place.clone(),
    );
    edit.reaches.push(subject.name.clone());
    add_findings(model, &mut edit, findings);
    Some(edit)
}

fn add_findings(model: &Model, edit: &mut Edit, findings: Laid<'_>) {
    for (direction, mut findings) in findings.into_iter().enumerate() {
        if findings.is_empty() {
            continue;
        }
        // The best proof is one at the edit itself that needs no undeclared key, and then a small one.
        findings.sort_by_cached_key(|finding| {
            let found = finding.as_break()?;
            let is_elsewhere =
                !is_within(found.rule.pointer.as_deref()?, edit.place.pointer.as_deref()?);
            Some((
                needs_undeclared_key(model, finding),
                is_elsewhere,
                found.example.to_string().len(),
            ))
        });
        // Many operations show the same break.
        let mut seen = HashSet::new();
        findings.retain(|finding| {
            finding.as_break().is_none_or(|found| {
                seen.insert((&found.rule.file, &found.rule.pointer, found.is_reply))
            })
        });
        let first = findings.iter().find(|finding| finding.as_break().is_some());
        edit.needs_undeclared_key[direction] =
            first.is_some_and(|finding| needs_undeclared_key(model, finding));
        *[&mut edit.backward, &mut edit.forward][direction] = verdict(findings);
    }
    match edit.backward {
        Verdict::Compatible => {}
        Verdict::Breaking { .. } => {
            edit.verdict = EditVerdict::Breaking;
            edit.reason = "a document shows it";
        }
        Verdict::Unknown { reason, .. } => {
            edit.verdict = EditVerdict::Undecided;
            edit.reason = reason;
        }
    }
}

fn needs_undeclared_key(model: &Model, finding: &Finding) -> bool {
    let Cause::Refusal { question, example, .. } = &finding.cause else { return false };
    !question.is_declared_only && !question.declared_writer().writes(model, example)
}

/// The edit that a change of the Rust API stems from: the nearest in its subschema or around it.
fn origin(
    model: &Model,
    differences: &[Difference],
    claims: &[Claim],
    change: &ApiChange,
) -> Option<usize> {
    let place = change.place.as_ref()?;
    let pointer = place.pointer.as_deref()?;
    let closeness = |index: usize| {
        let end = differences[index].ends[1]
            .as_ref()
            .filter(|end| model[end.document].path == place.file)?;
        let (parent, key) = end.pointer.rsplit_once('/').unwrap_or_default();
        let is_prose =
            matches!(key, "description" | "summary" | "example" | "examples" | "$comment");
        if claims[index].role == Role::Annotation && is_prose {
            return None;
        }
        let shared = end
            .pointer
            .split('/')
            .zip(pointer.split('/'))
            .take_while(|(first, second)| first == second);
        // A changed keyword of a part renames nothing around it.
        let is_inside = is_within(&end.pointer, pointer) && change.kind != ApiChangeKind::Renamed;
        let is_near = is_inside || is_within(pointer, parent);
        is_near.then(|| (shared.count(), std::cmp::Reverse(end.pointer.len()), index))
    };
    let (_, _, index) = (0..differences.len()).filter_map(closeness).max()?;
    Some(index)
}
