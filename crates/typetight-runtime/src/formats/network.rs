//! Host names (RFC 1123, RFC 5890) and mailboxes (RFC 5321, RFC 6531).

use std::net::{Ipv4Addr, Ipv6Addr};

pub(super) fn is_ascii_hostname(text: &str) -> bool {
    text.len() <= 253
        && text.split('.').all(|label| {
            (1..=63).contains(&label.len())
                && !label.starts_with('-')
                && !label.ends_with('-')
                && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
        })
}

#[cfg(feature = "idna")]
pub(super) fn is_hostname(text: &str) -> bool {
    let is_punycode =
        |label: &&str| label.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("xn--"));
    is_ascii_hostname(text) && text.split('.').filter(is_punycode).all(is_idn_hostname)
}

pub(super) fn is_email(text: &str) -> bool {
    text.is_ascii() && is_mailbox(text, is_ascii_hostname)
}

#[cfg(feature = "idna")]
pub(super) fn is_idn_email(text: &str) -> bool {
    is_mailbox(text, is_idn_hostname)
}

#[cfg(feature = "idna")]
pub(super) fn is_idn_hostname(text: &str) -> bool {
    use idna::uts46::{AsciiDenyList, DnsLength, Hyphens, Uts46};
    let uts46 = Uts46::new();
    let ascii =
        uts46.to_ascii(text.as_bytes(), AsciiDenyList::STD3, Hyphens::Check, DnsLength::Verify);
    ascii.is_ok_and(|ascii| {
        let (unicode, _) = uts46.to_unicode(ascii.as_bytes(), AsciiDenyList::STD3, Hyphens::Check);
        unicode.split('.').all(meets_idna2008)
    })
}

/// The categories, exceptions and context rules of RFC 5892 that UTS 46 leaves out.
#[cfg(feature = "idna")]
fn meets_idna2008(label: &str) -> bool {
    use icu_properties::CodePointMapData;
    use icu_properties::props::{GeneralCategory as Category, Script};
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

fn is_mailbox(text: &str, is_domain: fn(&str) -> bool) -> bool {
    let Some((local, domain)) = text.rsplit_once('@') else { return false };
    let domain_is_valid = match domain.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(literal) => match literal.split_at_checked(5) {
            Some((tag, address)) if tag.eq_ignore_ascii_case("IPv6:") => {
                address.parse::<Ipv6Addr>().is_ok()
            }
            _ => literal.parse::<Ipv4Addr>().is_ok(),
        },
        None => is_domain(domain),
    };
    domain_is_valid && local.len() <= 64 && (is_dotted(local) || is_quoted(local))
}

fn is_dotted(local: &str) -> bool {
    let in_atom = |byte: u8| {
        byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"!#$%&'*+-/=?^_`{|}~".contains(&byte)
    };
    local.split('.').all(|atom| !atom.is_empty() && atom.bytes().all(in_atom))
}

fn is_quoted(local: &str) -> bool {
    let Some(inner) = local.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else {
        return false;
    };
    let mut bytes = inner.bytes();
    while let Some(byte) = bytes.next() {
        let valid = match byte {
            b'\\' => matches!(bytes.next(), Some(b' '..=b'~')),
            b'"' => false,
            _ => !byte.is_ascii_control(),
        };
        if !valid {
            return false;
        }
    }
    true
}
