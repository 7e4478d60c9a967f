// Where dialogs and notices appear: on the page itself, or on a site's page within the element that was last used.

/** @type {HTMLElement | undefined} */
let chosen;

export const surface = () => chosen ?? document.body;

/** @param {HTMLElement} place */
export function useSurface(place) {
  chosen = place;
}
