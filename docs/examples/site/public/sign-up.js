// Signing up sends this browser's guests along, so that the new account keeps what was answered so far.

/** @type {{guests: () => Promise<{exam: string, guest: string}[]>, forgetGuests: () => Promise<void>}} */
const ogive = Reflect.get(window, "ogive");
const form = /** @type {HTMLFormElement | null} */ (document.getElementById("sign-up"));

form?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const response = await fetch("/sign-up", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ name: new FormData(form).get("name"), guests: await ogive.guests() }),
  });
  if (response.ok) {
    await ogive.forgetGuests();
    location.reload();
  } else {
    form.querySelector("output")?.replaceChildren(await response.text());
  }
});
