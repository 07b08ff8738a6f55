//! The envelope of every binary file of our own: what it is, its version, and a checksum.
//!
//! Eight bytes name the format, four hold its version, and the last four are the CRC-32 of all before them.
//! Numbers are little-endian.

/// A kind of file.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub magic: [u8; 8],
    /// The version that is written.
    pub version: u32,
    /// What to call it in an error, such as "a chess net".
    pub what: &'static str,
}

/// Why bytes are not a usable file of some format.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    #[error("not {0}")]
    Foreign(&'static str),
    #[error("{what} of version {found}, and this release reads version {known}")]
    Version { what: &'static str, found: u32, known: u32 },
    #[error("{0} that is cut short or damaged")]
    Damaged(&'static str),
    #[error("{0} that there is not enough memory for")]
    TooLarge(&'static str),
}

impl Format {
    /// Puts contents into the envelope.
    pub fn seal(&self, parts: &[&[u8]]) -> Vec<u8> {
        let mut bytes = [&self.magic[..], &self.version.to_le_bytes()].concat();
        parts.iter().for_each(|part| bytes.extend_from_slice(part));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The contents of a whole, undamaged file.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<&'a [u8], FormatError> {
        let rest = bytes.strip_prefix(&self.magic).ok_or(FormatError::Foreign(self.what))?;
        let (version, rest) = rest.split_first_chunk().ok_or(self.damaged())?;
        let found = u32::from_le_bytes(*version);
        if found != self.version {
            return Err(FormatError::Version { what: self.what, found, known: self.version });
        }
        let (contents, checksum) = rest.split_last_chunk().ok_or(self.damaged())?;
        let is_whole = crc32fast::hash(&bytes[..bytes.len() - checksum.len()]) == u32::from_le_bytes(*checksum);
        if is_whole { Ok(contents) } else { Err(self.damaged()) }
    }

    /// The error for contents that make no sense.
    pub fn damaged(&self) -> FormatError {
        FormatError::Damaged(self.what)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORMAT: Format = Format { magic: *b"GH-TEST-", version: 1, what: "a test" };

    #[test]
    fn only_a_whole_file_opens() {
        let bytes = FORMAT.seal(&[b"some ", b"contents"]);
        assert_eq!(FORMAT.open(&bytes), Ok(&b"some contents"[..]));
        for at in 0..bytes.len() {
            let mut flipped = bytes.clone();
            flipped[at] ^= 1;
            assert!(FORMAT.open(&flipped).is_err() && FORMAT.open(&bytes[..at]).is_err(), "byte {at}");
        }
        let newer = Format { version: 2, ..FORMAT }.seal(&[]);
        assert_eq!(FORMAT.open(&newer), Err(FormatError::Version { what: "a test", found: 2, known: 1 }));
    }
}
