//! Calling a template: finding it, giving it its inputs, and running it as its kind demands.

use std::rc::Rc;

use memchr::memmem::Finder;

use super::library::{self, Found};
use super::node::NodeIndex;
use super::outcome::Outcome;
use super::walk::{Boundary, Site, Walk};
use super::{Doubt, Fault, NodeKind, Phase};
use crate::bind::{Binder, substitute_template};
use crate::lang::tags::{Scope, Table};
use crate::model::{Difference, Template, TemplateKind};
use crate::pod::{Retry, pod_name};
use crate::sort;
use crate::value::Node;

/// The controller gives up on templates that are nested this deeply.
const MAX_DEPTH: usize = 100;

pub(super) struct Invocation<'a> {
    /// The node's name.
    pub name: &'a str,
    pub call: &'a Node,
    pub arguments: Node,
    /// `steps.name` or `tasks.name`, and its value.
    pub caller: (&'static str, &'a str),
}

impl<'a> Invocation<'a> {
    /// The entrypoint and the hooks are called as by a step without a name.
    pub(super) fn of_hook(name: &'a str, call: &'a Node, arguments: Node) -> Self {
        Self { name, call, arguments, caller: ("steps.name", "") }
    }
}

/// A template that is ready to run.
pub(super) struct Resolved<'a> {
    pub call: &'a Node,
    /// With its inputs bound and substituted.
    pub template: Node,
    /// As it was found.
    pub written: &'a Node,
    pub kind: TemplateKind,
}

impl Walk<'_> {
    pub(super) fn invoke(&mut self, invocation: &Invocation, site: &Site) -> Outcome {
        let &Invocation { name, call, .. } = invocation;
        if let Some(outcome) = self.nodes.ended(name) {
            return outcome;
        }
        if self.must_wait(site) {
            return Outcome::unfinished(None, &site.at);
        }
        if self.has_no_room_for(name) {
            return self.truncate(call, site);
        }
        if site.boundary.as_ref().is_some_and(|boundary| !boundary.template.is_set())
            && !self.world.has(Difference::InlineParents)
        {
            self.nodes.record_in_doubt(site.parent, site.doubt.clone(), Fault::ChildOfInline(call.clone()));
            return Outcome { aborts: true, ..Outcome::new(None, Phase::Error, &site.at) };
        }
        self.try_invoke(invocation, site).unwrap_or_else(|fault| self.fail_to_start(name, fault, call, site))
    }

    /// Whether it is left for a reconcile after the first.
    fn must_wait(&self, site: &Site) -> bool {
        let limit = self.reconcile.spec["parallelism"].as_int().and_then(|limit| usize::try_from(limit).ok());
        self.reconcile.is_first && (site.at.tick > 0 || limit.is_some_and(|limit| self.pods_started >= limit))
    }

    fn try_invoke(&mut self, invocation: &Invocation, site: &Site) -> Result<Outcome, Fault> {
        let (&Invocation { name, call, .. }, spec) = (invocation, &self.reconcile.spec);
        if site.boundaries().count() + 1 >= MAX_DEPTH {
            return Ok(Outcome { aborts: false, ..self.fail_to_start(name, Fault::TooDeep(call.clone()), call, site) });
        }
        let (written, owner) = match library::look_up(self.world, self.workflow.namespace(), spec, &site.owner, call)? {
            Found::Template { template, owner } => (template, owner),
            Found::Nothing(unseen) => {
                let outcome = self.placeholder(name, Doubt::OutOfReach, call, site);
                self.nodes.record_unseen(outcome.node, unseen.into_iter().collect());
                return Ok(outcome);
            }
        };
        self.evaluator.spend(owner.as_ref().map_or(spec, |owner| owner.spec())["templates"].items().len());
        let kind = Template(&written).kind().filter(|kind| kind.calls_others() || !self.is_refused(&written));
        let Some(kind) = kind else { return Ok(self.placeholder(name, Doubt::Refused, call, site)) };
        let is_same = |boundary: &Boundary| {
            boundary.template.origin.span().is_some_and(|span| Some(span) == written.origin.span())
        };
        if site.doubt.as_ref().is_some_and(Doubt::is_of_existence) && site.boundaries().any(is_same) {
            return Ok(self.placeholder(name, Doubt::Recursion, call, site));
        }

        let template = library::with_defaults(Template(&written), &spec["templateDefaults"])?;
        let binder = Binder {
            world: self.world,
            evaluator: self.evaluator,
            namespace: self.workflow.namespace(),
            globals: &*site.globals,
        };
        let bound = binder.bind(Template(&template), &invocation.arguments).map_err(Fault::Bind)?;
        self.nodes.record_unseen(site.parent, bound.unseen);

        let is_retried = template["retryStrategy"].is_set() || spec["retryStrategy"].is_set();
        let locals = Table::default().with("node.name", name).with(invocation.caller.0, invocation.caller.1);
        let locals = if is_retried { locals } else { self.with_pod_name(locals, name, &template) };
        let template = self.substitute(&bound.template, &locals, site)?;
        self.observe_template(name, &template, &locals, site);
        self.check_locks(&template, site.parent)?;

        let (resolved, site) = (Resolved { call, template, written: &written, kind }, Site { owner, ..site.clone() });
        self.memoized(name, &resolved, &site, |walk, site| {
            if is_retried {
                walk.retry(name, &resolved, site)
            } else {
                walk.execute(name, &resolved, Retry::default(), site)
            }
        })
    }

    pub(super) fn with_pod_name(&self, locals: Table, name: &str, template: &Node) -> Table {
        if !Template(template).kind().is_some_and(TemplateKind::makes_a_pod) {
            return locals;
        }
        locals.with("pod.name", pod_name(self.workflow.name(), name, template["name"].str()))
    }

    pub(super) fn substitute(&self, template: &Node, locals: &Table, site: &Site) -> Result<Node, Fault> {
        // The controller substitutes a steps or DAG template anew for each step, so those see the
        // global outputs as they are by then. Leaving them to the step's own pass has that effect.
        let mut reads_exports = false;
        for body in ["steps", "dag"].iter().filter_map(|key| template.get(key)).filter(|_| !site.at.exports.is_empty())
        {
            let exports = Finder::new("workflow.outputs");
            body.each_text(&mut |text| reads_exports |= exports.find(text.str().as_bytes()).is_some());
        }
        let nothing = Table::default();
        let scope = Scope(&[&*site.globals, if reads_exports { &nothing } else { &*site.at.exports }, locals]);
        Ok(substitute_template(template, &scope, self.evaluator, self.world.context.version)?)
    }

    /// Runs a template once.
    pub(super) fn execute(&mut self, name: &str, resolved: &Resolved, retry: Retry, site: &Site) -> Outcome {
        let is_new = self.nodes.find(name).is_none();
        let index = self.open_for(name, node_kind(resolved.kind), resolved, site);
        let outcome = match resolved.kind {
            TemplateKind::Steps => self.steps(index, Template(&resolved.template), &enter(index, resolved, site)),
            TemplateKind::Dag => self.dag(index, Template(&resolved.template), &enter(index, resolved, site)),
            _ if is_new => self.start_leaf(index, retry, site),
            _ => self.finish_leaf(index, site),
        };
        self.nodes.end(index, Outcome { node: Some(index), ..outcome })
    }

    /// Opens a node that records its template's inputs.
    pub(super) fn open_for(&mut self, name: &str, kind: NodeKind, resolved: &Resolved, site: &Site) -> NodeIndex {
        let index = self.open(name, kind, resolved.call, site);
        if !self.nodes[index].template.is_set() {
            self.nodes[index].template = resolved.template.clone();
        }
        index
    }
}

