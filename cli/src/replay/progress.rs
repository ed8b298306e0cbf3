//! A progress bar for a file that takes long to read. It is drawn only on a terminal.

use std::{
    fs::File,
    io::{self, Read},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// A file that is read sooner gets no bar.
const SHOW_AFTER: Duration = Duration::from_millis(500);

pub(super) struct Progress {
    file: File,
    bar: ProgressBar,
    yet_to_show: bool,
}

impl Progress {
    pub(super) fn new(file: File, wanted: bool) -> Self {
        // A pipe has no length.
        let length = file.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len());
        let template = if length.is_some() { "{wide_bar} {percent}%, {eta} left" } else { "{spinner} {bytes} read" };
        let bar = ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden())
            .with_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_finish(ProgressFinish::AndClear);
        Self { file, bar, yet_to_show: wanted }
    }
}

impl Read for Progress {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        if self.yet_to_show && self.bar.elapsed() > SHOW_AFTER {
            self.yet_to_show = false;
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.inc(count as u64);
        Ok(count)
    }
}
