// Sends requests, and sends them again until they are answered. A write carries one Idempotency-Key through all its
// attempts, so the server carries it out once.

/** Where the server's root is, also behind a proxy that adds a path. */
export const ROOT = new URL(import.meta.url.replace(/(assets|embed\/\w+)\/shared\/http\.js$/, ""));

const PASSING_STATUSES = [408, 429, 502, 503, 504];
const LONGEST_PAUSE_MS = 5000;

export class ApiError extends Error {
  /**
   * @param {number} status 0 if no answer came.
   * @param {string} message
   * @param {string} [code] Names the limit on guests that was met, if one was.
   */
  constructor(status, message, code) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

/**
 * Whether the server found fault with what was sent, so that the user can correct it.
 * @param {unknown} error
 */
export const isRefusal = (error) => error instanceof ApiError && error.status === 400;

/**
 * Whether the token is missing, or no longer valid.
 * @param {unknown} error
 */
export const isSignedOut = (error) => error instanceof ApiError && error.status === 401;

/**
 * @typedef {object} Connection
 * @property {string} token
 * @property {number} attempts For each request.
 * @property {(token: string) => void} [onRefusedToken]
 * @property {number} [timeoutMs] After which an attempt counts as lost.
 * @property {(trouble: ApiError | null) => void} onTrouble Told what requests are waiting on, and when none is.
 */

/** @type {Connection} */
let connection = { token: "", attempts: 1, onTrouble: () => {} };
/** @type {Set<object>} */
const troubledRequests = new Set();

/** @param {Connection} settings */
export function connect(settings) {
  connection = settings;
}

/** Not crypto.randomUUID(), which pages served over plain HTTP lack. */
export function randomKey() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @typedef {Record<string, string | number | boolean | undefined>} Query Empty values are left out. */

/**
 * @param {string} path
 * @param {Query} query
 */
export function addressOf(path, query = {}) {
  const address = new URL(path, ROOT);
  address.search = Object.entries(query)
    .flatMap(([name, value]) => (value ? [`${name}=${encodeURIComponent(value)}`] : []))
    .join("&");
  return address.href;
}

/**
 * @param {string} address
 * @param {RequestInit} init
 * @returns {Promise<string | ApiError>}
 */
async function attempt(address, init) {
  const timeout = new AbortController();
  const timer = connection.timeoutMs && setTimeout(() => timeout.abort(), connection.timeoutMs);
  try {
    const response = await fetch(address, { ...init, signal: timeout.signal });
    if (response.ok) {
      return await response.text();
    }
    const problem = await response.json().catch(() => null);
    const detail = problem?.detail ?? `the server answered with status ${response.status}`;
    return new ApiError(response.status, detail, problem?.code);
  } catch {
    return new ApiError(0, "the server could not be reached");
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Waits longer after each failure, at random so that a class does not return as one, but not past a reconnection.
 * @param {number} failures
 * @returns {Promise<void>}
 */
function pause(failures) {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      removeEventListener("online", wake);
      resolve();
    };
    const timer = setTimeout(wake, Math.min(250 * 2 ** failures, LONGEST_PAUSE_MS) * (0.75 + Math.random() / 2));
    addEventListener("online", wake);
  });
}

/** @typedef {{query?: Query, json?: object, file?: Blob, key?: string, token?: string}} RequestOptions */

/**
 * A limit on guests may last for a day, so it is not waited out.
 * @type {(error: ApiError, attempts: number) => boolean}
 */
function isWorthAnotherAttempt({ status, code }, attempts) {
  return !code && attempts < connection.attempts && (status === 0 || PASSING_STATUSES.includes(status));
}

/**
 * @param {"GET" | "POST" | "PUT" | "DELETE"} method
 * @param {string} path Relative to ROOT.
 * @param {RequestOptions} options
 * @returns {Promise<string>} The response's body.
 */
export async function request(method, path, { query, json, file, key, token = connection.token } = {}) {
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  if (method !== "GET") {
    headers.set("Idempotency-Key", key ?? randomKey());
    headers.set("Content-Type", file ? "application/octet-stream" : "application/json");
  }
  const init = { method, headers, body: file ?? (json && JSON.stringify(json)) };
  try {
    for (let attempts = 1; ; attempts += 1) {
      const outcome = await attempt(addressOf(path, query), init);
      if (typeof outcome === "string") {
        return outcome;
      }
      if (outcome.status === 401) {
        connection.onRefusedToken?.(token);
      }
      if (!isWorthAnotherAttempt(outcome, attempts)) {
        throw outcome;
      }
      if (outcome.status !== 429) {
        troubledRequests.add(init);
        connection.onTrouble(outcome);
      }
      await pause(attempts);
    }
  } finally {
    if (troubledRequests.delete(init) && troubledRequests.size === 0) {
      connection.onTrouble(null);
    }
  }
}
