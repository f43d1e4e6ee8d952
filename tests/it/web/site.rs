//! A running office, and people who use it over HTTP.

use std::sync::OnceLock;

use reqwest::Method;
use reqwest::blocking::multipart::{Form, Part};
use reqwest::blocking::{Client, RequestBuilder, Response};
use reqwest::header::{HeaderMap, HeaderValue};
use serde_json::Value;

use crate::support::{Daemon, Office, wait_for};

/// `head` is its admin, `secretary` its clerk, and everybody else a member.
pub struct Site {
    // First, so that it stops before its folder goes.
    pub daemon: Daemon,
    pub office: Office,
    pub url: String,
    clerk: OnceLock<User>,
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
            clerk: OnceLock::new(),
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

    /// The document that the file becomes, once it is in a queue or in review.
    #[track_caller]
    pub fn upload(&self, name: &str, content: impl Into<Vec<u8>>) -> Value {
        let clerk = self.clerk();
        let arrivals = clerk
            .upload("/api/v1/documents", &[(name, &content.into())])
            .expect(201)
            .json();
        self.placed(&arrivals[0]["document"])
    }

    #[track_caller]
    pub fn placed(&self, id: &Value) -> Value {
        wait_for("the document to be read", || {
            Some(self.document(id)).filter(|document| document["state"] != "received")
        })
    }

    /// As it now stands.
    #[track_caller]
    pub fn document(&self, id: &Value) -> Value {
        self.clerk().json(&format!("/api/v1/documents/{id}"))["document"].take()
    }

    /// With `secretary`'s token.
    pub fn clerk(&self) -> &User {
        self.clerk.get_or_init(|| self.with_token("secretary"))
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

    pub fn delete(&self, path: &str) -> Answer {
        Answer::to(self.request(Method::DELETE, path))
    }

    /// Sends the files by name, as a browser does.
    pub fn upload(&self, path: &str, files: &[(&str, &[u8])]) -> Answer {
        let add = |form: Form, &(name, bytes): &(&str, &[u8])| {
            form.part(
                "file",
                Part::bytes(bytes.to_vec()).file_name(name.to_owned()),
            )
        };
        Answer::to(
            self.request(Method::POST, path)
                .multipart(files.iter().fold(Form::new(), add)),
        )
    }

    /// Does something to a document through the API.
    pub fn act(&self, document: &Value, action: &str, body: Value) -> Answer {
        self.post(
            &format!("/api/v1/documents/{}/{action}", document["id"]),
            body,
        )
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
    static CLIENT: OnceLock<Client> = OnceLock::new();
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
