//! The requests or the responses that one version of an operation writes, and the other refuses.

mod access;
mod bodies;
mod parameters;

use std::collections::HashMap;

use serde_json::{Value, json};
use typetight_runtime::__private::push_token;
use typetight_schema::load::{Message, Operation, Parameter, Part, PartKind};
use typetight_schema::model::NodeId;

use super::Break;
use super::comparer::{Comparer, Question};
use super::findings::{Cause, Finding, Outcome, members_of};
use crate::{Direction, Place};

pub(super) struct Exchange<'o> {
    writer: &'o Operation<NodeId>,
    reader: Option<&'o Operation<NodeId>>,
    /// Whether the writer is the new version.
    is_new: bool,
    direction: Direction,
    /// Whether the messages go to the client.
    pub is_reply: bool,
    findings: Vec<Finding>,
    /// The schemas to compare. That is done for all operations at once, since they share many.
    questions: Vec<(Slot<'o>, Question)>,
}

/// A request, or a response with its status, as far as it is known.
#[derive(Clone, Copy)]
struct Envelope<'o> {
    status: Option<&'o str>,
    parameters: &'o [Parameter<NodeId>],
    body: Option<&'o Message<NodeId>>,
}

/// A place in a message, such as `["query", "limit"]`.
#[derive(Clone)]
struct Slot<'o> {
    envelope: Envelope<'o>,
    path: Vec<&'o str>,
}

/// What a reader refuses that no schema speaks of.
struct Objection<'o> {
    slot: Slot<'o>,
    /// What the slot holds, if anything.
    value: Option<Value>,
    keyword: &'static str,
    rule: &'o Place,
    causes: Vec<Place>,
}

impl<'o> Envelope<'o> {
    fn at(self, path: &[&'o str]) -> Slot<'o> {
        Slot { envelope: self, path: path.into() }
    }
}

impl<'o> Exchange<'o> {
    pub fn new(
        writer: &'o Operation<NodeId>,
        reader: Option<&'o Operation<NodeId>>,
        is_new: bool,
        direction: Direction,
    ) -> Self {
        let is_reply = (direction == Direction::Response) != writer.is_outgoing && reader.is_some();
        Self {
            writer,
            reader,
            is_new,
            direction,
            is_reply,
            findings: Vec::new(),
            questions: Vec::new(),
        }
    }

    /// Compares all but the schemas.
    pub fn compare(&mut self, comparer: &mut Comparer) {
        let writer = self.writer;
        let request = Envelope {
            status: None,
            parameters: &writer.parameters,
            body: writer.request.as_ref(),
        };
        match (self.reader, self.direction) {
            // A call that the API no longer makes is one that its receiver waits for in vain.
            (None, Direction::Request) if !self.is_new => {
                let causes = vec![writer.place.clone()];
                let slot = request.at(&["url"]);
                self.refuse(
                    comparer,
                    Objection { slot, value: None, keyword: "paths", rule: &writer.place, causes },
                );
            }
            (None, _) => {}
            (Some(reader), Direction::Request) => {
                self.compare_parameters(comparer, request, &reader.parameters, &reader.path);
                self.compare_request_body(comparer, request, reader);
                self.compare_access(comparer, request, reader);
            }
            (Some(reader), Direction::Response) => self.compare_responses(comparer, reader),
        }
    }

    pub fn questions(&self) -> impl Iterator<Item = Question> {
        self.questions.iter().map(|(_, question)| *question)
    }

    /// All findings, with each example of a schema put into a whole message.
    pub fn finish(
        mut self,
        comparer: &mut Comparer,
        answers: &HashMap<Question, Vec<Finding>>,
    ) -> Vec<Finding> {
        for (slot, question) in std::mem::take(&mut self.questions) {
            for mut finding in answers[&question].iter().cloned() {
                if let Outcome::Break(found) = &mut finding.outcome {
                    let (message, pointer) =
                        self.message(comparer, &slot, Some(found.example.take()));
                    found.example = message;
                    found.pointer.insert_str(0, &pointer);
                    found.is_reply = self.is_reply;
                }
                self.findings.push(finding);
            }
        }
        self.findings
    }

    /// A missing schema accepts anything.
    fn ask(
        &mut self,
        comparer: &Comparer,
        slot: Slot<'o>,
        written: Option<NodeId>,
        read: Option<NodeId>,
    ) {
        if let Some(reader) = read {
            let writer = written.unwrap_or(comparer.anything);
            let direction = self.writer.direction(self.direction);
            self.questions
                .push((slot, Question { writer, reader, is_declared_only: true, direction }));
        }
    }

    fn refuse(&mut self, comparer: &mut Comparer, objection: Objection<'o>) {
        let Objection { slot, value, keyword, rule, causes } = objection;
        let (example, pointer) = self.message(comparer, &slot, value);
        let found = Break {
            example,
            pointer,
            keyword,
            rule: rule.clone(),
            place: self.in_new(rule),
            is_reply: self.is_reply,
        };
        self.findings
            .push(Finding { outcome: Outcome::Break(found), cause: Cause::Places(causes) });
    }

    fn doubt(&mut self, reason: &'static str, rule: &Place, causes: Vec<Place>) {
        self.findings.push(Finding::doubt(reason, self.in_new(rule), Cause::Places(causes)));
    }

    fn in_new(&self, rule: &Place) -> Place {
        if self.is_new { self.writer.place.clone() } else { rule.clone() }
    }

    /// The places of the parts of one kind, in both versions.
    fn parts(&self, kind: PartKind) -> Vec<Place> {
        let parts =
            [self.writer].into_iter().chain(self.reader).flat_map(|operation| &operation.parts);
        parts
            .filter(|part| part.kind == kind)
            .flat_map(|part| members_of(&part.file, &part.pointer, &[""]))
            .collect()
    }

    /// A whole message with what it requires, and `value` in the slot. Also the pointer of that.
    fn message(
        &self,
        comparer: &mut Comparer,
        slot: &Slot<'_>,
        value: Option<Value>,
    ) -> (Value, String) {
        let envelope = slot.envelope;
        let (kind, mut message) = match envelope.status {
            Some(status) => ("response", json!({"status": status})),
            None => ("request", json!({"method": self.writer.method, "url": self.writer.path})),
        };
        let mut example = |schema: Option<NodeId>| {
            schema.and_then(|schema| comparer.example(schema)).unwrap_or_default()
        };
        for parameter in envelope.parameters.iter().filter(|parameter| parameter.is_required) {
            message[&parameter.location][&parameter.name] = example(parameter.schema);
        }
        if let Some(body) = envelope.body
            && (body.is_required || envelope.status.is_some())
            && (slot.path[0] != "body" || value.is_none())
            && let Some(media) = body.contents.first()
        {
            message["body"][&media.kind] = example(media.schema);
        }
        let mut pointer = format!("/{kind}");
        for token in &slot.path {
            push_token(&mut pointer, token);
        }
        if let Some(value) = value {
            *slot.path.iter().fold(&mut message, |part, key| &mut part[key]) = value;
        }
        (json!({kind: message}), pointer)
    }
}

/// The places of some members of an object, and of the reference that leads to it.
fn members(entry: &Part, place: &Place, keys: &[&str]) -> Vec<Place> {
    let of_object = members_of(&place.file, place.pointer.as_deref().unwrap_or_default(), keys);
    [members_of(&entry.file, &entry.pointer, &["$ref"]), of_object].concat()
}
