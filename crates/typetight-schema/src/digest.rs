/// FNV-1a, in 64 bits. It appears in names and in `typetight.toml`, so it must never change,
/// which the hashers of the standard library do not promise.
pub fn digest(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}
