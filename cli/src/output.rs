//! What the commands share in writing their answers.

use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};

use anstream::AutoStream;
use clap::ValueEnum;
use serde::Serialize;

use crate::escape::{InertJson, one_line};

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    #[default]
    Pretty,
    Json,
}

/// Standard output, which keeps colours only where they are wanted.
type Screen = BufWriter<AutoStream<StdoutLock<'static>>>;

pub(crate) fn print(write: impl FnOnce(&mut Screen) -> io::Result<()>) -> io::Result<()> {
    send(AutoStream::auto(io::stdout().lock()), write)
}

pub(crate) fn print_json(answer: &impl Serialize) -> io::Result<()> {
    send(io::stdout().lock(), |out| {
        answer.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, InertJson))?;
        writeln!(out)
    })
}

/// A reader such as `head` may stop listening, which has no bearing on the exit status.
fn send<W: Write>(to: W, write: impl FnOnce(&mut BufWriter<W>) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, to);
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        sent => sent,
    }
}

/// `a.yaml` for `./a.yaml`.
pub(crate) fn short_path(path: &str) -> &str {
    path.strip_prefix("./").unwrap_or(path)
}

pub(crate) fn warn(warning: &str) {
    anstream::eprintln!("warning: {}", one_line(warning));
}
