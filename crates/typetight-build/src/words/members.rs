//! What the fields, the constants and the variants of a type would like to be called.

use std::collections::HashSet;

use serde_json::Value;
use typetight_runtime::__private::Types;
use typetight_schema::model::{Keyword, NodeId, canonical};
use typetight_schema::words::spelled_out;

use super::namer::{Namer, identifier, kind_label, pattern_words};
use super::wording::{count_common, split_words, whole_words};
use crate::choices::Address;
use crate::identifiers::{Case, Request, value_words};
use crate::ir::{
    CaseTags, Choice, ExtraMap, Form, Mention, Program, Shape, Tag, Ty, TypeDef, Union, Variant,
};

#[derive(Clone)]
pub struct Member {
    pub request: Request<Claim>,
    /// The places for which the user has chosen the name in the request.
    pub chosen_at: Vec<Address>,
}

/// Of the members that want one name, the first of these gets it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    /// Its key or its value is spelled as the name is.
    Verbatim,
    /// The name is made from its key or its value.
    Respelled,
    /// A variant for many values, none of them an object.
    NoObject,
    Other,
}

/// `names` has the best name of each type, and `name` that of this one.
pub fn wish(
    namer: &mut Namer<'_>,
    program: &Program,
    names: &[String],
    definition: &TypeDef,
    name: &str,
) -> Vec<Member> {
    match &definition.shape {
        Shape::Record(record) => {
            let fields =
                record.fields.iter().map(|field| namer.wish_for_field(&field.key, &field.nodes));
            let maps = record.maps.iter().map(|map| namer.wish_for_map(map));
            let constants =
                record.fixed.iter().map(|fixed| Member::for_text(&fixed.key, Case::Constant));
            fields.chain(maps).chain(constants).collect()
        }
        Shape::Listed(values) => values
            .iter()
            .map(|listed| namer.wish_for_value(&listed.value, &listed.mentions))
            .collect(),
        Shape::Union(union) => {
            let variants = union.variants.iter();
            let mut members =
                Vec::from_iter(variants.map(|variant| namer.wish_for_variant(variant, names)));
            shorten(program, names, union, name, &mut members);
            call_rest_other(union, &mut members);
            members
        }
        Shape::Tuple(_) | Shape::Checked { .. } | Shape::Wrapper(_) => Vec::new(),
    }
}

impl Member {
    fn new(case: Case, wishes: Vec<String>, claim: Claim, identity: String) -> Self {
        Self { request: Request::new(case, wishes, claim, identity), chosen_at: Vec::new() }
    }

    /// For a key or a string value. Its fallbacks say its symbols, and how it is capitalised.
    fn for_text(text: &str, case: Case) -> Self {
        let words = whole_words(text);
        let style = match (text.contains(char::is_lowercase), text.contains(char::is_uppercase)) {
            (_, false) => "lower",
            (false, true) => "upper",
            _ if text.starts_with(char::is_uppercase) => "pascal",
            _ => "camel",
        };
        let wishes = [&*words, &spelled_out(&words), &format!("{words} {style}")]
            .map(|text| case.identifier(text));
        let claim = if wishes[0] == text { Claim::Verbatim } else { Claim::Respelled };
        Self::new(case, wishes.into(), claim, text.to_owned())
    }

    /// Takes the name that the user has chosen at a place, unless another place has given one.
    fn choose(&mut self, name: Option<&str>, address: Address) {
        if let Some(name) = name
            && self.request.chosen.get_or_insert_with(|| name.to_owned()) == name
        {
            self.chosen_at.push(address);
        }
    }

    fn prefer(&mut self, name: String) {
        self.request.wishes.insert(0, name);
    }
}

