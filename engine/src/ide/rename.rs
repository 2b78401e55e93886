//! Renaming a declaration with all that is bound to it, or refusing to.

use foldhash::HashSet;

use super::Cursor;
use super::index::{Form, Mention};
use super::names::{Role, Space};
use super::scalar::Quoting;
use super::shape::{may_read, text_of};
use super::site::Site;
use super::workspace::Workspace;
use crate::lang::expr::is_identifier;
use crate::model::names::{is_dns_label, is_dns_subdomain};
use crate::model::{Setting, World};
use crate::sort;
use crate::source::{Columns, Edit, Span};
use crate::validate::{is_made_of, node_name_fault};
use crate::value::yaml_scalar;
use crate::words::has_word;

/// A place is a file's name and a line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RenameError {
    #[error("There is no name here to rename.")]
    NoName,
    #[error("The declaration of this name is not in any open file.")]
    Undeclared,
    #[error("This name must be {0}.")]
    Invalid(&'static str),
    #[error("That name is already in use at {0}.")]
    Taken(String),
    #[error("The name cannot be changed safely: {reason}, at {place}.")]
    Uncertain { reason: &'static str, place: String },
}

/// The name at the cursor, if it can be renamed.
pub fn renamable(world: &World, at: Cursor) -> Result<Span, RenameError> {
    Ok(Group::at(&Workspace::new(world), at)?.mentions[0].span)
}

pub fn rename(world: &World, at: Cursor, new_name: &str) -> Result<Vec<Edit>, RenameError> {
    let workspace = Workspace::new(world);
    let group = Group::at(&workspace, at)?;
    if new_name == group.name {
        return Ok(Vec::new());
    }
    let mut edits = Vec::new();
    for mention in &group.mentions {
        check_spelling(mention, new_name)?;
        edits.extend(group.edits(mention, new_name)?);
    }
    group.check_free(new_name)?;
    sort::by_key(&mut edits, |edit| edit.span);
    edits.dedup();
    Ok(edits)
}

/// The mentions that must keep one name.
struct Group<'a> {
    workspace: &'a Workspace<'a>,
    name: &'a str,
    /// The one at the cursor comes first.
    mentions: Vec<Mention<'a>>,
    spans: HashSet<Span>,
}

impl<'a> Group<'a> {
    fn at(workspace: &'a Workspace, at: Cursor) -> Result<Self, RenameError> {
        let first = workspace.mentions_at(at).into_iter().next().ok_or(RenameError::NoName)?;
        let bind = |mention| (workspace.targets(&mention), mention);
        let mut others: Vec<_> = workspace.mentions_of(first.name).into_iter().map(bind).collect();
        let mut group =
            Self { workspace, name: first.name, spans: HashSet::from_iter([first.span]), mentions: vec![first] };
        while group.absorb(&mut others) {}
        if group.mentions.iter().all(|mention| mention.role == Role::Refers) {
            return Err(RenameError::Undeclared);
        }
        group.mentions.iter().try_for_each(|mention| group.check_editable(mention))?;
        group.check_computed(group.name)?;
        group.check_unread_text()?;
        Ok(group)
    }

