//! The validator and both walks make the same pass over a template. Over a long list, the first makes it for all.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use foldhash::HashMap;

use super::{Bindings, Strictness, Substitution, TagFault};
use crate::value::{Node, Pass};

/// A shorter list is not worth remembering.
const SHORTEST: usize = 32;
const KEPT: usize = 8;

/// The costliest passes over long lists. A clone shares them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Memo(Rc<RefCell<Vec<Remembered>>>);

#[derive(Debug)]
struct Remembered {
    list: Node,
    pass: Pass,
    asked: Asked,
    work: usize,
    changed: Option<Node>,
}

/// All that a pass has learnt from its scope.
#[derive(Debug, Default)]
pub(super) struct Asked {
    answers: RefCell<HashMap<Rc<str>, Answer>>,
    /// An expression may search the scope, and dialects differ over it.
    has_expression: Cell<bool>,
}

#[derive(Debug)]
enum Answer {
    Value(Node),
    Missing { is_open: bool },
}

impl Asked {
    pub(super) fn note_variable(&self, name: &str, scope: &dyn Bindings) {
        let mut answers = self.answers.borrow_mut();
        if !answers.contains_key(name) {
            let missing = || Answer::Missing { is_open: scope.is_open(name) };
            answers.insert(name.into(), scope.get(name).cloned().map_or_else(missing, Answer::Value));
        }
    }

    pub(super) fn note_expression(&self) {
        self.has_expression.set(true);
    }

    fn holds_in(&self, scope: &dyn Bindings) -> bool {
        self.answers.borrow().iter().all(|(name, answer)| match (answer, scope.get(name)) {
            (Answer::Value(then), Some(now)) => then.shares_all_with(now),
            (Answer::Missing { is_open }, None) => *is_open == scope.is_open(name),
            _ => false,
        })
    }
}

impl Memo {
    fn keep(&self, remembered: Remembered) {
        let mut kept = self.0.borrow_mut();
        let at = kept.partition_point(|other| other.work > remembered.work);
        kept.insert(at, remembered);
        kept.truncate(KEPT);
    }
}

impl Substitution<'_> {
    /// The pass over a list, which counts as the same work whether it is remembered or not.
    pub(super) fn remembered_list(&self, list: &Node) -> Result<Option<Node>, Box<TagFault>> {
        let Self { evaluator, pass, scope, strictness, asked } = *self;
        if list.items().len() < SHORTEST || strictness != Strictness::None || asked.is_some() {
            return self.list(list);
        }
        let fits = |it: &&Remembered| {
            it.pass == pass
                && it.list.shares_all_with(list)
                && evaluator.can_afford(it.work)
                && it.asked.holds_in(scope)
        };
        if let Some(remembered) = evaluator.memo.0.borrow().iter().find(fits) {
            evaluator.spend(remembered.work);
            return Ok(remembered.changed.clone());
        }
        let (asked, spent) = (Asked::default(), evaluator.spent());
        let changed = Substitution { asked: Some(&asked), ..*self }.list(list)?;
        if !asked.has_expression.get() && evaluator.can_afford(0) {
            let work = evaluator.spent() - spent;
            evaluator.memo.keep(Remembered { list: list.clone(), pass, asked, work, changed: changed.clone() });
        }
        Ok(changed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::tags::{Dialect, Evaluator, Table};
    use crate::value::Layer;

    /// The list after the pass, and the work that it took.
    fn pass(memo: &Memo, list: &Node, scope: &Table) -> (Node, usize) {
        let evaluator = Evaluator::new(Dialect { strict: true, guards: true }).sharing(memo);
        (evaluator.pass(Pass::TemplateGlobals, scope).apply(list).unwrap(), evaluator.spent())
    }

    #[test]
    fn a_pass_is_made_again_only_if_it_would_learn_something_else() {
        let (memo, list) = (Memo::default(), Node::list(["{{a}} {{b.c}}"; SHORTEST]));
        let scope = Table::default().with("a", "one");
        let (first, work) = pass(&memo, &list, &scope);
        let (again, work_again) = pass(&memo, &list, &scope.clone().with("unread", "two"));
        assert!(again.shares_all_with(&first));
        assert_eq!(work_again, work);

        let mut open = scope.clone();
        open.open("b");
        for (scope, text) in [
            (scope.clone().with("a", "two"), "two {{b.c}}"),
            (scope.clone().with("a", Node::new("one", Layer::Submission)), "one {{b.c}}"),
            (scope.clone().with("b.c", "two"), "one two"),
            (Table::default(), "{{a}} {{b.c}}"),
            (open, "one ⟦b.c⟧"),
        ] {
            let (other, _) = pass(&memo, &list, &scope);
            assert!(!other.shares_all_with(&first));
            assert_eq!(other.items()[0].as_text().unwrap().to_string(), text);
        }
    }

    #[test]
    fn an_expression_is_evaluated_each_time() {
        let (memo, list) = (Memo::default(), Node::list(["{{= len(a) }}"; SHORTEST]));
        let scope = Table::default().with("a.one", "");
        assert_eq!(pass(&memo, &list, &scope).0.items()[0].str(), "1");
        assert_eq!(pass(&memo, &list, &scope.with("a.two", "")).0.items()[0].str(), "2");
    }
}
