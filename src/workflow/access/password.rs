//! Passwords, and the limit on guessing them.

use std::net::IpAddr;

use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use argon2::{Argon2, Params};
use chrono::TimeDelta;
use tokio::sync::Semaphore;
use unicode_normalization::UnicodeNormalization;

use crate::store::people::{self, Person};
use crate::store::{Sha256, Store, credentials};
use crate::support::process::blocking;
use crate::workflow::{Result, WorkflowError};

pub const MIN_PASSWORD_CHARS: usize = 10;
pub const MAX_PASSWORD_CHARS: usize = 200;
pub const THROTTLE_MINUTES: i64 = 15;

/// OWASP's first choice for Argon2id. Being over 32 MiB, it is also memory that glibc gives back at once.
const MEMORY_KIB: u32 = 46 << 10;
/// Bounds the memory that signing in can take.
static HASHING: Semaphore = Semaphore::const_new(2);

async fn with_argon2<T: Send + 'static>(
    password: &str,
    work: impl FnOnce(Argon2, &[u8]) -> T + Send + 'static,
) -> T {
    // Keyboards differ in how they compose й and ў.
    let password: String = password.nfc().collect();
    let turn = HASHING.acquire().await;
    blocking(move || {
        let _turn = turn;
        let params = Params::new(MEMORY_KIB, 1, 1, None).expect("the parameters are valid");
        work(Argon2::from(params), password.as_bytes())
    })
    .await
}

pub async fn hash(password: &str) -> Result<String> {
    if !(MIN_PASSWORD_CHARS..=MAX_PASSWORD_CHARS).contains(&password.chars().count()) {
        return Err(WorkflowError::BadPassword);
    }
    let hash = with_argon2(password, |argon2, password| argon2.hash_password(password)).await;
    Ok(hash.expect("the system gives random bytes").to_string())
}

/// The person with this login and password. It holds no connection while it hashes.
pub async fn check(store: &Store, login: &str, password: &str, client: IpAddr) -> Result<Person> {
    let login = login.trim().to_lowercase();
    // The tight limit is on the pair, so that a stranger's guesses do not lock the owner out.
    let limits = [
        (format!("{client} {login}"), 5),
        (format!("{client}"), 100),
        (format!(" {login}"), 50),
    ]
    .map(|(key, most)| (Sha256::of(key.as_bytes()), most));

    let mut db = store.connection().await?;
    // Counted before the check, or many guesses at once would all pass.
    for (key, most) in limits {
        let window = TimeDelta::minutes(THROTTLE_MINUTES);
        if credentials::count_attempt(&mut db, key, window).await? > most {
            return Err(WorkflowError::Throttled);
        }
    }
    let person = people::named(&mut db, &[login]).await?.pop();
    let stored = match &person {
        Some(person) => people::password_hash(&mut db, person.id).await?,
        None => None,
    };
    drop(db);

    let right = with_argon2(password, move |argon2, password| {
        match stored.and_then(|hash| PasswordHash::new(&hash).ok()) {
            Some(hash) => argon2.verify_password(password, &hash).is_ok(),
            None => {
                // An unknown login takes as long as a wrong password.
                let _ = argon2.hash_password(password);
                false
            }
        }
    });
    let right = right.await;
    let person = person
        .filter(|_| right)
        .ok_or(WorkflowError::WrongPassword)?;
    let mut db = store.connection().await?;
    for (key, _) in limits {
        credentials::refund_attempt(&mut db, key).await?;
    }
    Ok(person)
}
