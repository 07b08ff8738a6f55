//! Where a text's bytes come from: a file, a pipe or standard input, compressed or not.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::rc::Rc;

use flate2::read::MultiGzDecoder;
use gamehouse_core::platform::files::STANDARD_INPUT;

/// Compressed input may grow by this factor, which is ten times what games do, and by some megabytes besides.
const MAX_EXPANSION: u64 = 100;
const FREE_MEGABYTES: u64 = 100;

pub type Stream<'a> = Box<dyn Read + 'a>;

pub fn open(path: &Path) -> io::Result<Stream<'static>> {
    Ok(if path == Path::new(STANDARD_INPUT) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// The first bytes of a stream, and the stream with those put back. A pipe cannot be opened twice to look.
pub fn peek<'a>(mut stream: Stream<'a>, length: u64) -> io::Result<(Vec<u8>, Stream<'a>)> {
    let mut head = Vec::new();
    stream.by_ref().take(length).read_to_end(&mut head)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(stream))))
}

/// The stream as it was before any compression, and whether there was some.
pub fn decompressed(stream: Stream<'_>) -> io::Result<(Stream<'_>, bool)> {
    let (magic, stream) = peek(stream, 4)?;
    let taken = Rc::new(Cell::new(0));
    let counted = |stream| Counted { stream, count: taken.clone() };
    let decoder: Stream<'_> = match magic[..] {
        [0x1f, 0x8b, ..] => Box::new(MultiGzDecoder::new(counted(stream))),
        // The second is a frame to be skipped, with which pzstd begins lichess's files.
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => Box::new(zstd::Decoder::new(counted(stream))?),
        [b'P', b'K', 3, 4] | [0xfd, b'7', b'z', b'X'] | [b'7', b'z', 0xbc, 0xaf] | [b'B', b'Z', b'h', b'1'..=b'9'] => {
            return Err(io::Error::other("it is an archive, and only gzip and zstd are read; unpack it first"));
        }
        _ => return Ok((stream, false)),
    };
    Ok((Box::new(Expansion { decoder, taken, given: 0 }), true))
}

struct Counted<'a> {
    stream: Stream<'a>,
    count: Rc<Cell<u64>>,
}

impl Read for Counted<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let length = self.stream.read(out)?;
        self.count.update(|count| count + length as u64);
        Ok(length)
    }
}

/// A decoder that is stopped once it has given far more than it has taken.
struct Expansion<'a> {
    decoder: Stream<'a>,
    taken: Rc<Cell<u64>>,
    given: u64,
}

impl Read for Expansion<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let damaged = |cause: io::Error| io::Error::new(cause.kind(), format!("cannot decompress it: {cause}"));
        let length = self.decoder.read(out).map_err(damaged)?;
        self.given += length as u64;
        if self.given > (FREE_MEGABYTES << 20) + MAX_EXPANSION * self.taken.get() {
            return Err(io::Error::other(format!(
                "it expands to over {FREE_MEGABYTES} MB and {MAX_EXPANSION} times its size; decompress it first"
            )));
        }
        Ok(length)
    }
}
