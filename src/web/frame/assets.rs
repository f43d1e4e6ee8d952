//! Stylesheets, scripts and pictures, all inside the binary.

use std::sync::LazyLock;

use axum::extract::Path;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::IntoResponse;

use crate::store::Sha256;
use crate::web::{Error, Result, parts};

pub struct Asset {
    pub name: &'static str,
    pub text: &'static str,
}

/// The file of that name in `src/web/assets`.
macro_rules! asset {
    ($name:literal) => {
        $crate::web::Asset {
            name: $name,
            text: include_str!(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/src/web/assets/",
                $name
            )),
        }
    };
}
pub(crate) use asset;

/// Each with a URL that changes with its content, so that browsers may keep it for good.
static ASSETS: LazyLock<Vec<(&Asset, String)>> = LazyLock::new(|| {
    let url = |asset: &Asset| {
        format!(
            "/assets/{}?v={:x}",
            asset.name,
            Sha256::of(asset.text.as_bytes()).key()
        )
    };
    let assets = parts().into_iter().flat_map(|part| part.assets);
    assets.map(|asset| (asset, url(asset))).collect()
});

/// The URLs of the assets whose names end so. Every page loads all stylesheets and scripts.
pub fn urls(ending: &str) -> impl Iterator<Item = &'static str> {
    let named = ASSETS
        .iter()
        .filter(move |(asset, _)| asset.name.ends_with(ending));
    named.map(|(_, url)| url.as_str())
}

pub async fn serve(Path(name): Path<String>) -> Result<impl IntoResponse> {
    let (asset, _) = ASSETS
        .iter()
        .find(|(asset, _)| asset.name == name)
        .ok_or(Error::NotFound)?;
    let media_type = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        _ => "image/svg+xml",
    };
    Ok((
        [
            (CONTENT_TYPE, media_type),
            (CACHE_CONTROL, "max-age=31536000, immutable"),
        ],
        asset.text,
    ))
}
