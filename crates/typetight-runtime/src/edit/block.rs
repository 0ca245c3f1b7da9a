//! Editing YAML's block style, where each entry has lines of its own.

use super::align::{Alignment, Entry};
use super::patch::Patch;
use crate::source::{Content, Tree};
use crate::text::is_unprintable;
use crate::view::{AsJson, Json};
use crate::write::yaml;

impl<'t> Patch<'t> {
    pub fn replace_in_block(&mut self, old: Entry<'_>, new: Entry<'_>) {
        let is_scalar =
            |tree: &Tree<'_>| !matches!(tree.content, Content::Array(_) | Content::Object(_));
        let span = old.value.span;
        let start = self.entry_start(old);
        let is_one_line = span.start < span.end && !self.text[start..span.end].contains('\n');
        let is_emptied =
            self.spelling(old.value).starts_with(['[', '{']) && new.value.as_json().count() == 0;
        if (is_one_line && is_scalar(new.value) && literal(new.value).is_none()) || is_emptied {
            let text = self.requoted(old.value, new.value);
            let text = text.unwrap_or_else(|| yaml::write(new.value.as_json()).trim_end().into());
            self.replace(span.start..span.end, text);
        } else if is_one_line
            && self.spelling(old.value).starts_with('[')
            && new.value.items().iter().all(is_scalar)
            && new.value.members().is_empty()
            && !is_scalar(new.value)
        {
            self.replace(span.start..span.end, self.flow_text(new.value, None));
        } else {
            let end = self.entry_end(old);
            // A comment after the value would become part of a block scalar.
            let comment = &self.text[end..self.line_end(end)];
            let text = self.block_entry(new, start);
            let (first, rest) = text.split_at(text.find('\n').unwrap_or(text.len()));
            self.replace(start..self.line_end(end), format!("{first}{comment}{rest}"));
        }
    }

    pub fn rearrange_block(
        &mut self,
        container: &Tree<'_>,
        Alignment { fates, appended }: &Alignment<'t>,
    ) {
        let first = self.entry_start(fates[0].old);
        let newline = format!("\n{}", self.margin_at(first));
        let leading = fates.iter().take_while(|fate| fate.new.is_none()).count();
        // The first entry may share its line with a dash, and the next one then moves up to that.
        let shares_line = leading > 0 && !self.line_before(first).trim().is_empty();
        if shares_line {
            self.replace(first..self.entry_start(fates[leading].old), String::new());
        }
        for fate in &fates[if shares_line { leading } else { 0 }..] {
            let start = self.entry_start(fate.old);
            if fate.new.is_none() {
                let end = self.line_end(self.entry_end(fate.old));
                let line = start - self.line_before(start).len();
                let range = match self.text[..line].strip_suffix('\n') {
                    Some(before)
                        if !(leading > 0 && start <= self.entry_start(fates[leading - 1].old)) =>
                    {
                        before.trim_end_matches('\r').len()..end
                    }
                    _ => line..self.text[end..].find('\n').map_or(end, |rest| end + rest + 1),
                };
                self.replace(range, String::new());
            }
            let text = fate
                .inserted
                .iter()
                .map(|&entry| self.block_entry(entry, first) + &newline)
                .collect();
            self.replace(start..start, text);
        }
        let end = self.line_end(container.span.end.max(self.entry_end(fates[fates.len() - 1].old)));
        let text = appended
            .iter()
            .map(|&entry| newline.clone() + &self.block_entry(entry, first))
            .collect();
        self.replace(end..end, text);
    }

    /// The lines of an entry, for the column of `start`.
    fn block_entry(&self, Entry { key, value, .. }: Entry<'_>, start: usize) -> String {
        let head =
            key.map_or("-".into(), |key| format!("{}:", yaml::write(Json::String(key)).trim_end()));
        let body = literal(value).unwrap_or_else(|| yaml::write(value.as_json()));
        let gap = if key.is_some() && value.as_json().count() > 0 { "\n" } else { " " };
        let margin = self.margin_at(start);
        let text = format!("{head}{gap}{}", body.trim_end_matches('\n'));
        let indented = text.split('\n').enumerate().map(|(index, line)| {
            if index == 0 || line.is_empty() { line.into() } else { format!("{margin}  {line}") }
        });
        Vec::from_iter(indented).join("\n")
    }

    fn margin_at(&self, offset: usize) -> String {
        " ".repeat(self.line_before(offset).chars().count())
    }

    /// The start of its key, or its dash.
    fn entry_start(&self, entry: Entry<'_>) -> usize {
        let is_marker = |&dash: &usize| {
            self.line_before(dash).chars().all(|before| matches!(before, ' ' | '-'))
                && self.text[dash + 1..].starts_with(char::is_whitespace)
        };
        let inner = entry
            .value
            .items()
            .first()
            .filter(|_| !self.spelling(entry.value).starts_with(['[', '*']));
        let start = inner.map_or(entry.start, |value| {
            self.entry_start(Entry { key: None, value, start: value.span.start })
        });
        let mut dashes = self.text[..start].rmatch_indices('-').map(|(dash, _)| dash);
        if entry.key.is_some() { entry.start } else { dashes.find(is_marker).unwrap_or(start) }
    }

    fn entry_end(&self, entry: Entry<'_>) -> usize {
        let start = self.entry_start(entry);
        let spelling = self.spelling(entry.value).trim_ascii_end();
        match self.text[start..].find(if entry.key.is_some() { ':' } else { '-' }) {
            Some(marker) if spelling.is_empty() => start + marker + 1,
            _ => entry.value.span.start + spelling.len(),
        }
    }

    fn line_end(&self, offset: usize) -> usize {
        self.text[offset..].find(['\r', '\n']).map_or(self.text.len(), |rest| offset + rest)
    }
}

/// Text of several lines as a literal block scalar, where that needs no escapes or indicators.
fn literal(value: &Tree<'_>) -> Option<String> {
    let text = value.as_str().filter(|text| text.trim_end().contains('\n'))?;
    let is_simple = !text.starts_with(char::is_whitespace)
        && !text.ends_with("\n\n")
        && text.lines().all(|line| !line.contains(is_unprintable) && !line.ends_with(' '))
        && !text.contains('\r');
    is_simple.then(|| format!("|{}\n{text}", if text.ends_with('\n') { "" } else { "-" }))
}
