//! The student's program, and the commands that start it.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};
use rustix::fs::{Access, access};

use crate::output::{file_name, harmless};

pub struct Program {
    path: PathBuf,
    /// Where it runs, since it names its textures from there.
    folder: PathBuf,
}

impl Program {
    /// A bare name is sought in the current folder, and then along `PATH`.
    pub fn find(name: &Path, folder: Option<&Path>) -> anyhow::Result<Program> {
        let search = std::env::var_os("PATH").filter(|_| name.parent() == Some(Path::new(""))).unwrap_or_default();
        let mut places = [name.to_owned()].into_iter().chain(std::env::split_paths(&search).map(|at| at.join(name)));
        let path = places.find(|path| path.is_file());
        let path =
            path.with_context(|| format!("there is no program {}: build it, and give its path", file_name(name)))?;
        access(&path, Access::EXEC_OK).with_context(|| format!("cannot run {}", file_name(&path)))?;
        let path = std::path::absolute(path)?;
        let mut above = path.ancestors().skip(1);
        let project = above.clone().take(3).find(|folder| folder.join("Makefile").exists()).or_else(|| above.next());
        let folder = std::path::absolute(folder.or(project).unwrap_or(Path::new(".")))?;
        ensure!(folder.is_dir(), "there is no folder {}", file_name(&folder));
        Ok(Program { path, folder })
    }

    /// The program and its arguments, after the words of a tool that runs it.
    fn words<'a>(&'a self, tool: &'a [OsString], arguments: &'a [OsString]) -> Vec<&'a OsStr> {
        let plain = |words: &'a [OsString]| words.iter().map(OsString::as_os_str);
        plain(tool).chain([self.path.as_os_str()]).chain(plain(arguments)).collect()
    }

    pub fn command(&self, tool: &[OsString], arguments: &[OsString]) -> Command {
        let words = self.words(tool, arguments);
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).current_dir(&self.folder);
        command
    }

    /// The same, to paste into a shell.
    pub fn command_line(&self, tool: &[OsString], arguments: &[OsString]) -> String {
        let words: Vec<_> = self.words(tool, arguments).into_iter().map(quoted).collect();
        let is_here = std::env::current_dir().is_ok_and(|here| here == self.folder);
        if is_here { words.join(" ") } else { format!("(cd {} && {})", quoted(self.folder.as_ref()), words.join(" ")) }
    }
}

fn quoted(word: &OsStr) -> String {
    let word = harmless(&word.to_string_lossy());
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "/._-=+,:@".contains(c));
    if is_plain { word } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
