use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};

use docroute::store::PrivatePostgres;
use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use serde_json::Value;
use tempfile::TempDir;

use super::{Postgres, free_port, signal, wait_for, wait_until};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_docroute");

const RULES: [(&str, &str); 3] = [
    (
        "rector/orders.toml",
        "name = \"Orders\"\nassignee = \"head\"\ndue_days = 5\n[phrases]\n\"order of the rector\" = 40\n\
         \"I hereby order\" = 40\n\"execution of this order\" = 30\n",
    ),
    (
        "department/minutes.toml",
        "name = \"Minutes\"\nassignee = \"secretary\"\n[phrases]\n\"minutes of the meeting\" = 40\n\
         \"agenda\" = 30\n\"resolved\" = 20\n",
    ),
    (
        "department/travel.toml",
        "name = \"Travel\"\nassignee = \"tutor\"\n[phrases]\n\"boarding pass\" = 40\n",
    ),
];

/// An installation in a temporary folder, used through the real program.
pub struct Office {
    /// Keeps the private database up between commands, which is quicker.
    postgres: Option<PrivatePostgres>,
    home: TempDir,
}

impl Office {
    /// Three categories, their assignees, and an inbox that settles quickly.
    pub fn new() -> Self {
        Self::with("")
    }

    /// `settings` start at the top level of the configuration.
    pub fn with(settings: &str) -> Self {
        let mut office = Self::without_people(settings);
        if !settings.contains("[database]") {
            office.keep_database_up();
        }
        for login in ["head", "secretary", "tutor"] {
            office.run(&["people", "add", login]);
        }
        office
    }

    pub fn without_people(settings: &str) -> Self {
        let office = Self::empty();
        office.configure(settings);
        fs::create_dir(office.path("inbox")).unwrap();
        for (path, text) in RULES {
            office.write(&format!("rules/{path}"), text);
        }
        office
    }

    pub fn empty() -> Self {
        Self {
            postgres: None,
            home: tempfile::tempdir().unwrap(),
        }
    }

    /// What `docroute init` makes, with the people whom the starter rules name.
    pub fn starter() -> Self {
        let mut office = Self::empty();
        office.run(&["init", "."]);
        office.configure("");
        office.keep_database_up();
        for login in ["head", "secretary", "methodist", "researcher", "tutor"] {
            office.run(&["people", "add", login]);
        }
        office
    }

    pub fn configure(&self, settings: &str) {
        let web = format!("[web]\nlisten = \"127.0.0.1:{}\"", free_port());
        self.write(
            "docroute.toml",
            format!("{settings}\n{web}\n[[inbox]]\nname = \"desk\"\nsettle_seconds = 0.1\n"),
        );
    }

    pub fn keep_database_up(&mut self) {
        fs::create_dir(self.path("data")).unwrap();
        self.postgres = Some(PrivatePostgres::open(&self.path("data")).unwrap());
    }

    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.home.path().join(relative)
    }

    pub fn write(&self, relative: &str, content: impl AsRef<[u8]>) {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// Puts a file in the inbox whole, however slow the machine is.
    pub fn drop_file(&self, name: &str, content: impl AsRef<[u8]>) {
        self.write("staged", content);
        fs::rename(self.path("staged"), self.path("inbox").join(name)).unwrap();
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(PROGRAM);
        command
            .args(arguments)
            .current_dir(self.home.path())
            .env_remove("DOCROUTE_CONFIG")
            .stdin(Stdio::null());
        command
            .env("AWS_ACCESS_KEY_ID", "test")
            .env("AWS_SECRET_ACCESS_KEY", "test-secret");
        command
    }

    pub fn output(&self, arguments: &[&str]) -> Output {
        self.command(arguments).output().unwrap()
    }

    #[track_caller]
    pub fn run(&self, arguments: &[&str]) -> String {
        let output = self.output(arguments);
        assert!(
            output.status.success(),
            "{arguments:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    /// All that a command prints when it fails.
    #[track_caller]
    pub fn refusal(&self, arguments: &[&str]) -> String {
        let output = self.output(arguments);
        assert!(!output.status.success(), "{arguments:?} succeeded");
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    }

    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> Vec<Value> {
        let lines = self.run(&[arguments, &["--json"]].concat());
        lines
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    pub fn status(&self) -> Value {
        self.json(&["status"]).remove(0)
    }

    pub fn show(&self, document: &Value) -> Value {
        self.json(&["show", &document["id"].to_string()]).remove(0)
    }

    #[track_caller]
    pub fn confirm(&self, document: &Value, options: &[&str]) -> Value {
        self.run(&[&["confirm", &document["id"].to_string()], options].concat());
        self.show(document)["document"].take()
    }

    /// The document of that name, once it is in a queue or in review.
    #[track_caller]
    pub fn placed(&self, name: &str) -> Value {
        wait_for(name, || {
            self.json(&["list"])
                .into_iter()
                .find(|d| d["file_name"] == name && d["state"] != "received")
        })
    }

    /// All documents, once there are `count` and none is still being read.
    #[track_caller]
    pub fn all_placed(&self, count: usize) -> Vec<Value> {
        let all_placed =
            |all: &Vec<Value>| all.len() >= count && all.iter().all(|d| d["state"] != "received");
        let all = wait_for("all documents", || {
            Some(self.json(&["list"])).filter(all_placed)
        });
        assert_eq!(all.len(), count);
        all
    }

    #[track_caller]
    pub fn route(&self, name: &str, content: impl AsRef<[u8]>) -> Value {
        self.drop_file(name, content);
        self.placed(name)
    }

    /// For the private database.
    pub fn sql(&self, query: &str) -> String {
        Postgres::sql_in(&self.path("data/postgres"), query)
    }

    pub fn start(&self) -> Daemon {
        let daemon = self.spawn(self.command(&["run"]));
        daemon.wait_for_log("docroute is running");
        daemon
    }

    pub fn spawn(&self, mut command: Command) -> Daemon {
        let log = self.path(format!("daemon-{}.log", fastrand::u32(..)));
        let child = command
            .stderr(File::create(&log).unwrap())
            .stdout(File::create(log.with_extension("out")).unwrap())
            .process_group(0);
        Daemon {
            child: child.spawn().unwrap(),
            log,
        }
    }
}

pub struct Daemon {
    child: Child,
    log: PathBuf,
}

impl Daemon {
    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    /// All that it has printed.
    pub fn log(&self) -> String {
        fs::read_to_string(self.log.with_extension("out")).unwrap_or_default() + &self.stderr()
    }

    pub fn stderr(&self) -> String {
        fs::read_to_string(&self.log).unwrap_or_default()
    }

    #[track_caller]
    pub fn wait_for_log(&self, text: &str) {
        wait_until(text, || self.log().contains(text));
    }

    /// As a terminal does it: to the whole group. True if the daemon then ends with success.
    pub fn ctrl_c(mut self) -> bool {
        killpg(Pid::from_raw(self.pid() as i32), Signal::SIGINT).unwrap();
        self.child.wait().unwrap().success()
    }

    pub fn kill_9(&mut self) {
        assert_eq!(
            self.child.try_wait().unwrap(),
            None,
            "the daemon had ended by itself"
        );
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            signal(self.pid(), Signal::SIGCONT);
            signal(self.pid(), Signal::SIGTERM);
            let _ = self.child.wait();
        }
        if std::thread::panicking() {
            eprintln!("--- the daemon's log\n{}", self.log());
        }
    }
}
