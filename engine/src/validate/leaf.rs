//! Templates that call no others.

use foldhash::{HashMap, HashSet};

use super::calls::Callee;
use super::checker::{Checker, STAND_IN, is_given, known};
use super::graph::Graph;
use super::scope::Scope;
use super::{Expected, FaultKind, NameFault, Part};
use crate::lang::tags::tags;
use crate::model::{Difference, Kind, Template, TemplateKind, from_embedded};
use crate::value::{Layer, Node};

const ACTIONS: [&str; 6] = ["get", "create", "apply", "delete", "replace", "patch"];

impl Checker<'_> {
    pub(super) fn check_leaf(&mut self, leaf: &Callee, kind: TemplateKind, scope: &Scope) {
        let template = scope.template;
        let faults = self.found.faults.len();
        self.check_tags(&template, scope);
        let tags_resolve = self.found.faults.len() == faults;
        match kind {
            TemplateKind::Container => {
                self.check_image(leaf, kind);
                let artifacts = template.input_artifacts().iter().map(|artifact| &artifact["path"]);
                self.check_mounts(template, artifacts);
            }
            TemplateKind::Script => self.check_image(leaf, kind),
            TemplateKind::ContainerSet => self.check_container_set(template),
            TemplateKind::Resource if tags_resolve => self.check_resource(template),
            _ => {}
        }
        self.check_deadline(&template["activeDeadlineSeconds"]);
        self.forbid(&template, "parallelism", kind);
        if self.world.has(Difference::ReservedContainerNames) {
            for container in template["sidecars"].items().iter().chain(template["containerSet"]["containers"].items()) {
                let name = container["name"].str();
                if ["wait", "supervisor"].contains(&name) || name.starts_with("artifact-plugin-") {
                    self.refuse(&container["name"], FaultKind::Name(Part::Container, NameFault::Reserved));
                }
            }
        }
    }

    fn check_image(&mut self, Callee { template, owner, .. }: &Callee, kind: TemplateKind) {
        // Argo overlooks the defaults of a ClusterWorkflowTemplate that it reached by a reference.
        let has_defaults = owner.is_subject || owner.object.kind != Kind::ClusterWorkflowTemplate;
        if !(has_defaults && owner.object.spec()["templateDefaults"][kind.field()]["image"].is_set()) {
            self.require(&template[kind.field()], Part::Container, &["image"]);
        }
    }

    fn check_mounts<'a>(&mut self, template: Template<'a>, artifact_paths: impl Iterator<Item = &'a Node>) {
        let mut seen = HashSet::default();
        let mounts = template.volume_mounts().iter().map(|mount| (mount, &mount["mountPath"]));
        for (holder, path) in mounts.chain(artifact_paths.filter(|path| path.is_set()).map(|path| (path, path))) {
            if !seen.insert(path.str()) {
                match path.if_set() {
                    Some(path) => _ = self.refuse(path, FaultKind::RepeatedMount),
                    None => _ = self.require(holder, Part::Container, &["mountPath"]),
                }
            }
        }
    }

    fn check_deadline(&mut self, deadline: &Node) {
        let is_sound = match (deadline.as_int(), known(deadline)) {
            (Some(seconds), _) => seconds >= 0,
            (None, Some(text)) => text.starts_with(STAND_IN) || text.starts_with("{{") && text.ends_with("}}"),
            (None, None) => true,
        };
        if !is_sound {
            self.refuse(deadline, FaultKind::Invalid(Expected::Seconds));
        }
    }

    fn check_container_set(&mut self, template: Template) {
        let set = template.body();
        let members = set["containers"].items();
        if !self.require(set, Part::ContainerSet, &["containers"]) {
            return;
        }
        self.check_names(members, Part::Container);
        self.check_mounts(template, std::iter::empty());

        let by_name: HashMap<_, _> =
            members.iter().enumerate().map(|(at, member)| (member["name"].str(), at)).collect();
        let mut parents = Vec::new();
        for member in members {
            let dependencies = member["dependencies"].items();
            for unknown in dependencies.iter().filter(|name| !by_name.contains_key(name.str())) {
                self.refuse(unknown, self.undefined(Part::Container, unknown.str(), by_name.keys().copied()));
            }
            parents.push(dependencies.iter().filter_map(|name| by_name.get(name.str()).copied()).collect());
        }
        for cycle in Graph::new(parents).cycles() {
            let names = cycle.iter().map(|&at| members[at]["name"].str().to_owned()).collect();
            self.refuse(&members[cycle[0]]["dependencies"], FaultKind::Cycle(names));
        }
        let transfers = [template.input_artifacts(), template.output_parameters(), template.output_artifacts()];
        if transfers.iter().any(|items| !items.is_empty()) && !by_name.contains_key("main") {
            self.refuse(&set["containers"], FaultKind::Missing(Part::MainContainer, &["main"]));
        }
    }

    fn check_resource(&mut self, template: Template) {
        let resource = template.body();
        let action = resource["action"].str();
        if !self.require(resource, Part::Resource, &["action"]) {
            return;
        }
        if !action.starts_with(STAND_IN) {
            self.one_of(resource, "action", &ACTIONS);
        }
        if ["get", "delete"].contains(&action) {
            return;
        }
        self.require(resource, Part::Resource, &["manifest", "manifestFrom"]);
        self.exclusive(resource, &["manifest", "manifestFrom"]);
        if let Some(artifact) = resource["manifestFrom"]["artifact"].if_set()
            && template["inputs"]["artifacts"].named(artifact["name"].str()).is_none()
        {
            let inputs = template.input_artifacts().iter().map(|input| input["name"].str());
            let fault = self.undefined(Part::InputArtifact, artifact["name"].str(), inputs);
            self.refuse(artifact["name"].if_set().unwrap_or(artifact), fault);
        }
        let manifest = &resource["manifest"];
        if is_given(manifest) && !manifest.str().starts_with(STAND_IN) {
            self.check_manifest(manifest);
        }
    }

    /// Expressions are taken for words, while a simple tag that is still there reads as a map.
    fn check_manifest(&mut self, manifest: &Node) {
        let mut text = manifest.str().to_owned();
        for tag in tags(manifest.str()).filter(|tag| tag.name().starts_with('=') && !tag.body.trim().contains('\n')) {
            text.replace_range(tag.range.clone(), &"x".repeat(tag.range.len()));
        }
        let parse = |holder: &Node| from_embedded(holder, Layer::Template, &self.world.sources).err();
        if let Some(fault) = parse(&manifest.with_value(text)) {
            // The text as it was written locates the line best.
            let span =
                parse(manifest).filter(|plain| plain.reason == fault.reason).map_or(fault.span, |plain| plain.span);
            self.refuse_at(span, manifest, FaultKind::MalformedManifest(fault.reason));
        }
    }
}
