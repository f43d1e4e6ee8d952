//! What a request says of whoever sent it, signed in or not.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::extract::{ConnectInfo, Request};
use axum::http::{HeaderMap, Method, Uri};

use super::language::{self, Speaks};
use crate::store::Language;
use crate::web::App;
use crate::workflow::access::{Client, SESSION_LASTS, Secret};

const COOKIE: &str = "docroute_session";
const PREVIEWERS: [&str; 6] = [
    "TelegramBot",
    "WhatsApp",
    "facebookexternalhit",
    "Slackbot",
    "Discordbot",
    "SkypeUriPreview",
];

#[derive(Clone)]
pub struct Visitor {
    pub language: Language,
    pub method: Method,
    /// With the query.
    pub path: String,
    /// The path of the page that sent the request.
    pub came_from: Option<String>,
    pub is_api: bool,
    /// It wants errors as JSON.
    pub is_program: bool,
    /// A mail scanner or a messenger that only tries a link, before any person follows it.
    pub is_preview: bool,
    address: IpAddr,
    device: String,
    over_tls: bool,
}

impl Visitor {
    pub fn of(app: &App, request: &Request) -> Self {
        let (web, uri) = (&app.config().web, request.uri());
        let text = |name| header_text(request.headers(), name);
        let peer = request.extensions().get::<ConnectInfo<SocketAddr>>();
        let peer = peer.map_or(Ipv4Addr::UNSPECIFIED.into(), |peer| {
            peer.ip().to_canonical()
        });
        // Only the last entry is the proxy's own word.
        let forwarded = request
            .headers()
            .get_all("x-forwarded-for")
            .iter()
            .next_back();
        let forwarded =
            forwarded.and_then(|list| list.to_str().ok()?.rsplit(',').next()?.trim().parse().ok());
        let asked = uri
            .query()
            .unwrap_or_default()
            .split('&')
            .find_map(|pair| pair.strip_prefix("language=")?.parse().ok());
        let is_api = uri.path().starts_with("/api/");
        let agent = text("user-agent").unwrap_or_default();
        Self {
            is_preview: request.method() == Method::HEAD
                || PREVIEWERS.iter().any(|name| agent.contains(name)),
            language: asked.unwrap_or_else(|| {
                language::preferred(text("accept-language").unwrap_or_default())
            }),
            method: request.method().clone(),
            path: uri
                .path_and_query()
                .map_or("/", |path| path.as_str())
                .to_owned(),
            came_from: text("referer")
                .and_then(|url| local_path(url.parse::<Uri>().ok()?.path_and_query()?.as_str())),
            is_api,
            is_program: is_api || text("accept") == Some("application/json"),
            address: forwarded
                .filter(|_| web.proxies.contains(&peer))
                .unwrap_or(peer),
            device: device(agent),
            over_tls: text("x-forwarded-proto") == Some("https") || web.url().starts_with("https:"),
        }
    }

    pub fn client(&self) -> Client {
        Client {
            address: self.address,
            device: format!("{}{}", self.device, self.address),
        }
    }

    /// The `Set-Cookie` value that begins a session or, without one, ends it.
    pub fn cookie(&self, session: Option<&Secret>) -> String {
        let (value, seconds) =
            session.map_or(("", 0), |secret| (&secret.0, SESSION_LASTS.num_seconds()));
        let secure = if self.over_tls { "; Secure" } else { "" };
        format!("{COOKIE}={value}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}")
    }
}

impl Speaks for Visitor {
    fn language(&self) -> Language {
        self.language
    }
}

pub fn header_text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

pub fn session_secret(headers: &HeaderMap) -> Option<&str> {
    // As bytes: another program on this host may have set a cookie that is not ASCII.
    let lines = headers.get_all("cookie").iter();
    let mut cookies = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
    cookies.find_map(|cookie| {
        str::from_utf8(cookie)
            .ok()?
            .trim()
            .strip_prefix(COOKIE)?
            .strip_prefix('=')
    })
}

/// The path, if redirecting to it cannot lead to another site.
pub fn local_path(path: &str) -> Option<String> {
    let plain = path
        .bytes()
        .all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    (plain && path.starts_with('/') && !path.starts_with("//")).then(|| path.to_owned())
}

/// Enough for a person to tell their sessions apart.
fn device(agent: &str) -> String {
    let first = |names: &[&'static str]| names.iter().copied().find(|name| agent.contains(name));
    let browser =
        first(&["Edg", "Firefox", "Chrome", "Safari"]).map(|name| name.replace("Edg", "Edge"));
    let system =
        first(&["Android", "iPhone", "iPad", "Windows", "Mac", "Linux"]).map(str::to_owned);
    browser
        .into_iter()
        .chain(system)
        .map(|name| name + ", ")
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_redirect_stays_on_this_site() {
        assert_eq!(
            local_path("/queue?skip=5").as_deref(),
            Some("/queue?skip=5")
        );
        for foreign in [
            "//other.example",
            "/\\other.example",
            "/\t/other.example",
            "https://other.example",
            "",
        ] {
            assert_eq!(local_path(foreign), None, "{foreign}");
        }
    }
}
