// The page to beat: FullCalendar's month grid, bundled, minified and compressed, with the same posts in memory.
import { once } from "node:events";
import { createServer } from "node:http";
import { brotliCompressSync, constants } from "node:zlib";
import { buildSync } from "esbuild";

const SOURCE = `
  import "temporal-polyfill/global";
  import { Calendar } from "fullcalendar";
  import dayGrid from "fullcalendar/daygrid";
  import interaction from "fullcalendar/interaction";
  import theme from "fullcalendar/themes/classic";
  import "fullcalendar/skeleton.css";
  import "fullcalendar/themes/classic/theme.css";
  import "fullcalendar/themes/classic/palette.css";
  new Calendar(document.querySelector("main"), {
    plugins: [dayGrid, interaction, theme],
    initialDate: "2027-01-12",
    headerToolbar: { start: "title", end: "prev,next" },
    height: "96vh",
    firstDay: 1,
    fixedWeekCount: false,
    editable: true,
    dayMaxEvents: true,
    eventClass: "post",
    events: await (await fetch("/posts.json")).json(),
  }).render();`;

const PAGE = `<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="/page.css">
  <link rel="preload" href="/posts.json" as="fetch" crossorigin><script type="module" src="/page.js"></script><main></main>`;

export async function serveBaseline({ posts }) {
  const stdin = { contents: SOURCE, resolveDir: import.meta.dirname };
  const built = buildSync({ stdin, bundle: true, minify: true, format: "esm", outfile: "page.js", write: false }).outputFiles;
  const part = (ending) => built.find((file) => file.path.endsWith(ending)).contents;
  const file = (type, body, quality) => ({ type, body: brotliCompressSync(body, { params: { [constants.BROTLI_PARAM_QUALITY]: quality } }) });
  const files = {
    "/": file("text/html", PAGE, 11),
    "/page.js": file("text/javascript", part(".js"), 11),
    "/page.css": file("text/css", part(".css"), 11),
    "/posts.json": file("application/json", JSON.stringify(posts.filter((post) => post.start)), 6),
  };
  const server = createServer(({ url, headers }, response) => {
    if (!files[url]) return response.writeHead(404).end();
    // As on a well-kept static site: code is kept for good, and the page and its posts are only checked.
    const caching = { etag: '"1"', "cache-control": url.startsWith("/page.") ? "max-age=31536000, immutable" : "no-cache" };
    if (headers["if-none-match"] === caching.etag) return response.writeHead(304, caching).end();
    response.writeHead(200, { ...caching, "content-type": files[url].type, "content-encoding": "br" }).end(files[url].body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/`, toolCount: 0, close: () => server.close().closeAllConnections() };
}
