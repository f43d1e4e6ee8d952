//! What has been learnt of a page's languages while reading it, and so which reading is worth
//! its time. A page in one language soon stops asking the others; a mixed page goes on.

use super::engines::{Engines, Language, Word, confidence, letters};

/// About one long word that is not in the dictionary.
const FIRST_TOLERANCE: f32 = 6.0;
/// A word of lower confidence is read again.
const WEAK: f32 = 0.8;
/// And at this confidence also in a script that the page has not yet shown.
const FOREIGN: f32 = 0.6;
const FIRST_CREDIT: i32 = 4;
const MAX_CREDIT: i32 = 12;

pub struct PageLanguages {
    current: Language,
    standings: Vec<Standing>,
    /// Russian reads Uzbek Cyrillic with confidence, only with к for қ. What gives it away is
    /// that few of the words are in its dictionary. This counts the letters of unknown words.
    doubt: f32,
    /// The doubt at which the other languages of the script are tried.
    tolerance: f32,
    doubted_lines: Vec<usize>,
}

struct Standing {
    is_cyrillic: bool,
    /// Whether it is the one of its script that the page was last seen to use.
    leads_script: bool,
    /// How many more fruitless second opinions it may give. A good one earns more.
    credit: i32,
    /// Letters that it read well, fading from line to line.
    recent: f32,
    /// Letters of the words that it found in its dictionary.
    known: usize,
}

/// How strongly words speak for the language that they were read in, in letters.
pub fn evidence(words: &[Word]) -> f32 {
    let weight = |word: &Word| match word.confidence {
        _ if word.is_known() => 1.0,
        0.8.. if word.has_rare_letter() => 1.0,
        confidence => confidence - 0.9,
    };
    words
        .iter()
        .map(|word| weight(word) * word.letters() as f32)
        .sum()
}

impl PageLanguages {
    pub fn new(engines: &Engines, current: Language) -> Self {
        let leaders = engines.one_for_each_script();
        let standing = |language| Standing {
            is_cyrillic: engines.is_cyrillic(language),
            leads_script: leaders.contains(&language),
            credit: FIRST_CREDIT,
            recent: if language == current { 10.0 } else { 0.0 },
            known: 0,
        };
        let standings = engines.languages().map(standing).collect();
        Self {
            current,
            standings,
            doubt: 0.0,
            tolerance: FIRST_TOLERANCE,
            doubted_lines: Vec::new(),
        }
    }

    pub fn current(&self) -> Language {
        self.current
    }

    /// Whether, after this line's first reading, the other languages of its script should be tried.
    pub fn doubts(&mut self, line: usize, words: &[Word]) -> bool {
        let weight = |word: &Word| word.letters() as f32 * if word.is_known() { -1.0 } else { 0.7 };
        let telling = words
            .iter()
            .filter(|word| word.is_wordlike() && word.confidence > 0.6);
        let change: f32 = telling.map(weight).sum();
        self.doubt = (self.doubt + change).max(0.0);
        if self.doubt == 0.0 {
            self.doubted_lines.clear();
        } else if change > 0.0 {
            self.doubted_lines.push(line);
        }
        change > 3.0 && self.doubt >= self.tolerance && confidence(words) > 0.5
    }

    /// Takes the outcome of that trial. If another language won, returns the doubted lines.
    pub fn settle(&mut self, winner: Option<Language>) -> Vec<usize> {
        let Some(winner) = winner else {
            self.tolerance = 2.0 * self.doubt;
            return Vec::new();
        };
        let loser = &mut self.standings[self.current.0];
        loser.leads_script = false;
        let recent = std::mem::take(&mut loser.recent);
        let standing = &mut self.standings[winner.0];
        (standing.leads_script, standing.recent) = (true, recent);
        self.take_up(winner, 3.0 * FIRST_TOLERANCE)
    }

