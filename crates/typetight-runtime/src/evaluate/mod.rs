//! The one evaluator: it runs a schema's table over a value, for a verdict or for every violation.

mod arrays;
mod branches;
mod direct;
mod keywords;
mod lazy_check;
mod meaning;
mod messages;
mod objects;
mod place;
mod reasons;
mod secrets;

use std::collections::BTreeMap;

pub use lazy_check::LazyCheck;
use place::{Address, Node, Seen, Site, Verdict};

use crate::error::Violation;
use crate::fast_paths::FastPath;
use crate::limits::{self, Limit, MAX_VIOLATIONS, Stack};
use crate::schema::{Keyword, Schema, Subschema, Types};
use crate::text::Path;
use crate::view::Json;

/// A verdict that took fewer steps is cheaper to reach again than to remember.
const MEMORABLE_STEPS: usize = 32;

impl Schema<'_> {
    /// Whether the value meets the schema, or its keyword at an index. `None` past a limit.
    pub fn verdict(self, json: Json<'_>, keyword: Option<usize>) -> Option<bool> {
        self.decide(json, keyword).ok()
    }

    /// Like [`verdict`](Self::verdict), and tells which limit.
    pub fn decide(self, json: Json<'_>, keyword: Option<usize>) -> Result<bool, Limit> {
        let (is_valid, exceeded) = limits::as_document(|| self.holds(json, keyword));
        exceeded.map_or(Ok(is_valid), Err)
    }

    /// Every violation, apart from those of the `skipped` checks.
    pub fn violations(self, json: Json<'_>, skipped: &[&LazyCheck]) -> Vec<Violation> {
        let skipped =
            skipped.iter().map(|check| check.get()).map(|(own, keyword)| (own.identity(), keyword));
        let skipped = Vec::from_iter(skipped);
        let mut evaluation = Evaluation::new(&skipped);
        evaluation.schema(self, &Node::new(json, 0), Some(&Path::Root), None);
        self.redact(&mut evaluation.violations, json);
        evaluation.violations
    }

    /// Like [`violations`](Self::violations), with no limit on their number.
    pub(crate) fn every_violation(self, json: Json<'_>) -> Vec<Violation> {
        let mut evaluation = Evaluation { limit: usize::MAX, ..Evaluation::new(&[]) };
        evaluation.schema(self, &Node::new(json, 0), Some(&Path::Root), None);
        self.redact(&mut evaluation.violations, json);
        evaluation.violations
    }

    fn holds(self, json: Json<'_>, keyword: Option<usize>) -> bool {
        let direct_verdict = keyword.is_none().then(|| direct::at_schema(self, json)).flatten();
        direct_verdict.unwrap_or_else(|| self.evaluate(json, keyword))
    }

    fn evaluate(self, json: Json<'_>, keyword: Option<usize>) -> bool {
        json.resolved(|json| {
            let mut evaluation = Evaluation::new(&[]);
            let node = &Node::new(json, 0);
            match keyword.map(|index| &self.keywords()[index]) {
                None => evaluation.schema(self, node, None, None),
                Some(Keyword::UnevaluatedItems(_) | Keyword::UnevaluatedProperties(_)) => {
                    evaluation.unevaluated_alone(self, node, keyword)
                }
                Some(keyword) => {
                    evaluation.keyword(Site { schema: self, keyword, node, path: None }, None)
                }
            }
        })
    }
}

/// A [`LazyCheck`], by the identity of its subschema.
type Skipped = (usize, Option<usize>);

struct Evaluation<'c> {
    violations: Vec<Violation>,
    limit: usize,
    skipped: &'c [Skipped],
    stack: Stack,
    is_out_of_stack: bool,
    steps: usize,
    /// The verdicts on arrays and objects, which another route may reach again.
    verdicts: BTreeMap<(Address, *const Subschema), Verdict>,
}

