//! UUIDs (RFC 4122), JSON Pointers (RFC 6901) and URI templates (RFC 6570).

pub(super) fn is_uuid(text: &str) -> bool {
    text.len() == 36
        && text.bytes().enumerate().all(|(index, byte)| match index {
            8 | 13 | 18 | 23 => byte == b'-',
            _ => byte.is_ascii_hexdigit(),
        })
}

pub(super) fn is_json_pointer(text: &str) -> bool {
    (text.is_empty() || text.starts_with('/'))
        && text.split('~').skip(1).all(|rest| rest.starts_with(['0', '1']))
}

pub(super) fn is_relative_json_pointer(text: &str) -> bool {
    let rest = text.trim_start_matches(|character: char| character.is_ascii_digit());
    let levels = &text[..text.len() - rest.len()];
    (levels == "0" || is_positive(levels)) && (rest == "#" || is_json_pointer(rest))
}

pub(super) fn is_uri_template(text: &str) -> bool {
    let mut parts = text.split('{');
    parts.next().is_some_and(is_template_literal)
        && parts.all(|part| {
            part.split_once('}').is_some_and(|(expression, literal)| {
                let variables =
                    expression.strip_prefix(|operator| "+#./;?&=,!@|".contains(operator));
                variables.unwrap_or(expression).split(',').all(is_template_variable)
                    && is_template_literal(literal)
            })
        })
}

fn is_template_literal(text: &str) -> bool {
    has_valid_percent_escapes(text)
        && !text
            .contains(|character: char| character.is_control() || " \"<>\\^`|}".contains(character))
}

fn is_template_variable(text: &str) -> bool {
    let name = match text.split_once(':') {
        Some((name, length)) if length.len() <= 4 && is_positive(length) => name,
        Some(_) => return false,
        None => text.strip_suffix('*').unwrap_or(text),
    };
    let in_name = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'%';
    has_valid_percent_escapes(name)
        && name.split('.').all(|part| !part.is_empty() && part.bytes().all(in_name))
}

fn has_valid_percent_escapes(text: &str) -> bool {
    text.split('%')
        .skip(1)
        .all(|rest| rest.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2)
}

fn is_positive(digits: &str) -> bool {
    !digits.is_empty()
        && !digits.starts_with('0')
        && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// RFC 4648, section 4, with its padding.
pub(super) fn is_base64(text: &str) -> bool {
    let digits = text.strip_suffix("==").or(text.strip_suffix('=')).unwrap_or(text);
    text.len().is_multiple_of(4)
        && digits.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/'))
}
