//! From a resolved template to the pod that Kubernetes would store.

/// A node that is the same in every pod. All pods share one, which a run of thousands needs.
macro_rules! shared {
    ($node:expr) => {{
        thread_local!(static NODE: Node = $node);
        NODE.with(Node::clone)
    }};
}

mod admission;
mod artifacts;
mod common;
mod containers;
mod emissary;
mod environment;
mod executor;
mod facts;
mod identity;
mod offload;
mod patch;
mod placement;
mod repository;
mod resource;
mod settings;
mod validation;
mod volumes;

pub(crate) use common::Common;
pub(crate) use executor::is_executor;
pub(crate) use facts::{Invalid, PatchFault, PodDoubt, PodFault, PodNote};
pub(crate) use identity::{node_id, pod_name};
pub(crate) use repository::{Repository, RepositoryFault};

use crate::lang::tags::{Bindings, Evaluator};
use crate::model::{Difference, Template, World};
use crate::value::{Node, Text};

const MAIN: &str = "main";

/// All that the controller knows when it builds one pod.
pub(crate) struct Request<'a> {
    pub world: &'a World,
    pub evaluator: &'a Evaluator,
    /// The Workflow's name, namespace and uid.
    pub workflow: &'a Node,
    pub common: &'a Common,
    pub spec: &'a Node,
    pub globals: &'a dyn Bindings,
    /// `spec.volumes`, substituted for this node, and the workflow's claims.
    pub volumes: &'a [Node],
    pub repository: &'a Repository,
    pub node_name: &'a Text,
    pub node_id: &'a Text,
    /// With its inputs bound and substituted.
    pub template: Template<'a>,
    /// The steps or DAG template that calls it, as written.
    pub enclosing: &'a Node,
    pub in_exit_handler: bool,
    /// Whether anything reads the standard output of the main container.
    pub captures_result: bool,
    pub retry: Retry,
}

/// What earlier attempts mean for this one.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Retry {
    pub has_deadline: bool,
    /// How many hosts on which an attempt failed must be avoided.
    pub avoided_hosts: usize,
}

#[derive(Debug)]
pub(crate) struct Built {
    pub pod: Result<Node, Vec<PodFault>>,
    /// The template as the executor gets it, with its archive location.
    pub template: Node,
    pub notes: Vec<PodNote>,
    /// Why the pod may differ beyond its marked places.
    pub doubt: Option<PodDoubt>,
    /// Each `podSpecPatch`, with its tags replaced.
    pub patches: Vec<Node>,
}

pub(crate) fn build(request: &Request) -> Built {
    let mut builder = Builder {
        request,
        template: request.template.0.clone(),
        metadata: Node::default(),
        spec: Node::default(),
        notes: Vec::new(),
        doubt: None,
        patches: Vec::new(),
    };
    let pod = builder.assemble().map_err(|fault| vec![fault]).and_then(|()| builder.admit());
    Built { pod, template: builder.template, notes: builder.notes, doubt: builder.doubt, patches: builder.patches }
}

struct Builder<'a> {
    request: &'a Request<'a>,
    template: Node,
    metadata: Node,
    spec: Node,
    notes: Vec<PodNote>,
    doubt: Option<PodDoubt>,
    patches: Vec<Node>,
}

impl Builder<'_> {
    /// The order is the controller's, and shows: a patch sees all that precedes it and nothing after.
    fn assemble(&mut self) -> Result<(), PodFault> {
        self.add_owner_to_manifest()?;
        self.add_archive_location()?;
        self.add_identity();
        self.add_containers()?;
        self.add_volumes()?;
        self.add_user_containers();
        self.add_service_account()?;
        self.add_settings()?;
        self.add_placement();
        self.drop_input_parameters();
        self.add_environment();
        self.substitute()?;
        self.apply_patches()?;
        self.add_emissary();
        self.offload_large_values();
        self.avoid_failed_hosts();
        self.apply_timeout()
    }

    fn admit(&mut self) -> Result<Node, Vec<PodFault>> {
        self.default_resources();
        let priority = self.resolve_priority().err();
        let pod = Node::map([("metadata", self.metadata.clone()), ("spec", self.spec.clone())]);
        let faults: Vec<_> =
            priority.into_iter().chain(validation::validate(&pod).into_iter().map(PodFault::Invalid)).collect();
        if faults.is_empty() { Ok(pod) } else { Err(faults) }
    }

    fn template(&self) -> Template<'_> {
        Template(&self.template)
    }

    fn has(&self, difference: Difference) -> bool {
        self.request.world.has(difference)
    }

    fn setting(&self, key: &str) -> &Node {
        &self.request.world.config.settings[key]
    }

    /// The template's value of a field, or else the spec's.
    fn inherited(&self, template_field: &str, spec_field: &str) -> Node {
        Node::first_set([&self.template[template_field], &self.request.spec[spec_field]])
    }

    /// Changes the containers in one list of the pod.
    fn each_in(&mut self, list: &str, change: impl FnMut(&mut Node)) {
        if self.spec[list].is_set() {
            self.spec.member_mut(list).items_mut().iter_mut().for_each(change);
        }
    }

    /// Changes the containers of these names, init containers included.
    fn each_named(&mut self, names: &[&str], change: impl Fn(&mut Node)) {
        for list in ["initContainers", "containers"] {
            self.each_in(list, |container| {
                if names.contains(&container["name"].str()) {
                    change(container);
                }
            });
        }
    }
}

fn variable(name: &str, value: impl Into<Node>) -> Node {
    Node::map([("name", name.into()), ("value", value.into())])
}

fn mount(name: &str, path: &str) -> Node {
    Node::map([("name", name.into()), ("mountPath", path.into())])
}

fn empty_dir(name: &str) -> Node {
    Node::map([("name", name.into()), ("emptyDir", crate::value::Map::new().into())])
}

fn secret_volume(name: impl Into<Node>, secret: impl Into<Node>) -> Node {
    Node::map([("name", name.into()), ("secret", Node::map([("secretName", secret.into())]))])
}
