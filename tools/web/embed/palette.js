// Gives an element the site's colours and size of text, by setting the variables of theme.css from what lies around it.

/** @import {Colour} from "./colours.js" */
import { el } from "../shared/dom.js";
import { BLACK, contrast, cssOf, inkFor, mix, standingOut, WHITE } from "./colours.js";

/** A little above WCAG's 4.5 and 3, for rounding. */
const [TEXT_CONTRAST, EDGE_CONTRAST] = [4.6, 3.1];
const SMALLEST_TEXT_PX = 14;
const LINK_SLOT = "ogive-link-colour";

/** @typedef {(css: string, ground: Colour) => Colour} Painter What any CSS colour comes to, painted over a ground. */

/** @type {(probe: HTMLElement) => Painter} */
const painterWith = (probe) => (css, ground) => {
  probe.style.color = "transparent"; // Which stays if the colour is none.
  probe.style.color = `color-mix(in srgb, ${css}, ${css})`;
  const numbers = getComputedStyle(probe).color.match(/-?[\d.]+(e-?\d+)?/g) ?? [];
  const [red, green, blue, opacity = 1] = numbers.map((number) => Math.min(Math.max(Number(number), 0), 1));
  return mix(ground, [red, green, blue], opacity);
};

/** @type {(element: Element | null, paint: Painter) => Colour} */
function groundBehind(element, paint) {
  if (!element) {
    return paint("Canvas", WHITE);
  }
  const tree = element.getRootNode();
  const outer = element.assignedSlot ?? element.parentElement ?? (tree instanceof ShadowRoot ? tree.host : null);
  return paint(getComputedStyle(element).backgroundColor, groundBehind(outer, paint));
}

/**
 * The colour that the site would give a link here.
 * @param {HTMLElement} host
 */
function linkColour(host) {
  const link = host.appendChild(el("a", { href: "#", slot: LINK_SLOT }));
  const { color } = getComputedStyle(link);
  link.remove();
  return color;
}

/**
 * The site's accent, if it has chosen one.
 * @type {(host: HTMLElement, paint: Painter) => string | undefined}
 */
function siteAccent(host, paint) {
  const style = getComputedStyle(host);
  const link = linkColour(host);
  const isPlain = ["LinkText", style.color].some((plain) => cssOf(paint(plain, WHITE)) === cssOf(paint(link, WHITE)));
  const candidates = [style.getPropertyValue("--ogive-accent"), style.accentColor, isPlain ? "" : link];
  return candidates.find((candidate) => CSS.supports("color", candidate));
}

/** @type {(host: HTMLElement, root: HTMLElement, paint: Painter, ownersColour: string | null) => void} */
function dress(host, root, paint, ownersColour) {
  const style = getComputedStyle(host);
  const ground = paint(style.getPropertyValue("--ogive-background"), groundBehind(host, paint));
  const text = paint(style.color, ground);
  // Text that cannot be read on the ground must lie on a picture or a gradient, whose colour is unknown.
  const card = contrast(text, ground) >= 3 ? ground : inkFor(text) === BLACK ? mix(BLACK, WHITE, 0.1) : WHITE;
  const isDark = inkFor(card) === WHITE;
  root.removeAttribute("style");
  root.classList.toggle("dark", isDark);
  const themed = (/** @type {string} */ name) => getComputedStyle(root).getPropertyValue(`--${name}`);
  /** @type {(colour: Colour, share: number) => Colour} A ground of middling lightness has no contrast to spare. */
  const wash = (colour, share) => (contrast(inkFor(card), card) >= 7 ? mix(card, colour, share) : card);
  const accent = siteAccent(host, paint) ?? ownersColour ?? themed("accent");
  const tones = Object.entries({ accent, good: themed("good"), warning: themed("warning"), bad: themed("bad") }).map(
    ([name, css]) => ({ name, colour: paint(css, card) }),
  );
  /** @type {Record<string, Colour>} */
  const grounds = { card, page: card, inset: wash(text, 0.04), "neutral-tint": wash(text, 0.08) };
  tones.forEach(({ name, colour }) => (grounds[`${name}-tint`] = wash(colour, isDark ? 0.14 : 0.1)));
  const readable = (/** @type {Colour} */ colour) => standingOut(colour, Object.values(grounds), TEXT_CONTRAST);
  const colours = {
    ...grounds,
    ...Object.fromEntries(tones.map(({ name, colour }) => [name, readable(colour)])),
    text: readable(text),
    muted: readable(mix(card, text, 0.72)),
    line: mix(card, text, 0.18),
    edge: standingOut(mix(card, text, 0.4), [card], EDGE_CONTRAST),
  };
  Object.entries(colours).forEach(([name, colour]) => root.style.setProperty(`--${name}`, cssOf(colour)));
  root.style.setProperty("--rem", `${Math.max(parseFloat(style.fontSize), SMALLEST_TEXT_PX)}px`);
}

/**
 * Dresses the element now, and again whenever the site changes its theme.
 * @param {HTMLElement} host
 * @param {HTMLElement} root Of its shadow tree.
 * @param {string | null} ownersColour
 * @param {AbortSignal} signal
 */
export function followSite(host, root, ownersColour, signal) {
  const probe = el("span");
  // It inherits the site's text, and has a transition, so that it reports any change to that.
  const sensor = el("span", { class: "sensor" }, probe, el("slot", { name: LINK_SLOT }));
  root.after(sensor);
  const update = () => signal.aborted || dress(host, root, painterWith(probe), ownersColour);
  update();
  sensor.addEventListener("transitionend", (event) => event.target === sensor && update());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", update, { signal });
  const themes = new MutationObserver(update);
  for (const element of [document.documentElement, document.body, host]) {
    themes.observe(element, { attributeFilter: ["class", "style", "data-theme"] });
  }
  signal.addEventListener("abort", () => themes.disconnect());
}
