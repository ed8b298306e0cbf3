//! Prompts and typed lines, the same on a terminal and through a pipe.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use tokio::{signal::ctrl_c, task::spawn_blocking};

use crate::lang::Lang;

/// Room for a whole game of six players in braces.
const MAX_LINE_BYTES: usize = 4096;

pub(super) struct Console {
    lang: Lang,
}

impl Console {
    pub(super) fn new(lang: Lang) -> Self {
        Self { lang }
    }

    pub(super) fn introduce(&self) -> io::Result<()> {
        self.show(match self.lang {
            Lang::Pt => "Um nome por linha. Depois, as primeiras rolagens, como {1, 9, 4}, ou uma linha vazia.",
            Lang::En => "A name on each line. Then the first rolls, such as {1, 9, 4}, or an empty line.",
        })
    }

    pub(super) async fn ask_name(&self, number: usize) -> io::Result<Option<String>> {
        let prompt = match self.lang {
            Lang::Pt => format!("jogador {number}:"),
            Lang::En => format!("player {number}:"),
        };
        self.ask(&prompt).await
    }

    pub(super) async fn ask_roll(&self) -> io::Result<Option<String>> {
        self.ask(match self.lang {
            Lang::Pt => "próxima rolagem:",
            Lang::En => "next roll:",
        })
        .await
    }

    pub(super) fn show(&self, text: &str) -> io::Result<()> {
        writeln!(io::stdout(), "{text}")
    }

    pub(super) fn complain(&self, text: &str) {
        writeln!(io::stderr(), "error: {text}").ok();
    }

    /// `None` at the end of the input, or on Ctrl-C.
    async fn ask(&self, prompt: &str) -> io::Result<Option<String>> {
        loop {
            write!(io::stdout(), "{prompt} ")?;
            io::stdout().flush()?;
            let line = tokio::select! {
                line = spawn_blocking(read_line) => line??,
                _ = ctrl_c() => Vec::new(),
            };
            // A terminal has echoed the end of the line; otherwise the prompt still needs one.
            if line.is_empty() || !io::stdin().is_terminal() || !io::stdout().is_terminal() {
                writeln!(io::stdout())?;
            }
            match String::from_utf8(line) {
                Ok(line) if line.is_empty() => return Ok(None),
                Ok(line) if line.len() <= MAX_LINE_BYTES => {
                    return Ok(Some(line.trim_start_matches('\u{feff}').trim().into()));
                }
                _ => self.complain("that line is not UTF-8 text of at most 4,096 bytes; type it again"),
            }
        }
    }
}

fn read_line() -> io::Result<Vec<u8>> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
    if line.len() > MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok(line)
}
