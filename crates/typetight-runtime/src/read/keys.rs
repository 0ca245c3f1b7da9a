//! The keys of an object, one after another.
//!
//! Most of reading is spent here. Each function takes the usual case without a call, and hands any
//! other to the next one.

use super::{Decoded, Reader, require};

/// How far the keys of an object have been read.
pub struct Keys {
    is_closed: bool,
    unescaped: String,
}

impl Keys {
    pub const START: Self = Self { is_closed: false, unescaped: String::new() };

    /// Demands that the keys ended at the closing bracket, and that nothing was missing.
    #[inline]
    pub fn finish(&self, is_complete: bool) -> Decoded<()> {
        require(self.is_closed && is_complete)
    }
}

#[doc(hidden)]
impl<'a: 'k, 'k> Reader<'a> {
    /// Opens an object, and gives its first key with the reader standing at the value. Where there
    /// is no key, [`Keys::finish`] tells an end from a fault.
    // One copy serves all structs, which keeps generated crates quick to build.
    #[inline(never)]
    pub fn open(&mut self, keys: &'k mut Keys) -> Option<&'k str> {
        keys.is_closed = !self.begin(b'{', b'}').ok()?;
        if keys.is_closed { None } else { self.key(keys) }
    }

    /// The same for each later key.
    #[inline(never)]
    pub fn next_key(&mut self, keys: &'k mut Keys) -> Option<&'k str> {
        match self.byte() {
            b',' => {
                self.at += 1;
                self.key(keys)
            }
            b'}' => {
                self.at += 1;
                self.depth -= 1;
                keys.is_closed = true;
                None
            }
            _ => self.key_after_whitespace(keys),
        }
    }

    #[inline(never)]
    fn key_after_whitespace(&mut self, keys: &'k mut Keys) -> Option<&'k str> {
        matches!(self.peek(), b',' | b'}').then(|| self.next_key(keys))?
    }

    #[inline(always)]
    fn key(&mut self, keys: &'k mut Keys) -> Option<&'k str> {
        let Some(key) = self.plain(b"\":") else { return self.any_key(keys) };
        self.advance_if(self.byte() == b' ');
        Some(key)
    }

    #[inline(never)]
    fn any_key(&mut self, keys: &'k mut Keys) -> Option<&'k str> {
        let plain = self.quoted().ok()?;
        self.eat(b':').then_some(())?;
        self.advance_if(self.byte() == b' ');
        Some(plain.unwrap_or_else(|| {
            std::mem::swap(&mut keys.unescaped, &mut self.unescaped);
            &keys.unescaped
        }))
    }
}
