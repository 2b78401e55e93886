use std::collections::BTreeSet;
use std::rc::Rc;

use super::{Type, Value};

#[derive(Debug)]
pub(crate) struct Unknown {
    pub(crate) sources: BTreeSet<Rc<str>>,
    /// The type that the value is certain to have, or `Any`.
    pub(crate) ty: Type,
    /// The list that this is in some order, if only the order is unknown.
    shuffled: Option<Value>,
}

impl Unknown {
    pub(crate) fn new(source: Rc<str>, ty: Type) -> Self {
        Self { sources: [source].into(), ty, shuffled: None }
    }

    /// An unknown that depends on all those among `values`, if there are any.
    pub(crate) fn among<'a>(values: impl IntoIterator<Item = &'a Value>, ty: Type) -> Option<Self> {
        let mut sources = BTreeSet::new();
        for value in values {
            if let Value::Unknown(unknown) = value {
                sources.extend(unknown.sources.iter().cloned());
            }
        }
        (!sources.is_empty()).then_some(Self { sources, ty, shuffled: None })
    }

    /// The items of `list`, in an order that depends on the same sources as this.
    pub(crate) fn shuffle(&self, list: Value) -> Value {
        let is_one_order = |items: &[Value]| items.windows(2).all(|pair| super::compare::identical(&pair[0], &pair[1]));
        if list.is_unknown() || list.items().is_ok_and(is_one_order) {
            return list;
        }
        Self { sources: self.sources.clone(), ty: list.ty(), shuffled: Some(list) }.into()
    }
}

impl Value {
    /// The value for a use in which the order of its items plays no part.
    pub(crate) fn in_any_order(&self) -> &Self {
        match self {
            Self::Unknown(unknown) => unknown.shuffled.as_ref().unwrap_or(self),
            _ => self,
        }
    }
}
