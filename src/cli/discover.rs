//! `docroute discover`: finds the kinds of document in an unsorted pile.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use serde_json::{Value, json};

use super::context::Context;
use super::labelled::{self, Labels};
use super::output::{json_line, say};
use super::rules::ask;
use crate::daemon::Installation;
use crate::rules::{RuleFiles, RuleSet};
use crate::store::{
    self,
    backlog::{self, Waiting},
};
use crate::support::printable;
use crate::workbench::discover::{Cluster, discover};
use crate::workbench::draft::{self, Draft, Ids};
use crate::workbench::{folder, opening};
use crate::workflow::{self, Actor, Confirmation, MAX_AT_ONCE, Seen, WorkflowError};

const DOCUMENTS_SHOWN: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// A folder of files, or JSON Lines (id, text; plain or gzipped) [default: the review backlog]
    #[arg(value_name = "PATH")]
    input: Option<PathBuf>,
    /// Write a draft rule file for each group to this new folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Copy a folder's files to this new one, with a folder for each group, as `import` takes them
    #[arg(long, value_name = "DIR", requires = "input")]
    sort_into: Option<PathBuf>,
    /// Ask for each group's category, and file its documents there
    #[arg(long, conflicts_with_all = ["input", "json"])]
    file: bool,
    /// One JSON object a document: id, cluster (from 1; 0 if it is like no other), key_phrases
    #[arg(long)]
    json: bool,
}

struct Document {
    id: Value,
    name: String,
    text: String,
    /// Only in the backlog.
    seen: Option<Seen>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    for dir in args.out.iter().chain(&args.sort_into) {
        folder::check_unused(dir)?;
    }
    let sorting = args.input.as_ref().zip(args.sort_into.as_ref());
    if let Some((input, _)) = sorting {
        ensure!(
            input.is_dir(),
            "{} is not a folder, so it has no files to sort",
            input.display()
        );
    }
    let documents = match &args.input {
        Some(path) => read(path, context)?,
        None => context.with_installation((), read_backlog)?,
    };
    let texts: Vec<&str> = documents.iter().map(|document| &*document.text).collect();
    let clusters = discover(texts.iter().copied());
    let mut places = vec![None; documents.len()];
    for (place, cluster) in clusters.iter().enumerate() {
        cluster
            .members
            .iter()
            .for_each(|&text| places[text] = Some(place));
    }

    if args.out.is_some() || sorting.is_some() {
        let drafts = draft::of_clusters(&clusters, &texts, Ids::beside(&RuleSet::default()))?;
        if let Some(out) = &args.out {
            let files = drafts
                .iter()
                .map(|draft| (draft.path(), draft.contents.clone()));
            folder::write(out, &RuleFiles::default(), &RuleFiles(files.collect()))?;
            eprintln!(
                "Wrote {} draft rule files to {}.",
                drafts.len(),
                out.display()
            );
        }
        if let Some((input, sorted)) = sorting {
            sort(input, sorted, &documents, &places, &drafts)?;
            eprintln!("Copied the files to {}.", sorted.display());
        }
    }
    if args.file && !clusters.is_empty() {
        return ask_and_file(&clusters, &documents, context);
    } else if args.json {
        for (Document { id, .. }, place) in documents.iter().zip(places) {
            let key_phrases = place.map_or(&[][..], |place| &clusters[place].key_phrases);
            let cluster = place.map_or(0, |place| place + 1);
            json_line(&json!({"id": id, "cluster": cluster, "key_phrases": key_phrases}))?;
        }
        return Ok(());
    }
    print(&clusters, &documents)
}

fn read(path: &Path, context: &Context) -> Result<Vec<Document>> {
    let reading = context.config_or_default()?.reading;
    let documents = labelled::read(path, &mut Labels::new(&RuleSet::default()), &reading)?;
    let documents = documents
        .into_iter()
        .map(|labelled::Labelled { id, text, .. }| Document {
            name: id.as_str().map_or_else(|| id.to_string(), printable),
            id,
            text,
            seen: None,
        });
    Ok(documents.collect())
}

