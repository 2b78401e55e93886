use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Type, Value};
use crate::lang::expr::error::{Fallible, Fault};

/// Clones share their entries, as Go's maps do: Sprig changes maps in place.
#[derive(Clone, Debug)]
pub(crate) struct Map {
    pub(crate) ty: Type,
    entries: Rc<RefCell<BTreeMap<Key, Value>>>,
}

/// Ordered as Go prints keys.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Nil,
    Bool(bool),
    Integer(Type, i64),
    /// The bits, as a signed size.
    Float(i64),
    Text(Rc<str>),
}

impl Map {
    pub(crate) fn new(ty: Type, entries: impl IntoIterator<Item = (Rc<str>, Value)>) -> Self {
        let map = Self::empty(ty);
        entries.into_iter().for_each(|(key, value)| map.put(Key::Text(key), value));
        map
    }

    pub(crate) fn empty(ty: Type) -> Self {
        Self { ty, entries: Rc::default() }
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.borrow().len()
    }

    pub(crate) fn get(&self, key: &str) -> Option<Value> {
        self.entries.borrow().get(&Key::Text(key.into())).cloned()
    }

    /// Nil stands for the empty string where keys are strings.
    pub(crate) fn look_up(&self, key: &Value) -> Fallible<Option<Value>> {
        match (self.ty.key(), key) {
            (Type::Text, Value::Nil) => Ok(self.get("")),
            _ => Ok(self.entries.borrow().get(&self.key(key)?).cloned()),
        }
    }

    pub(crate) fn insert(&self, key: &Value, value: Value) -> Fallible<()> {
        self.key(key).map(|key| self.put(key, value))
    }

    pub(crate) fn remove(&self, key: &str) {
        self.entries.borrow_mut().remove(&Key::Text(key.into()));
    }

    pub(crate) fn clear(&self) {
        self.entries.take();
    }

    /// A map with the same entries that does not share them.
    pub(crate) fn copy(&self) -> Self {
        Self { ty: self.ty, entries: Rc::new((*self.entries).clone()) }
    }

    pub(crate) fn entries(&self) -> Vec<(Value, Value)> {
        self.entries.borrow().iter().map(|(key, value)| (key.value(), value.clone())).collect()
    }

    pub(crate) fn keys(&self) -> Vec<Value> {
        self.entries.borrow().keys().map(Key::value).collect()
    }

    pub(crate) fn values(&self) -> Vec<Value> {
        self.entries.borrow().values().cloned().collect()
    }

    fn put(&self, key: Key, value: Value) {
        self.entries.borrow_mut().insert(key, value);
    }

    fn key(&self, key: &Value) -> Fallible<Key> {
        match key {
            Value::Text(text) => Ok(Key::Text(text.clone())),
            _ if self.ty.key() == Type::Text => key.is_not(Type::Text),
            Value::Nil => Ok(Key::Nil),
            Value::Bool(truth) => Ok(Key::Bool(*truth)),
            Value::Int(number) | Value::Integer(_, number) => Ok(Key::Integer(key.ty(), *number)),
            Value::Float(number) if !number.is_nan() => {
                let size = number.abs().to_bits().cast_signed();
                Ok(Key::Float(if *number < 0.0 { -size } else { size }))
            }
            Value::List(_) | Value::Map(_) | Value::Function(_) => {
                Err(Fault::Type(format!("{} cannot be a key", key.ty())))
            }
            _ => Err(Fault::Unpredictable),
        }
    }
}

impl Key {
    fn value(&self) -> Value {
        match *self {
            Self::Nil => Value::Nil,
            Self::Bool(truth) => Value::Bool(truth),
            Self::Integer(Type::Int, number) => Value::Int(number),
            Self::Integer(ty, number) => Value::Integer(ty, number),
            Self::Float(bits) => {
                let size = f64::from_bits(bits.unsigned_abs());
                Value::Float(if bits < 0 { -size } else { size })
            }
            Self::Text(ref text) => Value::Text(text.clone()),
        }
    }
}
