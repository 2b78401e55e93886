//! What every view shares. The draft is the source; the engine's latest answer is one more; the rest derives.

mod clock;
mod cluster;

use foresail_protocol::{Analysis, Answer, Change, Choices, Input, Instant, NodeKey, Position, Preview, Query, Range};
use leptos::prelude::*;
use leptos::task::spawn_local;

pub(crate) use self::clock::Clock;
pub(crate) use self::cluster::Cluster;
use crate::draft::{Draft, Settings};
use crate::engine::Engine;
use crate::examples::Example;
use crate::monaco::{Editor, LoadError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tab {
    Parameters,
    Pods,
    Schedule,
}

#[derive(Clone, Copy)]
pub(crate) struct Bench {
    pub(crate) engine: Engine,
    pub(crate) cluster: Cluster,
    pub(crate) clock: Clock,
    pub(crate) draft: RwSignal<Draft>,
    pub(crate) settings: Memo<Settings>,
    pub(crate) choices: Memo<Choices>,
    pub(crate) preview: Memo<Option<Preview>>,
    /// The editor, once it is mounted.
    pub(crate) editor: RwSignal<Option<Result<Editor, LoadError>>, LocalStorage>,
    pub(crate) cursor: RwSignal<Position>,
    pub(crate) tab: RwSignal<Tab>,
    pub(crate) node: RwSignal<Option<NodeKey>>,
    pub(crate) fire: RwSignal<Option<Instant>>,
    pub(crate) fires_from: RwSignal<String>,
    name_suffix: RwSignal<String>,
}

impl Bench {
    /// Has the engine analyse every change, and offers the bench to the views below.
    pub(crate) fn provide(engine: Engine, cluster: Cluster, draft: RwSignal<Draft>) -> Self {
        let settings = Memo::new(move |_| draft.read().settings.clone());
        let bench = Self {
            engine,
            cluster,
            clock: Clock::start(Signal::derive(move || settings.read().clock)),
            draft,
            settings,
            choices: Memo::new(move |_| settings.read().choices()),
            preview: Memo::new(move |_| engine.analysis.read().as_ref()?.preview.clone()),
            editor: RwSignal::new_local(None),
            cursor: RwSignal::new(Position { line: 1, column: 1 }),
            tab: RwSignal::new(Tab::Pods),
            node: RwSignal::new(None),
            fire: RwSignal::new(None),
            fires_from: RwSignal::default(),
            name_suffix: RwSignal::new(random_suffix()),
        };
        cluster.follow(bench.of_preview(|preview| Some(preview.subject.clone())));
        Effect::new(move || engine.analyze(bench.input()));
        provide_context(bench);
        bench
    }

    pub(crate) fn get() -> Self {
        expect_context()
    }

    fn input(self) -> Input {
        let (draft, settings) = (self.draft.read(), self.settings.read());
        Input {
            text: draft.text().to_owned(),
            opened: draft.opened().to_owned(),
            live: self.cluster.live().map(|object| object.to_string()),
            now: self.clock.by_the_minute(),
            local_zone: clock::local_zone(),
            namespace: settings.namespace.clone().unwrap_or_else(|| self.cluster.namespace()),
            version: settings.argo_version.clone().or_else(|| self.cluster.version()?.ok()),
            is_complete: settings.complete,
            has_full_crds: settings.full_crds,
            selected: settings.selected.clone(),
            choices: settings.choices(),
            name_suffix: self.name_suffix.get(),
            fire: self.fire.get(),
            fires_from: self.fires_from.get(),
        }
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
        let answer = LocalResource::new(move || {
            self.engine.analysis.track();
            let query = query();
            async move { self.engine.ask(query?).await }
        });
        Memo::new(move |_| answer.get().flatten())
    }

    pub(crate) fn set(self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.draft.write().settings);
    }

    pub(crate) fn choose(self, change: impl FnOnce(&mut Choices)) {
        self.set(|settings| change(settings.choices_mut()));
    }

    pub(crate) fn with_editor(self, act: impl FnOnce(&Editor)) {
        if let Some(Ok(editor)) = &*self.editor.read_untracked() {
            act(editor);
        }
    }

    pub(crate) fn go_to(self, range: Option<Range>) {
        if let Some(range) = range {
            self.with_editor(|editor| editor.select(range));
        }
    }

    /// Makes a form's change in the text, unless the text has moved on by the time that the engine answers.
    pub(crate) fn edit(self, change: Change) {
        let text = move || self.draft.read_untracked().text().to_owned();
        let before = text();
        spawn_local(async move {
            if let Some(Answer::Edits(edits)) = self.engine.ask(Query::Edits(change)).await
                && text() == before
            {
                self.with_editor(|editor| editor.apply(&edits));
            }
        });
    }

    pub(crate) fn open(self, example: &Example) {
        self.with_editor(|editor| editor.replace_text(example.text));
        self.draft.update(|draft| {
            draft.mark_opened();
            draft.settings.start_afresh();
            draft.settings.clock = example.clock;
        });
        self.tab.set(example.tab);
        self.node.set(None);
        self.fire.set(None);
        self.fires_from.set(String::new());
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
