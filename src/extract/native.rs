//! Tesseract and Leptonica, through their C interfaces. The crate's only unsafe code.
//!
//! They are loaded on first use, not linked: with their fifty-odd dependencies they take longer to
//! load than a text PDF takes to read, and only a reader that does OCR needs them.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::ptr::NonNull;
use std::sync::LazyLock;

use libloading::Library;

use super::Unavailable;
use super::bitmap::Bitmap;

type Handle = *mut c_void;

macro_rules! functions {
    ($($name:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {
        #[allow(non_snake_case)]
        struct Api {
            $($name: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*
            _library: Library,
        }

        fn load() -> Result<Api, libloading::Error> {
            // SAFETY: the library's initialisers have no preconditions. The signatures are those
            // of capi.h and allheaders.h, and the library lives as long as the pointers into it.
            unsafe {
                let library = Library::new("libtesseract.so.5")?;
                Ok(Api { $($name: *library.get(stringify!($name))?,)* _library: library })
            }
        }
    };
}

functions! {
    TessBaseAPICreate() -> Handle;
    TessBaseAPIDelete(Handle);
    TessBaseAPIInit2(Handle, *const c_char, *const c_char, c_int) -> c_int;
    TessBaseAPISetVariable(Handle, *const c_char, *const c_char) -> c_int;
    TessBaseAPISetPageSegMode(Handle, c_int);
    TessBaseAPISetImage(Handle, *const u8, c_int, c_int, c_int, c_int);
    TessBaseAPISetInputImage(Handle, Handle);
    TessBaseAPIGetTsvText(Handle, c_int) -> *mut c_char;
    TessDeleteText(*mut c_char);
    pixCreate(c_int, c_int, c_int) -> Handle;
    pixReadMemTiff(*const u8, usize, c_int) -> Handle;
    pixRemoveAlpha(Handle) -> Handle;
    pixConvertTo8(Handle, c_int) -> Handle;
    pixGetWidth(Handle) -> c_int;
    pixGetHeight(Handle) -> c_int;
    pixGetWpl(Handle) -> c_int;
    pixGetXRes(Handle) -> c_int;
    pixGetYRes(Handle) -> c_int;
    pixGetData(Handle) -> *mut u32;
    pixDestroy(*mut Handle);
}

fn api() -> Result<&'static Api, Unavailable> {
    static API: LazyLock<Result<Api, libloading::Error>> = LazyLock::new(load);
    API.as_ref().map_err(|error| {
        let cause = std::error::Error::source(error).unwrap_or(error);
        Unavailable::NoTesseract(cause.to_string())
    })
}

pub fn check() -> Result<(), Unavailable> {
    api().map(drop)
}

/// Tesseract with one language loaded.
pub struct Tesseract {
    api: &'static Api,
    handle: NonNull<c_void>,
}

impl Tesseract {
    pub fn new(tessdata: &Path, language: &str) -> Result<Self, Unavailable> {
        const LSTM_ONLY: c_int = 1;
        const RAW_LINE: c_int = 13;
        let api = api()?;
        let refused = || Unavailable::BadLanguagePack(language.to_owned());
        let folder = CString::new(tessdata.as_os_str().as_bytes()).map_err(|_| refused())?;
        let name = CString::new(language).map_err(|_| refused())?;
        // SAFETY: the handle is fresh and not null, and the strings outlive the calls.
        unsafe {
            let handle = NonNull::new((api.TessBaseAPICreate)()).ok_or_else(refused)?;
            let (engine, handle) = (Self { api, handle }, handle.as_ptr());
            if (api.TessBaseAPIInit2)(handle, folder.as_ptr(), name.as_ptr(), LSTM_ONLY) != 0 {
                return Err(refused());
            }
            (api.TessBaseAPISetPageSegMode)(handle, RAW_LINE);
            for (name, value) in [(c"tessedit_do_invert", c"0"), (c"user_defined_dpi", c"200")] {
                (api.TessBaseAPISetVariable)(handle, name.as_ptr(), value.as_ptr());
            }
            Ok(engine)
        }
    }

    /// The words in a picture of one line, in Tesseract's tab-separated form.
    pub fn read_line(&mut self, line: &Bitmap) -> String {
        assert_eq!(line.pixels.len(), line.width * line.height);
        let (Ok(width), Ok(height)) = (line.width.try_into(), line.height.try_into()) else {
            return String::new();
        };
        let (api, handle) = (self.api, self.handle.as_ptr());
        // Tesseract traces the outlines of one picture and recognises another, the "input image".
        // It needs no outlines but would spend a tenth of its time on them, so it is shown a bar.
        let stride = line.width.div_ceil(8);
        let mut bar = vec![0xff; stride * line.height];
        let rows = bar.chunks_exact_mut(stride).skip(line.height / 4);
        rows.take(line.height / 2).for_each(|row| row[0] = 0x81);
        // SAFETY: the handle is initialised. Tesseract copies `bar`, which has `height` rows of
        // `stride` bytes, and takes over `input`, whose rows are padded to whole words. The text
        // is null, or ends in NUL and is ours to free.
        unsafe {
            let input = (api.pixCreate)(width, height, 8);
            if input.is_null() {
                return String::new();
            }
            let words = line.width.div_ceil(4);
            let data = std::slice::from_raw_parts_mut((api.pixGetData)(input), words * line.height);
            for (y, row) in data.chunks_exact_mut(words).enumerate() {
                for (word, pixels) in row.iter_mut().zip(line.row(y).chunks(4)) {
                    let mut bytes = [0xff; 4];
                    bytes[..pixels.len()].copy_from_slice(pixels);
                    *word = u32::from_be_bytes(bytes);
                }
            }
            (api.TessBaseAPISetImage)(handle, bar.as_ptr(), width, height, 0, stride as c_int);
            (api.TessBaseAPISetInputImage)(handle, input);
            let text = (api.TessBaseAPIGetTsvText)(handle, 0);
            if text.is_null() {
                return String::new();
            }
            let copy = CStr::from_ptr(text).to_string_lossy().into_owned();
            (api.TessDeleteText)(text);
            copy
        }
    }
}

impl Drop for Tesseract {
    fn drop(&mut self) {
        // SAFETY: the handle came from `TessBaseAPICreate`, and this is its last use.
        unsafe { (self.api.TessBaseAPIDelete)(self.handle.as_ptr()) }
    }
}

/// One frame of a TIFF, or `None` if it is damaged. Behind Leptonica stands libtiff, which knows
/// the Group 3 and old JPEG codings that fax servers and copiers write.
pub fn decode_tiff(bytes: &[u8], frame: u16) -> Result<Option<Bitmap>, Unavailable> {
    let api = api()?;
    // SAFETY: Leptonica only reads `bytes`, and answers a null picture with null. An 8-bit picture
    // holds `height` rows of `stride` words, which are copied before it is destroyed.
    unsafe {
        let stored = (api.pixReadMemTiff)(bytes.as_ptr(), bytes.len(), frame.into());
        let opaque = (api.pixRemoveAlpha)(stored);
        let grey = (api.pixConvertTo8)(opaque, 0);
        let bitmap = (!grey.is_null()).then(|| {
            let [width, height, stride] =
                [api.pixGetWidth, api.pixGetHeight, api.pixGetWpl].map(|get| get(grey) as usize);
            let words = std::slice::from_raw_parts((api.pixGetData)(grey), stride * height);
            let mut pixels = Vec::with_capacity(width * height + 4);
            for (y, row) in words.chunks_exact(stride).enumerate() {
                pixels.extend(row.iter().flat_map(|word| word.to_be_bytes()));
                pixels.truncate((y + 1) * width);
            }
            let [across, down] = [api.pixGetXRes, api.pixGetYRes].map(|get| f64::from(get(stored)));
            Bitmap {
                width,
                height,
                pixels,
            }
            .with_square_pixels(across / down)
        });
        for mut picture in [stored, opaque, grey] {
            (api.pixDestroy)(&raw mut picture);
        }
        Ok(bitmap)
    }
}

/// Lowers the calling thread's priority by `steps`, of which there are 19.
pub fn yield_to_others(steps: c_int) {
    // SAFETY: `nice` touches no memory, and anybody may lower their own priority.
    unsafe { nix::libc::nice(steps) };
}
