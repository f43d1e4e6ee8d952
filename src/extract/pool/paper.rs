//! Showing, splitting and joining pages. These have readers of their own, so a person who waits
//! for one of them waits behind neither OCR nor the inbox.

use std::ops::RangeInclusive;

use super::protocol::{PaperRequest, Role, send, send_bytes};
use super::{ReaderPool, check_size};
use crate::extract::{Limit, MAX_FILE_BYTES, ReadError, Unreadable};

impl ReaderPool {
    /// A JPEG of a page (from 1) of a PDF or a picture, as a viewer shows it, at most `width`
    /// pixels wide. Other formats are [`Unreadable::NoPages`].
    pub fn page_image(&self, bytes: &[u8], page: u32, width: u32) -> Result<Vec<u8>, ReadError> {
        check_size(bytes)?;
        let images = self.ask(Role::Paper, Some(self.key(bytes)), |line, file_follows| {
            send(
                line,
                &PaperRequest::Image {
                    page,
                    width,
                    file_follows,
                },
            )?;
            if file_follows {
                send_bytes(line, bytes)
            } else {
                Ok(())
            }
        });
        images.map(only)
    }

    /// A PDF for each range of pages (from 1) of a PDF or a TIFF.
    pub fn split(
        &self,
        bytes: &[u8],
        ranges: &[RangeInclusive<u32>],
    ) -> Result<Vec<Vec<u8>>, ReadError> {
        check_size(bytes)?;
        self.ask(Role::Paper, Some(self.key(bytes)), |line, _| {
            send(line, &PaperRequest::Split(ranges.to_vec()))?;
            send_bytes(line, bytes)
        })
    }

    /// One PDF of all the pages of PDFs and pictures, in order.
    pub fn join(&self, files: &[impl AsRef<[u8]>]) -> Result<Vec<u8>, ReadError> {
        if files
            .iter()
            .map(|file| file.as_ref().len() as u64)
            .sum::<u64>()
            > MAX_FILE_BYTES
        {
            return Err(Unreadable::PastLimit(Limit::Bytes).into());
        }
        let joined = self.ask(Role::Paper, None, |line, _| {
            send(line, &PaperRequest::Join(files.len()))?;
            files
                .iter()
                .try_for_each(|file| send_bytes(line, file.as_ref()))
        });
        joined.map(only)
    }
}

fn only(mut files: Vec<Vec<u8>>) -> Vec<u8> {
    files.pop().unwrap_or_default()
}
