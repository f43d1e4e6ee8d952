//! Headless Chromium through chromedriver, both found on PATH. Every step waits for its condition.

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use base64::prelude::{BASE64_STANDARD, Engine};
use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::site::{Site, client};
use crate::support::{free_port, wait_for, wait_until};

pub const ENTER: &str = "\u{e007}";
const CONTROL: char = '\u{e009}';
/// Where the pages that tests pass through are saved as pictures, if anywhere.
const SCREENSHOTS: &str = "DOCROUTE_SCREENSHOTS";

pub struct Browser {
    driver: Child,
    session: String,
    site: String,
    _profile: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Browser {
    /// One runs at a time, which is all that a small machine can carry.
    pub fn open(site: &Site) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let (port, profile) = (free_port(), tempfile::tempdir().unwrap());
        let driver = Command::new("chromedriver")
            .arg(format!("--port={port}"))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .expect("chromedriver is needed; `scripts/install-packages --tests` installs it");
        let mut browser = Self {
            driver,
            session: format!("http://127.0.0.1:{port}"),
            site: site.url.clone(),
            _profile: profile,
            _turn: turn,
        };
        wait_until("chromedriver", || {
            client()
                .get(format!("{}/status", browser.session))
                .send()
                .is_ok()
        });
        let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                     --disable-component-update --disable-sync --disable-dev-shm-usage --lang=en --window-size=1440,1000";
        let mut flags: Vec<_> = flags.split_whitespace().map(str::to_owned).collect();
        flags.push(format!(
            "--user-data-dir={}",
            browser._profile.path().display()
        ));
        if nix::unistd::geteuid().is_root() {
            flags.push("--no-sandbox".to_owned());
        }
        let wanted = json!({"goog:chromeOptions": {"args": flags}, "goog:loggingPrefs": {"browser": "SEVERE"}, "unhandledPromptBehavior": "accept"});
        let session = browser
            .call("/session", json!({"capabilities": {"alwaysMatch": wanted}}))
            .unwrap();
        browser.session += &format!("/session/{}", session["sessionId"].as_str().unwrap());
        browser
    }

    fn call(&self, path: &str, body: Value) -> Result<Value, Value> {
        let response = client()
            .post(format!("{}{path}", self.session))
            .json(&body)
            .send()
            .unwrap();
        let worked = response.status().is_success();
        let value = response.json::<Value>().unwrap()["value"].take();
        if worked { Ok(value) } else { Err(value) }
    }

    pub fn sign_in(&self, site: &Site, login: &str) {
        self.go(&site.link(login));
    }

    pub fn go(&self, path: &str) {
        self.call("/url", json!({"url": format!("{}{path}", self.site)}))
            .unwrap();
        self.wait_for_script("document.readyState == 'complete'");
    }

    /// The value of a JavaScript expression, or null while a page is on its way.
    pub fn evaluate(&self, expression: &str) -> Value {
        let script = json!({"script": format!("return {expression}"), "args": []});
        self.call("/execute/sync", script).unwrap_or_default()
    }

    #[track_caller]
    pub fn wait_for_script(&self, condition: &str) {
        let ready = format!("document.readyState == 'complete' && Boolean({condition})");
        wait_until(condition, || self.evaluate(&ready) == true);
    }

    /// Waits until an element that matches shows the text.
    #[track_caller]
    pub fn sees(&self, selector: &str, text: &str) {
        let (selector, text) = (json!(selector), json!(text));
        self.wait_for_script(&format!(
            "[...document.querySelectorAll({selector})].some(e => e.innerText.includes({text}))"
        ));
    }

    #[track_caller]
    fn act(&self, selector: &str, action: &str, body: Value) {
        self.wait_for_script("true");
        wait_for(selector, || {
            let found = self
                .call(
                    "/element",
                    json!({"using": "css selector", "value": selector}),
                )
                .ok()?;
            let id = found.as_object()?.values().next()?.as_str()?;
            self.call(&format!("/element/{id}/{action}"), body.clone())
                .ok()
        });
    }

    #[track_caller]
    pub fn click(&self, selector: &str) {
        self.act(selector, "click", json!({}));
    }

    /// Types into a field, picks the option that starts so, or gives a file field a path.
    #[track_caller]
    pub fn fill(&self, selector: &str, text: &str) {
        self.act(selector, "value", json!({"text": text}));
    }

    /// Presses keys wherever the focus is.
    pub fn press(&self, keys: &str) {
        self.strike(
            keys.chars()
                .flat_map(|key| [("keyDown", key), ("keyUp", key)]),
        );
    }

    pub fn press_with_control(&self, key: char) {
        self.strike([
            ("keyDown", CONTROL),
            ("keyDown", key),
            ("keyUp", key),
            ("keyUp", CONTROL),
        ]);
    }

    fn strike(&self, strokes: impl IntoIterator<Item = (&'static str, char)>) {
        self.wait_for_script("true");
        let strokes: Vec<_> = strokes
            .into_iter()
            .map(|(kind, key)| json!({"type": kind, "value": key}))
            .collect();
        let keyboard = json!({"type": "key", "id": "keyboard", "actions": strokes});
        self.call("/actions", json!({"actions": [keyboard]}))
            .unwrap();
    }

    /// Checks that the page has no script or CSP error and fits a desktop and a phone, and saves both views if asked to.
    #[track_caller]
    pub fn inspect(&self, name: &str) {
        for (view, width, height) in [("narrow", 390, 844), ("wide", 1440, 900)] {
            let size =
                json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
            self.devtools("Emulation.setDeviceMetricsOverride", size);
            self.wait_for_script(&format!("innerWidth == {width}"));
            if let Some(folder) = std::env::var_os(SCREENSHOTS) {
                let whole = self.evaluate("document.documentElement.scrollHeight");
                let clip = json!({"x": 0, "y": 0, "width": width, "height": whole, "scale": 1});
                let shot = self.devtools(
                    "Page.captureScreenshot",
                    json!({"captureBeyondViewport": true, "clip": clip}),
                );
                let picture = BASE64_STANDARD
                    .decode(shot["data"].as_str().unwrap())
                    .unwrap();
                std::fs::write(
                    Path::new(&folder).join(format!("{name}-{view}.png")),
                    picture,
                )
                .unwrap();
            }
            let fits = self.evaluate("document.documentElement.scrollWidth <= innerWidth");
            assert_eq!(fits, true, "{name} scrolls sideways when {view}");
        }
        let mut errors = self.call("/se/log", json!({"type": "browser"})).unwrap();
        // A refusal's status is logged too, and tests cause those on purpose.
        errors
            .as_array_mut()
            .unwrap()
            .retain(|error| error["source"] != "network");
        assert_eq!(errors, json!([]), "{name}");
    }

    fn devtools(&self, command: &str, parameters: Value) -> Value {
        self.call(
            "/goog/cdp/execute",
            json!({"cmd": command, "params": parameters}),
        )
        .unwrap()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!(
                "--- the page\n{}",
                self.evaluate("location + ' ' + document.body.innerText")
            );
        }
        let _ = client().delete(&self.session).send();
        let _ = killpg(Pid::from_raw(self.driver.id() as i32), Signal::SIGKILL);
        let _ = self.driver.wait();
    }
}
