//! Editing between brackets: in JSON, and in YAML's flow style.

use super::align::{self, Entry};
use super::patch::{Alignment, Patch, Splice, path_to};
use crate::error::Error;
use crate::source::{Content, Tree};
use crate::text::Path;
use crate::view::{AsJson, Json, equal};
use crate::write;

/// What stands between two entries, or between an entry and a bracket.
#[derive(Clone, Copy)]
struct Gap<'t> {
    whole: &'t str,
    /// The comment beside the entry before it.
    comment: &'t str,
    /// The line break, comments and margin that lead up to what follows. Empty within one line.
    lead: &'t str,
}

impl<'t> Gap<'t> {
    fn new(whole: &'t str) -> Self {
        let (line, lead) = whole.split_at(whole.find(['\r', '\n']).unwrap_or(whole.len()));
        let comment = line.find('#').map_or("", |found| &line[line[..found].trim_end().len()..]);
        // In the style that puts commas first, the comma is no part of the lead.
        Self { whole, comment, lead: if lead.trim_end().ends_with(',') { "" } else { lead } }
    }

    /// The indentation of what follows, if that begins a line.
    fn margin(&self) -> Option<&'t str> {
        self.lead.rsplit_once('\n').map(|(_, margin)| margin)
    }
}

impl<'t> Patch<'t> {
    pub fn flow(
        &self,
        container: &'t Tree<'t>,
        Alignment { old, slots }: &Alignment<'t>,
        path: &Path<'_>,
    ) -> Result<Splice, Error> {
        let lines = self.lines;
        let (start, end) = (container.span.start + 1, container.span.end - 1);
        let (mut gaps, mut places, mut done) = (Vec::new(), Vec::new(), start);
        for &entry in old {
            let (start, end) = self.flow_place(entry, done);
            gaps.push(Gap::new(lines.between(done, start)));
            places.push((start, end));
            done = end;
        }
        let closing = Gap::new(lines.between(done, end));
        gaps.push(closing);
        let margin = gaps[..old.len()].iter().find_map(Gap::margin);
        let new_line = margin.map(|margin| [self.newline, margin].concat());
        let is_tight = old.len() > 1 && gaps[1].whole == ",";
        let usual_lead = new_line.as_deref().unwrap_or(if is_tight { "" } else { self.space });

        let mut text = String::new();
        // The gap that followed the previous entry, if that is an old one.
        let mut previous = Some(0);
        for (position, slot) in slots.iter().enumerate() {
            let comment = previous.map_or("", |gap| gaps[gap].comment);
            let lead = slot.old.map(|index| gaps[index].lead).filter(|lead| !lead.is_empty());
            match slot.old {
                Some(index) if previous == slot.old => text += gaps[index].whole,
                // All that it holds is a `<<`.
                _ if position == 0 && old.is_empty() => {
                    text.extend([closing.whole.trim_end(), ",", self.space]);
                }
                _ if position == 0 && gaps[0].lead.is_empty() => text += gaps[0].whole,
                _ => {
                    let comma = if position == 0 { "" } else { "," };
                    text.extend([comma, comment, lead.unwrap_or(usual_lead)]);
                }
            }
            text += &match slot.old {
                Some(index) => {
                    let path = path_to(path, slot.new, position);
                    let (start, end) = places[index];
                    let margin = gaps[index].margin();
                    let splice = self.changed_in_flow(old[index], slot.new, end, margin, &path)?;
                    self.spliced(start, end, &splice)
                }
                None => self.flow_entry(slot.new, margin),
            };
            previous = slot.old.map(|index| index + 1);
        }
        let comment = previous.map_or("", |gap| gaps[gap].comment);
        match closing.lead {
            _ if old.is_empty() => {}
            _ if previous == Some(old.len()) => text += closing.whole,
            "" if comment.is_empty() => text += closing.whole,
            lead => {
                let comma = if closing.whole.trim_start().starts_with(',') { "," } else { "" };
                text.extend([comma, comment, if lead.is_empty() { usual_lead } else { lead }]);
            }
        }
        Ok(Splice { start, end, text })
    }

