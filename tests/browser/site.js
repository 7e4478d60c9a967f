// Websites on other ports of loopback, which is to say of other origins.

/** @import {AddressInfo} from "node:net" */
/** @import {Server} from "./server.js" */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import process from "node:process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

/**
 * Runs docs/examples/site until the server is closed.
 * @param {Server} server
 * @param {string[]} exams
 * @returns {Promise<string>} Its origin.
 */
export async function exampleSite(server, exams) {
  const program = fileURLToPath(new URL("../../docs/examples/site/server.js", import.meta.url));
  const env = { OGIVE_URL: server.url, OGIVE_TOKEN: server.ownerToken, OGIVE_EXAMS: exams.join(), PORT: "0" };
  const child = spawn(process.execPath, [program], { env, stdio: ["ignore", "pipe", "inherit"] });
  const [origin] = await Promise.race([once(createInterface(child.stdout), "line"), once(child, "close")]);
  server.sites.set(origin, () => child.kill());
  return origin;
}

/**
 * An allowed site of one page, whose policy is exactly what docs/embedding.md asks for, and its own style sheet.
 * @param {Server} server
 * @param {{head: string, main: string, css?: string}} parts
 */
export async function strictSite(server, { head, main, css = "" }) {
  const { url } = server;
  const policy = `default-src 'none'; script-src ${url}; connect-src ${url}; font-src ${url}; img-src data:`;
  const html = `<!doctype html><html lang="en"><meta charset="utf-8"><title>The site</title>
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="icon" href="data:,"><link rel="stylesheet" href="/site.css">${head}
    <main><h1>The site</h1>${main}</main>`;
  const site = createServer((request, response) => {
    const isStyle = request.url === "/site.css";
    response.setHeader("Content-Security-Policy", `${policy}; style-src 'self'; require-trusted-types-for 'script'`);
    response.setHeader("Content-Type", isStyle ? "text/css" : "text/html");
    response.end(isStyle ? css : html);
  });
  await once(site.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${/** @type {AddressInfo} */ (site.address()).port}`;
  server.sites.set(origin, () => site.close().closeAllConnections());
  await server.call("POST", "origins", { origin });
  return origin;
}
