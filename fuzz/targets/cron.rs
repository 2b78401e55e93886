//! A schedule is refused at a place in its text, or it is described and fires in order.

#![no_main]

use foresail_engine::model::{Context, World};
use foresail_engine::schedule::{Cron, Schedule, describe, translate};
use foresail_engine::source::Sources;
use foresail_engine::value::yaml_scalar;

libfuzzer_sys::fuzz_target!(|source: &str| {
    match Schedule::parse(source) {
        Ok(schedule) => assert!(!describe(&schedule).is_empty()),
        Err(fault) => {
            assert!(source.get(fault.range).is_some());
            return assert!(translate(source).iter().all(|meant| Schedule::parse(&meant.schedule).is_ok()));
        }
    }
    let mut sources = Sources::default();
    sources.add("fuzz.yaml", format!("kind: CronWorkflow\nspec:\n  schedules:\n  - {}", yaml_scalar(source)));
    let now = "2027-03-27T12:00:00Z".parse().unwrap();
    let world = World::new(sources, Context::at(now));
    let forecast = Cron::alone(&world.catalog.objects[0]).forecast(now, 3);
    assert!([now].into_iter().chain(forecast.fires.iter().map(|fire| fire.at)).is_sorted_by(|one, next| one < next));
});
