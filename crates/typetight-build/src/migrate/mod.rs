//! Taking over the names of code that exists, and the settings that keep its documents readable.

mod config;
mod losses;
mod old_reading;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use config::Additions;
pub use losses::Loss;
pub use old_reading::{Alteration, OldReading};
use serde_json::Value;
use typetight_schema::load::Disk;
use typetight_schema::model::{Model, NodeId};
use typetight_schema::{Error, Problem, with_room};

use crate::adopt::{ItemKind, OldCode};
use crate::choices::plain;
use crate::identifiers::is_type_name;
use crate::input::Input;
use crate::lock::Lock;
use crate::output::{self, Change};
use crate::pipeline::{Lowered, Run};
use crate::settings::{FILE_NAME, IntegerType, Settings, StoredEdition};

/// What it takes to keep the names of old code.
#[derive(Default)]
pub struct Migration {
    /// There are none if the lock has taken over already.
    pub changes: Vec<Change>,
    /// The lines that the settings gain, apart from `names`.
    pub settings: Vec<String>,
    /// What they are for.
    pub purpose: &'static str,
    /// How many types and aliases the old code has.
    pub old_types: usize,
    pub kept_types: usize,
    /// How many fields its structs have, and how many keep their name and their type.
    pub old_fields: usize,
    pub kept_fields: usize,
    pub losses: Vec<Loss>,
    code: OldCode,
}

/// The old code, and what the new code is generated from.
struct Subject<'a> {
    input: Input<'a>,
    code: OldCode,
}

/// The types with some additions to the settings.
struct Trial {
    additions: Additions,
    lowered: Lowered,
    losses: Vec<Loss>,
}

impl Trial {
    /// The other one, if it loses less.
    fn or_better(self, other: Self) -> Self {
        let weight =
            |trial: &Self| trial.losses.iter().map(|loss| loss.fields.max(1)).sum::<usize>();
        if weight(&other) < weight(&self) { other } else { self }
    }
}

impl Migration {
    /// For the crate that is generated with this configuration file.
    pub fn of_crate(config: &Path) -> Result<Self, Error> {
        let schemas = config.parent().unwrap_or(Path::new(""));
        let settings = Settings::new().config(config).of_any_edition();
        let stored = settings.with_file(&Disk)?;
        if config.with_extension("lock").is_file()
            && !stored.edition.is_some_and(StoredEdition::is_outdated)
        {
            return Ok(Self::default());
        }
        let folder = stored.crate_folder(schemas);
        // Without a crate there are no names to keep, and only the settings change.
        let has_crate = folder.join("src/lib.rs").is_file();
        with_room(|| {
            let code = if has_crate { OldCode::of_crate(&folder)? } else { OldCode::default() };
            Subject { input: Input::Folder(schemas), code }.migrate(&settings, config)
        })
    }

    /// For the module at `old`, which stood for this schema.
    pub fn of_module(schema: &Path, old: &Path, settings: Settings) -> Result<Self, Error> {
        let input = Input::Schema(schema);
        let config = settings
            .file
            .clone()
            .or_else(|| settings.find_file(&Disk, schema))
            .unwrap_or_else(|| schema.with_file_name(FILE_NAME));
        let mut settings = settings.of_any_edition();
        settings.file = config.is_file().then(|| config.clone());
        with_room(|| {
            let (model, _) = input.read(&Disk, &settings)?;
            let subject = Subject { input, code: OldCode::of_module(old, &model)? };
            if subject.code.items.is_empty() {
                return Err(Problem::new(old, "this file declares no type that fits the schema")
                    .with_remedy("name the file with the structs and enums; for a macro, what the compiler expands")
                    .into());
            }
            subject.migrate(&settings, &config)
        })
    }

    /// Each derived type that no other holds, by its index, with the pointer of its subschema.
    pub fn derived_roots(&self) -> Vec<(usize, &str)> {
        let code = &self.code;
        let mut held = HashSet::new();
        for (index, item) in code.items.iter().enumerate() {
            let types =
                item.members.iter().filter_map(|member| code.find(&member.ty.as_ref()?.leaf));
            held.extend(types.filter(|&other| other != index));
        }
        let roots = code.items.iter().enumerate().filter_map(|(index, item)| {
            let (_, pointer) =
                item.place.as_ref().filter(|_| code.is_derived && !item.is_part())?;
            (pointer.is_empty() || !held.contains(&index)).then_some((index, pointer.as_str()))
        });
        roots.collect()
    }

