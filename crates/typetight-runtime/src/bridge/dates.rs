//! Conversions for strings with the format `date` or `date-time`.
//!
//! The macros are defined by this crate's features, so generated code needs no `cfg` of its own.

#[doc(hidden)]
#[macro_export]
macro_rules! __date {
    ($name:ident) => {
        $crate::__chrono! {
            $crate::__date_conversions!(chrono_dates, $name, "date", to_chrono, date, $crate::__generated::chrono::NaiveDate);
        }
        $crate::__jiff! {
            $crate::__date_conversions!(jiff_dates, $name, "date", to_jiff, date, $crate::__generated::jiff::civil::Date);
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __date_time {
    ($name:ident) => {
        $crate::__chrono! {
            $crate::__date_conversions!(
                chrono_dates, $name, "instant", to_chrono, date_time,
                $crate::__generated::chrono::DateTime<$crate::__generated::chrono::FixedOffset>
            );
            $crate::__date_conversions!(
                chrono_dates, $name, "instant in UTC", to_chrono_utc, date_time_in_utc,
                $crate::__generated::chrono::DateTime<$crate::__generated::chrono::Utc>
            );
        }
        $crate::__jiff! {
            $crate::__date_conversions!(jiff_dates, $name, "instant", to_jiff, date_time, $crate::__generated::jiff::Timestamp);
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __date_conversions {
    ($module:ident, $name:ident, $noun:literal, $method:ident, $parse:ident, $target:ty) => {
        #[allow(dead_code, clippy::wrong_self_convention)]
        impl $name {
            #[doc = concat!("The ", $noun, ", unless it is outside the range of the returned type.")]
            pub fn $method(&self) -> ::std::option::Option<$target> {
                $crate::__generated::$module::$parse(self.as_str())
            }
        }

        impl ::std::convert::TryFrom<$target> for $name {
            type Error = $crate::Error;

            fn try_from(value: $target) -> ::std::result::Result<Self, $crate::Error> {
                $crate::__generated::$module::Spell::spell(&value).parse()
            }
        }
    };
}

#[cfg(feature = "chrono")]
#[doc(hidden)]
#[macro_export]
macro_rules! __chrono {
    ($($input:tt)*) => { $($input)* };
}

#[cfg(not(feature = "chrono"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __chrono {
    ($($input:tt)*) => {};
}

#[cfg(feature = "jiff")]
#[doc(hidden)]
#[macro_export]
macro_rules! __jiff {
    ($($input:tt)*) => { $($input)* };
}

#[cfg(not(feature = "jiff"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __jiff {
    ($($input:tt)*) => {};
}

#[cfg(feature = "chrono")]
pub mod chrono_dates {
    use chrono::{DateTime, FixedOffset, NaiveDate, SecondsFormat, Utc};

    pub trait Spell {
        fn spell(&self) -> String;
    }

    impl Spell for NaiveDate {
        fn spell(&self) -> String {
            self.to_string()
        }
    }

    impl Spell for DateTime<FixedOffset> {
        fn spell(&self) -> String {
            // RFC 3339 has no seconds in an offset, and rounding them would shift the instant.
            if self.offset().local_minus_utc() % 60 == 0 {
                self.to_rfc3339()
            } else {
                self.to_utc().spell()
            }
        }
    }

    impl Spell for DateTime<Utc> {
        fn spell(&self) -> String {
            self.to_rfc3339_opts(SecondsFormat::AutoSi, true)
        }
    }

    pub fn date(text: &str) -> Option<NaiveDate> {
        text.parse().ok()
    }

    pub fn date_time(text: &str) -> Option<DateTime<FixedOffset>> {
        DateTime::parse_from_rfc3339(text).ok()
    }

    pub fn date_time_in_utc(text: &str) -> Option<DateTime<Utc>> {
        Some(date_time(text)?.to_utc())
    }
}

#[cfg(feature = "jiff")]
pub mod jiff_dates {
    use jiff::Timestamp;
    use jiff::civil::{Date, DateTime};
    use jiff::tz::Offset;

    pub trait Spell: ToString {
        fn spell(&self) -> String {
            self.to_string()
        }
    }

    impl Spell for Date {}
    impl Spell for Timestamp {}

    pub fn date(text: &str) -> Option<Date> {
        text.parse().ok()
    }

    /// jiff's own parser refuses more than nine fractional digits, which RFC 3339 allows.
    pub fn date_time(text: &str) -> Option<Timestamp> {
        let ((year, month, day), ([hour, minute, second, nanosecond], offset)) =
            crate::formats::parse_date_time(text.as_bytes())?;
        let second = second.min(59);
        let civil = DateTime::new(
            year as i16,
            month as i8,
            day as i8,
            hour as i8,
            minute as i8,
            second as i8,
            nanosecond as i32,
        );
        Offset::from_seconds(offset * 60).ok()?.to_timestamp(civil.ok()?).ok()
    }
}
