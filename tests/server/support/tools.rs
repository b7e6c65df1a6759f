//! Calling tools over HTTP. Every reply is held against the OpenAPI document.

use serde_json::{Value, json};

use super::{Caller, Response, each, schema};

impl Caller {
    pub async fn tool(&self, name: &str, input: Value) -> Response {
        let path = format!("/api/tools/{name}");
        let response = self.post(&path, &input).await;
        let reply = response.json();
        let documented = &self.openapi["paths"][&path]["post"]["responses"][response.status.to_string()];
        schema::check(&reply, &documented["content"]["application/json"]["schema"], &self.openapi, name);
        let is_signed_in = response.status != 401;
        assert_eq!([reply.get("now").is_some(), reply.get("timezone").is_some()], [is_signed_in; 2]);
        assert_ne!(reply["warnings"], json!([]));
        response
    }

    /// The `data` of a call that succeeds with exactly these warnings.
    pub async fn warned(&self, name: &str, input: Value, warnings: &[&str]) -> Value {
        let mut reply: Value = self.tool(name, input).await.ok();
        assert_eq!(each(&reply["warnings"], "/code"), warnings, "{reply}");
        reply["data"].take()
    }

    pub async fn data(&self, name: &str, input: Value) -> Value {
        self.warned(name, input, &[]).await
    }

    /// The message of a call that is refused with this verdict, and changes nothing.
    pub async fn refused(&self, name: &str, input: Value, verdict: &str) -> String {
        let before = self.state().await;
        let response = self.tool(name, input.clone()).await;
        assert_eq!(
            response.verdict(),
            verdict,
            "{name} {:.300}: {:.500}",
            input.to_string(),
            response.text()
        );
        assert_eq!(self.state().await, before);
        response.message()
    }

    pub async fn draft(&self, title: &str) -> Value {
        self.data("create_post", json!({"title": title, "copy": {"x": "Hello"}})).await["post"].take()
    }

    pub async fn read(&self, id: impl serde::Serialize) -> Value {
        self.data("get_post", json!({"id": id})).await["post"].take()
    }

    pub async fn titles(&self, input: Value) -> Vec<String> {
        let reply: Value = self.tool("list_posts", input).await.ok();
        each(&reply["data"]["posts"], "/title").into_iter().map(str::to_owned).collect()
    }
}
