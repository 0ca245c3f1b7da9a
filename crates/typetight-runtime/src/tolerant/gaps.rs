//! Where a value differs from the document that it was read from, and undoing that.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use super::lists::{List, Slot};
use crate::error::{Error, Violation};
use crate::source::{SUPPLIED, Tree};
use crate::text::push_token;
use crate::view::{AsJson, Content, Json, Walk};
use crate::write::{Output, compact};

/// What an array or an object of the value lacks, at any depth.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Gap {
    Members {
        /// A digest of the Rust types at this place. With others, the program has set it anew.
        types: Option<u64>,
        members: HashMap<String, MemberGap>,
        /// The keys of those that were left out, in order.
        absent: Vec<String>,
    },
    Items(List),
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum MemberGap {
    LeftOut(Arc<str>),
    /// The value has `null` in the place of this text, or of nothing.
    Null(Option<Arc<str>>),
    Within(Gap),
}

/// A part that was left out: its pointer in the document, and its JSON text.
pub(super) struct Removal(String, Arc<str>);

impl Removal {
    /// Tells each violation that lies in one of the parts of that part.
    pub fn mark(removals: &[Self], violations: &mut [Violation]) {
        let texts = HashMap::<_, _>::from_iter(removals.iter().map(|part| (&*part.0, &part.1)));
        for violation in violations {
            let pointer = violation.pointer();
            let mut ends = pointer.match_indices('/').map(|(end, _)| end).chain([pointer.len()]);
            if let Some((end, text)) = ends.find_map(|end| Some((end, texts.get(&pointer[..end])?)))
            {
                violation.leave_out(pointer.len() - end, Arc::clone(text));
            }
        }
    }
}

impl Gap {
    /// `kept` is what is left of `whole`, and `value` was read from it.
    pub fn between(
        whole: &Tree<'_>,
        kept: &Tree<'_>,
        source: &str,
        value: &dyn AsJson,
    ) -> (Option<Self>, Vec<Removal>) {
        let mut survey = Survey { source, types: types_in(value), removals: Vec::new() };
        let gap = survey.compare(whole, kept, value.as_json(), &Pointers::default());
        (gap, survey.removals)
    }

    pub fn of_list(list: List) -> Option<Self> {
        list.has_gaps().then_some(Self::Items(list))
    }

    /// The value as compact JSON, with all that it lacks.
    pub fn fill(&self, value: &dyn AsJson) -> Result<String, Error> {
        let mut filler = Filler { types: types_in(value), output: Output::new() };
        filler.write(value.as_json(), Some(self), "")?;
        Ok(filler.output.finish())
    }
}

/// For each place in a value, a digest of its generated types: an enum's, and that of its variant.
fn types_in(value: &dyn AsJson) -> HashMap<String, u64> {
    let state = BuildHasherDefault::<DefaultHasher>::default();
    let mut types = HashMap::new();
    value.walk(&mut Walk::new(&mut |part, pointer| {
        let digest: &mut u64 = types.entry(pointer.to_owned()).or_default();
        *digest = state.hash_one((*digest, part.type_id()));
    }));
    types
}

fn child(pointer: &str, token: &str) -> String {
    let mut child = pointer.to_owned();
    push_token(&mut child, token);
    child
}

/// One place. Its pointers differ after an item that was left out.
#[derive(Default)]
struct Pointers {
    in_document: String,
    in_value: String,
}

struct Survey<'a> {
    source: &'a str,
    types: HashMap<String, u64>,
    removals: Vec<Removal>,
}