    /// The start and end of an entry that follows `from`.
    fn flow_place(&self, entry: Entry<'_>, from: usize) -> (usize, usize) {
        let lines = self.lines;
        let past = |marker: char, offset: usize| {
            let next = lines.skip_trivia(offset);
            if lines.after(next).starts_with(marker) { next + 1 } else { offset }
        };
        let span = entry.value.span;
        match entry.key {
            Some((_, key)) if span.start == span.end => (key.start, past(':', key.end)),
            Some((_, key)) => (key.start, span.end),
            None => (lines.skip_trivia(past(',', from)), span.end),
        }
    }

    fn changed_in_flow(
        &self,
        old: Entry<'t>,
        new: Entry<'t>,
        end: usize,
        margin: Option<&str>,
        path: &Path<'_>,
    ) -> Result<Splice, Error> {
        if equal(old.value.as_json(), new.value.as_json()) {
            return Ok(match (old.key, new.name()) {
                (Some((key, span)), Some(name)) if key != name => {
                    let text = self.flow_scalar(Json::String(name));
                    Splice { start: span.start, end: span.end, text }
                }
                _ => Splice { start: end, end, text: String::new() },
            });
        }
        let alignment = self.align(old.value, new.value, path)?;
        if let Some(alignment) = alignment.filter(|_| self.lines.is_bracketed(old.value)) {
            return self.flow(old.value, &alignment, path);
        }
        let text = self
            .requoted(old.value, new.value)
            .unwrap_or_else(|| self.flow_text(new.value, margin));
        Ok(match old.key {
            Some((_, key)) if self.lines.spelling(old.value).is_empty() => {
                Splice { start: key.end, end, text: format!(": {text}") }
            }
            _ => Splice { start: old.value.span.start, end, text },
        })
    }

    /// A string that was in quotes stays in quotes of that kind.
    pub fn requoted(&self, old: &Tree<'_>, new: &Tree<'_>) -> Option<String> {
        let text = new
            .as_str()
            .filter(|text| self.is_yaml && !text.contains(write::yaml::needs_escape))?;
        match self.lines.spelling(old).chars().next()? {
            '"' => Some(write::compact(new.as_json())),
            '\'' => Some(format!("'{}'", text.replace('\'', "''"))),
            _ => None,
        }
    }

    /// With a `margin`, each entry gets a line of its own.
    pub fn flow_text(&self, value: &Tree<'_>, margin: Option<&str>) -> String {
        let [open, close] = match value.content {
            Content::Array(_) => ['[', ']'],
            Content::Object(_) => ['{', '}'],
            _ => return self.flow_scalar(value.as_json()),
        };
        let entries = align::entries(value);
        let Some((margin, indent)) = margin.zip(self.indent).filter(|_| !entries.is_empty()) else {
            let entries =
                Vec::from_iter(entries.into_iter().map(|entry| self.flow_entry(entry, None)));
            return format!("{open}{}{close}", entries.join(&format!(",{}", self.space)));
        };
        let (inner, newline) = (format!("{margin}{indent}"), self.newline);
        let lines = entries
            .into_iter()
            .map(|entry| format!("{newline}{inner}{}", self.flow_entry(entry, Some(&inner))));
        format!("{open}{}{newline}{margin}{close}", Vec::from_iter(lines).join(","))
    }

    fn flow_entry(&self, entry: Entry<'_>, margin: Option<&str>) -> String {
        let key = entry
            .name()
            .map(|key| format!("{}:{}", self.flow_scalar(Json::String(key)), self.space));
        key.unwrap_or_default() + &self.flow_text(entry.value, margin)
    }

    fn flow_scalar(&self, json: Json<'_>) -> String {
        match json.as_str() {
            _ if !self.is_yaml => write::compact(json),
            Some(text) if text.contains([',', '[', ']', '{', '}', ':', '?']) => {
                write::yaml::quoted(text)
            }
            _ => write::yaml::write(json).trim_end().into(),
        }
    }
}
