use super::*;
use crate::testing::world_at;

const NOW: &str = "2027-01-15T13:10:00Z";

fn manifest(spec: &str) -> String {
    format!("kind: CronWorkflow\nmetadata: {{name: report}}\nspec: {{{spec}}}\n")
}

fn forecast(spec: &str) -> (Vec<String>, Option<Halt>) {
    let world = world_at(NOW, &manifest(spec));
    let Forecast { fires, halt } = Cron::new(&world.catalog.objects[0], &world).forecast(world.context.now, 3);
    let shown = |fire: &Fire| format!("{}{}", fire.at.format("%d %R"), if fire.certain { "" } else { "?" });
    (fires.iter().map(shown).collect(), halt)
}

/// The stored object last ran yesterday at 14:00 CET, and has missed today's fire by ten minutes.
fn on_apply(spec: &str) -> Reason {
    let stored = "kind: CronWorkflow
metadata:
  name: report
  annotations: {cronworkflows.argoproj.io/last-used-schedule: CRON_TZ=CET 0 14 * * *}
status: {lastScheduledTime: '2027-01-14T13:00:00Z', succeeded: 4}";
    let world = world_at(NOW, &format!("{}---\n{stored}", manifest(&format!("timezone: CET, {spec}"))));
    assert_eq!(world.catalog.objects.len(), 1);
    Cron::new(&world.catalog.objects[0], &world).on_apply(world.context.now).unwrap().reason
}

#[test]
fn schedules_merge_and_coinciding_fires_count_once() {
    assert_eq!(forecast("schedules: ['0 */6 * * *', '0 0,1 * * *']").0, ["15 18:00", "16 00:00", "16 01:00"]);
}

#[test]
fn a_stop_strategy_counts_the_runs() {
    let (fires, halt) = forecast("schedules: ['@daily'], stopStrategy: {expression: cronworkflow.succeeded >= 2}");
    assert_eq!((fires.len(), halt), (2, Some(Halt::Stopped)));
}

#[test]
fn a_stop_strategy_is_among_the_policies() {
    let world = world_at(NOW, &manifest("schedules: ['@daily'], stopStrategy: {expression: cronworkflow.failed > 2}"));
    let policies = Cron::new(&world.catalog.objects[0], &world).policies_in_words(world.context.now);
    assert_eq!(policies[2], "It stops firing once `cronworkflow.failed > 2` holds.");
}

#[test]
fn when_declines_or_casts_doubt() {
    assert_eq!(
        forecast("schedules: ['@daily'], when: '{{= cronworkflow.failed > 0 }}'"),
        (vec![], Some(Halt::Declined))
    );
    assert_eq!(
        forecast("schedules: ['@daily'], when: '{{= now().Day() > 3 }}'").0,
        ["16 00:00?", "17 00:00?", "18 00:00?"]
    );
}

#[test]
fn a_changed_schedule_never_runs_at_once() {
    let reason = on_apply("schedules: ['5 14 * * *'], startingDeadlineSeconds: 3600");
    assert_eq!(reason, Reason::ScheduleChanged { just_missed: true });
}

#[test]
fn a_missed_fire_runs_only_within_a_deadline() {
    let with = |rest| on_apply(&format!("schedules: ['0 14 * * *'], {rest}"));
    assert!(matches!(with("startingDeadlineSeconds: 601"), Reason::CatchesUp { .. }));
    assert!(matches!(with("startingDeadlineSeconds: 600"), Reason::DeadlinePassed { .. }));
    assert_eq!(with("startingDeadlineSeconds: 0"), Reason::NoDeadline);
    assert_eq!(with("startingDeadlineSeconds: 601, suspend: true"), Reason::Halted(Halt::Suspended));
}

#[test]
fn clock_changes_are_found_for_a_daily_job() {
    let world = world_at(NOW, &manifest("schedules: ['30 2 * * *'], timezone: Europe/Berlin"));
    let changes = Cron::new(&world.catalog.objects[0], &world).entries[0].clock_changes(world.context.now);
    let changes: Vec<_> = changes.iter().map(|change| format!("{:?} {}", change.disturbance, change.reading)).collect();
    assert_eq!(changes, ["Skipped 2027-03-28 02:30:00", "Doubled 2027-10-31 02:30:00"]);
}

#[test]
fn a_costly_condition_that_is_false_invents_no_fires() {
    let spec = r#"schedules: ['@hourly'], when: "{{= cronworkflow.namespace matches '^prod-[a-z]{1,63}' }}""#;
    assert_eq!(forecast(spec), (vec![], Some(Halt::Declined)));
}

#[test]
fn the_shortest_gap_counts_a_rare_schedule_or_says_that_it_may_not() {
    let gap = |rare: &str| {
        let world = world_at(NOW, &manifest(&format!("schedules: ['*/5 * * * *', '{rare}']")));
        Cron::new(&world.catalog.objects[0], &world).policies_in_words(world.context.now).remove(0)
    };
    assert!(gap("1 0 * * 5").starts_with("The shortest gap between fires is 1 minute."));
    assert!(gap("1 0 1 7 *").starts_with("The shortest gap between fires is at most 5 minutes."));
}
