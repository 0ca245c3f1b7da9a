//! The parameters of a request, and the headers of a response.

use serde_json::Value;
use typetight_runtime::__private::{Style, Types};
use typetight_schema::load::Parameter;
use typetight_schema::model::NodeId;

use super::{Envelope, Exchange, Objection, members};
use crate::diff::comparer::Comparer;
use crate::solve::Formula;

/// OpenAPI says that these are described elsewhere, and are no parameters.
const RESERVED_HEADERS: [&str; 3] = ["accept", "content-type", "authorization"];

/// How many values are tried for one that two styles spell differently.
const SAMPLES: u64 = 32;

/// A value, and the two ways in which it travels.
pub(super) struct Respelling<'n> {
    pub name: &'n str,
    pub schema: NodeId,
    /// The writer's and the reader's.
    pub styles: [Style; 2],
    /// Whether it travels as the pairs of a query or a form.
    pub is_pairs: bool,
}

impl Respelling<'_> {
    /// The text of some value as the writer sends it, where the reader expects another text.
    pub fn example(&self, comparer: &mut Comparer) -> Option<Value> {
        let spell = |style: Style, value: &Value| {
            if !self.is_pairs {
                return style.text(self.name, value, &|text| Ok(text.into())).ok();
            }
            let pairs = style.pairs(self.name, value).ok()?.into_iter();
            Some(Vec::from_iter(pairs.map(|(key, text)| format!("{key}={text}"))).join("&"))
        };
        let values = (0..SAMPLES)
            .filter_map(|seed| comparer.find(vec![Formula::Node(self.schema, true)], Some(seed)));
        let texts = values.filter_map(|value| {
            let sent = spell(self.styles[0], &value).filter(|text| !text.is_empty())?;
            (sent != spell(self.styles[1], &value)?).then_some(sent)
        });
        texts.min_by_key(String::len).map(Value::from)
    }

    /// Whether the styles agree on every value that the schema can have.
    pub fn is_idle(&self, comparer: &Comparer) -> bool {
        let types = comparer.model[self.schema].types.possible;
        // What matters of a style is its start for a scalar, and its delimiter for a list.
        let reduce = |style: Style| match style {
            Style::Json if types.overlaps(Types::STRING.or(Types::ARRAY).or(Types::OBJECT)) => {
                style
            }
            _ if types.overlaps(Types::OBJECT) => style,
            Style::Simple { .. } => Style::Delimited(','),
            _ if types.overlaps(Types::ARRAY) => style,
            Style::Label { .. } => Style::Label { explodes: false },
            Style::Matrix { .. } => Style::Matrix { explodes: false },
            _ => Style::Delimited(','),
        };
        reduce(self.styles[0]) == reduce(self.styles[1])
    }
}

pub(super) const UNSHOWN_STYLE: &str =
    "a value is written in another style, and none was found that shows it";

impl<'o> Exchange<'o> {
    /// `path` is the reader's.
    pub(super) fn compare_parameters(
        &mut self,
        comparer: &mut Comparer,
        envelope: Envelope<'o>,
        read: &'o [Parameter<NodeId>],
        path: &str,
    ) {
        for wanted in read {
            if wanted.location == "header" && RESERVED_HEADERS.contains(&&*wanted.name) {
                continue;
            }
            let written = envelope.parameters.iter().find(|written| {
                let position = position(&self.writer.path, written);
                written.location == wanted.location
                    && if position.is_some() {
                        position == self::position(path, wanted)
                    } else {
                        written.name == wanted.name
                    }
            });
            if wanted.is_required
                && wanted.location != "path"
                && written.is_none_or(|written| !written.is_required)
            {
                let versions = [wanted].into_iter().chain(written);
                let causes = versions.flat_map(|parameter| {
                    members(&parameter.entry, &parameter.place, &["required", "name", "in"])
                });
                let slot = envelope.at(&[&wanted.location, &wanted.name]);
                self.refuse(
                    comparer,
                    Objection {
                        slot,
                        value: None,
                        keyword: "required",
                        rule: &wanted.place,
                        causes: causes.collect(),
                    },
                );
            }
            if let Some(written) = written {
                self.compare_spelling(comparer, envelope, written, wanted);
                self.compare_values(comparer, envelope, written, wanted);
            }
        }
    }

    fn compare_spelling(
        &mut self,
        comparer: &mut Comparer,
        envelope: Envelope<'o>,
        written: &'o Parameter<NodeId>,
        wanted: &'o Parameter<NodeId>,
    ) {
        let causes = |keys: &[&str]| {
            [written, wanted]
                .map(|parameter| members(&parameter.entry, &parameter.place, keys))
                .concat()
        };
        if written.allowances.iter().any(|allowance| !wanted.allowances.contains(allowance)) {
            let reason = "an empty value or a reserved character is no longer allowed, which each server takes in its own way";
            self.doubt(reason, &wanted.place, causes(&written.allowances));
        }
        let respelling = Respelling {
            name: &written.name,
            schema: written.schema.unwrap_or(comparer.anything),
            styles: [written.style, wanted.style],
            is_pairs: !matches!(&*written.location, "path" | "header"),
        };
        if respelling.is_idle(comparer) {
            return;
        }
        let causes = causes(&["style", "explode", "collectionFormat", "content"]);
        match respelling.example(comparer) {
            None => self.doubt(UNSHOWN_STYLE, &wanted.place, causes),
            value => {
                let slot = envelope.at(&[&written.location, &written.name]);
                self.refuse(
                    comparer,
                    Objection { slot, value, keyword: "style", rule: &wanted.place, causes },
                );
            }
        }
    }

    /// On the wire every scalar is text, and one value is a list of one.
    fn compare_values(
        &mut self,
        comparer: &Comparer,
        envelope: Envelope<'o>,
        written: &'o Parameter<NodeId>,
        wanted: &Parameter<NodeId>,
    ) {
        let Some(mut schema) = wanted.schema else { return };
        let model = &comparer.model;
        let is_scalar =
            |node: NodeId| !model[node].types.possible.overlaps(Types::ARRAY.or(Types::OBJECT));
        if written.schema.is_some_and(is_scalar) && wanted.style != Style::Json {
            let items =
                model.flatten(&[schema]).into_iter().find_map(|atom| model.item_schema(atom, 0));
            if model[schema].types.sure.contains(Types::STRING) {
                return;
            }
            schema = items.unwrap_or(schema);
        }
        self.ask(
            comparer,
            envelope.at(&[&written.location, &written.name]),
            written.schema,
            Some(schema),
        );
    }
}

/// Which of the slots in a path the parameter fills.
fn position(path: &str, parameter: &Parameter<NodeId>) -> Option<usize> {
    if parameter.location != "path" {
        return None;
    }
    path.split(['{', '}']).skip(1).step_by(2).position(|name| name == parameter.name)
}
