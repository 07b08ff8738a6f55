//! All that the connections share.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::access::{Access, Role};
use super::lan;
use super::services::Services;
use super::tables::Tables;

/// The file that the command line names.
pub struct ServedFile {
    pub path: PathBuf,
    pub is_tournament: bool,
}

pub struct Shared {
    pub access: Access,
    pub services: Services,
    pub tables: Tables,
    pub catalogue: Value,
    pub file: Option<ServedFile>,
    pub warnings: Vec<String>,
}

impl Shared {
    pub fn welcome(&self, role: Role) -> Value {
        let mut welcome = json!({
            "role": role, "games": self.catalogue, "game": self.services.settings.game,
            "lan": null, "file": null, "warnings": [],
        });
        if role == Role::Guest {
            return welcome;
        }
        welcome["warnings"] = json!(self.warnings);
        if let Some(link) = self.access.guest_link() {
            welcome["lan"] = json!({"url": link, "qr": lan::qr_rows(&link)});
        }
        if let Some(ServedFile { path, is_tournament }) = &self.file {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            welcome["file"] = json!({"name": name, "kind": if *is_tournament { "tournament" } else { "text" }});
        }
        welcome
    }
}