impl<'c> Evaluation<'c> {
    fn new(skipped: &'c [Skipped]) -> Self {
        Self {
            violations: Vec::new(),
            limit: MAX_VIOLATIONS,
            skipped,
            stack: Stack::current(),
            is_out_of_stack: false,
            steps: 0,
            verdicts: BTreeMap::new(),
        }
    }

    /// A verdict without violations.
    fn probe(&mut self, schema: Schema<'_>, node: &Node<'_>, seen: Option<&mut Seen>) -> bool {
        self.direct_verdict(schema, node.json)
            .unwrap_or_else(|| self.schema(schema, node, None, seen))
    }

    #[inline(always)]
    fn direct_verdict(&self, schema: Schema<'_>, json: Json<'_>) -> Option<bool> {
        // A refusal may come from a keyword that is to be skipped, so it is not trusted then.
        direct::at_schema(schema, json).filter(|&is_valid| is_valid || self.skipped.is_empty())
    }

    /// Reports violations when there is a `path`, and adds what the schema evaluated to `seen`.
    fn schema(
        &mut self,
        schema: Schema<'_>,
        node: &Node<'_>,
        path: Option<&Path<'_>>,
        seen: Option<&mut Seen>,
    ) -> bool {
        if let Json::Foreign(_) = node.json {
            return self.foreign(schema, node, path);
        }
        if self.is_out_of_stack || !self.stack.has_room() {
            self.is_out_of_stack = true;
            limits::exceed(Limit::Stack);
            return false;
        }
        self.steps += 1;
        let reads_seen = matches!(
            schema.keywords().last(),
            Some(Keyword::UnevaluatedItems(_) | Keyword::UnevaluatedProperties(_))
        );
        let mut own = (reads_seen || seen.is_some()).then(|| Seen::new(node));
        let mut is_valid = true;
        let keywords = schema.keywords();
        let (early, late) = match node.types {
            Types::OBJECT if FastPath::KeywordOrder.is_on() => to_swap(keywords, path.is_some()),
            _ => (0, 0),
        };
        for turn in 0..keywords.len() {
            let index = match turn {
                _ if turn == early => late,
                _ if turn == late => early,
                _ => turn,
            };
            let keyword = &keywords[index];
            let is_met = match keyword {
                Keyword::Type(types) => types.overlaps(node.types),
                _ => keyword.concerns() != Types::ALL && !keyword.concerns().overlaps(node.types),
            };
            if !is_met && !self.skips(schema, index) {
                is_valid &= self.keyword(Site { schema, keyword, node, path }, own.as_mut());
            }
            if !is_valid && self.is_done(path) {
                break;
            }
        }
        // In a report a failed subschema still counts, or its properties would be reported twice.
        if let (Some(seen), Some(own), true) = (seen, own, is_valid || path.is_some()) {
            seen.add(&own);
        }
        is_valid
    }

    /// [`schema`](Self::schema) for a member or an item.
    #[inline]
    fn part(
        &mut self,
        schema: Schema<'_>,
        parent: &Node<'_>,
        json: Json<'_>,
        path: Option<&Path<'_>>,
    ) -> bool {
        match self.direct_verdict(schema, json) {
            Some(is_valid) if is_valid || path.is_none() => is_valid,
            _ => self.schema(schema, &parent.child(json), path, None),
        }
    }

    /// The serialized value is temporary, so its addresses must not outlive it.
    #[cold]
    fn foreign(&mut self, schema: Schema<'_>, node: &Node<'_>, path: Option<&Path<'_>>) -> bool {
        let verdicts = std::mem::take(&mut self.verdicts);
        let is_valid =
            node.json.resolved(|plain| self.schema(schema, &Node::new(plain, 0), path, None));
        self.verdicts = verdicts;
        is_valid
    }

    /// The keywords before an `unevaluated*` only say what is left to it.
    fn unevaluated_alone(
        &mut self,
        schema: Schema<'_>,
        node: &Node<'_>,
        index: Option<usize>,
    ) -> bool {
        let mut seen = Seen::new(node);
        let keywords = schema.keywords().iter().take(index.map_or(0, |index| index + 1));
        keywords.fold(true, |_, keyword| {
            self.keyword(Site { schema, keyword, node, path: None }, Some(&mut seen))
        })
    }

