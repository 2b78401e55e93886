//! The decimal arithmetic behind `addf` and its kin, in which 0.1 + 0.2 is 0.3.
//!
//! An operation gives nothing if its result needs more than about 38 digits.

use crate::go::number;

const QUOTIENT_PLACES: i32 = 16;

/// `digits` times ten to the `exponent`.
#[derive(Clone, Copy)]
pub(super) struct Decimal {
    digits: i128,
    exponent: i32,
}

impl Decimal {
    pub(super) const ZERO: Self = Self { digits: 0, exponent: 0 };

    /// The shortest decimal that identifies a finite float.
    pub(super) fn of(number: f64) -> Option<Self> {
        let (digits, exponent) = number::scientific(number);
        let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
        Some(Self {
            digits: [whole, fraction].concat().parse().ok()?,
            exponent: exponent - i32::try_from(fraction.len()).ok()?,
        })
    }

    pub(super) fn to_float(self) -> f64 {
        format!("{}e{}", self.digits, self.exponent).parse().unwrap_or(f64::NAN)
    }

    pub(super) fn add(self, other: Self) -> Option<Self> {
        let exponent = self.exponent.min(other.exponent);
        Some(Self { digits: self.in_units(exponent)?.checked_add(other.in_units(exponent)?)?, exponent })
    }

    pub(super) fn subtract(self, other: Self) -> Option<Self> {
        self.add(Self { digits: other.digits.checked_neg()?, ..other })
    }

    pub(super) fn multiply(self, other: Self) -> Option<Self> {
        Some(Self { digits: self.digits.checked_mul(other.digits)?, exponent: self.exponent + other.exponent })
    }

    /// Rounds half away from zero.
    pub(super) fn divide(self, other: Self) -> Option<Self> {
        let scaled = Self { exponent: self.exponent + QUOTIENT_PLACES, ..self };
        let exponent = scaled.exponent.min(other.exponent);
        let doubled = scaled.in_units(exponent)?.checked_mul(2)?.checked_div(other.in_units(exponent)?)?;
        Some(Self { digits: doubled / 2 + doubled % 2, exponent: -QUOTIENT_PLACES })
    }

    fn in_units(self, exponent: i32) -> Option<i128> {
        self.digits.checked_mul(10_i128.checked_pow(self.exponent.abs_diff(exponent))?)
    }
}
