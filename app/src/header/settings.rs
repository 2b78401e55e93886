//! The cluster that the preview assumes, and its clock.

use leptos::prelude::*;

use crate::bench::{Bench, Clock};
use crate::draft::Settings;
use crate::widgets::{Field, Select, filled, plain_options};

#[component]
pub(super) fn SettingsMenu() -> impl IntoView {
    let bench = Bench::get();
    let Bench { settings, cluster, .. } = bench;
    let version = bench.of_analysis(|analysis| analysis.version.clone());
    let versions = bench.of_analysis(|analysis| {
        [vec![(String::new(), "The server's, or the newest".to_owned())], plain_options(&analysis.supported_versions)]
            .concat()
    });
    let namespace = move || settings.get().namespace.unwrap_or_else(|| cluster.namespace());
    let unsupported = move || {
        let server = cluster
            .version()?
            .ok()
            .filter(|server| !server.contains(&*version.read()) && settings.read().argo_version.is_none())?;
        Some(
            view! { <p class="note warning">{format!("The server runs {server}, which is not supported. The preview may differ from it.")}</p> },
        )
    };
    view! {
        <button class="quiet" popovertarget="settings" aria-label="Settings">
            {move || format!("{} · Argo {}", namespace(), version.get())}
        </button>
        <div id="settings" class="menu settings" popover="auto">
            <Field
                label="Namespace"
                value=Signal::derive(move || settings.get().namespace.unwrap_or_default())
                placeholder=Signal::derive(move || cluster.namespace())
                on_input=move |text| bench.set(|settings| settings.namespace = filled(text))
            />
            <label class="field">
                <span>"Argo version"</span>
                <Select
                    label="Argo version"
                    options=versions
                    value=Signal::derive(move || settings.get().argo_version.unwrap_or_default())
                    on_change=move |text| bench.set(|settings| settings.argo_version = filled(text))
                />
            </label>
            {unsupported}
            <Field
                label="Clock (UTC)"
                kind="datetime-local"
                value=Signal::derive(move || settings.read().clock.map(Clock::format).unwrap_or_default())
                on_input=move |text: String| bench.set(|settings| settings.clock = Clock::parse(&text))
            />
            <Switch label="The text holds all that the cluster has" flag=|settings| &mut settings.complete />
            <Switch label="The cluster has the full CRDs" flag=|settings| &mut settings.full_crds />
        </div>
    }
}

#[component]
fn Switch(label: &'static str, flag: fn(&mut Settings) -> &mut bool) -> impl IntoView {
    let bench = Bench::get();
    view! {
        <label class="switch">
            <input
                type="checkbox"
                prop:checked=move || *flag(&mut bench.settings.get())
                on:change=move |event| bench.set(|settings| *flag(settings) = event_target_checked(&event))
            />
            {label}
        </label>
    }
}
