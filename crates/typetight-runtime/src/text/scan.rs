//! Finding the bytes that a JSON string must escape, and the end of spaces, a word at a time.

const ONES: u64 = u64::MAX / 255;

/// A set high bit for the first quote, backslash or control byte, and maybe for later bytes.
#[inline(always)]
fn specials(word: u64) -> u64 {
    // Flipping bit 1 moves the quote (0x22) next to the control bytes, so one subtraction finds
    // both. A borrow can only mark bytes after a true match.
    let quote_or_control = (word ^ (ONES * 2)).wrapping_sub(ONES * 0x21);
    let backslash = (word ^ (ONES * b'\\' as u64)).wrapping_sub(ONES);
    (quote_or_control | backslash) & !word & (ONES << 7)
}

/// The offset of the first special byte from `at` on, or the length.
#[inline(always)]
pub(crate) fn plain_run(bytes: &[u8], mut at: usize) -> usize {
    // Most keys and values end within 16 bytes, which makes this branch easy to predict.
    while let Some(chunk) = bytes.get(at..).and_then(<[u8]>::first_chunk::<16>) {
        let both = u128::from_le_bytes(*chunk);
        let found =
            u128::from(specials(both as u64)) | u128::from(specials((both >> 64) as u64)) << 64;
        if found != 0 {
            return at + found.trailing_zeros() as usize / 8;
        }
        at += 16;
    }
    short_run(bytes, at)
}

#[inline(never)]
fn short_run(bytes: &[u8], mut at: usize) -> usize {
    while bytes.get(at).is_some_and(|byte| !matches!(byte, b'"' | b'\\' | ..0x20)) {
        at += 1;
    }
    at
}

/// Passes the spaces from `at` on, but for those in the last few bytes.
#[inline]
pub(crate) fn indentation_end(bytes: &[u8], mut at: usize) -> usize {
    while let Some(chunk) = bytes.get(at..).and_then(<[u8]>::first_chunk::<8>) {
        let others = u64::from_le_bytes(*chunk) ^ (ONES * u64::from(b' '));
        at += others.trailing_zeros() as usize / 8;
        if others != 0 {
            break;
        }
    }
    at
}

/// Whether no byte is special. Overlapping words cover the end, so there is no loop over bytes.
#[inline]
pub(crate) fn is_plain(bytes: &[u8]) -> bool {
    if let Some(last) = bytes.last_chunk::<8>() {
        let words = bytes.as_chunks::<8>().0.iter().chain([last]);
        return words.fold(0, |found, word| found | specials(u64::from_le_bytes(*word))) == 0;
    }
    match (bytes.first_chunk::<4>(), bytes.last_chunk::<4>()) {
        (Some(first), Some(last)) => {
            specials(
                u64::from(u32::from_le_bytes(*first)) << 32 | u64::from(u32::from_le_bytes(*last)),
            ) == 0
        }
        _ => short_run(bytes, 0) == bytes.len(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn indentation_ends_at_the_first_other_byte() {
        for width in 0..20 {
            let line = format!("\n{}!        ", " ".repeat(width));
            assert_eq!(indentation_end(line.as_bytes(), 1), 1 + width);
        }
    }

    #[test]
    fn exactly_the_special_bytes_are_found_at_every_offset() {
        for (length, byte) in (1..36).flat_map(|length| (0..=255u8).map(move |byte| (length, byte)))
        {
            for at in 0..length {
                let mut bytes = vec![if at % 2 == 0 { b'!' } else { 0xA2 }; length];
                bytes[at] = byte;
                let is_special = matches!(byte, b'"' | b'\\' | ..0x20);
                assert_eq!(plain_run(&bytes, 0), if is_special { at } else { length }, "{bytes:?}");
                assert_eq!(is_plain(&bytes), !is_special, "{bytes:?}");
            }
        }
    }
}
