//! Running a schema's table over a value: quietly for a verdict, or aloud for every violation.

mod arrays;
mod branches;
mod claims;
mod objects;
mod place;
mod scalars;

pub use claims::{Claimed, Rule};
pub(crate) use place::Path;

use crate::error::Subject;
use crate::json::{AsJson, Json};
use crate::schema::{Keyword, Schema};
use crate::{MAX_VIOLATIONS, Violation};
use place::{Node, Seen, Site, Verdict};

/// The most subschemas that may be open at once, which bounds the use of the stack.
const MAX_OPEN_SCHEMAS: usize = 1024;

/// Every violation of `schema`, apart from those of the `claimed` rules.
pub fn explain(
    schema: &'static Schema,
    json: Json<'_>,
    claimed: &'static [Rule],
) -> Vec<Violation> {
    let mut evaluation = Evaluation { claimed, ..Evaluation::default() };
    evaluation.schema(schema, &Node::new(json), Some(&Path::Root), None);
    if let (Some(reason), true) = (evaluation.gave_up, evaluation.violations.is_empty()) {
        evaluation.violations.push(Violation::new("", "limit", reason));
    }
    evaluation.violations
}

impl Schema {
    /// Whether the value meets the whole schema.
    pub fn accepts(&'static self, value: &(impl AsJson + ?Sized)) -> bool {
        self.verdict(value.as_json(), None)
    }

    /// Whether the value meets the keywords with these names.
    pub fn allows(&'static self, value: &(impl AsJson + ?Sized), keywords: &[&str]) -> bool {
        self.verdict(value.as_json(), Some(keywords))
    }

    fn verdict(&'static self, json: Json<'_>, only: Option<&[&str]>) -> bool {
        json.resolved(|json| {
            let mut evaluation = Evaluation::default();
            let node = Node::new(json);
            let valid = match only {
                None => evaluation.probe(self, &node, None),
                Some(names) => (self
                    .keywords
                    .iter()
                    .filter(|keyword| names.contains(&keyword.name())))
                .all(|keyword| {
                    evaluation
                        .keyword(Site { schema: self, keyword, node: &node, path: None }, None)
                }),
            };
            valid && evaluation.gave_up.is_none()
        })
    }
}

#[derive(Default)]
struct Evaluation {
    violations: Vec<Violation>,
    claimed: &'static [Rule],
    open_schemas: usize,
    /// Set when a limit left a verdict open. The value is then refused, also under `not`.
    gave_up: Option<&'static str>,
}

impl Evaluation {
    /// A verdict without violations.
    fn probe(&mut self, schema: &'static Schema, node: &Node<'_>, seen: Option<&mut Seen>) -> bool {
        self.schema(schema, node, None, seen)
    }

    /// Reports violations when there is a `path`, and adds what the schema evaluated to `seen`.
    fn schema(
        &mut self,
        schema: &'static Schema,
        node: &Node<'_>,
        path: Option<&Path<'_>>,
        seen: Option<&mut Seen>,
    ) -> bool {
        if let Json::Foreign(_) = node.json {
            return node.json.resolved(|plain| self.schema(schema, &Node::new(plain), path, seen));
        }
        if self.open_schemas == MAX_OPEN_SCHEMAS {
            self.gave_up = Some("the document and its schema nest too deeply to be checked");
            return false;
        }
        self.open_schemas += 1;
        let reads_seen = matches!(
            schema.keywords.last(),
            Some(Keyword::UnevaluatedItems(_) | Keyword::UnevaluatedProperties(_))
        );
        let mut own = (reads_seen || seen.is_some()).then(|| Seen::new(node));
        let mut valid = true;
        for keyword in schema.keywords {
            if self.claimed.iter().any(|rule| rule.covers(schema, keyword)) {
                continue;
            }
            valid &= self.keyword(Site { schema, keyword, node, path }, own.as_mut());
            if !valid && self.is_done(path) {
                break;
            }
        }
        // Aloud, a failed subschema still counts, or its properties would be reported twice.
        if let (Some(seen), Some(own), true) = (seen, own, valid || path.is_some()) {
            seen.add(&own);
        }
        self.open_schemas -= 1;
        valid
    }

