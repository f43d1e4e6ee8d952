//! The admin's file of words and phrases that mean the same, a group a line.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;
use std::{fs, io};

use foldhash::HashMap;

use super::{Clause, Demand, MOST_WORDS, Token, stems};

const MOST_BYTES: u64 = 4 << 20;
/// Each is looked up in every query that names one of them.
const MOST_IN_A_GROUP: usize = 100;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{file}: {cause}; searches go without synonyms until that is mended")]
pub struct SynonymError {
    file: PathBuf,
    cause: String,
}

#[derive(Default)]
pub struct Synonyms {
    groups: Vec<Vec<Vec<Token>>>,
    /// By each stem of its first word, a member's group and its place there.
    members: HashMap<String, Vec<(usize, usize)>>,
}

impl Synonyms {
    pub fn parse(text: &str) -> Result<Self, String> {
        let (mut synonyms, mut first_loner) = (Self::default(), None);
        for (line, number) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
            let line = line.split_once('#').map_or(line, |(before, _)| before);
            let members = line.split([',', ';', ':', '=', '|', '/', '\t', '–', '—']);
            let members = members.flat_map(|member| member.split(" - "));
            let mut group: Vec<_> = members.map(|member| Token::all_in(member, 0)).collect();
            group.retain(|member| !member.is_empty());
            if group.len() > MOST_IN_A_GROUP || group.iter().any(|m| m.len() > MOST_WORDS) {
                return Err(format!(
                    "line {number} has more than {MOST_IN_A_GROUP} synonyms, or one of more than {MOST_WORDS} words"
                ));
            }
            // Among groups, such a line is a heading.
            if group.len() < 2 {
                first_loner = first_loner.or(group.first().map(|_| number));
                continue;
            }
            for (place, member) in group.iter().enumerate() {
                for stem in stems(&member[0].folded, member[0].script) {
                    let members = synonyms.members.entry(stem).or_default();
                    members.push((synonyms.groups.len(), place));
                }
            }
            synonyms.groups.push(group);
        }
        match first_loner.filter(|_| synonyms.groups.is_empty()) {
            Some(number) => Err(format!("line {number} has no commas between its synonyms")),
            None => Ok(synonyms),
        }
    }

    pub fn groups(&self) -> usize {
        self.groups.len()
    }

    /// Where plain words spell a member of a group, lets each other member stand in for them.
    pub(super) fn expand(&self, clauses: &mut [Clause]) {
        let stems_of = |token: &Token| stems(&token.folded, token.script);
        let plain: Vec<_> = clauses
            .iter()
            .map(|clause| match (clause.demand, &clause.tokens[0]) {
                (Demand::Wanted, token) if !token.is_prefix => stems_of(token),
                _ => Vec::new(),
            })
            .collect();
        for (start, first) in plain.iter().enumerate() {
            for &(group, place) in first.iter().filter_map(|s| self.members.get(s)).flatten() {
                let (group, member) = (&self.groups[group], &self.groups[group][place]);
                let run = start..start + member.len();
                let spells = plain.get(run.clone()).is_some_and(|typed| {
                    let mut pairs = typed.iter().zip(member);
                    pairs.all(|(typed, token)| stems_of(token).iter().any(|s| typed.contains(s)))
                });
                if !spells {
                    continue;
                }
                for clause in &mut clauses[run] {
                    for other in group.iter().filter(|&other| other != member) {
                        if !clause.synonyms.contains(other) {
                            clause.synonyms.push(other.clone());
                        }
                    }
                }
            }
        }
    }
}

type Stamp = (Option<SystemTime>, u64);

/// Reads the file again whenever it has changed. It need not exist.
pub struct SynonymFile {
    path: PathBuf,
    last_read: Mutex<Option<(Stamp, Arc<Synonyms>)>>,
}

impl SynonymFile {
    pub fn new(path: PathBuf) -> Self {
        Self {
            path,
            last_read: Mutex::default(),
        }
    }

    pub fn current(&self) -> Result<Arc<Synonyms>, SynonymError> {
        self.read().map_err(|cause| SynonymError {
            file: self.path.clone(),
            cause,
        })
    }

    fn read(&self) -> Result<Arc<Synonyms>, String> {
        let metadata = match fs::metadata(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Arc::default()),
            metadata => metadata.map_err(|error| error.to_string())?,
        };
        if !metadata.is_file() || metadata.len() > MOST_BYTES {
            return Err(format!(
                "it must be a file of at most {} MB",
                MOST_BYTES >> 20
            ));
        }
        let stamp = (metadata.modified().ok(), metadata.len());
        let mut last_read = self
            .last_read
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some((_, synonyms)) = last_read.as_ref().filter(|last| last.0 == stamp) {
            return Ok(synonyms.clone());
        }
        let bytes = fs::read(&self.path).map_err(|error| error.to_string())?;
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        if malformed {
            return Err("it must be saved as UTF-8".to_owned());
        }
        let synonyms = Arc::new(Synonyms::parse(&text)?);
        *last_read = Some((stamp, synonyms.clone()));
        Ok(synonyms)
    }
}
