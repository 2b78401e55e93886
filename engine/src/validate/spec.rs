//! A resource as a whole: its spec, its global variables, and the order in which its templates are checked.

use foldhash::HashSet;

use super::calls::{Callee, Owner};
use super::checker::{Checker, known};
use super::outputs::has_computed_global_name;
use super::template::{Inputs, KIND_FIELDS};
use super::{Expected, FaultKind, NameFault, Part};
use crate::model::names::{argo_key, is_label_value, is_qualified_name};
use crate::model::{Kind, Template};
use crate::value::{Node, Value};

const LONGEST_OBJECT_NAME: usize = 63;
pub(crate) const POD_GC_STRATEGIES: [&str; 4] =
    ["OnPodCompletion", "OnPodSuccess", "OnWorkflowCompletion", "OnWorkflowSuccess"];
const PLAIN_GLOBALS: [&str; 10] = [
    "name",
    "namespace",
    "mainEntrypoint",
    "serviceAccountName",
    "uid",
    "status",
    "labels",
    "labels.json",
    "annotations",
    "annotations.json",
];

impl<'w> Checker<'w> {
    pub(super) fn check_subject(&mut self) {
        let workflow = self.as_submitted();
        let (metadata, spec) = (&workflow["metadata"], &workflow["spec"]);
        let kind = self.subject.kind;
        if kind != Kind::CronWorkflow && known(&metadata["name"]).is_some_and(|name| name.len() > LONGEST_OBJECT_NAME) {
            self.refuse(
                &metadata["name"],
                FaultKind::Name(Part::Object(kind), NameFault::TooLong(LONGEST_OBJECT_NAME)),
            );
        }
        self.check_hooks(&spec["hooks"]);
        self.check_settings(spec);
        self.check_empty_lists();

        let reference = &spec["workflowTemplateRef"];
        let owner = if reference.is_set() {
            self.exclusive(spec, &["workflowTemplateRef", "templates"]);
            self.require(reference, Part::Reference, &["name"]).then(|| self.find_owner(reference)).flatten()
        } else {
            self.check_names(spec["templates"].items(), Part::Template);
            Some(Owner { object: self.subject, is_subject: true })
        };
        let inherited = owner.filter(|owner| !owner.is_subject).map_or(Node::NULL, |owner| owner.object.spec());
        let arguments = merged_arguments(&spec["arguments"], &inherited["arguments"]);
        self.entered_by = reference["name"].place();
        self.check_spec_arguments(&arguments, owner.is_some());
        if let Some(owner) = owner {
            self.define_globals(&workflow, inherited, &arguments);
            self.check_templates(spec, owner, &arguments);
        }
    }

    /// The metadata and the spec of the Workflow that is validated.
    fn as_submitted(&self) -> Node {
        let object = &self.subject.node;
        let metadata = match self.subject.kind {
            Kind::CronWorkflow => {
                let mut metadata = object["spec"]["workflowMetadata"].clone().without("name");
                metadata.member_mut("labels").set(&argo_key("cron-workflow"), self.subject.name());
                metadata.member_mut("annotations").set(&argo_key("scheduled-time"), "");
                metadata
            }
            _ => object["metadata"].clone(),
        };
        let workflow = Node::map([("metadata", metadata), ("spec", self.subject.spec().clone())]);
        // The flags are meant for the workflows among the files, and for a template only where it runs by itself.
        let is_library = self.subject.kind.is_template() && self.world.has_several_subjects();
        if is_library { workflow } else { self.world.context.overrides.apply(&workflow) }
    }

    fn define_globals(&mut self, workflow: &Node, inherited: &Node, arguments: &Node) {
        let mut names = PLAIN_GLOBALS.map(str::to_owned).to_vec();
        let defaults = &self.world.config.settings["workflowDefaults"]["spec"];
        let extras = [&workflow["spec"], inherited, defaults].map(|spec| &spec["workflowMetadata"]);
        for metadata in extras.into_iter().chain([&workflow["metadata"]]) {
            for (field, group) in [("labels", "labels"), ("labelsFrom", "labels"), ("annotations", "annotations")] {
                names.extend(metadata[field].members().iter().map(|(key, _)| format!("{group}.{key}")));
            }
        }
        if !arguments["parameters"].items().is_empty() {
            names.extend(["parameters", "parameters.json"].map(str::to_owned));
        }
        for name in names {
            self.define_global(&name, None);
        }
        for parameter in arguments["parameters"].items() {
            self.define_global(&format!("parameters.{}", parameter["name"].str()), parameter["value"].if_set());
        }
        if let Some(priority) = workflow["spec"]["priority"].as_int() {
            self.define_global("priority", Some(&priority.to_string().into()));
        }
    }

    pub(super) fn define_global(&mut self, name: &str, value: Option<&Node>) {
        let value = value.cloned().unwrap_or_else(|| self.stand_in());
        self.globals.set(format!("workflow.{name}"), value);
    }

