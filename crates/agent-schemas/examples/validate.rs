//! Prints each valid document as JSON, and each violation with its excerpt.
//!
//! ```sh
//! cargo run -p agent-schemas --all-features --example validate -- harness FILE...
//! ```

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use agent_schemas::{AgentImport, Document, ErrorKind, Harness, ProviderDescriptor};

fn main() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    let status = match &arguments[..] {
        [kind, files @ ..] if kind == "harness" && !files.is_empty() => validate::<Harness>(files),
        [kind, files @ ..] if kind == "provider-descriptor" && !files.is_empty() => {
            validate::<ProviderDescriptor>(files)
        }
        [kind, files @ ..] if kind == "agent-import" && !files.is_empty() => {
            validate::<AgentImport>(files)
        }
        _ => writeln!(
            io::stderr(),
            "usage: validate harness|provider-descriptor|agent-import FILE..."
        )
        .map(|()| 2),
    };
    ExitCode::from(status.unwrap_or(2))
}

/// 1 if a document is invalid, and 2 if a file cannot be read.
fn validate<T: Document>(files: &[OsString]) -> io::Result<u8> {
    let mut status = 0;
    for file in files {
        match T::from_path(file).and_then(|document| document.to_json()) {
            Ok(json) => writeln!(io::stdout(), "{json}")?,
            Err(error) => {
                writeln!(io::stderr(), "{}", error.report())?;
                status = status.max(if error.kind() == ErrorKind::Io { 2 } else { 1 });
            }
        }
    }
    Ok(status)
}
