use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use foresail_protocol::{Folder, FolderFile, OnDisk, Save, Saved};
use reqwest::Method;
use reqwest::header::{CONTENT_TYPE, ORIGIN};
use tempfile::TempDir;

use super::{Foresail, json, options};
use crate::Server;
use crate::bundle::Bundle;

const ROUTE: &str = "/folder.json";
const ENVIRONMENTS: &str =
    "environments:\n  prod: {namespace: data, context: [.cluster/config.yaml]}\n  test: {skip: [b.yaml]}\n";

/// A server, and a folder `served` beside a file that must stay out of its reach.
struct Site {
    foresail: Foresail,
    disk: Disk,
    revision: u64,
}

struct Disk(TempDir);

impl Disk {
    fn with(files: &[(&str, &str)]) -> Self {
        let disk = Self(TempDir::new().unwrap());
        fs::create_dir(disk.path("")).unwrap();
        for (name, text) in [("../outside.yaml", "private")].iter().chain(files) {
            disk.write(name, text);
        }
        disk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("served").join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Commits everything, in a checkout whose top is `top`.
    fn commit(&self, top: &str) {
        for arguments in ["init -q", "add -A", "-c user.name=a -c user.email=a@example.com commit -qm a"] {
            let mut git = Command::new("git");
            git.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
            assert!(git.current_dir(self.path(top)).args(arguments.split(' ')).status().unwrap().success());
        }
    }

    async fn serve(self, flags: &[&str]) -> Site {
        let foresail = Foresail::start(&[&[self.path("").to_str().unwrap()], flags].concat()).await;
        let mut site = Site { foresail, disk: self, revision: 0 };
        site.revision = site.ask("").await.revision;
        site
    }
}

impl Site {
    async fn ask(&self, query: &str) -> Folder {
        serde_json::from_value(json(self.foresail.get(&format!("{ROUTE}{query}")).await).await).unwrap()
    }

    /// Waits for revisions until one is as wanted. A wait that ends for lack of news is a failure.
    async fn until(&mut self, is_wanted: impl Fn(&Folder) -> bool) -> Folder {
        let start = self.revision;
        loop {
            let waiting = format!("?since={}", self.revision);
            let answer = tokio::time::timeout(crate::folder::LONGEST_WAIT, self.ask(&waiting)).await;
            self.revision = answer.expect("the watcher should notice").revision;
            let folder = self.ask(&format!("?since={start}")).await;
            if is_wanted(&folder) {
                self.revision = folder.revision;
                return folder;
            }
        }
    }

