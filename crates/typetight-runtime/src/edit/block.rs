//! Editing YAML's block style, where each entry has lines of its own.
//!
//! An entry owns the comments right above it, those beside it, and those below it that are indented
//! more deeply. They move and go with it. What stands between two entries stays where it is.

use super::align::{self, Entry};
use super::lines::is_container;
use super::patch::{Alignment, Patch, Splice, own_members, path_to};
use crate::error::Error;
use crate::source::Tree;
use crate::text::{Path, is_unprintable};
use crate::view::{AsJson, Json, equal};
use crate::write::yaml;

/// Where the parts of an entry are.
#[derive(Clone, Copy)]
struct Place {
    /// Its key or its dash.
    start: usize,
    /// After its colon or its dash.
    marker_end: usize,
    /// The end of its value's last line.
    value_end: usize,
}

impl<'t> Patch<'t> {
    /// `from` is the end of the marker that introduces the container.
    pub fn block(
        &self,
        container: &'t Tree<'t>,
        from: usize,
        Alignment { old, slots }: &Alignment<'t>,
        path: &Path<'_>,
    ) -> Result<Splice, Error> {
        let lines = self.lines;
        let first = self.first_entry(container, from);
        let margin = " ".repeat(lines.before(first).chars().count());
        let shares_line = !lines.before(first).trim().is_empty();
        let start = match path {
            _ if shares_line => first,
            // A comment at the top speaks of the whole file.
            Path::Root => lines.start(first),
            _ => self.comments_above(first, from, margin.len()),
        };
        // Each piece begins with a line break, so that they can be joined in any order.
        let opening = [self.newline, if shares_line { &margin } else { "" }].concat();
        let mut done = None;
        let mut take = |end: usize| match done.replace(end) {
            Some(done) => lines.between(done, end).to_owned(),
            None => opening.clone() + lines.between(start, end),
        };
        let places = self.places(container, from);
        let (mut gaps, mut leads, mut ends) = (Vec::new(), Vec::new(), Vec::new());
        for place in &places {
            let above =
                self.comments_above(place.start, *ends.last().unwrap_or(&from), margin.len());
            let gap_end = lines.previous_end(above).filter(|_| place.start > first);
            gaps.push(gap_end.map(&mut take).unwrap_or_default());
            leads.push(take(place.start));
            let end = self.comments_below(place.value_end, margin.len());
            take(end);
            ends.push(end);
        }
        let end = lines.end(container.span.end).max(ends.last().copied().unwrap_or(first));
        gaps.push(take(end));

        let mut kept = Vec::from_iter(slots.iter().filter_map(|slot| slot.old));
        kept.sort_unstable();
        let mut gaps = joined_gaps(&gaps, &kept).into_iter();
        let mut text = String::new();
        for (position, slot) in slots.iter().enumerate() {
            if slot.old.is_some() || gaps.len() == 1 {
                text.extend(gaps.next().filter(|gap| !text.is_empty() || !gap.trim().is_empty()));
            }
            let Some(index) = slot.old else {
                let head = slot.new.name().map_or("-".into(), |key| block_key(key) + ":");
                text.extend([
                    self.newline,
                    &margin,
                    &self.block_entry(&head, "", slot.new, &margin),
                ]);
                continue;
            };
            let (place, old) = (places[index], old[index]);
            let path = path_to(path, slot.new, position);
            let splice = self.changed_entry(place, old, slot.new, &margin, &path)?;
            text.extend([&*leads[index], &self.spliced(place.start, ends[index], &splice)]);
        }
        text.extend(gaps);
        let text =
            if shares_line { text.trim_start() } else { text.trim_start_matches(['\r', '\n']) };
        Ok(Splice { start, end, text: text.into() })
    }

    fn changed_entry(
        &self,
        place: Place,
        old: Entry<'t>,
        new: Entry<'t>,
        margin: &str,
        path: &Path<'_>,
    ) -> Result<Splice, Error> {
        if equal(old.value.as_json(), new.value.as_json()) {
            return Ok(match (old.key, new.name()) {
                (Some((key, span)), Some(name)) if key != name => {
                    Splice { start: span.start, end: span.end, text: block_key(name) }
                }
                _ => Splice { start: place.start, end: place.start, text: String::new() },
            });
        }
        match self.align(old.value, new.value, path)? {
            Some(alignment) if self.lines.is_block(old.value) => {
                self.block(old.value, place.marker_end, &alignment, path)
            }
            Some(alignment) => self.flow(old.value, &alignment, path),
            None => Ok(self.replaced_value(place, old.value, new, margin)),
        }
    }

    /// The key, the anchor and the comment on the key's line stay.
    fn replaced_value(&self, place: Place, old: &Tree<'_>, new: Entry<'_>, margin: &str) -> Splice {
        let lines = self.lines;
        let properties_end = lines.skip_properties(place.marker_end);
        let properties = lines.between(place.marker_end, properties_end);
        let header = lines.between(properties_end, lines.end(properties_end));
        let is_block_scalar = header.trim_start().starts_with(['|', '>']);
        let spelling = lines.spelling(old).trim_ascii_end();
        let end = old.span.start + spelling.len();
        let is_inline = !is_block_scalar && !spelling.is_empty() && !lines.is_block(old);
        let is_scalar = |tree: &Tree<'_>| !is_container(tree) && self.literal(tree).is_none();
        let stays_inline = is_scalar(new.value)
            || (is_container(new.value) && new.value.as_json().count() == 0)
            || (spelling.starts_with('[')
                && !new.value.items().is_empty()
                && new.value.items().iter().all(is_scalar));
        if is_inline && stays_inline && !properties.contains('!') {
            let text = self.requoted(old, new.value).unwrap_or_else(|| match new.value.items() {
                [] => yaml::write(new.value.as_json()).trim_end().into(),
                _ => self.flow_text(new.value, None),
            });
            return Splice { start: old.span.start, end, text };
        }
        let starts_here = !header.trim_start().starts_with('#') && !is_block_scalar;
        let comment = match header.find('#') {
            _ if starts_here && is_inline => lines.between(end, lines.end(end)),
            Some(found) if !starts_here => &header[header[..found].trim_end().len()..],
            _ => "",
        };
        let mut head = lines.between(place.start, place.marker_end).to_owned();
        let anchor = properties.split_whitespace().find(|word| word.starts_with('&'));
        head.extend(anchor.map(|anchor| format!(" {anchor}")));
        let text = self.block_entry(&head, comment, new, margin);
        Splice { start: place.start, end: place.value_end, text }
    }

