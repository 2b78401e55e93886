//! However a manifest is laid out, a form's edit leaves it sound, with all its comments and the value that was chosen.

use std::rc::Rc;

use proptest::prelude::*;
use proptest::sample::select;

use super::{into_cron_workflow, set_schedule, set_timezone};
use crate::model::{Kind, Object, World};
use crate::source::{Edit, apply_edits};
use crate::testing::{commented, comments, context, gallery, seeded, world_in};

const SCHEDULES: [&str; 8] = [
    "  schedules: ['@daily', \"@hourly\"]\n",
    "  schedules:\n  - 0 1 * * *\n  - 0 2 * * *\n",
    "  schedules: [\n    '@daily',\n  ]\n",
    "  schedules:\n  - |-\n    UTC\n",
    "  schedules: []\n",
    "  schedules:\n",
    "  <<: {suspend: true}\n",
    "",
];

const ZONES: [&str; 8] = [
    "  timezone: UTC\n",
    "  timezone:\n    'UTC'\n",
    "  timezone: &zone UTC\n",
    "  timezone: >-\n    UTC\n# The end of the text.\n",
    "  timezone:\n",
    "  \"timezone\" :\n",
    "  timezone: ~\n",
    "",
];

fn cron_workflows() -> impl Strategy<Value = String> {
    let blocks = (select(&SCHEDULES[..]), select(&ZONES[..])).prop_map(|(schedules, zone)| {
        format!("kind: CronWorkflow\nspec:\n{schedules}{zone}  workflowSpec: {{entrypoint: a}}\n")
    });
    let flows = select(&["schedules: [a], timezone: b", "timezone: , suspend: true", "\"suspend\": true"][..]);
    prop_oneof![4 => blocks, 1 => flows.prop_map(|spec| format!("kind: CronWorkflow\nspec: {{{spec}}}\n"))]
}

/// The text with comments, as it is and as Windows has it. A comment inside a block of text would be text.
fn layouts(text: &str) -> [String; 2] {
    let text = commented(text);
    let text: String =
        text.split_inclusive('\n').map(|line| if line.starts_with("    UTC #") { "    UTC\n" } else { line }).collect();
    [text.replace('\n', "\r\n"), text]
}

fn edited(text: &str, edit: impl Fn(&Object, &World) -> Option<Vec<Edit>>) -> Rc<Object> {
    let before = world_in(context(), text);
    let changed = apply_edits(text, &edit(&before.catalog.objects[0], &before).unwrap());
    let after = world_in(context(), &changed);
    assert!(after.catalog.documents.iter().all(|document| document.faults.is_empty()), "{changed}");
    assert_eq!(comments(&changed), comments(text), "{changed}");
    after.catalog.objects[0].clone()
}

#[test]
fn each_workflow_of_the_gallery_keeps_its_spec_as_a_cron_workflow() {
    for text in gallery().iter().flat_map(|text| layouts(text)) {
        let world = world_in(context(), &text);
        if world.catalog.objects[0].kind == Kind::Workflow && !text.contains("kind: Sensor") {
            let cron = edited(&text, |workflow, world| into_cron_workflow(workflow, &world.sources));
            assert!(cron.kind == Kind::CronWorkflow && cron.spec() == world.catalog.objects[0].spec(), "{text}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_schedule_and_zone_can_be_set(text in cron_workflows(), value in r#"yes|[-?:,#*/@&!'"\\{}\[\] 01aé]{1,5}"#) {
        for text in layouts(&text) {
            let cron = edited(&text, |cron, world| Some(vec![set_schedule(cron, 0, &value, &world.sources)?]));
            prop_assert_eq!(cron.written["spec"]["schedules"].items()[0].str(), &value);
            let cron = edited(&text, |cron, world| Some(vec![set_timezone(cron, &value, &world.sources)?]));
            prop_assert_eq!(cron.written["spec"]["timezone"].str(), &value);
        }
    }
}
