//! The folder as it was last read, and in which revision each file changed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use foresail_folder::{Checkout, Ignored, Profile, Project, is_manifest_name, list, on_disk, resolve};
use foresail_protocol::{Environment, Folder, FolderFile, OnDisk, Save, Saved};

use super::head::Head;

/// Leaves room for a million revisions between any two starts, within the integers that JavaScript can hold.
const REVISION_BITS: u32 = 20;

pub(super) struct State {
    /// A real path.
    root: PathBuf,
    /// The one that `--env` names.
    environment: Option<String>,
    first_revision: u64,
    revision: u64,
    contents: Contents,
    /// The names of every environment's context files.
    context: BTreeSet<String>,
    head: Head,
}

/// All that a revision stands for.
#[derive(Default, PartialEq)]
struct Contents {
    /// Each with the revision in which it last changed.
    files: BTreeMap<String, (FolderFile, u64)>,
    environments: Vec<Environment>,
    /// Why `foresail.yaml` cannot be used.
    fault: Option<String>,
    checkout: Option<Checkout>,
}

impl State {
    pub(super) fn open(folder: &Path, environment: Option<&str>) -> Result<Self> {
        let root = folder.canonicalize().with_context(|| format!("cannot open the folder {}", folder.display()))?;
        ensure!(root.is_dir(), "{} is not a folder", folder.display());
        if environment.is_some() {
            Project::open(&root)?.profile(environment)?;
        }
        // A page that outlives the server must not take the next one's revisions for those that it knows.
        let revision = u64::from(getrandom::u32().ok().context("the system gave no random bytes")?) << REVISION_BITS;
        let mut state = Self {
            root,
            environment: environment.map(str::to_owned),
            first_revision: revision,
            revision,
            contents: Contents::default(),
            context: BTreeSet::new(),
            head: Head::default(),
        };
        state.refresh()?;
        Ok(state)
    }

    pub(super) fn root(&self) -> &Path {
        &self.root
    }

    pub(super) fn checkout(&self) -> Option<&Checkout> {
        self.contents.checkout.as_ref()
    }

    pub(super) fn revision(&self) -> u64 {
        self.revision
    }

    /// With all files, unless `revision` is one of this server's.
    pub(super) fn since(&self, revision: Option<u64>) -> Folder {
        let known = revision.filter(|revision| (self.first_revision..=self.revision).contains(revision));
        let Contents { files, environments, fault, checkout } = &self.contents;
        let changed = files.values().filter(|(_, changed_in)| Some(*changed_in) > known);
        Folder {
            path: self.root.display().to_string(),
            revision: self.revision,
            is_in_git: checkout.is_some(),
            names: files.keys().cloned().collect(),
            changed: changed.map(|(file, _)| file.clone()).collect(),
            environments: environments.clone(),
            is_environment_named: self.environment.is_some(),
            fault: fault.clone(),
        }
    }

    /// Reads everything again. The revision moves only if something differs.
    pub(super) fn refresh(&mut self) -> Result<()> {
        let (profiles, fault) = match self.profiles() {
            Ok(profiles) => (profiles, None),
            Err(error) => (vec![Profile::default()], Some(format!("{error:#}"))),
        };
        let checkout = Checkout::of(&self.root).ok();
        self.context = profiles.iter().flat_map(|profile| &profile.context).cloned().collect();
        self.head.follow(checkout.as_ref(), &self.context);

        let next = self.revision + 1;
        let with_revision = |file: FolderFile| {
            let unchanged = self.contents.files.get(&file.name).filter(|(known, _)| *known == file);
            (file.name.clone(), (file, unchanged.map_or(next, |(_, changed_in)| *changed_in)))
        };
        let files: BTreeMap<_, _> = self.read_files()?.into_iter().map(with_revision).collect();
        let names: Vec<_> = files.keys().cloned().collect();
        let environments: Vec<_> = profiles.iter().map(|profile| profile.to_environment(&names)).collect();
        let contents = Contents { files, environments, fault, checkout };
        if contents != self.contents {
            self.contents = contents;
            self.revision = next;
        }
        Ok(())
    }

    pub(super) fn save(&mut self, save: &Save) -> Result<Saved> {
        let name = &save.name;
        if !self.context.contains(name) {
            ensure!(
                is_manifest_name(name),
                "{name} must end in .yaml, .yml or .json, and no part of it may start with a dot"
            );
            ensure!(Path::new(name).is_relative(), "{name} is not a path inside the folder");
            ensure!(!self.leads_through_link(name), "{name} is a link, or lies behind one");
            ensure!(!Ignored::in_folder(&self.root).has(name), "git ignores {name}");
        }
        let saved = foresail_folder::save(&self.root, save)?;
        // The file is written whether or not the others can be read, and the watcher will try again.
        _ = self.refresh();
        Ok(saved)
    }

    /// Those that hold context files, which may be hidden.
    pub(super) fn context_folders(&self) -> impl Iterator<Item = PathBuf> {
        self.context.iter().filter_map(|name| Some(resolve(&self.root, name).ok()?.parent()?.to_owned()))
    }

    /// The one that `--env` names comes first.
    fn profiles(&self) -> Result<Vec<Profile>> {
        let mut profiles = Project::open(&self.root)?.profiles()?;
        profiles.sort_by_key(|profile| Some(&profile.name) != self.environment.as_ref());
        Ok(profiles)
    }

    fn read_files(&self) -> Result<Vec<FolderFile>> {
        let mut ignored = Ignored::in_folder(&self.root);
        let committed = self.head.texts.keys().filter(|name| !ignored.has(name)).cloned();
        // What a link leads to is either listed under its own name, or not meant to be.
        let names = list(&self.root)?.into_iter().chain(committed).filter(|name| !self.leads_through_link(name));
        let read = |name: String| FolderFile {
            on_disk: on_disk(&self.root, &name),
            committed: self.head.texts.get(&name).cloned(),
            name,
        };
        let files = names.chain(self.context.iter().cloned()).collect::<BTreeSet<_>>().into_iter().map(read);
        Ok(files.filter(|file| file.on_disk != OnDisk::Missing || file.committed.is_some()).collect())
    }

    fn leads_through_link(&self, name: &str) -> bool {
        Path::new(name).ancestors().any(|part| self.root.join(part).is_symlink())
    }
}
