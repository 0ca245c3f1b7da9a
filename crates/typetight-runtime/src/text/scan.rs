//! Scanning and copying text many bytes at a time.

use super::chunk::{Chunk, WIDTH, first_special, matching};
use crate::fast_paths::FastPath;

/// The most bytes that are copied as words.
pub(crate) const SHORT: usize = 2 * WIDTH;
pub(super) const ONES: u64 = u64::MAX / 255;

/// The offset of the first special byte from `at` on, or the length.
#[inline]
pub(crate) fn plain_run(bytes: &[u8], at: usize) -> usize {
    if bytes.len() < WIDTH || !FastPath::VectorScan.is_on() {
        return short_run(bytes, at);
    }
    next_special(bytes, at).unwrap_or(bytes.len())
}

/// [`plain_run`], but `None` for the length and in a very short text.
#[inline(always)]
pub(crate) fn next_special(bytes: &[u8], mut at: usize) -> Option<usize> {
    let last = bytes.len().checked_sub(WIDTH).filter(|_| FastPath::VectorScan.is_on())?;
    while at <= last {
        if let Some(offset) = first_special(bytes[at..].first_chunk()?, 0) {
            return Some(at + offset);
        }
        at += WIDTH;
    }
    let from = Some(at - last).filter(|&from| from < WIDTH)?;
    Some(at + first_special(bytes.last_chunk()?, from)?)
}

#[inline(never)]
fn short_run(bytes: &[u8], mut at: usize) -> usize {
    while bytes.get(at).is_some_and(|&byte| !is_special(byte)) {
        at += 1;
    }
    at
}

/// The offset after the array or object that opens at `at`. Its syntax is not checked.
pub(crate) fn container_end(bytes: &[u8], at: usize) -> Option<usize> {
    let (whole, rest) = bytes.get(at..)?.as_chunks();
    let padded = || {
        let mut last = [0; WIDTH];
        last[..rest.len()].copy_from_slice(rest);
        last
    };
    let mut open = 0usize;
    // Each mask has a bit for each byte of a chunk, and these two carry over to the next.
    let mut escaped = 0;
    let mut quoted = 0;
    for index in 0..=whole.len() {
        let chunk = &whole.get(index).copied().unwrap_or_else(padded);
        escaped >>= WIDTH;
        let mut backslashes = matching(chunk, b'\\') & !escaped;
        while backslashes != 0 {
            let first = lowest_bit(backslashes);
            escaped |= first << 1;
            backslashes &= !(first | escaped);
        }
        let quotes = (matching(chunk, b'"') & !escaped) ^ (quoted >> (WIDTH - 1) & 1);
        quoted = [1, 2, 4, 8].iter().fold(quotes, |parity, shift| parity ^ parity << shift);
        let opening = matching(chunk, b'{') | matching(chunk, b'[');
        let mut brackets = (opening | matching(chunk, b'}') | matching(chunk, b']')) & !quoted;
        while brackets != 0 {
            let first = lowest_bit(brackets);
            open = (open + 2 * usize::from(opening & first != 0)).checked_sub(1)?;
            if open == 0 {
                return Some(at + index * WIDTH + first.trailing_zeros() as usize + 1);
            }
            brackets ^= first;
        }
    }
    None
}

#[inline(always)]
fn lowest_bit(mask: u32) -> u32 {
    mask & mask.wrapping_neg()
}

/// The first byte from `at` on that is no white space, or zero at the end, and its offset.
#[inline(never)]
pub(crate) fn after_whitespace(bytes: &[u8], mut at: usize) -> (u8, usize) {
    loop {
        match bytes.get(at).copied().unwrap_or(0) {
            b'\n' => at = indentation_end(bytes, at + 1),
            b' ' | b'\r' | b'\t' => at += 1,
            byte => return (byte, at),
        }
    }
}

