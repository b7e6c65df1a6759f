// Bluesky's own server and a directory of DIDs for it, both on loopback. Takes a data folder, and prints its address.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { PDS } from "@atproto/pds";
import plc from "@did-plc/server";

const [folder] = process.argv.slice(2);
const directory = plc.PlcServer.create({ db: plc.Database.mock() }).app.listen(0, "127.0.0.1");
const socket = createServer().listen(0, "127.0.0.1");
await Promise.all([once(directory, "listening"), once(socket, "listening")]);

const secret = () => randomBytes(32).toString("hex");
const pds = await PDS.fromEnv({
  port: socket.address().port,
  hostname: "localhost",
  devMode: true,
  dataDirectory: folder,
  blobstoreDiskLocation: join(folder, "blobs"),
  // It would ask the DNS about a handle under any other domain.
  serviceHandleDomains: [".example.com"],
  // The default is the public directory.
  didPlcUrl: `http://127.0.0.1:${directory.address().port}`,
  crawlers: [],
  inviteRequired: false,
  enableDidDocWithSession: true,
  jwtSecret: secret(),
  adminPassword: secret(),
  plcRotationKeyK256PrivateKeyHex: secret(),
});
await pds.start({ socket });
console.log(`http://127.0.0.1:${socket.address().port}`);
