//! Edits to a CronWorkflow's timing.

use super::collection::set_entry;
use super::layout::{indentation, line_end};
use super::scalar::{anywhere, replace_scalar};
use crate::model::{Object, Setting};
use crate::schedule::Cron;
use crate::source::{Edit, Entry, Sources, Span, Style};

const FIRST_SCHEDULE: &str = "0 9 * * *";

/// Replaces the schedule at `index`, or adds the first. `None` if a later one is no longer there.
pub fn set_schedule(object: &Object, index: usize, schedule: &str, sources: &Sources) -> Option<Edit> {
    let entries = Cron::alone(object).entries;
    if index > 0 && index >= entries.len() {
        return None;
    }
    if let Some(span) = entries.get(index).and_then(|entry| entry.source.origin.span()) {
        return Some(replace_scalar(span, schedule, sources));
    }
    set_entry(&object.yaml["spec"], "schedules", &format!("[{}]", anywhere(schedule)), sources)
}

pub fn set_timezone(object: &Object, zone: &str, sources: &Sources) -> Option<Edit> {
    set_entry(&object.yaml["spec"], "timezone", &anywhere(zone), sources)
}

/// Moves a Workflow's spec under `workflowSpec`, and gives it a daily schedule.
pub fn into_cron_workflow(workflow: &Object, sources: &Sources) -> Option<Vec<Edit>> {
    let yaml = Some(&workflow.yaml).filter(|_| workflow.setting == Setting::Document)?;
    let mut edits = vec![replace_scalar(yaml["kind"].span, "CronWorkflow", sources)];
    if let Some(prefix) = yaml["metadata"].entry("generateName").filter(|_| workflow.name().is_empty()) {
        edits.push(Edit::replace(prefix.key_span, "name"));
        edits.push(replace_scalar(prefix.value.span, workflow.label().trim_end_matches(['-', '.']), sources));
    }
    edits.extend(nest_spec(yaml.entry("spec")?, sources)?);
    Some(edits)
}

fn nest_spec(spec: &Entry, sources: &Sources) -> Option<Vec<Edit>> {
    let (body, schedule) = (spec.value.span, anywhere(FIRST_SCHEDULE));
    let insert = |offset: usize, text: String| Edit::replace(Span::new(body.file, offset..offset), text);
    if spec.value.style == Style::Flow {
        return Some(vec![
            insert(body.start(), format!("{{\"schedules\": [{schedule}], \"workflowSpec\": ")),
            insert(body.end(), "}".to_owned()),
        ]);
    }
    let file = sources.file(body.file);
    let (indent, end) = (indentation(spec.value.entries().first()?.key_span, sources), line_end(body, sources));
    let start = file.line_at(spec.key_span.start()).end();
    let heading = format!("{indent}schedules:{end}{indent}  - {schedule}{end}{indent}workflowSpec:{end}");

    // The spec's lines are those that are indented further than its key, comments among them.
    let depth = indentation(spec.key_span, sources).len();
    let (mut edits, mut offset) = (vec![insert(start, heading)], start);
    for line in file.text[start..].split_inclusive('\n') {
        let is_outer = !line.trim().is_empty() && line.len() - line.trim_start().len() <= depth;
        if is_outer && offset >= body.end() {
            break;
        }
        match edits.first_mut() {
            _ if line.trim_end_matches(['\r', '\n']).is_empty() => {}
            Some(heading) if offset == start => heading.text.push_str("  "),
            _ => edits.push(insert(offset, "  ".to_owned())),
        }
        offset += line.len();
    }
    Some(edits)
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;
    use crate::source::apply_edits;
    use crate::testing::{context, world_in};

    fn edited<E: IntoIterator<Item = Edit>>(text: &str, edit: impl Fn(&Object, &Sources) -> E) -> String {
        let world = world_in(context(), text);
        apply_edits(text, &edit(&world.catalog.objects[0], &world.sources).into_iter().collect::<Vec<_>>())
    }

    #[test]
    fn a_workflow_becomes_a_cron_workflow_and_keeps_its_comments() {
        let text = "kind: Workflow # runs once\nmetadata: {generateName: report-}\nspec:\n  # Starts here.\n  entrypoint: main\n\n  templates:\n  - name: main\n    script:\n      source: |\n        date\n# The end.\n";
        expect![[r#"
            kind: CronWorkflow # runs once
            metadata: {name: report}
            spec:
              schedules:
                - "0 9 * * *"
              workflowSpec:
                # Starts here.
                entrypoint: main

                templates:
                - name: main
                  script:
                    source: |
                      date
            # The end.
        "#]]
        .assert_eq(&edited(text, |object, sources| into_cron_workflow(object, sources).unwrap()));
    }

    #[test]
    fn timing_is_edited_in_place() {
        let zone = |text| edited(text, |object, sources| set_timezone(object, "Asia/Tokyo", sources));
        assert_eq!(
            zone("kind: CronWorkflow\r\nspec:\r\n  suspend: true\r\n"),
            "kind: CronWorkflow\r\nspec:\r\n  timezone: Asia/Tokyo\r\n  suspend: true\r\n"
        );
        assert_eq!(
            zone("kind: CronWorkflow\nspec: {suspend: true}"),
            "kind: CronWorkflow\nspec: {timezone: Asia/Tokyo, suspend: true}"
        );
        assert_eq!(
            zone("kind: CronWorkflow\nspec:\n  timezone: # where?\n"),
            "kind: CronWorkflow\nspec:\n  timezone: Asia/Tokyo # where?\n"
        );

        let schedule = |text| edited(text, |object, sources| set_schedule(object, 1, "0 1,2 * * *", sources));
        assert_eq!(
            schedule("kind: CronWorkflow\nspec: {schedules: ['@daily', '@hourly']} # two"),
            "kind: CronWorkflow\nspec: {schedules: ['@daily', \"0 1,2 * * *\"]} # two"
        );
    }

    #[test]
    fn an_edit_to_a_schedule_that_is_gone_leaves_the_others() {
        let text = "kind: CronWorkflow\nspec: {schedules: ['@daily', '@hourly']}";
        assert_eq!(edited(text, |object, sources| set_schedule(object, 2, "@weekly", sources)), text);
    }
}
