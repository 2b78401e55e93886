//! What the controller prepares at each reconcile: the effective spec and the global variables.

use std::mem;
use std::rc::Rc;

use super::Fault;
use super::globals::{constants, globals};
use super::node::Nodes;
use super::spec::effective_spec;
use super::workflow::Workflow;
use crate::bind::NotVisible;
use crate::lang::expr::{Notation, Outcome};
use crate::lang::tags::{Evaluator, Table};
use crate::model::names::is_label_value;
use crate::model::{Kind, Lookup, Type, World, template_label, without_emptied};
use crate::pod::{Common, Repository};
use crate::value::{Node, Pass};

/// Each reconcile halves the nesting of the saved parameters, so this many settle any that ever do.
const RECONCILES_TO_SETTLE: usize = 6;

#[derive(Debug)]
pub(super) struct Plan {
    /// `None` for a workflow that is submitted suspended, whose first reconcile creates nothing.
    pub first: Option<Reconcile>,
    /// Any reconcile after the parameters have settled.
    pub later: Reconcile,
    /// The spec before any substitution.
    pub written: Node,
    pub repository: Repository,
    pub common: Common,
}

#[derive(Debug)]
pub(super) struct Reconcile {
    pub is_first: bool,
    pub spec: Node,
    pub globals: Rc<Table>,
    /// `spec.volumes`, and a volume for each claim.
    pub volumes: Node,
}

impl Plan {
    /// `None` if the referenced template is out of reach.
    pub(super) fn new(
        world: &World,
        evaluator: &Evaluator,
        workflow: &Workflow,
        nodes: &mut Nodes,
    ) -> Result<Option<Self>, Fault> {
        let reference = &workflow.spec["workflowTemplateRef"];
        let kind = Kind::referenced_by(reference);
        if reference.is_set() && workflow.referenced.is_none() {
            let found = world.catalog.find(kind, workflow.namespace(), reference["name"].str());
            if matches!(found, Lookup::Absent) && !reference.has_holes() {
                return Err(Fault::MissingTemplate(reference["name"].clone()));
            }
            nodes.record_unseen(None, vec![NotVisible { kind, name: reference["name"].clone() }]);
            return Ok(None);
        }
        let written = effective_spec(world, workflow)?;
        let (constants, metadata) = (constants(workflow.created), initial_metadata(world, workflow));
        let mut planner = Planner { world, evaluator, workflow, constants, metadata, unseen: Vec::new() };

        let first = planner.first(&written)?;
        let later = if reference.is_set() { planner.reconcile(&written)? } else { planner.settle(&first.spec)? };
        let repository =
            Repository::resolve(world, workflow.namespace(), &first.spec["artifactRepositoryRef"], &mut planner.unseen);
        nodes.record_unseen(None, planner.unseen);
        let first = (!workflow.spec["suspend"].is_true()).then_some(first);
        let common = Common::new(world, &workflow.metadata);
        Ok(Some(Self { first, later, written, common, repository: repository.map_err(Fault::Repository)? }))
    }
}

fn initial_metadata(world: &World, workflow: &Workflow) -> Node {
    let mut metadata = workflow.metadata.clone();
    for key in ["labels", "annotations"] {
        let mut merged = world.config.settings["workflowDefaults"]["metadata"][key].clone();
        merged.overlay(&metadata[key]);
        metadata.set(key, merged);
    }
    if let Some(template) = &workflow.referenced {
        metadata.member_mut("labels").set(&template_label(template.kind), template.name());
    }
    metadata
}

struct Planner<'a> {
    world: &'a World,
    evaluator: &'a Evaluator,
    workflow: &'a Workflow,
    constants: Table,
    metadata: Node,
    unseen: Vec<NotVisible>,
}

