//! The functions for which `cel` or `kube-cel` gives another result than the API server.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use chrono::{DateTime, FixedOffset, TimeDelta};
use kube_cel::KubeCelExt;
use kube_cel::cel::common::ast::{CallExpr, Expr, IdedExpr};
use kube_cel::cel::{Context, ExecutionError, FunctionContext, ResolveResult, Value};
use regex_automata::meta::Regex;
use typetight_runtime::__private::pattern::Pattern;
use typetight_schema::pattern::{compile, from_go, regex_of};

use super::durations;
use super::{lists, urls};

/// The result for the receiver and the arguments, or `None` where the libraries have it right.
type Correction = fn(&str, &[Value]) -> Option<ResolveResult>;

const CORRECTIONS: [(&[&str], Correction); 10] = [
    (&["matches", "find", "findAll"], search),
    (&["duration"], parse_duration),
    (&["string"], spell),
    (&["bool", "int", "uint", "timestamp"], convert),
    (&["isCIDR", "isQuantity", "replace", "semver"], mend_arguments),
    (&["split"], split),
    (&TIME_PARTS, time_part),
    (&urls::FUNCTIONS, urls::call),
    (&[lists::EQUALS, lists::DIFFERS], lists::compare),
    (&[lists::ADD], lists::join),
];

const TIME_PARTS: [&str; 10] = [
    "getFullYear",
    "getMonth",
    "getDayOfYear",
    "getDayOfMonth",
    "getDate",
    "getDayOfWeek",
    "getHours",
    "getMinutes",
    "getSeconds",
    "getMilliseconds",
];

static LIBRARIES: LazyLock<Context<'static>> = LazyLock::new(|| Context::default().with_all());

pub(super) fn corrected_functions() -> Context<'static> {
    let mut context = Context::default().with_all();
    for (names, correct) in CORRECTIONS {
        for &name in names {
            context.add_function(name, move |call: &FunctionContext<'_, '_>| {
                let arguments = call.args.iter().map(|argument| call.ptx.resolve(argument));
                let operands = call.this.clone().map(Ok).into_iter().chain(arguments);
                let operands: Vec<Value> = operands.collect::<Result<_, _>>()?;
                correct(name, &operands)
                    .unwrap_or_else(|| uncorrected(name, call.this.is_some(), &operands))
            });
        }
    }
    context
}

pub(super) fn uncorrected(name: &str, has_receiver: bool, operands: &[Value]) -> ResolveResult {
    let mut scope = LIBRARIES.new_inner_scope();
    let mut args = Vec::new();
    for (index, operand) in operands.iter().enumerate() {
        let variable = format!("operand{index}");
        scope.add_variable_from_value(variable.clone(), operand.clone());
        args.push(IdedExpr { id: 0, expr: Expr::Ident(variable) });
    }
    let target = has_receiver.then(|| Box::new(args.remove(0)));
    scope.resolve(&IdedExpr {
        id: 0,
        expr: Expr::Call(CallExpr { func_name: name.into(), target, args }),
    })
}

pub(super) fn failure(name: &str) -> ExecutionError {
    ExecutionError::function_error(name, "")
}

/// The rule is then reported as one that could not be run.
fn unsupported(what: String) -> ExecutionError {
    ExecutionError::UndeclaredReference(what.into())
}

/// A pattern has the syntax and the classes of RE2.
fn search(name: &str, operands: &[Value]) -> Option<ResolveResult> {
    let [Value::String(text), Value::String(source), limit @ ..] = operands else { return None };
    let Some(pattern) = compiled(source) else { return Some(Err(failure(name))) };
    let undecided = || unsupported(format!("{name} with this pattern"));
    if name == "matches" {
        return Some(pattern.search(text).map(Value::Bool).ok_or_else(undecided));
    }
    let Some(regex) = regex_of(&pattern).and_then(|regex| Regex::new(&regex).ok()) else {
        return Some(Err(undecided()));
    };
    let mut found = regex.find_iter(text.as_str()).map(|found| Value::from(&text[found.range()]));
    Some(Ok(match (name, limit) {
        ("find", _) => found.next().unwrap_or_else(|| "".into()),
        (_, &[Value::Int(limit @ 0..)]) => {
            Value::List(Arc::new(found.take(limit as usize).collect()))
        }
        _ => Value::List(Arc::new(found.collect())),
    }))
}

fn compiled(source: &str) -> Option<Rc<Pattern>> {
    // A pattern may come from the resource, so their number has no bound.
    const MOST_KEPT: usize = 1_000;
    thread_local! {
        static KNOWN: RefCell<HashMap<String, Option<Rc<Pattern>>>> = RefCell::default();
    }
    KNOWN.with_borrow_mut(|known| {
        if known.len() > MOST_KEPT {
            known.clear();
        }
        known
            .entry(source.to_owned())
            .or_insert_with(|| compile(&from_go(source)).ok().map(Rc::new))
            .clone()
    })
}

