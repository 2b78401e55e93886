//! Where the preview has taken from the files what the cluster will take from itself.

use foresail_engine::model::{CONTROLLER_CONFIG_MAP, Key, Kind, Object, World};
use foresail_engine::sort;
use foresail_engine::stored::edits;
use foresail_engine::submission::submitted;
use foresail_engine::value::Node;
use foresail_protocol::Drift;

use crate::cluster::as_stored;
use crate::previewed::Previewed;
use crate::subjects;
use crate::view::View;

pub(crate) fn drift(previewed: &Previewed, is_run: bool) -> Vec<Drift> {
    let View { world, run, .. } = previewed.selected();
    let config = world.config.namespace.iter().map(|namespace| Kind::ConfigMap.key(namespace, CONTROLLER_CONFIG_MAP));
    // One that is being stored is the cluster's from then on.
    let is_looked_up = |key: &Key| *key != run.subject.key() || is_run && key.0.is_template();
    // The default class is not looked up by name.
    let classes = run.nodes.iter().filter_map(|node| node.pod.as_ref()?["spec"].get("priorityClassName"));
    let classes = classes.map(|name| Kind::PriorityClass.key("", name.str()));
    let keys = sort::distinct(previewed.sought.iter().cloned().chain(config).chain(classes).filter(is_looked_up));
    let used = keys.iter().filter_map(|(kind, namespace, name)| world.catalog.find(*kind, namespace, name).found());
    let drift = |object: &Object| {
        let can_apply = object.kind.is_template() && world.context.checks(object.yaml.span.file);
        let sentence = format!("`{}` {}", object.id(), difference(object, world)?);
        Some(Drift { subject: can_apply.then(|| subjects::key_of(world, object)), sentence })
    };
    used.filter_map(|object| drift(object)).collect()
}

fn difference(object: &Object, world: &World) -> Option<&'static str> {
    let context = &world.context;
    let Some(live) = as_stored(object, world) else {
        if context.absent.contains(&object.key()) || context.listed.contains(&object.kind) {
            return Some("is not in the cluster.");
        }
        // A setting is read only with a kubeconfig, and the files are the usual way to give one.
        return object.kind.is_template().then_some("could not be read from the cluster, and may differ there.");
    };
    let differs = if object.kind.is_template() {
        edits(&live.written, &submitted(object, world), context.version)
            .iter()
            .any(|edit| edit.path.starts_with("spec"))
    } else {
        settings(&object.node) != settings(&live.node)
    };
    differs.then_some("differs from the cluster's.")
}

/// Of a ConfigMap or a PriorityClass, all that a pod can depend on.
fn settings(object: &Node) -> impl PartialEq {
    (&object["data"], &object["value"], object["globalDefault"].is_true(), object["preemptionPolicy"].str() == "Never")
}
