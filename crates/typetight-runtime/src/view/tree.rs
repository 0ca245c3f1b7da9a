//! A parsed document that keeps the order of keys and the place of each value.

use std::borrow::Cow;
use std::cmp::Ordering;

use super::{AsJson, Json, Members, Object};
use crate::text::Span;
use crate::value::Number;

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
    /// The `f64` nearest to an integer beyond 64 bits, and how the integer compares with it.
    Rounded(Number, Ordering),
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

impl AsJson for Tree<'_> {
    #[inline]
    fn as_json(&self) -> Json<'_> {
        match &self.content {
            Content::Null => Json::Null,
            Content::Bool(value) => Json::Bool(*value),
            Content::Number(number) | Content::Rounded(number, _) => Json::Number(*number),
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

    fn parsed(&self) -> Option<&[Member<'_>]> {
        Some(self)
    }
}
