//! `--picture`, which each command that answers a question takes.

use std::path::PathBuf;

use crate::failure::Failure;
use crate::job::Job;
use crate::picture::Overlay;

#[derive(clap::Args, Default)]
#[cfg_attr(test, derive(Debug, PartialEq))]
pub struct PictureOption {
    /// Draw the answer onto the puzzle, as SVG
    #[arg(long, value_name = "FILE", value_parser = svg_path)]
    picture: Option<PathBuf>,
}

impl PictureOption {
    pub fn is_wanted(&self) -> bool {
        self.picture.is_some()
    }

    /// Writes the picture, if one was asked for.
    pub fn write(&self, job: &Job<'_>, overlay: impl FnOnce() -> Overlay) -> Result<(), Failure> {
        self.picture.as_ref().map_or(Ok(()), |file| job.write_file(file, crate::picture::draw(&job.puzzle, &overlay())))
    }
}

/// Refuses a name that promises another kind of picture, which no viewer would then open.
pub fn svg_path(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    let ending = path.extension().map(|ending| ending.to_string_lossy().to_lowercase()).unwrap_or_default();
    if ["png", "jpg", "jpeg", "gif", "pdf", "webp", "bmp", "eps"].contains(&ending.as_str()) {
        return Err(format!("pictures are written as SVG, not as {ending}; name the file .svg"));
    }
    Ok(path)
}
