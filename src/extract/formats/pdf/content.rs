//! What a page draws: its letters, where its pictures lie, and how much else.

use hayro::hayro_interpret::font::{Glyph, GlyphRun};
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::{
    BlendMode, CacheKey, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageData,
    ImageDrawProps, InterpreterCache, InterpreterSettings, SoftMask, TransformExt, interpret_page,
};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{Affine, BezPath, PathEl, Point, Rect, Vec2};
use unicode_normalization::char::decompose_compatible;

use crate::extract::bitmap::Bitmap;

/// Glyph space has this many units to the em.
const EM: f64 = 1000.0;

/// One character, in a frame that is turned so that it stands upright.
#[derive(Clone, Copy)]
pub struct Letter {
    pub character: char,
    /// Its place in the order of drawing.
    pub index: u32,
    /// The direction of writing, in whole degrees.
    pub angle: i16,
    pub x: f64,
    pub baseline: f64,
    pub width: f64,
    pub size: f64,
}

impl Letter {
    /// From the letter's frame to the page.
    pub fn to_page(angle: i16) -> Affine {
        match angle {
            0 => Affine::IDENTITY,
            _ => Affine::rotate(f64::from(angle).to_radians()),
        }
    }
}

pub struct PlacedPicture {
    /// The part of the page that it covers.
    pub area: Rect,
    /// From its pixels to the page.
    pub transform: Affine,
    pub width: u32,
    pub height: u32,
    pub key: u128,
}

#[derive(Default)]
pub struct Content {
    /// The page, in points, with `y` growing downward.
    pub bounds: Rect,
    pub letters: Vec<Letter>,
    /// Glyphs of which the font does not say what character they are.
    pub unmapped: usize,
    /// Glyphs that are not painted, as OCR programs lay them over a scan.
    pub invisible: usize,
    pub visible: usize,
    pub pictures: Vec<PlacedPicture>,
    /// Curves in drawn shapes. Text that was turned into outlines has thousands.
    pub curves: usize,
    /// The first picture, if it was asked for and is opaque.
    pub decoded: Option<Bitmap>,
    decode: bool,
}

impl Content {
    pub fn of<'a>(page: &Page<'a>, cache: &InterpreterCache<'a>, decode: bool) -> Self {
        let (width, height) = page.render_dimensions();
        let bounds = Rect::new(0.0, 0.0, width.into(), height.into());
        let transform = page.initial_transform(true).to_kurbo();
        let settings = InterpreterSettings::default();
        let mut context = Context::new(transform, bounds, cache, page.xref(), settings);
        let mut content = Self {
            bounds,
            decode,
            ..Self::default()
        };
        interpret_page(page, &mut context, &mut content);
        content
    }

    fn add(&mut self, text: &str, letter: Letter) {
        let first = self.letters.len();
        let mut push = |character| {
            let index = self.letters.len() as u32;
            self.letters.push(Letter {
                character,
                index,
                ..letter
            });
        };
        for character in text.chars() {
            match character {
                '\u{fb00}'..='\u{fb06}' => decompose_compatible(character, &mut push),
                _ if character.is_whitespace() => push(' '),
                _ if is_meaningless(character) => self.unmapped += 1,
                _ => push(character),
            }
        }
        // The letters of a ligature share its width.
        let parts = &mut self.letters[first..];
        let width = letter.width / parts.len() as f64;
        for (index, part) in parts.iter_mut().enumerate() {
            (part.x, part.width) = (letter.x + index as f64 * width, width);
        }
    }
}

fn is_meaningless(character: char) -> bool {
    character.is_control() || matches!(character, '\u{e000}'..='\u{f8ff}' | '\u{fffd}'..='\u{ffff}')
}

impl<'a> Device<'a> for Content {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        let Some(first) = run.glyphs().first() else {
            return;
        };
        let [a, b, c, d, ..] = (props.transform * first.transform()).as_coeffs();
        let (along, up) = (Vec2::new(a, b), Vec2::new(c, d));
        let degrees = along.atan2().to_degrees();
        let square = (degrees / 90.0).round() * 90.0;
        // The lines of a skewed scan's layer each lean a little differently.
        let angle = (if (degrees - square).abs() < 5.0 {
            square
        } else {
            degrees.round()
        } as i16)
            .rem_euclid(360);
        let upright = Letter::to_page(angle).inverse();
        let size = EM * along.cross(up).abs() / along.length();
        if !size.is_normal() {
            return;
        }
        match mode {
            DrawMode::Invisible => self.invisible += run.glyphs().len(),
            _ => self.visible += run.glyphs().len(),
        }
        for glyph in run.glyphs() {
            let transform = props.transform * glyph.transform();
            let origin = transform.translation().to_point();
            if !self.bounds.inflate(size, size).contains(origin) {
                continue;
            }
            let advance = match &**glyph {
                Glyph::Outline(glyph) => glyph.advance_width(),
                Glyph::Type3(glyph) => glyph.advance_width(),
            };
            let start = upright * origin;
            let end = upright * (transform * Point::new(advance.map_or(EM / 2.0, f64::from), 0.0));
            let letter = Letter {
                character: ' ',
                index: 0,
                angle,
                x: start.x,
                baseline: start.y,
                width: (end.x - start.x).max(0.0),
                size,
            };
            match glyph.as_unicode() {
                Some(BfString::Char(character)) => {
                    self.add(character.encode_utf8(&mut [0; 4]), letter)
                }
                Some(BfString::String(text)) => self.add(&text, letter),
                None => self.unmapped += 1,
            }
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let (width, height, transform) = (image.width(), image.height(), props.transform);
        let pixels = Rect::new(0.0, 0.0, width.into(), height.into());
        let area = transform.transform_rect_bbox(pixels).intersect(self.bounds);
        self.pictures.push(PlacedPicture {
            area,
            transform,
            width,
            height,
            key: image.cache_key(),
        });
        if std::mem::take(&mut self.decode)
            && let Image::Raster(raster) = image
        {
            let keep = |data: ImageData, alpha: Option<_>| {
                let (width, height) = (data.width() as usize, data.height() as usize);
                let samples = match data {
                    ImageData::Rgb(rgb) => rgb.data,
                    ImageData::Luma(luma) => luma.data,
                };
                self.decoded =
                    Bitmap::from_samples(width, height, samples).filter(|_| alpha.is_none());
            };
            raster.with_rgba(keep, None);
        }
    }

    fn draw_path(&mut self, path: &BezPath, _: DrawProps<'a>, _: &DrawMode) {
        let elements = path.elements();
        // Some printer drivers flatten curves into many short lines.
        self.curves += match elements.len() {
            20.. => elements.len(),
            _ => elements
                .iter()
                .filter(|e| matches!(e, PathEl::CurveTo(..)))
                .count(),
        };
    }

    fn draw_rect(&mut self, _: &Rect, _: DrawProps<'a>, _: &DrawMode) {}
    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn push_clip_rect(&mut self, _: &Rect) {}
    fn pop_clip(&mut self) {}
    fn push_transparency_group(
        &mut self,
        _: f32,
        _: Option<SoftMask<'a>>,
        _: BlendMode,
        _: bool,
        _: bool,
    ) {
    }
    fn pop_transparency_group(&mut self) {}
}