    /// The entrypoint comes first, then the exit handler, then all the rest.
    fn check_templates(&mut self, spec: &Node, owner: Owner<'w>, arguments: &Node) {
        let setting = |field| spec[field].if_set().or_else(|| owner.object.spec()[field].if_set());
        let is_template = self.subject.kind.is_template();
        let holder = spec["workflowTemplateRef"].if_set();
        match setting("entrypoint") {
            Some(_) if is_template && !spec["entrypoint"].is_set() => {}
            Some(name) if is_template => self.check_entry(owner, name, name, Inputs::StandIns),
            Some(name) => self.check_entry(owner, name, holder.unwrap_or(name), Inputs::Given(arguments)),
            None if is_template => {}
            None => _ = self.refuse(holder.unwrap_or(spec), FaultKind::Missing(Part::Spec, &["entrypoint"])),
        }
        if let Some(name) = setting("onExit") {
            self.define_global("failures", None);
            if owner.object.templates().flat_map(Template::output_artifacts).any(has_computed_global_name) {
                self.define_global("outputs.artifacts.*", None);
            }
            // Argo gives the exit handler none of the referenced template's arguments here.
            self.check_entry(owner, name, holder.unwrap_or(name), Inputs::Given(&spec["arguments"]));
        }
        let mut seen = HashSet::default();
        for template in owner.object.templates() {
            if template.name().is_empty() {
                self.check_names([template.0], Part::Template);
            } else if seen.insert(template.name()) {
                self.check_template(
                    &Callee { template: template.0.clone(), owner, is_inline: false },
                    Inputs::StandIns,
                );
            }
        }
    }

    fn check_entry(&mut self, owner: Owner<'w>, name: &Node, blamed: &Node, inputs: Inputs) {
        let Some(callee) = self.find_template(owner, name) else { return };
        if let Inputs::Given(arguments) = inputs {
            self.check_supply(blamed, &callee, arguments);
        }
        self.check_template(&callee, inputs);
    }

    pub(super) fn check_hooks(&mut self, hooks: &Node) {
        for (_, hook) in hooks.members().iter().filter(|(event, _)| &**event != "exit") {
            self.require(hook, Part::Hook, &["expression"]);
        }
    }

    /// Decoding drops an empty list, while the validator tells two of them from none.
    fn check_empty_lists(&mut self) {
        let written = &self.subject.written["spec"];
        let spec = written["workflowSpec"].if_set().unwrap_or(written);
        let is_empty = |node: &Node| matches!(&node.value, Value::List(items) if items.is_empty());
        for choices in spec["arguments"]["parameters"].items().iter().map(|parameter| &parameter["enum"]) {
            if is_empty(choices) {
                self.refuse(choices, FaultKind::Invalid(Expected::Choices));
            }
        }
        for template in spec["templates"].items().iter().filter(|template| is_empty(&template["steps"])) {
            if self.exclusive(template, KIND_FIELDS) {
                self.checked.insert((None, template["name"].str().to_owned()));
            }
        }
    }

    fn check_settings(&mut self, spec: &Node) {
        self.one_of(&spec["podGC"], "strategy", &POD_GC_STRATEGIES);
        self.check_selector(&spec["podGC"]["labelSelector"]);
        self.check_pod_resources(&spec["podResources"]);
        for plugin in spec["executorPlugins"].items() {
            self.require(plugin["metadata"].if_set().unwrap_or(plugin), Part::Plugin, &["name"]);
            let container = plugin["spec"]["sidecar"]["container"].if_set().unwrap_or(plugin);
            self.require(container, Part::Plugin, &["ports"]);
        }
    }

    fn check_selector(&mut self, selector: &Node) {
        let mut values = Vec::new();
        for (key, value) in selector["matchLabels"].members() {
            if !is_qualified_name(key) {
                self.refuse_key(&value.with_value(key.clone()), FaultKind::Invalid(Expected::LabelKey));
            }
            values.push(value);
        }
        for term in selector["matchExpressions"].items() {
            if self.require(term, Part::Selector, &["key"]) && !is_qualified_name(term["key"].str()) {
                self.refuse(&term["key"], FaultKind::Invalid(Expected::LabelKey));
            }
            self.require(term, Part::Selector, &["operator"]);
            self.one_of(term, "operator", &["In", "NotIn", "Exists", "DoesNotExist"]);
            match term["operator"].str() {
                "In" | "NotIn" => _ = self.require(term, Part::Selector, &["values"]),
                "Exists" | "DoesNotExist" if term["values"].is_set() => {
                    self.refuse_key(&term["values"], FaultKind::Forbidden("values", Part::Selector));
                }
                _ => {}
            }
            values.extend(term["values"].items());
        }
        for value in values.into_iter().filter(|value| known(value).is_some_and(|value| !is_label_value(value))) {
            self.refuse(value, FaultKind::Invalid(Expected::LabelValue));
        }
    }
}

/// With a `workflowTemplateRef`, the first argument of each name counts.
fn merged_arguments(own: &Node, inherited: &Node) -> Node {
    if !inherited.is_set() {
        return own.clone();
    }
    Node::map(["parameters", "artifacts"].map(|field| {
        let mut seen = HashSet::default();
        let all = own[field].items().iter().chain(inherited[field].items());
        (field, Node::list(all.filter(|argument| seen.insert(argument["name"].str())).cloned()))
    }))
}