/// Passes the spaces from `at` on, but for those in the last few bytes.
#[inline]
fn indentation_end(bytes: &[u8], mut at: usize) -> usize {
    while let Some(chunk) = bytes.get(at..).and_then(<[u8]>::first_chunk::<8>) {
        let others = u64::from_le_bytes(*chunk) ^ (ONES * u64::from(b' '));
        at += others.trailing_zeros() as usize / 8;
        if others != 0 {
            break;
        }
    }
    at
}

/// Copies [`SHORT`] bytes at most to a place of their length, and tells whether they are all there
/// and none is special. The first and the last words overlap, so it takes no loop and no call.
#[inline(always)]
pub(crate) fn copy_plain(bytes: &[u8], place: &mut [u8]) -> bool {
    #[inline(always)]
    fn ends<const N: usize>(bytes: &[u8], place: &mut [u8]) -> Option<[[u8; N]; 2]> {
        let ends = [*bytes.first_chunk()?, *bytes.last_chunk()?];
        *place.first_chunk_mut()? = ends[0];
        *place.last_chunk_mut()? = ends[1];
        Some(ends)
    }
    let is_plain = |chunk: &Chunk| first_special(chunk, 0).is_none();
    let are_plain =
        |low: u64, high: u64| is_plain(&(u128::from(high) << 64 | u128::from(low)).to_le_bytes());
    match bytes.len() {
        _ if !FastPath::WordCopy.is_on() => false,
        0 => true,
        length @ 1..4 => [0, length / 2, length - 1].into_iter().all(|at| {
            place[at] = bytes[at];
            !is_special(bytes[at])
        }),
        4..8 => ends(bytes, place).is_some_and(|ends| {
            let [first, last] = ends.map(|end| u64::from(u32::from_le_bytes(end)));
            let both = first << 32 | last;
            are_plain(both, both)
        }),
        8..WIDTH => ends(bytes, place).is_some_and(|[first, last]| {
            are_plain(u64::from_le_bytes(first), u64::from_le_bytes(last))
        }),
        WIDTH..=SHORT => {
            ends(bytes, place).is_some_and(|[first, last]| is_plain(&first) & is_plain(&last))
        }
        _ => false,
    }
}

#[inline(always)]
fn is_special(byte: u8) -> bool {
    matches!(byte, b'"' | b'\\' | ..0x20)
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
    fn a_container_ends_at_its_own_bracket_whatever_its_strings_hold() {
        let mut random = fastrand::Rng::with_seed(2);
        let mut text = || -> String {
            (0..random.usize(..24))
                .filter_map(|_| random.choice(['\\', '\\', '"', '[', ']', '{', '}', 'é']))
                .collect()
        };
        for _ in 0..2_000 {
            let value = serde_json::json!([{text(): [text(), {}]}, text()]).to_string();
            let after = text();
            let whole = format!("[ {value}{after}");
            assert_eq!(container_end(whole.as_bytes(), 2), Some(2 + value.len()), "{whole}");
            assert_eq!(container_end(&value.as_bytes()[..value.len() - 1], 0), None, "{value}");
        }
    }

    #[test]
    fn exactly_the_special_bytes_are_found_at_every_offset() {
        for (length, byte) in (1..40).flat_map(|length| (0..=255u8).map(move |byte| (length, byte)))
        {
            for at in 0..length {
                let mut bytes = vec![if at % 2 == 0 { b'!' } else { 0xA2 }; length];
                bytes[at] = byte;
                let is_special = matches!(byte, b'"' | b'\\' | ..0x20);
                assert_eq!(plain_run(&bytes, 0), if is_special { at } else { length }, "{bytes:?}");
                let mut copy = vec![0; length];
                let is_copied = copy_plain(&bytes, &mut copy);
                assert_eq!(is_copied, !is_special && length <= SHORT, "{bytes:?}");
                assert!(!is_copied || copy == bytes, "{bytes:?}");
            }
        }
    }
}
