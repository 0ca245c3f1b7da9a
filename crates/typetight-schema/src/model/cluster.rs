//! What the model knows of Kubernetes: the formats of the API server, and the versions of a CRD.

use typetight_runtime::__private::formats::{self, Format};
use typetight_runtime::__private::quoted;
use typetight_runtime::__private::source::Tree;

use super::annotations::is_true;
use super::parse::{Parsed, Parser};
use super::{Keyword, Model, NodeId};
use crate::load::{Site, Standard};
use crate::reading::Formats;

const UNCHECKED_FORMATS: [&str; 5] = ["isbn", "isbn10", "isbn13", "creditcard", "rgbcolor"];

/// The server's format of this name. It takes no notice of hyphens in a name.
pub(super) fn format(name: &str) -> Option<&'static Format> {
    Some(match &*name.replace('-', "") {
        "cidr" => &formats::CIDR,
        "date" => &formats::DATE,
        "datetime" => &formats::DATE_TIME,
        "email" => &formats::GO_EMAIL,
        "hostname" => &formats::GO_HOSTNAME,
        "ipv4" => &formats::GO_IPV4,
        "ipv6" => &formats::IPV6,
        "uri" => &formats::GO_URI,
        "uuid" => &formats::GO_UUID,
        "byte" => &formats::GO_BYTE,
        _ => return None,
    })
}

/// The server's formats that a pattern of Go's can say.
fn pattern(name: &str) -> Option<String> {
    // `(?i)` would also let `ſ` pass for `s`.
    let in_any_case = |pattern: &str| {
        let both = |own: char| format!("[{own}{}]", own.to_ascii_uppercase());
        String::from_iter(
            pattern
                .chars()
                .map(|own| if own.is_ascii_lowercase() { both(own) } else { own.into() }),
        )
    };
    let uuid = |version: &str, variant: &str| {
        let [short, long] = [3, 12].map(|count| format!("[0-9a-f]{{{count}}}"));
        format!("(?i)^[0-9a-f]{{8}}-?[0-9a-f]{{4}}-?{version}{short}-?{variant}{short}-?{long}$")
    };
    let mac = |digits: usize, separator: &str, counts: [usize; 3]| {
        let group = format!("[0-9a-f]{{{digits}}}");
        counts.map(|count| format!("({group}{separator}){{{count}}}{group}")).join("|")
    };
    Some(match &*name.replace('-', "") {
        "bsonobjectid" => "^[0-9a-fA-F]{24}$".into(),
        "duration" => format!(
            r"^[-+]?(0|((\d+\.?\d*|\.\d+)(ns|us|µs|μs|ms|s|m|h))+)$|\d\s*(({})([^a-zA-Zµ]|$)|{})",
            in_any_case("ns|us|µs|ms|s|m|h|hr|d|w|wk"),
            in_any_case("nano|micro|milli|sec|min|hour|day|week"),
        ),
        "hexcolor" => "^#?([0-9a-fA-F]{3}){1,2}$".into(),
        "mac" => {
            let kinds =
                [mac(2, ":", [5, 7, 19]), mac(2, "-", [5, 7, 19]), mac(4, r"\.", [2, 3, 9])];
            format!("(?i)^({})$", kinds.join("|"))
        }
        "ssn" => r"^\d{3}[- ]\d{2}[- ]\d{4}$".into(),
        "uuid3" => uuid("3", "[0-9a-f]"),
        "uuid4" => uuid("4", "[89ab]"),
        "uuid5" => uuid("5", "[89ab]"),
        _ => return None,
    })
}

impl<'a> Parser<'_, 'a> {
    pub(super) fn server_format(&mut self, name: &str, value: &Site<'a>) -> Parsed<()> {
        if self.builder.options.formats != Formats::Assert {
            return Ok(());
        }
        if let Some(source) = pattern(name) {
            let keywords = vec![Keyword::Pattern(self.pattern(&source, value)?)];
            let implied = self.builder.model.imply(self.id, "format", "", keywords);
            self.keywords.push(Keyword::AllOf(vec![implied]));
        } else if UNCHECKED_FORMATS.contains(&&*name.replace('-', "")) {
            let message = format!("the format {} is not checked", quoted(name));
            self.warn(value, message, "the API server enforces it".into());
        }
        self.keywords.extend(format(name).map(Keyword::Format));
        Ok(())
    }
}

/// One version of a CRD.
pub struct Resource<'m> {
    /// The group and the version.
    pub api_version: &'m str,
    pub kind: &'m str,
    /// Where the `spec` of the CRD stands.
    pub spec_pointer: &'m str,
    pub spec: &'m Tree<'static>,
    /// Its entry under `versions`, or the `spec` if it has none.
    pub entry: &'m Tree<'static>,
}

impl Resource<'_> {
    pub fn plural(&self) -> Option<&str> {
        self.spec.get("names")?.get("plural")?.as_str()
    }

    pub fn is_namespaced(&self) -> bool {
        self.spec.get("scope").and_then(Tree::as_str) != Some("Cluster")
    }

    pub fn is_served(&self) -> bool {
        self.entry.get("served").is_none_or(|flag| is_true(Some(flag)))
    }

    pub fn subresource(&self, name: &str) -> Option<&Tree<'static>> {
        self.entry.get("subresources").or(self.spec.get("subresources"))?.get(name)
    }
}

impl Model {
    pub fn is_in_crd(&self, node: NodeId) -> bool {
        self[self[node].document].collection == Some(Standard::Kubernetes)
    }

    /// The version of a CRD whose whole schema this is.
    pub fn resource(&self, node: NodeId) -> Option<Resource<'_>> {
        let key = self[node].annotations.key.as_deref().filter(|_| self.is_in_crd(node))?;
        let (api_version, kind) = key.rsplit_once('/')?;
        let (pointer, tree) = (&self[node].pointer, &self[self[node].document].file.tree);
        let spec_pointer = &pointer[..pointer.find("/spec/")? + "/spec".len()];
        let entry = pointer.strip_suffix("/schema/openAPIV3Schema").unwrap_or(spec_pointer);
        let (spec, entry) = (tree.find(spec_pointer)?.0, tree.find(entry)?.0);
        Some(Resource { api_version, kind, spec_pointer, spec, entry })
    }
}
