//! URLs as Go reads them. `kube-cel` reads them as a browser does, which drops a default port, adds
//! a path and changes the case of a host.

use std::collections::HashMap;
use std::sync::Arc;

use kube_cel::cel::objects::Opaque;
use kube_cel::cel::{ResolveResult, Value};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use typetight_runtime::__private::formats::GO_URI;

use super::library::failure;

pub(super) const FUNCTIONS: [&str; 8] = [
    "url",
    "isURL",
    "getScheme",
    "getHost",
    "getHostname",
    "getPort",
    "getEscapedPath",
    "getQuery",
];

#[derive(Debug, PartialEq, Eq)]
struct Url {
    scheme: String,
    /// With its port.
    host: String,
    path: String,
    query: String,
    fragment: String,
}

impl Opaque for Url {
    fn runtime_type_name(&self) -> &str {
        "kubernetes.URL"
    }
}

pub(super) fn call(name: &str, operands: &[Value]) -> Option<ResolveResult> {
    let url = match (name, operands) {
        ("isURL", [Value::String(text)]) => return Some(Ok(GO_URI.matches(text).into())),
        ("url", [Value::String(text)]) if GO_URI.matches(text) => {
            return Some(Ok(Value::Opaque(Arc::new(Url::parse(text)))));
        }
        (_, [Value::Opaque(url)]) => url.downcast_ref::<Url>()?,
        _ => return Some(Err(failure(name))),
    };
    let (hostname, port) = match url.host.rsplit_once(':') {
        Some((hostname, port)) if port.bytes().all(|byte| byte.is_ascii_digit()) => {
            (hostname, port)
        }
        _ => (url.host.as_str(), ""),
    };
    Some(Ok(match name {
        "getScheme" => url.scheme.as_str().into(),
        "getHost" => url.host.as_str().into(),
        "getHostname" => hostname.trim_start_matches('[').trim_end_matches(']').into(),
        "getPort" => port.into(),
        "getEscapedPath" => url.escaped_path().into(),
        "getQuery" => url.query_values().into(),
        _ => return None,
    }))
}

impl Url {
    /// For a text that is a valid URL.
    fn parse(text: &str) -> Self {
        let (text, fragment) = text.split_once('#').unwrap_or((text, ""));
        let (text, query) = text.split_once('?').unwrap_or((text, ""));
        let (scheme, rest) = if text.starts_with('/') {
            ("", text)
        } else {
            text.split_once(':').unwrap_or(("", text))
        };
        let (authority, path) = match rest.strip_prefix("//") {
            Some(rest) => rest.split_at(rest.find('/').unwrap_or(rest.len())),
            // What follows `mailto:` is no path.
            None if !scheme.is_empty() && !rest.starts_with('/') => ("", ""),
            None => ("", rest),
        };
        Self {
            scheme: scheme.to_ascii_lowercase(),
            host: decoded(authority.rsplit('@').next().unwrap_or_default()),
            path: path.into(),
            query: query.into(),
            fragment: fragment.into(),
        }
    }

    /// The path as it is written, unless that has a character which must be escaped.
    fn escaped_path(&self) -> String {
        const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
            .remove(b'-')
            .remove(b'_')
            .remove(b'.')
            .remove(b'~')
            .remove(b'$')
            .remove(b'&')
            .remove(b'+')
            .remove(b',')
            .remove(b'/')
            .remove(b':')
            .remove(b';')
            .remove(b'=')
            .remove(b'@');
        let may_stay =
            |byte: u8| byte.is_ascii_alphanumeric() || b"-_.~$&+,/:;=@!'()*[]%".contains(&byte);
        if self.path.bytes().all(may_stay) {
            return self.path.clone();
        }
        percent_encode(&Vec::from_iter(percent_decode_str(&self.path)), ESCAPED).to_string()
    }

    fn query_values(&self) -> HashMap<String, Vec<String>> {
        let mut values: HashMap<String, Vec<String>> = HashMap::new();
        for pair in self
            .query
            .replace('+', " ")
            .split('&')
            .filter(|pair| !pair.is_empty() && !pair.contains(';'))
        {
            let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
            values.entry(decoded(key)).or_default().push(decoded(value));
        }
        values
    }
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}