    async fn save(&self, name: &str, base: Option<&str>, text: &str) -> Result<Saved, String> {
        let save = Save { name: name.to_owned(), base: base.map(str::to_owned), text: text.to_owned() };
        let request = self.foresail.own(Method::PUT, ROUTE).header(CONTENT_TYPE, "application/json");
        let answer = json(request.body(serde_json::to_string(&save).unwrap()).send().await.unwrap()).await;
        answer["refusal"]
            .as_str()
            .map_or_else(|| Ok(serde_json::from_value(answer.clone()).unwrap()), |why| Err(why.to_owned()))
    }
}

fn text(text: &str) -> OnDisk {
    OnDisk::Text(text.to_owned())
}

fn file(name: &str, on_disk: OnDisk, committed: Option<&str>) -> FolderFile {
    FolderFile { name: name.to_owned(), on_disk, committed: committed.map(str::to_owned) }
}

async fn refusal_to_start(folder: &Path, flags: &[&str]) -> String {
    let options = options(&[&[folder.to_str().unwrap()], flags].concat());
    Server::bind(&options, Bundle::Folder(folder.to_owned())).await.err().unwrap().to_string()
}

#[tokio::test]
async fn without_a_folder_the_answer_is_null() {
    assert!(json(Foresail::start(&[]).await.get(ROUTE).await).await.is_null());
}

#[tokio::test]
async fn a_folder_or_an_environment_that_is_not_there_stops_the_start() {
    let disk = Disk::with(&[("foresail.yaml", ENVIRONMENTS)]);
    assert!(refusal_to_start(&disk.path("none"), &[]).await.starts_with("cannot open the folder"));
    assert!(refusal_to_start(&disk.path("foresail.yaml"), &[]).await.ends_with("is not a folder"));
    assert!(refusal_to_start(&disk.path(""), &["--env=qa"]).await.starts_with("there is no environment `qa`"));
}

#[tokio::test]
async fn settings_above_the_served_folder_are_said_not_to_apply() {
    let disk = Disk::with(&[("foresail.yaml", ENVIRONMENTS), ("workflows/a.yaml", "")]);
    let folder = disk.path("workflows");
    let server = Server::bind(&options(&[folder.to_str().unwrap()]), Bundle::Folder(folder.clone())).await.unwrap();
    assert!(server.summary.contains("foresail.yaml applies only when"));
    assert!(refusal_to_start(&folder, &["--env=prod"]).await.contains("foresail.yaml applies only when"));
}

#[tokio::test]
async fn the_folder_needs_the_secret_and_the_own_origin() {
    let Site { foresail, .. } = &Disk::with(&[]).serve(&[]).await;
    for method in [Method::GET, Method::PUT] {
        let request = foresail.bare(method.clone(), ROUTE);
        assert_eq!(request.header(ORIGIN, &foresail.origin).send().await.unwrap().status(), 401);
        let request = foresail.bare(method, ROUTE).header(foresail_client::SECRET_HEADER, &foresail.secret);
        assert_eq!(request.header(ORIGIN, "https://other.example").send().await.unwrap().status(), 403);
    }
}

#[tokio::test]
async fn files_come_decoded_and_with_their_committed_text() {
    let disk =
        Disk::with(&[("a.yaml", "\u{FEFF}a: 1\r\n"), ("sub/gone é.json", "{}"), ("notes.md", ""), ("forced.yaml", "")]);
    disk.commit("..");
    fs::remove_dir_all(disk.path("sub")).unwrap();
    disk.write("a.yaml", "a: 2\n");
    disk.write("latin.yml", b"a: \xE9");
    disk.write("../.gitignore", "forced.yaml");
    let folder = disk.serve(&[]).await.ask("").await;
    let unreadable = OnDisk::Unreadable("latin.yml:1: this is not UTF-8 text; save the file as UTF-8".to_owned());
    let expected = [
        file("a.yaml", text("a: 2\n"), Some("a: 1\r\n")),
        file("latin.yml", unreadable, None),
        file("sub/gone é.json", OnDisk::Missing, Some("{}")),
    ];
    assert_eq!(folder.changed, expected);
    assert_eq!(folder.names, expected.map(|file| file.name));
    assert!(folder.is_in_git);
}

#[tokio::test]
async fn changes_on_disk_are_followed() {
    let mut site = Disk::with(&[("a.yaml", "1"), ("b.yaml", "1")]).serve(&[]).await;
    site.disk.write("a.yaml", "2");
    site.until(|folder| folder.changed == [file("a.yaml", text("2"), None)]).await;

    site.disk.write(".b.swp", "3");
    fs::rename(site.disk.path(".b.swp"), site.disk.path("b.yaml")).unwrap();
    site.until(|folder| folder.changed == [file("b.yaml", text("3"), None)]).await;

    for contents in ["4", "5"] {
        _ = fs::remove_dir_all(site.disk.path("new"));
        site.disk.write("new/deep/c.yaml", contents);
        site.until(|folder| folder.changed == [file("new/deep/c.yaml", text(contents), None)]).await;
    }
    site.disk.write("new/deep/c.yaml", "6");
    site.until(|folder| folder.changed == [file("new/deep/c.yaml", text("6"), None)]).await;

    site.disk.write(".gitignore", "new/");
    site.until(|folder| folder.names == ["a.yaml", "b.yaml"]).await;
    site.disk.write(".gitignore", "b.yaml");
    site.until(|folder| folder.names == ["a.yaml", "new/deep/c.yaml"]).await;
    fs::remove_file(site.disk.path("a.yaml")).unwrap();
    site.until(|folder| folder.names == ["new/deep/c.yaml"]).await;
}

#[tokio::test]
async fn a_commit_is_followed() {
    for top in ["", ".."] {
        let disk = Disk::with(&[("a.yaml", "1")]);
        disk.commit(top);
        disk.write("a.yaml", "2");
        let mut site = disk.serve(&[]).await;
        site.disk.commit(top);
        site.until(|folder| folder.changed == [file("a.yaml", text("2"), Some("2"))]).await;
    }
}

#[tokio::test]
async fn environments_are_followed_and_the_named_one_is_first() {
    let files = [("foresail.yaml", ENVIRONMENTS), (".cluster/config.yaml", "1"), ("b.yaml", "")];
    let mut site = Disk::with(&files).serve(&["--env=test"]).await;
    let folder = site.ask("").await;
    assert_eq!(
        folder.environments.iter().map(|environment| &environment.name).collect::<Vec<_>>(),
        ["test", "", "prod"]
    );
    assert_eq!(folder.environments[0].skipped, [".cluster/config.yaml", "b.yaml", "foresail.yaml"]);

    site.disk.write(".cluster/config.yaml", "2");
    site.until(|folder| folder.changed == [file(".cluster/config.yaml", text("2"), None)]).await;
    assert_eq!(site.save(".cluster/config.yaml", Some("2"), "3").await, Ok(Saved::Done("3".to_owned())));

    site.disk.write("foresail.yaml", "namespaces: a");
    let folder = site.until(|folder| folder.fault.is_some()).await;
    assert!(folder.fault.unwrap().contains("unknown field `namespaces`"));
    assert_eq!(folder.environments[0].skipped, ["foresail.yaml"]);
}

#[tokio::test]
async fn a_wait_ends_with_the_same_revision_and_an_unknown_one_gets_everything() {
    let (site, other) = (Disk::with(&[("a.yaml", "1")]).serve(&[]).await, Disk::with(&[]).serve(&[]).await);
    site.disk.write("notes.md", "no manifest");
    let folder = site.ask(&format!("?since={}", site.revision)).await;
    assert_eq!((folder.revision, folder.changed.len()), (site.revision, 0));
    for unknown in [other.revision, 0, u64::MAX] {
        assert_eq!(site.ask(&format!("?since={unknown}")).await.changed.len(), 1);
    }
}

#[tokio::test]
async fn a_save_keeps_line_ends_and_encoding() {
    let utf_16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let site = Disk::with(&[]).serve(&[]).await;
    for (before, base, typed, read_back, after) in [
        (b"a\r\n".to_vec(), "a\r\n", "a\nb\n", "a\r\nb\r\n", b"a\r\nb\r\n".to_vec()),
        (b"a\n".to_vec(), "a\n", "a\r\nb", "a\nb", b"a\nb".to_vec()),
        (b"a\nb\r\nc\n".to_vec(), "a\nb\r\nc\n", "x\nb\nc\n", "x\nb\r\nc\n", b"x\nb\r\nc\n".to_vec()),
        ("\u{FEFF}a".into(), "a", "é", "é", "\u{FEFF}é".into()),
        (utf_16("\u{FEFF}a\r\n"), "a\r\n", "é\n", "é\r\n", utf_16("\u{FEFF}é\r\n")),
    ] {
        site.disk.write("a.yaml", before);
        assert_eq!(site.save("a.yaml", Some(base), typed).await, Ok(Saved::Done(read_back.to_owned())));
        assert_eq!(site.disk.read("a.yaml"), after);
    }
    assert_eq!(fs::read_dir(site.disk.path("")).unwrap().count(), 1);
}

#[tokio::test]
async fn a_save_never_overwrites_a_change_made_outside() {
    let site = Disk::with(&[("a.yaml", "1")]).serve(&[]).await;
    site.disk.write("a.yaml", "outside");
    assert_eq!(site.save("a.yaml", Some("1"), "2").await, Ok(Saved::Conflict(text("outside"))));
    assert_eq!(site.save("a.yaml", None, "2").await, Ok(Saved::Conflict(text("outside"))));
    assert_eq!(site.disk.read("a.yaml"), b"outside");
    fs::remove_file(site.disk.path("a.yaml")).unwrap();
    assert_eq!(site.save("a.yaml", Some("outside"), "2").await, Ok(Saved::Conflict(OnDisk::Missing)));
}

#[tokio::test]
async fn only_a_manifest_inside_the_folder_can_be_created() {
    let mut site = Disk::with(&[(".gitignore", "build/")]).serve(&[]).await;
    assert_eq!(site.save("new/deep/a.yml", None, "1").await, Ok(Saved::Done("1".to_owned())));
    site.until(|folder| folder.names == ["new/deep/a.yml"]).await;

    let absolute = site.disk.0.path().join("absolute.yaml");
    let names = [
        "run.sh",
        ".git/a.yaml",
        "build/a.yaml",
        "../a.yaml",
        "new/../../a.yaml",
        "a//b.yaml",
        "",
        absolute.to_str().unwrap(),
    ];
    for name in names {
        assert!(site.save(name, None, "1").await.is_err(), "{name}");
    }
    assert_eq!([site.disk.path(".."), site.disk.path("")].map(|folder| fs::read_dir(folder).unwrap().count()), [2, 2]);
}

#[cfg(unix)]
#[tokio::test]
async fn a_save_replaces_the_file_whole_and_keeps_its_mode() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};

    let site = Disk::with(&[("a.yaml", "1"), ("plain.yaml", "")]).serve(&[]).await;
    let metadata = |name| site.disk.path(name).metadata().unwrap();
    let set_mode = |mode| fs::set_permissions(site.disk.path("a.yaml"), PermissionsExt::from_mode(mode)).unwrap();
    set_mode(0o750);
    let inode = metadata("a.yaml").ino();
    site.save("a.yaml", Some("1"), "2").await.unwrap();
    assert_eq!(metadata("a.yaml").mode() & 0o777, 0o750);
    assert_ne!(metadata("a.yaml").ino(), inode);

    site.save("new.yaml", None, "").await.unwrap();
    assert_eq!(metadata("new.yaml").mode(), metadata("plain.yaml").mode());
    set_mode(0o444);
    assert_eq!(site.save("a.yaml", Some("2"), "3").await, Err("cannot write a.yaml: it is read-only".to_owned()));
}

