mod departures;

use std::path::PathBuf;

use typetight_build::__private::Migration;

use super::codegen::{find_config, shown};
use super::generate::ModuleFlags;
use super::{Outcome, note, print};
use crate::Error;

#[derive(clap::Args)]
pub struct Migrate {
    /// The schema of one module [default: the crate of schemas/typetight.toml]
    #[arg(requires = "from")]
    schema: Option<PathBuf>,

    /// The types as they are now: from typetight, from typify, or written by hand with serde
    #[arg(long, value_name = "OLD.rs", requires = "schema")]
    from: Option<PathBuf>,

    #[command(flatten, next_help_heading = "As the module was generated with")]
    module: ModuleFlags,
}

impl Migrate {
    /// `config` applies without `--config`, and `codegen` is how the user runs that command.
    pub fn run(self, config: Option<PathBuf>, codegen: &str) -> Result<Outcome, Error> {
        let (migration, next) = match self.schema.clone().zip(self.from) {
            Some((schema, old)) => (
                Migration::of_module(&schema, &old, self.module.settings())?,
                "generate the module again".into(),
            ),
            None => {
                let config = self.module.config.clone().or(config).map_or_else(find_config, Ok)?;
                (Migration::of_crate(&config)?, format!("run `{codegen}`"))
            }
        };
        if migration.changes.is_empty() {
            note("there is nothing to migrate: the lock has the names");
            return Ok(Outcome::Clean);
        }
        migration.write()?;
        for loss in &migration.losses {
            print(&format!("{loss}\n"))?;
        }
        if let Some(schema) = &self.schema {
            match departures::find(&migration, schema, &self.module.settings()) {
                Ok(lines) if lines.is_empty() => {}
                Ok(lines) => print(&format!(
                    "\nWhere the old types departed from the schema:\n{}\n",
                    lines.join("\n")
                ))?,
                Err(error) => {
                    note(format_args!("could not compare the old types with the schema: {error}"))
                }
            }
        }
        for change in &migration.changes {
            note(format_args!("wrote {}", shown(change.path())));
        }
        for line in &migration.settings {
            note(format_args!("added `{line}`, {}", migration.purpose));
        }
        note(format_args!(
            "kept {} of {} type names, and {} of {} fields as they were; now {next}",
            migration.kept_types, migration.old_types, migration.kept_fields, migration.old_fields
        ));
        Ok(Outcome::Clean)
    }
}
