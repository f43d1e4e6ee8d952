//! Creating, starting and stopping the server. Callers hold the turn.

use std::fs::{self, DirBuilder, File};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, chown, fchown};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::{sleep, spawn};
use std::time::{Duration, Instant};

use nix::fcntl::{FcntlArg, FdFlag, fcntl};
use nix::sys::signal::{Signal, kill};
use nix::unistd::{Pid, Uid, User};

use super::{PORT, PostgresError, USER, failed_in, programs, short_path};
use crate::support::process;

const POLL: Duration = Duration::from_millis(10);
/// The backends of a killed server linger for a moment, and a new one refuses to start beside them.
const RETRY_START_FOR: Duration = Duration::from_secs(5);
const LOG: &str = "server.log";
const MAX_LOG_BYTES: u64 = 10 << 20;

const SETTINGS: &[&str] = &[
    "listen_addresses=",
    "fsync=on",
    "jit=off",
    "random_page_cost=1.1",
    "log_checkpoints=off",
    // The detail of an error can quote a row, and so a document.
    "log_error_verbosity=terse",
];

pub fn create(cluster: &Path) -> Result<(), PostgresError> {
    let programs = programs::newest()?;
    let failed = failed_in(cluster);
    // A cluster appears whole or not at all, whenever this is interrupted.
    let parent = cluster.parent().unwrap_or(cluster);
    for entry in fs::read_dir(parent).map_err(&failed)?.flatten() {
        if entry
            .file_name()
            .to_string_lossy()
            .starts_with("postgres.new-")
        {
            // An orphaned initdb may still be writing there; the name keeps it out of our way.
            let _ = fs::remove_dir_all(entry.path());
        }
    }
    let draft = parent.join(format!("postgres.new-{}", std::process::id()));
    DirBuilder::new()
        .mode(0o700)
        .create(&draft)
        .map_err(&failed)?;
    if Uid::effective().is_root() {
        let account = unprivileged_account()?;
        chown(
            &draft,
            Some(account.uid.as_raw()),
            Some(account.gid.as_raw()),
        )
        .map_err(&failed)?;
    }
    let (mut initdb, _folder) = command(&programs.join("initdb"), &draft)?;
    // Plain `C` would not fold the case of Cyrillic.
    initdb.args([
        "--encoding=UTF8",
        "--locale=C.UTF-8",
        "--auth=trust",
        "--username",
        USER,
    ]);
    let output = initdb.output().map_err(&failed)?;
    if !output.status.success() {
        return Err(PostgresError::Create(
            String::from_utf8_lossy(&output.stderr).trim().to_owned(),
        ));
    }
    fs::rename(&draft, cluster).map_err(&failed)?;
    File::open(parent)
        .and_then(|folder| folder.sync_all())
        .map_err(&failed)
}

/// Returns once a server, ours or an adopted one, accepts connections.
pub fn start(cluster: &Path) -> Result<(), PostgresError> {
    let began = Instant::now();
    let mut launched = false;
    loop {
        match running(cluster) {
            Some(Server { ready: true, .. }) => return Ok(()),
            Some(_) => sleep(POLL),
            // A server in another container is invisible among our processes; two would corrupt the data.
            None if !launched && answers(cluster) => return Ok(()),
            None if launched && began.elapsed() > RETRY_START_FOR => {
                return Err(PostgresError::Start(last_log_line(cluster)));
            }
            None => {
                launch(cluster)?;
                launched = true;
            }
        }
    }
}

pub fn stop(cluster: &Path) -> Result<(), PostgresError> {
    if let Some(server) = running(cluster) {
        kill(server.pid, Signal::SIGINT).map_err(failed_in(cluster))?;
        while process::name(server.pid).is_some() {
            sleep(POLL);
        }
    }
    Ok(())
}

