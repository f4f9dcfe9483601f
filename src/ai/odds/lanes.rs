//! A number for each of 16 boards, with arithmetic that the compiler turns into vector instructions.

use std::ops::{Add, BitAnd, Mul, Not, Shr, Sub};

pub(super) const LANES: usize = 16;

/// An unsigned number that the kernel can count in.
pub(super) trait Word:
    Copy + From<u16> + Into<u32> + BitAnd<Output = Self> + Not<Output = Self> + Shr<usize, Output = Self>
{
    const ZERO: Self;
    fn wrapping_add(self, other: Self) -> Self;
    fn wrapping_sub(self, other: Self) -> Self;
    fn wrapping_mul(self, other: Self) -> Self;
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const ZERO: Self = 0;
            words!(@ wrapping_add wrapping_sub wrapping_mul);
        }
    )*};
    (@ $($method:ident)*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            self.$method(other)
        }
    )*};
}
words!(u16, u32);

/// One number for each board of a batch.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Lanes<W>(pub [W; LANES]);

impl<W: Word> Lanes<W> {
    pub(super) const ZERO: Self = Self([W::ZERO; LANES]);

    #[inline(always)]
    pub(super) fn all(value: u16) -> Self {
        Self([value.into(); LANES])
    }

    pub(super) fn clear(&mut self, lane: usize, bits: u16) {
        self.0[lane] = self.0[lane] & !W::from(bits);
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident $method:ident $scalar:ident),*) => {$(
        impl<W: Word> $operator for Lanes<W> {
            type Output = Self;
            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for lane in 0..LANES {
                    self.0[lane] = self.0[lane].$scalar(other.0[lane]);
                }
                self
            }
        }
    )*};
}
lane_by_lane!(Add add wrapping_add, Sub sub wrapping_sub, Mul mul wrapping_mul, BitAnd bitand bitand);

impl<W: Word> Shr<usize> for Lanes<W> {
    type Output = Self;
    #[inline(always)]
    fn shr(mut self, bits: usize) -> Self {
        for lane in &mut self.0 {
            *lane = *lane >> bits;
        }
        self
    }
}