    /// Takes in the mentions that are bound to a member, or that a member is bound to.
    fn absorb(&mut self, others: &mut Vec<(Vec<Span>, Mention<'a>)>) -> bool {
        let is_linked = |(targets, mention): &mut (Vec<Span>, Mention)| {
            targets.iter().chain([&mention.span]).any(|span| self.spans.contains(span))
        };
        let linked: Vec<_> = others.extract_if(.., is_linked).collect();
        let has_grown = !linked.is_empty();
        for (targets, mention) in linked {
            self.spans.extend(targets.into_iter().chain([mention.span]));
            self.mentions.push(mention);
        }
        has_grown
    }

    fn check_editable(&self, mention: &Mention<'a>) -> Result<(), RenameError> {
        let (workspace, site) = (self.workspace, &mention.site);
        let is_workflow_wide = match mention.space {
            Space::WorkflowParameters | Space::GlobalOutputs(_) => true,
            Space::Volumes => !site.is_in(&["Template"]),
            _ => false,
        };
        let reason = if workspace.is_live(mention.span) {
            "the cluster's copy of a resource has it"
        } else if mention.form == Form::Field && self.is_anchored(site.span()) {
            "it is shared through a YAML anchor"
        } else if !workspace.visible(site, mention.role, &mention.space).is_certain {
            "a tag decides what it refers to"
        } else if is_workflow_wide && mention.role == Role::Declares && workspace.reaches_out_of_sight(site.resource) {
            "a template that is not in any open file may use it"
        } else if self.name.contains('.') && mention.space != Space::Resources {
            "a tag cannot tell its dot from the others"
        } else {
            return Ok(());
        };
        Err(self.uncertain(reason, mention.span))
    }

    fn is_anchored(&self, scalar: Span) -> bool {
        let sources = &self.workspace.world.sources;
        let before = sources.text(Span::new(scalar.file, 0..scalar.start())).split_whitespace().next_back();
        let is_anchor = |word: &str| word.trim_start_matches(['[', '{']).starts_with('&');
        sources.text(scalar).starts_with('*') || before.is_some_and(is_anchor)
    }

    /// Refuses if a name that only a run can tell may turn out to be `name`, and mean a member.
    fn check_computed(&self, name: &str) -> Result<(), RenameError> {
        let computed = self.workspace.computed_mentions();
        let mut candidates = computed.iter().filter(|it| it.role == Role::Refers && may_read(it.name, name));
        match candidates.find(|mention| self.is_seen_from(mention)) {
            Some(mention) => Err(self.uncertain("it may be read without being spelt out", mention.span)),
            None => Ok(()),
        }
    }

    fn is_seen_from(&self, mention: &Mention<'a>) -> bool {
        let visible = self.workspace.visible(&mention.site, mention.role, &mention.space).names;
        visible.iter().any(|name| text_of(name) == self.name && self.spans.contains(&self.workspace.name_span(name)))
    }

    /// Refuses if the name stands in text whose structure is not known.
    fn check_unread_text(&self) -> Result<(), RenameError> {
        let (workspace, sources) = (self.workspace, &self.workspace.world.sources);
        if let Some(&lost) = workspace.lost.iter().find(|&&lost| has_word(sources.text(lost), self.name)) {
            return Err(self.uncertain("it stands in text that has a syntax error", lost));
        }
        let declarations: Vec<_> = self.mentions.iter().filter(|mention| mention.role == Role::Declares).collect();
        let mut found = None;
        for resource in workspace.all() {
            Site::each_string(resource, &mut |site| {
                if has_word(site.text(), self.name) && declarations.iter().any(|it| self.may_name(site, it)) {
                    found.get_or_insert(site.span());
                }
            });
        }
        for declaration in declarations.iter().filter(|it| it.site.resource.setting == Setting::Trigger) {
            let sensor = sources.file(declaration.span.file).document_at(declaration.span.start());
            let mut queries = sources.text(sensor).lines().filter(|line| line.contains("#(name"));
            found =
                found.or(queries.find(|line| has_word(line, self.name)).map(|line| sources.narrow_to(sensor, line)));
        }
        found.map_or(Ok(()), |span| Err(self.uncertain("a patch, a manifest or a path may name it", span)))
    }

    /// Whether the document in the string at `site` may refer to `declaration`.
    fn may_name(&self, site: &Site, declaration: &Mention) -> bool {
        let (owner, text) = (declaration.site.resource, site.text());
        match (site.field().1, &declaration.space) {
            ("podSpecPatch", Space::Volumes) => {
                let shares_a_run = |resource| self.workspace.reach(resource).into_iter().map(|it| it.yaml.span);
                text.contains("volume")
                    && (shares_a_run(owner).any(|span| span == site.resource.yaml.span)
                        || shares_a_run(site.resource).any(|span| span == owner.yaml.span))
            }
            ("manifest", Space::Resources | Space::Templates | Space::WorkflowParameters | Space::Inputs(_)) => {
                // A tag is followed wherever it stands, so only a name outside one counts.
                let stands_alone = text.split_whitespace().any(|word| !word.contains('.') && has_word(word, self.name));
                owner.kind.is_template() && text.contains("emplateRef") && has_word(text, owner.name()) && stands_alone
            }
            _ => false,
        }
    }

    fn check_free(&self, new_name: &str) -> Result<(), RenameError> {
        let workspace = self.workspace;
        let captured = workspace.mentions_of(new_name).into_iter().find(|mention| self.is_seen_from(mention));
        let seen = || {
            let mut visible = self.mentions.iter().flat_map(|it| workspace.visible(&it.site, it.role, &it.space).names);
            visible.find(|name| text_of(name) == new_name).map(|name| name.span)
        };
        seen().or(captured.map(|mention| mention.span)).map_or(Ok(()), |span| Err(RenameError::Taken(self.place(span))))
    }

    fn edits(&self, mention: &Mention, new_name: &str) -> Result<Vec<Edit>, RenameError> {
        let (site, sources) = (&mention.site, &self.workspace.world.sources);
        let dot = match mention.form {
            Form::Field if mention.span == site.span() && site.text() == self.name => {
                return Ok(vec![Edit::replace(mention.span, yaml_scalar(new_name))]);
            }
            Form::Member(dot) if !is_identifier(new_name) => dot,
            _ => return Ok(vec![Edit::replace(mention.span, new_name)]),
        };
        let quoting = site.scalar(sources).map_or(Quoting::Plain, |scalar| scalar.quoting);
        let is_optional = sources.text(Span::new(dot.file, 0..dot.start())).ends_with('?');
        let replaced = if is_optional { mention.span } else { dot.to(mention.span) };
        let mut edits = vec![Edit::replace(replaced, quoting.escape(&format!("['{new_name}']")))];
        if quoting == Quoting::Plain && site.is_in_flow() && !site.text().starts_with('{') {
            if site.text().contains(['"', '\\']) {
                return Err(self.uncertain("an expression needs quotes before it can take brackets", site.span()));
            }
            let ends = [0, site.span().range().len()];
            edits.extend(ends.map(|end| Edit::replace(site.span().part(end..end), "\"")));
        }
        Ok(edits)
    }

    fn uncertain(&self, reason: &'static str, span: Span) -> RenameError {
        RenameError::Uncertain { reason, place: self.place(span) }
    }

    fn place(&self, span: Span) -> String {
        let file = self.workspace.world.sources.file(span.file);
        format!("{}:{}", file.name, file.position(span.start(), Columns::Characters).line)
    }
}

fn check_spelling(mention: &Mention, name: &str) -> Result<(), RenameError> {
    let is_node_name = || !name.is_empty() && node_name_fault(name).is_none();
    let (is_sound, rule) = match mention.space {
        Space::Resources => (is_dns_subdomain(name), "lower-case letters and digits, with `-` or `.` between them"),
        Space::Volumes => (is_dns_label(name), "at most 63 lower-case letters and digits, with `-` between them"),
        Space::Calls if mention.site.is_in(&["DAGTask"]) => (
            is_node_name() && name.starts_with(char::is_alphabetic),
            "at most 128 letters, digits and `-`, and start with a letter",
        ),
        Space::Templates | Space::Calls => {
            (is_node_name(), "at most 128 letters, digits and `-`, and not start with `-`")
        }
        Space::WorkflowParameters if name == "json" => (false, "other than `json`, which stands for all parameters"),
        _ => (!name.is_empty() && is_made_of(name, "-_"), "letters, digits, `-` and `_`"),
    };
    if is_sound { Ok(()) } else { Err(RenameError::Invalid(rule)) }
}
