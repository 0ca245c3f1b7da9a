//! The `typetight` command.

use std::process::ExitCode;

use clap::Parser;
use typetight::cli::{Command, exit};

fn main() -> ExitCode {
    exit(Command::parse().run())
}
