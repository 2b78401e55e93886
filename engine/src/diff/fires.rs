//! What is compared of a CronWorkflow's timing.

use chrono::SecondsFormat;
use itertools::Itertools;

use crate::model::{Object, World};
use crate::schedule::{Cron, Fire};
use crate::value::Node;

const COMPARED: usize = 1_000;
const SHOWN: usize = 3;

/// The settings, with `schedule` spelt as `schedules`.
pub(super) fn settings(object: &Object) -> Node {
    let schedules = Node::list(Cron::alone(object).entries.iter().map(|entry| entry.source.clone()));
    let spec = object.node["spec"].clone().without("workflowSpec").without("schedule");
    Node::map([("spec", spec.with("schedules", schedules))])
}

/// The next fires of each side, from the first that differs.
pub(super) fn fires(sides: [(&Object, &World); 2]) -> [Node; 2] {
    let [old, new] = sides.map(|(object, world)| Cron::new(object, world).forecast(world.context.now, COMPARED).fires);
    let alike = old.iter().zip(&new).take_while(|(old, new)| old.at == new.at).count();
    let instant = |fire: &Fire| fire.at.to_rfc3339_opts(SecondsFormat::Secs, true);
    [old, new]
        .map(|fires| Node::map([("fires", Node::list(fires[alike..].iter().take(SHOWN).map(instant).collect_vec()))]))
}
