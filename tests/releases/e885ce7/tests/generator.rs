//! The API of `typetight`, and the files that it reads and wrote.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use release_e885ce7::declarations;
use typetight::diff::{ApiChangeKind, Bump, Comparison, Report, Verdict};
use typetight::{
    Change, ChangeKind, Draft, Enforcement, Error, Formats, Generated, GeneratedCrate, Generator,
    Options, Place, Problem, Project, RootType, Runtime, Sampler, Way,
};

fn copy(from: &str, to: &Path) {
    fs::create_dir_all(to.join(from)).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), to.join(entry.path())).unwrap();
    }
}

#[test]
fn every_declaration_is_still_generated() {
    let mut count = 0;
    for entry in fs::read_dir("varied").unwrap().map(Result::unwrap) {
        let now = declarations(typetight::generate(entry.path()).unwrap().code());
        let stored = Path::new("declarations").join(entry.file_name()).with_extension("txt");
        for line in fs::read_to_string(&stored).unwrap().lines() {
            assert!(now.iter().any(|own| own == line), "{}: {line}", stored.display());
            count += 1;
        }
    }
    assert!(count > 2_000);
}

#[test]
fn one_module() -> Result<(), Error> {
    let options: Options = Options::new()
        .draft("7".parse::<Draft>().unwrap())
        .formats("annotate".parse::<Formats>().unwrap())
        .map("https://example.com/shared/", "vendor");
    let generator = Generator::new("schemas/host.json").root("Machine").runtime_path("crate::base");
    let module: Generated = generator.options(options).generate()?;
    assert_eq!((module.root(), module.features()), ("Machine", &[][..]));
    assert_eq!((module.inputs().len(), module.warnings().len()), (2, 0));
    assert!(module.code().contains("crate::base"));

    let enforcement: &Enforcement = module.enforcement();
    assert_eq!((enforcement.declared_properties, enforcement.typed_properties), (5, 5));
    assert_eq!(enforcement.constraints[&Way::Check], 1);

    let folder = tempfile::tempdir().unwrap();
    module.write(folder.path().join("host.rs"))?;
    assert_eq!(fs::read_to_string(folder.path().join("host.rs")).unwrap(), module.code());

    let error = typetight::generate("schemas/host.json").unwrap_err();
    let problem: &Problem = &error.problems()[0];
    let Place { file, position, pointer, .. } = problem.place();
    assert_eq!((file.as_path(), position.unwrap().line), (Path::new("schemas/host.json"), 8));
    assert_eq!(pointer.as_deref(), Some("/properties/owner/$ref"));
    assert!(problem.message().contains("cannot find") && problem.remedy().is_some());
    Ok(())
}

#[test]
fn the_stored_configuration() -> Result<(), Error> {
    let folder = tempfile::tempdir().unwrap();
    copy("schemas", folder.path());
    copy("vendor", folder.path());
    let generated: GeneratedCrate =
        Project::new(folder.path().join("schemas/typetight.toml")).generate()?;
    let RootType { schema, module, name, .. } = &generated.roots()[0];
    assert!(schema.ends_with("host.json") && module == "host" && name == "Host");
    assert_eq!((generated.inputs().len(), generated.warnings().len()), (3, 0));
    assert_eq!(generated.enforcement().constraints[&Way::HandWritten], 1);

    let missing: Vec<Change> = generated.check()?;
    assert!(missing.iter().all(|change| change.kind() == ChangeKind::Missing));
    assert!(missing.iter().any(|change| change.path().ends_with("src/host.rs")));
    assert_eq!((generated.write()?, generated.check()?), (missing, Vec::new()));

    let read = |name: &str| fs::read_to_string(generated.folder().join(name)).unwrap();
    let now = declarations(&read("src/host.rs"));
    for line in include_str!("../declarations/configured.txt").lines() {
        assert!(now.iter().any(|own| own == line), "{line}");
    }
    for expected in ["#[repr(u16)]", "#[doc(alias = \"inventory\")]", "owner-needs-type"] {
        assert!(read("src/host.rs").contains(expected), "{expected}");
    }
    for expected in ["\"hosts\"", "1.2.3", "An inventory", "Apache", "hosts/docs", "semver"] {
        assert!(read("Cargo.toml").contains(expected), "{expected}");
    }
    Ok(())
}

#[test]
fn init_diff_and_sampling() -> Result<(), Error> {
    let folder = tempfile::tempdir().unwrap();
    let runtimes = [Runtime::Registry, Runtime::Git("file:///typetight".into())];
    for (runtime, (name, maximum)) in runtimes.iter().zip([("old", 100), ("new", 10)]) {
        let config: PathBuf = typetight::init(folder.path().join(name), runtime)?;
        let schema = format!(
            r#"{{"type": "object", "properties": {{"{name}": {{}}, "n": {{"maximum": {maximum}}}}}}}"#
        );
        fs::write(config.with_file_name("person.schema.json"), schema).unwrap();
    }
    let [old, new] = ["old/schemas", "new/schemas"].map(|name| folder.path().join(name));
    let comparison = Comparison::folders(&old, &new).draft(Draft::Draft2020_12);
    let report: Report = comparison.formats(Formats::Assert).map("urn:x", "vendor").run()?;
    let Verdict::Breaking { example, pointer, keyword, rule, place, .. } =
        &report.schemas[0].backward
    else {
        panic!("{report}")
    };
    assert!(example["n"].as_f64() > Some(10.0) && pointer == "/n" && *keyword == "maximum");
    assert_eq!((rule, report.schemas[0].forward.name()), (place, "compatible"));
    assert_eq!((report.bump, report.schemas[0].name.as_str()), (Bump::Major, "person"));
    assert!(report.api.iter().any(|change| change.kind == ApiChangeKind::Added));
    assert!(report.added.is_empty() && report.removed.is_empty() && report.rules.is_empty());
    assert_eq!(report.to_json()["schemas"][0]["backward"]["verdict"], "breaking");
    assert!(report.to_github().starts_with("::error"));
    assert!(Comparison::against("no such revision", &new).run().is_err());

    let mut sampler = Sampler::new(new.join("person.schema.json"), &Options::new(), 7)?;
    let valid = sampler.valid().unwrap();
    assert!(valid.is_object() && (0..20).any(|_| sampler.mutate(&valid) != valid));
    Ok(())
}

#[test]
fn a_stored_module_compiles_or_says_once_to_regenerate_it() {
    let folder = tempfile::tempdir().unwrap();
    let runtime = fs::canonicalize("../../../crates/typetight-runtime").unwrap();
    let manifest = format!(
        "[package]\nname = \"stored\"\nedition = \"2024\"\n[workspace]\n[lib]\npath = \"lib.rs\"\n\
         [dependencies]\ntypetight-runtime = {{ path = {runtime:?} }}\n"
    );
    fs::write(folder.path().join("Cargo.toml"), manifest).unwrap();
    fs::copy("stored/module.txt", folder.path().join("lib.rs")).unwrap();
    let output = Command::new(env!("CARGO"))
        .args(["check", "--quiet", "--offline", "--message-format=short"])
        .args(["--target-dir", env!("CARGO_TARGET_TMPDIR")])
        .current_dir(folder.path())
        .output()
        .unwrap();
    let log = String::from_utf8_lossy(&output.stderr).to_lowercase();
    let errors: Vec<&str> = log.lines().filter(|line| line.contains(": error")).collect();
    assert!(
        output.status.success() || matches!(errors[..], [only] if only.contains("regenerate")),
        "{log}"
    );
}