impl Namer<'_> {
    fn address(&self, node: NodeId) -> Address {
        (self.model[node].document, self.model[node].pointer.clone())
    }

    fn choose_variant(&self, member: &mut Member, address: Address) {
        member.choose(self.choices.variant_name(address.0, &address.1), address);
    }

    fn wish_for_field(&self, key: &str, nodes: &[NodeId]) -> Member {
        let mut member = Member::for_text(key, Case::Snake);
        for &node in nodes {
            if self.model[node].annotations.deprecation.is_some() {
                member.request.claim = Claim::Other;
            }
            member.choose(self.choices.field_name(self.model, node), self.address(node));
        }
        member
    }

    fn wish_for_map(&self, map: &ExtraMap) -> Member {
        let Some(pattern) = map.pattern else {
            let wishes = vec!["extra".into(), "extra_properties".into()];
            return Member::new(Case::Snake, wishes, Claim::Other, String::new());
        };
        let source = &self.model[pattern].source;
        let name = Case::Snake.identifier(&(pattern_words(source) + "Properties"));
        Member::new(Case::Snake, vec![name], Claim::Other, source.clone())
    }

    fn wish_for_value(&self, value: &Value, mentions: &[Mention]) -> Member {
        let model = self.model;
        let mut member = Member::for_text(&value_words(value), Case::Pascal);
        member.request.identity = canonical(value);
        if let Some(stated) = mentions.iter().find_map(|&mention| self.stated_name(mention)) {
            member.prefer(stated);
        }
        let Mention { keyword, index, .. } = mentions[0];
        let mut pointer = model.atom_pointer(keyword);
        if matches!(model[keyword], Keyword::Enum(_)) {
            pointer += &format!("/{index}");
        }
        self.choose_variant(&mut member, (model[keyword.node].document, pointer));
        if model[keyword].values().is_some_and(|values| values.len() == 1) {
            self.choose_variant(&mut member, self.address(keyword.node));
        }
        member
    }

    /// The name that the schema gives a value where it lists it.
    fn stated_name(&self, Mention { source, keyword, index }: Mention) -> Option<String> {
        let model = self.model;
        let listed_name = |node: NodeId, index: usize| {
            model[node]
                .annotations
                .variant_names
                .get(index)
                .map(|name| Case::Pascal.identifier(name))
        };
        if let Some(name) = listed_name(keyword.node, index) {
            return Some(name);
        }
        let [only] = model[keyword].values()? else { return None };
        if let Some(holder) = self.outline.holder(keyword.node) {
            model[holder.keyword].branches()?;
            return listed_name(holder.keyword.node, holder.position)
                .or_else(|| self.title(keyword.node));
        }
        // A number says less than the definition that stands for it.
        let is_named =
            keyword != source && self.outline.is_definition(keyword.node) && !only.is_string();
        is_named.then(|| self.name_in_file(keyword.node))
    }

    fn wish_for_variant(&mut self, variant: &Variant, names: &[String]) -> Member {
        if let (Choice::Value(mentions), Form::Constant(value)) = (&variant.choice, &variant.form) {
            return self.wish_for_value(value, mentions);
        }
        let claim = match variant.form {
            Form::Constant(_) => Claim::Respelled,
            _ if variant.types.contains(Types::OBJECT) => Claim::Other,
            _ => Claim::NoObject,
        };
        let label = Case::Pascal.identifier(&self.label(&variant.choice));
        let mut member = Member::new(Case::Pascal, vec![label.clone()], claim, label);
        match &variant.choice {
            &Choice::Branch { keyword, position } => {
                let branch = self.outline.alternative(keyword, position);
                member.request.identity = self.model.address(branch);
                self.choose_variant(&mut member, self.address(branch));
            }
            Choice::Key(key, nodes) => {
                let Member { request, chosen_at } = self.wish_for_field(key, nodes);
                let as_variant = |name: &String| Case::Pascal.identifier(name);
                let wishes = request.wishes.iter().map(as_variant).collect();
                member = Member {
                    chosen_at,
                    ..Member::new(Case::Pascal, wishes, request.claim, request.identity)
                };
                member.request.chosen = request.chosen.as_ref().map(as_variant);
            }
            &Choice::Declaration(node) => {
                member.request.identity = self.model.address(node);
                if let Ty::Named(held) = variant.ty {
                    member.prefer(names[held.0].clone());
                }
                // The step before the property's is that of its condition.
                if let Some(condition) =
                    self.path_to_node(node).holder_step().filter(|step| is_variant_name(step))
                {
                    member.prefer(condition.to_owned());
                }
            }
            Choice::Case(case) => {
                if let CaseTags::One(Tag::Text(tag)) = &case.tags {
                    member = Member::for_text(tag, Case::Pascal);
                }
            }
            Choice::Side { .. } | Choice::Kind(_) | Choice::Value(_) | Choice::Other => {}
        }
        if variant.form == Form::Rest {
            member.request.wishes.push("Unknown".into());
        }
        let with_kind = member.request.wishes[0].clone() + &kind_label(variant.types);
        member.request.wishes.push(with_kind);
        member
    }
}

