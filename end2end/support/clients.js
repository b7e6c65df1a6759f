// Outside clients of the tools. Each gives `call(tool, input)`, which returns the whole result.
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

async function connected(transport) {
  const client = new Client({ name: "postboard-tests", version: "1" });
  await client.connect(transport);
  return client;
}

/** The official MCP client, on our endpoint. */
export async function mcpClient(url, token, fetch) {
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  const client = await connected(new StreamableHTTPClientTransport(new URL("/mcp", url), { requestInit, fetch }));
  const call = async (name, input) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    const result = JSON.parse(content[0].text);
    if (Boolean(isError) === result.ok) throw new Error(`isError is ${isError} for ${content[0].text}`);
    return result;
  };
  return { client, call };
}

/** chrome-devtools-mcp, attached to a running browser, on the tab at `url`. */
export async function devtoolsClient(browserUrl, url) {
  const client = await connected(
    new StdioClientTransport({
      command: fileURLToPath(new URL("../node_modules/.bin/chrome-devtools-mcp", import.meta.url)),
      args: ["--categoryExperimentalWebmcp", `--browserUrl=${browserUrl}`, "--no-usage-statistics", "--no-performance-crux"],
      env: { PATH: process.env.PATH, CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1" },
      stderr: "ignore",
    }),
  );
  const ask = async (name, input = {}) => (await client.callTool({ name, arguments: input })).content[0].text;
  const pages = (await ask("list_pages")).split("\n");
  const pageId = Number.parseInt(pages.find((line) => line.includes(url)));
  const call = async (toolName, input) => {
    const text = await ask("execute_webmcp_tool", { pageId, toolName, input: JSON.stringify(input) });
    const { output } = JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
    return typeof output === "string" ? JSON.parse(output) : output;
  };
  return { client, call, listTools: () => ask("list_webmcp_tools", { pageId }) };
}
