//! The `foresail` binary, as a user or a script calls it.
#![cfg(test)]

mod diff;
mod install;
mod lint;
mod odd_files;
mod pipes;
mod plain_text;
mod preview;
mod repository;
mod support;
