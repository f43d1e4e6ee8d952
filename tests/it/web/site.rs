//! A running office, and people who use it over HTTP.

use reqwest::Method;
use reqwest::blocking::{Client, RequestBuilder, Response};
use reqwest::header::{HeaderMap, HeaderValue};
use serde_json::Value;

use crate::support::{Daemon, Office};

/// `head` is its admin, `secretary` its clerk, and everybody else a member.
pub struct Site {
    // First, so that it stops before its folder goes.
    pub daemon: Daemon,
    pub office: Office,
    pub url: String,
}

impl Site {
    pub fn new() -> Self {
        Self::of(Office::new())
    }

    pub fn of(office: Office) -> Self {
        office.run(&["people", "change", "head", "--role", "admin"]);
        office.run(&["people", "change", "secretary", "--role", "clerk"]);
        Self::start(office)
    }

    /// Leaves the people as they are.
    pub fn start(office: Office) -> Self {
        let daemon = office.start();
        daemon.wait_for_log("the web app is at ");
        let config = std::fs::read_to_string(office.path("docroute.toml")).unwrap();
        let config: toml::Table = config.parse().unwrap();
        let url = format!("http://{}", config["web"]["listen"].as_str().unwrap());
        Self {
            daemon,
            office,
            url,
        }
    }

    /// The path of a fresh one-time link.
    pub fn link(&self, login: &str) -> String {
        let link = self.office.run(&["people", "link", login]);
        link[link.find("/welcome/").unwrap()..].trim().to_owned()
    }

    pub fn stranger(&self) -> User {
        User {
            url: self.url.clone(),
            headers: HeaderMap::new(),
        }
    }

    /// With a session, as a browser on one of our pages would be.
    pub fn signed_in(&self, login: &str) -> User {
        self.in_session(&self.stranger().get(&self.link(login)))
    }

    #[track_caller]
    pub fn in_session(&self, welcome: &Answer) -> User {
        let cookie = welcome.header("set-cookie").split(';').next().unwrap();
        self.stranger()
            .with("cookie", cookie)
            .with("origin", &self.url)
    }

    pub fn with_token(&self, login: &str) -> User {
        let token = self.office.run(&["people", "token", login]);
        self.stranger()
            .with("authorization", &format!("Bearer {}", token.trim()))
    }
}

#[derive(Clone)]
pub struct User {
    url: String,
    headers: HeaderMap,
}

impl User {
    pub fn with(&self, header: &'static str, value: &str) -> Self {
        let mut user = self.clone();
        user.headers
            .insert(header, HeaderValue::from_str(value).unwrap());
        user
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        client()
            .request(method, format!("{}{path}", self.url))
            .headers(self.headers.clone())
    }

    pub fn get(&self, path: &str) -> Answer {
        Answer::to(self.request(Method::GET, path))
    }

    pub fn form(&self, path: &str, fields: &[(&str, &str)]) -> Answer {
        Answer::to(self.request(Method::POST, path).form(fields))
    }

    pub fn post(&self, path: &str, body: Value) -> Answer {
        Answer::to(self.request(Method::POST, path).json(&body))
    }

    #[track_caller]
    pub fn page(&self, path: &str) -> String {
        self.get(path).expect(200).text()
    }

    #[track_caller]
    pub fn json(&self, path: &str) -> Value {
        self.get(path).expect(200).json()
    }
}

/// It follows no redirects, keeps no cookies, and waits as long as a busy machine needs.
pub fn client() -> &'static Client {
    static CLIENT: std::sync::OnceLock<Client> = std::sync::OnceLock::new();
    CLIENT.get_or_init(|| {
        docroute::support::use_ring();
        let client = Client::builder()
            .no_proxy()
            .redirect(reqwest::redirect::Policy::none());
        let client = client.timeout(std::time::Duration::from_secs(180));
        client.pool_max_idle_per_host(0).build().unwrap()
    })
}

pub struct Answer {
    pub status: u16,
    headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Answer {
    pub fn to(request: RequestBuilder) -> Self {
        let response: Response = request.send().unwrap();
        Self {
            status: response.status().as_u16(),
            headers: response.headers().clone(),
            body: response.bytes().unwrap().into(),
        }
    }

    #[track_caller]
    pub fn expect(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{}", self.text());
        self
    }

    /// Empty if there is none.
    pub fn header(&self, name: &str) -> &str {
        self.headers
            .get(name)
            .map_or("", |value| value.to_str().unwrap())
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }
}
