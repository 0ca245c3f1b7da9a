//! The formats that JSON Schema defines, OpenAPI's `byte`, and those of Kubernetes.

mod calendar;
mod go;
#[cfg(feature = "idna")]
mod international;
mod network;
mod syntax;

#[cfg(feature = "jiff")]
pub(crate) use calendar::parse_date_time;

#[derive(Debug)]
pub struct Format {
    pub name: &'static str,
    /// The name of its static. Where drafts or standards differ, two formats have one `name`.
    pub id: &'static str,
    /// A valid value, for error messages.
    pub example: &'static str,
    /// The feature of this crate that the format needs.
    pub feature: Option<&'static str>,
    check: fn(&str) -> bool,
}

impl Format {
    #[inline]
    pub fn matches(&self, text: &str) -> bool {
        (self.check)(text)
    }
}

/// A format `with` a feature also exists without it, so that a generator need not compile it.
macro_rules! formats {
    ($($constant:ident $name:literal $example:literal $(if $feature:literal)? $(with $tables:literal)? => $check:expr;)*) => {
        $(
            $(#[cfg(feature = $feature)])?
            pub static $constant: Format = Format {
                name: $name,
                id: stringify!($constant),
                example: $example,
                feature: formats!(@feature $($feature)? $($tables)?),
                check: $check,
            };
        )*

        pub static ALL: &[&Format] = &[$($(#[cfg(feature = $feature)])? &$constant),*];
    };
    (@feature) => { None };
    (@feature $feature:literal) => { Some($feature) };
}

formats! {
    DATE "date" "2026-01-31" => |text| calendar::parse_date(text.as_bytes()).is_some();
    TIME "time" "09:30:00Z" => |text| calendar::parse_time(text.as_bytes()).is_some();
    DATE_TIME "date-time" "2026-01-31T09:30:00Z" => |text| calendar::parse_date_time(text.as_bytes()).is_some();
    DURATION "duration" "P1DT12H" => calendar::is_duration;
    EMAIL "email" "name@example.com" => network::is_email;
    IDN_EMAIL "idn-email" "name@example.com" with "idna" => network::is_idn_email;
    HOSTNAME "hostname" "example.com" with "idna" => network::is_hostname;
    DRAFT4_HOSTNAME "hostname" "example.com" => network::is_ascii_hostname;
    IDN_HOSTNAME "idn-hostname" "example.com" with "idna" => network::is_idn_hostname;
    IPV4 "ipv4" "192.0.2.1" => |text| text.parse::<std::net::Ipv4Addr>().is_ok();
    IPV6 "ipv6" "2001:db8::1" => |text| text.parse::<std::net::Ipv6Addr>().is_ok();
    URI "uri" "https://example.com/page" if "uri" => |text| fluent_uri::Uri::parse(text).is_ok();
    URI_REFERENCE "uri-reference" "../page" if "uri" => |text| fluent_uri::UriRef::parse(text).is_ok();
    IRI "iri" "https://example.com/page" if "uri" => |text| fluent_uri::Iri::parse(text).is_ok();
    IRI_REFERENCE "iri-reference" "../page" if "uri" => |text| fluent_uri::IriRef::parse(text).is_ok();
    URI_TEMPLATE "uri-template" "/users/{id}" => syntax::is_uri_template;
    UUID "uuid" "123e4567-e89b-12d3-a456-426614174000" => syntax::is_uuid;
    JSON_POINTER "json-pointer" "/items/0" => syntax::is_json_pointer;
    RELATIVE_JSON_POINTER "relative-json-pointer" "1/name" => syntax::is_relative_json_pointer;
    BYTE "byte" "aGVsbG8=" => syntax::is_base64;
    REGEX "regex" "^[a-z]+$" if "regex-format" => jsonschema_regex::is_valid_ecma_regex;
    GO_BYTE "byte" "aGVsbG8=" => |text| !text.is_empty() && syntax::is_base64(text);
    GO_EMAIL "email" "name@example.com" => go::is_email;
    GO_HOSTNAME "hostname" "example.com" => go::is_hostname;
    GO_IPV4 "ipv4" "192.0.2.1" => go::is_ipv4;
    GO_URI "uri" "https://example.com/page" => go::is_uri;
    GO_UUID "uuid" "123e4567-e89b-12d3-a456-426614174000" => go::is_uuid;
    CIDR "cidr" "192.0.2.0/24" => go::is_cidr;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_format_accepts_its_example_and_refuses_noise() {
        for format in ALL {
            assert!(format.matches(format.example), "{}", format.name);
            assert!(!format.matches("( {\\"), "{}", format.name);
        }
    }

    #[test]
    fn edge_cases() {
        let cases: [(&Format, &[&str], &[&str]); 6] = [
            (
                &DATE,
                &["2024-02-29", "2000-02-29", "0000-01-01"],
                &["1900-02-29", "2026-1-5", "2026-04-31", "٢٠٢٦-01-01"],
            ),
            (
                &TIME,
                &["23:59:60Z", "15:59:60.5-08:00"],
                &["22:59:60Z", "09:30:00", "09:30:00.Z", "09:30:00+24:00"],
            ),
            (
                &DURATION,
                &["P2W", "PT1H30M", "P1Y2M3DT4S"],
                &["P", "PT", "P1YT", "P2D1Y", "P1Y2W", "P1.5D"],
            ),
            (
                &EMAIL,
                &["\"a b\"@x.org", "a@[127.0.0.1]", "a@[IPv6:::1]"],
                &["a..b@x.org", "@x.org", "a@x=y", "é@x.org"],
            ),
            (&DRAFT4_HOSTNAME, &["a", "1a-b.c", "xn--X"], &["", "-a", "a.", "a_b"]),
            (&RELATIVE_JSON_POINTER, &["0#", "10/a~1"], &["01/a", "/a", "1/~2", "0##"]),
        ];
        for (format, valid, invalid) in cases {
            valid.iter().for_each(|text| assert!(format.matches(text), "{text}"));
            invalid.iter().for_each(|text| assert!(!format.matches(text), "{text}"));
        }
    }

    #[test]
    #[cfg(feature = "idna")]
    fn international_labels_are_checked_in_both_spellings() {
        for (unicode, ascii, is_valid) in [
            ("bücher.example", "xn--bcher-kva.example", true),
            ("l·l", "xn--ll-0ea", true),
            ("a·l", "xn--al-0ea", false),
            ("☃.example", "XN--n3h.example", false),
        ] {
            assert_eq!(IDN_HOSTNAME.matches(unicode), is_valid, "{unicode}");
            assert_eq!([HOSTNAME.matches(ascii), IDN_HOSTNAME.matches(ascii)], [is_valid; 2]);
        }
        for text in
            ["a", "A.1", "1a-b.c", "", "-a", "a-", "a.", ".a", "a_b", "a b", &"a".repeat(64)]
        {
            assert_eq!(IDN_HOSTNAME.matches(text), international::is_hostname(text), "{text}");
        }
        assert!(["a", "1a-b.c", "ab--c"].iter().all(|text| HOSTNAME.matches(text)));
        assert!(!["", "-a", "a.", "a_b", "xn--X"].iter().any(|text| HOSTNAME.matches(text)));
    }
}
