//! Running the examples as their users do.

use std::{
    io::Write,
    process::{Command, Stdio},
    thread,
};

/// Builds an example, since `cargo test --test` does not, and returns the path of its binary.
pub fn build(name: &str) -> String {
    let output = Command::new(env!("CARGO"))
        .args(["build", "--profile", "test", "--message-format=json", "--example", name])
        .args(cfg!(feature = "serde").then_some("--features=serde"))
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let messages = serde_json::Deserializer::from_slice(&output.stdout);
    let mut messages = messages.into_iter::<serde_json::Value>();
    messages.find_map(|message| message.unwrap()["executable"].as_str().map(String::from)).unwrap()
}

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// Runs `binary` with the blank-separated `args`, and types `input`.
pub fn run(binary: &str, args: &str, input: &[u8]) -> Run {
    run_into(binary, args, input, Stdio::piped(), Stdio::piped())
}

/// A pipe that nobody reads.
pub fn closed_pipe() -> Stdio {
    let mut reader = Command::new(env!("CARGO"))
        .arg("--version")
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let pipe = reader.stdin.take().unwrap();
    reader.wait().unwrap();
    pipe.into()
}

/// Like [`run`], but nobody reads the standard output.
pub fn run_into_closed_pipe(binary: &str, args: &str, input: &[u8]) -> Run {
    run_into(binary, args, input, closed_pipe(), Stdio::piped())
}

pub fn run_into(binary: &str, args: &str, input: &[u8], stdout: Stdio, stderr: Stdio) -> Run {
    let mut command = Command::new(binary);
    command.args(args.split_whitespace()).stdin(Stdio::piped()).stdout(stdout).stderr(stderr);
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
        // The program may end before it has read everything.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}
