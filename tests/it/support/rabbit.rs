use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use lapin::options::*;
use lapin::types::{AMQPValue, FieldTable};
use lapin::{BasicProperties, Channel, Connection, ConnectionProperties, ExchangeKind};
use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use serde_json::Value;
use tempfile::TempDir;
use tokio::runtime::Runtime;

use super::{free_port, wait_until};

/// A RabbitMQ of our own on loopback, with TLS on a second port, and a client for it.
pub struct Rabbit {
    server: Option<Child>,
    name_server: Child,
    port: u16,
    tls_port: u16,
    name_server_port: u16,
    folder: TempDir,
    /// Options of the `rabbit` application, such as `-rabbit consumer_timeout 1000`.
    pub options: &'static str,
    runtime: Runtime,
}

impl Rabbit {
    /// Set up, but not started.
    pub fn stopped() -> Self {
        let name_server_port = free_port();
        let name_server = Command::new("epmd")
            .args([
                "-address",
                "127.0.0.1",
                "-port",
                &name_server_port.to_string(),
            ])
            .spawn();
        let rabbit = Self {
            server: None,
            name_server: name_server.unwrap(),
            port: free_port(),
            tls_port: free_port(),
            name_server_port,
            folder: tempfile::tempdir().unwrap(),
            options: "",
            runtime: Runtime::new().unwrap(),
        };
        rabbit.make_certificates();
        let settings = format!(
            "listeners.tcp.1 = 127.0.0.1:{}\nlisteners.ssl.1 = 127.0.0.1:{}\n\
             ssl_options.certfile = {folder}/server.pem\nssl_options.keyfile = {folder}/server.key\n",
            rabbit.port,
            rabbit.tls_port,
            folder = rabbit.folder.path().display(),
        );
        fs::write(rabbit.path("rabbitmq.conf"), settings).unwrap();
        rabbit
    }