impl Survey<'_> {
    fn compare(
        &mut self,
        whole: &Tree<'_>,
        kept: &Tree<'_>,
        value: Json<'_>,
        at: &Pointers,
    ) -> Option<Gap> {
        value.resolved(|value| match whole.content {
            Content::Array(_) => self.compare_items(whole, kept, value, at),
            Content::Object(_) => self.compare_members(whole, kept, value, at),
            _ => None,
        })
    }

    fn compare_items(
        &mut self,
        whole: &Tree<'_>,
        kept: &Tree<'_>,
        value: Json<'_>,
        at: &Pointers,
    ) -> Option<Gap> {
        let values = value.items();
        let mut kept = kept.items().iter().zip(&values).enumerate().peekable();
        let mut gaps = Vec::new();
        for (index, item) in whole.items().iter().enumerate() {
            let in_document = child(&at.in_document, &index.to_string());
            gaps.push(match kept.next_if(|(_, (kept, _))| kept.span == item.span) {
                Some((position, (kept, &value))) => {
                    let in_value = child(&at.in_value, &position.to_string());
                    Ok((
                        value,
                        self.compare(item, kept, value, &Pointers { in_document, in_value }),
                    ))
                }
                None => Err(self.remove(item, in_document)),
            });
        }
        // Only a list with gaps needs the digests of its items.
        if gaps.iter().all(|gap| matches!(gap, Ok((_, None)))) {
            return None;
        }
        let mut list = List::default();
        for gap in gaps {
            match gap {
                Ok((value, gap)) => list.keep(value, gap),
                Err(text) => list.leave_out(text),
            }
        }
        Some(Gap::Items(list))
    }

    fn compare_members(
        &mut self,
        whole: &Tree<'_>,
        kept: &Tree<'_>,
        value: Json<'_>,
        at: &Pointers,
    ) -> Option<Gap> {
        let values = HashMap::<_, _>::from_iter(value.members());
        let mut kept: HashMap<&str, &Tree<'_>> =
            kept.members().iter().map(|member| (&*member.key, &member.value)).collect();
        let mut members = HashMap::new();
        let mut absent = Vec::new();
        for member in whole.members() {
            let key = &*member.key;
            let in_document = child(&at.in_document, key);
            let gap = match (kept.remove(key), values.get(key)) {
                (None, _) => {
                    absent.push(key.to_owned());
                    Some(MemberGap::LeftOut(self.remove(&member.value, in_document)))
                }
                (Some(kept), _) if kept.span == SUPPLIED => {
                    Some(MemberGap::Null(Some(self.remove(&member.value, in_document))))
                }
                (Some(kept), Some(&value)) => {
                    let at = Pointers { in_document, in_value: child(&at.in_value, key) };
                    self.compare(&member.value, kept, value, &at).map(MemberGap::Within)
                }
                // With `fill-defaults`, what was kept is not written if it equals its default.
                (Some(kept), None)
                    if kept.to_json(self.source) != member.value.to_json(self.source) =>
                {
                    absent.push(key.to_owned());
                    Some(MemberGap::LeftOut(self.remove(&member.value, in_document)))
                }
                (Some(_), None) => None,
            };
            members.extend(gap.map(|gap| (key.to_owned(), gap)));
        }
        members.extend(kept.into_keys().map(|key| (key.to_owned(), MemberGap::Null(None))));
        if members.is_empty() {
            return None;
        }
        Some(Gap::Members { types: self.types.get(&at.in_value).copied(), members, absent })
    }

    fn remove(&mut self, part: &Tree<'_>, pointer: String) -> Arc<str> {
        let text = Arc::from(part.to_json(self.source));
        self.removals.push(Removal(pointer, Arc::clone(&text)));
        text
    }
}

struct Filler {
    types: HashMap<String, u64>,
    output: Output,
}

impl Filler {
    fn write(&mut self, value: Json<'_>, gap: Option<&Gap>, pointer: &str) -> Result<(), Error> {
        match (gap, value) {
            (Some(_), Json::Foreign(_)) => value.resolved(|plain| self.write(plain, gap, pointer)),
            (Some(Gap::Items(list)), Json::Array(_)) => self.write_items(value, list, pointer),
            (Some(Gap::Members { types, members, absent }), Json::Object(_))
                if self.types.get(pointer) == types.as_ref() =>
            {
                self.write_members(value, members, absent, pointer)
            }
            _ => {
                self.output.push(&compact(value));
                Ok(())
            }
        }
    }

    fn write_items(&mut self, value: Json<'_>, list: &List, pointer: &str) -> Result<(), Error> {
        let items = value.items();
        let Some(slots) = list.align(&items) else {
            let message = "the list has changed too much to put back what reading left out of it";
            let help = "write it after each change, or drop those parts with `into_inner`";
            return Err(Violation::new(pointer, "limit", message)
                .with_help(Some(help.into()))
                .into());
        };
        self.output.push("[");
        for slot in slots {
            match slot {
                Slot::LeftOut(text) => self.output.push(text),
                Slot::Item(index, gap) => {
                    self.write(items[index], gap, &child(pointer, &index.to_string()))?;
                }
            }
            self.output.push(",");
        }
        self.output.close("]");
        Ok(())
    }

    fn write_members(
        &mut self,
        value: Json<'_>,
        gaps: &HashMap<String, MemberGap>,
        absent: &[String],
        pointer: &str,
    ) -> Result<(), Error> {
        let members = value.members();
        self.output.push("{");
        for &(key, member) in &members {
            let gap = gaps.get(key);
            if let (Some(MemberGap::Null(None)), Json::Null) = (gap, member) {
                continue;
            }
            self.output.string_before(key, b':');
            match (gap, member) {
                (Some(MemberGap::Null(Some(text))), Json::Null) => self.output.push(text),
                (Some(MemberGap::Within(gap)), _) => {
                    self.write(member, Some(gap), &child(pointer, key))?
                }
                _ => self.output.push(&compact(member)),
            }
            self.output.push(",");
        }
        let present = HashMap::<_, _>::from_iter(members);
        for key in absent.iter().filter(|key| !present.contains_key(key.as_str())) {
            if let Some(MemberGap::LeftOut(text)) = gaps.get(key) {
                self.output.string_before(key, b':');
                self.output.push(text);
                self.output.push(",");
            }
        }
        self.output.close("}");
        Ok(())
    }
}
