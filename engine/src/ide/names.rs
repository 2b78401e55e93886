//! The kinds of names, and which declarations each place can see.

use super::shape::{self, calls_of, is_computed, may_read, name_of, spec_of, text_of, volume_names};
use super::site::Site;
use super::workspace::{Owned, Workspace};
use crate::model::Object;
use crate::sort;
use crate::source::Yaml;

/// Where a name is looked up. A list is `parameters` or `artifacts`.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Space {
    Resources,
    Templates,
    /// Steps or tasks.
    Calls,
    Inputs(&'static str),
    Outputs(&'static str),
    /// The inputs of whatever these arguments are passed to.
    Arguments(&'static str),
    /// The outputs of the step or task of this name.
    OutputsOf(String, &'static str),
    WorkflowParameters,
    GlobalOutputs(&'static str),
    Volumes,
}

const CALLERS: [&str; 5] = ["WorkflowSpec", "WorkflowStep", "DAGTask", "LifecycleHook", "TemplateRef"];

pub(super) const LISTS: [&str; 2] = ["parameters", "artifacts"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Declares,
    Refers,
}

/// What the field at `site` holds the name of. A workflow's argument is both a declaration and a reference.
pub(super) fn roles(site: &Site) -> Vec<(Role, Space)> {
    let mut keys = site.keys().skip(1);
    let (key, outer_key) = (keys.next().unwrap_or_default(), keys.next().unwrap_or_default());
    let list = LISTS.into_iter().find(|list| *list == key);
    let (declares, refers) = (|space| (Role::Declares, space), |space| (Role::Refers, space));
    vec![match (site.field(), list, outer_key) {
        _ if site.is_key => return Vec::new(),
        (("k8s.ObjectMeta", "name"), _, "") if site.resource.kind.is_template() => declares(Space::Resources),
        (("TemplateRef" | "WorkflowTemplateRef", "name"), ..) => refers(Space::Resources),
        (("Template", "name"), ..) if key == "templates" => declares(Space::Templates),
        ((owner, "entrypoint" | "onExit" | "template"), ..) if CALLERS.contains(&owner) => refers(Space::Templates),
        (("WorkflowStep" | "DAGTask", "name"), ..) => declares(Space::Calls),
        (("DAGTask", "depends" | "dependencies") | ("DAGTemplate", "target"), ..) => refers(Space::Calls),
        (("Parameter" | "Artifact", "name"), Some(list), "inputs") => declares(Space::Inputs(list)),
        (("Parameter" | "Artifact", "name"), Some(list), "outputs") => declares(Space::Outputs(list)),
        (("Parameter" | "Artifact", "globalName"), Some(list), "outputs") => declares(Space::GlobalOutputs(list)),
        (("Parameter", "name"), Some(list), "arguments") if site.call().is_none() => {
            return vec![declares(Space::WorkflowParameters), refers(Space::Arguments(list))];
        }
        (("Parameter" | "Artifact", "name"), Some(list), "arguments") => refers(Space::Arguments(list)),
        (("Artifact", "name"), _, "manifestFrom") => refers(Space::Inputs("artifacts")),
        (("k8s.Volume", "name"), ..) | (("k8s.ObjectMeta", "name"), _, "volumeClaimTemplates") => {
            declares(Space::Volumes)
        }
        (("k8s.VolumeMount" | "k8s.VolumeDevice", "name"), ..) => refers(Space::Volumes),
        _ => return Vec::new(),
    }]
}

/// The declarations that a place can see, each as its name.
pub(super) struct Visible<'a> {
    pub names: Vec<&'a Yaml>,
    /// False where a tag decides which of them are meant.
    pub is_certain: bool,
}

impl Workspace<'_> {
    pub(super) fn visible<'a>(&'a self, site: &Site<'a>, role: Role, space: &Space) -> Visible<'a> {
        let (resource, mut is_certain) = (site.resource, true);
        let listed = |holders: Vec<&'a Yaml>, part: &str, list: &str| -> Vec<_> {
            holders.iter().flat_map(|holder| holder[part][list].items()).map(|item| &item["name"]).collect()
        };
        let specs = || match role {
            Role::Declares => self.with_base(resource).map(spec_of).collect::<Vec<_>>(),
            Role::Refers => self.runners(resource).into_iter().map(spec_of).collect(),
        };
        let mut names = match space {
            Space::Resources => {
                let peers = match role {
                    Role::Declares => self.peers(resource),
                    Role::Refers => self.referable(resource, site.holder().yaml),
                };
                peers.into_iter().map(|peer| &peer.yaml["metadata"]["name"]).collect()
            }
            Space::Templates => {
                is_certain = site.field().0 != "TemplateRef" || !is_computed(name_of(site.holder().yaml));
                self.nameable_templates(site).into_iter().map(|template| &template.yaml["name"]).collect()
            }
            Space::Calls => calls_in_view(site).into_iter().map(|call| &call["name"]).collect(),
            Space::Inputs(list) => listed(templates_in_view(site), "inputs", list),
            Space::Outputs(list) => listed(templates_in_view(site), "outputs", list),
            Space::Arguments(list) => match site.call() {
                Some(call) => listed(self.callees(resource, &[call], &mut is_certain), "inputs", list),
                None => listed(self.fed_by_workflow(resource), "inputs", list),
            },
            Space::OutputsOf(name, list) => {
                let mut calls = calls_in_view(site);
                calls.retain(|call| may_read(name, name_of(call)));
                is_certain = !is_computed(name);
                listed(self.callees(resource, &calls, &mut is_certain), "outputs", list)
            }
            Space::WorkflowParameters => listed(specs(), "arguments", "parameters"),
            Space::GlobalOutputs(list) => self.global_names(resource, list),
            Space::Volumes => templates_around(site).into_iter().chain(specs()).flat_map(volume_names).collect(),
        };
        names.retain(|name| name.as_str().is_some());
        Visible { names, is_certain }
    }

    fn peers<'a>(&'a self, resource: &Object) -> Vec<&'a Object> {
        self.all().filter(|peer| peer.kind == resource.kind && peer.namespace == resource.namespace).collect()
    }

    /// The templates that the name at `site` can mean.
    pub(super) fn nameable_templates<'a>(&'a self, site: &Site<'a>) -> Vec<Owned<'a>> {
        let reference = site.holder().yaml;
        let owners = match site.field().0 {
            "TemplateRef" if is_computed(name_of(reference)) => self.possibly_referenced(site.resource, reference),
            "TemplateRef" => Vec::from_iter(self.referenced(site.resource, reference)),
            _ => vec![site.resource],
        };
        owners.into_iter().flat_map(|owner| self.templates(owner)).collect()
    }

    /// With each template come the defaults that are merged under it.
    fn callees<'a>(&'a self, owner: &'a Object, calls: &[&'a Yaml], is_certain: &mut bool) -> Vec<&'a Yaml> {
        let mut callees = Vec::new();
        for call in calls {
            let names = [&call["template"], &call["templateRef"]["name"], &call["templateRef"]["template"]];
            if names.into_iter().any(|name| is_computed(text_of(name))) {
                *is_certain = false;
                callees.extend(self.possible_callees(owner, call));
            } else {
                callees.extend(self.callee(owner, call));
            }
        }
        callees.into_iter().flat_map(|callee| [callee.yaml, &spec_of(callee.owner)["templateDefaults"]]).collect()
    }

    /// The entrypoint, and the exit handlers that have no arguments of their own.
    fn fed_by_workflow<'a>(&'a self, resource: &'a Object) -> Vec<&'a Yaml> {
        let mut fed = Vec::new();
        for heir in self.all().filter(|heir| self.with_base(heir).any(|base| std::ptr::eq(base, resource))) {
            let specs: Vec<_> = self.with_base(heir).map(spec_of).collect();
            let entrypoint = specs.iter().map(|spec| &spec["entrypoint"]).find(|name| !name.is_null());
            fed.extend(entrypoint.and_then(|name| self.template(heir, name)));
            let steps = self
                .reach(heir)
                .into_iter()
                .flat_map(|owner| shape::calls_in_spec(spec_of(owner)).into_iter().map(move |holder| (owner, holder)));
            for (owner, holder) in specs.into_iter().map(|spec| (heir, spec)).chain(steps) {
                let hook = Some(&holder["hooks"]["exit"]).filter(|hook| hook["arguments"].entries().is_empty());
                fed.extend(self.template(owner, &holder["onExit"]).or_else(|| self.callee(owner, hook?)));
            }
        }
        fed.into_iter().map(|template| template.yaml).collect()
    }

    fn global_names<'a>(&'a self, resource: &'a Object, list: &str) -> Vec<&'a Yaml> {
        let mut owners: Vec<_> = self.runners(resource).into_iter().flat_map(|runner| self.reach(runner)).collect();
        sort::by_key(&mut owners, |owner| owner.yaml.span);
        owners.dedup_by_key(|owner| owner.yaml.span);
        let templates = owners.into_iter().map(spec_of).flat_map(|spec| {
            let inline = shape::calls_in_spec(spec).into_iter().map(|call| &call["inline"]);
            spec["templates"].items().iter().chain(inline)
        });
        templates.flat_map(|template| template["outputs"][list].items()).map(|output| &output["globalName"]).collect()
    }
}

/// The templates that `site` lies in, and the defaults under them.
fn templates_around<'a>(site: &Site<'a>) -> Vec<&'a Yaml> {
    let defaults = &spec_of(site.resource)["templateDefaults"];
    site.templates().chain(site.is_in(&["Template"]).then_some(defaults)).collect()
}

/// A tag outside the templates, as in the spec's `podSpecPatch`, is resolved in whichever template meets it.
fn templates_in_view<'a>(site: &Site<'a>) -> Vec<&'a Yaml> {
    let spec = spec_of(site.resource);
    if site.passes(&spec["templates"]) {
        return templates_around(site);
    }
    spec["templates"].items().iter().chain([&spec["templateDefaults"]]).collect()
}

fn calls_in_view<'a>(site: &Site<'a>) -> Vec<&'a Yaml> {
    // Only a tag reaches out of an inline template.
    let depth = if roles(site).is_empty() { usize::MAX } else { 1 };
    templates_in_view(site).into_iter().take(depth).flat_map(calls_of).collect()
}
