//! Choosing the instruction set at run time, so that one binary is fast everywhere.
//!
//! Hot code is generic over [`Cpu`]. [`with_cpu!`](crate::with_cpu) asks the processor once, and
//! [`Cpu::enter`] compiles a closure, with all that is inlined into it, for that processor.
//!
//! The `unsafe` here calls code compiled for instructions that the baseline lacks. It is sound because a
//! [`Bmi`] can only come from [`Bmi::detect`], which has seen those instructions, as
//! [`Tier::current`] has.
#![allow(unsafe_code)]

use std::sync::LazyLock;

use crate::Quoted;

/// Calls a macro with the features of an x86-64 tier. Detecting and enabling both read these lists, so no code is
/// compiled for an instruction that was not looked for.
#[macro_export]
macro_rules! features_of {
    (Avx2 => $then:ident) => {
        $then! { "avx2", "fma", "popcnt", "lzcnt", "bmi1", "bmi2" }
    };
    (Avx512 => $then:ident) => {
        $then! { "avx512f", "avx512bw", "avx2", "fma", "popcnt", "lzcnt", "bmi1", "bmi2" }
    };
}

/// The vector instructions in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    /// Only what every processor of the architecture has.
    Portable,
    /// AArch64's vectors.
    Neon,
    /// AVX2 and FMA, with POPCNT, LZCNT, BMI1 and BMI2.
    Avx2,
    /// All of that, and AVX-512 F and BW.
    Avx512,
}

/// A value of `GAMEHOUSE_CPU` that names no tier.
#[derive(Debug, thiserror::Error)]
#[error("GAMEHOUSE_CPU must be portable, avx2 or avx512, not {0}")]
pub struct UnknownTier(Quoted);

impl Tier {
    /// The best tier that both the processor and `GAMEHOUSE_CPU` allow.
    #[inline]
    pub fn current() -> Self {
        static CURRENT: LazyLock<Tier> = LazyLock::new(|| {
            let cap = Tier::cap().unwrap_or(Tier::Portable);
            Tier::supported().into_iter().rfind(|&tier| tier <= cap).unwrap_or(Tier::Portable)
        });
        *CURRENT
    }

    /// The highest tier that `GAMEHOUSE_CPU` allows.
    pub fn cap() -> Result<Self, UnknownTier> {
        let setting = std::env::var_os("GAMEHOUSE_CPU").unwrap_or_default();
        match setting.to_string_lossy().to_ascii_lowercase().as_str() {
            "portable" => Ok(Self::Portable),
            "avx2" | "neon" => Ok(Self::Avx2),
            "avx512" | "" => Ok(Self::Avx512),
            other => Err(UnknownTier(other.into())),
        }
    }

    /// Every tier that this processor runs, slowest first.
    pub fn supported() -> Vec<Self> {
        let mut tiers = vec![Self::Portable];
        if cfg!(target_arch = "aarch64") {
            tiers.push(Self::Neon);
        }
        #[cfg(target_arch = "x86_64")]
        {
            macro_rules! has_all {
                ($($feature:tt),+) => { $(std::arch::is_x86_feature_detected!($feature))&&+ };
            }
            if features_of!(Avx2 => has_all) {
                tiers.push(Self::Avx2);
                if features_of!(Avx512 => has_all) {
                    tiers.push(Self::Avx512);
                }
            }
        }
        tiers
    }

    /// The name that `GAMEHOUSE_CPU` knows.
    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Neon => "neon",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }
}

/// Runs a closure marked `#[inline(always)]`, compiled with the widest vectors of [`Tier::current`].
#[inline(always)]
pub fn with_widest_vectors<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    {
        macro_rules! call_with_features {
            ($($feature:tt),+) => {{
                #[inline]
                $(#[target_feature(enable = $feature)])+
                fn with_features<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: the current tier is one whose instructions `Tier::supported` found.
                return unsafe { with_features(work) };
            }};
        }
        match Tier::current() {
            Tier::Avx512 => features_of!(Avx512 => call_with_features),
            Tier::Avx2 => features_of!(Avx2 => call_with_features),
            Tier::Neon | Tier::Portable => {}
        }
    }
    work()
}

/// Proof that the processor has a set of instructions. Every implementation gives the same results.
pub trait Cpu: Copy + Send + Sync + 'static {
    /// Whether [`Cpu::extract`] is one quick instruction.
    const QUICK_EXTRACT: bool;

    /// Runs `work` in a function compiled for these instructions. Mark the closure `#[inline(always)]`.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    /// The bits of `bits` under `mask`, packed together at the low end (PEXT).
    #[inline(always)]
    fn extract(self, bits: u64, mask: u64) -> u64 {
        crate::ones(mask).enumerate().fold(0, |packed, (to, from)| packed | (bits >> from & 1) << to)
    }

    /// The set bit that has `n` set bits below it, alone.
    #[inline(always)]
    fn nth_one(self, bits: u64, n: u32) -> u64 {
        let rest = (0..n).fold(bits, |rest, _| rest & rest.wrapping_sub(1));
        rest & rest.wrapping_neg()
    }
}

