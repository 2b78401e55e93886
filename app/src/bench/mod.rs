//! What every view shares. The workspace is the source; the engine's latest answer is one more; the rest derives.

mod clock;
mod editing;
mod selection;
mod stored;

use std::ops::Deref;

use foresail_protocol::{
    Alone, Analysis, Answer, Choices, Cursor, FileName, Input, Instant, NodeKey, ObjectKey, Preview, Query, SubjectKey,
};
use leptos::prelude::*;

pub(crate) use self::clock::Clock;
pub(crate) use self::stored::{Dialog, Errand, kind_of};
use crate::appearance::Appearance;
use crate::browser::window_size;
use crate::cluster::{Cluster, Objects};
use crate::draft::Settings;
use crate::engine::Engine;
use crate::monaco::{Editor, LoadError};
use crate::tab::Tab;
use crate::task::put;
use crate::workspace::{Home, Workspace};

/// From this width on, the sidebar takes no room that the text needs.
const WIDE_WINDOW: f64 = 1500.0;
/// A folder's files are worth some of that room, until the panes are stacked.
const MIDDLING_WINDOW: f64 = 860.0;
const NAMESPACES_REMEMBERED: usize = 6;

/// There is one for the life of the page, so the many closures that hold it hold only a pointer.
#[derive(Clone, Copy)]
pub(crate) struct Bench(&'static Shared);

impl Deref for Bench {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        self.0
    }
}

pub(crate) struct Shared {
    pub(crate) engine: Engine,
    pub(crate) cluster: Cluster,
    pub(crate) objects: Objects,
    pub(crate) clock: Clock,
    pub(crate) workspace: Workspace,
    pub(crate) appearance: RwSignal<Appearance>,
    pub(crate) settings: Memo<Settings>,
    pub(crate) selected: Memo<SubjectKey>,
    /// A template that is shown by itself, in place of the selected run.
    pub(crate) alone: RwSignal<Option<Alone>>,
    /// Those for what is in view.
    pub(crate) choices: Memo<Choices>,
    /// Those for the selected run, even while a template is shown by itself.
    run_choices: Memo<Choices>,
    pub(crate) preview: Memo<Option<Preview>>,
    /// The editor, once it is mounted.
    pub(crate) editor: RwSignal<Option<Result<Editor, LoadError>>, LocalStorage>,
    pub(crate) cursor: RwSignal<Option<Cursor>>,
    /// Whether the cursor was the user's last word on what to preview.
    pub(crate) follows_cursor: RwSignal<bool>,
    pub(crate) tab: Memo<Tab>,
    wanted_node: RwSignal<Option<NodeKey>>,
    pub(crate) fire: RwSignal<Option<Instant>>,
    pub(crate) fires_from: RwSignal<String>,
    pub(crate) dialog: RwSignal<Option<Dialog>>,
    /// The name that the dialog gives the run, in place of its own.
    pub(crate) run_name: RwSignal<Option<String>>,
    pub(crate) watched: RwSignal<Option<ObjectKey>>,
    pub(crate) sought_by_watch: RwSignal<Vec<ObjectKey>>,
    name_suffix: RwSignal<String>,
    is_typing: RwSignal<bool>,
    /// The file that this tab has edited since the last sound analysis, and the resources that it then had.
    edited: StoredValue<Option<(FileName, Vec<String>)>>,
}

impl Bench {
    /// Has the engine analyse every change, and offers the bench to the views below.
    pub(crate) fn provide(
        engine: Engine,
        cluster: Cluster,
        workspace: Workspace,
        appearance: RwSignal<Appearance>,
    ) -> Self {
        let draft = workspace.draft;
        let (settings, selected) =
            (Memo::new(move |_| draft.read().settings.clone()), Memo::new(move |_| draft.read().selected.clone()));
        let (alone, watched, sought_by_watch) =
            (RwSignal::new(None), RwSignal::new(None), RwSignal::<Vec<_>>::default());
        let sought = move || {
            let by_preview = engine.analysis.read().as_ref().map(|analysis| analysis.wanted.clone());
            [by_preview.unwrap_or_default(), sought_by_watch.get()].concat()
        };
        let shared = Shared {
            engine,
            cluster,
            objects: Objects::follow(cluster, sought),
            clock: Clock::start(Signal::derive(move || settings.read().clock)),
            workspace,
            appearance,
            settings,
            selected,
            alone,
            choices: Memo::new(move |_| selection::choices(&draft.read(), alone.read().as_ref())),
            run_choices: Memo::new(move |_| selection::choices(&draft.read(), None)),
            preview: Memo::new(move |_| engine.analysis.read().as_ref()?.preview.clone()),
            editor: RwSignal::new_local(None),
            cursor: RwSignal::new(None),
            follows_cursor: RwSignal::new(false),
            tab: Memo::new(move |_| {
                let chosen = Tab::ALL.into_iter().find(|tab| tab.name() == appearance.read().view);
                chosen.filter(|&tab| tab != Tab::Watch || watched.read().is_some()).unwrap_or(Tab::Graph)
            }),
            wanted_node: RwSignal::new(None),
            fire: RwSignal::new(None),
            fires_from: RwSignal::default(),
            dialog: RwSignal::new(None),
            run_name: RwSignal::new(None),
            watched,
            sought_by_watch,
            name_suffix: RwSignal::new(random_suffix()),
            is_typing: RwSignal::new(false),
            edited: StoredValue::default(),
        };
        let bench = Self(Box::leak(Box::new(shared)));
        cluster.check(Memo::new(move |_| bench.namespace()));
        engine.follow(Memo::new(move |_| bench.input()));
        bench.follow_cursor();
        bench.drop_stale_picks();
        bench.notice_pauses();
        bench.follow_resources();
        provide_context(bench);
        bench
    }

