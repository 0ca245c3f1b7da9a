//! Where an operation is called, and with which credentials.

use typetight_runtime::__private::source::Tree;

use super::operation_reader::{Reader, members};
use super::{PartKind, Site};

/// With more ways than this to fill in the variables of a server, they are left as they stand.
const MAX_URLS: usize = 1_000;

#[derive(Clone)]
pub struct Access {
    /// The URLs to which its path is added, without a slash at their ends.
    pub servers: Vec<String>,
    /// The sets of credentials, of which a caller needs one.
    pub security: Vec<Vec<Credential>>,
}

#[derive(Clone)]
pub struct Credential {
    /// Each way to get or to present it, such as `apiKey header x-key`. Its name is not sent.
    pub ways: Vec<String>,
    pub scopes: Vec<String>,
}

impl<'a> Reader<'_, 'a> {
    /// `items` are the path item of the operation, and what that refers to.
    pub(super) fn read_access(&mut self, operation: &Site<'a>, items: &[Site<'a>]) -> Access {
        let root = self.root.clone();
        let holders = [operation].into_iter().chain(items).chain([&root]);
        let listed = holders
            .filter_map(|holder| holder.get("servers"))
            .find(|all| !all.tree.items().is_empty());
        let servers = match listed {
            Some(listed) => {
                self.note(&listed, PartKind::Servers);
                listed.items().iter().flat_map(urls).collect()
            }
            None => self.read_swagger_servers(operation),
        };
        let mut security = Vec::new();
        if let Some(listed) = operation.get("security").or(root.get("security")) {
            self.note(&listed, PartKind::Security);
            for requirement in listed.items() {
                let schemes = requirement.members().into_iter();
                security.push(
                    schemes.map(|(name, scopes)| self.read_credential(name, &scopes)).collect(),
                );
            }
        }
        if security.is_empty() {
            security.push(Vec::new());
        }
        Access {
            servers: servers.iter().map(|url: &String| url.trim_end_matches('/').into()).collect(),
            security,
        }
    }

    fn read_swagger_servers(&mut self, operation: &Site<'a>) -> Vec<String> {
        let [schemes, host, base] = ["schemes", "host", "basePath"].map(|key| {
            let site = operation.get(key).or(self.root.get(key))?;
            self.note(&site, PartKind::Servers);
            Some(site.tree)
        });
        let base = base.and_then(Tree::as_str).unwrap_or_default();
        let Some(host) = host.and_then(Tree::as_str) else { return vec![base.into()] };
        let mut schemes = Vec::from_iter(schemes.into_iter().flat_map(texts));
        if schemes.is_empty() {
            schemes.push("https");
        }
        schemes.into_iter().map(|scheme| format!("{scheme}://{host}{base}")).collect()
    }

    fn read_credential(&mut self, name: &str, scopes: &Site<'a>) -> Credential {
        let in_components = self.root.get("components").and_then(|all| all.get("securitySchemes"));
        let scheme =
            in_components.or(self.root.get("securityDefinitions")).and_then(|all| all.get(name));
        let ways = match scheme {
            Some(scheme) => ways(&self.follow(&scheme, PartKind::Security)),
            None => vec![name.to_owned()],
        };
        Credential { ways, scopes: texts(scopes.tree).map(str::to_owned).collect() }
    }
}

/// The URL of a server, with each value that its variables list, or else with their defaults.
fn urls(server: &Site<'_>) -> Vec<String> {
    let mut urls = vec![server.text("url").unwrap_or_default().to_owned()];
    for (name, variable) in members(server, "variables") {
        let slot = format!("{{{name}}}");
        let mut values = Vec::from_iter(variable.tree.get("enum").into_iter().flat_map(texts));
        if values.is_empty() {
            values.extend(variable.text("default"));
            // It may have any other value too.
            values.push(&slot);
        }
        if urls.len() * values.len() <= MAX_URLS {
            let filled =
                |url: &String| Vec::from_iter(values.iter().map(|value| url.replace(&slot, value)));
            urls = urls.iter().flat_map(filled).collect();
        }
    }
    urls
}

fn ways(scheme: &Site<'_>) -> Vec<String> {
    let said = |site: &Site<'_>, keys: &[&str]| {
        Vec::from_iter(keys.iter().filter_map(|key| site.text(key))).join(" ")
    };
    let urls = ["authorizationUrl", "deviceAuthorizationUrl", "tokenUrl", "refreshUrl"];
    match scheme.text("type") {
        Some("oauth2") if scheme.get("flows").is_some() => {
            let flows =
                members(scheme, "flows").into_iter().filter(|(name, _)| !name.starts_with("x-"));
            flows.map(|(name, flow)| format!("oauth2 {name} {}", said(&flow, &urls))).collect()
        }
        Some("oauth2") => {
            vec![format!("{} {}", said(scheme, &["type", "flow"]), said(scheme, &urls))]
        }
        Some("basic") => vec!["http basic".into()],
        Some("http") => vec![said(scheme, &["type", "scheme"]).to_lowercase()],
        _ if scheme.text("in") == Some("header") => {
            vec![said(scheme, &["type", "in", "name"]).to_lowercase()]
        }
        _ => vec![said(scheme, &["type", "in", "name", "openIdConnectUrl"])],
    }
}

fn texts<'t>(list: &'t Tree<'_>) -> impl Iterator<Item = &'t str> {
    list.items().iter().filter_map(Tree::as_str)
}
