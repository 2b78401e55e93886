//! A button of the bar, and the panel that it opens.

use leptos::ev::Event;
use leptos::html::Button;
use leptos::prelude::*;

use crate::bench::Bench;
use crate::commands::Command;
use crate::task::put;

/// `id` is the button's. What is in the panel is made anew each time that it opens.
#[component]
pub(super) fn Menu(id: &'static str, label: &'static str, children: ChildrenFn) -> impl IntoView {
    let (button, panel) = (NodeRef::<Button>::new(), format!("{id}-menu"));
    // Where the button was when it was last pressed.
    let (left, set_left) = signal(None);
    view! {
        <button id=id node_ref=button class="quiet" popovertarget=panel.clone() on:click=move |_| set_left.set(button.get_untracked().map(|button| button.offset_left()))>{label}</button>
        <div id=panel class=format!("menu {id}") popover="auto" style:left=move || format!("{}px", left.get().unwrap_or_default())>
            {move || left.get().map(|_| children())}
        </div>
    }
}

/// A panel that any button may open by its `id`. What is in it is made when it first opens.
#[component]
pub(super) fn Panel(id: &'static str, class: &'static str, children: ChildrenFn) -> impl IntoView {
    let has_opened = RwSignal::new(false);
    view! {
        <div id=id class=format!("menu {class}") popover="auto" on:beforetoggle=move |_: Event| put(has_opened, true)>
            {move || has_opened.get().then(|| children())}
        </div>
    }
}

/// Closes the menu whose button is `menu`, and runs a command.
pub(super) fn item(menu: &str, command: Command) -> impl IntoView + use<> {
    let bench = Bench::get();
    view! {
        <button class="item" popovertarget=format!("{menu}-menu") popovertargetaction="hide" on:click=move |_| (command.run)(bench)>
            {command.label}
            <kbd aria-hidden="true">{command.shortcut()}</kbd>
        </button>
    }
}
