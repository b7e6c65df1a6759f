//! `document.modelContext`, for which web-sys has no binding. Values cross as JSON text.

use js_sys::{Array, JSON, Promise, Reflect};
use leptos::prelude::document;
use serde_json::Value;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::AbortSignal;

use crate::plan::{Code, Result, limits};

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type ModelContext;
    #[wasm_bindgen(method, catch, js_name = registerTool)]
    fn register_tool(this: &ModelContext, tool: &JsValue, options: &JsValue) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = getTools)]
    fn get_tools(this: &ModelContext) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = executeTool)]
    fn execute_tool(this: &ModelContext, tool: &JsValue, input: &JsValue) -> Result<JsValue, JsValue>;
}

/// Receives the input and, from most browsers, `{signal}`.
pub type Execute = Closure<dyn Fn(JsValue, JsValue) -> Promise>;

fn member(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

fn with_member(object: JsValue, name: &str, value: &JsValue) -> JsValue {
    Reflect::set(&object, &name.into(), value).ok();
    object
}

/// Browsers return promises, throw, or (some polyfills) return at once. The error is the reason in words.
async fn settled(call: Result<JsValue, JsValue>) -> Result<JsValue, String> {
    let outcome = match call {
        Ok(value) => JsFuture::from(Promise::resolve(&value)).await,
        Err(thrown) => Err(thrown),
    };
    outcome.map_err(|error| {
        member(&error, "message")
            .as_string()
            .or(error.as_string())
            .unwrap_or_else(|| "No reason was given.".to_owned())
    })
}

impl ModelContext {
    pub fn find() -> Option<Self> {
        let context = member(&document(), "modelContext");
        member(&context, "registerTool").is_function().then(|| context.unchecked_into())
    }

    /// Registers at once; the future tells how it went. Aborting `signal` is the only way to unregister.
    pub fn register(
        &self,
        definition: &Value,
        execute: &Execute,
        signal: &AbortSignal,
    ) -> impl Future<Output = Result<JsValue, String>> + use<> {
        let tool = with_member(to_js(definition), "execute", execute.as_ref());
        settled(self.register_tool(&tool, &with_member(js_sys::Object::new().into(), "signal", signal)))
    }

    pub fn can_call_tools(&self) -> bool {
        ["getTools", "executeTool"].iter().all(|name| member(self, name).is_function())
    }

    /// Each with its name.
    pub async fn tools(&self) -> Result<Vec<(String, JsValue)>, String> {
        let tools = settled(self.get_tools()).await?.dyn_into::<Array>().unwrap_or_default();
        Ok(tools.iter().map(|tool| (member(&tool, "name").as_string().unwrap_or_default(), tool)).collect())
    }

    /// Only for a tool that changes nothing: browsers take an object and polyfills take text, so it may try twice.
    pub async fn call(&self, tool: &JsValue, input: &Value) -> Result<Value, String> {
        let read = |result: JsValue| match result.as_string() {
            Some(json) => serde_json::from_str(&json).unwrap_or_default(),
            None => from_js(&result).unwrap_or_default(),
        };
        match settled(self.execute_tool(tool, &to_js(input))).await {
            Ok(result) => Ok(read(result)),
            Err(first) => {
                settled(self.execute_tool(tool, &input.to_string().into())).await.map(read).map_err(|_| first)
            }
        }
    }
}

pub fn signal_in(options: &JsValue) -> Option<AbortSignal> {
    member(options, "signal").dyn_into().ok()
}

pub fn to_js(value: &Value) -> JsValue {
    JSON::parse(&value.to_string()).unwrap_or_default()
}

pub fn from_js(value: &JsValue) -> Result<Value> {
    if value.is_undefined() {
        return Ok(Value::Null);
    }
    let not_json =
        || Code::InvalidInput.because("The input must be a plain JSON object, with well-formed text.");
    let json = JSON::stringify(value).ok().and_then(|json| json.as_string()).ok_or_else(not_json)?;
    limits::check_request_bytes(json.len())?;
    serde_json::from_str(&json).map_err(|_| not_json())
}
