//! CEL as Kubernetes has it. `cel` runs it with the functions of `kube-cel`, and this fills the gaps.

mod durations;
mod library;
mod lists;
mod urls;
mod values;

use std::cell::Cell;
use std::sync::LazyLock;

use kube_cel::cel::common::ast::{CallExpr, EntryExpr, Expr, IdedExpr, LiteralValue, operators};
use kube_cel::cel::extractors::This;
use kube_cel::cel::parser::Parser;
use kube_cel::cel::{Context, ExecutionError, Value};

pub(super) use self::values::Scope;

/// For all the loops over one resource. The server's budget is ten times this, and it charges about
/// ten for a step.
const MAX_STEPS: i64 = 1_000_000;
/// Functions of ours, which no rule can spell.
const STEP: &str = "@step";
const STEPS: &str = "@steps";
const TYPE_NAMES: &str = "bool bytes double int list map null_type string uint";
const RESERVED_WORDS: &str = "as break const continue else false for function if import in let loop \
    namespace null package return true var void while";

thread_local! {
    static STEPS_LEFT: Cell<i64> = const { Cell::new(0) };
}

static FUNCTIONS: LazyLock<Context<'static>> = LazyLock::new(functions);

fn functions() -> Context<'static> {
    fn spend(steps: i64) -> Result<i64, ExecutionError> {
        STEPS_LEFT.set(STEPS_LEFT.get().saturating_sub(steps.max(0)));
        if STEPS_LEFT.get() < 0 { Err(ExecutionError::function_error(STEP, "")) } else { Ok(steps) }
    }
    let mut context = library::corrected_functions();
    context.add_function(STEP, |goes_on: bool| spend(1).map(|_| goes_on));
    context.add_function(STEPS, spend);
    context.add_function("size", |This(value): This<Value>| {
        let size = match value {
            Value::String(text) => text.chars().count(),
            Value::Bytes(bytes) => bytes.len(),
            Value::List(items) => items.len(),
            Value::Map(map) => map.map.len(),
            _ => return Err(ExecutionError::NoSuchOverload),
        };
        Ok(size as i64)
    });
    // `cel` has no values for types, and rules only ever compare them.
    context.add_function("type", |value: Value| match value {
        Value::Float(_) => "double".to_owned(),
        Value::Null => "null_type".to_owned(),
        other => other.type_of().to_string(),
    });
    TYPE_NAMES.split(' ').for_each(|name| context.add_variable_from_value(name, name));
    context
}

pub(super) fn with_budget(run: impl FnOnce()) {
    STEPS_LEFT.set(MAX_STEPS);
    run();
}

pub(super) fn is_spent() -> bool {
    STEPS_LEFT.get() < 0
}

/// A rule that can be run.
pub(super) struct Program {
    test: IdedExpr,
    message: Option<IdedExpr>,
}

impl Program {
    /// An error says why the rule cannot be run.
    pub fn compile(rule: &str, message_expression: Option<&str>) -> Result<Self, String> {
        let message = message_expression.and_then(|source| compile(source).ok());
        Ok(Self { test: compile(rule)?, message })
    }

    pub fn is_about_change(&self) -> bool {
        self.test.references().has_variable("oldSelf")
    }

    /// What is wrong, if anything. An error says why the rule gives no verdict.
    pub fn objection(&self, Scope(scope): &Scope, message: &str) -> Result<Option<String>, String> {
        let outcome = scope.resolve(&self.test);
        Ok(Some(match outcome {
            _ if is_spent() => return Err(format!("the rules take over {MAX_STEPS} steps")),
            Ok(Value::Bool(true)) => return Ok(None),
            Ok(_) => match self.message.as_ref().map(|expression| scope.resolve(expression)) {
                Some(Ok(Value::String(text))) if !text.trim().is_empty() => text.to_string(),
                _ => message.to_owned(),
            },
            Err(ExecutionError::UndeclaredReference(name)) => {
                return Err(format!("`{name}` is not supported"));
            }
            Err(ExecutionError::NoSuchKey(key)) => format!("{message} (there is no `{key}`)"),
            // Other errors quote whole values.
            Err(_) => format!("{message} (the rule ended in an error)"),
        }))
    }
}

