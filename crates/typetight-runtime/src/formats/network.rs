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

pub(super) fn is_hostname(text: &str) -> bool {
    let is_punycode =
        |label: &&str| label.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("xn--"));
    is_ascii_hostname(text) && text.split('.').filter(is_punycode).all(is_idn_hostname)
}

pub(super) fn is_email(text: &str) -> bool {
    text.is_ascii() && is_mailbox(text, is_ascii_hostname)
}

pub(super) fn is_idn_email(text: &str) -> bool {
    is_mailbox(text, is_idn_hostname)
}

pub(super) fn is_idn_hostname(text: &str) -> bool {
    // Hyphens there are reserved for encodings such as `xn--`.
    if text.is_ascii() && text.split('.').all(|label| label.get(2..4) != Some("--")) {
        return is_ascii_hostname(text);
    }
    #[cfg(feature = "idna")]
    return super::international::is_hostname(text);
    #[cfg(not(feature = "idna"))]
    {
        crate::limits::exceed(crate::limits::Limit::Idna);
        false
    }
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

pub(super) fn is_dotted(local: &str) -> bool {
    let in_atom = |byte: u8| {
        byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"!#$%&'*+-/=?^_`{|}~".contains(&byte)
    };
    local.split('.').all(|atom| !atom.is_empty() && atom.bytes().all(in_atom))
}

pub(super) fn is_quoted(local: &str) -> bool {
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
