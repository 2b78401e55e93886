//! What is shown of a field.

use crate::model::{Field, Kind, Shape, Type};
use crate::validate::{POD_GC_STRATEGIES, RETRY_POLICIES};

/// The key of its description.
pub(super) fn key(owner: Type, field: &Field) -> String {
    format!("{}.{}", owner.spelling(), field.name)
}

pub(super) fn describe(ty: Type) -> String {
    match ty.shape() {
        Shape::List(element) => format!("list of {}", describe(element)),
        Shape::Map(element) => format!("map of {}", describe(element)),
        Shape::AnyString => "string".to_owned(),
        Shape::IntOrString => "int or string".to_owned(),
        _ => ty.name().to_owned(),
    }
}

/// Empty where any value goes.
pub(super) fn choices(owner: &str, field: &str) -> Vec<&'static str> {
    match (owner, field) {
        ("PodGC", "strategy") => return POD_GC_STRATEGIES.to_vec(),
        ("RetryStrategy", "retryPolicy") => return RETRY_POLICIES.to_vec(),
        _ => {}
    }
    let owner = if Kind::named(owner).is_some() { "resource" } else { owner };
    let listed = include_str!("choices.txt").lines().find_map(|line| {
        let (key, choices) = line.split_once(' ')?;
        key.rsplit_once('.').filter(|&(ty, name)| name == field && (ty == owner || ty == "*")).map(|_| choices)
    });
    listed.into_iter().flat_map(|choices| choices.split(' ')).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_list_of_choices_is_for_a_field_that_exists() {
        let (mut pending, mut keys) = (vec![Type::CRON_WORKFLOW, Type::POD_SPEC], Vec::new());
        while let Some(ty) = pending.pop() {
            match ty.shape() {
                Shape::List(element) | Shape::Map(element) => pending.push(element),
                Shape::Struct(members) if members.fields.iter().any(|field| !keys.contains(&key(ty, field))) => {
                    keys.extend(members.fields.iter().map(|field| key(ty, field)));
                    pending.extend(members.fields.iter().map(|field| field.ty));
                }
                _ => {}
            }
        }
        for listed in include_str!("choices.txt").lines().skip(1).filter_map(|line| line.split(' ').next()) {
            let listed = listed.replace("resource.", "CronWorkflow.");
            assert!(keys.iter().any(|key| key.ends_with(listed.trim_start_matches('*'))), "{listed}");
        }
    }
}
