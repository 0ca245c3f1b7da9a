//! The files of a git revision, read from the repository's objects.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use typetight_runtime::__private::quoted;
use typetight_runtime::__private::source::decode_text;
use typetight_runtime::MAX_FILE_BYTES;
use typetight_schema::load::{Disk, Entry, Files};

use crate::Problem;

/// Its files have paths such as `main:/schemas/a.json`. Any other path is on disk.
pub(super) struct Revision {
    /// The folder of schemas, in the revision.
    pub folder: PathBuf,
    root: PathBuf,
    /// The repository, and each submodule that has a part in the folder.
    trees: Vec<Tree>,
    /// The size of each file, or zero where the clone lacks the file.
    files: BTreeMap<PathBuf, u64>,
}

struct Tree {
    /// Where it stands in the revision.
    mount: PathBuf,
    work_tree: PathBuf,
    id: String,
}

impl Revision {
    pub fn open(name: &str, folder: &Path) -> Result<Self, Problem> {
        let problem = |message: String| Problem::new(folder, message);
        let work_tree = repository_of(folder).map_err(|cause| {
            problem(format!("cannot use git here: {cause}"))
                .with_remedy("compare two folders with `typetight diff OLD_DIR NEW_DIR`")
        })?;
        let revision = format!("{name}^{{tree}}");
        let id =
            line(&work_tree, &["rev-parse", "--verify", "--quiet", "--end-of-options", &revision])
                .map_err(|_| {
                    problem(format!("{} is not a revision of this repository", quoted(name)))
                        .with_remedy(
                            "name a commit, branch or tag; a shallow clone may need `git fetch` \
                             first",
                        )
                })?;
        let root = PathBuf::from(format!("{name}:"));
        let real = Path::new(".").join(folder).canonicalize().unwrap_or_default();
        let within = real.strip_prefix(&work_tree).unwrap_or(Path::new(""));
        let mut revision = Self {
            folder: root.join(within),
            root: root.clone(),
            trees: Vec::new(),
            files: BTreeMap::new(),
        };
        revision.add(Tree { mount: root, work_tree, id })?;
        if !revision.files.keys().any(|path| path.starts_with(&revision.folder)) {
            let remedy =
                "if it has moved, check the old one out and use `typetight diff OLD_DIR NEW_DIR`";
            return Err(
                problem(format!("{} does not have this folder", quoted(name))).with_remedy(remedy)
            );
        }
        Ok(revision)
    }

    fn add(&mut self, tree: Tree) -> Result<(), Problem> {
        let listing =
            git(&tree.work_tree, &["ls-tree", "-r", "-z", "--long", "--full-tree", &tree.id], "");
        let listing = listing.map_err(|cause| undelivered(&tree.mount, &cause))?;
        for (facts, name) in
            String::from_utf8_lossy(&listing).split('\0').filter_map(|entry| entry.split_once('\t'))
        {
            let path = tree.mount.join(name);
            match facts.split_whitespace().collect::<Vec<_>>()[..] {
                [_, "commit", id, _] => {
                    let is_needed =
                        path.starts_with(&self.folder) || self.folder.starts_with(&path);
                    let added = self.add(Tree {
                        mount: path,
                        work_tree: tree.work_tree.join(name),
                        id: id.into(),
                    });
                    // A reference into any other one is reported when it leads nowhere.
                    added.or_else(|problem| if is_needed { Err(problem) } else { Ok(()) })?;
                }
                [_, "blob", _, size] => _ = self.files.insert(path, size.parse().unwrap_or(0)),
                _ => {}
            }
        }
        self.trees.push(tree);
        Ok(())
    }
}

fn undelivered(path: &Path, cause: &str) -> Problem {
    Problem::new(path, format!("git cannot deliver this: {cause}")).with_remedy(
        "a partial clone or a submodule may lack it; fetch it first, since nothing is downloaded",
    )
}

/// The work tree whose history the user means: that of the folder, or of the superproject that the
/// command runs in.
fn repository_of(folder: &Path) -> Result<PathBuf, String> {
    let real = |path: String| Path::new(&path).canonicalize().map_err(|cause| cause.to_string());
    let mut top = real(line(folder, &["rev-parse", "--show-toplevel"])?)?;
    let current = Path::new(".").canonicalize().unwrap_or_default();
    while !current.starts_with(&top)
        && let Ok(outer) =
            line(&top, &["rev-parse", "--show-superproject-working-tree"]).and_then(real)
    {
        top = outer;
    }
    Ok(top)
}

pub(crate) fn top_level(folder: &Path) -> Option<PathBuf> {
    repository_of(folder).ok()
}

fn line(folder: &Path, arguments: &[&str]) -> Result<String, String> {
    let output = git(folder, arguments, "")?;
    Ok(String::from_utf8_lossy(&output).trim_end_matches(['\n', '\r']).to_owned())
}

impl Files for Revision {
    fn read_text(&self, path: &Path) -> Result<String, Problem> {
        // A submodule comes before the tree that holds it.
        let found =
            self.trees.iter().find_map(|tree| Some((tree, path.strip_prefix(&tree.mount).ok()?)));
        let Some((tree, name)) = found else { return Disk.read_text(path) };
        if self.files.get(path).is_some_and(|&size| size > MAX_FILE_BYTES) {
            return Err(Problem::new(
                path,
                format!("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20),
            ));
        }
        let request = format!(
            "{}:{}\n",
            tree.id,
            name.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
        );
        let output = git(
            &tree.work_tree,
            &["cat-file", "--batch=%(objecttype)", "--follow-symlinks"],
            &request,
        )
        .map_err(|cause| undelivered(path, &cause))?;
        let content = output.strip_prefix(b"blob\n").and_then(|rest| rest.strip_suffix(b"\n"));
        let text = decode_text(content.ok_or_else(|| undelivered(path, "the file is missing"))?);
        text.map(|decoded| decoded.text.into_owned())
            .map_err(|error| Problem::unreadable(path, &error))
    }

    fn is_file(&self, path: &Path) -> bool {
        if !path.starts_with(&self.root) {
            return Disk.is_file(path);
        }
        // git lists a link to a folder as a file, and follows it when it reads.
        let is_behind_link = || path.ancestors().any(|folder| self.files.contains_key(folder));
        self.files.contains_key(path) || (is_behind_link() && self.read_text(path).is_ok())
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
    // In a hook, git sets these for the root of the work tree, and they would override `-C`.
    for variable in ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX"] {
        command.env_remove(variable);
    }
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
