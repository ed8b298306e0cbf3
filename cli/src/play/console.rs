//! Prompts and typed lines, the same on a terminal and through a pipe.

use std::{
    io::{self, IsTerminal, Write},
    sync::Arc,
};

use boliche_text::{Lines, TooLong};
use parking_lot::Mutex;
use tokio::{signal::ctrl_c, task::spawn_blocking};

use crate::lang::Lang;

/// Room for a whole game of six players in braces.
const MAX_LINE_BYTES: usize = 4096;

/// Opened after the first prompt, since that waits for the first bytes.
type Input = Mutex<Option<Lines<'static>>>;

pub(super) struct Console {
    lang: Lang,
    input: Arc<Input>,
}

impl Console {
    pub(super) fn new(lang: Lang) -> Self {
        Self { lang, input: Arc::default() }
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
            let input = self.input.clone();
            let line = tokio::select! {
                line = spawn_blocking(move || read_line(&input)) => line??,
                _ = ctrl_c() => None,
            };
            // A terminal has echoed the end of the line; otherwise the prompt still needs one.
            if line.is_none() || !io::stdin().is_terminal() || !io::stdout().is_terminal() {
                writeln!(io::stdout())?;
            }
            match line.transpose() {
                Ok(line) => return Ok(line),
                Err(TooLong) => self.complain("that line is longer than 4,096 bytes; type it again"),
            }
        }
    }
}

fn read_line(input: &Input) -> io::Result<Option<Result<String, TooLong>>> {
    let mut input = input.lock();
    let lines = match &mut *input {
        Some(lines) => lines,
        unopened => unopened.insert(Lines::new(io::stdin(), MAX_LINE_BYTES)?),
    };
    Ok(lines.read()?.map(|line| line.map(|text| text.trim().to_owned())))
}
