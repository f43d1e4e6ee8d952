//! Originals on S3, against SeaweedFS.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use serde_json::json;

use crate::support::files::{order, order_text};
use crate::support::{Office, Postgres, free_port, wait_until};

struct Seaweed(Child);

impl Seaweed {
    fn start(home: &Office, ports: &[u16; 8]) -> Self {
        let mut weed = Command::new("weed");
        weed.args([
            "server",
            "-s3",
            "-s3.config=s3.json",
            "-dir=.",
            "-ip=127.0.0.1",
            "-ip.bind=127.0.0.1",
        ]);
        weed.args(["-master.volumeSizeLimitMB=16", "-master.telemetry=false"]);
        for (service, pair) in ["s3", "master", "volume", "filer"]
            .iter()
            .zip(ports.chunks(2))
        {
            weed.arg(format!("-{service}.port={}", pair[0]))
                .arg(format!("-{service}.port.grpc={}", pair[1]));
        }
        let server = weed
            .current_dir(home.path(""))
            .stderr(Stdio::null())
            .process_group(0)
            .spawn();
        let server = Self(server.expect("`weed` is not on PATH"));
        let mut create = Command::new("curl");
        create.args([
            "-sf",
            "-XPUT",
            "--aws-sigv4",
            "aws:amz:us-east-1:s3",
            "--user",
            "test:test-secret",
        ]);
        create.arg(format!("http://127.0.0.1:{}/papers", ports[0]));
        wait_until("the bucket", || {
            home.path("made").exists() || create.status().unwrap().success()
        });
        home.write("made", "");
        server
    }
}

impl Drop for Seaweed {
    fn drop(&mut self) {
        crate::support::signal(self.0.id(), nix::sys::signal::Signal::SIGTERM);
        let _ = self.0.wait();
    }
}

#[test]
#[ignore = "SeaweedFS is not in Debian; scripts/test-s3 installs it and runs this"]
fn two_nodes_share_originals_on_s3_and_wait_out_its_absence() {
    let (home, ports, postgres) = (
        Office::empty(),
        [(); 8].map(|()| free_port()),
        Postgres::new(),
    );
    let credentials = json!([{"accessKey": "test", "secretKey": "test-secret"}]);
    home.write(
        "s3.json",
        json!({"identities": [{"name": "test", "credentials": credentials, "actions": ["Admin"]}]})
            .to_string(),
    );
    let server = Seaweed::start(&home, &ports);
    let bucket = format!(
        "[originals.s3]\nbucket = \"papers\"\nprefix = \"office\"\nendpoint = \"http://127.0.0.1:{}\"\n",
        ports[0]
    );
    let settings = postgres.database_settings() + &bucket;
    let offices = [Office::with(&settings), Office::without_people(&settings)];
    let daemons = offices.each_ref().map(Office::start);

    (0..20).for_each(|n| offices[n % 2].drop_file(&format!("{n}.pdf"), order(n)));
    assert!(
        offices[0]
            .all_placed(20)
            .iter()
            .all(|document| document["assignee"] == "head")
    );

    drop(server);
    offices[0].drop_file("late.txt", order_text(99));
    daemons[0].wait_for_log("files wait");
    assert!(offices[0].path("inbox/late.txt").exists());
    let _server = Seaweed::start(&home, &ports);
    let late = offices[1].placed("late.txt");
    assert_eq!(
        offices[1].run(&["show", &late["id"].to_string(), "--original"]),
        order_text(99)
    );
    offices[1].run(&["verify"]);
    assert!(
        offices
            .iter()
            .all(|office| !office.path("data/originals").exists())
    );
}
