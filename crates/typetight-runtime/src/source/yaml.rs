//! Parsing YAML 1.2 into a [`Tree`].

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use granit_parser::{Event, Marker, Parser, ScalarStyle, StrInput, Tag};

use super::tree::{drop_equal_repeats, repeated_key};
use super::{Content, Grammar, Member, Tree};
use super::{empty_input, syntax_error, yaml_scalars};
use crate::error::{Error, ErrorKind, Violation};
use crate::limits::MAX_DEPTH;
use crate::text::{Path, Span, char_boundary, printable, quoted};

/// Anchors and aliases may copy this much, in units of about one byte of JSON, and twenty times
/// the length of the text besides.
const COPY_ALLOWANCE: usize = 2_000_000;
const NODE_WEIGHT: usize = 8;

impl<'a> Tree<'a> {
    pub fn from_yaml_in(text: &'a str, grammar: Grammar) -> Result<Self, Error> {
        let mut documents = Self::from_yaml_stream(text, grammar);
        let first = documents.next().ok_or_else(|| empty_input(text))??;
        match documents.next().transpose()? {
            None => Ok(first),
            Some(second) => Err(syntax_error(
                text,
                second.span.start,
                "expected one YAML document, but the input has several",
                Some("keep one document to a file"),
            )),
        }
    }

    /// Each document of a stream. Nothing follows an error.
    pub fn from_yaml_stream(
        text: &'a str,
        grammar: Grammar,
    ) -> impl Iterator<Item = Result<Self, Error>> {
        let allowance = COPY_ALLOWANCE + text.len().saturating_mul(20);
        let mut builder = Builder {
            text,
            grammar,
            has_lone_marker: false,
            has_document: false,
            has_ended: false,
            events: Parser::new_from_str(text),
            anchors: BTreeMap::new(),
            allowance,
            end: 0,
        };
        // The parser would take this character for the end of the input.
        let nul = text.find('\0');
        let mut has_failed = false;
        std::iter::from_fn(move || {
            let document = match nul {
                _ if has_failed || builder.has_ended => return None,
                Some(offset) => {
                    Err(syntax_error(text, offset, "YAML cannot hold a NUL character", None))
                }
                None => builder.document().transpose()?,
            };
            has_failed = document.is_err();
            Some(document)
        })
    }
}

fn is_plain(style: ScalarStyle) -> bool {
    matches!(style, ScalarStyle::Plain { .. })
}

/// Whether the parser made this scalar up for a value that was left out.
fn is_void(value: &str, text: &str, span: Span) -> bool {
    value.is_empty() || (value == "~" && text.get(span.start..span.end) != Some("~"))
}

struct Builder<'a> {
    text: &'a str,
    grammar: Grammar,
    /// Whether a `---` with nothing after it has been passed.
    has_lone_marker: bool,
    has_document: bool,
    has_ended: bool,
    events: Parser<'a, StrInput<'a>>,
    anchors: BTreeMap<usize, Tree<'a>>,
    allowance: usize,
    /// Where the last scalar, alias or bracket ended.
    end: usize,
}

