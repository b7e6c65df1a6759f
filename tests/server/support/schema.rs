//! The part of JSON Schema that results use. It is stricter in one way: an undocumented field fails.

use serde_json::Value;

pub fn check(value: &Value, schema: &Value, document: &Value, path: &str) {
    let keywords = schema.as_object().unwrap_or_else(|| panic!("{path} is not documented: {value}"));
    for (keyword, rule) in keywords {
        let choices = rule.as_array().map_or(std::slice::from_ref(rule), Vec::as_slice);
        let holds = match keyword.as_str() {
            "$ref" => {
                let target = document.pointer(rule.as_str().unwrap().trim_start_matches('#')).unwrap();
                return check(value, target, document, path);
            }
            "type" => choices.iter().any(|choice| choice == kind(value)),
            "const" | "enum" => choices.contains(value),
            "required" => {
                value.is_null() || choices.iter().all(|name| value.get(name.as_str().unwrap()).is_some())
            }
            "description" | "items" | "properties" | "additionalProperties" => true,
            _ => panic!("this checker does not know {keyword}"),
        };
        assert!(holds, "{path} breaks {keyword} {rule}: {value}");
    }
    for item in value.as_array().into_iter().flatten() {
        check(item, &schema["items"], document, &format!("{path}[]"));
    }
    for (name, field) in value.as_object().into_iter().flatten() {
        let schema = schema["properties"].get(name).unwrap_or(&schema["additionalProperties"]);
        check(field, schema, document, &format!("{path}.{name}"));
    }
}

fn kind(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_f64() => "number",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}
