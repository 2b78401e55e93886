//! The files that are open.

use foresail_protocol::FileName;
use leptos::ev::MouseEvent;
use leptos::html::Li;
use leptos::prelude::*;

use crate::bench::Bench;
use crate::commands::SAVE_ALL;
use crate::icons;
use crate::monaco::Editor;
use crate::words::base_name;

const MIDDLE_BUTTON: i16 = 1;

#[component]
pub(super) fn Tabs() -> impl IntoView {
    let bench = Bench::get();
    let tabs = Memo::new(move |_| bench.workspace.draft.read().tabs.clone());
    let unsaved = Memo::new(move |_| bench.workspace.unsaved());
    let save = move || match unsaved.read().len() {
        1 => "Save".to_owned(),
        count => format!("Save {count} files"),
    };
    view! {
        <nav class="tabs" aria-label="Open files">
            <ul><For each=move || tabs.get() key=Clone::clone let:name><Tab name tabs unsaved /></For></ul>
            <Show when=move || !unsaved.read().is_empty()>
                <button class="small" title=SAVE_ALL.shortcut() on:click=move |_| (SAVE_ALL.run)(bench)>{save}</button>
            </Show>
        </nav>
    }
}

#[component]
fn Tab(name: FileName, tabs: Memo<Vec<FileName>>, unsaved: Memo<Vec<FileName>>) -> impl IntoView {
    let (bench, title, item) = (Bench::get(), name.to_string(), NodeRef::<Li>::new());
    let name = StoredValue::new(name);
    let is_active = Memo::new(move |_| bench.workspace.active.get() == Some(name.get_value()));
    Effect::new(move || {
        if let Some(item) = item.get().filter(|_| is_active.get()) {
            request_animation_frame(move || item.scroll_into_view());
        }
    });
    // Many repositories give every file the same name, in a folder of its own.
    let label = move || {
        let name = name.read_value();
        let is_unique = tabs.read().iter().filter(|tab| base_name(tab) == base_name(&name)).count() == 1;
        let start = name.rmatch_indices('/').nth(usize::from(!is_unique)).map_or(0, |(slash, _)| slash + 1);
        name[start..].to_owned()
    };
    let close = move || bench.workspace.draft.write().close_tab(&name.read_value());
    let show = move |_| {
        bench.show(&name.get_value());
        bench.with_editor(Editor::focus);
    };
    view! {
        <li node_ref=item class:active=is_active on:auxclick=move |event: MouseEvent| if event.button() == MIDDLE_BUTTON { close() }>
            <button class="tab" title=title.clone() aria-current=move || is_active.get().to_string() on:click=show>
                <span class="name">{label}</span>
                <Show when=move || unsaved.read().contains(&name.read_value())><span class="unsaved" role="img" aria-label="unsaved"></span></Show>
            </button>
            <button class="icon" aria-label=format!("Close {title}") on:click=move |_| close()>{icons::CLOSE.view()}</button>
        </li>
    }
}
