//! A page as a picture.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro::hayro_interpret::{InterpreterCache, InterpreterSettings, InterpreterWarning};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{Affine, Rect};
use hayro::vello_cpu::Pixmap;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use image::{DynamicImage, RgbaImage};

use super::content::Content;
use crate::extract::bitmap::Bitmap;

/// Pixels to the point: 200 and 300 dpi.
const SCALES: (f64, f64) = (200.0 / 72.0, 300.0 / 72.0);
/// A page of any size is drawn in no more pixels than this. A3 at 300 dpi fits.
const PIXEL_BUDGET: f64 = 18e6;
const LONGEST_SIDE: f64 = 30_000.0;

/// The page without the text in the areas `known`. `None` if a picture in it is damaged.
pub fn page<'a>(page: &'a Page<'a>, content: &Content, known: &[Rect]) -> Option<Bitmap> {
    let is_bare = known.is_empty() && content.curves == 0 && content.visible == 0;
    is_bare
        .then(|| lone_scan(page, content))
        .flatten()
        .or_else(|| draw(page, content, known))
}

/// Most scanned pages are one picture, which is quicker and sharper taken as it is stored.
/// It may lie on its side: OCR turns it.
fn lone_scan(page: &Page, content: &Content) -> Option<Bitmap> {
    let [picture] = &content.pictures[..] else {
        return None;
    };
    let whole = picture.transform.determinant().abs()
        * f64::from(picture.width)
        * f64::from(picture.height);
    if picture.area.area() < 0.9 * whole {
        return None;
    }
    let bitmap = Content::of(page, &InterpreterCache::new(), true).decoded?;
    let [a, b, c, d, ..] = picture.transform.as_coeffs();
    let bitmap = bitmap.with_square_pixels(c.hypot(d) / a.hypot(b));
    Some(if picture.transform.determinant() < 0.0 {
        bitmap.upside_down_mirror()
    } else {
        bitmap
    })
}

fn draw<'a>(page: &'a Page<'a>, content: &Content, known: &[Rect]) -> Option<Bitmap> {
    let Content {
        bounds, pictures, ..
    } = content;
    let finest = pictures
        .iter()
        .map(|p| p.transform.determinant().abs().sqrt().recip())
        .fold(0.0, f64::max);
    // A page of a few points may hold a whole scan.
    let least = 2000.0 / bounds.width().max(bounds.height());
    let scale = within_budget(page, finest.clamp(SCALES.0, SCALES.1).max(least));
    let pixmap = pixmap(page, scale)?;
    let (width, height) = (pixmap.width().into(), pixmap.height().into());
    let mut bitmap = Bitmap::from_samples(width, height, pixmap.data_as_u8_slice())?;
    for area in known {
        let margin = 0.15 * area.height().min(area.width());
        bitmap.erase(Affine::scale(scale).transform_rect_bbox(area.inflate(margin, margin)));
    }
    Some(bitmap)
}

pub fn in_colour<'a>(page: &'a Page<'a>, width: u32) -> Option<DynamicImage> {
    // The renderer rounds sizes down.
    let scale = (f64::from(width) + 0.01) / f64::from(page.render_dimensions().0);
    let pixmap = pixmap(page, within_budget(page, scale))?;
    let image = RgbaImage::from_raw(
        pixmap.width().into(),
        pixmap.height().into(),
        pixmap.data_as_u8_slice().to_vec(),
    );
    Some(DynamicImage::from(image?).into_rgb8().into())
}

fn within_budget(page: &Page, scale: f64) -> f64 {
    let (width, height) = page.render_dimensions();
    let (width, height) = (f64::from(width), f64::from(height));
    scale
        .min((PIXEL_BUDGET / (width * height)).sqrt())
        .min(LONGEST_SIDE / width.max(height))
}

/// `None` if a picture in the page is damaged.
fn pixmap<'a>(page: &'a Page<'a>, scale: f64) -> Option<Pixmap> {
    let damaged = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&damaged);
    let settings = InterpreterSettings {
        warning_sink: Arc::new(move |warning| {
            flag.fetch_or(
                matches!(warning, InterpreterWarning::ImageDecodeFailure),
                Ordering::Relaxed,
            );
        }),
        ..InterpreterSettings::default()
    };
    let smooth = RenderSettings {
        force_image_interpolation: true,
        ..RenderSettings::default()
    };
    let size = PixmapSettings {
        x_scale: scale as f32,
        y_scale: scale as f32,
        bg_color: WHITE,
    };
    let pixmap = hayro::render(page, &RenderCache::new(), &settings, &smooth, &size);
    (!damaged.load(Ordering::Relaxed)).then_some(pixmap)
}
