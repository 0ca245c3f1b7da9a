//! From the texts of parameters to the JSON that they stand for. The schema tells which are lists,
//! objects or numbers.

use std::collections::BTreeMap;

use super::writing::unfit;
use crate::bridge::expectation::{Expected, Token};
use crate::bridge::family::Empty;
use crate::bridge::plain_text::interpret;
use crate::error::Error;
use crate::limits::MAX_DEPTH;
use crate::schema::{Keyword, Schema, SchemaRef, Types};
use crate::source::Tree;
use crate::view::{Content, Json};
use crate::wire::{Location, Style, Wire};
use crate::write::Output;

/// What has arrived for one place.
#[derive(Default)]
struct Arrived {
    texts: Vec<String>,
    /// Whether the texts are items, however few they are.
    is_list: bool,
    /// Whether the text is JSON.
    is_json: bool,
    members: BTreeMap<String, Arrived>,
}

impl Wire {
    pub(super) fn json_text(
        self,
        schema: SchemaRef,
        pairs: Vec<(String, String)>,
        empty: Empty,
    ) -> Result<String, Error> {
        let expected = Expected::Schema(schema);
        let mut root = Arrived::default();
        let exploded = self.exploded_objects(schema.get());
        for (key, text) in pairs {
            let Some(name) = self.owner_of(&key) else {
                let takes = |(_, keys): &&(&str, Vec<&str>)| keys.contains(&key.as_str());
                let holder = exploded
                    .iter()
                    .find(takes)
                    .or(exploded.iter().find(|(_, keys)| keys.is_empty()));
                match holder {
                    Some((name, _)) => root.member(name).member(&key).texts.push(text),
                    None => root.member(&key).texts.push(text),
                }
                continue;
            };
            let style = self.style_of(name);
            let parameter = root.member(name);
            let added = if key != name {
                parameter.at_brackets(&key[name.len()..]).map(|place| place.texts.push(text))
            } else if let Some((_, keys)) = exploded.iter().find(|(holder, _)| *holder == name)
                && keys.contains(&name)
            {
                parameter.member(name).texts.push(text);
                Some(())
            } else if matches!(style, Style::Exploded | Style::DeepObject | Style::Json) {
                parameter.is_json = style == Style::Json;
                parameter.texts.push(text);
                Some(())
            } else {
                let types = expected.at(&[Token::Key(key)]).types;
                parameter.add_joined(name, style, &text, types, self.location == Location::Headers)
            };
            added.ok_or_else(|| unfit(name, "the value is not spelled as its style says"))?;
        }
        let mut writer = Writer { expected, empty, path: Vec::new(), output: Output::new() };
        writer.members(&root)?;
        Ok(writer.output.finish())
    }

    /// Each object whose members travel as parameters of their own, with the keys that it declares.
    pub(super) fn exploded_objects(
        self,
        schema: Schema<'static>,
    ) -> Vec<(&'static str, Vec<&'static str>)> {
        let parts = Schema::closure(vec![schema], Keyword::in_place);
        let declared = Vec::from_iter(
            parts.iter().filter_map(|part| Some((*part, part.subschema().properties()?))),
        );
        let object = |&(name, style): &(&'static str, Style)| {
            let property =
                declared.iter().find_map(|(part, all)| Some(part.child(*all.get(name)?)))?;
            let is_object = |keyword: &Keyword| matches!(keyword, Keyword::Type(types) if types.contains(Types::OBJECT));
            let mut keywords = Schema::closure(vec![property], Keyword::in_place)
                .into_iter()
                .flat_map(Schema::keywords);
            (style == Style::Exploded && keywords.any(is_object))
                .then(|| (name, property.declared_keys()))
        };
        self.styles.iter().filter_map(object).collect()
    }
}

impl Arrived {
    fn member(&mut self, key: &str) -> &mut Self {
        self.members.entry(key.to_owned()).or_default()
    }

    /// The place that `[a][0]` leads to. With `[]`, it is a list.
    fn at_brackets(&mut self, brackets: &str) -> Option<&mut Self> {
        let keys = Vec::from_iter(brackets.strip_prefix('[')?.strip_suffix(']')?.split("]["));
        if keys.len() >= MAX_DEPTH {
            return None;
        }
        Some(keys.into_iter().fold(self, |place, key| {
            place.is_list |= key.is_empty();
            if key.is_empty() { place } else { place.member(key) }
        }))
    }