/// Returns once the new server has claimed the cluster, or has given up.
fn launch(cluster: &Path) -> Result<(), PostgresError> {
    let failed = failed_in(cluster);
    // No server runs, but Postgres would believe these if their pid is a zombie's or was reused.
    for stale in ["postmaster.pid".to_owned(), format!(".s.PGSQL.{PORT}.lock")] {
        let _ = fs::remove_file(cluster.join(stale));
    }
    let (mut postgres, folder) =
        command(&programs::for_cluster(cluster)?.join("postgres"), cluster)?;
    postgres.args(["-k", &short_path(&folder), "-p", &PORT.to_string()]);
    postgres.args(SETTINGS.iter().flat_map(|setting| ["-c", setting]));
    // In its own group, Ctrl-C does not stop it under the feet of a daemon that is finishing.
    postgres
        .process_group(0)
        .stdout(Stdio::null())
        .stderr(open_log(cluster).map_err(&failed)?);
    let mut child = postgres.spawn().map_err(&failed)?;
    while running(cluster).is_none() {
        if child.try_wait().map_err(&failed)?.is_some() {
            sleep(20 * POLL);
            return Ok(());
        }
        sleep(POLL);
    }
    spawn(move || child.wait());
    Ok(())
}

/// A command that runs as the cluster's owner. The returned folder must stay open until it is spawned.
fn command(program: &Path, cluster: &Path) -> Result<(Command, File), PostgresError> {
    let folder = File::open(cluster).map_err(failed_in(cluster))?;
    fcntl(&folder, FcntlArg::F_SETFD(FdFlag::empty())).map_err(failed_in(cluster))?;
    let mut command = Command::new(program);
    command
        .args(["-D", &short_path(&folder)])
        .current_dir("/")
        .stdin(Stdio::null());
    if Uid::effective().is_root() {
        let owner = folder.metadata().map_err(failed_in(cluster))?;
        command.uid(owner.uid()).gid(owner.gid());
    }
    Ok((command, folder))
}

fn unprivileged_account() -> Result<User, PostgresError> {
    let mut accounts = ["docroute", "postgres", "nobody"].into_iter();
    accounts
        .find_map(|name| User::from_name(name).ok().flatten())
        .ok_or(PostgresError::NoAccount)
}

fn open_log(cluster: &Path) -> std::io::Result<File> {
    let path = cluster.join(LOG);
    if fs::metadata(&path).is_ok_and(|log| log.len() > MAX_LOG_BYTES) {
        fs::rename(&path, path.with_extension("old"))?;
    }
    let log = File::options()
        .create(true)
        .append(true)
        .custom_flags(nix::libc::O_NOFOLLOW)
        .open(path)?;
    // The server syncs every file of its folder after a crash, so it must be able to open this one.
    fchown(&log, Some(fs::metadata(cluster)?.uid()), None)?;
    Ok(log)
}

fn last_log_line(cluster: &Path) -> String {
    let path = cluster.join(LOG);
    let log = fs::read_to_string(&path).unwrap_or_default();
    let cause = log
        .lines()
        .rfind(|line| line.contains("FATAL") || line.contains("PANIC"));
    format!(
        "{}; see {}",
        cause.unwrap_or("it gave no cause"),
        path.display()
    )
}

fn answers(cluster: &Path) -> bool {
    let connect =
        |folder: File| UnixStream::connect(format!("{}/.s.PGSQL.{PORT}", short_path(&folder)));
    File::open(cluster).and_then(connect).is_ok()
}

struct Server {
    pid: Pid,
    ready: bool,
}

/// Reads `postmaster.pid`, whose first line is the pid and whose eighth is the status.
fn running(cluster: &Path) -> Option<Server> {
    let file = fs::read_to_string(cluster.join("postmaster.pid")).ok()?;
    let pid = Pid::from_raw(file.lines().next()?.parse().ok()?);
    if process::name(pid)? != "postgres" {
        return None;
    }
    // After a reboot the pid may belong to another cluster's server.
    let ours = fs::metadata(cluster).ok()?;
    let elsewhere = fs::metadata(format!("/proc/{pid}/cwd"))
        .is_ok_and(|its| (its.dev(), its.ino()) != (ours.dev(), ours.ino()));
    let other_owner = fs::metadata(format!("/proc/{pid}")).ok()?.uid() != ours.uid();
    let ready = file
        .lines()
        .nth(7)
        .is_some_and(|status| status.trim() == "ready");
    (!elsewhere && !other_owner).then_some(Server { pid, ready })
}
