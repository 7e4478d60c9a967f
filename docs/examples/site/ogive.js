// The back end's calls to ogive. They use the owner's token, which must never reach a browser.

export class OgiveError extends Error {
  /**
   * @param {number} status
   * @param {string} detail
   */
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

export class Ogive {
  #token;

  /**
   * @param {string} url Where browsers reach it too.
   * @param {string} ownerToken
   * @param {string[]} exams
   */
  constructor(url, ownerToken, exams) {
    this.url = url.replace(/\/$/, "");
    this.exams = exams;
    this.#token = ownerToken;
  }

  /**
   * @param {string} exam
   * @param {string} path After the exam's.
   * @param {object} [body] With one, the request is a POST.
   * @returns {Promise<any>}
   */
  async call(exam, path, body) {
    const response = await fetch(`${this.url}/v1/exams/${encodeURIComponent(exam)}/${path}`, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${this.#token}` },
      body: body && JSON.stringify(body),
    });
    const reply = await response.json();
    if (!response.ok) {
      throw new OgiveError(response.status, reply.detail);
    }
    return reply;
  }
}
