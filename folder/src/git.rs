//! A folder as a commit holds it. The `git` program does the reading.

use std::collections::BTreeMap;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, bail, ensure};

/// A hook of git sets these for its own working directory, and they would mislead a call from another.
const LOCATING_VARIABLES: [&str; 3] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"];

/// A folder in a checkout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checkout {
    folder: PathBuf,
    /// The real path of the checkout's topmost folder.
    pub top: PathBuf,
    /// Where `HEAD` is kept, and where the branches are. They differ in a linked worktree.
    pub git_folders: [PathBuf; 2],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Commit {
    folder: PathBuf,
    id: String,
}

impl Checkout {
    pub fn of(folder: &Path) -> Result<Self> {
        let answer = git(folder, &["rev-parse", "--show-toplevel", "--git-dir", "--git-common-dir"], "")?;
        let answer = answer.map_err(|reason| anyhow!("cannot use git in {}: {reason}", folder.display()))?;
        let paths: Result<Vec<_>, _> =
            str::from_utf8(&answer)?.lines().map(|path| folder.join(path).canonicalize()).collect();
        let Ok([top, own, common]) = <[PathBuf; 3]>::try_from(paths?) else {
            bail!("cannot use git in {}: it has no working tree", folder.display());
        };
        Ok(Self { folder: folder.to_owned(), top, git_folders: [own, common] })
    }

    /// Takes whatever git takes for a revision, such as `HEAD~2` or `origin/main`.
    pub fn commit(&self, revision: &str) -> Result<Commit> {
        let unknown = || format!("git knows no revision `{revision}` in {}", self.top.display());
        ensure!(!revision.starts_with('-'), unknown());
        let verify = |name: &str| -> Result<_> {
            let id = git(&self.folder, &["rev-parse", "--verify", "--quiet", name], "")?.ok().with_context(unknown)?;
            Ok(String::from_utf8(id)?.trim().to_owned())
        };
        // In one step, the suffix would become part of a search such as `:/text`.
        let id = verify(&format!("{}^{{commit}}", verify(revision)?))?;
        Ok(Commit { folder: self.folder.clone(), id })
    }
}

impl Commit {
    /// The wanted files under the folder, by name. Those of submodules that are checked out count, and links do not.
    pub fn files(&self, is_wanted: &dyn Fn(&str) -> bool) -> Result<BTreeMap<String, Vec<u8>>> {
        let listing = self.git(&["ls-tree", "-r", "-z", &self.id], "")?;
        let mut files = BTreeMap::new();
        let mut wanted = Vec::new();
        for entry in listing.split(|&byte| byte == 0).filter_map(|entry| str::from_utf8(entry).ok()) {
            let Some((facts, name)) = entry.split_once('\t') else { continue };
            match facts.split(' ').collect::<Vec<_>>()[..] {
                ["100644" | "100755", _, id] if is_wanted(name) => wanted.push((name, id)),
                [_, "commit", id] if self.folder.join(name).join(".git").exists() => {
                    let submodule = Self { folder: self.folder.join(name), id: id.to_owned() };
                    let inner = submodule.files(&|inner| is_wanted(&format!("{name}/{inner}")))?;
                    files.extend(inner.into_iter().map(|(inner, bytes)| (format!("{name}/{inner}"), bytes)));
                }
                _ => {}
            }
        }
        let ids: String = wanted.iter().flat_map(|&(_, id)| [id, "\n"]).collect();
        let batch = self.git(&["cat-file", "--batch=%(objectsize)"], &ids)?;
        let mut rest = &batch[..];
        for (name, _) in wanted {
            let contents =
                next_object(&mut rest).with_context(|| format!("git cannot give {name} as it is in {}", self.id))?;
            files.insert(name.to_owned(), contents.to_owned());
        }
        Ok(files)
    }

    /// For each tracked file under the folder that git takes for a renamed one, the name that it had.
    pub fn renames(&self) -> Result<BTreeMap<String, String>> {
        let arguments =
            ["diff-index", "-z", "--relative", "--find-renames", "--diff-filter=R", "--name-status", &self.id, "--"];
        let listing = self.git(&arguments, "")?;
        let fields: Vec<_> = listing.split(|&byte| byte == 0).map(String::from_utf8_lossy).collect();
        Ok(fields.as_chunks().0.iter().map(|[_, old, new]| (new.to_string(), old.to_string())).collect())
    }

    fn git(&self, arguments: &[&str], input: &str) -> Result<Vec<u8>> {
        git(&self.folder, arguments, input)?
            .map_err(|reason| anyhow!("git fails in {}: {reason}", self.folder.display()))
    }
}

/// Takes a size on a line of its own, that many bytes, and a line end.
fn next_object<'a>(batch: &mut &'a [u8]) -> Option<&'a [u8]> {
    let size = batch.split_off(..=batch.iter().position(|&byte| byte == b'\n')?)?;
    let size: usize = str::from_utf8(size).ok()?.trim().parse().ok()?;
    batch.split_off(..=size)?.get(..size)
}

/// Git's output, or else its complaint. The outer error is for a git that cannot be run.
fn git(folder: &Path, arguments: &[&str], input: &str) -> Result<Result<Vec<u8>, String>> {
    let mut command = Command::new("git");
    command.arg("-C").arg(folder).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    for variable in LOCATING_VARIABLES {
        command.env_remove(variable);
    }
    let mut child = match command.spawn() {
        Err(error) if error.kind() == ErrorKind::NotFound => bail!("git is not installed, or not on the PATH"),
        started => started.context("cannot start git")?,
    };
    let stdin = child.stdin.take();
    let output = std::thread::scope(|scope| {
        // Git answers as it reads, so writing and reading in turn could fill both pipes.
        scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
        child.wait_with_output()
    })?;
    let complaint = String::from_utf8_lossy(&output.stderr).trim().trim_start_matches("fatal: ").to_owned();
    Ok(if output.status.success() { Ok(output.stdout) } else { Err(complaint) })
}
