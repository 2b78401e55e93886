//! The format of an assumption file.

use std::collections::BTreeMap;

use anyhow::Result;
use foresail_engine::model::Assumption;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AssumptionFile {
    nodes: BTreeMap<String, Assumption>,
}

pub fn parse_assumptions(text: &str) -> Result<BTreeMap<String, Assumption>> {
    Ok(serde_yaml::from_str::<AssumptionFile>(text)?.nodes)
}
