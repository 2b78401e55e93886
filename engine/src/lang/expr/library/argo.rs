//! The functions that Argo adds beside `sprig`.

use super::Type::{Any, Float, Int, Text};
use super::builtin::numbers;
use super::{Library, Quirk, function, jsonpath};
use crate::lang::expr::value::json::{self, Style};

pub(crate) static ARGO: Library = Library::of(&[&[
    function("asInt", &[Any], Int, numbers::to_int).with(&[Quirk::ReturnsAny]),
    function("asFloat", &[Any], Float, numbers::to_float).with(&[Quirk::ReturnsAny]),
    function("toJson", &[Any], Text, |a| Ok(json::encode(&a[0], Style::Compact)?.into())),
    function("jsonpath", &[Text, Text], Any, |a| jsonpath::query(&json::decode(a[0].text()?)?, a[1].text()?)),
]]);
