//! The ids of the controls that commands press or focus.

pub(crate) const CONNECTION: &str = "connection";
pub(crate) const FIND_FILE: &str = "find-file";
pub(crate) const NEW: &str = "new";
pub(crate) const SHARE: &str = "share";
pub(crate) const SUBMIT: &str = "submit";
