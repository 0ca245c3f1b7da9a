//! The formats that a Kubernetes API server checks with Go's parsers, which take more than the RFCs.

use std::net::Ipv6Addr;

use super::network::{is_dotted, is_quoted};

/// An absolute URI or an absolute path, as in an HTTP request.
pub(super) fn is_uri(text: &str) -> bool {
    let is_scheme = |scheme: &str| {
        scheme.starts_with(|first: char| first.is_ascii_alphabetic())
            && scheme.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte))
    };
    let before_query = text.split('?').next().unwrap_or_default();
    let is_whole = match before_query.split_once(':').filter(|(scheme, _)| is_scheme(scheme)) {
        Some((_, rest)) if !rest.starts_with('/') => true,
        Some((_, rest)) => {
            let authority = rest.strip_prefix("//").and_then(|rest| rest.split('/').next());
            authority.is_none_or(is_authority) && has_whole_escapes(rest)
        }
        None => text == "*" || text.starts_with('/') && has_whole_escapes(before_query),
    };
    is_whole && !text.bytes().any(|byte| byte.is_ascii_control())
}

fn has_whole_escapes(text: &str) -> bool {
    let is_code = |code: &[u8]| code.iter().all(u8::is_ascii_hexdigit);
    text.split('%').skip(1).all(|rest| rest.as_bytes().get(..2).is_some_and(is_code))
}

fn is_authority(text: &str) -> bool {
    let is_common = |byte: u8| byte.is_ascii_alphanumeric() || b"-._:~!$&'()*+,;=%".contains(&byte);
    let (user, host) = text.rsplit_once('@').unwrap_or(("", text));
    let after_address =
        if host.starts_with('[') { host.rsplit_once(']').map(|own| own.1) } else { Some(host) };
    let port = after_address.map(|rest| rest.rsplit_once(':').map_or("", |own| own.1));
    user.bytes().all(|byte| is_common(byte) || byte == b'@')
        && host.bytes().all(|byte| is_common(byte) || !byte.is_ascii() || b"[]<>\"".contains(&byte))
        && port.is_some_and(|port| port.bytes().all(|byte| byte.is_ascii_digit()))
}

/// An address, alone or in angle brackets after a name.
pub(super) fn is_email(text: &str) -> bool {
    let text = text.trim_matches([' ', '\t']);
    let named = text.strip_suffix('>').and_then(|rest| rest.rsplit_once('<'));
    let (name, address) = named.unwrap_or(("", text));
    let is_name = is_quoted(name.trim()) || !name.contains(['@', ',', ';', '<', '>', '"']);
    let is_domain = |domain: &str| {
        let literal = domain.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        literal.map_or_else(|| is_dotted(domain), |ip| bits_of(ip).is_some())
    };
    is_name
        && address.rsplit_once('@').is_some_and(|(local, domain)| {
            (is_dotted(local) || is_quoted(local)) && is_domain(domain)
        })
}

/// A lone label has a hyphen only in second place, and the last of several has only letters.
pub(super) fn is_hostname(text: &str) -> bool {
    let is_part = |own: char| own.is_alphanumeric() || "$+<=>^`|~".contains(own);
    let is_label = |label: &str| {
        label.starts_with(is_part)
            && label.ends_with(is_part)
            && label.chars().all(|own| is_part(own) || own == '-')
    };
    let is_spelled = match text.rsplit_once('.') {
        Some((labels, last)) => {
            labels.split('.').all(is_label)
                && last.chars().count() > 1
                && last.chars().all(char::is_alphabetic)
        }
        None => {
            !text.is_empty()
                && text
                    .chars()
                    .enumerate()
                    .all(|(index, own)| is_part(own) || (index, own) == (1, '-'))
        }
    };
    is_spelled && text.len() <= 255 && text.split('.').all(|label| label.len() <= 63)
}

/// An IPv6 address counts if it ends in one.
pub(super) fn is_ipv4(text: &str) -> bool {
    text.contains('.') && bits_of(text).is_some()
}

pub(super) fn is_cidr(text: &str) -> bool {
    let Some((address, prefix)) = text.split_once('/') else { return false };
    bits_of(address).zip(decimal(prefix)).is_some_and(|(bits, prefix)| prefix <= bits)
}

fn bits_of(address: &str) -> Option<u8> {
    let is_four =
        address.split('.').count() == 4 && address.split('.').all(|own| decimal(own).is_some());
    if is_four { Some(32) } else { address.parse::<Ipv6Addr>().ok().map(|_| 128) }
}

/// Leading zeros are allowed.
fn decimal(text: &str) -> Option<u8> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

/// Each hyphen may be left out.
pub(super) fn is_uuid(text: &str) -> bool {
    let rest = [8, 4, 4, 4, 12].into_iter().try_fold(text, |rest, length| {
        let (group, rest) = rest.split_at_checked(length)?;
        let rest = rest.strip_prefix('-').filter(|_| length != 12).unwrap_or(rest);
        group.bytes().all(|byte| byte.is_ascii_hexdigit()).then_some(rest)
    });
    rest == Some("")
}