    #[inline]
    fn skips(&self, schema: Schema<'_>, index: usize) -> bool {
        self.skipped.iter().any(|&(own, keyword)| {
            own == schema.identity() && keyword.is_none_or(|own| own == index)
        })
    }

    /// Only a reference lets two routes reach one schema with one value, so remembering verdicts
    /// here keeps the whole evaluation from going exponential.
    fn reference(
        &mut self,
        target: Schema<'_>,
        site: Site<'_, '_>,
        seen: Option<&mut Seen>,
    ) -> bool {
        let node = site.node;
        let subschema = std::ptr::from_ref(target.subschema());
        let is_reported = site.path.is_some();
        let known = match node.address() {
            Some(address) => self.verdicts.get(&(address, subschema)).cloned(),
            None => node.verdict(subschema),
        };
        let verdict =
            known.filter(|known| known.answers(is_reported, seen.is_some())).unwrap_or_else(|| {
                let start = self.steps;
                let mut evaluated = seen.is_some().then(|| Seen::new(node));
                let is_valid = self.schema(target, node, site.path, evaluated.as_mut());
                let verdict = Verdict { is_valid, is_reported, seen: evaluated };
                match node.address() {
                    _ if self.steps - start < MEMORABLE_STEPS => {}
                    Some(address) => {
                        _ = self.verdicts.insert((address, subschema), verdict.clone())
                    }
                    None => node.remember(subschema, verdict.clone()),
                }
                verdict
            });
        if let (Some(seen), Some(evaluated)) = (seen, &verdict.seen) {
            seen.add(evaluated);
        }
        verdict.is_valid
    }

    /// Like `Iterator::all`, but goes on after a failure while violations are wanted.
    fn all<T>(
        &mut self,
        site: Site<'_, '_>,
        items: impl IntoIterator<Item = T>,
        mut check: impl FnMut(&mut Self, T) -> bool,
    ) -> bool {
        let mut is_valid = true;
        for item in items {
            self.steps += 1;
            is_valid &= check(self, item);
            if !is_valid && self.is_done(site.path) {
                break;
            }
        }
        is_valid
    }

    /// Whether a failure ends the work. One violation past the limit shows that there are more.
    fn is_done(&self, path: Option<&Path<'_>>) -> bool {
        path.is_none() || self.violations.len() > self.limit
    }

    /// Reports that the site's keyword refuses its value, and returns `false`.
    fn fail(&mut self, site: Site<'_, '_>, message: impl FnOnce() -> String) -> bool {
        self.report(site, |path| site.violation(path, site.keyword.name(), message()))
    }

    #[inline(never)]
    fn report(
        &mut self,
        site: Site<'_, '_>,
        violation: impl FnOnce(&Path<'_>) -> Violation,
    ) -> bool {
        if let Some(path) = site.path {
            let violation = violation(path);
            let repeats = |other: &Violation| {
                other.pointer() == violation.pointer() && other.message() == violation.message()
            };
            if !self.violations.iter().rev().take(MAX_VIOLATIONS + 1).any(repeats) {
                self.violations.push(violation);
            }
        }
        false
    }
}

/// Two keywords for objects that are quicker in the other order.
///
/// `properties` mostly shows that no member is left to `additionalProperties`. For a verdict, a
/// missing key refuses sooner than the members do.
fn to_swap(keywords: &[Keyword], is_reported: bool) -> (usize, usize) {
    let mut rest = None;
    let mut properties = None;
    for (index, keyword) in keywords.iter().enumerate() {
        match (keyword, rest, properties) {
            (Keyword::AdditionalProperties(_), ..) => rest = Some(index),
            (Keyword::Properties(_), Some(rest), _) => return (rest, index),
            (Keyword::Properties(_), ..) => properties = Some(index),
            (Keyword::Required(_), _, Some(properties)) if !is_reported => {
                return (properties, index);
            }
            _ => {}
        }
    }
    (0, 0)
}
