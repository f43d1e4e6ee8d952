//! A grey picture: all that OCR needs of a page.

use std::borrow::Cow;

use hayro::kurbo::Rect;

#[derive(Debug, Clone)]
pub struct Bitmap {
    pub width: usize,
    pub height: usize,
    /// Row by row; 0 is black.
    pub pixels: Vec<u8>,
}

/// A sample as it shows on white paper.
pub fn on_paper(value: u8, alpha: u8) -> u8 {
    255 - (u16::from(255 - value) * u16::from(alpha) / 255) as u8
}

impl Bitmap {
    /// From grey or RGB samples, with or without alpha. What is transparent shows white paper.
    pub fn from_samples<'a>(
        width: usize,
        height: usize,
        samples: impl Into<Cow<'a, [u8]>>,
    ) -> Option<Self> {
        fn grey([r, g, b]: [u8; 3]) -> u8 {
            ((77 * u16::from(r) + 150 * u16::from(g) + 29 * u16::from(b)) >> 8) as u8
        }

        fn each<const N: usize>(samples: &[u8], pixel: impl Fn([u8; N]) -> u8) -> Vec<u8> {
            samples.as_chunks().0.iter().map(|&s| pixel(s)).collect()
        }
        let samples = samples.into();
        let pixels = match samples.len().checked_div(width * height)? {
            1 => samples.into_owned(),
            2 => each(&samples, |[value, alpha]| on_paper(value, alpha)),
            3 => each(&samples, grey),
            4 => each(&samples, |[r, g, b, alpha]| {
                on_paper(grey([r, g, b]), alpha)
            }),
            _ => return None,
        };
        (pixels.len() == width * height).then_some(Self {
            width,
            height,
            pixels,
        })
    }

    pub fn row(&self, y: usize) -> &[u8] {
        &self.pixels[y * self.width..][..self.width]
    }

    /// Paints an area in the colour of the paper that it lies on.
    pub fn erase(&mut self, area: Rect) {
        let columns = (area.x0 as usize).min(self.width)..(area.x1 as usize).min(self.width);
        let rows = (area.y0 as usize).min(self.height)..(area.y1 as usize).min(self.height);
        for y in rows {
            let row = &mut self.pixels[y * self.width..][columns.clone()];
            let paper = row.first().copied().unwrap_or(255);
            row.fill(paper);
        }
    }

    /// Each pixel is the mean of a square of `factor` by `factor`.
    pub fn reduced(&self, factor: usize) -> Self {
        let (width, height) = (self.width / factor, self.height / factor);
        let mut pixels = Vec::with_capacity(width * height);
        let mut columns = vec![0_u32; self.width];
        let share = (1 << 16) / (factor * factor) as u32;
        for y in 0..height {
            columns.fill(0);
            for row in y * factor..(y + 1) * factor {
                for (sum, &pixel) in columns.iter_mut().zip(self.row(row)) {
                    *sum += u32::from(pixel);
                }
            }
            let mean = |square: &[u32]| ((square.iter().sum::<u32>() * share) >> 16) as u8;
            pixels.extend(columns.chunks_exact(factor).map(mean));
        }
        Self {
            width,
            height,
            pixels,
        }
    }

    pub fn upside_down_mirror(mut self) -> Self {
        let rows = self.pixels.rchunks_exact(self.width);
        self.pixels = rows.collect::<Vec<_>>().concat();
        self
    }

    /// Makes pixels square, given how much taller than wide they are. A fax has half as many
    /// rows to the inch as columns.
    pub fn with_square_pixels(self, tallness: f64) -> Self {
        if !(0.2..=5.0).contains(&tallness) || (0.87..=1.15).contains(&tallness) {
            return self;
        }
        let height = (self.height as f64 * tallness).ceil() as usize;
        let mut pixels = Vec::with_capacity(self.width * height);
        for y in 0..height {
            let source: f64 = ((y as f64 + 0.5) / tallness - 0.5).max(0.0);
            let row = |offset: usize| self.row((source as usize + offset).min(self.height - 1));
            let weight = (source.fract() * 256.0) as u16;
            let mix = |(&a, &b): (&u8, &u8)| {
                ((u16::from(a) * (256 - weight) + u16::from(b) * weight) >> 8) as u8
            };
            pixels.extend(row(0).iter().zip(row(1)).map(mix));
        }
        Self {
            height,
            pixels,
            ..self
        }
    }
}