/// A variant that is named after a definition drops what it would repeat of its enum's name:
/// `JsonrpcMessage::Request`. One that is named as its tag is stays whole.
fn shorten(program: &Program, names: &[String], union: &Union, name: &str, members: &mut [Member]) {
    let tags = HashSet::<String>::from_iter(
        union.variants.iter().flat_map(|variant| &variant.tags).map(|tag| identifier(tag)),
    );
    let wanted = HashSet::<String>::from_iter(
        members.iter().map(|member| member.request.favourite().to_owned()),
    );
    for (variant, member) in union.variants.iter().zip(members) {
        let Some(held) = variant.ty.solid().filter(|&held| !program[held].is_inline) else {
            continue;
        };
        let whole = &names[held.0];
        let short = without_common_words(whole, name);
        if matches!(variant.choice, Choice::Branch { .. } | Choice::Declaration(_))
            && !matches!(variant.form, Form::Side(_))
            && member.request.wishes[0] == *whole
            && !tags.contains(whole)
            && is_variant_name(&short)
            && !wanted.contains(&short)
        {
            member.prefer(short);
        }
    }
}

/// The name without the words at its start and its end that the other has there too.
fn without_common_words(name: &str, other: &str) -> String {
    let other = split_words(other);
    let all = split_words(name);
    let start = count_common(all.iter(), other.iter());
    let end = count_common(all[start..].iter().rev(), other.iter().rev());
    all[start..all.len() - end].concat()
}

/// The one variant for the values that are not listed is `Other`, unless the schema names it.
fn call_rest_other(union: &Union, members: &mut [Member]) {
    if members.iter().any(|member| member.request.favourite() == "Other") {
        return;
    }
    let mut rests =
        union.variants.iter().zip(members).filter(|(variant, _)| variant.form == Form::Rest);
    if let (Some((variant, member)), None) = (rests.next(), rests.next()) {
        let label = member.request.wishes[0].trim_end_matches(char::is_numeric);
        if label == "Value" || label == kind_label(variant.types) {
            member.prefer("Other".into());
        }
    }
}

fn is_variant_name(name: &str) -> bool {
    name.starts_with(char::is_alphabetic) && name != "Self"
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::identifiers::allocate;

    fn names(texts: &[&str], case: Case) -> Vec<String> {
        let requests = texts.iter().map(|text| Member::for_text(text, case).request);
        allocate(&Vec::from_iter(requests), HashSet::new())
    }

    #[test]
    fn any_text_gets_a_readable_name() {
        assert_eq!(
            names(&["shelf-id", "shelf_id", "self", "", "_", "2nd", "$ref", "名前"], Case::Snake),
            [
                "shelf_dash_id",
                "shelf_id",
                "self_",
                "empty",
                "underscore",
                "n2nd",
                "ref_",
                "ming_qian"
            ]
        );
        assert_eq!(
            names(&["+", "<=", "c", "c++", "1.5", "15", "-1", "1", "self", "A1"], Case::Pascal),
            [
                "Plus",
                "LessEquals",
                "C",
                "CPlusPlus",
                "N1_5",
                "N15",
                "Minus1",
                "N1",
                "SelfValue",
                "A1"
            ]
        );
        assert_eq!(names(&["z", "Z"], Case::Pascal), ["ZLower", "Z"]);
    }
}
