// A proxy to a running gateway that serves /web/ from the source, rebuilt at each page load.
// Usage: node scripts/dev.mjs [PORT] [GATEWAY_URL]
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { extname } from "node:path";
import { context } from "esbuild";
import { filesOf, options } from "./bundle.mjs";

const [port = "8001", url = "http://127.0.0.1:8000"] = process.argv.slice(2);
const gateway = { host: new URL(url).hostname, port: Number(new URL(url).port) };
const TYPES = { ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const builder = await context({ ...options, logLevel: "silent" });
// A page that is open may still ask for the parts of an earlier build.
const files = new Map();

async function answer(incoming, outgoing) {
  if (incoming.headers["sec-fetch-dest"] === "document") {
    for (const [name, content] of filesOf(await builder.rebuild())) files.set(name, content);
  }
  const name = incoming.url.match(/^\/web\/(.+)/)?.[1];
  if (files.has(name))
    return outgoing.writeHead(200, { "Content-Type": TYPES[extname(name)] }).end(files.get(name));
  const { method, headers, url: path } = incoming;
  const passed = request({ ...gateway, method, headers, path }, (response) => {
    response.pipe(outgoing.writeHead(response.statusCode, response.headers));
  });
  incoming.pipe(passed.on("error", () => outgoing.destroy()));
}

function passWebSocket(incoming, socket) {
  const far = connect(gateway);
  const headers = Object.entries(incoming.headers).map(([name, value]) => `${name}: ${value}\r\n`);
  far.write(`GET ${incoming.url} HTTP/1.1\r\n${headers.join("")}\r\n`);
  far.on("error", () => socket.destroy()).pipe(socket);
  socket.on("error", () => far.destroy()).pipe(far);
}

createServer((incoming, outgoing) =>
  answer(incoming, outgoing).catch((error) => {
    outgoing.writeHead(500, { "Content-Type": "text/plain" }).end(error.message);
  }),
)
  .on("upgrade", passWebSocket)
  .listen(Number(port), "127.0.0.1", () => console.log(`http://127.0.0.1:${port}`));
