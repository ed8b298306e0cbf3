//! The language of the scoreboard and of the console's prompts.

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
pub(crate) enum Lang {
    /// Portuguese
    #[default]
    Pt,
    /// English
    En,
}

impl Lang {
    pub(crate) fn points(self) -> &'static str {
        match self {
            Self::Pt => "pontos",
            Self::En => "points",
        }
    }
}