async fn read_backlog((): (), installation: &Installation) -> Result<Vec<Document>> {
    let waiting = backlog::oldest(&mut *installation.store.connection().await?, None).await?;
    let documents = waiting
        .into_iter()
        .map(|Waiting { document, text }| Document {
            id: document.id.0.into(),
            name: format!("{} {}", document.id, document.file_name),
            text,
            seen: Some(Seen {
                id: document.id,
                revision: Some(document.revision),
            }),
        });
    Ok(documents.collect())
}

/// Files that are like no other go to the top, where `import` passes over them.
fn sort(
    input: &Path,
    sorted: &Path,
    documents: &[Document],
    places: &[Option<usize>],
    drafts: &[Draft],
) -> Result<()> {
    // Ids are for showing: a name that is not UTF-8 cannot be opened by its id.
    let files = labelled::list_folder(input, &mut Labels::new(&RuleSet::default()))?;
    let paths: Vec<&Path> = files
        .iter()
        .flat_map(|file| file.path.strip_prefix(input))
        .collect();
    let ids = documents
        .iter()
        .map(|document| document.id.as_str().unwrap_or(""));
    ensure!(
        paths.iter().map(|path| path.to_string_lossy()).eq(ids),
        "{} changed while it was read; try again",
        input.display()
    );
    for (path, place) in paths.into_iter().zip(places) {
        let mut copy = match place {
            Some(place) => sorted.join(drafts[*place].id.as_str()).join(path),
            None => sorted.join(path.file_name().unwrap_or_default()),
        };
        while copy.exists() {
            let mut name = std::ffi::OsString::from("_");
            name.push(copy.file_name().unwrap_or_default());
            copy.set_file_name(name);
        }
        fs::create_dir_all(copy.parent().unwrap_or(sorted))
            .and_then(|()| fs::copy(input.join(path), &copy))
            .with_context(|| format!("cannot copy {} to {}", path.display(), copy.display()))?;
    }
    Ok(())
}

fn print(clusters: &[Cluster], documents: &[Document]) -> Result<()> {
    for (cluster, number) in clusters.iter().zip(1..) {
        print_group(cluster, number, documents, DOCUMENTS_SHOWN)?;
        say!("");
    }
    let grouped: usize = clusters.iter().map(|cluster| cluster.members.len()).sum();
    let (all, groups) = (documents.len(), clusters.len());
    say!(
        "Documents: {all}, groups: {groups}, like no other: {}.",
        all - grouped
    );
    Ok(())
}

fn print_group(
    cluster: &Cluster,
    number: usize,
    documents: &[Document],
    most: usize,
) -> Result<()> {
    let Cluster {
        members,
        key_phrases,
    } = cluster;
    say!(
        "Group {number}, {} documents: {}",
        members.len(),
        key_phrases.join(", ")
    );
    for Document { name, text, .. } in members.iter().take(most).map(|&at| &documents[at]) {
        say!("  {name}: {}", opening(text));
    }
    Ok(())
}

/// Lists each group whole, since the answer vouches for every document in it.
fn ask_and_file(clusters: &[Cluster], documents: &[Document], context: &Context) -> Result<()> {
    for (cluster, number) in clusters.iter().zip(1..) {
        print_group(cluster, number, documents, usize::MAX)?;
        let seen: Vec<_> = cluster
            .members
            .iter()
            .filter_map(|&at| documents[at].seen)
            .collect();
        while let Some(answer) =
            ask("Category (Enter leaves the group in review):")?.filter(|answer| !answer.is_empty())
        {
            match context.with_installation((&seen[..], answer), file) {
                Err(error)
                    if matches!(error.downcast_ref(), Some(WorkflowError::NoCategory { .. })) =>
                {
                    say!("{error}")
                }
                filed => {
                    filed?;
                    break;
                }
            }
        }
        say!("");
    }
    Ok(())
}

async fn file((documents, category): (&[Seen], String), installation: &Installation) -> Result<()> {
    let rules = super::context::rules(installation).await?;
    let confirmation = Confirmation {
        category: Some(category),
        assignee: None,
    };
    let mut filed = 0;
    for some in documents.chunks(MAX_AT_ONCE) {
        let mut db = installation.store.begin().await?;
        filed += workflow::confirm_all(&mut db, &rules, &Actor::Operator, some, &confirmation)
            .await?
            .done
            .len();
        store::commit(db).await?;
    }
    say!(
        "Filed: {filed}, changed meanwhile and left as they are: {}.",
        documents.len() - filed
    );
    Ok(())
}
