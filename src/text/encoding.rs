//! Bytes to text. chardetng picks the encoding, and encoding_rs decodes.

use std::borrow::Cow;
use std::io;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::source::{self, Stream};

/// How much of a text the detector is shown.
pub const SAMPLE_BYTES: usize = 1 << 16;
/// The detector's hint is a country. PGN's standard asks for Latin-1, so a few accents are taken for Western ones.
const WESTERN: &[u8] = b"fr";

/// The encoding of some lines.
pub fn detect<'a>(lines: impl IntoIterator<Item = &'a [u8]>) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for line in lines {
        let first_accent = Encoding::ascii_valid_up_to(line);
        let sample = &line[first_accent.saturating_sub(SAMPLE_BYTES / 2)..];
        detector.feed(&sample[..sample.len().min(SAMPLE_BYTES)], false);
        detector.feed(b"\n", false);
    }
    detector.guess(Some(WESTERN), Utf8Detection::Allow)
}

/// One line as text. A byte order mark is dropped.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // Nearly every line of a protocol is ASCII, and a detector costs more to make than the line does to answer.
    let encoding = if bytes.is_ascii() { UTF_8 } else { detect([bytes]) };
    encoding.decode_with_bom_removal(bytes).0
}

/// The stream with any UTF-16 as UTF-8, so that its lines can be found, and whether there was some.
pub fn narrowed(stream: Stream<'_>) -> io::Result<(Stream<'_>, bool)> {
    let (head, stream) = source::peek(stream, 2)?;
    // The detector knows nothing of UTF-16, which iconv and Java write with no byte order mark.
    let encoding = match head[..] {
        [0xff, 0xfe] | [1..=255, 0] => UTF_16LE,
        [0xfe, 0xff] | [0, 1..=255] => UTF_16BE,
        _ => return Ok((stream, false)),
    };
    Ok((Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(stream)), true))
}
