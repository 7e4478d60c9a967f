// A small practice site with ogive inside it. docs/embedding.md says how to run it.

/** @import {IncomingMessage} from "node:http" */
/** @import {AddressInfo} from "node:net" */
/** @import {Account} from "./accounts.js" */
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { env } from "node:process";
import { json } from "node:stream/consumers";

import { Accounts } from "./accounts.js";
import { Activity } from "./activity.js";
import { Ogive } from "./ogive.js";
import { activityPage, examPage, securityPolicy } from "./pages.js";

const LONGEST_BODY = 4096;

if (!env.OGIVE_TOKEN) {
  throw new Error("Set OGIVE_TOKEN to an owner's token; `ogive token create --owner` makes one.");
}
const ogive = new Ogive(
  env.OGIVE_URL ?? "http://127.0.0.1:8080",
  env.OGIVE_TOKEN,
  (env.OGIVE_EXAMS ?? "default").split(","),
);
const accounts = new Accounts(ogive);
const activity = new Activity(ogive);

/** @typedef {{status?: number, type?: string, body?: string | Buffer, headers?: Record<string, string>}} Reply */
/** @typedef {{request: IncomingMessage, query: URLSearchParams, account: Account | undefined}} Visit */

/** @type {(value: string) => Record<string, string>} */
const setCookie = (value) => ({ "Set-Cookie": `account=${value}; Path=/; HttpOnly; SameSite=Lax` });

/** @type {(name: string, type: string) => Promise<Reply>} */
const publicFile = async (name, type) => ({ type, body: await readFile(new URL(`public/${name}`, import.meta.url)) });

/** @type {(visit: Visit) => Promise<Reply>} */
async function signUp({ request, account: earlier }) {
  const isSmallJson =
    request.headers["content-type"] === "application/json" && Number(request.headers["content-length"]) <= LONGEST_BODY;
  const { name, guests } = Object(isSmallJson && (await json(request).catch(() => null)));
  if (typeof name !== "string" || !name.trim() || !Array.isArray(guests)) {
    return { status: 400, body: "Please give your name." };
  }
  // The cookie is set even if the merge fails, so that trying again goes on with the same account.
  const account = earlier ?? accounts.create(name.trim());
  const status = await accounts.takeOver(account, guests).then(
    () => 200,
    (error) => {
      console.error(error);
      return 502;
    },
  );
  const body = status === 200 ? "" : "Your answers could not be moved to your account yet. Please try again.";
  return { status, body, headers: setCookie(account.cookie) };
}

/** @type {Record<string, (visit: Visit) => Reply | Promise<Reply>>} */
const ROUTES = {
  "GET /": ({ query, account }) => ({
    type: "text/html",
    body: examPage(ogive, account, ogive.exams.find((exam) => exam === query.get("exam")) ?? ogive.exams[0]),
  }),
  "GET /activity": async ({ account }) => ({
    type: "text/html",
    body: activityPage(ogive, account, await activity.latest()),
  }),
  "GET /site.css": () => publicFile("site.css", "text/css"),
  "GET /sign-up.js": () => publicFile("sign-up.js", "text/javascript"),
  // The elements ask here who is signed in. Without a token they use a guest.
  "GET /ogive-token": async ({ account }) => ({
    type: "application/json",
    body: JSON.stringify({ token: account ? (await accounts.passOf(account)).token : null }),
  }),
  // ogive's own page for the learner, with a switcher between the exams.
  "GET /study": async ({ account }) => ({
    status: 303,
    headers: { Location: account ? ogive.url + (await accounts.passOf(account)).link : "/" },
  }),
  "POST /sign-up": signUp,
  "POST /sign-out": () => ({ status: 303, headers: { Location: "/", ...setCookie("") } }),
};

/** @type {(request: IncomingMessage) => Promise<Reply>} */
async function answer(request) {
  const [path, query] = (request.url ?? "").split("?");
  const account = accounts.find(/(?:^|; )account=([\w-]+)/.exec(request.headers.cookie ?? "")?.[1]);
  const route = ROUTES[`${request.method} ${path}`];
  try {
    return (
      (await route?.({ request, query: new URLSearchParams(query), account })) ?? { status: 404, body: "No such page." }
    );
  } catch (error) {
    console.error(error);
    return { status: 500, body: "Something went wrong. Please try again." };
  }
}

const server = createServer(async (request, response) => {
  const { status = 200, type = "text/plain", body, headers } = await answer(request);
  response.writeHead(status, {
    "Content-Type": `${type}; charset=utf-8`,
    "Content-Security-Policy": securityPolicy(ogive),
    "Cache-Control": "no-store",
    ...headers,
  });
  response.end(body);
});
server.listen(Number(env.PORT ?? 3000), "127.0.0.1", () => {
  console.log(`http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}`);
});
