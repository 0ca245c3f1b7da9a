//! The operations of an OpenAPI or Swagger description, with every reference among its objects
//! followed.

use std::path::PathBuf;

use serde_json::Value;
use typetight_runtime::__private::Style;

use super::Access;
use crate::{Direction, Place};

/// `S` is a schema.
#[derive(Clone)]
pub struct Operation<S> {
    /// In capitals.
    pub method: String,
    pub path: String,
    /// Its `operationId`, or else its method and path.
    pub id: String,
    pub place: Place,
    /// Whether the API makes this call, as it does for a webhook or a callback.
    pub is_outgoing: bool,
    /// For a callback: the operation that has it, and its name there.
    pub caller: Option<String>,
    pub parameters: Vec<Parameter<S>>,
    pub request: Option<Message<S>>,
    /// In Swagger, the media types in which the parameters of a form are sent.
    pub form_kinds: Vec<String>,
    /// By status.
    pub responses: Vec<(String, Message<S>)>,
    pub access: Access,
    /// The objects of the files that it was read from.
    pub parts: Vec<Part>,
}

#[derive(Clone)]
pub struct Parameter<S> {
    /// For a header, in small letters.
    pub name: String,
    /// Its `in`.
    pub location: String,
    pub is_required: bool,
    pub description: Option<String>,
    pub style: Style,
    /// Which of `allowReserved` and `allowEmptyValue` are set.
    pub allowances: Vec<&'static str>,
    pub schema: Option<S>,
    /// For one that other operations can have too, its name among them.
    pub shared_as: Option<String>,
    pub place: Place,
    /// Where it is listed, which may be a reference to its place.
    pub entry: Part,
}

#[derive(Clone)]
pub struct Message<S> {
    pub is_required: bool,
    pub headers: Vec<Parameter<S>>,
    pub contents: Vec<Media<S>>,
    /// Whether it is a component.
    pub is_shared: bool,
    pub place: Place,
    /// Where it is listed, which may be a reference to its place.
    pub entry: Part,
}

#[derive(Clone)]
pub struct Media<S> {
    pub kind: String,
    pub schema: Option<S>,
    /// For a stream, the schema of each item.
    pub item: Option<S>,
    /// The properties of a form that have a style of their own.
    pub encodings: Vec<Encoding>,
    /// Where it is listed.
    pub entry: Part,
}

#[derive(Clone)]
pub struct Encoding {
    pub key: String,
    pub style: Style,
    /// What else it says of the part: its `contentType`, its `headers` and `allowReserved`.
    pub demands: Vec<(&'static str, Value)>,
    pub place: Place,
}

/// An object of a description.
#[derive(Clone)]
pub struct Part {
    pub file: PathBuf,
    pub pointer: String,
    pub kind: PartKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum PartKind {
    PathItem,
    Operation,
    /// A header too.
    Parameter,
    /// A request body or a response.
    Message,
    Media,
    Encoding,
    /// A list of servers, or Swagger's `host`, `basePath` or `schemes`.
    Servers,
    /// A list of requirements, or a scheme.
    Security,
    /// Swagger's `consumes` or `produces`.
    MediaKinds,
}

impl<S> Operation<S> {
    /// What the description says of requests and responses is said of those that the API gets and gives.
    pub fn direction(&self, of_part: Direction) -> Option<Direction> {
        (!self.is_outgoing).then_some(of_part)
    }

    /// The schemas of its parameters, its headers and its bodies.
    pub fn schemas(&self) -> Vec<&S> {
        let mut schemas = Vec::from_iter(
            self.parameters.iter().filter_map(|parameter| parameter.schema.as_ref()),
        );
        for message in self.request.iter().chain(self.responses.iter().map(|(_, message)| message))
        {
            schemas.extend(message.headers.iter().filter_map(|header| header.schema.as_ref()));
            schemas.extend(
                message.contents.iter().flat_map(|media| media.schema.iter().chain(&media.item)),
            );
        }
        schemas
    }

    pub fn map<N>(self, convert: &mut impl FnMut(S, Direction) -> N) -> Operation<N> {
        let mut sent = |schema| convert(schema, Direction::Request);
        let parameters =
            self.parameters.into_iter().map(|parameter| parameter.map(&mut sent)).collect();
        let request = self.request.map(|message| message.map(&mut sent));
        let mut answered = |schema| convert(schema, Direction::Response);
        let responses = self.responses.into_iter();
        let responses =
            responses.map(|(status, message)| (status, message.map(&mut answered))).collect();
        let Self {
            method, path, id, place, is_outgoing, caller, form_kinds, access, parts, ..
        } = self;
        Operation {
            method,
            path,
            id,
            place,
            is_outgoing,
            caller,
            parameters,
            request,
            form_kinds,
            responses,
            access,
            parts,
        }
    }
}

impl<S> Parameter<S> {
    fn map<N>(self, convert: &mut dyn FnMut(S) -> N) -> Parameter<N> {
        let Self {
            name,
            location,
            is_required,
            description,
            style,
            allowances,
            schema,
            shared_as,
            place,
            entry,
        } = self;
        let schema = schema.map(convert);
        Parameter {
            name,
            location,
            is_required,
            description,
            style,
            allowances,
            schema,
            shared_as,
            place,
            entry,
        }
    }
}

impl<S> Message<S> {
    fn map<N>(self, convert: &mut dyn FnMut(S) -> N) -> Message<N> {
        let Self { is_required, headers, contents, is_shared, place, entry } = self;
        let headers = headers.into_iter().map(|header| header.map(convert)).collect();
        let contents = contents.into_iter().map(|media| media.map(convert)).collect();
        Message { is_required, headers, contents, is_shared, place, entry }
    }
}

impl<S> Media<S> {
    /// Its media type in small letters, without parameters such as `charset`.
    pub fn essence(&self) -> String {
        self.kind.split(';').next().unwrap_or_default().trim().to_lowercase()
    }

    /// Whether its properties are written as the pairs of a query are.
    pub fn is_form(&self) -> bool {
        self.essence() == "application/x-www-form-urlencoded"
    }

    /// How a property of a form is written.
    pub fn style_of(&self, key: &str) -> Style {
        let encoding = self.encodings.iter().find(|encoding| encoding.key == key);
        encoding.map_or(Style::Exploded, |encoding| encoding.style)
    }

    fn map<N>(self, convert: &mut dyn FnMut(S) -> N) -> Media<N> {
        let Self { kind, schema, item, encodings, entry } = self;
        Media { kind, schema: schema.map(&mut *convert), item: item.map(convert), encodings, entry }
    }
}
