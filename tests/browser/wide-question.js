// A question with code and a picture that are both too wide for a phone. It is model-written.

const DRAWING = `<svg xmlns="http://www.w3.org/2000/svg" width="900" height="300">
<rect x="10" y="10" width="880" height="280" fill="none" stroke="teal" stroke-width="4"/>
<text x="40" y="150" font-size="18">Gateway</text><text x="760" y="150" font-size="18">Database</text></svg>`;
const PICTURE = `![A network](data:image/svg+xml;base64,${Buffer.from(DRAWING).toString("base64")})`;
const CODE = `def route(packets):
    for packet in packets:
        deliver(packet, gateway=nearest_gateway(packet), retries=3, timeout=30)

\tlog("all of the packets have now been delivered to their gateways")`;

export const WIDE_QUESTION = {
  question: `Which is right?\n\n${PICTURE}\n\n\`\`\`\n${CODE}\n\`\`\``,
  options: [`Sound choice ${PICTURE}`, "Faulty choice"],
  answer: "A",
  domain: "Networks",
  explanation: "Each packet goes to its nearest gateway.",
};

/**
 * Whether some lines of code wrap, and all that wraps stands to the right of its line's first word.
 * @param {import("playwright-core").Page} page
 */
export function codeHangs(page) {
  return page.locator(".stem code.block").evaluate((block) => {
    const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
    const wrapped = [];
    while (walker.nextNode()) {
      for (const line of walker.currentNode.textContent?.matchAll(/\S.*/g) ?? []) {
        const range = new Range();
        range.setStart(walker.currentNode, line.index);
        range.setEnd(walker.currentNode, line.index + line[0].length);
        const [first, ...rest] = range.getClientRects();
        wrapped.push(...rest.filter(({ top }) => top > first.top).map(({ left }) => left > first.left));
      }
    }
    return wrapped.length > 0 && wrapped.every(Boolean);
  });
}
