//! Derives the build id from everything that goes into the worker.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::{fs, io};

use walkdir::WalkDir;

const SOURCES: [&str; 4] = ["../Cargo.lock", "../engine/src", "../worker/src", "src"];

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for source in SOURCES {
        println!("cargo::rerun-if-changed={source}");
        for entry in WalkDir::new(source).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                fs::read(entry.path())?.hash(&mut hasher);
            }
        }
    }
    println!("cargo::rustc-env=FORESAIL_BUILD_ID={:016x}", hasher.finish());
    Ok(())
}
