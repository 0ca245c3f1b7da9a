//! The requests and the responses that one version of an operation writes, and the other refuses.

use std::collections::HashMap;

use serde_json::{Value, json};
use typetight_runtime::__private::{Types, push_token};
use typetight_schema::load::{Media, Message, Operation, Parameter};
use typetight_schema::model::NodeId;

use super::comparer::{Comparer, Direction as Question};
use super::{Break, Verdict};
use crate::{Direction, Place};

/// OpenAPI says that these are described elsewhere, and are no parameters.
const RESERVED_HEADERS: [&str; 3] = ["accept", "content-type", "authorization"];

#[derive(Default)]
pub(super) struct Findings {
    breaks: Vec<Break>,
    doubt: Option<Verdict>,
}

impl Findings {
    pub fn verdict(mut self) -> Verdict {
        let others = self.breaks.split_off(self.breaks.len().min(1));
        self.breaks
            .pop()
            .map(|first| first.with_others(others))
            .or(self.doubt)
            .unwrap_or(Verdict::Compatible)
    }
}

pub(super) struct Exchange<'e> {
    pub comparer: &'e mut Comparer,
    /// By the subschemas that were compared, since many operations share them.
    pub verdicts: &'e mut HashMap<[NodeId; 2], Verdict>,
    pub findings: &'e mut Findings,
    pub writer: &'e Operation<NodeId>,
    /// Whether the writer is the new version.
    pub is_new: bool,
    pub is_reply: bool,
}

/// A message that shows a break, as far as it is known: a request, or a response with its status.
#[derive(Clone, Copy)]
struct Envelope<'m> {
    status: Option<&'m str>,
    parameters: &'m [Parameter<NodeId>],
    body: Option<&'m Message<NodeId>>,
}

