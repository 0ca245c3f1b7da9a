//! A parsed document that keeps the order of keys and the place of each value.

use std::borrow::Cow;

use serde_json::Value;

use crate::error::Subject;
use crate::excerpt::Excerpt;
use crate::json::{AsJson, Json, Members, Object};
use crate::text::{push_token, quoted, tokens};
use crate::{Error, Number};

#[derive(Debug, Clone)]
pub struct Tree<'a> {
    pub span: Span,
    pub content: Content<'a>,
}

#[derive(Debug, Clone)]
pub enum Content<'a> {
    Null,
    Bool(bool),
    Number(Number),
    String(Cow<'a, str>),
    Array(Vec<Tree<'a>>),
    Object(Vec<Member<'a>>),
}

#[derive(Debug, Clone)]
pub struct Member<'a> {
    pub key: Cow<'a, str>,
    pub key_span: Span,
    pub value: Tree<'a>,
}

/// A range of bytes in the source text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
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
            Content::Number(number) => Value::from(*number),
            Content::String(text) => Value::from(text.as_ref()),
            Content::Array(items) => items.iter().map(Self::to_value).collect(),
            Content::Object(members) => members
                .iter()
                .map(|member| (member.key.as_ref(), member.value.to_value()))
                .collect(),
        }
    }

    /// Indented JSON text.
    pub fn to_json(&self) -> String {
        crate::bridge::pretty(self.as_json())
    }

    pub fn into_owned(self) -> Tree<'static> {
        let own = |text: Cow<'_, str>| Cow::Owned(text.into_owned());
        let content = match self.content {
            Content::Null => Content::Null,
            Content::Bool(value) => Content::Bool(value),
            Content::Number(number) => Content::Number(number),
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

    /// Gives each violation its place in `text`, which this tree was parsed from.
    pub(crate) fn locate(&self, mut error: Error, text: &str, is_yaml: bool) -> Error {
        for violation in error.violations_mut() {
            let Some((tree, key_span)) = self.find(violation.pointer()) else { continue };
            let is_container = matches!(tree.content, Content::Array(_) | Content::Object(_));
            let spelling = text.get(tree.span.start..tree.span.end).unwrap_or_default();
            let marks_key =
                violation.subject == Subject::Key || is_container || spelling.is_empty();
            violation.excerpt =
                Some(Excerpt::new(text, key_span.filter(|_| marks_key).unwrap_or(tree.span)));
            if is_yaml
                && violation.subject == Subject::NonString
                && matches!(tree.content, Content::Number(_) | Content::Bool(_))
            {
                violation.set_help(format!("quote it to make it a string: {}", quoted(spelling)));
            }
        }
        error
    }
}

/// The second member with a key that an earlier one has.
pub(super) fn repeated_key<'m, 'a>(members: &'m [Member<'a>]) -> Option<&'m Member<'a>> {
    let repeat =
        crate::compare::first_repeat(members.len(), &|index| Json::String(&members[index].key));
    repeat.map(|(_, second)| &members[second])
}

impl AsJson for Tree<'_> {
    fn as_json(&self) -> Json<'_> {
        match &self.content {
            Content::Null => Json::Null,
            Content::Bool(value) => Json::Bool(*value),
            Content::Number(number) => Json::Number(*number),
            Content::String(text) => Json::String(text),
            Content::Array(items) => Json::Array(items),
            Content::Object(members) => Json::Object(members),
        }
    }
}

impl Object for Vec<Member<'_>> {
    fn members<'a>(&'a self, members: &mut Members<'a, '_>) {
        self.iter().for_each(|member| members.required(&member.key, &member.value));
    }
}