impl<'a> Builder<'a> {
    fn document(&mut self) -> Result<Option<Tree<'a>>, Error> {
        loop {
            match self.next()? {
                (Event::StreamEnd { .. }, _) => {
                    self.has_ended = true;
                    let is_null = self.has_lone_marker && !self.has_document;
                    let span = Span { start: self.text.len(), end: self.text.len() };
                    return Ok(is_null.then_some(Tree { span, content: Content::Null }));
                }
                (
                    Event::StreamStart { .. }
                    | Event::DocumentStart { .. }
                    | Event::DocumentEnd { .. },
                    _,
                ) => self.anchors.clear(),
                // A `---` with nothing after it is a null only where there is no other document.
                (
                    Event::Scalar { value, style: ScalarStyle::Plain { .. }, tag: None, .. },
                    span,
                ) if is_void(&value, self.text, span) => self.has_lone_marker = true,
                (event, span) => {
                    self.has_document = true;
                    return self.node(event, span, &Path::Root, 0).map(Some);
                }
            }
        }
    }

    fn next(&mut self) -> Result<(Event<'a>, Span), Error> {
        match self.events.next_event() {
            None => {
                Err(syntax_error(self.text, self.text.len(), "invalid YAML: the input ends", None))
            }
            Some(Ok((event, span))) => {
                let span = Span { start: self.offset(span.start), end: self.offset(span.end) };
                let spelling = self.text.get(span.start..span.end).unwrap_or_default();
                let is_content = match &event {
                    Event::Scalar { value, style, .. } => {
                        !is_plain(*style) || !is_void(value, self.text, span)
                    }
                    Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                        spelling.starts_with([']', '}'])
                    }
                    other => matches!(other, Event::Alias { .. }),
                };
                let is_bracket = !matches!(event, Event::Scalar { .. } | Event::Alias { .. });
                if is_content {
                    self.end = self.end.max(
                        span.start + if is_bracket { 1 } else { spelling.trim_ascii_end().len() },
                    );
                }
                Ok((event, span))
            }
            Some(Err(error)) => {
                let offset = self.offset(*error.marker());
                let line = self.text[..offset]
                    .rfind('\n')
                    .map_or(self.text, |start| &self.text[start + 1..]);
                let help = line
                    .trim_start_matches(' ')
                    .starts_with('\t')
                    .then_some("YAML is indented with spaces, not tabs");
                Err(syntax_error(
                    self.text,
                    offset,
                    format!("invalid YAML: {}", printable(&error.info())),
                    help,
                ))
            }
        }
    }

    fn offset(&self, marker: Marker) -> usize {
        char_boundary(self.text, marker.byte_offset().unwrap_or(0))
    }

    fn node(
        &mut self,
        event: Event<'a>,
        mut span: Span,
        path: &Path<'_>,
        depth: usize,
    ) -> Result<Tree<'a>, Error> {
        let (content, anchor) = match event {
            Event::Alias { anchor_id: anchor, .. } => return self.alias(anchor, span, path, depth),
            Event::Scalar { value, style, anchor_id: anchor, tag, .. } => {
                if is_plain(style) && is_void(&value, self.text, span) {
                    span.end = span.start;
                }
                (self.scalar(value, style, tag.as_deref(), span)?, anchor)
            }
            _ if depth == MAX_DEPTH => {
                return Err(Error::located(
                    ErrorKind::Limit,
                    Violation::too_deep(path.pointer()),
                    self.text,
                    span,
                ));
            }
            Event::SequenceStart { anchor_id: anchor, tag, .. } => {
                self.expect_tag(tag.as_deref(), &["seq"], span)?;
                (self.sequence(path, depth)?, anchor)
            }
            Event::MappingStart { anchor_id: anchor, tag, .. } => {
                self.expect_tag(tag.as_deref(), &["map"], span)?;
                (self.mapping(path, depth)?, anchor)
            }
            _ => {
                return Err(syntax_error(
                    self.text,
                    span.start,
                    "invalid YAML: expected a value",
                    None,
                ));
            }
        };
        if matches!(content, Content::Array(_) | Content::Object(_)) {
            span.end = self.end.max(span.start);
        }
        let tree = Tree { span, content };
        if anchor != 0 {
            self.spend(measure(&tree).0, span)?;
            self.anchors.insert(anchor, tree.clone());
        }
        Ok(tree)
    }

    fn scalar(
        &self,
        value: Cow<'a, str>,
        style: ScalarStyle,
        tag: Option<&Tag>,
        span: Span,
    ) -> Result<Content<'a>, Error> {
        let tag = self.expect_tag(tag, &["str", "null", "bool", "int", "float"], span)?;
        if tag == Some("str") || (tag.is_none() && !is_plain(style)) {
            return Ok(Content::String(value));
        }
        let error = |message: String, help: Option<&str>| {
            syntax_error(self.text, span.start, message, help)
        };
        let resolve = if self.grammar.is_yaml_1_1 {
            yaml_scalars::resolve_as_kubernetes
        } else {
            yaml_scalars::resolve
        };
        match (resolve(value), tag) {
            (None, _) => Err(error(
                "JSON has no form for this number".into(),
                Some("quote it to make it a string"),
            )),
            (Some(content), None)
            | (Some(content @ Content::Null), Some("null"))
            | (Some(content @ Content::Bool(_)), Some("bool"))
            | (Some(content @ Content::Number(_)), Some("int" | "float")) => Ok(content),
            (_, Some(tag)) => Err(error(format!("the value does not fit its tag !!{tag}"), None)),
        }
    }

    fn expect_tag(
        &self,
        tag: Option<&Tag>,
        known: &[&'static str],
        span: Span,
    ) -> Result<Option<&'static str>, Error> {
        let Some(tag) = tag else { return Ok(None) };
        let found = known.iter().copied().find(|name| tag.is_yaml_core_schema_tag(name));
        found.map(Some).ok_or_else(|| {
            let message = format!(
                "the tag {} has no meaning in JSON",
                quoted(&format!("{}{}", tag.handle(), tag.suffix()))
            );
            syntax_error(self.text, span.start, message, Some("remove the tag"))
        })
    }

    fn sequence(&mut self, path: &Path<'_>, depth: usize) -> Result<Content<'a>, Error> {
        let mut items = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd { .. }, _) => return Ok(Content::Array(items)),
                (event, span) => items.push(self.node(
                    event,
                    span,
                    &Path::Index(path, items.len()),
                    depth + 1,
                )?),
            }
        }
    }

    fn mapping(&mut self, path: &Path<'_>, depth: usize) -> Result<Content<'a>, Error> {
        let mut members = Vec::new();
        let mut merged = Vec::new();
        loop {
            // A key is its text, so `200:` and `1.10:` keep their spelling.
            let (key, merges, key_span) = match self.next()? {
                (Event::MappingEnd { .. }, _) => break,
                (Event::Scalar { value: key, style, anchor_id: anchor, .. }, span) => {
                    if anchor != 0 {
                        self.anchors
                            .insert(anchor, Tree { span, content: Content::String(key.clone()) });
                    }
                    let merges = is_plain(style) && key == "<<";
                    let is_resolved = is_plain(style) && self.grammar.is_yaml_1_1;
                    (
                        if is_resolved { yaml_scalars::key_in_kubernetes(key) } else { key },
                        merges,
                        span,
                    )
                }
                (event, span) => match self.node(event, span, path, depth + 1)?.content {
                    Content::String(key) => (key, false, span),
                    _ => {
                        return Err(syntax_error(
                            self.text,
                            span.start,
                            "a key must be a string",
                            Some("if this is text, quote it"),
                        ));
                    }
                },
            };
            let (event, span) = self.next()?;
            let value = self.node(event, span, &Path::Key(path, &key), depth + 1)?;
            match value.content {
                _ if !merges => members.push(Member { key, key_span, value }),
                Content::Array(sources) => merged.extend(sources),
                _ => merged.push(value),
            }
        }
        if self.grammar.takes_equal_repeats {
            drop_equal_repeats(&mut members);
        }
        if let Some(Member { key, key_span, .. }) = repeated_key(&members) {
            let violation = Violation::duplicate_key(Path::Key(path, key).pointer(), key);
            return Err(Error::located(ErrorKind::Invalid, violation, self.text, *key_span));
        }
        self.merge(members, merged)
    }

    /// Applies `<<`: a mapping's own keys win, and then those of the earlier source.
    fn merge(
        &self,
        mut members: Vec<Member<'a>>,
        sources: Vec<Tree<'a>>,
    ) -> Result<Content<'a>, Error> {
        if !sources.is_empty() {
            let mut keys: BTreeSet<Cow<'a, str>> =
                members.iter().map(|member| member.key.clone()).collect();
            for source in sources {
                let Content::Object(inherited) = source.content else {
                    return Err(syntax_error(
                        self.text,
                        source.span.start,
                        "`<<` can only merge mappings",
                        None,
                    ));
                };
                members
                    .extend(inherited.into_iter().filter(|member| keys.insert(member.key.clone())));
            }
        }
        Ok(Content::Object(members))
    }

    fn alias(
        &mut self,
        anchor: usize,
        span: Span,
        path: &Path<'_>,
        depth: usize,
    ) -> Result<Tree<'a>, Error> {
        let Some((weight, height)) = self.anchors.get(&anchor).map(measure) else {
            return Err(syntax_error(
                self.text,
                span.start,
                "an alias cannot stand inside the value that it refers to",
                None,
            ));
        };
        if depth + height > MAX_DEPTH {
            return Err(Error::located(
                ErrorKind::Limit,
                Violation::too_deep(path.pointer()),
                self.text,
                span,
            ));
        }
        self.spend(weight, span)?;
        Ok(Tree { span, ..self.anchors[&anchor].clone() })
    }

    fn spend(&mut self, weight: usize, span: Span) -> Result<(), Error> {
        self.allowance = self.allowance.checked_sub(weight).ok_or_else(|| {
            let violation =
                Violation::new("", "limit", "aliases expand the document past the limit");
            Error::located(ErrorKind::Limit, violation, self.text, span)
        })?;
        Ok(())
    }
}

