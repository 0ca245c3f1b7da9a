use std::path::PathBuf;

use typetight_runtime::__private::source::read_all;

use super::{Outcome, note, print, warn};
use crate::{Draft, Edition, Error, Formats, Generator, Problem, Settings};

#[derive(clap::Args)]
pub struct Generate {
    /// A JSON Schema, an OpenAPI description or a CRD, in JSON or YAML; - is standard input
    schema: PathBuf,
    /// The name of the type for the whole schema [default: from its title after edition 1, or else
    /// from the file's name]
    #[arg(long, value_name = "NAME")]
    root: Option<String>,
    /// Generate only this definition or component, and what it reaches; may be repeated
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    /// Take names, derives and other settings from this typetight.toml; flags win over it
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadingFlags,
    /// Make the types of a CRD resources of kube-rs; your crate brings kube and k8s-openapi
    #[arg(long)]
    kube: bool,
    /// Write the module to this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// List what enforces each constraint that the types alone do not, on standard error
    #[arg(long)]
    explain: bool,
}

/// The flags for how schemas are read.
#[derive(Clone, Default, clap::Args)]
pub struct ReadingFlags {
    /// Which names and shapes the types have [default: that of typetight.toml, or else 2 for an
    /// OpenAPI description, a CRD or standard input, and 1 for any other schema]
    #[arg(long, value_name = "1|2|3")]
    edition: Option<Edition>,
    /// Whether strings must have their `format` [default: assert]
    #[arg(long, value_name = "assert|annotate")]
    formats: Option<Formats>,
    /// Whether integers must fit a `format` such as int32 [default: annotate in edition 1, and as
    /// --formats from edition 2 on]
    #[arg(long, value_name = "assert|annotate")]
    integer_formats: Option<Formats>,
    /// Whether an API description means what its tools take it to: `properties` describe an object,
    /// a child has its own tag, and x-ms-enum and the like count [default: true from edition 3 on]
    #[arg(long, value_name = "true|false")]
    api_conventions: Option<bool>,
    /// Take `properties` without a `type` to describe an object, in any schema
    #[arg(long)]
    assume_objects: bool,
    /// Let string enums and tagged unions take values that they do not list, everywhere or below a
    /// pointer
    #[arg(long, value_name = "POINTER", num_args = 0..=1, require_equals = true, default_missing_value = "")]
    open_enums: Vec<String>,
    /// Check limits as a document is read and written, in the place of a type for each, everywhere
    /// or below a pointer
    #[arg(long, value_name = "POINTER", num_args = 0..=1, require_equals = true, default_missing_value = "")]
    plain: Vec<String>,
    /// Mend the schema with this RFC 6902 file as it is read
    #[arg(long, value_name = "FILE")]
    patch: Option<PathBuf>,
    /// The draft of schemas without `$schema` [default: 2020-12]
    #[arg(long, value_name = "4|6|7|2019-09|2020-12")]
    draft: Option<Draft>,
    /// Look for the schemas whose URIs start with URI_PREFIX in DIR; may be repeated
    #[arg(long, value_name = "URI_PREFIX=DIR", value_parser = mapping)]
    map: Vec<(String, PathBuf)>,
}

impl Generate {
    pub fn run(self) -> Result<Outcome, Error> {
        let generator = match self.schema.as_os_str() == "-" {
            true => {
                let text = read_all(std::io::stdin())
                    .map_err(|error| Problem::unreadable(&self.schema, &error))?;
                // JSON is YAML too.
                Generator::from_memory("schema.yaml", text)
            }
            false => Generator::new(self.schema),
        };
        let generator = generator.settings(if self.kube {
            self.reading.settings().kube()
        } else {
            self.reading.settings()
        });
        let generator = self.only.into_iter().fold(generator, Generator::only);
        let generator = self.config.into_iter().fold(generator, Generator::config);
        let generated = self.root.into_iter().fold(generator, Generator::root).generate()?;
        warn(generated.warnings());
        generated.note().into_iter().for_each(|line| note(format_args!("note: {line}")));
        if self.explain {
            note(generated.enforcement());
        }
        self.output
            .map_or_else(|| print(generated.code()), |path| generated.write(path))
            .map(|()| Outcome::Clean)
    }
}

impl ReadingFlags {
    /// What the flags that were given say.
    pub fn settings(&self) -> Settings {
        let settings = self.draft.into_iter().fold(Settings::new(), Settings::draft);
        let settings = self.edition.into_iter().fold(settings, Settings::edition);
        let settings = self.formats.into_iter().fold(settings, Settings::formats);
        let settings = self.integer_formats.into_iter().fold(settings, Settings::integer_formats);
        let settings = self.api_conventions.into_iter().fold(settings, Settings::api_conventions);
        let settings = if self.assume_objects { settings.assume_objects() } else { settings };
        let settings = self.open_enums.iter().fold(settings, |settings, at| {
            if at.is_empty() { settings.open_enums() } else { settings.open_enums_at(at) }
        });
        let settings = self.plain.iter().fold(settings, |settings, at| {
            if at.is_empty() { settings.plain() } else { settings.plain_at(at) }
        });
        let settings = self.patch.iter().fold(settings, Settings::patch);
        self.map.iter().fold(settings, |settings, (prefix, folder)| settings.map(prefix, folder))
    }
}

fn mapping(text: &str) -> Result<(String, PathBuf), String> {
    let (prefix, folder) = text.split_once('=').ok_or("expected URI_PREFIX=DIR")?;
    if std::path::Path::new(folder).exists() {
        Ok((prefix.to_owned(), folder.into()))
    } else {
        Err("there is no such folder".into())
    }
}