    pub fn new() -> Self {
        let mut rabbit = Self::stopped();
        rabbit.start();
        rabbit
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn make_certificates(&self) {
        let authority = "-subj /CN=authority -keyout ca.key -out ca.pem";
        let server = "-subj /CN=localhost -keyout server.key -out server.pem -CA ca.pem -CAkey ca.key \
                      -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
        for options in [authority, server] {
            let mut openssl = Command::new("openssl");
            openssl.args("req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256".split(' '));
            let made = openssl
                .args(options.split_whitespace())
                .current_dir(&self.folder)
                .output()
                .unwrap();
            assert!(
                made.status.success(),
                "{}",
                String::from_utf8_lossy(&made.stderr)
            );
        }
    }

    pub fn url(&self) -> String {
        format!("amqp://guest:guest@127.0.0.1:{}", self.port)
    }

    pub fn tls_url(&self) -> String {
        format!("amqps://guest:guest@127.0.0.1:{}", self.tls_port)
    }

    pub fn ca_file(&self) -> PathBuf {
        self.path("ca.pem")
    }

    /// An `[[amqp]]` table for a queue, under the queue's name.
    pub fn source(&self, queue: &str) -> String {
        format!(
            "[[amqp]]\nname = {queue:?}\nqueue = {queue:?}\nurl = {:?}\n",
            self.url()
        )
    }

    pub fn start(&mut self) {
        // The wrapper on PATH would switch to the system's account and folders.
        let mut server = Command::new("/usr/lib/rabbitmq/bin/rabbitmq-server");
        for name in [
            "CONF_ENV_FILE",
            "ENABLED_PLUGINS_FILE",
            "ADVANCED_CONFIG_FILE",
            "MNESIA_BASE",
            "LOG_BASE",
        ] {
            server.env(format!("RABBITMQ_{name}"), self.path(name));
        }
        let options = format!(
            "-kernel inet_dist_use_interface {{127,0,0,1}} +S 1 +sbwt none {}",
            self.options
        );
        server
            .env("HOME", self.folder.path())
            .env("RABBITMQ_CONFIG_FILE", self.path("rabbitmq.conf"))
            .env("RABBITMQ_NODENAME", "test@localhost")
            .env("RABBITMQ_DIST_PORT", free_port().to_string())
            .env("RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS", options)
            .env("ERL_EPMD_PORT", self.name_server_port.to_string())
            .current_dir(&self.folder)
            .stdin(Stdio::null())
            .stdout(File::create(self.path("output")).unwrap())
            .process_group(0);
        self.server = Some(server.spawn().unwrap());
        wait_until("RabbitMQ to start", || {
            let ended = self.server.as_mut().unwrap().try_wait().unwrap();
            assert_eq!(
                ended,
                None,
                "{}",
                fs::read_to_string(self.path("output")).unwrap()
            );
            self.try_on_channel(async |_| Ok(())).is_some()
        });
    }

    /// SIGTERM stops it in good order; SIGKILL does not.
    pub fn stop(&mut self, signal: Signal) {
        if let Some(mut server) = self.server.take() {
            let _ = killpg(Pid::from_raw(server.id() as i32), signal);
            let _ = server.wait();
        }
    }

    fn try_on_channel<T>(&self, work: impl AsyncFnOnce(&Channel) -> lapin::Result<T>) -> Option<T> {
        let session = async {
            let connection =
                Connection::connect(&self.url(), ConnectionProperties::default()).await?;
            let done = work(&connection.create_channel().await?).await?;
            connection.close(200, "done".into()).await.map(|()| done)
        };
        self.runtime.block_on(async {
            tokio::time::timeout(Duration::from_secs(60), session)
                .await
                .ok()?
                .ok()
        })
    }

    fn on_channel<T>(&self, work: impl AsyncFnOnce(&Channel) -> lapin::Result<T>) -> T {
        self.try_on_channel(work).expect("the broker failed")
    }

    /// Declares the queue if need be, and returns how many messages wait in it.
    pub fn declare(&self, queue: &str) -> u32 {
        self.on_channel(async |channel| {
            let options = QueueDeclareOptions {
                durable: true,
                ..Default::default()
            };
            Ok(channel
                .queue_declare(queue.into(), options, FieldTable::default())
                .await?
                .message_count())
        })
    }

    pub fn delete(&self, queue: &str) {
        self.on_channel(async |channel| {
            channel
                .queue_delete(queue.into(), QueueDeleteOptions::default())
                .await
        });
    }

    /// Returns once the broker has the messages on disk. An empty name makes no header.
    pub fn publish(&self, queue: &str, files: &[(String, Vec<u8>)]) {
        self.declare(queue);
        self.on_channel(async |channel| {
            channel
                .confirm_select(ConfirmSelectOptions::default())
                .await?;
            let mut confirms = Vec::new();
            for (name, body) in files {
                let mut headers = FieldTable::default();
                if !name.is_empty() {
                    headers.insert(
                        "filename".into(),
                        AMQPValue::LongString(name.as_str().into()),
                    );
                }
                let properties = BasicProperties::default()
                    .with_delivery_mode(2)
                    .with_headers(headers);
                confirms.push(
                    channel
                        .basic_publish(
                            "".into(),
                            queue.into(),
                            Default::default(),
                            body,
                            properties,
                        )
                        .await?,
                );
            }
            for confirm in confirms {
                assert!(confirm.await?.is_ack());
            }
            Ok(())
        });
    }

    pub fn send(&self, queue: &str, name: &str, body: impl Into<Vec<u8>>) {
        self.publish(queue, &[(name.to_owned(), body.into())]);
    }

    /// Binds the queue `events` to docroute's exchange.
    pub fn subscribe(&self, pattern: &str) {
        self.declare("events");
        self.on_channel(async |channel| {
            let (exchange, none) = ("docroute.events", FieldTable::default);
            let durable = ExchangeDeclareOptions {
                durable: true,
                ..Default::default()
            };
            channel
                .exchange_declare(exchange.into(), ExchangeKind::Topic, durable, none())
                .await?;
            channel
                .queue_bind(
                    "events".into(),
                    exchange.into(),
                    pattern.into(),
                    Default::default(),
                    none(),
                )
                .await
        });
    }

    /// Takes the events that wait.
    pub fn events(&self) -> Vec<Value> {
        self.on_channel(async |channel| {
            let mut events = Vec::new();
            while let Some(message) = channel
                .basic_get("events".into(), BasicGetOptions { no_ack: true })
                .await?
            {
                events.push(serde_json::from_slice(&message.data).unwrap());
            }
            Ok(events)
        })
    }
}

impl Drop for Rabbit {
    fn drop(&mut self) {
        self.stop(Signal::SIGKILL);
        let _ = self.name_server.kill();
        let _ = self.name_server.wait();
    }
}
