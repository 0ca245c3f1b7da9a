//! The library of the crate that the cases are compiled in. It is not part of xtask itself.

/// The document as the type writes it back, or why that fails. `Err` if the type refuses it.
pub type Answer = Result<Result<String, String>, String>;

pub type Check = fn(&str) -> Answer;

pub fn through_serde<T: serde::Serialize + serde::de::DeserializeOwned>(text: &str) -> Answer {
    let value: T = serde_json::from_str(text).map_err(|error| error.to_string())?;
    Ok(serde_json::to_string(&value).map_err(|error| error.to_string()))
}

/// The answer through serde, unless the direct one differs from it.
pub fn agreed(serde: Answer, direct: Answer) -> Answer {
    let value = |text: &str| serde_json::from_str::<serde_json::Value>(text).ok();
    match (&serde, &direct) {
        (Err(_), Err(_)) => direct,
        (Ok(Ok(first)), Ok(Ok(second))) if value(first) == value(second) => serde,
        _ => Ok(Err(format!("through serde {serde:?}, and directly {direct:?}"))),
    }
}

/// The argument of the program.
pub fn number() -> usize {
    std::env::args().nth(1).and_then(|number| number.parse().ok()).expect("a number")
}

/// Answers the documents on standard input with the check whose number is the argument.
pub fn serve(checks: &[(usize, Check)]) {
    let (_, check) = checks.iter().find(|check| check.0 == number() || checks.len() == 1).expect("a number of this batch");
    let documents: Vec<String> = serde_json::from_reader(std::io::stdin().lock()).expect("a list of documents");
    for document in documents {
        println!("{}", serde_json::json!(check(&document)));
    }
}
