//! Net files, and the choice between a game's embedded one and a user's.

use std::iter::zip;
use std::path::Path;
use std::sync::Arc;

use bytemuck::Zeroable;
use gamehouse_core::MappedSlice;
use gamehouse_core::formats::envelope::{Format, FormatError};
use gamehouse_core::options::{OptionSpec, Options};
use gamehouse_core::platform::files::{self, FileError};

use crate::{Aligned, Row};

/// The option of every game that has a net.
pub const EVAL_FILE: OptionSpec = OptionSpec::text("EvalFile", "", "a net to use in place of the embedded one");

pub(crate) const MAX_FILE_MEGABYTES: u64 = 256;

/// The sizes that a net begins with in a file.
pub(crate) fn header(sizes: &[usize]) -> Vec<u8> {
    sizes.iter().flat_map(|&size| (size as u32).to_le_bytes()).collect()
}

/// What is still unread of a net file.
pub struct Weights<'a> {
    format: Format,
    rest: &'a [u8],
}

impl<'a> Weights<'a> {
    /// Opens a file of a format's version, or of an older one.
    pub(crate) fn open(mut format: Format, bytes: &'a [u8]) -> Result<Self, FormatError> {
        let mut opened = format.open(bytes);
        if let Err(FormatError::Version { found, .. }) = opened
            && (1..format.version).contains(&found)
        {
            format.version = found;
            opened = format.open(bytes);
        }
        Ok(Self { format, rest: opened? })
    }

    pub(crate) fn unread(&self) -> &'a [u8] {
        self.rest
    }

    /// The version of the file's format.
    pub fn version(&self) -> u32 {
        self.format.version
    }

    pub(crate) fn foreign(&self) -> FormatError {
        FormatError::Foreign(self.format.what)
    }

    pub(crate) fn expect(&mut self, header: &[u8]) -> Result<(), FormatError> {
        self.rest = self.rest.strip_prefix(header).ok_or(self.foreign())?;
        Ok(())
    }

    /// The reverse of [`header`].
    pub(crate) fn sizes<const N: usize>(&mut self) -> Result<[usize; N], FormatError> {
        let bytes = self.rest.split_off(..N * size_of::<u32>()).ok_or(self.format.damaged())?;
        Ok(std::array::from_fn(|index| u32::from_le_bytes(bytes.as_chunks().0[index]) as usize))
    }

    fn fill(&mut self, numbers: &mut [i16]) -> Result<(), FormatError> {
        let bytes = self.rest.split_off(..size_of_val(numbers)).ok_or(self.format.damaged())?;
        zip(numbers, bytes.as_chunks().0).for_each(|(number, pair)| *number = i16::from_le_bytes(*pair));
        Ok(())
    }

    pub(crate) fn numbers(&mut self, count: usize) -> Result<Aligned, FormatError> {
        let mut numbers = Aligned::zeroed(count);
        self.fill(&mut numbers[..count]).map(|()| numbers)
    }

    /// Numbers enough to be worth huge pages.
    pub(crate) fn table(&mut self, count: usize) -> Result<MappedSlice<i16>, FormatError> {
        let mut numbers = MappedSlice::new(count).map_err(|_| FormatError::TooLarge(self.format.what))?;
        self.fill(numbers.get_mut()).map(|()| numbers)
    }

    pub(crate) fn row<const WIDTH: usize>(&mut self) -> Result<Row<WIDTH>, FormatError> {
        let mut row = Row::zeroed();
        self.fill(&mut row.0).map(|()| row)
    }

    pub(crate) fn rows<const WIDTH: usize>(&mut self, count: usize) -> Result<Box<[Row<WIDTH>]>, FormatError> {
        (0..count).map(|_| self.row()).collect()
    }
}

/// All the nets of one game.
pub trait NetFile: Sized + Send + Sync + 'static {
    /// The newest version. [`NetFile::read`] must know every one from 1 up to it.
    const FORMAT: Format;

    /// Reads the nets in the order that they were trained in.
    fn read(weights: &mut Weights<'_>) -> Result<Self, FormatError>;

    /// Those that ship with the game.
    fn embedded() -> &'static Self;

    /// Opens a whole file.
    fn open(bytes: &[u8]) -> Result<Self, FormatError> {
        let mut weights = Weights::open(Self::FORMAT, bytes)?;
        let nets = Self::read(&mut weights)?;
        if weights.rest.is_empty() { Ok(nets) } else { Err(Self::FORMAT.damaged()) }
    }

    /// Reads and opens a file.
    fn load(path: &Path) -> Result<Self, FileError> {
        Self::open(&files::read(path, MAX_FILE_MEGABYTES)?).map_err(|cause| FileError::new(path, cause))
    }
}

/// The body of [`NetFile::embedded`]: nets from a file of the crate, unpacked when they are first wanted.
#[macro_export]
macro_rules! embedded {
    ($nets:ty, $path:expr) => {{
        static NETS: std::sync::LazyLock<$nets> = std::sync::LazyLock::new(|| {
            <$nets as $crate::NetFile>::open(include_bytes!($path)).expect("an embedded net is sound")
        });
        &NETS
    }};
}

/// The nets that [`EVAL_FILE`] names, with their path, or else the embedded ones.
pub struct Chosen<N>(Option<(String, Arc<N>)>);

impl<N> Default for Chosen<N> {
    fn default() -> Self {
        Self(None)
    }
}

impl<N: NetFile> Chosen<N> {
    /// Nets that are being trained.
    pub fn in_training(nets: &Arc<N>) -> Self {
        Self(Some((String::new(), Arc::clone(nets))))
    }

    /// Follows the option, and says whether the nets changed. An error changes nothing.
    pub fn configure(&mut self, options: &Options) -> Result<bool, FileError> {
        let name = options.text(&EVAL_FILE);
        let is_new = name != self.0.as_ref().map_or("", |(loaded, _)| loaded);
        if name.is_empty() {
            self.0 = None;
            // The embedded nets are unpacked now, off the clock.
            N::embedded();
        } else if is_new {
            let nets = N::load(Path::new(&name))?;
            self.0 = Some((name, Arc::new(nets)));
        }
        Ok(is_new)
    }

    /// The nets in use.
    #[inline(always)]
    pub fn get(&self) -> &N {
        self.0.as_ref().map_or_else(|| N::embedded(), |(_, nets)| nets)
    }
}
