//! What the environment says that the terminal can do.

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::tui) enum Spectrum {
    None,
    Sixteen,
    Indexed,
    True,
}

/// The characters that can be relied on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::tui) enum Repertoire {
    Unicode,
    /// The Linux console, whose fonts have letters and plain lines.
    Console,
    /// Lines, blocks and arrows would be drawn two cells wide, as is usual in CJK locales.
    WideAmbiguous,
    Ascii,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::tui) struct Ability {
    pub spectrum: Spectrum,
    /// `NO_COLOR`, which a choice in Settings overrides.
    pub prefers_no_colour: bool,
    pub repertoire: Repertoire,
}

const TRUE_COLOUR_TERMS: [&str; 7] =
    ["direct", "truecolor", "kitty", "alacritty", "foot", "wezterm", "ghostty"];

impl Ability {
    pub(in crate::tui) fn of_environment() -> Self {
        Self::from_variables(|name| std::env::var(name).ok())
    }

    fn from_variables(lookup: impl Fn(&str) -> Option<String>) -> Self {
        let variable =
            |name| lookup(name).filter(|value| !value.is_empty()).map(|value| value.to_lowercase());
        let term = variable("TERM").unwrap_or_default();
        let is_dec =
            term.strip_prefix("vt").is_some_and(|model| model.starts_with(|c: char| c.is_ascii_digit()));
        let is_console = term == "linux" || term.starts_with("linux-");
        let spectrum = match variable("COLORTERM").as_deref() {
            _ if is_dec || term.ends_with("-mono") || term.ends_with("-m") => Spectrum::None,
            _ if is_console => Spectrum::Sixteen,
            // GNU screen passes COLORTERM on from the terminal outside, and drops the colours.
            Some("truecolor" | "24bit") if variable("STY").is_none() => Spectrum::True,
            _ if cfg!(windows) || TRUE_COLOUR_TERMS.iter().any(|name| term.contains(name)) => Spectrum::True,
            announced if announced.is_some() || term.contains("256") => Spectrum::Indexed,
            _ => Spectrum::Sixteen,
        };
        let repertoire = match ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable) {
            Some(locale) if !locale.replace('-', "").contains("utf8") => Repertoire::Ascii,
            _ if is_dec => Repertoire::Ascii,
            _ if is_console => Repertoire::Console,
            Some(locale) if ["ja_", "zh_", "ko_"].iter().any(|start| locale.starts_with(start)) => {
                Repertoire::WideAmbiguous
            }
            _ => Repertoire::Unicode,
        };
        Self { spectrum, prefers_no_colour: variable("NO_COLOR").is_some(), repertoire }
    }

    /// Whether the locale is only a guess at how wide symbols are, which the terminal itself can settle.
    pub(in crate::tui) fn depends_on_width(self) -> bool {
        matches!(self.repertoire, Repertoire::Unicode | Repertoire::WideAmbiguous)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(unix)]
    fn each_terminal_gets_what_it_has() {
        for (variables, spectrum, repertoire) in [
            ("TERM=vte-256color", Spectrum::Indexed, Repertoire::Unicode),
            ("TERM=vte", Spectrum::Sixteen, Repertoire::Unicode),
            ("TERM=vt220", Spectrum::None, Repertoire::Ascii),
            ("TERM=linux COLORTERM=truecolor", Spectrum::Sixteen, Repertoire::Console),
            ("TERM=xterm COLORTERM=truecolor LANG=ja_JP.UTF-8", Spectrum::True, Repertoire::WideAmbiguous),
            (
                "TERM=screen-256color COLORTERM=truecolor STY=1 LC_ALL=C LANG=en_GB.utf8",
                Spectrum::Indexed,
                Repertoire::Ascii,
            ),
        ] {
            let lookup = |name: &str| {
                variables.split(' ').find_map(|pair| Some(pair.strip_prefix(name)?.strip_prefix('=')?.into()))
            };
            assert_eq!(
                Ability::from_variables(lookup),
                Ability { spectrum, prefers_no_colour: false, repertoire },
                "{variables}"
            );
        }
    }
}
