//! One page of a document: its picture, and its text with the reasons for a decision marked.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;

use maud::{Markup, html};

use crate::extract::{Page, ReadMethod};
use crate::routing::Decision;
use crate::rules::{CategoryId, RuleSet};
use crate::store::documents::Document;
use crate::store::{Db, DocumentId, State, pages};
use crate::text;
use crate::web::ui::{self, icons};
use crate::web::wording::Wording;
use crate::web::{Result, files, t};

/// A Word file is one page, however long.
const MOST_CHARS: usize = 20_000;

pub fn picture_url(document: DocumentId, page: u32) -> String {
    format!("/documents/{document}/pages/{page}")
}

pub struct Sheet<'a> {
    wording: &'a Wording,
    document: &'a Document,
    decision: Option<&'a Decision>,
    number: u32,
    pub pages: u32,
    page: Option<Page>,
}

impl<'a> Sheet<'a> {
    pub async fn load(
        db: &mut Db,
        wording: &'a Wording,
        document: &'a Document,
        decision: Option<&'a Decision>,
        number: Option<u32>,
    ) -> Result<Self> {
        let number = number
            .unwrap_or(1)
            .clamp(1, pages::count(db, document.id).await?.max(1));
        let (page, pages) = pages::excerpt(db, document.id, number, MOST_CHARS as i32).await?;
        Ok(Self {
            wording,
            document,
            decision,
            number,
            pages,
            page,
        })
    }

    /// The picture, if it has one, and the text, under links to the other pages and to the file.
    pub fn pane(&self, url_of_page: impl Fn(u32) -> String) -> Markup {
        let (wording, document) = (self.wording, self.document);
        let turn = |to: u32, icon, label: String| {
            html! {
                @if (1..=self.pages).contains(&to) {
                    a.button.small href=(url_of_page(to)) title=(label) aria-label=(label) { (ui::icon(icon)) }
                } @else {
                    span.button.small aria-disabled="true" { (ui::icon(icon)) }
                }
            }
        };
        let which = t!(wording, "page-of", page = self.number, pages = self.pages);
        html! {
            section.card.flush.sheet {
                header.row.apart {
                    .row {
                        @if self.pages > 1 {
                            (turn(self.number - 1, icons::LEFT, t!(wording, "page-before")))
                            small { (which) }
                            (turn(self.number + 1, icons::RIGHT, t!(wording, "page-after")))
                        } @else {
                            small { @if let Some(format) = document.format { (format.name()) ", " } (wording.size(document.size)) }
                        }
                    }
                    .row {
                        @if files::viewable(document).is_some() {
                            a.button.small href={ "/documents/" (document.id) "/view" } target="_blank" { (ui::icon(icons::EYE)) (t!(wording, "open-file")) }
                        }
                        a.button.small href={ "/documents/" (document.id) "/file" } { (ui::icon(icons::DOWNLOAD)) (t!(wording, "download")) }
                    }
                }
                @if files::has_sheets(document) && self.page.is_some() {
                    .picture { img src=(picture_url(document.id, self.number)) alt=(which); }
                    (self.transcript())
                } @else if self.page.is_some() {
                    (self.text())
                } @else {
                    .empty {
                        (ui::icon(icons::FILE))
                        p { (t!(wording, if document.state == State::Received { "sheet-being-read" } else { "sheet-none" })) }
                    }
                }
            }
        }
    }

    fn transcript(&self) -> Markup {
        let wording = self.wording;
        let confidence = self.page.as_ref().and_then(|page| page.confidence);
        html! {
            .transcript {
                .row.apart {
                    h3 { (t!(wording, "page-text")) }
                    @if let Some(confidence) = confidence {
                        small { (t!(wording, "page-recognised", confidence = wording.percent(confidence.into()))) }
                    }
                }
                (self.text())
            }
        }
    }

    fn text(&self) -> Markup {
        let Some(page) = self.page.as_ref().filter(|page| !page.text.is_empty()) else {
            let pending = self
                .page
                .as_ref()
                .is_some_and(|page| page.method == ReadMethod::Pending);
            return html! { p.text.muted { (t!(self.wording, if pending { "page-pending" } else { "page-blank" })) } };
        };
        let marks = marks(
            &page.text,
            &self.wording.rules,
            self.document.category.as_ref(),
            self.decision,
        );
        let mut shown = 0;
        html! {
            .text tabindex="0" {
                @for (span, class) in marks {
                    (page.text[std::mem::replace(&mut shown, span.end)..span.start])
                    mark class=(class) { (page.text[span]) }
                }
                (page.text[shown..])
                @if page.text.chars().count() == MOST_CHARS { "…" p.muted { (t!(self.wording, "page-cut")) } }
            }
        }
    }
}

/// The phrases of the category and of its rivals, and the model's weightiest words: in order and apart.
fn marks(
    text: &str,
    rules: &RuleSet,
    category: Option<&CategoryId>,
    decision: Option<&Decision>,
) -> Vec<(Range<usize>, &'static str)> {
    let words = text::words(text);
    let guesses = decision.map_or(&[][..], |decision| &decision.guesses);
    let mut marks = Vec::new();
    for scored in rules.score(text, &words).categories {
        let class = if category == Some(&scored.category) {
            "best"
        } else if guesses
            .iter()
            .any(|guess| guess.category == scored.category)
        {
            "rival"
        } else {
            continue;
        };
        marks.extend(scored.hits.into_iter().map(|hit| (hit.span, class)));
    }
    let weighty = decision.iter().flat_map(|decision| &decision.words);
    let weighty: HashSet<_> = weighty.map(|weighty| weighty.word.to_lowercase()).collect();
    let found = words
        .iter()
        .filter(|word| weighty.contains(&text[word.span.clone()].to_lowercase()));
    marks.extend(found.map(|word| (word.span, "word")));

    marks.sort_by_key(|(span, class)| (span.start, Reverse(span.end), *class));
    let mut covered = 0;
    marks.retain(|(span, _)| {
        let apart = span.start >= covered;
        covered = if apart { span.end } else { covered };
        apart
    });
    marks
}

/// The phrases that spoke for a category when the decision was made.
pub fn phrases(decision: &Decision, category: &CategoryId, most: usize) -> Markup {
    let scored = decision
        .phrases
        .iter()
        .find(|scored| scored.category == *category);
    html! {
        @if let Some(scored) = scored.filter(|scored| scored.excluded_by.is_none()) {
            span.chips { @for hit in scored.hits.iter().take(most) { span { (hit.phrase) } } }
        }
    }
}
