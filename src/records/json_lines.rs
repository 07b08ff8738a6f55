//! Files of one JSON object a line, the first of which names the format. A last line that a kill cut short is passed
//! over.

use gamehouse_core::platform::files::FileError;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::text::TextReader;

const MAX_LINE_MEGABYTES: usize = 256;

#[derive(Clone, Copy)]
pub struct Kind {
    pub format: &'static str,
    /// The newest, and all before it are read too.
    pub version: u32,
    pub what: &'static str,
}

pub struct JsonLines<'a> {
    pub text: TextReader<'a>,
    /// Whether reading has ended at a line that was cut short.
    pub is_torn: bool,
}

impl<'a> JsonLines<'a> {
    pub fn new(mut text: TextReader<'a>) -> Self {
        text.allow_lines_of(MAX_LINE_MEGABYTES);
        Self { text, is_torn: false }
    }

    /// The first line; none if the file was cut short before its end.
    pub fn header<T: DeserializeOwned>(&mut self, kind: Kind) -> Result<Option<T>, FileError> {
        #[derive(Deserialize)]
        struct Label {
            format: String,
            version: u32,
        }
        let is_whole = self.advance()?;
        let foreign = || self.text.error(format!("not a {}", kind.what));
        if !is_whole {
            let opening = format!(r#"{{"format":"{}""#, kind.format);
            let is_ours = self.text.line().bytes().zip(opening.bytes()).all(|(byte, wanted)| byte == wanted);
            return if is_ours { Ok(None) } else { Err(foreign()) };
        }
        let label = serde_json::from_str::<Label>(self.text.line()).ok().filter(|label| label.format == kind.format);
        let version = label.ok_or_else(foreign)?.version;
        if !(1..=kind.version).contains(&version) {
            let newest = kind.version;
            return Err(self
                .text
                .error(format!("a record of version {version}, and this release reads up to {newest}")));
        }
        serde_json::from_str(self.text.line()).map(Some).map_err(|cause| self.text.error(cause))
    }

    pub fn next<T: DeserializeOwned>(&mut self, what: &str) -> Result<Option<T>, FileError> {
        if !self.advance()? {
            return Ok(None);
        }
        serde_json::from_str(self.text.line())
            .map(Some)
            .map_err(|cause| self.text.error(format!("not {what}: {cause}")))
    }

    /// Goes to the next line that is not blank. One with no line feed counts only if it is whole JSON.
    fn advance(&mut self) -> Result<bool, FileError> {
        if !self.text.advance_past_blanks()? {
            return Ok(false);
        }
        self.is_torn = !self.text.is_line_ended() && serde_json::from_str::<IgnoredAny>(self.text.line()).is_err();
        Ok(!self.is_torn)
    }
}
