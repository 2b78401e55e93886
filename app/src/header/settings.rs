//! The cluster that the preview assumes, and its clock.

use leptos::prelude::*;

use super::menu::Panel;
use crate::bench::{Bench, Clock, Shared};
use crate::draft::Settings;
use crate::namespaces::NamespaceField;
use crate::widgets::{Field, Select, plain_options};
use crate::words::filled;

const THEMES: [(&str, &str); 3] = [("", "The system's"), ("light", "Light"), ("dark", "Dark")];

#[component]
pub(super) fn EnvironmentPicker() -> impl IntoView {
    let bench = Bench::get();
    let options = Memo::new(move |_| {
        let option =
            |name: &String| (name.clone(), if name.is_empty() { "No environment".to_owned() } else { name.clone() });
        bench.workspace.disk.read().environments.iter().map(|environment| option(&environment.name)).collect::<Vec<_>>()
    });
    view! {
        <Show when=move || options.read().iter().any(|(name, _)| !name.is_empty())>
            <Select
                label="Environment"
                options
                value=Signal::derive(move || bench.workspace.environment.read().name.clone())
                on_change=move |name| bench.set(|settings| settings.environment = Some(name))
            />
        </Show>
    }
}

#[component]
pub(super) fn SettingsMenu() -> impl IntoView {
    let bench = Bench::get();
    let Shared { settings, cluster, .. } = *bench;
    let version = bench.of_analysis(|analysis| analysis.version.clone());
    let versions = bench.of_analysis(|analysis| {
        [
            vec![(String::new(), "The environment's, the server's or the newest".to_owned())],
            plain_options(&analysis.supported_versions),
        ]
        .concat()
    });
    // Not at each key, which would remember half a name.
    let remember = move |_| {
        if cluster.identity.read_untracked().is_some() && cluster.fault.read_untracked().is_none() {
            bench.remember_namespace(untrack(|| bench.namespace()));
        }
    };
    let is_version_open =
        move || settings.read().argo_version.is_none() && bench.workspace.environment.read().version.is_none();
    let unsupported = move || {
        let server = cluster.version().filter(|server| !server.contains(&*version.read()) && is_version_open())?;
        Some(
            view! { <p class="note warning">{format!("The server runs {server}, which is not supported. The preview may differ from it.")}</p> },
        )
    };
    view! {
        <button class="quiet" popovertarget="settings" aria-label="Settings">
            {move || format!("{} · Argo {}", bench.namespace(), version.get())}
        </button>
        <Panel id="settings" class="settings" on:toggle=remember>
            <NamespaceField
                value=Signal::derive(move || settings.get().namespace.unwrap_or_default())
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
            <Switch label="The files hold all that the cluster has" flag=|settings| &mut settings.complete />
            <Switch label="The cluster has the full CRDs" flag=|settings| &mut settings.full_crds />
            <label class="field">
                <span>"Theme"</span>
                <Select
                    label="Theme"
                    options=THEMES.map(|(value, caption)| (value.to_owned(), caption.to_owned())).to_vec()
                    value=Signal::derive(move || bench.appearance.read().theme.clone())
                    on_change=move |theme| bench.appearance.write().theme = theme
                />
            </label>
        </Panel>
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