/// The architecture's baseline.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Cpu for Portable {
    const QUICK_EXTRACT: bool = false;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// The instructions of [`Tier::Avx2`]. `PEXT` is false on processors where PEXT and PDEP are microcode.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug)]
pub struct Bmi<const PEXT: bool>(());

#[cfg(target_arch = "x86_64")]
impl<const PEXT: bool> Bmi<PEXT> {
    /// The proof, if the processor and `GAMEHOUSE_CPU` allow it.
    #[inline]
    pub fn detect() -> Option<Self> {
        static PEXT_IS_QUICK: LazyLock<bool> = LazyLock::new(|| {
            const ZEN_3: u32 = 0x19;
            let vendor = std::arch::x86_64::__cpuid(0).ebx.to_le_bytes();
            let signature = std::arch::x86_64::__cpuid(1).eax;
            let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
            !matches!(&vendor, b"Auth" | b"Hygo") || family >= ZEN_3
        });
        (Tier::current() >= Tier::Avx2 && (!PEXT || *PEXT_IS_QUICK)).then_some(Self(()))
    }
}

#[cfg(target_arch = "x86_64")]
impl<const PEXT: bool> Cpu for Bmi<PEXT> {
    const QUICK_EXTRACT: bool = PEXT;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        macro_rules! define_with_features {
            ($($feature:tt),+) => {
                #[inline]
                $(#[target_feature(enable = $feature)])+
                fn with_features<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
            };
        }
        features_of!(Avx2 => define_with_features);
        // SAFETY: `self` exists, so `detect` found these instructions.
        unsafe { with_features(work) }
    }

    #[inline(always)]
    fn extract(self, bits: u64, mask: u64) -> u64 {
        // SAFETY: `self` exists, so `detect` found BMI2.
        unsafe { std::arch::x86_64::_pext_u64(bits, mask) }
    }

    #[inline(always)]
    fn nth_one(self, bits: u64, n: u32) -> u64 {
        if !PEXT {
            return Portable.nth_one(bits, n);
        }
        // SAFETY: `self` exists, so `detect` found BMI2.
        unsafe { std::arch::x86_64::_pdep_u64(1 << n, bits) }
    }
}

/// Evaluates an expression with the best [`Cpu`] that this machine has, compiled for that processor.
#[macro_export]
macro_rules! with_cpu {
    (|$cpu:ident| $work:expr) => {
        'chosen: {
            #[cfg(target_arch = "x86_64")]
            if let Some($cpu) = $crate::platform::cpu::Bmi::<true>::detect() {
                break 'chosen $crate::compiled_for!($cpu, $work);
            }
            // A debug build spares itself a third copy of all hot code.
            #[cfg(all(target_arch = "x86_64", not(debug_assertions)))]
            if let Some($cpu) = $crate::platform::cpu::Bmi::<false>::detect() {
                break 'chosen $crate::compiled_for!($cpu, $work);
            }
            let $cpu = $crate::platform::cpu::Portable;
            break 'chosen $crate::compiled_for!($cpu, $work);
        }
    };
}

/// Evaluates an expression compiled for a [`Cpu`]. A function that is not inlined wraps its body in this.
#[macro_export]
macro_rules! compiled_for {
    ($cpu:expr, $work:expr) => {
        $crate::platform::cpu::Cpu::enter(
            $cpu,
            #[inline(always)]
            || $work,
        )
    };
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::*;
    use crate::Random;

    fn agrees_with_portable(cpu: impl Cpu) {
        let mut random = Random::new(1);
        for _ in 0..10_000 {
            let (bits, mask) = (random.bits() | 1, random.bits());
            let n = random.below(bits.count_ones() as usize) as u32;
            let found = compiled_for!(cpu, (cpu.extract(bits, mask), cpu.nth_one(bits, n)));
            assert_eq!(found, (Portable.extract(bits, mask), Portable.nth_one(bits, n)));
        }
    }

    #[test]
    fn the_bit_operations_agree_with_and_without_pext() {
        if let Some(cpu) = Bmi::<true>::detect() {
            agrees_with_portable(cpu);
        }
        if let Some(cpu) = Bmi::<false>::detect() {
            agrees_with_portable(cpu);
        }
    }
}