    pub(crate) fn get() -> Self {
        expect_context()
    }

    fn input(self) -> Input {
        let (settings, environment) = (self.settings.read(), self.workspace.environment.get());
        let chosen_version = settings.argo_version.clone().or_else(|| environment.version.clone());
        Input {
            files: self.workspace.files.get(),
            cluster: self.objects.known(),
            now: self.clock.by_the_minute.get(),
            namespace: self.namespace(),
            version: chosen_version.or_else(|| self.cluster.version()),
            environment,
            is_complete: settings.complete,
            has_full_crds: settings.full_crds,
            selected: self.selected.get(),
            choices: self.run_choices.get(),
            alone: self.alone.get().map(|alone| (alone, self.choices.get())),
            is_typing: self.is_typing.get(),
            name_suffix: self.name_suffix.get(),
            run_name: self.run_name.get(),
            fire: self.fire.get(),
            fires_from: self.fires_from.get(),
        }
    }

    /// That of the manifests that name none.
    pub(crate) fn namespace(self) -> String {
        self.settings.get().namespace.unwrap_or_else(|| self.default_namespace())
    }

    pub(crate) fn remember_namespace(self, namespace: String) {
        let namespaces = &mut self.appearance.write().namespaces;
        namespaces.retain(|other| *other != namespace);
        namespaces.insert(0, namespace);
        namespaces.truncate(NAMESPACES_REMEMBERED);
    }

    pub(crate) fn default_namespace(self) -> String {
        self.workspace.environment.read().namespace.clone().unwrap_or_else(|| self.cluster.namespace())
    }

    /// A part of the analysis, which tells its readers only when it changes.
    pub(crate) fn of_analysis<T>(self, pick: impl Fn(&Analysis) -> T + Send + Sync + 'static) -> Memo<T>
    where
        T: Default + PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |_| self.engine.analysis.read().as_ref().map(&pick).unwrap_or_default())
    }

    pub(crate) fn of_preview<T>(self, pick: impl Fn(&Preview) -> T + Send + Sync + 'static) -> Memo<T>
    where
        T: Default + PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |_| self.preview.read().as_ref().map(&pick).unwrap_or_default())
    }

    /// The answer to a query, asked again after each analysis. The last one stays until the next has come.
    pub(crate) fn answer(self, query: impl Fn() -> Option<Query> + 'static) -> Memo<Option<Answer>> {
        self.answer_boxed(Box::new(move || {
            self.engine.analysis.track();
            query()
        }))
    }

    /// The same for what is in the user's eye. It is asked right behind each edit, ahead of all other questions.
    /// What it names may have gone with that edit, and the last answer then stays until the analysis has named another.
    pub(crate) fn prompt_answer(self, query: impl Fn() -> Option<Query> + 'static) -> Memo<Option<Answer>> {
        let answer = self.answer_boxed(Box::new(move || {
            self.engine.track_input();
            self.engine.status.track();
            query()
        }));
        Memo::new(move |last: Option<&Option<Answer>>| match answer.get() {
            Some(Answer::Gone) | None => last.cloned().flatten(),
            answer => answer,
        })
    }

    /// Not generic, so that the download holds it once.
    fn answer_boxed(self, query: Box<dyn Fn() -> Option<Query>>) -> Memo<Option<Answer>> {
        let answer = LocalResource::new(move || {
            let query = query();
            async move { self.engine.ask(query?).await }
        });
        // Behind a mere memo, each question would have all that reads the answer checked twice, changed or not.
        let latest = RwSignal::new(None);
        Effect::new(move || put(latest, answer.get().flatten()));
        Memo::new(move |_| latest.get())
    }

    pub(crate) fn set(self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.workspace.draft.write().settings);
    }

    pub(crate) fn show_view(self, tab: Tab) {
        tab.name().clone_into(&mut self.appearance.write().view);
    }

    pub(crate) fn has_sidebar(self) -> bool {
        let needed = if self.workspace.home == Home::Folder { MIDDLING_WINDOW } else { WIDE_WINDOW };
        self.appearance.read().sidebar.unwrap_or_else(|| window_size().0 >= needed)
    }

    /// The next run of a `generateName` gets another name.
    pub(crate) fn renew_name(self) {
        self.name_suffix.set(random_suffix());
    }
}

/// Five of the characters that Kubernetes picks from.
fn random_suffix() -> String {
    const ALPHABET: &str = "bcdfghjklmnpqrstvwxz2456789";
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the product is below 2^16")]
    let random = || (js_sys::Math::random() * f64::from(u16::MAX)) as usize;
    std::iter::repeat_with(|| ALPHABET.chars().cycle().nth(random() % ALPHABET.len())).flatten().take(5).collect()
}
