use super::Part;
use super::calls::Callee;
use super::checker::Checker;
use super::scope::{Scope, Sibling, input_names, item_names};
use crate::model::Template;

impl<'w> Checker<'w> {
    pub(super) fn check_steps<'a>(&mut self, caller: &Callee<'w>, scope: &mut Scope<'a>)
    where
        'w: 'a,
    {
        let template = scope.template;
        self.check_names(template.calls().map(|step| step.0), Part::Step);
        for step in template.calls() {
            let target = self.check_call(caller, step, Part::Step);
            self.check_hooks(&step["hooks"]);

            // An exit hook may read its own step's outputs, and so then may the whole step.
            let has_exit_hook = step["onExit"].is_set() || step["hooks"]["exit"].is_set();
            if has_exit_hook {
                self.export_globals(&target);
            }
            scope.add_sibling(Sibling { call: step, target: has_exit_hook.then(|| target.clone()), has_status: true });
            // The keys of one step's items stay in scope for the later ones.
            scope.add(item_names(step));
            let inline_inputs = scope.add(input_names(Template(&step["inline"])));
            self.check_tags(&step, scope);
            self.check_closed(&step);
            scope.remove(&inline_inputs);

            self.export_globals(&target);
            scope.add_sibling(Sibling { call: step, target: Some(target), has_status: true });
        }
    }
}