fn call(function: &str, args: Vec<IdedExpr>) -> IdedExpr {
    IdedExpr {
        id: 0,
        expr: Expr::Call(CallExpr { func_name: function.into(), target: None, args }),
    }
}

fn compile(source: &str) -> Result<IdedExpr, String> {
    let parsed = Parser::new().enable_optional_syntax(true).parse(source);
    let mut expression = parsed.map_err(|_| "it is not valid CEL")?;
    adapt(&mut expression)?;
    Ok(expression)
}

fn literal(text: String) -> IdedExpr {
    IdedExpr { id: 0, expr: Expr::Literal(LiteralValue::String(text.into())) }
}

/// Makes each loop count its steps, since `cel` has no limit of its own. Optional selections become
/// indexing, where `cel` has them right, and the operators on lists become functions of ours.
fn adapt(expression: &mut IdedExpr) -> Result<(), String> {
    parts(expression)?.into_iter().try_for_each(adapt)?;
    let counted =
        |part: &mut IdedExpr, function| *part = call(function, vec![std::mem::take(part)]);
    let plain = |name: &str| {
        let word = name.strip_prefix("__").and_then(|rest| rest.strip_suffix("__"));
        RESERVED_WORDS
            .split_whitespace()
            .find(|&reserved| Some(reserved) == word)
            .unwrap_or(name)
            .to_owned()
    };
    match &mut expression.expr {
        Expr::Comprehension(repetition) => counted(&mut repetition.loop_cond, STEP),
        Expr::Call(called) if called.func_name == operators::EQUALS => {
            called.func_name = lists::EQUALS.into()
        }
        Expr::Call(called) if called.func_name == operators::NOT_EQUALS => {
            called.func_name = lists::DIFFERS.into()
        }
        Expr::Call(called)
            if called.func_name == operators::ADD && !is_accumulator(&called.args[0]) =>
        {
            called.func_name = lists::ADD.into()
        }
        Expr::Call(called) if called.func_name == "range" => {
            for count in &mut called.args {
                counted(count, STEPS);
            }
        }
        Expr::Call(called) if called.func_name == operators::OPT_SELECT => {
            called.func_name = operators::OPT_INDEX.into();
            if let [_, IdedExpr { expr: Expr::Literal(LiteralValue::String(name)), .. }] =
                &mut called.args[..]
            {
                *name = plain(name.inner()).into();
            }
        }
        Expr::Select(select) if matches!(&select.operand.expr, Expr::Call(inner) if inner.func_name == operators::OPT_INDEX) =>
        {
            let operands =
                vec![std::mem::take(&mut *select.operand), literal(plain(&select.field))];
            let selected = call(operators::OPT_INDEX, operands);
            *expression = if select.test { call("hasValue", vec![selected]) } else { selected };
        }
        Expr::Select(select) => select.field = plain(&select.field),
        _ => {}
    }
    Ok(())
}

/// Whether it is what a macro such as `map` collects its result in.
fn is_accumulator(expression: &IdedExpr) -> bool {
    matches!(&expression.expr, Expr::Ident(name) if name.starts_with('@'))
}

fn parts(expression: &mut IdedExpr) -> Result<Vec<&mut IdedExpr>, String> {
    Ok(match &mut expression.expr {
        Expr::Comprehension(repetition) => {
            vec![
                &mut repetition.iter_range,
                &mut repetition.accu_init,
                &mut repetition.loop_step,
                &mut repetition.result,
            ]
        }
        Expr::Call(called) => {
            called.target.as_deref_mut().into_iter().chain(&mut called.args).collect()
        }
        Expr::Select(select) => vec![&mut select.operand],
        Expr::List(list) => list.elements.iter_mut().collect(),
        Expr::Map(map) => {
            let entries = map.entries.iter_mut().filter_map(|entry| match &mut entry.expr {
                EntryExpr::MapEntry(entry) => Some([&mut entry.key, &mut entry.value]),
                EntryExpr::StructField(_) => None,
            });
            entries.flatten().collect()
        }
        Expr::Ident(_) | Expr::Literal(_) => Vec::new(),
        Expr::Struct(_) | Expr::Unspecified => return Err("it builds a message".into()),
    })
}
