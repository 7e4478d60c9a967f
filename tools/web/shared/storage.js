// What the browser remembers between page loads. Where it refuses storage, values last until the page closes.

export class Store {
  /** @type {Map<string, string>} */
  #refused = new Map();
  /** @type {Storage | null} */
  #storage = null;
  #prefix;

  /**
   * @param {"localStorage" | "sessionStorage"} kind
   * @param {string} name Keeps this store's keys apart from all others.
   */
  constructor(kind, name) {
    this.#prefix = `ogive.${name}.`;
    try {
      this.#storage = window[kind];
    } catch {
      // Reading the property throws when the user blocks site data.
    }
  }

  /** Whether all that it holds would survive a reload. */
  get lasts() {
    return this.#refused.size === 0;
  }

  /**
   * @param {string} key
   * @returns {string | null}
   */
  get(key) {
    return this.#refused.get(key) ?? this.#storage?.getItem(this.#prefix + key) ?? null;
  }

  /**
   * @param {string} key
   * @param {string} value
   */
  set(key, value) {
    this.#refused.set(key, value);
    try {
      if (this.#storage) {
        this.#storage.setItem(this.#prefix + key, value);
        this.#refused.delete(key);
      }
    } catch {
      // The quota is used up: the value stays in memory.
    }
  }

  /** @param {string} key */
  remove(key) {
    this.#refused.delete(key);
    this.#storage?.removeItem(this.#prefix + key);
  }

  keys() {
    const stored = Object.keys(this.#storage ?? {})
      .filter((key) => key.startsWith(this.#prefix))
      .map((key) => key.slice(this.#prefix.length));
    return [...new Set([...stored, ...this.#refused.keys()])];
  }
}
