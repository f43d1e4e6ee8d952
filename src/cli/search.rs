use std::io::IsTerminal;

use anyhow::Result;
use chrono::NaiveDate;

use super::context;
use super::output::{json_line, or_dash, say};
use crate::daemon::Installation;
use crate::rules::{CategoryId, GroupId, RuleSet};
use crate::search::{Criteria, Hit, Request, Results};
use crate::store::search::{queries, queue};
use crate::store::{DocumentId, Scope, State};
use crate::workflow::{Actor, view};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("task").required(true))]
pub struct Args {
    /// Words, "a phrase", prefix*, -unwanted, a register number or a file name; quote it as a whole
    #[arg(group = "task")]
    query: Vec<String>,
    #[arg(long)]
    category: Option<String>,
    #[arg(long)]
    group: Option<String>,
    #[arg(long, value_name = "LOGIN")]
    assignee: Option<String>,
    /// received, review, assigned, accepted or done
    #[arg(long)]
    state: Option<State>,
    /// The name of an inbox or a queue
    #[arg(long)]
    source: Option<String>,
    /// The first day of arrival, as 2026-09-01
    #[arg(long, value_name = "DATE")]
    from: Option<NaiveDate>,
    /// The last day of arrival
    #[arg(long, value_name = "DATE")]
    until: Option<NaiveDate>,
    /// The best three of each category, the best category first
    #[arg(long)]
    by_category: bool,
    /// How many documents, or categories, to print
    #[arg(long, default_value_t = 20)]
    limit: usize,
    /// Print a document's key terms, likely copies and similar documents instead
    #[arg(long, value_name = "ID", group = "task")]
    like: Option<DocumentId>,
    /// Print the commonest queries, and those that found nothing, instead
    #[arg(long, group = "task")]
    queries: bool,
    /// Have the daemon index every document again; search works meanwhile
    #[arg(long, group = "task")]
    rebuild: bool,
    /// One JSON object a line
    #[arg(long)]
    json: bool,
}

pub async fn run(args: Args, installation: &Installation) -> Result<()> {
    let Installation { store, search, .. } = installation;
    if args.rebuild {
        let queued = search.rebuild().await?;
        say!("The daemon will index {queued} documents again.");
        return Ok(());
    }
    if args.queries {
        return report(installation, args.json).await;
    }
    search.catch_up().await?;
    if let Some(id) = args.like {
        return like(installation, id, args.json).await;
    }
    let json = args.json;
    let request = request(args, installation).await?;
    let results = search.find(request, Scope::ALL).await?;
    if json {
        results.hits.iter().try_for_each(json_line)?;
    } else {
        print_all(&results)?;
    }
    if let Err(problem) = search.synonym_groups() {
        eprintln!("{problem}");
    }
    remark(&results, json);
    match queue::length(&mut *store.connection().await?).await? {
        0 => {}
        waiting => eprintln!("{waiting} documents wait for the daemon to index them."),
    }
    Ok(())
}

async fn request(args: Args, installation: &Installation) -> Result<Request> {
    let rules = match args.by_category || args.category.is_some() || args.group.is_some() {
        true => context::rules(installation).await?,
        false => RuleSet::default(),
    };
    Ok(Request {
        query: args.query.join(" "),
        criteria: Criteria {
            category: args.category.map(CategoryId::new),
            group: args.group.map(GroupId::new),
            assignee: args.assignee,
            state: args.state,
            source: args.source,
            from: args.from,
            until: args.until,
        },
        rules: rules.into(),
        grouped: args.by_category,
        offset: 0,
        limit: args.limit,
    })
}

fn print_all(results: &Results) -> Result<()> {
    let mut hits = results.hits.iter();
    for group in &results.groups {
        say!("{} ({})", or_dash(group.category.as_ref()), group.total);
        hits.by_ref().take(group.shown).try_for_each(print)?;
    }
    hits.try_for_each(print)
}

fn print(hit: &Hit) -> Result<()> {
    let document = &hit.document;
    let copy = hit.copy_of.map(|id| format!("  (likely a copy of {id})"));
    say!(
        "{:>6}  {}  {:<9} {:<22} {}{}",
        document.id,
        document.number,
        document.state,
        or_dash(document.category.as_ref()),
        document.file_name,
        copy.unwrap_or_default(),
    );
    if let Some(snippet) = &hit.snippet {
        let (on, off) = match std::io::stdout().is_terminal() {
            true => ("\x1b[1m", "\x1b[0m"),
            false => ("[", "]"),
        };
        let text = snippet.fragments.iter().flat_map(|part| match part.hit {
            true => [on, &part.text, off],
            false => ["", &part.text, ""],
        });
        say!(
            "{:8}page {}: {}",
            "",
            snippet.page,
            text.collect::<String>()
        );
    }
    Ok(())
}

fn remark(results: &Results, json: bool) {
    if results.partial {
        eprintln!("No document has all these words; those above have some.");
    }
    if results.more {
        let (shown, total) = (results.hits.len(), results.total);
        eprintln!("The best {shown} of {total} documents; --limit prints more.");
    } else if results.total == 0 && !json {
        eprintln!("Nothing was found.");
    }
    if let Some(suggestion) = &results.suggestion {
        eprintln!("Did you mean: {suggestion}");
    }
}

async fn like(installation: &Installation, id: DocumentId, json: bool) -> Result<()> {
    let Installation { store, search, .. } = installation;
    view::document(&mut *store.connection().await?, &Actor::Operator, id).await?;
    let related = search.related(id, Scope::ALL).await?;
    if json {
        return Ok(json_line(&related)?);
    }
    say!("Key terms: {}", related.key_terms.join(", "));
    for (heading, documents) in [
        ("Likely a copy of", &related.likely.copy_of),
        ("Likely copies", &related.likely.copies),
        ("Similar", &related.similar),
    ] {
        if !documents.is_empty() {
            say!("{heading}:");
        }
        for document in documents {
            say!(
                "{:>6}  {}  {}",
                document.id,
                document.number,
                document.file_name
            );
        }
    }
    Ok(())
}

async fn report(installation: &Installation, json: bool) -> Result<()> {
    let mut db = installation.store.connection().await?;
    let report = queries::report(&mut db).await?;
    if json {
        return Ok(json_line(&report)?);
    }
    say!("The commonest in {} days:", queries::DAYS_KEPT);
    for asked in &report.commonest {
        say!("{:>6}  {}", asked.times, asked.query);
    }
    say!("Found nothing:");
    for asked in &report.found_nothing {
        say!("{:>6}  {}", asked.in_vain, asked.query);
    }
    Ok(())
}
