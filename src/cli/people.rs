use anyhow::Result;

use super::output::{json_line, say};
use crate::daemon::Installation;
use crate::store::{self, Role};
use crate::workflow::people;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Add a person
    Add {
        login: String,
        /// member, clerk or admin
        #[arg(long, default_value = "member")]
        role: Role,
        /// The name to show [default: the login]
        #[arg(long)]
        name: Option<String>,
    },
    /// List people
    List {
        /// One JSON object a line
        #[arg(long)]
        json: bool,
    },
}

pub async fn run(command: Command, installation: &Installation) -> Result<()> {
    let mut db = installation.store.connection().await?;
    match command {
        Command::Add { login, role, name } => {
            let person = people::add(&mut db, &login, name.as_deref(), role).await?;
            say!("Added {} ({role}).", person.login);
        }
        Command::List { json } => {
            for person in store::people::all(&mut db).await? {
                if json {
                    json_line(&person)?
                } else {
                    say!("{:<20} {:<7} {}", person.login, person.role, person.name)
                }
            }
        }
    }
    Ok(())
}
