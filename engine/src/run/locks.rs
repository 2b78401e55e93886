//! `synchronization`.

use super::Fault;
use super::node::NodeIndex;
use super::walk::Walk;
use crate::bind::config_map_value;
use crate::value::Node;

impl Walk<'_> {
    /// A semaphore's size must be in its ConfigMap. Waiting for a lock changes no node.
    pub(super) fn check_locks(&mut self, holder: &Node, node: Option<NodeIndex>) -> Result<(), Fault> {
        let locks = &holder["synchronization"];
        for semaphore in locks["semaphores"].items().iter().chain(locks["semaphore"].if_set()) {
            let Some(selector) = semaphore["configMapKeyRef"].if_set() else { continue };
            let (namespace, mut unseen) =
                (semaphore["namespace"].if_set().map_or(self.workflow.namespace(), Node::str), Vec::new());
            let size = config_map_value(self.world, namespace, selector, &mut unseen).map_err(Fault::ConfigMap)?;
            self.nodes.record_unseen(node, unseen);
            if size.as_int().is_none() && !size.has_holes() {
                return Err(Fault::NotANumber(size));
            }
        }
        Ok(())
    }
}