/// The weight of a tree, and how many containers nest in it.
fn measure(tree: &Tree<'_>) -> (usize, usize) {
    let children = (tree.items().iter().map(|item| (0, item)))
        .chain(tree.members().iter().map(|member| (member.key.len(), &member.value)));
    let own_height = usize::from(matches!(tree.content, Content::Array(_) | Content::Object(_)));
    children.fold(
        (NODE_WEIGHT + tree.as_str().map_or(0, str::len), own_height),
        |(weight, height), (key, child)| {
            let (child_weight, child_height) = measure(child);
            (weight + key + child_weight, height.max(child_height + 1))
        },
    )
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn scalars_follow_the_core_schema() {
        let text = "- no\n- 2026-01-05\n- 1.10\n- '1.10'\n- 0x1F\n- 012\n- 1_000\n- ~\n-\n- !!str 5\n- inf\n- 1e3\n- +.5\n- True\n";
        let expected = json!([
            "no",
            "2026-01-05",
            1.1,
            "1.10",
            31,
            12,
            "1_000",
            null,
            null,
            "5",
            "inf",
            1000.0,
            0.5,
            true
        ]);
        assert_eq!(Tree::from_yaml(text).unwrap().to_value(), expected);
    }

    #[test]
    fn kubernetes_reads_yaml_1_1() {
        let grammar = Grammar { is_yaml_1_1: true, ..Grammar::default() };
        let text = "on: [y, Off, 'no', yEs, 0644, -0o17, 0b11, 0x_1F, 1_000, 089, 1_0.5, 1e3, 1:30, 2026-01-05, 1e999]";
        let items = json!([
            true,
            false,
            "no",
            "yEs",
            420,
            -15,
            3,
            31,
            1000,
            89,
            10.5,
            1000,
            "1:30",
            "2026-01-05",
            "1e999"
        ]);
        assert_eq!(Tree::from_yaml_in(text, grammar).unwrap().to_value(), json!({"true": items}));
    }

    #[test]
    fn a_marker_alone_is_a_null() {
        assert_eq!(Tree::from_yaml("---\n# nothing yet\n").unwrap().to_value(), json!(null));
    }

    #[test]
    fn anchors_merges_and_markers_work() {
        let text = "---\na: &base {x: 1, y: 2}\nb:\n  y: 3\n  <<: *base\n1.10: *base\n---\n";
        let expected =
            json!({"a": {"x": 1, "y": 2}, "b": {"x": 1, "y": 3}, "1.10": {"x": 1, "y": 2}});
        assert_eq!(Tree::from_yaml(text).unwrap().to_value(), expected);
    }

    #[test]
    fn spans_survive_non_ascii_text_and_crlf() {
        let text = "# 注释\r\n名: \"é\" # ü\r\nb: |\r\n  多\r\nc: [ä, here]\r\n";
        let tree = Tree::from_yaml(text).unwrap();
        let span = tree.find("/c/1").unwrap().0.span;
        assert_eq!(&text[span.start..span.end], "here");
    }

    #[test]
    fn errors_name_their_cause() {
        let bomb = (1..30).fold("a0: &a0 [x, x]\n".to_owned(), |text, n| {
            format!("{text}a{n}: &a{n} [*a{0}, *a{0}, *a{0}]\n", n - 1)
        });
        let deep = "- ".repeat(200);
        let cases = [
            ("# only a comment\n", "the input is empty"),
            ("a: 1\n---\nb: 2\n", "line 3, column 1: expected one YAML document"),
            ("a: .nan", "JSON has no form for this number"),
            ("a: !Ref b", "the tag \"!Ref\" has no meaning"),
            ("a: 1\na: 2", "line 2, column 1: /a: duplicate key"),
            ("a: &a [*a]", "cannot stand inside"),
            ("a:\n\tb: 1", "not tabs"),
            ("a: {{ name }}", "a key must be a string"),
            ("a: 1\0b: 2", "NUL"),
            (&bomb, "aliases expand the document past the limit"),
            (&deep, "deeper than the limit"),
        ];
        for (text, expected) in cases {
            let message = Tree::from_yaml(text).unwrap_err().to_string();
            assert!(message.contains(expected), "{text:?} gave {message}");
        }
    }
}
