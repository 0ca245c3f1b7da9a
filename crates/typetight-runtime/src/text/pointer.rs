//! JSON Pointers.

/// A JSON Pointer that lives on the stack until it is needed.
#[derive(Clone, Copy)]
pub(crate) enum Path<'a> {
    Root,
    Key(&'a Path<'a>, &'a str),
    Index(&'a Path<'a>, usize),
}

impl Path<'_> {
    pub fn pointer(&self) -> String {
        let (mut pointer, token) = match *self {
            Self::Root => return String::new(),
            Self::Key(parent, key) => (parent.pointer(), key.to_owned()),
            Self::Index(parent, index) => (parent.pointer(), index.to_string()),
        };
        push_token(&mut pointer, &token);
        pointer
    }
}

/// Appends one reference token to a JSON Pointer.
pub fn push_token(pointer: &mut String, token: &str) {
    pointer.push('/');
    for character in token.chars() {
        match character {
            '~' => pointer.push_str("~0"),
            '/' => pointer.push_str("~1"),
            _ => pointer.push(character),
        }
    }
}

/// The reference tokens of a JSON Pointer, unescaped.
pub fn tokens(pointer: &str) -> impl Iterator<Item = String> {
    pointer.split('/').skip(1).map(|token| token.replace("~1", "/").replace("~0", "~"))
}
