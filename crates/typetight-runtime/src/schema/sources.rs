//! The text of the schemas. It is apart from the table, so a program that never asks links none.

/// The files of a generated module.
pub struct Sources {
    /// Those of the modules that it refers to.
    pub imports: &'static [&'static Sources],
    /// The name of each file, and the schema as JSON.
    pub files: &'static [(&'static str, &'static str)],
}

impl Sources {
    pub(crate) fn text(&'static self, file: &str) -> &'static str {
        let mut all = vec![self];
        let mut next = 0;
        while let Some(&Self { imports, files }) = all.get(next).copied() {
            if let Some((_, text)) = files.iter().find(|own| own.0 == file) {
                return text;
            }
            for &import in imports {
                all.extend(all.iter().all(|&known| !std::ptr::eq(known, import)).then_some(import));
            }
            next += 1;
        }
        ""
    }
}

/// The copy of a schema in a generated crate starts with a line that marks it as generated.
pub const fn after_first_line(text: &str) -> &str {
    let mut end = 0;
    while end < text.len() && text.as_bytes()[end] != b'\n' {
        end += 1;
    }
    text.split_at(if end < text.len() { end + 1 } else { end }).1
}
