// Served as /embed.js. It must run both as a plain script and as a module, so it has no import statement and leaves no
// name behind but `ogive`. The rest is fetched once a page needs it.

(() => {
  if (customElements.get("ogive-question")) {
    return;
  }
  /** The server fills in the braces. */
  const MAIN = "./embed/{id}/embed/main.js";
  const SHARED_ATTRIBUTES = ["exam", "token", "token-url", "heading-level"];
  const OWN_ATTRIBUTES = {
    "ogive-question": ["item", "domain", "topic", "heading"],
    "ogive-quiz": ["mode", "form", "domain", "topic", "only", "items", "length", "minutes", "heading"],
    "ogive-readiness": ["details"],
  };

  // A module has no current script. A plain script from another origin cannot import by a relative address.
  const plainScript = /** @type {HTMLScriptElement | null} */ (document.currentScript);
  const tag = plainScript ?? document.querySelector('script[src$="/embed.js"], script[src*="/embed.js?"]');
  /** @type {() => Promise<typeof import("./main.js")>} */
  const load = () => import(plainScript ? new URL(MAIN, plainScript.src).href : MAIN);

  /**
   * An element's attributes. The script tag's `data-` attributes stand in for the shared ones.
   * @type {(element: HTMLElement, own: string[]) => Record<string, string | undefined>}
   */
  const settingsOf = (element, own) =>
    Object.fromEntries([
      ...SHARED_ATTRIBUTES.map((name) => [
        name,
        (element.getAttribute(name) ?? tag?.getAttribute(`data-${name}`)) || undefined,
      ]),
      ...own.map((name) => [name, element.getAttribute(name) ?? undefined]),
    ]);

  for (const [name, own] of Object.entries(OWN_ATTRIBUTES)) {
    class OgiveElement extends HTMLElement {
      static observedAttributes = [...SHARED_ATTRIBUTES, ...own];
      #stay = new AbortController();

      connectedCallback() {
        this.#startAfresh();
      }

      disconnectedCallback() {
        this.#stay.abort();
      }

      /** @type {(attribute: string, before: string | null, after: string | null) => void} */
      attributeChangedCallback(_attribute, before, after) {
        if (before !== after && this.isConnected) {
          this.#startAfresh();
        }
      }

      async #startAfresh() {
        this.#stay.abort();
        this.#stay = new AbortController();
        const { signal } = this.#stay;
        try {
          await (await load()).run(this, settingsOf(this, own), signal);
        } catch (error) {
          if (!signal.aborted) {
            console.warn(`<${name}> could not start.`, error);
            const shadow = this.shadowRoot ?? this.attachShadow({ mode: "open" });
            shadow.replaceChildren("This part of the page could not be loaded. Please reload the page to try again.");
          }
        }
      }
    }
    customElements.define(name, OgiveElement);
  }

  Reflect.set(window, "ogive", {
    guests: async () => (await load()).guests(),
    forgetGuests: async () => (await load()).forgetGuests(),
    refresh: async () => (await load()).refresh(),
  });
})();
