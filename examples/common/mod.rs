//! What `play` and `solve` share.

pub mod lines;

use nim_core::Position;
use std::{
    error::Error,
    io::{self, Write},
    process::ExitCode,
};

/// The position in the notation, with its number of heaps if that looks like one large number.
pub fn unmistakable(at: &Position) -> String {
    match at.heaps() {
        [1..=999, groups @ ..]
            if !groups.is_empty() && groups.iter().all(|group| (100..=999).contains(group)) =>
        {
            format!("{at} ({} heaps)", at.heaps().len())
        }
        _ => at.to_string(),
    }
}

/// Unlike `eprintln!`, this does not panic if standard error is closed or full.
pub fn complain(message: impl std::fmt::Display) {
    writeln!(io::stderr(), "error: {message}").ok();
}

/// Reports an error, unless it is only that the reader of the output has left.
pub fn exit_status(result: Result<ExitCode, Box<dyn Error>>) -> ExitCode {
    result.unwrap_or_else(|error| {
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
        {
            return ExitCode::SUCCESS;
        }
        complain(error);
        ExitCode::FAILURE
    })
}
