//! The files of a git revision, read from the repository's objects.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use typetight_runtime::__private::quoted;
use typetight_runtime::__private::source::decode_text;
use typetight_runtime::MAX_FILE_BYTES;

use crate::Problem;
use crate::load::{Disk, Entry, Files};

/// Its files have paths such as `main:/schemas/a.json`. Any other path is on disk.
pub(super) struct Revision {
    /// The folder of schemas, in the revision.
    pub folder: PathBuf,
    root: PathBuf,
    tree: String,
    /// A folder in the work tree, to run git in.
    workplace: PathBuf,
    /// The size of each file.
    files: BTreeMap<PathBuf, u64>,
}

impl Revision {
    pub fn open(name: &str, folder: &Path) -> Result<Self, Problem> {
        let problem = |message: String| Problem::new(folder, message);
        let line = |output: Vec<u8>| {
            String::from_utf8_lossy(&output).trim_end_matches(['\n', '\r']).to_owned()
        };
        let prefix = git(folder, &["rev-parse", "--show-prefix"], "").map_err(|cause| {
            problem(format!("cannot use git here: {cause}"))
                .with_remedy("compare two folders with `typetight diff OLD_DIR NEW_DIR`")
        })?;
        let tree = git(
            folder,
            &["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{name}^{{tree}}")],
            "",
        )
        .map(line)
        .map_err(|_| {
            problem(format!("{} is not a revision of this repository", quoted(name))).with_remedy(
                "name a commit, branch or tag; a shallow clone may need `git fetch` first",
            )
        })?;
        let listing = git(folder, &["ls-tree", "-r", "-z", "--long", "--full-tree", &tree], "")
            .map_err(problem)?;
        let root = PathBuf::from(format!("{name}:"));
        let entry = |entry: &str| {
            let (facts, path) = entry.split_once('\t')?;
            Some((root.join(path), facts.rsplit(' ').next()?.parse().ok()?))
        };
        let files = String::from_utf8_lossy(&listing).split('\0').filter_map(entry).collect();
        Ok(Self { folder: root.join(line(prefix)), root, tree, workplace: folder.into(), files })
    }
}

impl Files for Revision {
    fn read_text(&self, path: &Path) -> Result<String, Problem> {
        let Ok(name) = path.strip_prefix(&self.root) else { return Disk.read_text(path) };
        if self.files.get(path).is_some_and(|&size| size > MAX_FILE_BYTES) {
            return Err(Problem::new(
                path,
                format!("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20),
            ));
        }
        let request = format!(
            "{}:{}\n",
            self.tree,
            name.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
        );
        let output = git(
            &self.workplace,
            &["cat-file", "--batch=%(objecttype)", "--follow-symlinks"],
            &request,
        )
        .map_err(|cause| Problem::new(path, cause))?;
        let content = output.strip_prefix(b"blob\n").and_then(|rest| rest.strip_suffix(b"\n"));
        let text = decode_text(
            content.ok_or_else(|| Problem::new(path, "the revision has no such file"))?,
        );
        text.map(|text| text.into_owned()).map_err(|error| Problem::unreadable(path, &error))
    }

    fn is_file(&self, path: &Path) -> bool {
        if path.starts_with(&self.root) {
            self.files.contains_key(path)
        } else {
            Disk.is_file(path)
        }
    }

    fn list(&self, folder: &Path) -> Result<Vec<Entry>, Problem> {
        if !folder.starts_with(&self.root) {
            return Disk.list(folder);
        }
        let children: BTreeSet<PathBuf> = self
            .files
            .keys()
            .filter_map(|path| Some(folder.join(path.strip_prefix(folder).ok()?.iter().next()?)))
            .collect();
        Ok(children
            .into_iter()
            .map(|path| Entry { is_folder: !self.files.contains_key(&path), path })
            .collect())
    }
}

/// The output of a git command, or the first line of its error.
fn git(folder: &Path, arguments: &[&str], input: &str) -> Result<Vec<u8>, String> {
    let mut command = Command::new("git");
    // A partial clone would otherwise download what it lacks.
    command.arg("-C").arg(folder).args(arguments).env("GIT_NO_LAZY_FETCH", "1");
    let output = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .and_then(|mut child| {
            child.stdin.take().map_or(Ok(()), |mut stdin| stdin.write_all(input.as_bytes()))?;
            child.wait_with_output()
        });
    match output.map_err(|cause| format!("cannot run git: {cause}"))? {
        output if output.status.success() => Ok(output.stdout),
        output => Err(String::from_utf8_lossy(&output.stderr)
            .lines()
            .next()
            .unwrap_or("git failed")
            .to_owned()),
    }
}
