//! The ways in which a page's writing may be up, as far as shapes alone can tell.

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::HashMap;
use hayro::kurbo::Affine;

use super::lines::{self, Chain, Line};
use super::marks::Marks;
use super::strip::{Shape, Strip};
use crate::extract::bitmap::Bitmap;

/// In pairs of neighbouring letters: a word or two.
const DECISIVE: usize = 6;

/// Lines of a page, if it is turned one way.
pub struct View<'a> {
    page: &'a Bitmap,
    to_picture: Affine,
    pub lines: Vec<Line>,
}

impl View<'_> {
    pub fn cut(&self, line: &Line, part: Range<f64>, shape: Shape) -> Option<Strip> {
        Strip::cut(self.page, self.to_picture, line, part, shape)
    }
}

/// The page's marks, strung along one direction.
struct Axis {
    to_picture: Affine,
    chains: Vec<Chain>,
}

impl Axis {
    fn evidence(&self) -> usize {
        self.chains.iter().map(Chain::close_pairs).sum()
    }

    fn both_ways(self, page: &Bitmap) -> impl Iterator<Item = View<'_>> {
        let half_turned = self.chains.iter().map(Chain::half_turned).collect();
        let ways = [
            (self.to_picture, self.chains),
            (self.to_picture * Affine::scale(-1.0), half_turned),
        ];
        let views = ways.map(|(to_picture, chains)| View {
            page,
            to_picture,
            lines: lines::lines(&chains),
        });
        views.into_iter().filter(|view| !view.lines.is_empty())
    }
}

/// The views of the page's body, and those of table cells that are written across it, such as
/// the heads of narrow columns. The likeliest come first, and there are none without writing.
pub fn of(page: &Bitmap) -> [Vec<View<'_>>; 2] {
    let is_large_enough = page.width.min(page.height) >= 8;
    let Some(marks) = is_large_enough.then(|| Marks::find(page)).flatten() else {
        return Default::default();
    };
    let skew = (marks.alignment() + 45.0).rem_euclid(90.0) - 45.0;
    let mut axes = [skew, skew + 90.0].map(|degrees| {
        let to_picture = Affine::rotate(degrees.to_radians());
        let chains = lines::chains(&marks, to_picture.inverse());
        Axis { to_picture, chains }
    });
    let across = take_turned_cells(&mut axes);
    axes.sort_by_key(|axis| Reverse(axis.evidence()));
    let most = axes[0].evidence();
    let likely = axes
        .into_iter()
        .filter(|axis| axis.evidence() * 3 > most && most >= 2);
    [
        likely.flat_map(|axis| axis.both_ways(page)).collect(),
        across.both_ways(page).collect(),
    ]
}

fn take_turned_cells(axes: &mut [Axis; 2]) -> Axis {
    let mut pairs = HashMap::<_, [usize; 2]>::default();
    for (index, axis) in axes.iter().enumerate() {
        for chain in &axis.chains {
            pairs.entry(chain.ground.cell).or_default()[index] += chain.close_pairs();
        }
    }
    let runs_along = |cell, axis: usize| {
        pairs
            .get(&cell)
            .is_some_and(|found| found[axis] >= DECISIVE + 3 * found[1 - axis])
    };
    // What stands outside the tables tells the body's direction best.
    let outside = pairs
        .get(&None)
        .filter(|found| found[0].max(found[1]) >= DECISIVE);
    let body = outside
        .copied()
        .unwrap_or(axes.each_ref().map(Axis::evidence));
    let across = usize::from(body[0] >= body[1]);
    let is_turned =
        |chain: &Chain| chain.ground.cell.is_some() && runs_along(chain.ground.cell, across);
    axes[1 - across].chains.retain(|chain| !is_turned(chain));
    let Axis { to_picture, chains } = &mut axes[across];
    Axis {
        to_picture: *to_picture,
        chains: chains.extract_if(.., |chain| is_turned(chain)).collect(),
    }
}