    /// The lines of an entry, after the margin of the first.
    fn block_entry(&self, head: &str, comment: &str, entry: Entry<'_>, margin: &str) -> String {
        let body = self.literal(entry.value).unwrap_or_else(|| yaml::write(entry.value.as_json()));
        let mut body = body.lines();
        let mut text = String::from(head);
        if entry.value.as_json().count() == 0 || (head == "-" && comment.is_empty()) {
            text.extend([" ", body.next().unwrap_or_default()]);
        }
        text += comment;
        for line in body {
            text += self.newline;
            if !line.is_empty() {
                text.extend([margin, "  ", line]);
            }
        }
        text
    }

    /// Text of several lines as a literal block scalar, where that needs no escapes or indicators.
    fn literal(&self, value: &Tree<'_>) -> Option<String> {
        let text = value.as_str().filter(|text| text.trim_end().contains('\n'))?;
        let is_simple = self.writes_literals
            && !text.starts_with(char::is_whitespace)
            && !text.ends_with("\n\n")
            && text.lines().all(|line| !line.contains(is_unprintable) && !line.ends_with(' '))
            && !text.contains('\r');
        is_simple.then(|| format!("|{}\n{text}", if text.ends_with('\n') { "" } else { "-" }))
    }

    fn first_entry(&self, container: &Tree<'_>, from: usize) -> usize {
        let lines = self.lines;
        let next = lines.skip_trivia(from);
        let properties_end = lines.skip_properties(next);
        let after = lines.skip_trivia(properties_end);
        // An anchor on the line of a key is the key's.
        let is_of_key = container.items().is_empty() && lines.end(next) > after;
        if is_of_key { next } else { after }
    }

    fn places(&self, container: &'t Tree<'t>, from: usize) -> Vec<Place> {
        let lines = self.lines;
        let first = self.first_entry(container, from);
        let column = lines.before(first).len();
        let count = container.items().len() + own_members(container);
        let mut next = first;
        let place = |entry: Entry<'t>| {
            let (start, marker) = match entry.key {
                Some((_, key)) => (lines.start(key.start) + column, lines.skip_trivia(key.end)),
                None => (next, next),
            };
            let value_end = self.value_end(entry.value, marker + 1);
            next = lines.skip_trivia(value_end);
            Place { start, marker_end: marker + 1, value_end }
        };
        align::entries(container).into_iter().take(count).map(place).collect()
    }

    fn value_end(&self, value: &'t Tree<'t>, marker_end: usize) -> usize {
        let lines = self.lines;
        let spelling = lines.spelling(value).trim_ascii_end();
        let written =
            if spelling.is_empty() { marker_end } else { value.span.start + spelling.len() };
        let mut end = lines.end(written);
        if lines.is_block(value) {
            // The span stops short of a last value that is left out.
            return end.max(self.places(value, marker_end).last().map_or(0, |last| last.value_end));
        }
        if lines.after(lines.skip_properties(marker_end)).trim_start().starts_with(['|', '>']) {
            // With `|+`, the blank lines that follow are part of the text.
            let text = value.as_str().unwrap_or_default();
            for _ in 1..text.len() - text.trim_end_matches('\n').len() {
                end = lines.next_start(end).map_or(end, |next| lines.end(next));
            }
        }
        end
    }

    /// The start of the comment lines right above an entry and below `limit`, or of its own line.
    fn comments_above(&self, entry: usize, limit: usize, column: usize) -> usize {
        let lines = self.lines;
        let is_own = |&end: &usize| {
            lines.start(end) >= limit && lines.comment_column(end).is_some_and(|own| own <= column)
        };
        let mut start = lines.start(entry);
        while let Some(end) = lines.previous_end(start).filter(is_own) {
            start = lines.start(end);
        }
        start
    }

    /// The end of the comment lines right below `end` that are indented past `column`.
    fn comments_below(&self, mut end: usize, column: usize) -> usize {
        let lines = self.lines;
        let is_own = |&start: &usize| lines.comment_column(start).is_some_and(|own| own > column);
        while let Some(start) = lines.next_start(end).filter(is_own) {
            end = lines.end(start);
        }
        end
    }
}

/// What stands before each kept entry and after the last, once the others are gone. Blank lines
/// around an entry that goes are not doubled.
fn joined_gaps(gaps: &[String], kept: &[usize]) -> Vec<String> {
    let mut joined = vec![String::new()];
    for (index, gap) in gaps.iter().enumerate() {
        let is_last = index + 1 == gaps.len();
        if let Some(pending) = joined.last_mut() {
            if pending.trim().is_empty() && (is_last || !gap.is_empty()) {
                pending.clear();
            }
            *pending += gap;
        }
        if kept.binary_search(&index).is_ok() {
            joined.push(String::new());
        }
    }
    joined
}

fn block_key(key: &str) -> String {
    yaml::write(Json::String(key)).trim_end().into()
}