/// The site of the steps or tasks of a template.
fn enter(index: NodeIndex, resolved: &Resolved, site: &Site) -> Site {
    let template = if resolved.call["inline"].is_set() { Node::default() } else { resolved.written.clone() };
    let boundary =
        Boundary { read_results: read_results(&template, resolved.kind), template, outer: site.boundary.clone() };
    Site { boundary: Some(Rc::new(boundary)), ..site.inside(index) }
}

/// The controller looks for these two spellings in the template's text, and for no other.
fn read_results(template: &Node, kind: TemplateKind) -> Vec<String> {
    let result = Finder::new(".outputs.result");
    let prefix = if kind == TemplateKind::Dag { "tasks" } else { "steps" };
    let mut names = Vec::new();
    template.each_text(&mut |text| {
        for at in result.find_iter(text.str().as_bytes()) {
            let before = &text.str()[..at];
            let split =
                before.strip_suffix("']").map_or_else(|| before.rsplit_once('.'), |before| before.rsplit_once("['"));
            names.extend(split.filter(|(holder, _)| holder.ends_with(prefix)).map(|(_, name)| name.to_owned()));
        }
    });
    sort::by(&mut names, Ord::cmp);
    names
}

pub(super) fn node_kind(kind: TemplateKind) -> NodeKind {
    match kind {
        TemplateKind::Steps => NodeKind::Steps,
        TemplateKind::Dag => NodeKind::Dag,
        TemplateKind::Suspend => NodeKind::Suspend,
        TemplateKind::Http => NodeKind::Http,
        TemplateKind::Plugin => NodeKind::Plugin,
        _ => NodeKind::Pod,
    }
}
