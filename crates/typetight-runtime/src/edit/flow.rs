//! Editing between brackets: in JSON, and in YAML's flow style.

use super::align::{self, Alignment, Entry};
use super::patch::Patch;
use crate::source::{Content, Tree};
use crate::view::{AsJson, Json};
use crate::write;

impl<'t> Patch<'t> {
    pub fn replace_in_flow(&mut self, container: &Tree<'_>, old: Entry<'_>, new: Entry<'_>) {
        let text = self
            .requoted(old.value, new.value)
            .unwrap_or_else(|| self.flow_text(new.value, self.margin(container, old)));
        self.replace(old.value.span.start..old.value.span.end, text);
    }

    pub fn rearrange_flow(
        &mut self,
        container: &Tree<'_>,
        Alignment { fates, appended }: &Alignment<'t>,
    ) {
        let margin = self.margin(container, fates[0].old);
        let separator =
            margin.map_or_else(|| format!(",{}", self.space()), |margin| format!(",\n{margin}"));
        let end = |entry: Entry<'_>| entry.value.span.end;
        let kept = fates.iter().rposition(|fate| fate.new.is_some()).unwrap_or_default();
        for (fate, next) in
            fates[..kept].iter().zip(&fates[1..]).filter(|(fate, _)| fate.new.is_none())
        {
            self.replace(fate.old.start..next.old.start, String::new());
        }
        for fate in fates.iter().filter(|fate| !fate.inserted.is_empty()) {
            let text = fate
                .inserted
                .iter()
                .map(|&entry| self.flow_entry(entry, margin) + &separator)
                .collect();
            self.replace(fate.old.start..fate.old.start, text);
        }
        let text = appended
            .iter()
            .map(|&entry| separator.clone() + &self.flow_entry(entry, margin))
            .collect();
        self.replace(end(fates[kept].old)..end(fates[fates.len() - 1].old), text);
    }

    /// A string that was in quotes stays in quotes of that kind.
    pub fn requoted(&self, old: &Tree<'_>, new: &Tree<'_>) -> Option<String> {
        let text = new
            .as_str()
            .filter(|text| self.is_yaml && !text.contains(write::yaml::needs_escape))?;
        match self
            .spelling(old)
            .chars()
            .next()
            .filter(|first| old.as_str().is_some_and(|old| !old.starts_with(*first)))?
        {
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
        let Some(margin) =
            margin.filter(|_| !entries.is_empty() && self.text.trim_end().contains('\n'))
        else {
            let entries =
                Vec::from_iter(entries.into_iter().map(|entry| self.flow_entry(entry, None)));
            return format!("{open}{}{close}", entries.join(&format!(",{}", self.space())));
        };
        let inner = format!("{margin}{}", self.indent());
        let lines = entries
            .into_iter()
            .map(|entry| format!("\n{inner}{}", self.flow_entry(entry, Some(&inner))));
        format!("{open}{}\n{margin}{close}", Vec::from_iter(lines).join(","))
    }

    fn flow_entry(&self, Entry { key, value, .. }: Entry<'_>, margin: Option<&str>) -> String {
        let key =
            key.map(|key| format!("{}:{}", self.flow_scalar(Json::String(key)), self.space()));
        key.unwrap_or_default() + &self.flow_text(value, margin)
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

    /// The indentation of an entry that has its line to itself.
    fn margin(&self, container: &Tree<'_>, entry: Entry<'_>) -> Option<&'t str> {
        let before = &self.text[container.span.start..entry.start];
        let margin = &before[before.trim_end_matches([' ', '\t']).len()..];
        before[..before.len() - margin.len()].ends_with('\n').then_some(margin)
    }

    /// One level of the file's indentation.
    fn indent(&self) -> &'t str {
        let margins = self
            .text
            .lines()
            .map(|line| &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]);
        margins.into_iter().find(|margin| !margin.is_empty()).unwrap_or("  ")
    }

    /// What the file puts after a colon or a comma, as its first key tells.
    fn space(&self) -> &'static str {
        let is_tight = self.text.split_once("\":").is_some_and(|(_, rest)| !rest.starts_with(' '));
        if is_tight && !self.is_yaml { "" } else { " " }
    }
}
