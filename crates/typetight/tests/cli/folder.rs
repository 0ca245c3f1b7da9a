//! A temporary folder to run commands in.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    /// Stored Rust files end in `.rs.txt`, so that no tool takes them for code of ours.
    pub fn copy_of(source: &str) -> Self {
        let folder = Self::with(&[]);
        for (path, content) in
            folder.files(std::fs::canonicalize(source).unwrap().to_str().unwrap())
        {
            folder.write(&path.to_str().unwrap().replace(".rs.txt", ".rs"), content);
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The content of every file below `name`.
    pub fn files(&self, name: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        fn below(folder: &Path) -> Vec<PathBuf> {
            let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
            paths.flat_map(|path| if path.is_dir() { below(&path) } else { vec![path] }).collect()
        }
        let root = self.path(name);
        let entry =
            |path: PathBuf| (path.strip_prefix(&root).unwrap().into(), fs::read(&path).unwrap());
        below(&root).into_iter().map(entry).collect()
    }

    /// Runs `typetight`, expects an exit status, and returns all that it printed.
    #[track_caller]
    pub fn run(&self, arguments: &str, status: i32) -> String {
        let (code, printed) = self.output(arguments);
        assert_eq!(code, Some(status), "typetight {arguments}\n{printed}");
        printed
    }

    /// Expects a verdict on each document. `arguments` are the schema and any flags.
    #[track_caller]
    pub fn expect_verdicts(&self, arguments: &str, valid: &[&str], invalid: &[&str]) {
        for (status, documents) in [(0, valid), (1, invalid)] {
            for document in documents {
                self.write("document.yaml", document);
                let (code, printed) = self.output(&format!("validate {arguments} document.yaml"));
                assert_eq!(code, Some(status), "{arguments} on {document}\n{printed}");
            }
        }
    }

    pub fn output(&self, arguments: &str) -> (Option<i32>, String) {
        let output = self.command(arguments).output().unwrap();
        (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_typetight"));
        command.args(arguments.split(' ')).current_dir(self.path(""));
        command
    }
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}
