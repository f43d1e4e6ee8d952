//! The `[web]` table of the configuration.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use axum::http::Uri;
use serde::Deserialize;

use crate::support::process;
use crate::workflow::access::Secret;

#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub listen: SocketAddr,
    url: Option<PublicUrl>,
    /// Whose `X-Forwarded-For` is believed.
    pub proxies: Vec<IpAddr>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            listen: (Ipv4Addr::LOCALHOST, 8080).into(),
            url: None,
            proxies: vec![Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()],
        }
    }
}

impl Settings {
    /// Where people open the app, with no slash at the end.
    pub fn url(&self) -> String {
        match &self.url {
            Some(PublicUrl(url)) => url.clone(),
            None if self.listen.ip().is_unspecified() => {
                format!("http://{}:{}", process::host(), self.listen.port())
            }
            None => format!("http://{}", self.listen),
        }
    }

    pub fn link(&self, secret: &Secret) -> String {
        format!("{}/welcome/{}", self.url(), secret.0)
    }
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
struct PublicUrl(String);

impl TryFrom<String> for PublicUrl {
    type Error = &'static str;

    fn try_from(url: String) -> Result<Self, Self::Error> {
        let url = url.trim().trim_end_matches('/').to_lowercase();
        let is_origin = url.parse::<Uri>().is_ok_and(|uri| {
            matches!(uri.scheme_str(), Some("http" | "https"))
                && uri.path() == "/"
                && uri.query().is_none()
        });
        is_origin
            .then_some(Self(url))
            .ok_or("expected an address with no path, such as https://documents.example.org")
    }
}
