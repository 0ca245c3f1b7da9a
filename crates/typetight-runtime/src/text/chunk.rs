//! Looking at sixteen bytes at once: with vector instructions on x86-64, and elsewhere as two words.

#[cfg(target_arch = "x86_64")]
pub(super) use vector::{first_special, matching};
#[cfg(not(target_arch = "x86_64"))]
pub(super) use words::{first_special, matching};

pub(super) const WIDTH: usize = 16;
pub(super) type Chunk = [u8; WIDTH];

#[cfg(target_arch = "x86_64")]
mod vector {
    use safe_arch::{
        cmp_eq_mask_i8_m128i as equal, load_unaligned_m128i, m128i, min_u8_m128i,
        move_mask_i8_m128i, set_splat_i8_m128i,
    };

    use super::Chunk;

    /// The offset of the first quote, backslash or control byte, counted from the place `from`.
    #[inline(always)]
    pub fn first_special(chunk: &Chunk, from: usize) -> Option<usize> {
        let bytes = load_unaligned_m128i(chunk);
        let controls = equal(min_u8_m128i(bytes, all(0x1f)), bytes);
        let found =
            move_mask_i8_m128i(controls | equal(bytes, all(b'"')) | equal(bytes, all(b'\\')))
                >> from;
        (found != 0).then_some(found.trailing_zeros() as usize)
    }

    /// A bit for each place that holds the byte.
    #[inline(always)]
    pub fn matching(chunk: &Chunk, byte: u8) -> u32 {
        move_mask_i8_m128i(equal(load_unaligned_m128i(chunk), all(byte))) as u32
    }

    #[inline(always)]
    fn all(byte: u8) -> m128i {
        set_splat_i8_m128i(byte as i8)
    }
}

#[cfg(any(test, not(target_arch = "x86_64")))]
mod words {
    use super::super::scan::ONES;
    use super::Chunk;

    #[inline(always)]
    pub fn first_special(chunk: &Chunk, from: usize) -> Option<usize> {
        // The shift brings in zeros. With the mask inverted, those count as ordinary bytes.
        let rest = !(!u128::from_le_bytes(*chunk) >> (8 * from));
        let [low, high] = halves(rest).map(specials).map(u128::from);
        let found = low | high << 64;
        (found != 0).then_some(found.trailing_zeros() as usize / 8)
    }

    #[inline(always)]
    pub fn matching(chunk: &Chunk, byte: u8) -> u32 {
        const LOW_BITS: u64 = ONES * 0x7f;
        /// Multiplying by this moves the high bit of each byte into the top byte.
        const GATHER: u64 = 0x0002_0408_1020_4081;
        let [low, high] = halves(u128::from_le_bytes(*chunk)).map(|word| {
            let difference = word ^ (ONES * u64::from(byte));
            let zeros = !(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
            (zeros.wrapping_mul(GATHER) >> 56) as u32
        });
        low | high << 8
    }

    /// A set high bit for the first quote, backslash or control byte, and maybe for later bytes.
    #[inline(always)]
    fn specials(word: u64) -> u64 {
        // Flipping bit 1 moves the quote (0x22) next to the control bytes, so one subtraction finds
        // both. A borrow can only mark bytes after a true match.
        let quote_or_control = (word ^ (ONES * 2)).wrapping_sub(ONES * 0x21);
        let backslash = (word ^ (ONES * b'\\' as u64)).wrapping_sub(ONES);
        (quote_or_control | backslash) & !word & (ONES << 7)
    }

    #[inline(always)]
    fn halves(both: u128) -> [u64; 2] {
        [both as u64, (both >> 64) as u64]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_agree_with_a_look_at_each_byte() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5_000 {
            let common = [random.u8(..), random.u8(..), b'a', b'!'];
            let chunk: Chunk = std::array::from_fn(|_| common[random.usize(..4)]);
            let from = random.usize(..WIDTH);
            let special =
                chunk[from..].iter().position(|byte| matches!(byte, b'"' | b'\\' | ..0x20));
            assert_eq!(
                [first_special(&chunk, from), words::first_special(&chunk, from)],
                [special; 2]
            );
            let places =
                (0..WIDTH).filter(|&at| chunk[at] == common[0]).map(|at| 1 << at).sum::<u32>();
            assert_eq!(
                [matching(&chunk, common[0]), words::matching(&chunk, common[0])],
                [places; 2]
            );
        }
    }
}
