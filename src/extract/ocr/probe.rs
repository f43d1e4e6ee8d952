//! Learns which way up a page is, and its script, by reading a few words both ways.
//! Tesseract's own orientation pass costs more than reading the whole page.

use super::View;
use super::engines::{Care, Engines, Language, Word, confidence};
use super::lines::Line;
use crate::extract::Unavailable;

/// Text upside down or in the wrong script scores under 0.5.
const CONVINCING: f32 = 0.8;
const SAMPLES: usize = 5;
/// In heights of a capital: two or three words.
const SAMPLE_WIDTH: f64 = 12.0;

pub struct Finding {
    /// Which of the views is upright.
    pub view: usize,
    pub language: Language,
}

/// `views` come the likeliest first. Each round reads one more sample with the candidates that
/// are still in the running, until one of them convinces.
pub fn probe(engines: &mut Engines, views: &[View]) -> Result<Finding, Unavailable> {
    let scripts = engines.one_for_each_script();
    let mut candidates: Vec<(Finding, Vec<Word>)> = (0..views.len())
        .flat_map(|view| {
            scripts
                .iter()
                .map(move |&language| (Finding { view, language }, Vec::new()))
        })
        .collect();
    for round in 0..SAMPLES {
        for index in 0..candidates.len() {
            let (finding, words) = &mut candidates[index];
            let view = &views[finding.view];
            let Some(line) = sample(view, round) else {
                continue;
            };
            let start = line.extent().start;
            let part = start..line.word_gap_after(start + SAMPLE_WIDTH * line.rise);
            words.extend(engines.read(finding.language, view, line, part, Care::Quick)?);
            if score(words) >= CONVINCING {
                return Ok(candidates.swap_remove(index).0);
            }
        }
        candidates.sort_by(|a, b| score(&b.1).total_cmp(&score(&a.1)));
        let best = score(&candidates[0].1);
        candidates.retain(|(_, words)| round == 0 || score(words) > best - 0.25);
        if candidates.len() == 1 {
            break;
        }
    }
    Ok(candidates.swap_remove(0).0)
}

/// A long line, and for each round another.
fn sample<'a>(view: &'a View, round: usize) -> Option<&'a Line> {
    let stride = (view.lines.len() / (3 * SAMPLES)).clamp(1, 4);
    view.lines.get(round * stride + stride / 2)
}

/// Figures and single letters read as something in any script, and any way up.
fn score(words: &[Word]) -> f32 {
    let telling = || words.iter().filter(|word| word.is_wordlike());
    let letters: usize = telling().map(Word::letters).sum();
    let ample = (letters as f32 / 10.0).min(1.0);
    0.5 * confidence(telling()) * (1.0 + ample) - 0.05 * (1.0 - confidence(words))
}
