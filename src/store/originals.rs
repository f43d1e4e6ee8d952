//! The files as they arrived, stored under their SHA-256.

use std::path::PathBuf;
use std::sync::Arc;

use bytes::Bytes;
use futures_util::TryStreamExt;
use object_store::aws::AmazonS3Builder;
use object_store::local::LocalFileSystem;
use object_store::path::Path;
use object_store::prefix::PrefixStore;
use object_store::{ObjectStore, ObjectStoreExt, RetryConfig};
use serde::Deserialize;

use super::{Result, Sha256, StoreError};

/// The `[originals]` table of the configuration.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Location {
    Path(PathBuf),
    S3(Bucket),
}

/// Credentials come from the usual `AWS_*` variables.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bucket {
    bucket: String,
    #[serde(default)]
    prefix: String,
    endpoint: Option<String>,
    region: Option<String>,
}

#[derive(Clone)]
pub struct Originals {
    objects: Arc<dyn ObjectStore>,
}

/// Written once, so that an unmounted folder is not mistaken for lost originals.
const MARKER: &str = "docroute-originals";

impl Originals {
    pub fn open(location: &Location) -> Result<Self> {
        let objects: Arc<dyn ObjectStore> = match location {
            Location::Path(folder) => Arc::new(
                LocalFileSystem::new_with_prefix(folder)
                    .map_err(StoreError::Originals)?
                    .with_fsync(true),
            ),
            Location::S3(bucket) => Arc::new(bucket.connect().map_err(StoreError::Originals)?),
        };
        Ok(Self { objects })
    }

    /// Marks the location as the home of the originals. Only a new installation may do so.
    pub async fn claim(&self) -> Result<()> {
        let note =
            "docroute keeps its originals here, and stops using this place if this file is gone.\n";
        self.objects
            .put(&Path::from(MARKER), note.into())
            .await
            .map(drop)
            .map_err(StoreError::Originals)
    }

    /// Fails where the location is not the one that was claimed, such as a bare mount point.
    pub async fn check_present(&self) -> Result<()> {
        match self.objects.head(&Path::from(MARKER)).await {
            Ok(_) => Ok(()),
            Err(object_store::Error::NotFound { .. }) => Err(StoreError::OriginalsAbsent),
            Err(error) => Err(StoreError::Originals(error)),
        }
    }

    /// Returns once the bytes are durable. Storing known bytes again mends a damaged copy.
    pub async fn put(&self, sha256: Sha256, bytes: Bytes) -> Result<()> {
        self.objects
            .put(&path_of(sha256), bytes.into())
            .await
            .map(drop)
            .map_err(StoreError::Originals)
    }

    pub(super) async fn remove(&self, sha256: Sha256) -> Result<()> {
        self.check_present().await?;
        match self.objects.delete(&path_of(sha256)).await {
            Ok(()) | Err(object_store::Error::NotFound { .. }) => Ok(()),
            Err(error) => Err(StoreError::Originals(error)),
        }
    }

    /// Every original that is stored, in no order.
    pub async fn all(&self) -> Result<Vec<Sha256>> {
        self.check_present().await?;
        let hashes = self.objects.list(None).try_filter_map(async |object| {
            Ok(object
                .location
                .filename()
                .and_then(|name| name.parse::<Sha256>().ok()))
        });
        hashes.try_collect().await.map_err(StoreError::Originals)
    }

    /// The bytes, checked against their hash.
    pub async fn get(&self, sha256: Sha256) -> Result<Bytes> {
        let fetched = async { self.objects.get(&path_of(sha256)).await?.bytes().await };
        let bytes = match fetched.await {
            Ok(bytes) => bytes,
            Err(object_store::Error::NotFound { .. }) => {
                self.check_present().await?;
                return Err(StoreError::OriginalMissing(sha256));
            }
            Err(error) => return Err(StoreError::Originals(error)),
        };
        if hash(bytes.clone()).await == sha256 {
            Ok(bytes)
        } else {
            Err(StoreError::OriginalDamaged(sha256))
        }
    }
}

/// Hashes large files off the runtime's threads; for small ones the hop costs more than the hash.
pub async fn hash(bytes: Bytes) -> Sha256 {
    if bytes.len() < 256 << 10 {
        return Sha256::of(&bytes);
    }
    crate::support::process::blocking(move || Sha256::of(&bytes)).await
}

impl Bucket {
    fn connect(&self) -> object_store::Result<impl ObjectStore> {
        // reqwest has no provider of its own here, and panics without one. A second install changes nothing.
        crate::support::use_ring();
        // Callers retry for ever and report the outage, which the library's minutes of retries would hide.
        let retry = RetryConfig {
            max_retries: 2,
            ..RetryConfig::default()
        };
        let mut s3 = AmazonS3Builder::from_env()
            .with_bucket_name(&self.bucket)
            .with_retry(retry);
        if let Some(endpoint) = &self.endpoint {
            s3 = s3
                .with_endpoint(endpoint)
                .with_allow_http(endpoint.starts_with("http://"));
        }
        if let Some(region) = &self.region {
            s3 = s3.with_region(region);
        }
        Ok(PrefixStore::new(s3.build()?, self.prefix.as_str()))
    }
}

fn path_of(sha256: Sha256) -> Path {
    let digits = sha256.to_string();
    Path::from_iter([&digits[..2], &digits])
}