    /// The language that leads the script which the current one is not written in.
    pub fn other_script(&self) -> Option<Language> {
        let current = &self.standings[self.current.0];
        let is_other = |s: &Standing| s.leads_script && s.is_cyrillic != current.is_cyrillic;
        self.standings.iter().position(is_other).map(Language)
    }

    pub fn switch_script(&mut self, language: Language) {
        self.pay(language, true);
        self.standings[language.0].recent = self.standings[self.current.0].recent;
        self.take_up(language, FIRST_TOLERANCE);
    }

    fn take_up(&mut self, language: Language, tolerance: f32) -> Vec<usize> {
        (self.current, self.doubt, self.tolerance) = (language, 0.0, tolerance);
        std::mem::take(&mut self.doubted_lines)
    }

    /// Takes a line's final reading, and follows the page into another script.
    pub fn note(&mut self, words: &[Word]) {
        let fading = (-(letters(words) as f32) / 80.0).exp();
        self.standings
            .iter_mut()
            .for_each(|standing| standing.recent *= fading);
        for word in words
            .iter()
            .filter(|word| word.is_wordlike() && word.confidence > 0.7)
        {
            let standing = &mut self.standings[word.language.0];
            standing.recent += word.letters() as f32;
            standing.known += if word.is_known() { word.letters() } else { 0 };
        }
        let to_beat = self.standings[self.current.0].recent + 8.0;
        if let Some(ahead) = self
            .standings
            .iter()
            .position(|s| s.leads_script && s.recent > to_beat)
        {
            self.take_up(Language(ahead), FIRST_TOLERANCE);
        }
    }

    /// The likeliest to help first.
    pub fn by_credit(&self) -> Vec<Language> {
        let mut languages: Vec<_> = (0..self.standings.len()).map(Language).collect();
        languages.sort_by_key(|&language| {
            let Standing { known, credit, .. } = self.standings[language.0];
            let is_foreign = language != self.current;
            (is_foreign && known == 0, -credit, is_foreign)
        });
        languages
    }

    /// By how much `language` must beat this reading, or `None` if it is not worth asking.
    pub fn lead_needed(&self, language: Language, words: &[Word]) -> Option<f32> {
        let (theirs, current) = (&self.standings[language.0], &self.standings[self.current.0]);
        let telling = words.iter().filter(|word| word.letters() > 0);
        let worst = telling.map(|word| word.confidence).reduce(f32::min)?;
        let length = letters(words);
        let (ask, least_credit, lead) = if language == self.current {
            let is_ours = words[0].language == language;
            (
                is_ours && worst < WEAK,
                if worst < 0.5 { -2 } else { 1 },
                0.0,
            )
        } else if theirs.is_cyrillic != current.is_cyrillic {
            // A word in the wrong script reads as next to nothing, and is worth a debt.
            let least_credit = if worst < 0.4 && length >= 4 { -8 } else { 1 };
            let is_suspect = match theirs.known {
                0 => worst < FOREIGN && length >= 3,
                _ => worst < WEAK && length >= 2,
            };
            (
                theirs.leads_script && is_suspect,
                least_credit,
                if theirs.known == 0 && !current.is_cyrillic {
                    0.2
                } else {
                    0.1
                },
            )
        } else {
            let is_bilingual = theirs.known >= 30 && evidence(words) <= 0.0 && length >= 4;
            // The Uzbek pack lacks the sign №, which the Russian one has.
            let is_sign = theirs.is_cyrillic
                && length <= 2
                && worst < 0.85
                && words[0].text.starts_with(['М', 'Ж', 'Х']);
            (is_bilingual || is_sign, 1, if is_sign { 0.0 } else { 0.1 })
        };
        (ask && theirs.credit >= least_credit).then_some(lead)
    }

    pub fn pay(&mut self, language: Language, helped: bool) {
        let credit = &mut self.standings[language.0].credit;
        *credit = if helped {
            (*credit + 4).clamp(FIRST_CREDIT, MAX_CREDIT)
        } else {
            *credit - 1
        };
    }
}
