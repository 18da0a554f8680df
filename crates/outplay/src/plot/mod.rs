//! Pictures of results. Each is drawn once, for any backend, and saved as SVG or PNG.
#![cfg_attr(target_family = "wasm", expect(dead_code, reason = "a browser draws no files"))]

pub(crate) mod automaton;
pub(crate) mod gaps;
pub(crate) mod heat_map;
pub(crate) mod paths;
pub(crate) mod scatter;

mod thermograph;

use std::io::Write;
use std::path::{Path, PathBuf};

use plotters::coord::Shift;
use plotters::prelude::*;

pub(crate) use self::thermograph::Thermograph;
use crate::{Error, Limits};

/// The name under which the bundled font is known, so that no system font is needed.
pub(crate) const FONT: &str = "sans-serif";

/// The result of drawing on a backend.
pub(crate) type Drawn<B> = Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

/// Something that can draw itself.
pub(crate) trait Picture {
    /// Width and height, in pixels.
    fn size(&self) -> (u32, u32);

    /// Draws on a white `area` of that size.
    fn draw<B: DrawingBackend>(&self, area: &DrawingArea<B, Shift>) -> Drawn<B>;
}

#[derive(Clone, Copy, Debug)]
enum Format {
    Svg,
    Png,
}

/// A file to draw in. Making one checks its name and folder, so do that before the long work.
#[derive(Clone, Debug)]
pub struct Plot {
    path: PathBuf,
    format: Format,
    pub(crate) limits: Limits,
}

impl Plot {
    /// The file at `path`, which must end in `.svg` or `.png`.
    pub fn new(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref().to_owned();
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let format = match extension.to_str() {
            Some("svg") => Format::Svg,
            Some("png") => Format::Png,
            _ => {
                return Err(Error::input(format!("cannot tell the format of {}", path.display()))
                    .with_help("end the name in .svg or .png"));
            }
        };
        let plot = Self { path, format, limits: Limits::new() };
        if plot.folder().is_dir() {
            Ok(plot)
        } else {
            Err(plot.failed("its folder does not exist"))
        }
    }

    /// Draws within `limits`. A large table takes a while.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Draws `picture`, and replaces the file only once all of it is written.
    pub(crate) fn save(&self, picture: &impl Picture) -> Result<(), Error> {
        let bytes = render(picture, self.format).map_err(|cause| self.failed(cause))?;
        self.replace(&bytes).map_err(|cause| self.failed(cause))
    }

    fn replace(&self, bytes: &[u8]) -> std::io::Result<()> {
        let mut draft = tempfile::Builder::new()
            .make_in(self.folder(), |path| std::fs::File::create_new(path))?;
        draft.write_all(bytes)?;
        draft.persist(&self.path)?;
        Ok(())
    }

    fn folder(&self) -> &Path {
        self.path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
    }

    fn failed(&self, cause: impl std::fmt::Display) -> Error {
        Error::input(format!("cannot write {}: {cause}", self.path.display()))
    }
}

/// A browser has no files, and this keeps the font and the drawing code out of its download.
#[cfg(target_family = "wasm")]
fn render(_: &impl Picture, _: Format) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    Err("there are no files here".into())
}

#[cfg(not(target_family = "wasm"))]
fn render(picture: &impl Picture, format: Format) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    plotters::style::register_font(FONT, FontStyle::Normal, dejavu::sans::regular())
        .map_err(|_| "the bundled font is damaged")?;
    let (width, height) = picture.size();
    match format {
        Format::Svg => {
            let mut svg = String::new();
            paint(picture, SVGBackend::with_string(&mut svg, (width, height)))?;
            Ok(svg.into_bytes())
        }
        Format::Png => {
            let mut pixels = vec![0; width as usize * height as usize * 3];
            paint(picture, BitMapBackend::with_buffer(&mut pixels, (width, height)))?;
            let mut file = Vec::new();
            let mut encoder = png::Encoder::new(&mut file, width, height);
            encoder.set_color(png::ColorType::Rgb);
            encoder.write_header()?.write_image_data(&pixels)?;
            Ok(file)
        }
    }
}

fn paint<B: DrawingBackend>(picture: &impl Picture, backend: B) -> Drawn<B> {
    let area = backend.into_drawing_area();
    area.fill(&WHITE)?;
    picture.draw(&area)?;
    area.present()
}
