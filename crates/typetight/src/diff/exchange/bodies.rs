//! Request bodies and responses. Of the media types or the statuses that cover one, only the most
//! specific applies.

use indexmap::IndexSet;
use typetight_schema::load::{Media, Message, Operation, PartKind};
use typetight_schema::model::{Keyword, NodeId};

use super::parameters::{Respelling, UNSHOWN_STYLE};
use super::{Envelope, Exchange, Objection, members};
use crate::Place;
use crate::diff::comparer::Comparer;
use crate::diff::findings::members_of;

impl<'o> Exchange<'o> {
    pub(super) fn compare_request_body(
        &mut self,
        comparer: &mut Comparer,
        envelope: Envelope<'o>,
        reader: &'o Operation<NodeId>,
    ) {
        let read = reader.request.as_ref();
        let rule = read.map_or(&reader.place, |body| &body.place);
        if read.is_some_and(|body| body.is_required)
            && envelope.body.is_none_or(|body| !body.is_required)
        {
            let versions = read.into_iter().chain(envelope.body);
            let causes = versions
                .flat_map(|body| members(&body.entry, &body.place, &["required"]))
                .collect();
            let slot = Envelope { body: None, ..envelope }.at(&["body"]);
            self.refuse(
                comparer,
                Objection { slot, value: None, keyword: "required", rule, causes },
            );
        }
        for written in self.compare_contents(comparer, envelope, read) {
            let value = Some(
                written.schema.and_then(|schema| comparer.example(schema)).unwrap_or_default(),
            );
            let slot = envelope.at(&["body", &written.kind]);
            let causes = self.causes_of_kind(written);
            self.refuse(comparer, Objection { slot, value, keyword: "content", rule, causes });
        }
        // A form that names no media type is taken in the usual ones.
        for kind in &self.writer.form_kinds {
            if !reader.form_kinds.is_empty() && !reader.form_kinds.contains(kind) {
                let slot = envelope.at(&["header", "content-type"]);
                let causes = self.parts(PartKind::MediaKinds);
                self.refuse(
                    comparer,
                    Objection {
                        slot,
                        value: Some(kind.as_str().into()),
                        keyword: "consumes",
                        rule,
                        causes,
                    },
                );
            }
        }
    }

    /// A client is ready for a status or a media type that is new. It cannot do without the one that it
    /// takes for success, or the one that it asks for.
    pub(super) fn compare_responses(
        &mut self,
        comparer: &mut Comparer,
        reader: &'o Operation<NodeId>,
    ) {
        let writer = self.writer;
        let statuses =
            writer.responses.iter().chain(&reader.responses).map(|(status, _)| status.as_str());
        for status in IndexSet::<&str>::from_iter(statuses) {
            let Some((covering, read)) = by_status(&reader.responses, status) else { continue };
            let Some((_, written)) = by_status(&writer.responses, status) else {
                if status.starts_with('2')
                    && !writer.responses.iter().any(|(given, _)| covers_status(status, given))
                {
                    self.refuse_status(comparer, read);
                }
                continue;
            };
            let envelope = response(status, written);
            // A new status need not have the headers or the body that `default` promised.
            let is_promised = covering != "default" || status == "default";
            if is_promised {
                self.compare_parameters(comparer, envelope, &read.headers, "");
            }
            self.compare_contents(comparer, envelope, Some(read));
            for wanted in &read.contents {
                let overlaps = |given: &Media<NodeId>| {
                    covers(&given.essence(), &wanted.essence())
                        || covers(&wanted.essence(), &given.essence())
                };
                if is_promised && !written.contents.iter().any(overlaps) {
                    let causes = self.causes_of_kind(wanted);
                    let slot = envelope.at(&["body"]);
                    self.refuse(
                        comparer,
                        Objection {
                            slot,
                            value: None,
                            keyword: "content",
                            rule: &read.place,
                            causes,
                        },
                    );
                }
            }
        }
    }

    fn refuse_status(&mut self, comparer: &mut Comparer, read: &'o Message<NodeId>) {
        let envelope = match self.writer.responses.iter().min_by_key(|(status, _)| status) {
            Some((status, message)) => response(status, message),
            None => Envelope { status: Some("default"), parameters: &[], body: None },
        };
        let causes = members_of(&read.entry.file, &read.entry.pointer, &[""]);
        let slot = envelope.at(&["status"]);
        self.refuse(
            comparer,
            Objection { slot, value: None, keyword: "responses", rule: &read.place, causes },
        );
    }