    /// What one of those makes of a document. `None` if it refuses that.
    pub fn read_as_before(&self, root: usize, document: &Value) -> Option<OldReading> {
        old_reading::read(&self.code, &self.code.items[root], document)
    }

    /// Changes all files or none.
    pub fn write(&self) -> Result<(), Error> {
        output::apply(&self.changes)
    }
}

impl Subject<'_> {
    fn migrate(self, settings: &Settings, config: &Path) -> Result<Migration, Error> {
        let mut best = self.try_with(settings, Additions::default())?;
        let stored = best.lowered.settings.clone();
        let is_outdated = stored.edition.is_some_and(StoredEdition::is_outdated);
        if self.is_taken_over(&best.lowered)? && !is_outdated {
            return Ok(Migration::default());
        }
        best = if self.code.is_derived {
            self.keep_shapes(settings, &stored, best)?
        } else {
            self.keep_verdicts(settings, &stored, best)?
        };
        let Trial { additions, lowered, losses } = self.restore_lost_types(settings, best)?;
        Error::check(lowered.problems.clone())?;

        let lock = match self.input {
            Input::Folder(_) => lowered.lock.clone(),
            Input::Schema(_) => {
                lowered.lock_of_module(lowered.old_lock.as_ref().unwrap_or(&Lock::default()))
            }
        };
        let mut changes = Vec::from_iter(additions.change(config)?);
        changes.extend(Change::to(config.with_extension("lock"), &lock.text())?);
        let types = self.code.items.iter().filter(|item| !item.is_part());
        let structs = types.clone().filter(|item| item.kind == ItemKind::Struct);
        let old_fields =
            structs.flat_map(|item| &item.members).filter(|member| member.ty.is_some()).count();
        let old_types = types.count();
        Ok(Migration {
            changes,
            settings: additions.lines(),
            purpose: additions.purpose(),
            old_types,
            kept_types: old_types - losses.iter().filter(|loss| loss.lost_item.is_some()).count(),
            old_fields,
            kept_fields: old_fields - losses.iter().map(|loss| loss.fields).sum::<usize>(),
            losses,
            code: self.code,
        })
    }

    /// A setting that keeps old verdicts is added unless the old types show that they lacked it.
    fn keep_verdicts(
        &self,
        settings: &Settings,
        stored: &Settings,
        mut best: Trial,
    ) -> Result<Trial, Error> {
        let edition = stored.edition.map_or(1, |edition| edition.number);
        let lines = [
            (edition < 2 && stored.integer_formats.is_none())
                .then_some("integer-formats = \"annotate\""),
            (edition < 3 && stored.api_conventions.is_none()).then_some("api-conventions = false"),
        ];
        for line in lines.into_iter().flatten() {
            let mut additions = best.additions.clone();
            additions.for_documents.push(line);
            best = self.prefer_if_it_matters(settings, best, additions)?;
        }
        Ok(best)
    }

    /// Each setting that the user has not decided on is tried, and stays if more declarations do.
    fn keep_shapes(
        &self,
        settings: &Settings,
        stored: &Settings,
        mut best: Trial,
    ) -> Result<Trial, Error> {
        let integer_types = IntegerType::ALL.map(|ty| format!("integer-type = \"{ty}\""));
        let choices: [(bool, &[String]); 6] = [
            (stored.assume_objects.is_none(), &["assume-objects = true".into()]),
            (stored.fill_defaults.is_none(), &["fill-defaults = true".into()]),
            (stored.null_as_absent.is_none(), &["null-as-absent = true".into()]),
            (stored.integer_type.is_none(), &integer_types),
            (stored.number_type.is_none(), &["number-type = \"f64\"".into()]),
            (
                stored.map_type.is_none(),
                &["HashMap", "IndexMap"].map(|map| format!("map-type = \"{map}\"")),
            ),
        ];
        // Each may help only with another, as `f64` does with `plain`. So all are tried together, and
        // then each is taken back if it gains nothing.
        let open = Vec::from_iter(
            choices.into_iter().filter(|(is_open, _)| *is_open).map(|(_, lines)| lines),
        );
        let mut all = best.additions.clone();
        all.for_code = open.iter().map(|lines| lines[0].clone()).collect();
        if !stored.plain.is_everywhere {
            all.plain = plain::KINDS.into();
            all.plain.retain(|kind| !stored.plain.addresses.iter().any(|stated| stated == kind));
        }
        let mut trial = self.try_with(settings, all.clone())?;
        for kind in all.plain.into_iter().rev() {
            let mut additions = trial.additions.clone();
            additions.plain.retain(|&other| other != kind);
            trial = self.try_with(settings, additions)?.or_better(trial);
        }
        for lines in open {
            let mut without = trial.additions.clone();
            without.for_code.retain(|line| *line != lines[0]);
            for other in &lines[1..] {
                let mut additions = without.clone();
                additions.for_code.push(other.clone());
                trial = trial.or_better(self.try_with(settings, additions)?);
            }
            trial = self.try_with(settings, without)?.or_better(trial);
        }
        best = best.or_better(trial);
        Ok(best)
    }

    fn is_taken_over(&self, lowered: &Lowered) -> Result<bool, Problem> {
        let (Some(lock), Input::Schema(schema)) = (&lowered.old_lock, self.input) else {
            return Ok(false);
        };
        if lock.is_for_crate() {
            let problem = Problem::new(schema, "this schema is one of a crate, which has its lock");
            return Err(
                problem.with_remedy("give the module a configuration of its own, with --config")
            );
        }
        Ok(lock.has_module(&lowered.model[lowered.model.roots[0].document].name))
    }

    fn try_with(&self, settings: &Settings, additions: Additions) -> Result<Trial, Error> {
        let run = Run { files: &Disk, input: self.input, old_code: Some(&self.code), chain: 0 };
        let lowered = run.lower(&additions.apply(settings.clone()))?;
        Ok(Trial { losses: losses::find(&self.code, &lowered), additions, lowered })
    }

    fn prefer_if_it_matters(
        &self,
        settings: &Settings,
        best: Trial,
        additions: Additions,
    ) -> Result<Trial, Error> {
        let read =
            |additions: &Additions| self.input.read(&Disk, &additions.apply(settings.clone()));
        if fingerprint(&read(&best.additions)?.0) == fingerprint(&read(&additions)?.0) {
            return Ok(best);
        }
        let other = self.try_with(settings, additions)?;
        Ok(if other.losses.len() <= best.losses.len() { other } else { best })
    }

    /// A place that no longer gets a type, as a constant does not, gets it back by its name.
    fn restore_lost_types(&self, settings: &Settings, best: Trial) -> Result<Trial, Error> {
        let Lowered { model, program, .. } = &best.lowered;
        let address =
            |node: NodeId| (model[model[node].document].name.clone(), model[node].pointer.clone());
        // A name for a pointer would go to all the subschemas that a discriminator implies there.
        let mut free: HashMap<_, usize> = HashMap::new();
        for node in (0..model.nodes.len()).map(NodeId) {
            *free.entry(address(node)).or_default() += 1;
        }
        free.retain(|_, count| *count == 1);
        for definition in
            program.types.iter().filter(|definition| definition.origin.parts.is_empty())
        {
            free.remove(&address(definition.origin.node));
        }
        let mut additions = best.additions.clone();
        for item in best
            .losses
            .iter()
            .filter_map(|loss| loss.lost_item.or(loss.aliased_item))
            .map(|index| &self.code.items[index])
        {
            if let Some(place) = &item.place
                && item.kind != ItemKind::Alias
                && is_type_name(&item.name)
                && free.remove(place).is_some()
            {
                additions.names.insert(place.clone(), item.name.clone());
            }
        }
        // A name that gives no type is taken back, which may in turn take the type from another.
        while !additions.names.is_empty() {
            let trial = self.try_with(settings, additions.clone())?;
            let given = HashSet::<_>::from_iter(
                trial.lowered.program.types.iter().map(|definition| &definition.name),
            );
            let count = additions.names.len();
            additions.names.retain(|_, name| given.contains(name));
            if additions.names.len() == count {
                return Ok(trial.or_better(best));
            }
        }
        Ok(best)
    }
}

/// A digest of all that the schemas assert.
fn fingerprint(model: &Model) -> String {
    model.fingerprint(&Vec::from_iter(model.entries().flat_map(|node| model.atoms(node))))
}
