mod checking;
mod loading;
mod matching;
mod starter;

use super::*;

fn files(files: &[(&str, &str)]) -> RuleFiles {
    let owned = files.iter().map(|&(path, text)| (path.into(), text.into()));
    RuleFiles(owned.collect())
}

fn compile(sources: &[(&str, &str)]) -> RuleSet {
    RuleSet::compile(&files(sources)).unwrap()
}