impl Exchange<'_> {
    pub fn compare(mut self, reader: Option<&Operation<NodeId>>, direction: Direction) {
        let writer = self.writer;
        let request = Envelope {
            status: None,
            parameters: &writer.parameters,
            body: writer.request.as_ref(),
        };
        match (reader, direction) {
            // A call that the API no longer makes is one that its receiver waits for in vain.
            (None, Direction::Request) if !self.is_new => {
                self.refuse(request, &["url"], None, "paths", &writer.place)
            }
            (None, _) => {}
            (Some(reader), Direction::Request) => {
                self.parameters(request, &reader.parameters, &reader.path);
                self.request_body(request, reader);
            }
            (Some(reader), Direction::Response) => self.responses(reader),
        }
    }

    fn parameters(&mut self, envelope: Envelope<'_>, read: &[Parameter<NodeId>], path: &str) {
        let position = |path: &str, own: &Parameter<NodeId>| {
            path.split(['{', '}'])
                .skip(1)
                .step_by(2)
                .position(|name| name == own.name)
                .filter(|_| own.location == "path")
        };
        for wanted in read
            .iter()
            .filter(|own| own.location != "header" || !RESERVED_HEADERS.contains(&&*own.name))
        {
            let written = envelope.parameters.iter().find(|own| {
                let positions = [position(&self.writer.path, own), position(path, wanted)];
                own.location == wanted.location
                    && if positions[0].is_some() {
                        positions[0] == positions[1]
                    } else {
                        own.name == wanted.name
                    }
            });
            let at = [&*wanted.location, &*written.unwrap_or(wanted).name];
            if wanted.is_required
                && wanted.location != "path"
                && written.is_none_or(|own| !own.is_required)
            {
                self.refuse(envelope, &at, None, "required", &wanted.place);
            }
            let Some((written, schema)) = written.zip(wanted.schema) else { continue };
            let model = &self.comparer.model;
            let is_scalar =
                |node: NodeId| !model[node].types.possible.overlaps(Types::ARRAY.or(Types::OBJECT));
            if written.schema.is_some_and(|own| !is_scalar(own)) && written.style != wanted.style {
                let reason = "a parameter is written in another style, and styles are not compared";
                self.findings
                    .doubt
                    .get_or_insert(Verdict::Unknown { reason, place: wanted.place.clone() });
            }
            // On the wire every scalar is text, and one value is a list of one.
            let items =
                model.flatten(&[schema]).into_iter().find_map(|atom| model.item_schema(atom, 0));
            let schema = match written.schema.filter(|&own| is_scalar(own)) {
                Some(_) if model[schema].types.sure.contains(Types::STRING) => continue,
                Some(_) => items.unwrap_or(schema),
                None => schema,
            };
            self.values(envelope, &at, written.schema, Some(schema));
        }
    }

    fn request_body(&mut self, envelope: Envelope<'_>, reader: &Operation<NodeId>) {
        let place = reader.request.as_ref().map_or(&reader.place, |own| &own.place);
        if reader.request.as_ref().is_some_and(|own| own.is_required)
            && envelope.body.is_none_or(|own| !own.is_required)
        {
            self.refuse(Envelope { body: None, ..envelope }, &["body"], None, "required", place);
        }
        for written in envelope.body.into_iter().flat_map(|body| &body.contents) {
            match reader.request.as_ref().and_then(|body| matching(&body.contents, &written.kind)) {
                Some(read) => self.contents(envelope, written, read),
                None => {
                    let value = written.schema.and_then(|schema| self.comparer.example(schema));
                    self.refuse(
                        envelope,
                        &["body", &written.kind],
                        value.or(Some(Value::Null)),
                        "content",
                        place,
                    );
                }
            }
        }
    }

    /// A client is ready for a status or a media type that is new. It cannot do without the one that it
    /// takes for success, or the one that it asks for.
    fn responses(&mut self, reader: &Operation<NodeId>) {
        let writer = self.writer;
        let envelope = |(status, message)| {
            let message: &Message<NodeId> = message;
            Envelope { status: Some(status), parameters: &message.headers, body: Some(message) }
        };
        for (status, written) in &writer.responses {
            let Some(read) = by_status(&reader.responses, status) else { continue };
            let envelope = envelope((status.as_str(), written));
            self.parameters(envelope, &read.headers, "");
            for wanted in &read.contents {
                match matching(&written.contents, &wanted.kind) {
                    Some(given) => self.contents(envelope, given, wanted),
                    None if reader.responses.iter().any(|own| own.0 == *status) => {
                        self.refuse(envelope, &["body"], None, "content", &read.place);
                    }
                    None => {}
                }
            }
        }
        for (status, read) in reader.responses.iter().filter(|own| own.0.starts_with('2')) {
            if !writer.responses.iter().any(|own| covers(&own.0, status) || covers(status, &own.0))
            {
                let given = writer
                    .responses
                    .iter()
                    .min_by_key(|own| &own.0)
                    .map(|own| envelope((&*own.0, &own.1)));
                let given = given.unwrap_or(Envelope {
                    status: Some("default"),
                    parameters: &[],
                    body: None,
                });
                self.refuse(given, &["status"], None, "responses", &read.place);
            }
        }
    }

    fn contents(&mut self, envelope: Envelope<'_>, written: &Media<NodeId>, read: &Media<NodeId>) {
        self.values(envelope, &["body", &written.kind], written.schema, read.schema);
        self.values(envelope, &["body", &written.kind], written.item, read.item);
    }

    fn values(
        &mut self,
        envelope: Envelope<'_>,
        at: &[&str],
        written: Option<NodeId>,
        read: Option<NodeId>,
    ) {
        let Some(reader) = read else { return };
        let writer = written.unwrap_or(self.comparer.anything);
        let new = if self.is_new { writer } else { reader };
        let comparer = &mut *self.comparer;
        let verdict = self
            .verdicts
            .entry([writer, reader])
            .or_insert_with(|| comparer.verdict(Question { writer, reader, new }))
            .clone();
        for found in verdict.breaks() {
            let (example, pointer) = self.message(envelope, at, Some(found.example));
            self.findings.breaks.push(Break {
                example,
                pointer: pointer + &found.pointer,
                is_reply: self.is_reply,
                ..found
            });
        }
        if matches!(verdict, Verdict::Unknown { .. }) {
            self.findings.doubt.get_or_insert(verdict);
        }
    }

    fn refuse(
        &mut self,
        envelope: Envelope<'_>,
        at: &[&str],
        value: Option<Value>,
        keyword: &'static str,
        rule: &Place,
    ) {
        let (example, pointer) = self.message(envelope, at, value);
        let place = if self.is_new { self.writer.place.clone() } else { rule.clone() };
        self.findings.breaks.push(Break {
            example,
            pointer,
            keyword,
            rule: rule.clone(),
            place,
            is_reply: self.is_reply,
        });
    }

    /// A whole message with what it requires, and `value` at one place. Also the pointer of that.
    fn message(
        &mut self,
        envelope: Envelope<'_>,
        at: &[&str],
        value: Option<Value>,
    ) -> (Value, String) {
        let mut message = match envelope.status {
            Some(status) => json!({"status": status}),
            None => json!({"method": self.writer.method, "url": self.writer.path}),
        };
        let mut example = |schema: Option<NodeId>| {
            schema.and_then(|own| self.comparer.example(own)).unwrap_or_default()
        };
        for parameter in envelope.parameters.iter().filter(|own| own.is_required) {
            message[&parameter.location][&parameter.name] = example(parameter.schema);
        }
        let body = envelope.body.filter(|body| body.is_required || envelope.status.is_some());
        if let Some(media) = body
            .and_then(|body| body.contents.first())
            .filter(|_| at[0] != "body" || value.is_none())
        {
            message["body"][&media.kind] = example(media.schema);
        }
        if let Some(value) = value {
            *at.iter().fold(&mut message, |part, key| &mut part[key]) = value;
        }
        let kind = if envelope.status.is_some() { "response" } else { "request" };
        let mut pointer = format!("/{kind}");
        at.iter().for_each(|token| push_token(&mut pointer, token));
        (json!({kind: message}), pointer)
    }
}

/// The same media type, or else a range that it is in. Parameters such as `charset` do not count.
fn matching<'m>(contents: &'m [Media<NodeId>], kind: &str) -> Option<&'m Media<NodeId>> {
    let essence = |kind: &str| kind.split(';').next().unwrap_or(kind).trim().to_lowercase();
    let wanted = essence(kind);
    let is_in = |range: &str, kind: &str| {
        range == "*/*" || range.strip_suffix('*').is_some_and(|start| kind.starts_with(start))
    };
    (contents.iter().find(|own| own.kind == kind))
        .or_else(|| contents.iter().find(|own| essence(&own.kind) == wanted))
        .or_else(|| {
            contents.iter().find(|own| {
                is_in(&essence(&own.kind), &wanted) || is_in(&wanted, &essence(&own.kind))
            })
        })
}

/// `2XX` covers `201`.
fn covers(range: &str, status: &str) -> bool {
    range == status || (range.to_uppercase().ends_with("XX") && range.get(..1) == status.get(..1))
}

/// A new status that only `default` covered is passed over, as a new one is.
fn by_status<'m>(
    responses: &'m [(String, Message<NodeId>)],
    status: &str,
) -> Option<&'m Message<NodeId>> {
    let same = responses.iter().find(|own| own.0 == status);
    same.or_else(|| responses.iter().find(|own| covers(&own.0, status) || covers(status, &own.0)))
        .map(|own| &own.1)
}