/// `cel` passes over whatever follows a duration.
fn parse_duration(name: &str, operands: &[Value]) -> Option<ResolveResult> {
    Some(match operands {
        [Value::String(text)] => match durations::as_in_go(text) {
            Some(nanoseconds) if nanoseconds.abs() < i64::MAX as f64 => {
                Ok(Value::Duration(TimeDelta::nanoseconds(nanoseconds as i64)))
            }
            _ => Err(failure(name)),
        },
        [duration @ Value::Duration(_)] => Ok(duration.clone()),
        _ => return None,
    })
}

fn convert(name: &str, operands: &[Value]) -> Option<ResolveResult> {
    Some(match (name, operands) {
        ("bool", [flag @ Value::Bool(_)]) => Ok(flag.clone()),
        ("bool", [Value::String(text)]) => match text.as_str() {
            "1" | "t" | "T" | "true" | "True" | "TRUE" => Ok(true.into()),
            "0" | "f" | "F" | "false" | "False" | "FALSE" => Ok(false.into()),
            _ => Err(failure(name)),
        },
        ("int", [Value::Timestamp(moment)]) => Ok(moment.timestamp().into()),
        ("int", [Value::Duration(duration)]) => Ok(duration.num_nanoseconds()?.into()),
        ("uint", [Value::String(text)]) if text.starts_with('+') => Err(failure(name)),
        ("timestamp", [Value::String(text)]) if text.contains([' ', 't', 'z']) => {
            Err(failure(name))
        }
        _ => return None,
    })
}

fn mend_arguments(name: &str, operands: &[Value]) -> Option<ResolveResult> {
    Some(match (name, operands) {
        ("isCIDR", [Value::String(text)]) if text.contains("/0") && !text.ends_with("/0") => {
            Ok(false.into())
        }
        ("isQuantity", [Value::String(text)]) if text.contains(char::is_whitespace) => {
            Ok(false.into())
        }
        // A negative count means all.
        ("replace", [text @ .., Value::Int(..0)]) => uncorrected(name, true, text),
        // Build metadata takes no part in comparing.
        ("semver", [Value::String(text)]) if uncorrected(name, false, operands).is_ok() => {
            uncorrected(name, false, &[text.split_once('+')?.0.into()])
        }
        _ => return None,
    })
}

fn spell(_: &str, operands: &[Value]) -> Option<ResolveResult> {
    let text = match operands {
        [Value::Bool(flag)] => flag.to_string(),
        [Value::Duration(duration)] => format!("{}s", duration.num_nanoseconds()? as f64 / 1e9),
        [Value::Timestamp(moment)] => spell_timestamp(moment),
        [Value::Float(number)] if number.is_finite() => spell_float(*number),
        _ => return None,
    };
    Some(Ok(text.into()))
}

/// As Go's `RFC3339Nano`: with `Z`, and without trailing zeros.
fn spell_timestamp(moment: &DateTime<FixedOffset>) -> String {
    let fraction = moment.format("%.9f").to_string();
    let offset = if moment.offset().local_minus_utc() == 0 {
        "Z".into()
    } else {
        moment.offset().to_string()
    };
    format!(
        "{}{}{offset}",
        moment.format("%Y-%m-%dT%H:%M:%S"),
        fraction.trim_end_matches('0').trim_end_matches('.')
    )
}

/// As Go's `%g`.
fn spell_float(number: f64) -> String {
    let scientific = format!("{number:e}");
    let (digits, exponent) = scientific.split_once('e').unwrap_or_default();
    match exponent.parse::<i32>() {
        Ok(exponent) if !(-4..6).contains(&exponent) => format!("{digits}e{exponent:+03}"),
        _ => number.to_string(),
    }
}

/// Go splits between characters, and gives no empty string at either end.
fn split(_: &str, operands: &[Value]) -> Option<ResolveResult> {
    let [Value::String(text), Value::String(separator), limit @ ..] = operands else { return None };
    if !separator.is_empty() {
        return None;
    }
    let most = if let &[Value::Int(limit @ 0..)] = limit { limit as usize } else { usize::MAX };
    let mut starts = Vec::from_iter(text.char_indices().map(|(start, _)| start).take(most));
    starts.push(text.len());
    let parts = starts.windows(2).map(|ends| Value::from(&text[ends[0]..ends[1]]));
    Some(Ok(Value::List(Arc::new(parts.collect()))))
}

/// A part of a timestamp is that in UTC, or in the zone that is given.
fn time_part(name: &str, operands: &[Value]) -> Option<ResolveResult> {
    let (moment, zone) = match operands {
        [Value::Timestamp(moment)] => (moment, "UTC"),
        [Value::Timestamp(moment), Value::String(zone)] => (moment, zone.as_str()),
        _ => return None,
    };
    let offset = if zone == "UTC" { "+00:00" } else { zone };
    let Ok(offset) = offset.parse::<FixedOffset>() else {
        return Some(Err(unsupported(format!("{name} with the name of a time zone"))));
    };
    Some(uncorrected(name, true, &[Value::Timestamp(moment.with_timezone(&offset))]))
}