    fn keyword(&mut self, site: Site<'_, '_>, mut seen: Option<&mut Seen>) -> bool {
        let Site { node, path, .. } = site;
        match *site.keyword {
            Keyword::Ref(target) => self.reference(target, site, seen),
            Keyword::AllOf(parts) => self
                .all(site, parts, |this, part| this.schema(part, node, path, seen.as_deref_mut())),
            Keyword::AnyOf(branches) => self.any_of(branches, site, seen),
            Keyword::OneOf(branches) => self.one_of(branches, site, seen),
            Keyword::Not(forbidden) => {
                !self.probe(forbidden, node, None)
                    || self.fail(site, || branches::forbidden(forbidden, node))
            }
            Keyword::If { condition, then, otherwise } => {
                let branch =
                    if self.probe(condition, node, seen.as_deref_mut()) { then } else { otherwise };
                let start = self.violations.len();
                let valid = branch.is_none_or(|branch| self.schema(branch, node, path, seen));
                branches::name_condition(&mut self.violations[start..], condition, node);
                valid
            }
            Keyword::False | Keyword::Type(_) | Keyword::Const(_) | Keyword::Enum(_) => {
                self.any_value(site)
            }
            _ => match node.json {
                Json::Object(_) => self.object(site, seen),
                Json::Array(_) => self.array(site, seen),
                Json::String(text) => self.string(site, text),
                Json::Number(number) => self.number(site, number),
                _ => true,
            },
        }
    }

    /// Only a reference lets two routes reach one schema with one value, so remembering verdicts
    /// here keeps the whole evaluation from going exponential.
    fn reference(
        &mut self,
        target: &'static Schema,
        site: Site<'_, '_>,
        seen: Option<&mut Seen>,
    ) -> bool {
        let aloud = site.path.is_some();
        let known = site.node.verdict(target, aloud, seen.is_some());
        let verdict = known.unwrap_or_else(|| {
            let mut evaluated = seen.is_some().then(|| Seen::new(site.node));
            let valid = self.schema(target, site.node, site.path, evaluated.as_mut());
            site.node.remember(Verdict { schema: target, valid, aloud, seen: evaluated })
        });
        if let (Some(seen), Some(evaluated)) = (seen, &verdict.seen) {
            seen.add(evaluated);
        }
        verdict.valid
    }

    /// Like `Iterator::all`, but goes on after a failure while violations are wanted.
    fn all<T>(
        &mut self,
        site: Site<'_, '_>,
        items: impl IntoIterator<Item = T>,
        mut check: impl FnMut(&mut Self, T) -> bool,
    ) -> bool {
        let mut valid = true;
        for item in items {
            valid &= check(self, item);
            if !valid && self.is_done(site.path) {
                break;
            }
        }
        valid
    }

    /// Applies a subschema to the child at `index`.
    fn child(
        &mut self,
        schema: &'static Schema,
        site: Site<'_, '_>,
        index: usize,
        seen: Option<&mut Seen>,
    ) -> bool {
        if let Some(seen) = seen {
            seen.mark(index);
        }
        self.schema(schema, &site.node.children()[index].1, site.child_path(index).as_ref(), None)
    }

    /// Whether a failure ends the work. One violation past the limit shows that there are more.
    fn is_done(&self, path: Option<&Path<'_>>) -> bool {
        path.is_none() || self.violations.len() > MAX_VIOLATIONS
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
            if !self.violations.iter().any(repeats) {
                self.violations.push(violation);
            }
        }
        false
    }

    /// Marks the violations from `start` on as being about a key.
    fn blame_key(&mut self, start: usize) {
        self.violations[start..].iter_mut().for_each(|violation| violation.subject = Subject::Key);
    }
}
