use anyhow::Result;
use chrono::NaiveDate;

use super::output::{json_line, say};
use crate::daemon::Installation;
use crate::store::{self, Db, Language, Role};
use crate::workflow::absences::{self, NewAbsence};
use crate::workflow::people::{self, Details};
use crate::workflow::{Actor, access};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Add a person, as a member unless --role says otherwise
    Add(Described),
    /// Change a person's role, name, address or language
    Change(Described),
    /// Remove a person and hand over their open documents
    Remove {
        login: String,
        /// Who gets them [default: the clerks, in review]
        #[arg(long, value_name = "LOGIN")]
        successor: Option<String>,
    },
    /// Hand a person's documents to a deputy for some days
    Away {
        login: String,
        #[arg(long, value_name = "LOGIN")]
        deputy: String,
        /// The first day away [default: today]
        #[arg(long, value_name = "YYYY-MM-DD")]
        from: Option<NaiveDate>,
        /// The last day away
        #[arg(long, value_name = "YYYY-MM-DD")]
        until: NaiveDate,
    },
    /// Print a link that signs a person in once, and lets them set a password
    Link { login: String },
    /// Print a new API token that acts as a person
    Token {
        login: String,
        /// What the web app's list of tokens calls it
        #[arg(long, default_value = "command line")]
        label: String,
    },
    /// List people
    List {
        /// One JSON object a line
        #[arg(long)]
        json: bool,
    },
}

#[derive(clap::Args)]
pub struct Described {
    login: String,
    /// member, clerk or admin
    #[arg(long)]
    role: Option<Role>,
    /// The name to show
    #[arg(long)]
    name: Option<String>,
    /// Where the daily digest goes
    #[arg(long)]
    email: Option<String>,
    /// en, ru or uz
    #[arg(long)]
    language: Option<Language>,
}

impl Described {
    fn details(&self) -> Details {
        Details {
            name: self.name.clone(),
            role: self.role,
            email: self.email.clone(),
            language: self.language,
        }
    }
}

pub async fn run(command: Command, installation: &Installation) -> Result<()> {
    let (mut db, actor) = (installation.store.begin().await?, &Actor::Operator);
    let outcome = match command {
        Command::List { json } => return list(&mut db, json).await,
        Command::Add(new) => {
            let person = people::add(&mut db, actor, &new.login, &new.details()).await?;
            format!("Added {} ({}).", person.login, person.role)
        }
        Command::Change(new) => {
            let person = people::change(&mut db, actor, &new.login, &new.details()).await?;
            format!("Changed {} ({}).", person.login, person.role)
        }
        Command::Remove { login, successor } => {
            let open = people::remove(&mut db, actor, &login, successor.as_deref()).await?;
            let heir = successor.as_deref().unwrap_or("review");
            format!("Removed {login}. Open documents handed to {heir}: {open}.")
        }
        Command::Away {
            login,
            deputy,
            from,
            until,
        } => {
            let person = people::find(&mut db, &login).await?;
            let new = NewAbsence {
                deputy,
                first_day: from.unwrap_or_else(store::today),
                last_day: until,
            };
            let away = absences::add(&mut db, actor, &person, &new).await?;
            format!(
                "{} stands in for {login} from {} to {until}.",
                away.deputy, away.first_day
            )
        }
        Command::Link { login } => {
            let person = people::find(&mut db, &login).await?;
            let secret = access::link(&mut db, actor, &person).await?;
            installation.config.web.link(&secret)
        }
        Command::Token { login, label } => {
            let person = people::find(&mut db, &login).await?;
            access::token(&mut db, actor, &person, &label).await?.0
        }
    };
    store::commit(db).await?;
    say!("{outcome}");
    Ok(())
}

async fn list(db: &mut Db, json: bool) -> Result<()> {
    for person in store::people::all(db).await? {
        if json {
            json_line(&person)?
        } else {
            let away = person
                .deputy
                .map(|deputy| format!(" (away; {deputy} stands in)"));
            say!(
                "{:<20} {:<7} {}{}",
                person.login,
                person.role,
                person.name,
                away.unwrap_or_default()
            )
        }
    }
    Ok(())
}
