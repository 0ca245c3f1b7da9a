use std::path::PathBuf;

use typetight_runtime::__private::source::read_all;

use super::{Outcome, note, print, warn};
use crate::{
    Draft, Edition, Error, Formats, Generator, IntegerType, NumberType, Problem, Settings,
};

#[derive(clap::Args)]
pub struct Generate {
    /// A JSON Schema, an OpenAPI description or a CRD, in JSON or YAML; - is standard input
    schema: PathBuf,
    #[command(flatten)]
    module: ModuleFlags,
    /// Write the module to this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// List what enforces each constraint that the types alone do not, on standard error
    #[arg(long)]
    explain: bool,
}

/// The flags for what one module is generated with.
#[derive(clap::Args)]
pub struct ModuleFlags {
    /// The name of the type for the whole schema [default: from its title, or else from the file's name]
    #[arg(long, value_name = "NAME")]
    root: Option<String>,
    /// Generate only this definition or component, and what it reaches; may be repeated
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    /// Take names, derives and other settings from this typetight.toml; flags win over it
    /// [default: the one beside or above the schema]
    #[arg(long, value_name = "FILE")]
    pub(super) config: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadingFlags,
    /// Make the types of a CRD resources of kube-rs; your crate brings kube and k8s-openapi
    #[arg(long)]
    kube: bool,
    /// A property with a default is no Option, and an absent list or map is an empty one; writing
    /// leaves out what equals that
    #[arg(long)]
    fill_defaults: bool,
    /// An optional property that may be null is an Option, and no Maybe; writing leaves out a null
    #[arg(long)]
    null_as_absent: bool,
    /// The type of an integer for which the schema gives no better one; what it cannot hold is refused
    #[arg(long, value_name = "i64|u64|i32|u32")]
    integer_type: Option<IntegerType>,
    /// The type of a number; an integer that it would round is refused
    #[arg(long, value_name = "f64")]
    number_type: Option<NumberType>,
}

/// The flags for how schemas are read.
#[derive(Clone, Default, clap::Args)]
pub struct ReadingFlags {
    #[arg(long, hide = true)]
    edition: Option<Edition>,
    /// Whether strings must have their `format` [default: assert]
    #[arg(long, value_name = "assert|annotate")]
    formats: Option<Formats>,
    /// Whether integers must fit a `format` such as int32 [default: as --formats]
    #[arg(long, value_name = "assert|annotate")]
    integer_formats: Option<Formats>,
    /// Whether an API description means what its tools take it to: `properties` describe an object,
    /// a child has its own tag, and x-ms-enum and the like count [default: true]
    #[arg(long, value_name = "true|false")]
    api_conventions: Option<bool>,
    /// Take `properties` without a `type` to describe an object, in any schema
    #[arg(long)]
    assume_objects: bool,
    /// Let string enums and tagged unions take values that they do not list, everywhere or below a
    /// pointer
    #[arg(long, value_name = "POINTER", num_args = 0..=1, require_equals = true, default_missing_value = "")]
    open_enums: Vec<String>,
    /// Check limits as a document is read and written, in the place of a type for each: everywhere,
    /// below a pointer, or for numbers, collections, formats or strings
    #[arg(long, value_name = "WHERE", num_args = 0..=1, require_equals = true, default_missing_value = "")]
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
        let mut generator = if self.schema.as_os_str() == "-" {
            let text = read_all(std::io::stdin())
                .map_err(|error| Problem::unreadable(&self.schema, &error))?;
            // JSON is YAML too.
            Generator::from_memory("schema.yaml", text)
        } else {
            Generator::new(self.schema)
        };
        generator = generator.settings(self.module.settings());
        let generated = generator.generate()?;
        warn(generated.warnings());
        if let Some(advice) = generated.advice() {
            note(format_args!("note: {advice}\n"));
        }
        if self.explain {
            note(generated.enforcement());
        }
        match self.output {
            Some(path) => generated.write(path)?,
            None => print(generated.code())?,
        }
        generated.update_lock()?;
        Ok(Outcome::Clean)
    }
}

impl ModuleFlags {
    pub fn settings(&self) -> Settings {
        let mut settings = self.reading.settings();
        if self.kube {
            settings = settings.kube();
        }
        if self.fill_defaults {
            settings = settings.fill_defaults();
        }
        if self.null_as_absent {
            settings = settings.null_as_absent();
        }
        if let Some(ty) = self.integer_type {
            settings = settings.integer_type(ty);
        }
        if let Some(ty) = self.number_type {
            settings = settings.number_type(ty);
        }
        for name in &self.only {
            settings = settings.only(name);
        }
        if let Some(config) = &self.config {
            settings = settings.config(config);
        }
        if let Some(root) = &self.root {
            settings = settings.rename_type("", root);
        }
        settings
    }
}

impl ReadingFlags {
    /// What the flags that were given say.
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::new();
        if let Some(edition) = self.edition {
            settings = settings.edition(edition);
        }
        if let Some(draft) = self.draft {
            settings = settings.draft(draft);
        }
        if let Some(formats) = self.formats {
            settings = settings.formats(formats);
        }
        if let Some(formats) = self.integer_formats {
            settings = settings.integer_formats(formats);
        }
        if let Some(are_followed) = self.api_conventions {
            settings = settings.api_conventions(are_followed);
        }
        if self.assume_objects {
            settings = settings.assume_objects();
        }
        for at in &self.open_enums {
            settings =
                if at.is_empty() { settings.open_enums() } else { settings.open_enums_at(at) };
        }
        for at in &self.plain {
            settings = if at.is_empty() { settings.plain() } else { settings.plain_at(at) };
        }
        if let Some(patch) = &self.patch {
            settings = settings.patch(patch);
        }
        for (prefix, folder) in &self.map {
            settings = settings.map(prefix, folder);
        }
        settings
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