#[cfg(unix)]
#[tokio::test]
async fn links_lead_nowhere() {
    let disk =
        Disk::with(&[("swapped/outside.yaml", "1"), (".gitignore", "ignored.yaml"), ("ignored.yaml", "private")]);
    disk.commit("");
    fs::remove_dir_all(disk.path("swapped")).unwrap();
    let links = [
        ("file.yaml", "../outside.yaml"),
        ("dangling.yaml", "../none.yaml"),
        ("git.yaml", ".git/config"),
        ("hidden.yaml", "ignored.yaml"),
        ("swapped", ".."),
    ];
    for (name, target) in links {
        std::os::unix::fs::symlink(target, disk.path(name)).unwrap();
    }
    let site = disk.serve(&[]).await;
    assert_eq!(site.ask("").await.names, [""; 0]);
    for name in ["file.yaml", "dangling.yaml", "git.yaml", "hidden.yaml", "swapped/outside.yaml", "swapped/new.yaml"] {
        assert_eq!(site.save(name, None, "1").await, Err(format!("{name} is a link, or lies behind one")));
    }

    for context in ["file.yaml", "git.yaml", ".git/config"] {
        site.disk.write("foresail.yaml", format!("context: [{context}]"));
        let files = site.ask("").await.changed;
        assert!(files.iter().all(|file| file.name == "foresail.yaml" || matches!(file.on_disk, OnDisk::Unreadable(_))));
        assert!(site.save(context, Some("private"), "1").await.is_err());
    }
    assert_eq!(site.disk.read("../outside.yaml"), b"private");
}
