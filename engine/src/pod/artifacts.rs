//! What artifacts add to a pod: an archive location, credentials and mounts.

use super::volumes::seen_by_executor;
use super::{Builder, MAIN, PodDoubt, PodFault, PodNote, Repository, empty_dir, mount, secret_volume};
use crate::go::path;
use crate::model::{Location, Template, TemplateKind};
use crate::value::Node;

const INPUT_VOLUME: &str = "input-artifacts";
const INPUT_PATH: &str = "/argo/inputs/artifacts";

impl Builder<'_> {
    /// Unless the template has a complete location, it gets the repository's if anything needs one.
    pub(super) fn add_archive_location(&mut self) -> Result<(), PodFault> {
        let (request, own) = (self.request, &self.request.template.0["archiveLocation"]);
        let archives_logs = self.asks_for_logs() || request.repository.location()["archiveLogs"].is_true();
        let incomplete = artifacts(request.template).find(|artifact| !Location(artifact).is_complete());
        if !Location(own).is_complete() && (archives_logs || incomplete.is_some()) {
            let location = match request.repository {
                Repository::Known(location) => location.clone().with("archiveLogs", archives_logs),
                Repository::Unknown => {
                    self.doubt = Some(PodDoubt::UnknownRepository);
                    Node::unknown("artifact repository")
                }
            };
            let homeless =
                request.template.output_artifacts().iter().find(|artifact| !Location(artifact).is_complete());
            if Location(&location).store().is_none() && !location.has_holes() {
                self.notes.extend(homeless.cloned().map(PodNote::NoRepository));
            }
            self.template.set("archiveLocation", location);
        }
        self.check_plugins()
    }

    pub(super) fn asks_for_logs(&self) -> bool {
        let own = &self.request.template.0["archiveLocation"];
        Node::first_set([&own["archiveLogs"], &self.request.spec["archiveLogs"]]).is_true()
    }

    fn check_plugins(&mut self) -> Result<(), PodFault> {
        let locations = artifacts(self.request.template).chain([&self.template["archiveLocation"]]);
        for name in locations.filter_map(|location| location["plugin"]["name"].if_set()) {
            let config = &self.request.world.config;
            if !config.is_assumed && config.settings["artifactDrivers"].named(name.str()).is_none() {
                return Err(PodFault::UnknownArtifactPlugin(name.clone()));
            }
            self.doubt = Some(PodDoubt::ArtifactPlugin);
        }
        Ok(())
    }

    /// One volume for each Secret, named like it.
    pub(super) fn add_credential_volumes(&mut self) {
        let template = self.template();
        let (outputs, inputs) = (template.output_artifacts().iter(), template.input_artifacts());
        let locations =
            [&template.0["archiveLocation"]].into_iter().chain(outputs).chain(inputs).chain(data_source(template));
        let mut volumes: Vec<Node> = Vec::new();
        for selector in locations.flat_map(|location| Location(location).secrets()) {
            let (name, key) = (&selector["name"], &selector["key"]);
            let index = volumes.iter().position(|volume| volume["name"] == *name).unwrap_or_else(|| {
                volumes.push(secret_volume(name.clone(), name.clone()));
                volumes.len() - 1
            });
            let (secret, item) =
                (volumes[index].member_mut("secret"), Node::map([("key", key.clone()), ("path", key.clone())]));
            secret.append("items", (!secret["items"].items().contains(&item)).then_some(item));
        }
        if volumes.is_empty() {
            return;
        }
        let read_only = |volume: &Node| {
            mount(volume["name"].str(), &format!("/argo/secret/{}", volume["name"].str())).with("readOnly", true)
        };
        let saver = if template.kind() == Some(TemplateKind::Data) { MAIN } else { self.companion_name() };
        self.each_named(&[self.loader_name(), saver], |container| {
            container.append("volumeMounts", volumes.iter().map(read_only));
        });
        self.spec.append("volumes", volumes);
    }

    pub(super) fn add_input_artifact_volume(&mut self) -> Result<(), PodFault> {
        let template = self.request.template;
        if template.input_artifacts().is_empty() {
            return Ok(());
        }
        self.spec.append("volumes", [empty_dir(INPUT_VOLUME)]);
        self.each_named(&[self.loader_name()], |loader| {
            loader.append("volumeMounts", [mount(INPUT_VOLUME, INPUT_PATH)]);
            loader.append("volumeMounts", seen_by_executor(template.volume_mounts(), template));
        });
        let mut mounts = Vec::new();
        for artifact in template.input_artifacts() {
            let (written, cleaned) = (&artifact["path"], path::clean(artifact["path"].str()));
            let mounted = template.volume_mounts().iter().map(|mount| path::clean(mount["mountPath"].str()));
            if self.is_initless() && mounted.clone().any(|mounted| mounted != cleaned && is_within(&mounted, &cleaned))
            {
                return Err(PodFault::ArtifactPath(written.clone()));
            }
            if written.has_holes() && !template.volume_mounts().is_empty() {
                self.doubt = Some(PodDoubt::UnknownVolume);
            }
            let is_absent =
                artifact["optional"].is_true() && !Location(artifact).is_complete_or_keyed() && !artifact.has_holes();
            // Under a mount of the author's, the artifact is written into that volume.
            if !is_absent && !mounted.clone().any(|mounted| is_within(&cleaned, &mounted)) {
                mounts.push(
                    mount(INPUT_VOLUME, "")
                        .with("mountPath", written.with_value(cleaned))
                        .with("subPath", artifact["name"].clone()),
                );
            }
        }
        let mounts = if self.is_initless() { vec![mount(INPUT_VOLUME, INPUT_PATH)] } else { mounts };
        self.each_named(&[MAIN], |main| main.append("volumeMounts", mounts.iter().cloned()));
        Ok(())
    }
}

fn artifacts(template: Template<'_>) -> impl Iterator<Item = &Node> {
    template.input_artifacts().iter().chain(template.output_artifacts()).chain(data_source(template))
}

fn data_source(template: Template<'_>) -> Option<&Node> {
    template.0["data"]["source"]["artifactPaths"].if_set()
}

fn is_within(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder.trim_end_matches('/')).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
