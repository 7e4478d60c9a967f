// The real program, $OGIVE_BINARY or build/ogive, serving a scratch database on loopback.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const BINARY = resolve(process.env.OGIVE_BINARY ?? fileURLToPath(new URL("../../build/ogive", import.meta.url)));

export class Server {
  folder = mkdtempSync(join(tmpdir(), "ogive-browser-"));
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #process;
  #port = 0;
  #log = "";
  url = "";
  ownerToken = "";
  /** @type {Record<string, string>} Added to the program's environment. */
  environment = {};
  /** @type {Map<string, () => void>} The other origins that a test may visit, and how to stop each. */
  sites = new Map();

  /** After kill(), it comes back on the same port. */
  async start(command = ["serve", "--learner-rate", "0"]) {
    const words = ["--db", "ogive.db", ...command, "--port", String(this.#port), "--json"];
    const child = spawn(BINARY, words, { cwd: this.folder, env: { ...process.env, ...this.environment } });
    this.#process = child;
    child.stderr.on("data", (text) => (this.#log += text));
    const [line] = await Promise.race([once(createInterface(child.stdout), "line"), once(child, "close")]);
    assert.equal(typeof line, "string", `the server did not start:\n${this.#log}`);
    const announced = JSON.parse(line);
    this.#port = announced.port;
    this.url = announced.url;
    this.ownerToken ||= announced.owner_token;
    return announced;
  }

  /** @param {NodeJS.Signals} signal */
  async kill(signal = "SIGKILL") {
    const child = this.#process;
    if (child?.kill(signal)) {
      await once(child, "close");
    }
  }

  async close() {
    this.sites.forEach((stop) => stop());
    await this.kill("SIGTERM");
    rmSync(this.folder, { recursive: true });
    assert.equal(this.#process?.exitCode, 0, this.#log);
  }

  get ownerLink() {
    return `${this.url}/owner#token=${this.ownerToken}`;
  }

  /**
   * Calls the API as the owner.
   * @param {string} method
   * @param {string} path After /v1/.
   * @param {object | string} [body]
   * @returns {Promise<any>}
   */
  async call(method, path, body) {
    const response = await fetch(`${this.url}/v1/${path}`, {
      method,
      // A kept connection could be closed by the server just as it is used again.
      headers: { Authorization: `Bearer ${this.ownerToken}`, Connection: "close" },
      body: typeof body === "object" ? JSON.stringify(body) : body,
    });
    const text = await response.text();
    assert.ok(response.ok, text);
    return JSON.parse(text);
  }

  /** @param {Record<string, string>} files By the kind of import. */
  async load(files, exam = "default") {
    for (const [kind, content] of Object.entries(files)) {
      await this.call("POST", `exams/${encodeURIComponent(exam)}/imports?kind=${kind}`, content);
    }
  }

  /** @param {string} learner */
  async link(learner) {
    const { results } = await this.call("POST", "exams/default/links", { learners: [learner] });
    return this.url + results[0].link;
  }

  /** Ana's newest session, as the server has it. */
  async session() {
    const { results } = await this.call("GET", "exams/default/learners/Ana/sessions");
    return this.call("GET", `exams/default/sessions/${results[0].session}`);
  }

  /** @param {string} statement Run on the database itself. Gives a line for each row. */
  sql(statement) {
    const words = ["-cmd", ".timeout 60000", join(this.folder, "ogive.db"), statement];
    return execFileSync("sqlite3", words, { encoding: "utf8" }).split("\n").filter(Boolean);
  }

  /** Puts every session's deadline in the past, so that no test has to beat a real one or wait for it. */
  runOutOfTime() {
    this.sql("UPDATE sessions SET started_at = started_at - 60 * minutes WHERE minutes IS NOT NULL");
  }

  /**
   * A report, as the file that the owner would save.
   * @param {string} path After the exam's.
   */
  async report(path) {
    const headers = { Authorization: `Bearer ${this.ownerToken}`, Connection: "close" };
    return (await fetch(`${this.url}/v1/exams/default/${path}`, { headers })).text();
  }

  /** @param {string} kind As in `ogive export questions`. */
  exported(kind) {
    return execFileSync(BINARY, ["--db", "ogive.db", "export", kind], { cwd: this.folder, encoding: "utf8" });
  }

  async responseCount() {
    return (await this.call("GET", "exams/default")).responses;
  }
}
