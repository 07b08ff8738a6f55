//! What is run to start an engine.

use std::path::Path;
use std::process::Command;

use crate::records::tournament::Contestant;

/// A relative program is looked for in `dir` first, as other tournament managers do. Nothing goes through a shell.
pub fn command(contestant: &Contestant) -> std::io::Result<Command> {
    let dir = contestant.dir.as_deref().map(Path::new);
    if let Some(dir) = dir.filter(|dir| !dir.is_dir()) {
        return Err(std::io::Error::other(format!("there is no folder {}", dir.display())));
    }
    let mut command = Command::new(match contestant.cmd.as_deref().map(Path::new) {
        None => std::env::current_exe()?,
        Some(program) => {
            let mut places = dir.map(|dir| dir.join(program)).into_iter().chain([program.to_owned()]);
            places.find(|path| path.is_file()).map_or_else(|| Ok(program.to_owned()), std::path::absolute)?
        }
    });
    command.args(&contestant.args);
    if let Some(dir) = dir {
        command.current_dir(dir);
    }
    Ok(command)
}
