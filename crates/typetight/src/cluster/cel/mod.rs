//! CEL as Kubernetes has it. `cel` runs it with the functions of `kube-cel`, and this fills the gaps.

mod library;
mod lists;
mod urls;

use std::cell::Cell;
use std::sync::LazyLock;

use kube_cel::cel::common::ast::{CallExpr, EntryExpr, Expr, IdedExpr, LiteralValue, operators};
use kube_cel::cel::extractors::This;
use kube_cel::cel::parser::Parser;
use kube_cel::cel::{Context, ExecutionError, Value};

pub(super) use self::lists::UnorderedList;
use super::durations;

/// For all the loops over one resource. The server's budget is ten times this, and it charges about
/// ten for a step.
pub(super) const MAX_STEPS: i64 = 1_000_000;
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

/// For a value that is being created, and so has no old one.
pub(super) fn scope(value: Value, unordered: Vec<UnorderedList>) -> Context<'static> {
    lists::UNORDERED.set(unordered);
    let mut scope = FUNCTIONS.new_inner_scope();
    scope.add_variable_from_value("self", value);
    let absent = FUNCTIONS.resolve(&call("optional.none", Vec::new()));
    scope.add_variable_from_value("oldSelf", absent.unwrap_or(Value::Null));
    scope
}

/// A string as a rule sees it, by its format.
pub(super) fn formatted(format: &str, text: &str) -> Value {
    let (function, argument) = match format {
        "date" => ("timestamp", format!("{text}T00:00:00Z")),
        "date-time" => ("timestamp", text.to_uppercase()),
        "duration" => ("duration", format!("{:.0}ns", durations::nanoseconds(text))),
        "byte" => ("base64.decode", text.into()),
        _ => return text.into(),
    };

    FUNCTIONS.resolve(&call(function, vec![literal(argument)])).unwrap_or_else(|_| text.into())
}

/// The name of a property in a rule, where [`adapt`] has taken the escapes off reserved words.
pub(super) fn escaped(key: &str) -> String {
    let escapes =
        [("__", "__underscores__"), (".", "__dot__"), ("-", "__dash__"), ("/", "__slash__")];
    escapes.iter().fold(key.to_owned(), |name, (plain, escape)| name.replace(plain, escape))
}

fn call(function: &str, args: Vec<IdedExpr>) -> IdedExpr {
    IdedExpr {
        id: 0,
        expr: Expr::Call(CallExpr { func_name: function.into(), target: None, args }),
    }
}

pub(super) fn compile(source: &str) -> Result<IdedExpr, String> {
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
