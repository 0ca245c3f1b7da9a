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
        let mut pointer = String::new();
        self.write(&mut pointer);
        pointer
    }

    fn write(&self, pointer: &mut String) {
        match *self {
            Self::Root => {}
            Self::Key(parent, key) => {
                parent.write(pointer);
                push_token(pointer, key);
            }
            Self::Index(parent, index) => {
                parent.write(pointer);
                push_token(pointer, itoa::Buffer::new().format(index));
            }
        }
    }
}

/// Appends one reference token to a JSON Pointer.
pub fn push_token(pointer: &mut String, token: &str) {
    pointer.reserve(1 + token.len());
    pointer.push('/');
    if !token.bytes().any(|byte| matches!(byte, b'~' | b'/')) {
        return pointer.push_str(token);
    }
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
    pointer.split('/').skip(1).map(|token| match token.contains('~') {
        true => token.replace("~1", "/").replace("~0", "~"),
        false => token.to_owned(),
    })
}
