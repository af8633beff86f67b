//! How an example ends.

use std::{
    error::Error,
    fmt::Display,
    io::{self, ErrorKind, Write},
    process::{ExitCode, Termination},
};

/// Unlike `eprintln!`, this does not panic if standard error is closed or full.
pub fn complain(message: impl Display) {
    writeln!(io::stderr(), "error: {message}").ok();
}

/// Reports an error, unless it is only that the reader of the output has left, as `head` does.
pub fn status(result: Result<impl Termination, Box<dyn Error>>) -> ExitCode {
    let is_broken_pipe = |error: &io::Error| error.kind() == ErrorKind::BrokenPipe;
    match result {
        Ok(outcome) => outcome.report(),
        Err(error) if error.downcast_ref().is_some_and(is_broken_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            complain(error);
            ExitCode::FAILURE
        }
    }
}
