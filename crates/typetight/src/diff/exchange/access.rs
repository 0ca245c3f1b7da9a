//! Where a request goes, and which credentials it has.

use serde_json::Value;
use typetight_schema::load::{Credential, Operation, PartKind};
use typetight_schema::model::NodeId;

use super::{Envelope, Exchange, Objection};
use crate::diff::comparer::Comparer;

impl<'o> Exchange<'o> {
    pub(super) fn compare_access(
        &mut self,
        comparer: &mut Comparer,
        envelope: Envelope<'o>,
        reader: &'o Operation<NodeId>,
    ) {
        let given = &self.writer.access;
        let wanted = &reader.access;
        let rule = &reader.place;
        // The receiver of a webhook or a callback has chosen its own URL.
        if !reader.is_outgoing
            && let Some(url) = given
                .servers
                .iter()
                .find(|url| !wanted.servers.iter().any(|other| is_same_server(url, other)))
        {
            let value = Some(format!("{url}{}", self.writer.path).into());
            let causes = self.parts(PartKind::Servers);
            self.refuse(
                comparer,
                Objection { slot: envelope.at(&["url"]), value, keyword: "servers", rule, causes },
            );
        }
        let suffices = |held: &[Credential]| {
            wanted
                .security
                .iter()
                .any(|needed| needed.iter().all(|credential| is_held(credential, held)))
        };
        if let Some(held) = given.security.iter().find(|held| !suffices(held)) {
            let describe = |credential: &Credential| {
                [&credential.ways[..], &credential.scopes].concat().join(", ")
            };
            let value = Some(Value::from_iter(held.iter().map(describe)));
            let causes = self.parts(PartKind::Security);
            self.refuse(
                comparer,
                Objection {
                    slot: envelope.at(&["credentials"]),
                    value,
                    keyword: "security",
                    rule,
                    causes,
                },
            );
        }
    }
}

/// A relative URL names no host, so then the paths decide.
fn is_same_server(first: &str, second: &str) -> bool {
    fn path(url: &str) -> &str {
        let Some((_, rest)) = url.split_once("://") else { return url };
        rest.find('/').map_or("", |start| &rest[start..])
    }
    first == second || first == path(second) || path(first) == second
}

fn is_held(needed: &Credential, held: &[Credential]) -> bool {
    held.iter().any(|credential| {
        credential.ways.iter().all(|way| needed.ways.contains(way))
            && needed.scopes.iter().all(|scope| credential.scopes.contains(scope))
    })
}
