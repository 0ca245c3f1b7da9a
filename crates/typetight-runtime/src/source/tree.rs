//! Looking into a parsed document, and finding the places of violations in it.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::collections::HashMap;

use serde_json::Value;

use crate::error::{Error, ErrorKind, Excerpt, Subject, Violation};
use crate::limits::MAX_VIOLATIONS;
use crate::read::Reader;
use crate::text::{Locator, Span, push_token, quoted, tokens};
use crate::value::Number;
use crate::view::{AsJson, Content, Json, Member, Tree, equal, first_repeat};
use crate::write::Output;

impl Content<'_> {
    pub(super) fn of_number((number, rounding): (Number, Ordering)) -> Self {
        if rounding.is_eq() { Self::Number(number) } else { Self::Rounded(number, rounding) }
    }
}

impl<'a> Tree<'a> {
    pub fn members(&self) -> &[Member<'a>] {
        match &self.content {
            Content::Object(members) => members,
            _ => &[],
        }
    }

    pub fn items(&self) -> &[Self] {
        match &self.content {
            Content::Array(items) => items,
            _ => &[],
        }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.members().iter().find(|member| member.key == key).map(|member| &member.value)
    }

    pub fn as_str(&self) -> Option<&str> {
        self.as_json().as_str()
    }

    /// The value at a JSON Pointer, and the span of its key if it has one.
    pub fn find(&self, pointer: &str) -> Option<(&Self, Option<Span>)> {
        tokens(pointer).try_fold((self, None), |(tree, _), token| match &tree.content {
            Content::Array(items) => {
                let index: usize =
                    token.parse().ok().filter(|index: &usize| index.to_string() == token)?;
                Some((items.get(index)?, None))
            }
            _ => tree
                .members()
                .iter()
                .find(|member| member.key == token)
                .map(|member| (&member.value, Some(member.key_span))),
        })
    }

    pub fn to_value(&self) -> Value {
        match &self.content {
            Content::Null => Value::Null,
            Content::Bool(value) => Value::Bool(*value),
            Content::Number(number) | Content::Rounded(number, _) => Value::from(*number),
            Content::String(text) => Value::from(text.as_ref()),
            Content::Array(items) => items.iter().map(Self::to_value).collect(),
            Content::Object(members) => members
                .iter()
                .map(|member| (member.key.as_ref(), member.value.to_value()))
                .collect(),
        }
    }

