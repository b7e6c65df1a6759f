//! How each MCP client is told of this server.

use serde_json::json;

/// For each kind of client: its name, and the text to give it.
pub fn mcp_snippets(origin: &str, token: &str) -> [(&'static str, String); 5] {
    let (url, bearer) = (format!("{origin}/mcp"), format!("Bearer {token}"));
    let direct = json!({"type": "http", "url": url, "headers": {"Authorization": bearer}});
    let mut arguments = vec!["-y", "mcp-remote", &url, "--header", "Authorization:${POSTBOARD_AUTH}"];
    arguments.extend(origin.starts_with("http:").then_some("--allow-http"));
    let bridged = json!({"command": "npx", "args": arguments, "env": {"POSTBOARD_AUTH": bearer}});
    [
        (
            "Claude Code",
            format!(
                "claude mcp add --scope user --transport http postboard {url} --header \"Authorization: {bearer}\""
            ),
        ),
        (
            "Claude Desktop, in claude_desktop_config.json",
            format!("{:#}", json!({"mcpServers": {"postboard": bridged}})),
        ),
        ("VS Code, in mcp.json", format!("{:#}", json!({"servers": {"postboard": direct}}))),
        (
            "Codex, in ~/.codex/config.toml",
            format!(
                "[mcp_servers.postboard]\nurl = {}\nhttp_headers = {{ Authorization = {} }}",
                json!(url),
                json!(bearer)
            ),
        ),
        ("Other MCP clients", format!("{:#}", json!({"mcpServers": {"postboard": direct}}))),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_has_the_address_and_the_token_and_only_plain_http_needs_allowing() {
        for (origin, is_plain) in [("https://plan.example.com", false), ("http://127.0.0.1:3000", true)] {
            let snippets = mcp_snippets(origin, "secret").map(|(_, text)| text);
            let is_whole =
                |text: &String| text.contains(&format!("{origin}/mcp")) && text.contains("Bearer secret");
            assert!(snippets.iter().all(is_whole));
            assert_eq!(snippets.concat().contains("--allow-http"), is_plain);
        }
    }
}
