//! Line drawings on a grid of 16.

use leptos::prelude::*;

#[derive(Clone, Copy)]
pub(crate) struct Icon(&'static str);

pub(crate) const CHEVRON: Icon = Icon("M6 4l4 4-4 4");
pub(crate) const CLOSE: Icon = Icon("M4.5 4.5l7 7m0-7l-7 7");
pub(crate) const COMMANDS: Icon = Icon("M3 4.5L6.5 8 3 11.5M8.5 12H13");
pub(crate) const FIT: Icon = Icon("M3 6V3h3m4 0h3v3m0 4v3h-3m-4 0H3v-3");
pub(crate) const MINUS: Icon = Icon("M3.5 8h9");
pub(crate) const PENCIL: Icon = Icon("M3 13l.6-2.8L11 2.8 13.2 5l-7.4 7.4z");
pub(crate) const PLUS: Icon = Icon("M3.5 8h9M8 3.5v9");
pub(crate) const SIDEBAR: Icon = Icon("M2 3h12v10H2zm4 0v10");
pub(crate) const TRASH: Icon = Icon("M3 4.5h10M6.5 4.5V3h3v1.5M4.5 4.5L5 13h6l.5-8.5");

impl Icon {
    pub(crate) fn view(self) -> impl IntoView {
        view! { <svg class="drawing" viewBox="0 0 16 16" aria-hidden="true"><path d=self.0></path></svg> }
    }
}
