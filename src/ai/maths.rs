//! Functions that give the same bits on every machine, so that a seed repeats.
//!
//! The methods of `f64` with these jobs call the platform's own library, and the last bit of their results can
//! differ, which is enough to break a tie the other way. Clippy keeps them out of `ai`.

pub(super) use libm::{exp, log as ln, pow};

/// `base` to a whole power, by repeated squaring.
pub(super) fn whole_power(mut base: f64, mut exponent: usize) -> f64 {
    let mut result = 1.0;
    while exponent > 0 {
        if exponent % 2 == 1 {
            result *= base;
        }
        base *= base;
        exponent /= 2;
    }
    result
}
