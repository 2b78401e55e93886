//! The names that an expression can see, read only as they are asked for.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::error::{Fallible, Fault};
use super::library::{ARGO, SPRIG};
use super::value::{MAX_DEPTH, Map, Type, Unknown, Value};
use super::{Functions, Variable, Variables};
use crate::time::{Location, Moment};

pub(super) struct Environment<'a> {
    variables: &'a dyn Variables,
    functions: Functions,
    /// Tables that were read whole. Sprig may since have changed them in place.
    opened: BTreeMap<Rc<str>, Map>,
}

impl<'a> Environment<'a> {
    pub(super) fn new(variables: &'a dyn Variables, functions: Functions) -> Self {
        Self { variables, functions, opened: BTreeMap::new() }
    }

    /// The entry `key` of the table at `prefix`, which is empty for the root.
    pub(super) fn get(&self, prefix: &str, key: &str) -> Option<Value> {
        if let Some(map) = self.opened.get(prefix) {
            return map.get(key);
        }
        let path = if prefix.is_empty() { key.to_owned() } else { [prefix, ".", key].concat() };
        if key.is_empty() || key.contains('.') {
            return None;
        }
        if self.functions.defines(&path) {
            let library = if prefix.is_empty() { &ARGO } else { &SPRIG };
            let function = library.find(key).map(|function| Value::function(function, &path, None));
            return function.or_else(|| Some(Value::Table(path.into())));
        }
        // A name with children loses its own value.
        if self.variables.has_children(&path) {
            return Some(Value::Table(path.into()));
        }
        Some(match self.variables.get(&path)? {
            Variable::Text(text) => Value::Text(text),
            Variable::Int(number) => Value::Int(number),
            Variable::Time(instant) => Moment { instant, location: Location::UTC }.into(),
            Variable::Nil => Value::Nil,
            Variable::Unknown(source) => Unknown::new(source, Type::Text).into(),
        })
    }

    /// Reads a table whole. Any other value is returned as it is.
    pub(super) fn open(&mut self, value: Value) -> Fallible<Value> {
        let Value::Table(prefix) = value else { return Ok(value) };
        if let Some(map) = self.opened.get(&prefix) {
            return Ok(Value::Map(map.clone()));
        }
        if prefix.matches('.').count() > MAX_DEPTH {
            return Err(Fault::TooLarge);
        }
        let keys = self.keys(&prefix);
        let values = keys.iter().map(|key| self.open(self.get(&prefix, key).unwrap_or(Value::Nil)));
        let values = values.collect::<Fallible<Vec<_>>>()?;
        if let Some(unknown) = Unknown::among(&values, Type::Map) {
            return Ok(unknown.into());
        }
        let map = Map::new(Type::Map, keys.into_iter().map(Rc::from).zip(values));
        self.opened.insert(prefix, map.clone());
        Ok(Value::Map(map))
    }

    fn keys(&self, prefix: &str) -> Vec<String> {
        let mut keys = self.variables.children(prefix);
        match (self.functions, prefix) {
            (Functions::Argo, "") => keys.extend(ARGO.names().chain(["sprig"]).map(str::to_owned)),
            (Functions::Argo, "sprig") => keys.extend(SPRIG.names().map(str::to_owned)),
            _ => {}
        }
        keys
    }
}