impl Planner<'_> {
    /// The variables come from the spec as it is saved, and only then is the spec substituted.
    fn reconcile(&mut self, saved: &Node) -> Result<Reconcile, Fault> {
        let globals = globals(self.world, self.workflow, &self.constants, &self.metadata, saved, &mut self.unseen)
            .map_err(Fault::ConfigMap)?;
        let spec = self.substitute_spec(saved, &globals)?;
        let globals =
            globals.with("workflow.status", "Running").with("workflow.duration", Node::unknown("workflow.duration"));
        let mut volumes = self.evaluator.pass(Pass::Volumes, &globals).apply(&saved["volumes"])?;
        for claim in spec["volumeClaimTemplates"].items() {
            volumes.items_mut().push(self.claim_volume(claim)?);
        }
        Ok(Reconcile { is_first: false, spec, globals: Rc::new(globals), volumes })
    }

    fn first(&mut self, written: &Node) -> Result<Reconcile, Fault> {
        let mut first = self.reconcile(written)?;
        let globals = Rc::make_mut(&mut first.globals);
        globals.set("workflow.status", "");
        let given = &first.spec["workflowMetadata"];
        let mut updated = Table::default();
        let mut labels = given["labels"].clone();
        for (name, source) in given["labelsFrom"].members() {
            let evaluation = self.evaluator.evaluate_field(&source["expression"], globals, Notation::Json)?;
            let value =
                evaluation.text().filter(|_| matches!(evaluation.outcome, Outcome::Text(_) | Outcome::Unknown(_)));
            labels.set(
                name,
                source["expression"]
                    .with_value(value.ok_or_else(|| Fault::InvalidLabel(source["expression"].clone()))?),
            );
        }
        if let Some((_, value)) =
            labels.members().iter().find(|(_, value)| !value.has_holes() && !is_label_value(value.str()))
        {
            return Err(Fault::InvalidLabel(value.clone()));
        }
        for (key, values) in [("labels", &labels), ("annotations", &given["annotations"])] {
            for (name, value) in values.members() {
                self.metadata.member_mut(key).set(name, value.clone());
                updated.set(format!("workflow.{key}.{name}"), value.clone());
                globals.set(format!("workflow.{key}.{name}"), value.clone());
            }
        }
        let spec = if given.is_set() { self.substitute_spec(&first.spec, &updated)? } else { first.spec.clone() };
        Ok(Reconcile { is_first: true, spec, ..first })
    }

    /// Without a reference the substituted spec is saved, so each reconcile starts from flatter parameters.
    fn settle(&mut self, saved: &Node) -> Result<Reconcile, Fault> {
        let (mut saved, mut before) = (saved.clone(), Node::default());
        for _ in 0..RECONCILES_TO_SETTLE {
            let reconcile = self.reconcile(&saved)?;
            if reconcile.spec == saved || self.evaluator.is_exhausted() {
                return Ok(reconcile);
            }
            before = mem::replace(&mut saved, reconcile.spec);
        }
        // What still changes refers to itself, and its value depends on the number of reconciles.
        for parameter in saved.member_mut("arguments").member_mut("parameters").items_mut() {
            if before["arguments"]["parameters"].named(parameter["name"].str()) != Some(parameter) {
                parameter.set(
                    "value",
                    parameter["value"].with_value(Node::unknown("a parameter that contains itself").value),
                );
            }
        }
        self.reconcile(&saved)
    }

    fn substitute_spec(&self, spec: &Node, variables: &Table) -> Result<Node, Fault> {
        let rest = self.evaluator.pass(Pass::Spec, variables).apply(&spec.clone().without("templates"))?;
        Ok(without_emptied(rest, Type::WORKFLOW_SPEC).with("templates", spec["templates"].clone()))
    }

    fn claim_volume(&self, claim: &Node) -> Result<Node, Fault> {
        let (name, spec) = (&claim["metadata"]["name"], &claim["spec"]);
        let needs = [
            ("metadata.name", name),
            ("spec.accessModes", &spec["accessModes"]),
            ("spec.resources.requests.storage", &spec["resources"]["requests"]["storage"]),
        ];
        if let Some(&(lacks, _)) = needs.iter().find(|(_, value)| !value.is_set()) {
            return Err(Fault::IncompleteClaim { claim: claim.clone(), lacks });
        }
        let source = Node::map([("claimName", name.with_value(format!("{}-{}", self.workflow.name(), name.str())))]);
        Ok(Node::map([("name", name.clone()), ("persistentVolumeClaim", source)]))
    }
}
