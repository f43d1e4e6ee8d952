use std::io::IsTerminal;

use anyhow::{Context, Result, bail};
use chrono::NaiveDate;

use super::context;
use super::output::{json_line, or_dash, say};
use crate::daemon::Installation;
use crate::rules::{CategoryId, GroupId};
use crate::search::{self, Hit, Request, Results, Search, Sight};
use crate::store::documents;
use crate::store::search::scope::{self, Filter};
use crate::store::search::{queries, queue};
use crate::store::{DocumentId, State};
use crate::workflow::people;

const QUERIES_LISTED: i64 = 20;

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
    to: Option<NaiveDate>,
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
    statistics: bool,
    /// Have the daemon index every document again; search works meanwhile
    #[arg(long, group = "task")]
    rebuild: bool,
    /// One JSON object a line
    #[arg(long)]
    json: bool,
}

pub async fn run(args: Args, installation: &Installation) -> Result<()> {
    let Installation { store, config, .. } = installation;
    if args.rebuild {
        let queued = search::rebuild(store).await?;
        say!("The daemon will index {queued} documents again.");
        return Ok(());
    }
    if args.statistics {
        return statistics(installation, args.json).await;
    }
    search::catch_up(store).await?;
    let search = Search::new(store.clone(), config.synonyms_file.clone());
    if let Some(id) = args.like {
        let known = documents::find(&mut *store.connection().await?, id).await?;
        known.with_context(|| format!("there is no document {id}"))?;
        return like(&search, id, args.json).await;
    }
    let request = Request {
        query: args.query.join(" "),
        filter: filter(&args, installation).await?,
        grouped: args.by_category,
        offset: 0,
        limit: args.limit,
    };
    let results = search.find(request, Sight::Everything).await?;
    for hit in &results.hits {
        match args.json {
            true => json_line(hit)?,
            false => print(hit)?,
        }
    }
    if let Some(problem) = search.synonym_problem() {
        eprintln!("{problem}");
    }
    remark(&results, args.json);
    match queue::length(&mut *store.connection().await?).await? {
        0 => {}
        waiting => eprintln!("{waiting} documents wait for the daemon to index them."),
    }
    Ok(())
}

async fn filter(args: &Args, installation: &Installation) -> Result<Filter> {
    let mut filter = Filter {
        state: args.state,
        source: args.source.clone(),
        from: args.from,
        to: args.to,
        ..Filter::default()
    };
    if let Some(login) = &args.assignee {
        let mut db = installation.store.connection().await?;
        filter.assignee = Some(people::find(&mut db, login).await?.id);
    }
    let category = args.category.as_ref().map(CategoryId::new);
    let group = args.group.as_ref().map(GroupId::new);
    if category.is_some() || group.is_some() {
        let rules = context::rules(installation).await?;
        filter.categories = scope::categories(&rules, category.as_ref(), group.as_ref());
        if filter.categories.as_ref().is_some_and(Vec::is_empty) {
            bail!("no category fits --group; a group is a folder in the rules folder");
        }
    }
    Ok(filter)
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
    if results.total > results.hits.len() {
        let (shown, total) = (results.hits.len(), results.total);
        eprintln!("The best {shown} of {total} documents; --limit prints more.");
    } else if results.total == 0 && !json {
        eprintln!("Nothing was found.");
    }
    if let Some(suggestion) = &results.suggestion {
        eprintln!("Did you mean: {suggestion}");
    }
}

async fn like(search: &Search, id: DocumentId, json: bool) -> Result<()> {
    let related = search.related(id, Sight::Everything).await?;
    if json {
        return Ok(json_line(&related)?);
    }
    say!("Key terms: {}", related.key_terms.join(", "));
    for (heading, documents) in [
        ("Likely a copy of", &related.copy_of),
        ("Likely copies", &related.copies),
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

async fn statistics(installation: &Installation, json: bool) -> Result<()> {
    let mut db = installation.store.connection().await?;
    let statistics = queries::statistics(&mut db, QUERIES_LISTED).await?;
    if json {
        return Ok(json_line(&statistics)?);
    }
    say!("The commonest in {} days:", queries::DAYS_KEPT);
    for asked in &statistics.commonest {
        say!("{:>6}  {}", asked.times, asked.query);
    }
    say!("Found nothing:");
    for asked in &statistics.found_nothing {
        say!("{:>6}  {}", asked.in_vain, asked.query);
    }
    Ok(())
}
