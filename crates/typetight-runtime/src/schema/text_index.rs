//! Finding a string among those that a schema lists.

/// A hash table of positions. Only the schema fills it, so no document can crowd it.
#[derive(Clone)]
pub(super) struct TextIndex(Box<[Option<(u32, u32)>]>);

impl TextIndex {
    pub fn new<'a>(count: usize, text: impl Fn(usize) -> Option<&'a str>) -> Self {
        let mut slots = vec![None; (2 * count + 1).next_power_of_two()];
        let mask = slots.len() - 1;
        for (position, text) in (0..count).filter_map(|position| Some((position, text(position)?)))
        {
            let hash = hash(text);
            let mut at = hash as usize & mask;
            while slots[at].is_some() {
                at = (at + 1) & mask;
            }
            slots[at] = Some((hash, position as u32));
        }
        Self(slots.into())
    }

    #[inline]
    pub fn find(&self, text: &str, is_at: impl Fn(usize) -> bool) -> Option<usize> {
        let wanted = hash(text);
        let mut at = wanted as usize;
        loop {
            let (hash, position) = self.0[at & (self.0.len() - 1)]?;
            if hash == wanted && is_at(position as usize) {
                return Some(position as usize);
            }
            at += 1;
        }
    }
}

#[inline]
fn hash(text: &str) -> u32 {
    let bytes = text.as_bytes();
    let mix =
        |hash: u64, word: u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let last = match bytes.last_chunk() {
        Some(word) => u64::from_le_bytes(*word),
        None => bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    let words = bytes.as_chunks().0.iter().map(|word| u64::from_le_bytes(*word));
    let whole = mix(words.fold(bytes.len() as u64, mix), last);
    (mix(whole, 0) >> 32) as u32
}
