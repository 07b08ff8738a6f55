//! A tuning's record as the page shows it.

use std::path::Path;

use gamehouse::Refusal;
use gamehouse::records::tuning::Recorded;
use serde_json::{Value, json};

pub fn paths(path: &Path) -> Result<Value, Refusal> {
    let recorded = Recorded::read(path)?.ok_or("the record is cut short before its first round")?;
    let tuning = &recorded.tuning;
    let parameters = tuning.spsa.parameters.iter().zip(tuning.settings()).enumerate().map(|(index, (own, (_, value)))| {
        json!({
            "name": own.name, "value": value, "start": own.start, "min": own.min, "max": own.max, "shift": own.c_end,
            "path": tuning.path(index),
        })
    });
    Ok(json!({
        "game": recorded.header.settings.game, "done": tuning.done, "rounds": tuning.rounds,
        "conditions": recorded.conditions(), "options": tuning.as_options(), "parameters": parameters.collect::<Value>(),
    }))
}
