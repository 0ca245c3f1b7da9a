//! Host names beyond ASCII (RFC 5890), which need Unicode's tables.

use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory as Category, Script};
use idna::uts46::{AsciiDenyList, DnsLength, Hyphens, Uts46};

pub(super) fn is_hostname(text: &str) -> bool {
    let uts46 = Uts46::new();
    let ascii =
        uts46.to_ascii(text.as_bytes(), AsciiDenyList::STD3, Hyphens::Check, DnsLength::Verify);
    ascii.is_ok_and(|ascii| {
        let (unicode, _) = uts46.to_unicode(ascii.as_bytes(), AsciiDenyList::STD3, Hyphens::Check);
        unicode.split('.').all(meets_idna2008)
    })
}

/// The categories, exceptions and context rules of RFC 5892 that UTS 46 leaves out.
fn meets_idna2008(label: &str) -> bool {
    let script = |character| CodePointMapData::<Script>::new().get(character);
    let characters: Vec<char> = label.chars().collect();
    characters.iter().enumerate().all(|(index, character)| {
        let before = index.checked_sub(1).map(|before| characters[before]);
        let after = characters.get(index + 1).copied();
        match character {
            '\u{640}'
            | '\u{7fa}'
            | '\u{302e}'
            | '\u{302f}'
            | '\u{3031}'..='\u{3035}'
            | '\u{303b}' => false,
            '\u{b7}' => before == Some('l') && after == Some('l'),
            '\u{375}' => after.map(script) == Some(Script::Greek),
            '\u{5f3}' | '\u{5f4}' => before.map(script) == Some(Script::Hebrew),
            '\u{30fb}' => label.chars().any(|other| {
                matches!(script(other), Script::Hiragana | Script::Katakana | Script::Han)
            }),
            '\u{660}'..='\u{669}' => {
                !characters.iter().any(|other| matches!(other, '\u{6f0}'..='\u{6f9}'))
            }
            '-' | '\u{6fd}' | '\u{6fe}' | '\u{f0b}' | '\u{3007}' | '\u{200c}' | '\u{200d}' => true,
            _ => matches!(
                CodePointMapData::<Category>::new().get(*character),
                Category::LowercaseLetter
                    | Category::UppercaseLetter
                    | Category::OtherLetter
                    | Category::ModifierLetter
                    | Category::DecimalNumber
                    | Category::NonspacingMark
                    | Category::SpacingMark
            ),
        }
    })
}
