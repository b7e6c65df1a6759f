// What stands at the other end of a webhook.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

export class Receiver {
  /** The bodies of its requests. */
  received = [];
  /** Gets each response to end. */
  answer = (response) => response.end();
  #server = createServer(async (request, response) => {
    this.received.push(await json(request));
    this.answer(response);
  });

  /** Connects each of these accounts to it. */
  async start(server, ...accounts) {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    for (const account of accounts) server.run(["account", "connect", account, "--webhook", `http://127.0.0.1:${this.#server.address().port}/`]);
  }

  stop() {
    this.#server.closeAllConnections();
    this.#server.close();
  }

  /** Each body as text, for a test that only looks for words. */
  get texts() {
    return this.received.map((body) => JSON.stringify(body));
  }
}
