//! A field for a namespace, with those that have worked before. No call of Argo's lists them.

use leptos::prelude::*;

use crate::bench::Bench;
use crate::widgets::Field;

#[component]
pub(crate) fn NamespaceField(
    #[prop(into)] value: Signal<String>,
    #[prop(into)] on_input: Callback<String>,
) -> impl IntoView {
    let bench = Bench::get();
    let recent = move || {
        let in_use = Some(value.get()).filter(|value| !value.is_empty()).unwrap_or_else(|| bench.default_namespace());
        let others = bench.appearance.get().namespaces.into_iter().filter(|namespace| *namespace != in_use);
        let button = |namespace: String| {
            let caption = namespace.clone();
            view! { <button class="small" type="button" on:click=move |_| on_input.run(namespace.clone())>{caption}</button> }
        };
        others.map(button).collect_view()
    };
    view! {
        <Field label="Namespace" value placeholder=Signal::derive(move || bench.default_namespace()) on_input />
        <div class="button-row recent" role="group" aria-label="Recent namespaces">{recent}</div>
    }
}