    pub fn into_owned(self) -> Tree<'static> {
        let own = |text: Cow<'_, str>| Cow::Owned(text.into_owned());
        let content = match self.content {
            Content::Null => Content::Null,
            Content::Bool(value) => Content::Bool(value),
            Content::Number(number) => Content::Number(number),
            Content::Rounded(number, order) => Content::Rounded(number, order),
            Content::String(text) => Content::String(own(text)),
            Content::Array(items) => {
                Content::Array(items.into_iter().map(Self::into_owned).collect())
            }
            Content::Object(members) => Content::Object(
                (members.into_iter())
                    .map(|Member { key, key_span, value }| Member {
                        key: own(key),
                        key_span,
                        value: value.into_owned(),
                    })
                    .collect(),
            ),
        };
        Tree { span: self.span, content }
    }

    /// The pointer of the innermost value that holds a byte offset of JSON text.
    pub(crate) fn pointer_at(&self, offset: usize) -> String {
        let holds = |tree: &Self| (tree.span.start..tree.span.end).contains(&offset);
        let mut pointer = String::new();
        let mut tree = self;
        loop {
            if let Some(index) = tree.items().iter().position(holds) {
                push_token(&mut pointer, &index.to_string());
                tree = &tree.items()[index];
            } else if let Some(member) = tree.members().iter().find(|member| holds(&member.value)) {
                push_token(&mut pointer, &member.key);
                tree = &member.value;
            } else {
                return pointer;
            }
        }
    }

    /// Refuses the first integer that had to be rounded.
    pub fn check_integers(&self) -> Result<(), Error> {
        let Some(tokens) = self.first_rounded() else { return Ok(()) };
        let mut pointer = String::new();
        tokens.iter().rev().for_each(|token| push_token(&mut pointer, token));
        let message = "the integer is too large for 64 bits, and would be rounded";
        let violation = Violation::new(pointer, "limit", message)
            .with_help(Some("write it as a string".into()));
        Err(Error::of(ErrorKind::Limit, violation))
    }

    /// The tokens of its pointer, from the last to the first.
    fn first_rounded(&self) -> Option<Vec<String>> {
        let (mut tokens, token) = match &self.content {
            Content::Rounded(..) => return Some(Vec::new()),
            Content::Array(items) => (items.iter().enumerate())
                .find_map(|(index, item)| Some((item.first_rounded()?, index.to_string())))?,
            _ => (self.members().iter())
                .find_map(|member| Some((member.value.first_rounded()?, member.key.to_string())))?,
        };
        tokens.push(token);
        Some(tokens)
    }

    /// Where the values at these pointers stand.
    pub(crate) fn spans_at(&self, pointers: &[&str]) -> Vec<Span> {
        self.find_all(pointers).into_iter().flatten().collect()
    }

    /// The same, with `None` for each that leads nowhere.
    pub(crate) fn find_all(&self, pointers: &[&str]) -> Vec<Option<Span>> {
        let mut finder = Finder::new(pointers.len());
        pointers.iter().map(|pointer| Some(finder.find(self, pointer)?.0.span)).collect()
    }

    /// Compact JSON, where each number has all the digits that it has in `source`.
    pub(crate) fn to_json(&self, source: &str) -> String {
        let mut output = Output::new();
        self.write_json(source, &mut output);
        output.finish()
    }

    fn write_json(&self, source: &str, output: &mut Output) {
        match &self.content {
            Content::Null => output.push("null"),
            Content::Bool(flag) => output.push(if *flag { "true" } else { "false" }),
            Content::String(text) => output.string(text),
            Content::Number(number) | Content::Rounded(number, _) => {
                // YAML has spellings that JSON lacks, and an alias has none.
                let spelling = source.get(self.span.start..self.span.end).unwrap_or_default();
                if Reader::new(spelling).whole() == Ok(*number) {
                    output.push(spelling);
                } else {
                    output.number(*number);
                }
            }
            Content::Array(items) => {
                output.push("[");
                for item in items {
                    item.write_json(source, output);
                    output.push(",");
                }
                output.close("]");
            }
            Content::Object(members) => {
                output.push("{");
                for member in members {
                    output.string_before(&member.key, b':');
                    member.value.write_json(source, output);
                    output.push(",");
                }
                output.close("}");
            }
        }
    }

    /// Puts the violations in the order of the source. With the `text` that this tree was parsed
    /// from, each also gets its place.
    pub fn locate(&self, mut error: Error, text: Option<&str>, is_yaml: bool) -> Error {
        *error.violations_mut() =
            self.locate_all(std::mem::take(error.violations_mut()), text, is_yaml);
        error
    }

    pub(crate) fn locate_all(
        &self,
        violations: Vec<Violation>,
        text: Option<&str>,
        is_yaml: bool,
    ) -> Vec<Violation> {
        let mut marked: Vec<(Span, Violation)> = Vec::with_capacity(violations.len());
        let mut finder = Finder::new(violations.len());
        for mut violation in violations {
            let (tree, key_span) = finder.find(self, violation.pointer()).unwrap_or((self, None));
            let is_container = matches!(tree.content, Content::Array(_) | Content::Object(_));
            let spelling =
                text.and_then(|text| text.get(tree.span.start..tree.span.end)).unwrap_or_default();
            let marks_key = matches!(violation.subject, Subject::Key | Subject::UnknownKey)
                || is_container
                || spelling.is_empty();
            if is_yaml
                && violation.subject == Subject::NonString
                && matches!(tree.content, Content::Number(_) | Content::Bool(_))
            {
                violation.set_help(format!("quote it to make it a string: {}", quoted(spelling)));
            }
            marked.push((key_span.filter(|_| marks_key).unwrap_or(tree.span), violation));
        }
        marked.sort_by_key(|(span, _)| span.start);
        let mut locator = text.map(Locator::new);
        let placed = |(span, mut violation): (Span, Violation)| {
            violation.excerpt = locator.as_mut().map(|locator| Excerpt::new(locator, span));
            violation
        };
        marked.into_iter().map(placed).collect()
    }
}

/// Follows pointers. For many of them, it indexes the objects on the way.
struct Finder<'t, 'a>(Option<HashMap<*const Tree<'a>, HashMap<&'t str, &'t Member<'a>>>>);

impl<'t, 'a> Finder<'t, 'a> {
    fn new(count: usize) -> Self {
        Self((count > MAX_VIOLATIONS).then(HashMap::new))
    }

    fn find(&mut self, root: &'t Tree<'a>, pointer: &str) -> Option<(&'t Tree<'a>, Option<Span>)> {
        let Some(indices) = &mut self.0 else { return root.find(pointer) };
        tokens(pointer).try_fold((root, None), |(tree, _), token| {
            if let Content::Array(items) = &tree.content {
                return Some((items.get(token.parse::<usize>().ok()?)?, None));
            }
            let index = indices.entry(tree).or_insert_with(|| {
                tree.members().iter().map(|member| (&*member.key, member)).collect()
            });
            index.get(&*token).map(|member| (&member.value, Some(member.key_span)))
        })
    }
}

/// Leaves out each member that repeats the key and the value of an earlier one.
pub(super) fn drop_equal_repeats(members: &mut Vec<Member<'_>>) {
    if repeated_key(members).is_none() {
        return;
    }
    let mut firsts = HashMap::new();
    let mut kept: Vec<Member<'_>> = Vec::new();
    for member in members.drain(..) {
        let first = *firsts.entry(member.key.clone()).or_insert(kept.len());
        if !kept
            .get(first)
            .is_some_and(|first| equal(first.value.as_json(), member.value.as_json()))
        {
            kept.push(member);
        }
    }
    *members = kept;
}

/// The second member with a key that an earlier one has.
pub(super) fn repeated_key<'m, 'a>(members: &'m [Member<'a>]) -> Option<&'m Member<'a>> {
    const FEW: usize = 32;
    if members.len() <= FEW {
        let repeats = |&(index, own): &(usize, &Member<'_>)| {
            members[..index].iter().any(|other| other.key == own.key)
        };
        return members.iter().enumerate().find(repeats).map(|(_, member)| member);
    }
    let repeat = first_repeat(members.len(), &|index| Json::String(&members[index].key));
    repeat.map(|(_, second)| &members[second])
}
