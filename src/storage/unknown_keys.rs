//! Keeps what a later release has added to a file, so that saving it here loses nothing.

use serde_json::Value;

/// The parts of a JSON file that this release does not write, at any depth.
#[derive(Debug, Clone, Default)]
pub(crate) struct UnknownKeys(Vec<UnknownKey>);

#[derive(Debug, Clone)]
struct UnknownKey {
    /// The JSON pointer of the object that holds it.
    parent: String,
    key: String,
    value: Value,
}

impl UnknownKeys {
    /// All that `found` has and `rewritten` lacks.
    pub(super) fn between(found: &Value, rewritten: &Value) -> Self {
        let mut unknown = Self::default();
        unknown.collect("", found, rewritten);
        unknown
    }

    fn collect(&mut self, parent: &str, found: &Value, rewritten: &Value) {
        for (key, value) in found.as_object().into_iter().flatten() {
            match rewritten.get(key) {
                Some(known) => self.collect(&format!("{parent}/{key}"), value, known),
                None => {
                    self.0.push(UnknownKey { parent: parent.into(), key: key.clone(), value: value.clone() });
                }
            }
        }
        for (index, value) in found.as_array().into_iter().flatten().enumerate() {
            self.collect(&format!("{parent}/{index}"), value, &rewritten[index]);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Puts each key back, unless its object has gone or now has a value for it.
    pub(super) fn restore(&self, json: &mut Value) {
        for UnknownKey { parent, key, value } in &self.0 {
            if let Some(object) = json.pointer_mut(parent).and_then(Value::as_object_mut) {
                object.entry(key).or_insert_with(|| value.clone());
            }
        }
    }
}