    /// Takes the one text of a parameter, which may be of these types. `None` if it is misspelled.
    fn add_joined(
        &mut self,
        name: &str,
        style: Style,
        text: &str,
        types: Types,
        trims: bool,
    ) -> Option<()> {
        let named = format!(";{name}");
        let is_matrix = matches!(style, Style::Matrix { .. });
        let is_object = types.contains(Types::OBJECT) && !types.contains(Types::ARRAY);
        let text = match style {
            Style::Label { .. } => text.strip_prefix('.')?,
            Style::Matrix { explodes: true } if is_object => text.strip_prefix(';')?,
            Style::Matrix { .. } if text == named => "",
            Style::Matrix { .. } => text.strip_prefix(&named)?.strip_prefix('=')?,
            _ => text,
        };
        let takes_scalar = types.overlaps(Types::STRING.or(Types::NUMBER).or(Types::BOOLEAN));
        let is_split = types.overlaps(Types::ARRAY.or(Types::OBJECT))
            && types != Types::ALL
            && (!takes_scalar || text.contains(style.delimiter()));
        if !is_split {
            self.texts.push(text.to_owned());
            return Some(());
        }
        self.is_list = !is_object;
        let parts = text.split(style.delimiter()).filter(|_| !text.is_empty());
        let mut parts = parts.map(|part| if trims { part.trim() } else { part }).enumerate();
        while let Some((index, part)) = parts.next() {
            if is_object {
                let (key, value) =
                    if style.explodes() { part.split_once('=')? } else { (part, parts.next()?.1) };
                self.member(key).texts.push(value.to_owned());
            } else if is_matrix && style.explodes() && index > 0 {
                let value = part.strip_prefix(name)?;
                self.texts
                    .push(value.strip_prefix('=').or(value.is_empty().then_some(""))?.to_owned());
            } else {
                self.texts.push(part.to_owned());
            }
        }
        Some(())
    }
}

struct Writer {
    expected: Expected,
    empty: Empty,
    path: Vec<Token>,
    output: Output,
}

impl Writer {
    fn within(
        &mut self,
        token: Token,
        write: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.path.push(token);
        let written = write(self);
        self.path.pop();
        written
    }

    fn value(&mut self, arrived: &Arrived) -> Result<(), Error> {
        let types = self.expected.at(&self.path).types;
        let indices =
            arrived.members.iter().map(|(key, item)| Some((key.parse::<usize>().ok()?, item)));
        let items = indices
            .collect::<Option<BTreeMap<_, _>>>()
            .filter(|items| items.len() == arrived.members.len());
        match (&arrived.texts[..], items) {
            ([_, ..], _) if !arrived.members.is_empty() => {
                let name = if let Some(Token::Key(name)) = self.path.first() { name } else { "" };
                Err(unfit(name, "it is given both as one value and by its parts"))
            }
            ([], Some(items))
                if arrived.is_list || (types.contains(Types::ARRAY) && types != Types::ALL) =>
            {
                self.items(items.into_values(), |writer, item| writer.value(item))
            }
            ([], _) => self.members(arrived),
            ([text], _)
                if arrived.is_json || !(arrived.is_list || self.is_lone_item(text, types)) =>
            {
                self.text(text, arrived.is_json);
                Ok(())
            }
            (texts, _) => self.items(texts.iter(), |writer, text| {
                writer.text(text, false);
                Ok(())
            }),
        }
    }

    /// Whether one text stands for a list of one.
    fn is_lone_item(&self, text: &str, types: Types) -> bool {
        let is_scalar = types.overlaps(Types::NUMBER.or(Types::BOOLEAN))
            && text.parse::<serde_json::Value>().is_ok();
        types.contains(Types::ARRAY)
            && !is_scalar
            && !self.expected.admits(&self.path, Json::String(text))
    }

    fn items<T>(
        &mut self,
        items: impl Iterator<Item = T>,
        write: impl Fn(&mut Self, T) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.output.push("[");
        for (index, item) in items.enumerate() {
            self.within(Token::Index(index), |writer| write(writer, item))?;
            self.output.push(",");
        }
        self.output.close("]");
        Ok(())
    }

    fn members(&mut self, arrived: &Arrived) -> Result<(), Error> {
        self.output.push("{");
        for (key, member) in &arrived.members {
            let start = self.output.as_bytes().len();
            self.output.string_before(key, b':');
            self.within(Token::Key(key.clone()), |writer| writer.value(member))?;
            // Nothing was written for an empty text that leaves its member out.
            if self.output.as_bytes().ends_with(b":") {
                self.output.take_from(start);
            } else {
                self.output.push(",");
            }
        }
        self.output.close("}");
        Ok(())
    }

    /// What is nested deeper than its style can say is JSON text.
    fn text(&mut self, text: &str, is_json: bool) {
        let takes_string = self.expected.at(&self.path).types.contains(Types::STRING);
        let is_container =
            |tree: &Tree<'_>| matches!(tree.content, Content::Array(_) | Content::Object(_));
        if (is_json || !takes_string)
            && Tree::from_json(text).is_ok_and(|tree| is_json || is_container(&tree))
        {
            return self.output.push(text);
        }
        interpret(text, self.empty, self.expected, &self.path, &mut self.output);
    }
}
