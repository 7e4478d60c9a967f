// Starts the system's own browsers: $OGIVE_CHROMIUM and $OGIVE_FIREFOX, or those on PATH.

/** @import {AddressInfo} from "node:net" */
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";

import { chromium, firefox } from "playwright-core";

/** @type {(variable: string, names: string[]) => string} */
function pathOf(variable, names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] ?? candidates.find((candidate) => existsSync(candidate));
  assert.ok(path, `these tests need ${names[0]} on PATH, or its path in $${variable}`);
  return path;
}

export function launchChromium() {
  const executablePath = pathOf("OGIVE_CHROMIUM", ["chromium", "chromium-browser"]);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", "--disable-sync"] });
}

/**
 * A stock Firefox, driven over WebDriver BiDi. It calls its maker's services by itself, so it may look up no name, and
 * whatever is not for loopback goes to a proxy that hangs up.
 */
export async function launchFirefox() {
  const deadEnd = createServer((socket) => socket.destroy());
  await once(deadEnd.listen(0, "127.0.0.1").unref(), "listening");
  const { port } = /** @type {AddressInfo} */ (deadEnd.address());
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: pathOf("OGIVE_FIREFOX", ["firefox-esr", "firefox"]),
    firefoxUserPrefs: {
      "network.proxy.type": 1,
      "network.proxy.http": "127.0.0.1",
      "network.proxy.http_port": port,
      "network.proxy.ssl": "127.0.0.1",
      "network.proxy.ssl_port": port,
      "network.proxy.failover_direct": false,
      "network.proxy.allow_bypass": false,
      "network.dns.disabled": true,
      "network.trr.mode": 5,
      "network.captive-portal-service.enabled": false,
      "dom.push.connection.enabled": false,
      // Spare processes only take time to start.
      "dom.ipc.processPrelaunch.enabled": false,
    },
  });
}