    /// Compares each media type that both have, and returns the writer's that the reader lacks.
    fn compare_contents(
        &mut self,
        comparer: &mut Comparer,
        envelope: Envelope<'o>,
        read: Option<&'o Message<NodeId>>,
    ) -> Vec<&'o Media<NodeId>> {
        let [given, wanted] =
            [envelope.body, read].map(|body| body.map_or(&[][..], |body| &body.contents));
        let mut lacking = Vec::new();
        let kinds = given.iter().chain(wanted).map(|media| media.kind.as_str());
        for kind in IndexSet::<&str>::from_iter(kinds) {
            let Some(written) = by_kind(given, kind) else { continue };
            let Some(read) = by_kind(wanted, kind) else {
                lacking.push(written);
                continue;
            };
            self.ask(comparer, envelope.at(&["body", kind]), written.schema, read.schema);
            self.ask(comparer, envelope.at(&["body", kind]), written.item, read.item);
            self.compare_encodings(comparer, envelope, written, read);
        }
        lacking
    }

    fn compare_encodings(
        &mut self,
        comparer: &mut Comparer,
        envelope: Envelope<'o>,
        written: &'o Media<NodeId>,
        read: &'o Media<NodeId>,
    ) {
        let encodings = || written.encodings.iter().chain(&read.encodings);
        for key in IndexSet::<&str>::from_iter(encodings().map(|encoding| encoding.key.as_str())) {
            let model = &comparer.model;
            let atoms = model.closure(Vec::from_iter(written.schema), Keyword::in_place);
            let Some(schema) =
                atoms.iter().find_map(|&atom| model.property_schemas(atom, key).pop())
            else {
                continue;
            };
            let places = Vec::from_iter(
                encodings().filter(|encoding| encoding.key == key).map(|encoding| &encoding.place),
            );
            let rule = places[places.len() - 1];
            let causes = Vec::from_iter(places.into_iter().cloned());
            let [given, wanted] = [written, read].map(|media| {
                media
                    .encodings
                    .iter()
                    .find(|encoding| encoding.key == key)
                    .map_or(&[][..], |encoding| &encoding.demands)
            });
            if given != wanted {
                self.doubt(
                    "the media type or the headers of a part of the body have changed",
                    rule,
                    causes.clone(),
                );
            }
            let respelling = Respelling {
                name: key,
                schema,
                styles: [written.style_of(key), read.style_of(key)],
                is_pairs: true,
            };
            if respelling.is_idle(comparer) {
                continue;
            }
            match respelling.example(comparer) {
                None => self.doubt(UNSHOWN_STYLE, rule, causes),
                value => {
                    let slot = envelope.at(&["body", &written.kind]);
                    self.refuse(
                        comparer,
                        Objection { slot, value, keyword: "style", rule, causes },
                    );
                }
            }
        }
    }

    fn causes_of_kind(&self, media: &Media<NodeId>) -> Vec<Place> {
        [
            members_of(&media.entry.file, &media.entry.pointer, &["$ref"]),
            self.parts(PartKind::MediaKinds),
        ]
        .concat()
    }
}

fn response<'o>(status: &'o str, message: &'o Message<NodeId>) -> Envelope<'o> {
    Envelope { status: Some(status), parameters: &message.headers, body: Some(message) }
}

/// `image/*` covers `image/png`, and itself.
fn covers(range: &str, kind: &str) -> bool {
    range == kind
        || range == "*/*"
        || range.strip_suffix('*').is_some_and(|start| kind.starts_with(start))
}

fn by_kind<'m>(contents: &'m [Media<NodeId>], kind: &str) -> Option<&'m Media<NodeId>> {
    let essence = kind.split(';').next().unwrap_or_default().trim().to_lowercase();
    let covering = contents.iter().filter(|media| covers(&media.essence(), &essence));
    covering.min_by_key(|media| (media.kind != kind, media.kind.matches('*').count()))
}

/// `2XX` covers `201`, and itself.
fn covers_status(range: &str, status: &str) -> bool {
    range.eq_ignore_ascii_case(status)
        || (range.to_uppercase().ends_with("XX") && range.get(..1) == status.get(..1))
}

/// `default` is taken to describe errors, as clients take it.
fn by_status<'m>(
    responses: &'m [(String, Message<NodeId>)],
    status: &str,
) -> Option<&'m (String, Message<NodeId>)> {
    let find = |fits: &dyn Fn(&str) -> bool| responses.iter().find(|(key, _)| fits(key));
    find(&|key| key == status)
        .or_else(|| find(&|key| covers_status(key, status)))
        .or_else(|| find(&|key| key == "default" && !status.starts_with('2')))
}
