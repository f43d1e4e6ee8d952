//! Receipts tell a sender that a file arrived and under which number, and nothing else.

use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use chrono::Local;

use super::dir::Dir;
use super::names::{self, Kind, RECEIPTS};
use super::scan::problem;
use crate::store::arrivals::Arrival;

const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 3600);
const ENDING: &str = ".receipt.txt";
/// Leaves room for the number within the 255 bytes of a name.
const NAME_BYTES: usize = 200;

pub fn write(folder: &Dir, arrival: &Arrival) -> io::Result<()> {
    let name = &arrival.file_name;
    let (label, last_line) = match (&arrival.entry, &arrival.refusal) {
        (Some(entry), _) => (
            entry.number.to_string(),
            format!("Raqam / Номер / Number: {}", entry.number),
        ),
        (None, reason) => {
            let reason = reason.as_deref().unwrap_or_default();
            (
                "REFUSED".to_owned(),
                format!("Qabul qilinmadi / Не принят / Refused: {reason}"),
            )
        }
    };
    let time = arrival
        .arrived_at
        .with_timezone(&Local)
        .format("%Y-%m-%d %H:%M:%S %:z");
    let text =
        format!("Fayl / Файл / File: {name}\r\nVaqt / Время / Time: {time}\r\n{last_line}\r\n");
    let receipt = format!(
        "{} - {label}{ENDING}",
        &name[..name.floor_char_boundary(NAME_BYTES)]
    );
    match folder.child_or_new(RECEIPTS, 0o755)?.create_new(&receipt) {
        Ok(mut file) => file.write_all(text.as_bytes()),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(()),
        Err(error) => Err(error),
    }
}

/// Deletes old receipts, and names the files that someone dropped among them by mistake.
pub fn prune(root: &Path, folder: &Path, now: SystemTime) -> io::Result<Vec<String>> {
    let parent = Dir::open(root, folder)?;
    let receipts = parent.child(RECEIPTS)?;
    let oldest = (now - KEPT_FOR)
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default()
        .as_nanos() as i128;
    let mut strays = Vec::new();
    for name in receipts.names()? {
        if name.to_string_lossy().ends_with(ENDING) {
            if receipts
                .stamp(&name)
                .is_ok_and(|stamp| stamp.modified < oldest)
            {
                receipts.remove_file(&name)?;
            }
        } else if names::kind(&name) == Kind::Ordinary {
            strays.push(problem(
                &folder.join(RECEIPTS).join(name),
                "lies among the receipts; move it up to have it taken",
            ));
        }
    }
    parent.remove_if_empty(RECEIPTS);
    Ok(strays)
}
