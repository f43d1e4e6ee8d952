//! Reads each line quickly in one language, and spends more only on the words left in doubt.

use std::ops::Range;

use super::View;
use super::engines::{Care, Engines, Language, Word, confidence, letters};
use super::languages::{PageLanguages, evidence};
use super::lines::Line;
use crate::extract::Unavailable;

/// In letters of [`evidence`].
const CLEAR_LEAD: f32 = 3.0;

/// The words of each of the view's lines.
pub fn transcribe(
    engines: &mut Engines,
    view: &View,
    language: Language,
) -> Result<Vec<Vec<Word>>, Unavailable> {
    let languages = PageLanguages::new(engines, language);
    let mut transcriber = Transcriber {
        engines,
        view,
        languages,
    };
    // The longest line tells most about the language. Then downward, as neighbours share theirs.
    let mut order: Vec<_> = (0..view.lines.len()).collect();
    order[1..].sort_by(|&a, &b| view.lines[a].area().y0.total_cmp(&view.lines[b].area().y0));
    let mut read = vec![Vec::new(); view.lines.len()];
    for index in order {
        let line = &view.lines[index];
        let mut words = transcriber.first_reading(line)?;
        transcriber.try_other_script(line, &mut words)?;
        if transcriber.languages.doubts(index, &words) {
            for earlier in transcriber
                .try_siblings(line, &mut words)?
                .into_iter()
                .filter(|&other| other != index)
            {
                let again = transcriber.first_reading(&view.lines[earlier])?;
                if evidence(&again) >= evidence(&read[earlier]) {
                    read[earlier] = again;
                }
            }
        }
        read[index] = transcriber.mend(line, &words)?;
        transcriber.languages.note(&read[index]);
    }
    Ok(read)
}

struct Transcriber<'a> {
    engines: &'a mut Engines,
    view: &'a View<'a>,
    languages: PageLanguages,
}

impl Transcriber<'_> {
    fn first_reading(&mut self, line: &Line) -> Result<Vec<Word>, Unavailable> {
        self.engines.read(
            self.languages.current(),
            self.view,
            line,
            line.extent(),
            Care::Quick,
        )
    }

    /// A whole line that reads as nothing is always worth one try, whatever failed before it.
    fn try_other_script(&mut self, line: &Line, words: &mut Vec<Word>) -> Result<(), Unavailable> {
        if line.letters.len() >= 16
            && confidence(&*words) < 0.55
            && let Some(language) = self.languages.other_script()
        {
            let other = self
                .engines
                .read(language, self.view, line, line.extent(), Care::Quick)?;
            if confidence(&other) > 0.7 {
                *words = other;
                self.languages.switch_script(language);
            }
        }
        Ok(())
    }

    /// Reads a line in the other languages of its script. If one is clearly better it takes over,
    /// and the lines that were doubtful in the old one are returned.
    fn try_siblings(
        &mut self,
        line: &Line,
        words: &mut Vec<Word>,
    ) -> Result<Vec<usize>, Unavailable> {
        let mut winner = None;
        for language in self.engines.siblings(self.languages.current()) {
            let other = self
                .engines
                .read(language, self.view, line, line.extent(), Care::Quick)?;
            if evidence(&other) > evidence(words) + CLEAR_LEAD {
                (winner, *words) = (Some(language), other);
            }
        }
        Ok(self.languages.settle(winner))
    }

    fn mend(&mut self, line: &Line, words: &[Word]) -> Result<Vec<Word>, Unavailable> {
        let mut parts = parts(line, words);
        for (place, words) in &mut parts {
            self.second_opinions(line, place, words)?;
        }
        // Short words look alike in both scripts (ва and Ba), so they go with their line.
        let all = || parts.iter().flat_map(|(_, words)| words);
        let share = |&language: &Language| letters(all().filter(|word| word.language == language));
        let current = self.languages.current();
        let main = self
            .engines
            .languages()
            .max_by_key(share)
            .unwrap_or(current);
        if main != current && !self.engines.siblings(current).contains(&main) {
            for (place, words) in &mut parts {
                if words
                    .iter()
                    .all(|word| word.language == current && !word.is_known())
                {
                    let other =
                        self.engines
                            .read(main, self.view, line, place.clone(), Care::Quick)?;
                    if confidence(&other) > confidence(&*words) - 0.1 {
                        *words = other;
                    }
                }
            }
        }
        Ok(parts.into_iter().flat_map(|(_, words)| words).collect())
    }

    fn second_opinions(
        &mut self,
        line: &Line,
        place: &Range<f64>,
        best: &mut Vec<Word>,
    ) -> Result<(), Unavailable> {
        for language in self.languages.by_credit() {
            let Some(lead) = self.languages.lead_needed(language, best) else {
                continue;
            };
            let is_current = language == self.languages.current();
            let care = if is_current || letters(&*best) < 4 {
                Care::Close
            } else {
                Care::Quick
            };
            let other = self
                .engines
                .read(language, self.view, line, place.clone(), care)?;
            let length = |words: &[Word]| {
                words
                    .iter()
                    .map(|word| word.text.chars().count())
                    .sum::<usize>()
            };
            let merit = |words: &[Word]| {
                confidence(words) + 0.2 * evidence(words).max(0.0) / letters(words).max(1) as f32
            };
            // Figures and abbreviations look as good in the wrong language as in the right one.
            let lead = if is_current || other.iter().any(Word::is_wordlike) {
                lead
            } else {
                2.5 * lead
            };
            let is_better = merit(&other) > merit(best) + lead
                && length(&other) * 3 >= length(best).saturating_sub(usize::from(!is_current)) * 2;
            let differs = !other
                .iter()
                .map(|word| &word.text)
                .eq(best.iter().map(|word| &word.text));
            self.languages
                .pay(language, is_better && differs && confidence(&other) > 0.7);
            if is_better {
                *best = other;
            }
        }
        Ok(())
    }
}

/// The words in groups that can be cut out alone: a real gap lies between any two groups.
fn parts(line: &Line, words: &[Word]) -> Vec<(Range<f64>, Vec<Word>)> {
    let extent = line.extent();
    let mut parts = vec![(extent.clone(), Vec::<Word>::new())];
    for word in words {
        let last = parts.len() - 1;
        let (place, group) = &mut parts[last];
        let border = group
            .last()
            .and_then(|left| line.word_gap_near(left.place.end.midpoint(word.place.start)));
        if let Some(border) = border.filter(|&border| border > place.start) {
            place.end = border;
            parts.push((border..extent.end, vec![word.clone()]));
        } else {
            group.push(word.clone());
        }
    }
    parts
}
