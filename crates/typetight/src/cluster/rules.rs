//! The CEL rules of a CRD.

use typetight_runtime::__private::source::{Content, Tree};
use typetight_runtime::__private::{printable, push_token};
use typetight_runtime::Violation;

use super::cel::{self, Program, Scope};

pub(crate) const KEYWORD: &str = "x-kubernetes-validations";

pub(super) struct Rule {
    pointer: String,
    /// An error says why it cannot be run.
    program: Result<Program, String>,
    message: String,
    field_path: String,
}

impl Rule {
    /// `None` for a rule about a change, which the server skips on creation.
    pub fn of(rule: &Tree<'_>, pointer: String) -> Option<Self> {
        let text = |key| rule.get(key).and_then(Tree::as_str);
        let source = text("rule")?;
        let program = Program::compile(source, text("messageExpression"));
        let is_about_change = program.as_ref().is_ok_and(Program::is_about_change);
        let runs_anyway =
            matches!(rule.get("optionalOldSelf"), Some(Tree { content: Content::Bool(true), .. }));
        let message = text("message").map_or_else(|| format!("failed rule: {source}"), Into::into);
        (!is_about_change || runs_anyway).then(|| Self {
            pointer,
            program,
            message,
            field_path: text("fieldPath").unwrap_or_default().into(),
        })
    }

    /// Its pointer, and why it cannot be run.
    pub fn fault(&self) -> Option<(&str, &str)> {
        Some((&self.pointer, self.program.as_ref().err()?))
    }

    /// What is wrong, if anything. An error says why the rule gives no verdict.
    fn objection(&self, scope: &Scope) -> Result<Option<String>, String> {
        self.program.as_ref()?.objection(scope, &self.message)
    }
}

pub(super) fn run(rules: &[Rule], scope: &Scope, pointer: &str, file: &str) -> Vec<Violation> {
    let violation = |rule: &Rule| {
        let objection = rule.objection(scope).transpose()?;
        let is_verdict = objection.is_ok();
        let message =
            objection.unwrap_or_else(|cause| format!("a CEL rule could not be run: {cause}"));
        let mut pointer = pointer.to_owned();
        // `.a['b.c']` is quoted in its odd parts.
        let parts = rule.field_path.split('\'').enumerate();
        let keys = parts
            .flat_map(|(index, part)| part.split(move |own| index % 2 == 0 && ".[]".contains(own)));
        keys.filter(|key| !key.is_empty()).for_each(|key| push_token(&mut pointer, key));
        let message = printable(&Vec::from_iter(message.split_whitespace()).join(" "));
        let violation =
            Violation::new(pointer, KEYWORD, message).in_schema(file, rule.pointer.clone());
        Some(if is_verdict { violation } else { violation.undecided() })
    };
    rules.iter().take_while(|_| !cel::is_spent()).filter_map(violation).collect()
}
