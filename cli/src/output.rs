//! What the commands share in writing their answers.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use clap::ValueEnum;
use serde::Serialize;

use crate::escape::InertJson;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    #[default]
    Pretty,
    Json,
}

pub(crate) fn print_json(answer: &impl Serialize) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    answer.serialize(&mut serde_json::Serializer::with_formatter(&mut out, InertJson)).map_err(io::Error::from)?;
    writeln!(out)?;
    Ok(out.flush()?)
}

/// `a.yaml` for `./a.yaml`.
pub(crate) fn short_path(path: &str) -> &str {
    path.strip_prefix("./").unwrap_or(path)
}
