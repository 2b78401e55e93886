//! The form in which the user says how a node ends and what it gives.

use foresail_protocol::{Assumable, Assumption, Ending};
use leptos::prelude::*;

use crate::bench::Bench;
use crate::widgets::{Field, Select};
use crate::words::filled;

const ENDINGS: [(Ending, &str); 3] =
    [(Ending::Succeeded, "Succeeds"), (Ending::Failed, "Fails"), (Ending::Error, "Ends in an error")];

#[component]
pub(super) fn Assume(node: Assumable) -> impl IntoView {
    let Assumable { key, inherited, is_group, has_result, has_ip, parameters } = node;
    let (bench, key, inherited) = (Bench::get(), StoredValue::new(key), StoredValue::new(inherited));
    let assumed = Memo::new(move |_| {
        bench.choices.read().assumptions.get(&*key.read_value()).cloned().unwrap_or_else(|| inherited.get_value())
    });
    let change = move |change: &dyn Fn(&mut Assumption)| {
        let mut assumption = assumed.get_untracked();
        change(&mut assumption);
        bench.choose(|choices| {
            if assumption == *inherited.read_value() {
                choices.assumptions.remove(&*key.read_value());
            } else {
                choices.assumptions.insert(key.get_value(), assumption);
            }
        });
    };
    let text = move |label: &'static str, field: fn(&mut Assumption) -> &mut Option<String>| {
        view! {
            <Field
                label
                placeholder="Unknown"
                value=Signal::derive(move || field(&mut assumed.get()).take().unwrap_or_default())
                on_input=move |text: String| change(&|assumption| *field(assumption) = filled(text.clone()))
            />
        }
    };
    let output = move |name: String| {
        let name = StoredValue::new(name);
        let set = move |text: String| {
            change(&|assumption| {
                assumption.parameters.insert(name.get_value(), text.clone());
                assumption.parameters.retain(|_, value| !value.is_empty());
            });
        };
        let value =
            Signal::derive(move || assumed.read().parameters.get(&*name.read_value()).cloned().unwrap_or_default());
        view! { <Field label=format!("Output {}", name.get_value()) placeholder="Unknown" value on_input=set /> }
    };
    let end = move |caption: String| {
        let ending = ENDINGS.iter().find(|(_, known)| *known == caption).map(|&(ending, _)| ending).unwrap_or_default();
        change(&|assumption| (assumption.phase, assumption.exit_code) = (ending, None));
    };
    let ending = move || {
        ENDINGS
            .iter()
            .filter(|(ending, _)| *ending == assumed.read().phase)
            .map(|(_, caption)| *caption)
            .collect::<String>()
    };
    view! {
        <fieldset class="fields assume" aria-label="Assumptions">
            <label class="field">
                <span>{if is_group { "Assume that every pod in it" } else { "Assume that it" }}</span>
                <Select
                    label="Outcome"
                    options=ENDINGS.map(|(_, caption)| (caption.to_owned(), caption.to_owned())).to_vec()
                    value=Signal::derive(ending)
                    on_change=end
                />
            </label>
            <Show when=move || assumed.read().phase != Ending::Succeeded>
                <Field
                    label="Exit code"
                    kind="number"
                    placeholder="Unknown"
                    value=Memo::new(move |_| assumed.read().exit_code.map(|code| code.to_string()).unwrap_or_default())
                    on_input=move |text: String| change(&|assumption| assumption.exit_code = text.parse().ok())
                />
            </Show>
            {has_result.then(|| text("Result", |assumption| &mut assumption.result))}
            {has_ip.then(|| text("IP address", |assumption| &mut assumption.ip))}
            {parameters.into_iter().map(output).collect_view()}
        </fieldset>
    }
}
