//! Large zeroed memory, for tables that are read at random.
//!
//! It is mapped rather than allocated so that it is aligned, can use huge pages, and fails with an error.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::atomic::{AtomicU8, AtomicU64};

use bytemuck::Pod;
use memmap2::{MmapMut, MmapRaw};

const HUGE_PAGE_MEGABYTES: usize = 2;

/// The system would not give a table its memory.
#[derive(Debug, thiserror::Error)]
#[error("cannot get {megabytes} MB of memory: {cause}")]
pub struct OutOfMemory {
    megabytes: usize,
    cause: std::io::Error,
}

fn map(megabytes: usize) -> Result<MmapMut, OutOfMemory> {
    let map = MmapMut::map_anon(megabytes.saturating_mul(1 << 20)).map_err(|cause| OutOfMemory { megabytes, cause })?;
    // Only a hint: without huge pages a table is slower and no less right.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}

/// One thread's table of plain data, all zero at first.
pub struct Mapped<T>(MmapMut, PhantomData<T>);

impl<T: Pod> Mapped<T> {
    /// Maps whole huge pages for it.
    pub fn new() -> Result<Self, OutOfMemory> {
        Ok(Self(map(size_of::<T>().div_ceil(1 << 20).next_multiple_of(HUGE_PAGE_MEGABYTES))?, PhantomData))
    }

    /// The table.
    pub fn get(&self) -> &T {
        bytemuck::from_bytes(&self.0[..size_of::<T>()])
    }

    /// The table, to change.
    pub fn get_mut(&mut self) -> &mut T {
        bytemuck::from_bytes_mut(&mut self.0[..size_of::<T>()])
    }
}

/// Zeroed numbers in huge pages, for a table that is read all over.
pub struct MappedSlice<T>(MmapMut, usize, PhantomData<T>);

impl<T: Pod> MappedSlice<T> {
    pub fn new(length: usize) -> Result<Self, OutOfMemory> {
        let megabytes = length.saturating_mul(size_of::<T>()).div_ceil(1 << 20).max(1);
        Ok(Self(map(megabytes.next_multiple_of(HUGE_PAGE_MEGABYTES))?, length, PhantomData))
    }

    pub fn get(&self) -> &[T] {
        &bytemuck::cast_slice(&self.0)[..self.1]
    }

    pub fn get_mut(&mut self) -> &mut [T] {
        &mut bytemuck::cast_slice_mut(&mut self.0)[..self.1]
    }
}

/// A slice of atomic words, all zero at first.
#[derive(Debug)]
pub struct SharedWords(MmapRaw);

impl SharedWords {
    /// Reserves at least one megabyte. Pages are only claimed when they are first written.
    pub fn new(megabytes: usize) -> Result<Self, OutOfMemory> {
        Ok(Self(map(megabytes.max(1))?.into()))
    }

    /// The size that was asked for.
    pub fn megabytes(&self) -> usize {
        self.0.len() >> 20
    }

    /// Zeroes every word, which also claims every page.
    pub fn clear(&mut self) {
        // SAFETY: the map is this long and writable, and `&mut self` rules out any other reference into it.
        unsafe { self.0.as_mut_ptr().write_bytes(0, self.0.len()) }
    }

    /// Starts to bring a word into the cache.
    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        fetch(self.0.as_ptr().wrapping_add(index * size_of::<u64>()));
    }
}

impl Deref for SharedWords {
    type Target = [AtomicU64];

    #[inline(always)]
    fn deref(&self) -> &[AtomicU64] {
        // SAFETY: the map is page-aligned, private, initialised and lives as long as `self`. Any bits make a valid
        // `AtomicU64`, and while `self` is shared nothing reaches the memory but through these atomics.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), self.0.len() / size_of::<u64>()) }
    }
}

/// A slice of atomic bytes, all zero at first.
#[derive(Debug)]
pub struct SharedBytes(MmapRaw, usize);

impl SharedBytes {
    /// Reserves so many bytes.
    pub fn new(length: usize) -> Result<Self, OutOfMemory> {
        Ok(Self(map(length.div_ceil(1 << 20).max(1))?.into(), length))
    }

    /// Starts to bring a byte into the cache.
    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        fetch(self.0.as_ptr().wrapping_add(index));
    }
}

impl Deref for SharedBytes {
    type Target = [AtomicU8];

    #[inline(always)]
    fn deref(&self) -> &[AtomicU8] {
        // SAFETY: as for `SharedWords`, and the map is at least this long.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), self.1) }
    }
}

/// Starts to bring something into the cache.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    fetch(std::ptr::from_ref(item).cast());
}

#[inline(always)]
fn fetch(_address: *const u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is in the baseline, and a prefetch never faults.
    unsafe {
        std::arch::x86_64::_mm_prefetch(_address.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
}
