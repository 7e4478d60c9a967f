// Writes the API's replies as types, so that the pages are checked against the description that the server gives.
// server/openapi.cpp explains the notation.
import { readFileSync, writeFileSync } from "node:fs";

/** @type {Record<string, string>} */
const RENAMED = { integer: "number", share: "number", time: "string", markup: "string", array: "unknown[]" };

/** @type {(member: any) => string} */
function typeOf(member) {
  if (typeof member !== "string") {
    return member.items ? `${typeOf(member.items)}[]` : typeOf(member.type);
  }
  const [, name, lists, nullable] = /^([\w|]+)([[\]]*)(\??)/.exec(member) ?? [];
  const type = name.includes("|") ? `("${name.replaceAll("|", '" | "')}")` : (RENAMED[name] ?? name);
  return type + lists + (nullable && " | null");
}

/** @type {(reply: Record<string, any>) => string} */
function objectType({ $extends, $optional = [], ...members }) {
  const lines = Object.entries(members)
    .filter(([name]) => !name.startsWith("$"))
    .map(([name, member]) => {
      const blocks = /^markup/.test(member) ? `  ${name}_blocks?: Blocks;\n` : "";
      return `  ${name}${$optional.includes(name) ? "?" : ""}: ${typeOf(member)};\n${blocks}`;
    });
  return `${$extends ? `${$extends} & ` : ""}{\n${lines.join("")}}`;
}

const replies = JSON.parse(readFileSync(new URL("server/replies.json", import.meta.url), "utf8"));
const types = Object.entries(replies).map(
  ([name, reply]) => `export type ${name} = ${typeof reply === "string" ? typeOf(reply) : objectType(reply)};\n`,
);
writeFileSync(
  new URL("web/shared/replies.ts", import.meta.url),
  `type RowCounts = Record<string, number>;\n${types.join("")}`,
);
