//! What the benchmark's programs share.

pub mod corpus;
pub mod generation;
pub mod subjects;
pub mod timing;

pub type Failure = Box<dyn std::error::Error>;

/// Runs `work` on the arguments, and prints an error as a sentence.
pub fn main(work: fn(&[String]) -> Result<(), Failure>) -> std::process::ExitCode {
    match work(&std::env::args().skip(1).collect::<Vec<_>>()) {
        Ok(()) => 0.into(),
        Err(error) => {
            eprintln!("error: {error}");
            2.into()
        }
    }
}
