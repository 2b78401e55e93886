//! The archives of a release: the binary, and the static bundle.

mod notices;
mod packages;

use std::env::consts::{ARCH, OS};
use std::fs;
use std::path::Path;

use anyhow::Result;

use self::packages::Package;
use crate::build::{self, Profile};
use crate::process::Run;
use crate::tools::Tools;
use crate::{guided, say};

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub(crate) fn all(tools: &mut Tools) -> Result<()> {
    build::app(tools, Profile::Release)?;
    let foresail = guided::foresail(tools)?;

    let mut shipped = packages::of_bundle(tools)?;
    archive(tools, &format!("foresail-{VERSION}-web"), Path::new("dist/."), &shipped)?;
    shipped.extend(packages::of_binary(tools)?);
    archive(tools, &format!("foresail-{VERSION}-{ARCH}-{OS}"), &foresail, &shipped)
}

/// Packs `contents` and the licences into `name.tar.gz`, which unpacks to one folder of that name.
fn archive(tools: &Tools, name: &str, contents: &Path, shipped: &[Package]) -> Result<()> {
    let stage = tempfile::tempdir()?;
    let folder = stage.path().join(name);
    fs::create_dir(&folder)?;
    tools.command("cp").arg("-R").args([contents, Path::new("LICENSE"), &folder]).run()?;
    fs::write(folder.join("NOTICES.txt"), notices::text(shipped)?)?;

    let archives = build::target_folder()?.join("archives");
    fs::create_dir_all(&archives)?;
    let archive = archives.join(format!("{name}.tar.gz"));
    tools.command("tar").arg("-czf").arg(&archive).arg("-C").arg(stage.path()).arg(name).run()?;
    say(format!("Made {}", archive.display()));
    Ok(())
}
