//! Files by folder and AMQP into two nodes, while everything is killed at seeded random moments.
//! `FAULTS=200 SEED=2` in the environment makes the long run.

use std::collections::{BTreeMap, BTreeSet};
use std::thread::sleep;
use std::time::Duration;

use docroute::store::Sha256;
use nix::sys::signal::Signal;

use crate::support::files::order;
use crate::support::{Office, Postgres, Rabbit, wait_until};

const KINDS: usize = 8;

fn setting(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

#[test]
fn nothing_is_lost_or_routed_twice_under_faults() {
    let (faults, seed) = (setting("FAULTS", KINDS), setting("SEED", 1));
    let files_a_fault = (2000 / faults).max(40);
    let mut random = fastrand::Rng::with_seed(seed as u64);
    let (mut postgres, mut rabbit) = (Postgres::new(), Rabbit::new());
    rabbit.subscribe("document.routed");
    let settings = format!(
        "{}{}[events]\nurl = {:?}\n",
        postgres.settings(),
        rabbit.source("in"),
        rabbit.url()
    );
    let offices = [Office::with(&settings), Office::without_people(&settings)];
    std::fs::remove_dir(offices[1].path("inbox")).unwrap();
    std::os::unix::fs::symlink(offices[0].path("inbox"), offices[1].path("inbox")).unwrap();
    let mut daemons = offices.each_ref().map(Office::start);

    let (mut sent, mut kinds) = (BTreeSet::new(), Vec::new());
    for _ in 0..faults {
        let mut files: Vec<_> = (sent.len()..)
            .take(files_a_fault)
            .map(|n| (format!("{n}.pdf"), order(n)))
            .collect();
        sent.extend(files.iter().map(|(_, bytes)| Sha256::of(bytes).to_string()));
        let by_amqp = files.split_off(files_a_fault / 2);
        files
            .iter()
            .for_each(|(name, bytes)| offices[0].drop_file(name, bytes));
        rabbit.publish("in", &by_amqp);
        sleep(Duration::from_millis(random.u64(0..400)));

        // Dealt from a deck, so that a short run meets every kind.
        if kinds.is_empty() {
            kinds.extend(0..KINDS);
            random.shuffle(&mut kinds);
        }
        match kinds.pop().unwrap() {
            kind @ 0..4 => {
                daemons[kind % 2].kill_9();
                daemons[kind % 2] = offices[kind % 2].spawn(offices[kind % 2].command(&["run"]));
            }
            4 => postgres.stop(),
            5 => postgres.crash(),
            kind => {
                rabbit.stop(if kind == 6 {
                    Signal::SIGTERM
                } else {
                    Signal::SIGKILL
                });
                rabbit.start();
            }
        }
        sleep(Duration::from_millis(random.u64(0..600)));
        postgres.start();
    }

    let settled = "SELECT count(*) FROM documents WHERE state <> 'received'";
    wait_until("every file", || {
        postgres.sql(settled).parse::<usize>().unwrap() >= sent.len()
    });
    let documents = offices[0].all_placed(sent.len());
    assert_eq!(
        documents
            .iter()
            .map(|d| d["sha256"].as_str().unwrap().to_owned())
            .collect::<BTreeSet<_>>(),
        sent
    );
    assert_eq!(
        documents
            .iter()
            .find(|document| document["assignee"] != "head"),
        None
    );
    for table in ["decisions", "assignments", "events"] {
        assert_eq!(
            postgres.sql(&format!("SELECT count(*) FROM {table}")),
            sent.len().to_string(),
            "{table}"
        );
    }
    println!(
        "{faults} faults, seed {seed}: {}",
        offices[1].run(&["verify"])
    );

    wait_until("the outbox to empty", || {
        offices[0].status()["unpublished_events"] == 0
    });
    let mut announced = BTreeMap::<_, BTreeSet<_>>::new();
    for event in rabbit.events() {
        announced
            .entry(event["document"].to_string())
            .or_default()
            .insert(event["id"].to_string());
    }
    assert_eq!(announced.len(), sent.len());
    assert!(announced.values().all(|ids| ids.len() == 1));
}
