//! `cargo xtask`. The everyday `codegen` compiles no more than a build script does. Any other
//! command line goes to `tools/`, which is compiled when it is first needed.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use typetight_build::{Error, Project};

fn main() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    let status = match &arguments[..] {
        [task] if task == "codegen" => codegen(false).map_err(|error| error.to_string()),
        [task, flag] if task == "codegen" && flag == "--check" => {
            codegen(true).map_err(|error| error.to_string())
        }
        _ => hand_on(&arguments).map_err(|cause| format!("error: cannot run cargo: {cause}")),
    };
    ExitCode::from(status.unwrap_or_else(|message| {
        eprintln!("{message}");
        2
    }))
}

fn codegen(is_check: bool) -> Result<u8, Error> {
    let generated = Project::new(root().join("schemas/typetight.toml")).generate()?;
    generated.warnings().iter().for_each(|warning| eprintln!("warning: {warning}\n"));
    let changes = if is_check { generated.check() } else { generated.write_uninterrupted() }?;
    eprintln!("{}", generated.summary(&changes, is_check.then_some("cargo xtask codegen")));
    Ok(u8::from(is_check && !changes.is_empty()))
}

fn hand_on(arguments: &[OsString]) -> std::io::Result<u8> {
    let is_release =
        std::env::current_exe()?.parent().is_some_and(|folder| folder.ends_with("release"));
    let status = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["run", "--quiet", "--package", "xtask-tools"])
        .args(is_release.then_some("--release"))
        .arg("--manifest-path")
        .arg(root().join("Cargo.toml"))
        .arg("--")
        .args(arguments)
        .env("XTASK_ROOT", root())
        .status()?;
    Ok(status.code().and_then(|code| code.try_into().ok()).unwrap_or(2))
}

/// The root of the repository, relative to the current folder if that is within it.
///
/// `cargo run` says where it is. A path fixed at compile time would be wrong in a copy of the
/// repository that shares or copied its `target`.
fn root() -> PathBuf {
    let package =
        std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    let root = Path::new(&package).parent().unwrap_or(Path::new(""));
    let depth = std::env::current_dir()
        .ok()
        .and_then(|current| Some(current.strip_prefix(root).ok()?.components().count()));
    depth.map_or_else(|| root.into(), |depth| "../".repeat(depth).into())
}
